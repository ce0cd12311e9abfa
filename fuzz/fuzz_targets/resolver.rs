#![no_main]

#[path = "../../tests/properties/resolver.rs"]
mod resolver;

libfuzzer_sys::fuzz_target!(|input: &[u8]| resolver::hold(input));
