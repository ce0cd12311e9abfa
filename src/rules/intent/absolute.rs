//! A pasted absolute path or `~/x` → the pattern from the ignore file's directory.

use super::slip::{Correction, Slip};
use crate::rules::location::Location;
use crate::text::unicode::same_when_folded;

const HOME_MARKS: [&str; 4] = ["~", "$HOME", "${HOME}", "%USERPROFILE%"];

/// Whether [`from_directory`] finds a slip.
pub fn is_absolute(pattern: &str, location: &Location) -> bool {
    let may_be = match pattern.as_bytes() {
        [b'/', ..] => could_start_a_path(first_name(pattern), location),
        [b'~' | b'$' | b'%' | b'\\', ..] | [_, b':', ..] => true,
        _ => false,
    };
    may_be && from_directory(pattern, location).is_some()
}

fn first_name(path: &str) -> &str {
    let path = &path[path.bytes().take_while(|&byte| byte == b'/').count()..];
    &path[..path.bytes().position(|byte| byte == b'/').unwrap_or(path.len())]
}

/// A quick test that spares most anchored patterns from being split into names.
fn could_start_a_path(name: &str, location: &Location) -> bool {
    let mut known = location.directories.iter().chain(&location.home);
    name.len() == 1
        || matches!(name, "home" | "Users" | "mnt")
        || name.bytes().any(|byte| byte == b'\\')
        || known.any(|path| same_when_folded(first_name(path), name))
}

pub fn from_directory(pattern: &str, location: &Location) -> Option<Correction> {
    // `~/` alone is the directory that a misquoted command leaves behind.
    let below_home = HOME_MARKS
        .iter()
        .find_map(|mark| pattern.strip_prefix(mark))
        .filter(|rest| rest.len() > 1 && rest.starts_with(['/', '\\']));
    let is_marked = below_home.is_some() || is_windows_path(pattern);
    if !is_marked && !pattern.starts_with('/') {
        return None;
    }
    let names = match (below_home, &location.home) {
        (Some(rest), Some(home)) => [names_of(home), names_of(rest)].concat(),
        (Some(_), None) => return Some(Correction::unclear(Slip::Outside)),
        (None, _) => names_of(pattern),
    };
    for directory in &location.directories {
        let directory = names_of(directory);
        let Some(rest) = below(&names, &directory) else { continue };
        let mut anchored = format!("/{}", rest.join("/"));
        if rest.is_empty() {
            anchored.push('*');
        } else if pattern.ends_with(['/', '\\']) {
            anchored.push('/');
        }
        return match directory.len() {
            _ if is_marked => Some(Correction::to(Slip::Absolute, anchored)),
            0 => None,
            // A project at `/app` may well have an `app` directory, so `/app/x` keeps both meanings.
            1 if anchored.starts_with("/*") => None,
            1 => Some(Correction { slip: Slip::Absolute, meant: vec![anchored, pattern[1..].to_owned()] }),
            _ => Some(Correction::to(Slip::Absolute, anchored)),
        };
    }
    let is_in_a_home = matches!(names[..], ["home" | "Users", _, _, ..])
        || matches!(names[..], [drive, "Users", _, _, ..] if drive.len() == 1)
        || location.home.as_deref().map(names_of).is_some_and(|home| {
            !home.is_empty() && below(&names, &home).is_some_and(|rest| !rest.is_empty())
        });
    (is_marked || is_in_a_home).then(|| Correction::unclear(Slip::Outside))
}

fn is_windows_path(path: &str) -> bool {
    matches!(path.as_bytes(), [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic())
        || path
            .strip_prefix(r"\\")
            .is_some_and(|share| share.contains(|it| it != '\\') && share.contains('\\'))
}

/// A drive is its letter, however it is written: `C:\`, Git Bash's `/c` or WSL's `/mnt/c`.
fn names_of(path: &str) -> Vec<&str> {
    let is_posix = path.starts_with('/');
    let mut names: Vec<&str> = path.split(|it| it == '/' || it == '\\' && !is_posix).collect();
    names.retain(|name| !matches!(*name, "" | "."));
    if matches!(names[..], ["mnt", drive, ..] if drive.len() == 1) || !is_posix && names.first() == Some(&"?")
    {
        names.remove(0);
    }
    if let Some(first) = names.first_mut().filter(|_| !is_posix) {
        *first = first.trim_end_matches(':');
    }
    names
}

/// The names after those of `directory`. A terminal pastes a name with escapes, and any case may be typed.
fn below<'a>(names: &'a [&'a str], directory: &[&str]) -> Option<&'a [&'a str]> {
    let (start, rest) = names.split_at_checked(directory.len())?;
    let is_same = |(typed, name): (&&str, &&str)| {
        same_when_folded(typed, name)
            || typed.contains('\\') && same_when_folded(&typed.replace('\\', ""), name)
    };
    start.iter().zip(directory).all(is_same).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meant(pattern: &str, directory: &str) -> Option<Vec<String>> {
        let location =
            Location { directories: vec![directory.to_owned()], home: Some("/home/me".to_owned()) };
        from_directory(pattern, &location).map(|correction| correction.meant)
    }

    #[test]
    fn a_path_into_the_directory_is_anchored_there() {
        for (pattern, directory) in [
            ("~/my app/a/b/", "/home/me/my app"),
            (r"/home/me/my\ app/a/b/", "/home/me/my app"),
            (r"c:\APP\a\b\", r"C:\app"),
            (r"C:\app\a\b\", "/mnt/c/app"),
            ("/c/app/a/b/", "C:/app"),
            (r"\\server\share\a\b\", r"\\server\share"),
        ] {
            assert_eq!(meant(pattern, directory), Some(vec!["/a/b/".to_owned()]), "{pattern}");
        }
    }

    #[test]
    fn a_path_that_leads_elsewhere_is_unclear() {
        for pattern in ["~/.ssh", r"D:\a", "/Users/you/app/a", "/home/me/.aws"] {
            assert_eq!(meant(pattern, "/home/me/app"), Some(Vec::new()), "{pattern}");
        }
    }

    #[test]
    fn an_anchored_pattern_is_left_alone() {
        for pattern in ["/home/", "/app/", "/app/*.log", "/src/a", "~/", "~$*"] {
            assert_eq!(meant(pattern, "/app"), None, "{pattern}");
        }
        assert_eq!(meant("/app/a", "/app"), Some(vec!["/a".to_owned(), "app/a".to_owned()]));
    }
}
