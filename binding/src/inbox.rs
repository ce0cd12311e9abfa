//! A buffer that JavaScript writes strings into, so that a batch crosses into wasm once.

use std::cell::RefCell;

use agentsignore::text::batch::Batch;
use agentsignore::text::bytes::utf16_to_utf8_offsets;
use wasm_bindgen::prelude::*;

/// A larger buffer is given back when a small one will do.
const KEPT_BYTES: usize = 1 << 20;

struct Inbox {
    bytes: Vec<u8>,
    /// Where each string ends.
    ends: Vec<u32>,
}

thread_local!(static INBOX: RefCell<Inbox> = const { RefCell::new(Inbox { bytes: Vec::new(), ends: Vec::new() }) });

/// The address of room for `capacity` bytes. It holds until the next call of this function.
#[wasm_bindgen(js_name = reserveInbox)]
pub fn reserve_inbox(capacity: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        if !(capacity..=capacity.max(KEPT_BYTES)).contains(&inbox.bytes.len()) {
            *inbox = Inbox { bytes: Vec::new(), ends: Vec::new() };
            inbox.bytes = vec![0; capacity];
        }
        inbox.bytes.as_mut_ptr()
    })
}

/// Takes the first `length` bytes as strings that end at these offsets, which count either bytes or UTF-16
/// units. False if an offset is inside a character, as when two lone surrogates have met.
#[wasm_bindgen(js_name = frameInbox)]
pub fn frame_inbox(length: usize, ends: Vec<u32>) -> bool {
    INBOX.with_borrow_mut(|inbox| {
        inbox.ends = ends;
        inbox.ends.last().is_none_or(|&end| end as usize == length)
            || utf16_to_utf8_offsets(text(&inbox.bytes[..length]), &mut inbox.ends)
    })
}

/// The one string at the start of the inbox.
#[inline]
pub fn with_string<T>(length: usize, use_string: impl FnOnce(&str) -> T) -> T {
    INBOX.with_borrow(|inbox| use_string(text(&inbox.bytes[..length])))
}

/// The strings that [`frame_inbox`] was told of.
#[inline]
pub fn with_strings<T>(use_strings: impl FnOnce(Batch) -> T) -> T {
    INBOX.with_borrow(|inbox| {
        let length = inbox.ends.last().map_or(0, |&end| end as usize);
        use_strings(Batch::new(text(&inbox.bytes[..length]), &inbox.ends))
    })
}

#[inline]
fn text(bytes: &[u8]) -> &str {
    // SAFETY: the bytes are all that `TextEncoder` wrote, which is UTF-8.
    unsafe { str::from_utf8_unchecked(bytes) }
}
