//! `*.{pem,key}` → `*.pem` and `*.key`.

use super::pattern::bare_positions;

const MAX_ALTERNATIVES: usize = 10_000;

/// The braces of a line, or of a file, stand for more text than is worth building.
#[derive(Debug)]
pub struct TooMany;

/// Every pattern that `text` stands for; itself if it has no `{…,…}`. The text that is built on the way
/// is taken out of `budget`.
pub fn expand(text: &str, budget: &mut usize) -> Result<Vec<String>, TooMany> {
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
                *budget = budget.checked_sub(pattern.len() + 32).ok_or(TooMany)?;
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
    for at in bare_positions(text) {
        match text.as_bytes()[at] {
            b'{' => {
                open.push(marks.len());
                marks.push(at);
            }
            b',' if !open.is_empty() => marks.push(at),
            b'}' => {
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
