//! A line → text that git and ripgrep read alike.
//!
//! Ripgrep expands braces, trims any white space from a line's end, and knows neither escapes nor `[:names:]`
//! inside a class.

use super::line::{ALL_ASCII, ALL_BEYOND_ASCII, Item, Line, Members};

const PRINTABLE: u128 = ((1 << 127) - (1 << b' ')) | 1 << b'\t';

/// What cannot be written is widened in an exclusion. A `!` line that cannot be written gives `None`.
pub fn print(line: &Line) -> Option<String> {
    let mut text = Vec::new();
    let path = match &line.path[..] {
        [Item::Many, Item::Name(_)] => &line.path[1..],
        [Item::Many, ..] => &line.path[..],
        path => {
            text.push(b'/');
            path
        }
    };
    for (at, item) in path.iter().enumerate() {
        text.extend((at > 0).then_some(b'/'));
        match item {
            Item::Name(items) => print_name(items, line.negated, &mut text)?,
            _ => text.extend(b"**"),
        }
    }
    text.extend(line.directory_only.then_some(b'/'));
    let mut text = String::from_utf8(text).ok()?;
    if text.ends_with(char::is_whitespace) {
        text.push((!line.negated).then_some('*')?);
    }
    text.insert_str(0, if line.negated { "!" } else { "" });
    Some(text)
}

fn print_name(items: &[Item], negated: bool, text: &mut Vec<u8>) -> Option<()> {
    for (at, item) in items.iter().enumerate() {
        match *item {
            Item::Byte(byte) if byte.is_ascii_control() && byte != b'\t' => {
                text.push((!negated).then_some(b'?')?)
            }
            Item::Byte(byte @ (b' ' | b'\t')) if at == 0 || at + 1 == items.len() => {
                text.extend([b'[', byte, b']'])
            }
            Item::Byte(byte @ (b'#' | b'!')) if text.is_empty() => text.extend([b'\\', byte]),
            // Ripgrep takes a last `\\` before the slash of a directory for an escape of that slash.
            Item::Byte(b'\\') => text.extend(br"[\\]"),
            Item::Byte(byte @ (b'*' | b'?' | b'[' | b']' | b'{' | b'}')) => text.extend([b'\\', byte]),
            Item::Byte(byte) => text.push(byte),
            Item::OneOf(ref members) => print_class(members, negated, text)?,
            _ => text.push(b'*'),
        }
    }
    Some(())
}

fn print_class(
    Members { ascii, beyond_ascii, .. }: &Members,
    negated: bool,
    text: &mut Vec<u8>,
) -> Option<()> {
    let holds_controls = ascii & !PRINTABLE != 0;
    let others = !ascii & ALL_ASCII & PRINTABLE;
    let is_any = if negated { *ascii == ALL_ASCII && beyond_ascii == ALL_BEYOND_ASCII } else { others == 0 };
    if is_any {
        text.push(b'?');
    } else if holds_controls && !negated {
        // Only here, since ripgrep lets a negated class match `/`.
        text.extend(b"[!");
        print_members(others, "", text);
    } else {
        let ascii = if negated { ascii & PRINTABLE } else { *ascii };
        (ascii != 0 || !beyond_ascii.is_empty()).then_some(())?;
        text.push(b'[');
        print_members(ascii, beyond_ascii, text);
    }
    Some(())
}

/// In an order that needs no escapes: `]` first, `!` and `^` after the rest, `-` last.
fn print_members(ascii: u128, beyond_ascii: &str, text: &mut Vec<u8>) {
    let holds = |byte: u8| ascii >> byte & 1 == 1;
    let is_in_run = |byte: u8| byte.is_ascii_alphanumeric() && holds(byte);
    let start = text.len();
    text.extend(holds(b']').then_some(b']'));
    for byte in (1..128).filter(|&byte| holds(byte) && !b"]!^-".contains(&byte)) {
        if byte == b'\\' {
            text.extend(br"\\");
        } else if !(is_in_run(byte) && is_in_run(byte - 1) && is_in_run(byte + 1)) {
            text.push(byte);
        } else if text.last() != Some(&b'-') {
            text.push(b'-');
        }
    }
    text.extend(beyond_ascii.bytes());
    for byte in b"!^-".iter().copied().filter(|&byte| holds(byte)) {
        text.extend((text.len() == start && byte != b'-').then_some(b'\\'));
        text.push(byte);
    }
    text.push(b']');
}
