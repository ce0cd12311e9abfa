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

/// UTF-8 that `echo >>` has added would pass for Chinese, so the text is cut there and marked as damaged.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    let is_typed = |byte: u8| matches!(byte, b' '..=b'~' | b'\r');
    let ends_utf8_line =
        |two: &[u16]| two[0].to_le_bytes().into_iter().all(is_typed) && two[1] >> 8 == u16::from(b'\n');
    let end = units.windows(2).position(ends_utf8_line).unwrap_or(units.len());
    let mut text = String::from_utf16_lossy(&units[..end]);
    let is_in_comment = text.rsplit('\n').next().is_some_and(|line| line.contains('#'));
    let has_utf8 = end < units.len()
        || !odd_byte.is_empty()
        || bytes.ends_with(b"\n") && !text.ends_with('\n')
        || !is_in_comment && ends_in_utf8_pattern(pairs);
    if has_utf8 {
        // In a comment the mark would do no harm.
        text.extend(is_in_comment.then_some('\n').into_iter().chain([char::REPLACEMENT_CHARACTER]));
    }
    text
}

/// Whether the last bytes spell a pattern that was added with no line end. Few Chinese names do that by
/// chance: it takes two characters whose bytes are all usual in a pattern, or four whose bytes are all typed.
fn ends_in_utf8_pattern(pairs: &[[u8; 2]]) -> bool {
    let run =
        |is_wanted: fn(&u8) -> bool| pairs.iter().rev().take_while(|pair| pair.iter().all(is_wanted)).count();
    run(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'*' | b'/' | b'_' | b'-')) >= 2
        || run(|byte| matches!(byte, b' '..=b'~')) >= 4
}

pub fn is_damaged(line: &str) -> bool {
    line.contains(['\0', char::REPLACEMENT_CHARACTER])
}

/// Lines end in LF or CRLF, or in CR where there is no LF at all.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    text.split(line_end).map(|line| line.strip_suffix('\r').unwrap_or(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn little_endian(text: &str) -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn utf8_after_utf16_is_damage_with_or_without_a_line_end() {
        for added in [".env", ".env\n", "*.key", "*.key\r\n", "My Notes", "clé\n"] {
            let bytes = [little_endian("a\r\n"), added.into()].concat();
            assert!(is_damaged(&decode(&bytes)), "{added:?}");
        }
    }

    #[test]
    fn chinese_is_not_damage() {
        for text in ["密码", "机密文件", "客户资料/", "# 数据", "财务\r\n"] {
            assert_eq!(decode(&little_endian(text)), text);
        }
    }
}
