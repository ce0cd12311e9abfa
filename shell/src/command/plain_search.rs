//! What `grep` finds, for a pattern that is only text, perhaps anchored. A dot is taken to mean itself.

use super::arguments::Arguments;
use super::programs::Role;
use super::state::{Field, is_known};
use crate::facts::Facts;

const MAX_SEARCHED_BYTES: usize = 1 << 20;

pub struct PlainSearch {
    text: String,
    at_start: bool,
    at_end: bool,
    ignores_case: bool,
    is_inverted: bool,
}

impl PlainSearch {
    /// `None` if the pattern or an option is beyond it. `fields` are what `arguments` was parsed from.
    pub fn of(arguments: &Arguments, fields: &[Field]) -> Option<Self> {
        let words = fields.iter().map(|field| field.text.as_str());
        let letters: String = words.filter(|word| word.starts_with('-') && !word.starts_with("--")).collect();
        let pattern = &arguments.first.as_ref().or(arguments.values(Role::Pattern).next())?.text;
        let text = pattern.trim_start_matches('^').trim_end_matches('$').replace("\\.", ".");
        let is_plain = is_known(&text) && !text.contains(['\\', '*', '+', '?', '[', '(', '{', '|', '\n']);
        let has_known_options =
            !arguments.has(Role::Value) && letters.chars().all(|letter| "-vilrRZz0EFIsew".contains(letter));
        let ignores_case = arguments.has(Role::IgnoreCase);
        (is_plain && has_known_options).then(|| Self {
            text: if ignores_case { text.to_ascii_lowercase() } else { text },
            at_start: pattern.starts_with('^'),
            at_end: pattern.ends_with('$'),
            ignores_case,
            is_inverted: letters.contains('v'),
        })
    }

    pub fn finds(&self, line: &str) -> bool {
        let line = if self.ignores_case { &line.to_ascii_lowercase() } else { line };
        let matches = match (self.at_start, self.at_end) {
            (true, true) => line == self.text,
            (true, false) => line.starts_with(&self.text),
            (false, true) => line.ends_with(&self.text),
            (false, false) => line.contains(&self.text),
        };
        matches != self.is_inverted
    }

    pub fn finds_in_file(&self, path: &str, facts: &mut Facts) -> bool {
        let contents = facts.contents(path, MAX_SEARCHED_BYTES).unwrap_or_default();
        String::from_utf8_lossy(&contents).lines().any(|line| self.finds(line))
    }
}
