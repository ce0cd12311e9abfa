//! `*.{pem,key}` → `*.pem` and `*.key`.

use super::budget::{Budget, TooMany};
use crate::rules::escapes::bare_characters;

const MAX_ALTERNATIVES: usize = 10_000;

/// Every pattern that `text` stands for; itself if it has no `{…,…}`.
pub fn expand(text: &str, budget: &mut Budget) -> Result<Vec<String>, TooMany> {
    let mut expanded = Vec::new();
    let mut pending = vec![text.to_owned()];
    while let Some(text) = pending.pop() {
        let Some(marks) = first_group(&text) else {
            expanded.push(text);
            continue;
        };
        let (before, after) = (&text[..marks[0]], &text[marks[marks.len() - 1] + 1..]);
        for bounds in marks.windows(2).rev() {
            let alternative = &text[bounds[0] + 1..bounds[1]];
            // In `{a, b}` the space is either part of the name or only there to be read.
            let trimmed = Some(alternative.trim_start()).filter(|trimmed| *trimmed != alternative);
            for alternative in trimmed.into_iter().chain([alternative]) {
                let pattern = [before, alternative, after].concat();
                budget.spend(&pattern)?;
                pending.push(pattern);
            }
        }
        if expanded.len() + pending.len() > MAX_ALTERNATIVES {
            return Err(TooMany);
        }
    }
    Ok(expanded)
}

/// The positions of the `{`, the commas and the `}` of the leftmost group that has a comma.
fn first_group(text: &str) -> Option<Vec<usize>> {
    let mut marks = Vec::new();
    let mut open = Vec::new();
    let mut leftmost = None;
    for (at, character) in bare_characters(text) {
        match character {
            '{' => {
                open.push(marks.len());
                marks.push(at);
            }
            ',' if !open.is_empty() => marks.push(at),
            '}' => {
                let Some(start) = open.pop() else { continue };
                marks.push(at);
                let group = marks.split_off(start);
                if group.len() > 2 && leftmost.as_ref().is_none_or(|other: &Vec<usize>| group[0] < other[0]) {
                    leftmost = Some(group);
                }
            }
            _ => {}
        }
    }
    leftmost
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_multiply_and_nest() {
        let expanded = |text| expand(text, &mut Budget::default()).unwrap();
        assert_eq!(expanded("{a,b}{1,{2,3}}"), ["a1", "a2", "a3", "b1", "b2", "b3"]);
        assert_eq!(expanded(r"{a}\{b,c}[{]"), [r"{a}\{b,c}[{]"]);
    }

    #[test]
    fn too_many_alternatives_are_refused() {
        assert!(expand(&"{a,b}".repeat(14), &mut Budget::default()).is_err());
    }
}
