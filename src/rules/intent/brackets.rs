//! `app/[id]/`, where the brackets are part of the name, as in the routes of web frameworks.

use super::slip::{Correction, Slip};
use crate::rules::escapes::escape;

/// Where the `[id]` or `[[...slug]]` that `text` starts with ends, if it is a whole name or stem.
pub fn route_end(text: &str) -> Option<usize> {
    let depth = text.bytes().take_while(|&byte| byte == b'[').count();
    let inner = text[depth..].find(['[', ']', '/', '\\']).filter(|&length| length > 0 && depth > 0)?;
    let end = 2 * depth + inner;
    let is_closed = text.as_bytes().get(depth + inner..end)?.iter().all(|&byte| byte == b']');
    (is_closed && matches!(text.as_bytes().get(end), None | Some(b'.' | b'/' | b'\\'))).then_some(end)
}

/// Rewrites each `[…]` that could be a route. `None` if that changes nothing.
fn map_routes(pattern: &str, rewrite: fn(&str) -> String) -> Option<String> {
    let bytes = pattern.as_bytes();
    let starts_route = |at: usize| {
        bytes[at] == b'[' && (at == 0 || bytes[at - 1] == b'/') && route_end(&pattern[at..]).is_some()
    };
    (0..bytes.len()).find(|&at| starts_route(at))?;
    let mut mapped = String::new();
    for name in pattern.split_inclusive('/') {
        let end = route_end(name).unwrap_or(0);
        if end > 0 {
            mapped += &rewrite(&name[..end]);
        }
        mapped += &name[end..];
    }
    Some(mapped).filter(|mapped| mapped != pattern)
}

/// `[0-9].txt` deserves no diagnostic, but a file of that very name is still hidden.
pub fn all_as_literals(pattern: &str) -> Option<String> {
    map_routes(pattern, escape)
}

pub fn routes_as_literals(pattern: &str) -> Option<Correction> {
    let literal =
        map_routes(pattern, |route| if is_surely_a_class(route) { route.to_owned() } else { escape(route) })?;
    // An escape inside the brackets says that a class is meant.
    let as_class = map_routes(pattern, |route| match route {
        _ if is_surely_a_class(route) => route.to_owned(),
        _ if is_surely_a_route(route) => escape(route),
        _ => format!("[\\{}", &route[1..]),
    });
    let mut correction = Correction::to(Slip::Brackets, literal);
    correction.meant.extend(as_class.filter(|class| *class != correction.meant[0]));
    Some(correction)
}

/// `a-z0-9`, `!x`, `[:digit:]`, `12`, `Dd` and `abc` are what people put in a class, not in a route.
fn is_surely_a_class(brackets: &str) -> bool {
    let inner = &brackets.as_bytes()[1..brackets.len() - 1];
    matches!(inner, [b'!' | b'^', ..] | [b'[', b':', ..])
        || inner.chunks(3).all(|range| matches!(range, [_, b'-', _]))
        || inner.iter().all(u8::is_ascii_digit)
        || inner.len() > 1
            && inner.windows(2).all(|two| two[0] ^ two[1] == 0x20 || two[0].wrapping_add(1) == two[1])
}

/// A route's parameter is a word, where `[ch]` and `[x]` could be either.
fn is_surely_a_route(brackets: &str) -> bool {
    brackets.len() > 3 && brackets.contains(['a', 'e', 'i', 'o', 'u', '.']) || brackets.starts_with("[[")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_in_brackets_is_a_name_and_a_few_letters_may_be_either() {
        let meant = |pattern| routes_as_literals(pattern).map(|correction| correction.meant);
        assert_eq!(meant("a/[id]/[0-9]").unwrap(), [r"a/\[id\]/[0-9]"]);
        assert_eq!(meant("[xz].pem").unwrap(), [r"\[xz\].pem", r"[\xz].pem"]);
        assert_eq!(meant("[Dd]/[a-z].c/*.[ch]"), None);
    }
}
