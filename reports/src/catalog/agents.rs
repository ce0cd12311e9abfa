//! Other agents' ignore files, and the block in them that `agentsignore install` keeps.

use std::ops::Range;

/// The agents that `install` gives a copy of the rules, each with its file in the project's root.
pub const RULE_COPIES: [(&str, &str); 6] = [
    ("cursor", ".cursorignore"),
    ("cline", ".clineignore"),
    ("roo", ".rooignore"),
    ("aider", ".aiderignore"),
    ("windsurf", ".codeiumignore"),
    ("jetbrains", ".aiignore"),
];

/// These are only imported by `init`.
const OTHER_FILES: [&str; 6] =
    [".geminiignore", ".aiexclude", ".claudeignore", ".windsurfignore", ".continueignore", ".kilocodeignore"];

/// Whether a file of this name holds, in git's syntax, what some agent must not read.
pub fn is_other_ignore_file(name: &str) -> bool {
    RULE_COPIES.iter().any(|&(_, file)| file == name) || OTHER_FILES.contains(&name)
}

/// Users have committed these, so every later release must know them. More may follow on their lines.
pub const BLOCK_BEGIN: &str = "# BEGIN agentsignore";
pub const BLOCK_END: &str = "# END agentsignore";

/// The lines of the block, markers included. One that is never closed runs to the end.
pub fn find_block(lines: &[&str]) -> Option<Range<usize>> {
    let begin = lines.iter().position(|line| line.starts_with(BLOCK_BEGIN))?;
    let length = lines[begin..].iter().position(|line| line.starts_with(BLOCK_END));
    Some(begin..length.map_or(lines.len(), |length| begin + length + 1))
}
