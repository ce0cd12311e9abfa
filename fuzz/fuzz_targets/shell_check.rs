#![no_main]
// Each target uses one of the two properties.
#![allow(dead_code)]

#[path = "../../shell/tests/support/project.rs"]
mod project;
#[path = "../../shell/tests/support/properties.rs"]
mod properties;

libfuzzer_sys::fuzz_target!(|input: &[u8]| properties::of_check(input));
