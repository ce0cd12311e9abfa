//! One thing that is wrong with an ignore file.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum DiagnosticCode {
    Whitespace,
    TrailingComment,
    DotSlash,
    Backslash,
    Markdown,
    Braces,
    Brackets,
    LineEnd,
    Quotes,
    Bullet,
    List,
    AbsolutePath,
    Regex,
    Include,
    ExcludedParent,
    NeverMatches,
    NotADirectory,
    Duplicate,
    Undecodable,
    Shadowed,
    RulesUnreadable,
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
