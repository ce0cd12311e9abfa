//! One thing that is wrong with an ignore file.

use serde::Serialize;

use crate::names;

names! {
    /// `docs/rules.md` says what each means.
    pub enum DiagnosticCode {
        Whitespace = "whitespace",
        TrailingComment = "trailing-comment",
        DotSlash = "dot-slash",
        Backslash = "backslash",
        Markdown = "markdown",
        Braces = "braces",
        Brackets = "brackets",
        LineEnd = "line-end",
        Quotes = "quotes",
        Bullet = "bullet",
        List = "list",
        AbsolutePath = "absolute-path",
        Regex = "regex",
        Include = "include",
        ExcludedParent = "excluded-parent",
        NeverMatches = "never-matches",
        NotADirectory = "not-a-directory",
        Duplicate = "duplicate",
        Undecodable = "undecodable",
        Shadowed = "shadowed",
        RulesUnreadable = "rules-unreadable",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: u32,
    pub code: DiagnosticCode,
    pub message: String,
    /// What to put in the line's place: several lines, one, or none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
}

impl Diagnostic {
    pub fn new(line: u32, code: DiagnosticCode, message: impl Into<String>, fix: Option<String>) -> Self {
        Self { file: None, line, code, message: message.into(), fix }
    }
}
