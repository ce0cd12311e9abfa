//! Looks through a terminal's colour codes, which grep and git put in the middle of names and secrets.

use std::borrow::Cow;
use std::ops::Range;

const ESCAPE: u8 = 0x1b;

pub fn is_in(text: &[u8]) -> bool {
    memchr::memchr(ESCAPE, text).is_some()
}

/// The length of the code that `text` starts with: a control sequence, or a hyperlink's target.
fn code_length(text: &[u8]) -> Option<usize> {
    match text {
        [ESCAPE, b'[', rest @ ..] => {
            let count = rest
                .iter()
                .take(64)
                .take_while(|byte| matches!(byte, b'0'..=b'9' | b';' | b':' | b'?'))
                .count();
            rest.get(count).is_some_and(u8::is_ascii_alphabetic).then_some(count + 3)
        }
        [ESCAPE, b']', b'8', b';', rest @ ..] => {
            let end = rest.iter().position(|&byte| byte < b' ')?;
            let terminator =
                [&b"\x07"[..], b"\x1b\\"].into_iter().find(|known| rest[end..].starts_with(known))?;
            Some(4 + end + terminator.len())
        }
        _ => None,
    }
}

/// The stretches of `text` between its codes.
pub fn plain_ranges(text: &[u8]) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut start = 0;
    for at in memchr::memchr_iter(ESCAPE, text) {
        if let Some(length) = code_length(&text[at..]).filter(|_| at >= start) {
            ranges.push(start..at);
            start = at + length;
        }
    }
    ranges.push(start..text.len());
    ranges.retain(|range| !range.is_empty());
    ranges
}

pub fn strip(text: &[u8]) -> Cow<'_, [u8]> {
    if !is_in(text) {
        return Cow::Borrowed(text);
    }
    let mut plain = Vec::with_capacity(text.len());
    plain_ranges(text).into_iter().for_each(|range| plain.extend_from_slice(&text[range]));
    Cow::Owned(plain)
}

/// The last code in `text` that sets a colour, or nothing.
pub fn last_colour(text: &[u8]) -> &[u8] {
    let mut codes =
        memchr::memrchr_iter(ESCAPE, text).filter_map(|at| Some(&text[at..at + code_length(&text[at..])?]));
    codes.find(|code| code.ends_with(b"m")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn colours_and_hyperlinks_go_and_a_stray_escape_stays() {
        let text = b"\x1b]8;;file:///a\x1b\\\x1b[35m\x1b[Ka\x1b[m\x1b]8;;\x1b\\:\x1bz";
        assert_eq!(&*super::strip(text), b"a:\x1bz");
        assert_eq!(super::last_colour(text), b"\x1b[m");
    }
}
