//! Several ignore files → one `.agentsignore` that hides what any of them does, in their authors' own words.

use agentsignore::error::Error;
use agentsignore::rules::{Location, Rules, Syntax};

use super::line::{Line, moved_up};
use super::overlap::{MERGE_BUDGET, overlap, repeated_after};
use super::print::print;

/// How far back a line is looked for before it is written again.
const MAX_LOOK_BACK: usize = 2000;

pub struct Joined {
    pub text: String,
    lines: Vec<Line>,
    budget: usize,
}

impl Default for Joined {
    fn default() -> Self {
        Self { text: String::new(), lines: Vec::new(), budget: MERGE_BUDGET }
    }
}

impl Joined {
    /// Adds the `\n`-ended lines of a file in `directory`, which is empty for the joined file's own.
    pub fn add(&mut self, text: &str, directory: &str) -> Result<(), Error> {
        let rules = Rules::read(text.as_bytes(), Syntax::Agentsignore, &Location::default())?;
        let mut readings = rules.readings.iter().peekable();
        let earlier = self.lines.len();
        for (number, typed) in (1..).zip(text.split_terminator('\n')) {
            let mut lines = Vec::new();
            while let Some(reading) = readings.next_if(|reading| reading.line == number) {
                lines.extend(Line::parse(&moved_up(rules.pattern_text(reading), directory), reading.negated));
            }
            self.add_line(typed, lines, directory.is_empty(), earlier);
        }
        Ok(())
    }

    /// `lines` are the readings of `typed`. The first `earlier` lines so far are other files'.
    fn add_line(&mut self, typed: &str, mut lines: Vec<Line>, stays_as_typed: bool, earlier: usize) {
        if !lines.is_empty() && lines.iter().all(|line| self.says_already(line)) {
            return;
        }
        let mut repeated = Vec::new();
        for line in &lines {
            let is_undone =
                |more: &[Line]| more.last().is_some_and(|last| !last.negated && last.path == line.path);
            match repeated_after(line, &self.lines[..earlier], &mut self.budget) {
                Ok(mut more) if !is_undone(&more) => repeated.append(&mut more),
                _ => {
                    return self.text.extend(["# Left out, since it would undo a line above: ", typed, "\n"]);
                }
            }
        }
        if stays_as_typed || lines.is_empty() {
            self.text.extend([typed, "\n"]);
            self.lines.append(&mut lines);
        }
        for line in lines.into_iter().chain(repeated) {
            self.text.extend(print(&line).map(|text| text + "\n"));
            self.lines.push(line);
        }
    }

    /// Whether the same line is above, and none after it says otherwise about any of its paths.
    fn says_already(&mut self, line: &Line) -> bool {
        for other in self.lines.iter().rev().take(MAX_LOOK_BACK) {
            if other == line {
                return true;
            }
            if other.negated != line.negated
                && !overlap(other, line, &mut self.budget).is_ok_and(|both| both.is_empty())
            {
                return false;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn joined(files: &[(&str, &str)]) -> String {
        let mut joined = Joined::default();
        files.iter().for_each(|(directory, text)| joined.add(text, directory).unwrap());
        joined.text
    }

    #[test]
    fn comments_stay_and_repeats_go() {
        assert_eq!(joined(&[("", "a\n"), ("", "# Why\na\n\nb\n")]), "a\n# Why\n\nb\n");
        assert_eq!(joined(&[("", "*.a\n!x.a\n"), ("", "*.a\n")]), "*.a\n!x.a\n*.a\n");
    }

    #[test]
    fn one_file_does_not_bring_back_what_another_hides() {
        assert_eq!(joined(&[("", "*.key\n"), ("", "/d/*\n!/d/a*\n")]), "*.key\n/d/*\n!/d/a*\n/d/a*.key\n");
        assert!(joined(&[("", ".env\n"), ("", "!.env\n")]).starts_with(".env\n# Left out"));
    }

    #[test]
    fn a_nested_file_keeps_to_its_directory() {
        assert_eq!(joined(&[("a/b", "# Why\nx\n/y\n")]), "# Why\n/a/b/**/x\n/a/b/y\n");
    }
}
