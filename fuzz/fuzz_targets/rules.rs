#![no_main]

#[path = "../../tests/properties/rules.rs"]
mod rules;

libfuzzer_sys::fuzz_target!(|input: &[u8]| rules::hold(input));
