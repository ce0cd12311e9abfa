//! Expands a pattern to the paths that it matches. The `glob` crate matches each name.

use glob::{MatchOptions, Pattern};

use super::interpreter::{Interpreter, Outcome};
use super::state::State;
use crate::facts::Kind;

const CLASSES: [(&str, &str); 6] = [
    ("[:alpha:]", "a-zA-Z"),
    ("[:alnum:]", "a-zA-Z0-9"),
    ("[:digit:]", "0-9"),
    ("[:lower:]", "a-z"),
    ("[:upper:]", "A-Z"),
    ("[:punct:]", ":-@!-/_"),
];

pub fn has_wildcard(text: &str) -> bool {
    text.contains(['*', '?', '[']) || ["!(", "@(", "+("].iter().any(|start| text.contains(start))
}

/// Respells a bash pattern for the crate. `None` if it is malformed or has an extended glob.
pub fn compile(pattern: &str) -> Option<Pattern> {
    let pattern =
        CLASSES.iter().fold(pattern.to_owned(), |pattern, (class, ranges)| pattern.replace(class, ranges));
    let mut respelled = String::new();
    let mut chars = pattern.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => respelled.push_str(&Pattern::escape(&chars.next()?.to_string())),
            '*' if respelled.ends_with('*') => {}
            '^' if respelled.ends_with('[') => respelled.push('!'),
            '(' if respelled.ends_with(['!', '@', '+', '*', '?']) => return None,
            _ => respelled.push(c),
        }
    }
    // The crate recurses at each star.
    Pattern::new(&respelled).ok().filter(|_| respelled.matches('*').count() <= 64)
}

/// The patterns of which a name must match one or, for `!(a|b)`, none.
fn alternatives(pattern: &str) -> (Vec<Pattern>, bool) {
    let group = |start| {
        Some(pattern.strip_prefix(start)?.strip_suffix(')')?.split('|').filter_map(compile).collect())
    };
    match group("!(") {
        Some(patterns) => (patterns, false),
        None => (group("@(").unwrap_or_else(|| compile(pattern).into_iter().collect()), true),
    }
}

impl Interpreter<'_> {
    /// The matching paths, spelled as the pattern spells them.
    pub fn expand_glob(&mut self, pattern: &str, state: &State) -> Outcome<Vec<String>> {
        // Each is empty or ends in a slash, until the last name is added.
        let mut found = vec![String::new()];
        let mut names = pattern.split('/').peekable();
        while let Some(name) = names.next() {
            let is_last = names.peek().is_none();
            let slash = if is_last { "" } else { "/" };
            if !has_wildcard(name) {
                self.spend(found.len())?;
                found.iter_mut().for_each(|path| path.extend([&name.replace('\\', ""), slash]));
                if is_last {
                    found.retain(|text| {
                        let Some(path) = self.path(text, state) else { return false };
                        if name.is_empty() {
                            self.facts.is_directory(&path)
                        } else {
                            self.facts.stat(&path).is_some()
                        }
                    });
                }
                continue;
            }
            let descends = name == "**" && self.glob_options.globstar;
            let (patterns, must_match) = alternatives(name);
            let options =
                MatchOptions { case_sensitive: !self.glob_options.nocaseglob, ..MatchOptions::new() };
            let sees_dots = name.starts_with('.') || self.glob_options.dotglob;
            let mut directories = std::mem::take(&mut found);
            while let Some(directory) = directories.pop() {
                let path = self.path(&format!("{directory}."), state);
                let Some(listing) = path.and_then(|path| self.facts.list(&path)) else { continue };
                self.spend(1 + listing.entries.len() * (1 + name.len() / 64) / 4)?;
                for (entry, kind) in
                    listing.entries.iter().filter(|entry| sees_dots || !entry.0.starts_with('.'))
                {
                    if descends && *kind == Kind::Directory {
                        directories.push(format!("{directory}{entry}/"));
                    }
                    let fits = is_last || !descends && matches!(kind, Kind::Directory | Kind::Symlink);
                    if fits
                        && patterns.iter().any(|pattern| pattern.matches_with(entry, options)) == must_match
                    {
                        self.spend(1)?;
                        found.push(format!("{directory}{entry}{slash}"));
                    }
                }
                if descends && !is_last {
                    found.push(directory);
                }
            }
        }
        found.sort_unstable();
        Ok(found)
    }
}

#[cfg(test)]
mod tests {
    use super::compile;

    #[test]
    fn patterns_mean_what_they_do_in_bash() {
        let matches = |pattern, name| compile(pattern).is_some_and(|pattern| pattern.matches(name));
        assert!(matches("a**.k[^a-d]y", "ab.key") && matches("[[:digit:]]*", "1a") && matches(r"a\*", "a*"));
        assert!(!matches(r"a\*", "ab") && !matches("[^a]", "a"));
    }
}
