//! A `\` that is a Windows separator or Markdown's escape, and a leading `./`.

use super::brackets::route_end;
use super::slip::{Correction, Slip};
use crate::rules::escapes::bare_characters;

/// What one `\` of a pattern can be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// As git reads it: `\#`, `\ `, `c\+\+`.
    Escape,
    /// `dir\file`, `dir\`, `.\x`, `**\*`
    Separator,
    /// `a\.key`, `id\_rsa`, `pkg\@scope`
    SeparatorOrEscape,
    /// `\*.db`, `.env.\*`
    MarkdownStar,
    /// `dir\*`, `.env\*`
    SeparatorOrMarkdownStar,
}

/// `before` and `after` are the text on either side of the `\`.
fn role(before: &str, after: &str) -> Role {
    let is_doubled = after.starts_with('\\');
    let name = &after[usize::from(is_doubled)..];
    let starts_name = before.is_empty() || before.ends_with('/');
    let is_after_dots = matches!(before, "." | "..");
    if after.starts_with('*') && (starts_name || before.ends_with('.') && !is_after_dots) {
        Role::MarkdownStar
    } else if starts_name || !starts_a_name(name) {
        Role::Escape
    } else if is_doubled || is_after_dots || name.chars().next().is_none_or(char::is_alphanumeric) {
        Role::Separator
    } else if !name.starts_with('*') {
        Role::SeparatorOrEscape
    } else if before.ends_with('*') && !before.ends_with("\\*") {
        Role::Separator
    } else {
        Role::SeparatorOrMarkdownStar
    }
}

/// Also `@scope`, `+page`, `$id`, `(group)` and `[id]`, but not what follows the `\` in `c\+\+`, `\(1\)` or
/// `\[id\]`.
fn starts_a_name(text: &str) -> bool {
    let in_parentheses = || {
        text.strip_prefix('(')
            .filter(|name| name.find([')', '\\']).is_some_and(|end| name.as_bytes()[end] == b')'))
    };
    let marked = text.strip_prefix(['@', '+', '$']).or_else(in_parentheses);
    text.chars().next().is_none_or(|next| next.is_alphanumeric() || "._-*".contains(next))
        || marked.is_some_and(|name| name.starts_with(char::is_alphabetic))
        || route_end(text).is_some()
}

pub fn without_backslashes(pattern: &str) -> Option<Correction> {
    let backslashes = bare_characters(pattern).filter(|&(_, character)| character == '\\');
    let mut roles: Vec<_> =
        backslashes.map(|(at, _)| (at, role(&pattern[..at], &pattern[at + 1..]))).collect();
    roles.retain(|&(_, role)| role != Role::Escape);
    let has = |wanted| roles.iter().any(|&(_, role)| role == wanted);
    let &(first, _) = roles.first()?;
    if has(Role::MarkdownStar) && !has(Role::Separator) {
        return Some(Correction::to(Slip::Markdown, as_escapes(pattern, &roles)));
    }
    let mut correction = Correction::to(Slip::Backslash, as_separators(pattern, &roles));
    // After a plain word `\*` is a directory's contents: `data\*` must not hide `database.py`.
    let may_be_markdown = pattern[..first].contains(['/', '.', '_', '-', '*']);
    if !has(Role::Separator) && (has(Role::SeparatorOrEscape) || may_be_markdown) {
        correction.meant.push(as_escapes(pattern, &roles));
    }
    Some(correction)
}

fn as_separators(pattern: &str, roles: &[(usize, Role)]) -> String {
    let mut rewritten = String::new();
    let mut copied = 0;
    for &(at, role) in roles {
        rewritten.extend([&pattern[copied..at], if role == Role::MarkdownStar { "" } else { "/" }]);
        copied = at + 1 + usize::from(pattern[at + 1..].starts_with('\\'));
    }
    rewritten + &pattern[copied..]
}

/// Drops the backslashes, but completes the `\[` of `\[1]`, which git needs.
fn as_escapes(pattern: &str, roles: &[(usize, Role)]) -> String {
    let mut rewritten = String::new();
    let mut copied = 0;
    for &(at, _) in roles {
        if let Some(length) = route_end(&pattern[at + 1..]) {
            rewritten.extend([&pattern[copied..at + length], "\\"]);
            copied = at + length;
        } else {
            rewritten.push_str(&pattern[copied..at]);
            copied = at + 1;
        }
    }
    rewritten + &pattern[copied..]
}

pub fn without_dot_slash(pattern: &str) -> Option<Correction> {
    pattern
        .starts_with("./")
        .then(|| Correction::to(Slip::DotSlash, format!("/{}", pattern.trim_start_matches("./"))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_gets_each_meaning_that_it_can_have() {
        let cases: [(&str, &[&str]); 10] = [
            (r"dir\sub\*", &["dir/sub/*"]),
            (r"dir\\file", &["dir/file"]),
            (r"data\*", &["data/*"]),
            (r"**\*.pem", &["**/*.pem"]),
            (r".env\*", &[".env/*", ".env*"]),
            (r"\*\*/.env.\*", &["**/.env.*"]),
            (r"id\_rsa", &["id/_rsa", "id_rsa"]),
            (r"a\[1].txt", &["a/[1].txt", r"a\[1\].txt"]),
            (r"/app/\[id]/", &[]),
            (r"c\+\+\ \(1\)", &[]),
        ];
        for (pattern, meant) in cases {
            assert_eq!(
                without_backslashes(pattern).map(|it| it.meant).unwrap_or_default(),
                meant,
                "{pattern}"
            );
        }
    }
}
