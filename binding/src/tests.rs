//! The binding itself, and the parts of the core that borrow the runtime's Unicode tables.

use js_sys::{Array, JSON, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test;

use crate::{Guard, Matcher, Options, frame_inbox, queries, reserve_inbox};

const READ_FILE: usize = 3;
const FILE: usize = 0;
const DIRECTORY: usize = 1;
const NOTHING: usize = 4;
const PATHS: usize = 8;

fn options(json: &str) -> Options {
    JSON::parse(json).unwrap().unchecked_into()
}

fn json(value: &JsValue) -> String {
    JSON::stringify(value).unwrap().into()
}

/// Says whether the inbox took them for as many strings.
fn send(strings: &[&str]) -> bool {
    let bytes: String = strings.concat();
    let ends = (1..=strings.len()).map(|count| strings[..count].concat().encode_utf16().count() as u32);
    // SAFETY: the inbox has just been given room for as many bytes.
    unsafe { reserve_inbox(bytes.len()).copy_from(bytes.as_ptr(), bytes.len()) };
    frame_inbox(bytes.len(), ends.collect())
}

#[wasm_bindgen_test]
fn a_batch_gets_one_byte_for_each_path() {
    let mut matcher = Matcher::new(b"*.key", None).unwrap();
    assert!(send(&["a.key", "a.txt", "/absolute"]));
    assert_eq!(matcher.ignores_each(3), [1, 0, 2]);
}

#[wasm_bindgen_test]
fn a_string_may_hold_a_nul() {
    let mut matcher = Matcher::new(b"*.key", None).unwrap();
    assert!(send(&["a.key\0.txt", "b"]));
    assert_eq!(matcher.ignores_each(2), [1, 0]);
}

#[wasm_bindgen_test]
fn the_runtime_folds_case_and_accents() {
    let rules = "strasse\ncafé\n[α-γ]x".as_bytes();
    let mut matcher = Matcher::new(rules, Some(options(r#"{"ignoreCase":true}"#))).unwrap();
    assert!(send(&["ſtraße", "CAFE\u{301}", "Βx", "cafe"]));
    assert_eq!(matcher.ignores_each(4), [1, 1, 1, 0]);
}

#[wasm_bindgen_test]
fn an_explanation_and_an_error_are_plain_data() {
    let explanation = Matcher::new(b"\nkeys/", None).unwrap().explain("keys/a").unwrap();
    assert_eq!(
        json(&explanation),
        r#"{"ignored":true,"rule":{"line":2,"pattern":"keys/"},"matched":"keys/"}"#
    );
    let error = json(&Matcher::new(b"a\0", None).err().unwrap());
    assert!(error.starts_with(r#"{"code":"rules-unreadable","message":"#), "{error}");
}

#[wasm_bindgen_test]
fn a_call_asks_until_it_can_answer() {
    let guard = Guard::on_host(&options(r#"{"hostCwd":"/p"}"#), None, &Array::new()).unwrap();
    let check = |path: &str| {
        let mut call = queries::check(&guard, 0.0, READ_FILE, path.into());
        loop {
            let result = call.advance().unwrap();
            if !result.is_undefined() {
                return json(&result);
            }
            for (ask, question) in call.questions().split('\0').enumerate() {
                match question.split_at(1) {
                    ("3", _) => call.answer_contents(ask, b"*.key"),
                    (_, "/p") => call.answer_kind(ask, DIRECTORY),
                    (_, "/p/.agentsignore") => call.answer_kind(ask, FILE),
                    _ => call.answer_kind(ask, NOTHING),
                }
            }
        }
    };
    assert_eq!(check("a.txt"), r#""/p/a.txt""#);
    assert!(check("a.key").starts_with(r#"[{"code":"ignored""#));
}

#[wasm_bindgen_test]
fn a_layout_is_asked_only_for_the_paths() {
    let read = js_sys::Function::new_no_args("return new TextEncoder().encode('*.key')");
    let mut guard = Guard::on_layout(&options("{}"), None, 0, read).unwrap();
    assert!(send(&[".agentsignore", "link", "a.key"]));
    guard.update(0, 1, 0, 0).unwrap();
    let mut call = queries::filter(&guard, 0.0, None, None);
    for batch in [&["a.txt", "link"][..], &[]] {
        assert!(call.advance().unwrap().is_undefined());
        assert_eq!(call.questions(), format!("{PATHS}/"));
        assert!(send(batch));
        call.answer_paths(0, batch.len());
    }
    assert_eq!(call.advance().unwrap().unchecked_into::<Uint8Array>().to_vec(), [0, 2]);
}
