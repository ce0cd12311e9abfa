//! Names that were meant to be an ignore file's.

use agentsignore::rules::decode::decode;

/// The place among the ignore files' names of one that `name` nearly is. `None` for one that it is.
pub fn near_miss_of(name: &str, meant: &[String]) -> Option<usize> {
    meant
        .iter()
        .position(|meant| is_near_miss(name, meant))
        .filter(|_| meant.iter().all(|meant| meant != name))
}

/// A program may well be named `agentsignore`.
pub fn may_hold_rules(contents: &[u8]) -> bool {
    !contents.starts_with(b"#!") && !decode(contents).contains('\0')
}

/// Whether `name` is `meant` but for case, punctuation, an editor's `.txt`, or one slip of the keys.
fn is_near_miss(name: &str, meant: &str) -> bool {
    if name.len() > meant.len() + 8 || name.ends_with('~') {
        return false;
    }
    let typed = letters(name.strip_suffix(".txt").unwrap_or(name));
    let meant = letters(meant);
    // Without its dot, a name one slip away is more likely a source file.
    typed == meant || name.starts_with('.') && meant.len() > 8 && is_one_slip_apart(&typed, &meant)
}

fn letters(name: &str) -> Vec<u8> {
    name.bytes().filter(|byte| !b"._- ".contains(byte)).map(|byte| byte.to_ascii_lowercase()).collect()
}

/// One letter added, dropped or changed, or two swapped.
fn is_one_slip_apart(mut one: &[u8], mut other: &[u8]) -> bool {
    while let ([first, one_rest @ ..], [second, other_rest @ ..]) = (one, other)
        && first == second
    {
        (one, other) = (one_rest, other_rest);
    }
    while let ([one_rest @ .., first], [other_rest @ .., second]) = (one, other)
        && first == second
    {
        (one, other) = (one_rest, other_rest);
    }
    one.len().max(other.len()) <= 1 || matches!((one, other), ([a, b], [c, d]) if a == d && b == c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_are_near_misses() {
        for name in [
            ".agentignore",
            "agentsignore",
            ".agents-ignore",
            ".AgentsIgnore",
            ".agentsignore.txt",
            ".agentsingore",
            ".agentsignore ",
        ] {
            assert!(is_near_miss(name, ".agentsignore"), "{name}");
        }
    }

    #[test]
    fn other_files_are_not() {
        for name in [
            ".agentsignore",
            ".gitignore",
            ".agentsignore~",
            ".agentsignore.bak",
            "agentsignore.c",
            "agents.md",
        ] {
            assert!(near_miss_of(name, &[".agentsignore".to_owned()]).is_none(), "{name}");
        }
    }
}
