//! An ignore file's bytes → its lines.

use std::borrow::Cow;

/// Whatever does not decode becomes U+FFFD, so that the damage has a line number.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    // A UTF-8 line added by `echo >>` would otherwise pass as a Chinese character and then an Indian one.
    let is_typed = |byte: u8| matches!(byte, b' '..=b'~' | b'\r');
    let ends_utf8 =
        |two: &[u16]| two[0].to_le_bytes().into_iter().all(is_typed) && two[1] >> 8 == u16::from(b'\n');
    let end = units.windows(2).position(ends_utf8).unwrap_or(units.len());
    let mut text = String::from_utf16_lossy(&units[..end]);
    if end < units.len() || !odd_byte.is_empty() || bytes.ends_with(b"\n") && !text.ends_with('\n') {
        // In a comment the mark would do no harm.
        let is_in_comment = text.rsplit('\n').next().is_some_and(|line| line.contains('#'));
        text.extend(is_in_comment.then_some('\n').into_iter().chain([char::REPLACEMENT_CHARACTER]));
    }
    text
}

pub fn is_damaged(line: &str) -> bool {
    line.contains(['\0', char::REPLACEMENT_CHARACTER])
}

/// Lines end in LF or CRLF, or in CR where there is no LF at all.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    text.split(line_end).map(|line| line.strip_suffix('\r').unwrap_or(line))
}
