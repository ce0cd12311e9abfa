//! How much of a command is followed before it is refused as too much to check.

use super::access::Refusal;

pub const MAX_COMMAND_BYTES: usize = 1 << 20;
/// Of commands inside commands, and of function calls.
pub const MAX_DEPTH: usize = 40;
/// A step is a word, a command or a directory entry, or `BYTES_PER_STEP` of text.
pub const MAX_STEPS: usize = 250_000;
pub const MAX_STEPS_OF_ALL_RUNS: usize = 12 * MAX_STEPS;
pub const BYTES_PER_STEP: usize = 64;
pub const MAX_ACCESSES: usize = 100_000;
/// The ways that a command may have gone so far, each with its own directory and variables.
pub const MAX_STATES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Size,
    Nesting,
    Expansions,
    Nul,
}

impl Limit {
    pub fn refusal(self) -> Refusal {
        let cause = match self {
            Self::Size => "it is over 1 MiB, too long to check. Split it into shorter commands",
            Self::Nesting => "it is nested too deeply to check. Split it into simpler commands",
            Self::Expansions => "it expands to too many words or files to check. Run it on fewer at a time",
            Self::Nul => "it holds a NUL character. Take that out",
        };
        Refusal {
            code: "invalid-path".to_owned(),
            word: String::new(),
            message: format!("The command was not run: {cause}."),
        }
    }
}
