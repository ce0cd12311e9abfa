//! C's backslash escapes, which bash's `$'…'`, git's quoted names and JSON's strings all use.

/// A backslash that starts no escape is kept.
pub fn unescape(text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text;
    while let [first, after @ ..] = rest {
        rest = after;
        let (b'\\', [letter, after @ ..]) = (first, rest) else {
            bytes.push(*first);
            continue;
        };
        if let Some(at) = b"abefnrtv\\\"'/".iter().position(|known| known == letter) {
            bytes.push(b"\x07\x08\x1b\x0c\n\r\t\x0b\\\"'/"[at]);
            rest = after;
            continue;
        }
        let (digits, radix, most) = match letter {
            b'x' => (after, 16, 2),
            b'u' => (after, 16, 4),
            _ => (rest, 8, 3),
        };
        let values = digits.iter().take(most).map_while(|&digit| char::from(digit).to_digit(radix));
        let (count, number) =
            values.fold((0, 0), |(count, number), value| (count + 1, number * radix + value));
        match char::from_u32(number).filter(|_| count > 0) {
            Some(c) if *letter == b'u' => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
            Some(_) => bytes.push(number as u8),
            None => {
                bytes.push(b'\\');
                continue;
            }
        }
        rest = &digits[count..];
    }
    bytes
}

#[cfg(test)]
mod tests {
    #[test]
    fn letters_and_numbers_are_read_and_the_rest_is_kept() {
        assert_eq!(super::unescape(br#"\t\"caf\303\251\x2e\u00e9\q\"#), "\t\"café.é\\q\\".as_bytes());
    }
}
