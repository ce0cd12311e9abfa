//! A path → the line that hides just that path.

use super::escapes::escape_bare;
use super::intent::{is_absolute, protect};
use super::location::Location;

/// The line that hides the path with these names, below the file's directory, and nothing else. It gets no
/// diagnostic. Where the file's location is known, use [`line_at`].
pub fn line_for(names: &[&str], is_directory: bool) -> String {
    line_at(&Location::default(), names, is_directory)
}

/// As [`line_for`], for a file at `location`, where the line must not look like a pasted absolute path.
pub fn line_at(location: &Location, names: &[&str], is_directory: bool) -> String {
    let mut line = String::new();
    for name in names {
        line.push('/');
        name.chars().for_each(|character| push_literally(character, &mut line));
    }
    if line.ends_with('$') {
        line.insert(line.len() - 1, '\\');
    }
    if is_directory {
        line.push('/');
    }
    let line = protect(&escape_bare(&line, |character| matches!(character, '{' | '}' | '|')));
    if !is_absolute(&line, location) {
        line
    } else if names.len() > 1 && line[1..].starts_with(char::is_alphanumeric) && !line.contains(':') {
        // A slash in the middle anchors a pattern just as well.
        line[1..].to_owned()
    } else {
        // No name of an absolute path is compared with a class.
        let mut rest = line[1..].strip_prefix('\\').unwrap_or(&line[1..]).chars();
        format!("/[\\{}]{}", rest.next().unwrap_or_default(), rest.as_str())
    }
}

fn push_literally(character: char, line: &mut String) {
    match character {
        // Outside a class these escapes would also be read as Markdown's or as a Windows separator.
        '*' | '\\' | '\r' => line.extend(['[', '\\', character, ']']),
        // As in a regex, `[…]+`.
        '+' if line.ends_with(']') => line.push_str(r"[\+]"),
        '?' | '[' | ']' => line.extend(['\\', character]),
        // No line can hold these two, so the class lists every other character.
        '\n' => line.push_str("[!\u{1}-\t\u{b}-\u{10ffff}]"),
        char::REPLACEMENT_CHARACTER => line.push_str("[!\u{1}-\u{fffc}\u{fffe}-\u{10ffff}]"),
        _ => line.push(character),
    }
}
