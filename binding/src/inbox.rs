//! A buffer that JavaScript writes strings into, so that a batch crosses into wasm once.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

/// A larger buffer is given back when a small one will do.
const KEPT_BYTES: usize = 1 << 20;

struct Inbox {
    bytes: Vec<u8>,
    length: usize,
    /// Follows each string.
    terminator: u8,
}

thread_local!(static INBOX: RefCell<Inbox> = const { RefCell::new(Inbox { bytes: Vec::new(), length: 0, terminator: 0 }) });

/// The address of room for `capacity` bytes. It holds until the next call of this function.
#[wasm_bindgen(js_name = reserveInbox)]
pub fn reserve_inbox(capacity: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        if !(capacity..=capacity.max(KEPT_BYTES)).contains(&inbox.bytes.len()) {
            inbox.bytes = Vec::new();
            inbox.bytes = vec![0; capacity];
        }
        inbox.bytes.as_mut_ptr()
    })
}

/// Says whether the first `length` bytes are `count` strings, each ended by `terminator`.
#[wasm_bindgen(js_name = frameInbox)]
pub fn frame_inbox(length: usize, count: usize, terminator: u8) -> bool {
    INBOX.with_borrow_mut(|inbox| {
        (inbox.length, inbox.terminator) = (length, terminator);
        memchr::memchr_iter(terminator, &inbox.bytes[..length]).count() == count
    })
}

/// The one string at the start of the inbox.
#[inline]
pub fn with_string<T>(length: usize, use_string: impl FnOnce(&str) -> T) -> T {
    INBOX.with_borrow(|inbox| use_string(text(&inbox.bytes[..length])))
}

pub struct Strings<'a> {
    rest: &'a [u8],
    terminator: u8,
}

impl<'a> Iterator for Strings<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let end = memchr::memchr(self.terminator, self.rest)?;
        let string = text(&self.rest[..end]);
        self.rest = &self.rest[end + 1..];
        Some(string)
    }
}

/// The strings that [`frame_inbox`] counted.
#[inline]
pub fn with_strings<T>(use_strings: impl FnOnce(Strings) -> T) -> T {
    INBOX.with_borrow(|inbox| {
        use_strings(Strings { rest: &inbox.bytes[..inbox.length], terminator: inbox.terminator })
    })
}

#[inline]
fn text(bytes: &[u8]) -> &str {
    // SAFETY: the binding writes only what `TextEncoder` gives, which is UTF-8, and a terminator (NUL or
    // 0xFF) is never part of a longer character.
    unsafe { str::from_utf8_unchecked(bytes) }
}
