//! Follows a traversal with rules, to tell what they would hide by name alone, or if case counted otherwise.

use agentsignore::glob::{Case, Name, Query};
use agentsignore::rules::Reading;

use crate::export::gitignore::state_after_way_down;
use crate::export::placed::Placed;

/// Each file of rules that applies in a directory, with its state there.
type States<'a> = Vec<(&'a Placed, Vec<u32>)>;

pub struct RuleWalk<'a> {
    files: &'a [Placed],
    case: Case,
    /// For each directory on the way to the last entry, the top first.
    levels: Vec<States<'a>>,
    scratch: Vec<u8>,
}

impl<'a> RuleWalk<'a> {
    /// `files` are placed relative to the top of the traversal.
    pub fn new(files: &'a [Placed], case: Case) -> Self {
        let mut walk = Self { files, case, levels: Vec::new(), scratch: Vec::new() };
        walk.enter("", Vec::new());
        walk
    }

    /// The line that hides an entry, if any. Give every directory, each before its contents. `path` ends in
    /// `/` for a directory, and the top's entries are at level 1.
    pub fn visit(&mut self, path: &str, name: &str, level: usize) -> Option<(&'a Placed, &'a Reading)> {
        self.levels.truncate(level);
        let is_directory = path.ends_with('/');
        let query = Query::new(Name::new(name, &mut self.scratch), is_directory, self.case);
        let (mut hiding, mut states) = (None, Vec::new());
        for &(file, ref state) in self.levels.last()? {
            let mut inside = Vec::new();
            let reading = file
                .rules
                .step(state, &query, is_directory.then_some(&mut inside))
                .map(|it| file.rules.reading(it));
            hiding = hiding.or(reading.filter(|reading| !reading.negated).map(|reading| (file, reading)));
            states.extend(is_directory.then_some((file, inside)));
        }
        if is_directory {
            // A directory that is hidden stands for all that is in it.
            if hiding.is_some() { self.levels.push(Vec::new()) } else { self.enter(path, states) }
        }
        hiding
    }

    fn enter(&mut self, path: &str, mut states: States<'a>) {
        for file in self.files.iter().filter(|file| path.split_terminator('/').eq(&file.way_there)) {
            states.extend(state_after_way_down(file, self.case).map(|state| (file, state)));
        }
        self.levels.push(states);
    }
}
