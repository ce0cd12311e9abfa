//! A decision in words that give nothing away.

use crate::error::{Code, Error};

/// How much of an invalid path is repeated in its message.
const SHOWN_CHARACTERS: usize = 200;

/// For an allowed access, the absolute path to open, or the two ends of a move or copy.
pub type Verdict = Result<Vec<String>, Refusal>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub error: Error,
    /// The place of the path at fault among the arguments.
    pub argument: usize,
}

/// What blames one argument for a bare cause.
pub fn blame(argument: usize, path: &str) -> impl Fn(Error) -> Refusal + Copy {
    move |cause| Refusal { error: refusal(path, &cause), argument }
}

/// The error for a path as it was written.
pub fn refusal(path: &str, cause: &Error) -> Error {
    let shown = match path.char_indices().nth(SHOWN_CHARACTERS).filter(|_| cause.code == Code::InvalidPath) {
        Some((cut, _)) => format!("{}…", &path[..cut]),
        None => path.to_owned(),
    };
    let (predicate, detail) = match cause.code {
        Code::Ignored => ("is excluded by .agentsignore", ""),
        Code::HoldsHidden => {
            ("cannot be removed, moved or copied because of what .agentsignore says of its contents", "")
        }
        Code::OutsideRoots | Code::Protected => ("", cause.message.trim_start_matches("it ")),
        Code::InvalidPath => ("is not valid: ", &*cause.message),
        Code::Unresolvable => ("cannot be resolved: ", &*cause.message),
        Code::RulesUnreadable => ("is refused, since its rules are not known: ", &*cause.message),
    };
    Error { cause: cause.cause, ..Error::new(cause.code, format!("path \"{shown}\" {predicate}{detail}")) }
}

pub fn holds_hidden() -> Error {
    Error::new(Code::HoldsHidden, "it holds something hidden")
}

/// For a part of a tree that could not be judged. It does not say which part.
pub fn unknown_contents(error: &Error) -> Error {
    let vague = match error.code {
        Code::RulesUnreadable => Error::rules_unreadable("one inside it cannot be read"),
        _ => Error::unresolvable("not all that is inside it can be looked at"),
    };
    Error { cause: error.cause, ..vague }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_repeats_only_the_start_of_an_invalid_path_and_no_cause_of_a_hidden_one() {
        assert!(refusal(&"é".repeat(999), &Error::invalid_path("too long")).message.len() < 450);
        assert_eq!(
            refusal("a", &Error::new(Code::Ignored, "*.key")).message,
            "path \"a\" is excluded by .agentsignore"
        );
    }
}
