//! Why something is refused.

use serde::Serialize;

use crate::names;

names! {
    pub enum Code {
        Ignored = "ignored",
        HoldsHidden = "holds-hidden",
        Unresolvable = "unresolvable",
        InvalidPath = "invalid-path",
        RulesUnreadable = "rules-unreadable",
        OutsideRoots = "outside-roots",
        Protected = "protected",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Error {
    pub code: Code,
    pub message: String,
    /// The line of an ignore file that is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The number under which the binding keeps the host's own error, if one led to this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<u32>,
}

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), line: None, cause: None }
    }

    pub fn unresolvable(cause: impl Into<String>) -> Self {
        Self::new(Code::Unresolvable, cause)
    }

    pub fn invalid_path(cause: impl Into<String>) -> Self {
        Self::new(Code::InvalidPath, cause)
    }

    pub fn rules_unreadable(cause: impl Into<String>) -> Self {
        Self::new(Code::RulesUnreadable, cause)
    }

    pub fn bad_line(line: u32, cause: &str) -> Self {
        Self { line: Some(line), ..Self::rules_unreadable(format!("line {line} {cause}")) }
    }

    /// Puts what the error is about in front of its cause.
    pub fn about(&self, subject: &str) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..*self }
    }
}
