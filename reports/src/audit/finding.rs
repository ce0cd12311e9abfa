//! What an audit reports, and its wording. Paths are relative to `cwd`.

use serde::Serialize;

use agentsignore::names;

names! {
    pub enum FindingCode {
        /// A visible file is named as secrets are.
        SecretName = "secret-name",
        /// A visible file holds a private key or a well-known kind of token.
        SecretContents = "secret-contents",
        /// A hidden link leads to this path, which is visible.
        LinkTarget = "link-target",
        /// A rule misses this path only by case.
        CaseMismatch = "case-mismatch",
        /// Git tracks this hidden path, so its contents are in the history.
        Tracked = "tracked",
        /// This file has nearly the name of an ignore file.
        Misnamed = "misnamed",
        /// This is another agent's ignore file, and its copy of the rules is out of date.
        StaleCopy = "stale-copy",
    }
}

#[derive(Serialize)]
pub struct Finding {
    pub code: FindingCode,
    pub path: String,
    pub message: String,
    pub fix: Fix,
}

/// `text` is for a person. The other fields say the same to a program.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Fix {
    AddLine { text: String, file: String, line: String },
    Rename { text: String, to: String },
    Run { text: &'static str, command: Vec<String> },
    Manual { text: String },
}

impl Fix {
    pub fn add_line(file: String, line: String) -> Self {
        Self::AddLine { text: format!("add {line} to {file}"), file, line }
    }

    pub fn rename(to: String) -> Self {
        Self::Rename { text: format!("rename it to {to}"), to }
    }

    pub fn run(text: &'static str, words: &[&str]) -> Self {
        Self::Run { text, command: words.iter().map(|&word| word.to_owned()).collect() }
    }
}
