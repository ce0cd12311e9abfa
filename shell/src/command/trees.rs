//! Walks the trees that a program such as `tar`, `find` or `grep -r` would.

use glob::Pattern;

use super::arguments::Arguments;
use super::globs;
use super::interpreter::{Interpreter, Outcome};
use super::limits::MAX_STEPS;
use super::programs::Role;
use super::state::{Field, State};
use crate::facts::{Action, Kind};
use crate::generated::is_generated_directory;
use crate::paths;

pub struct Entry {
    /// As the program would print it.
    pub text: String,
    pub path: String,
    pub kind: Kind,
    pub depth: usize,
}

/// A program's `--exclude` and `--include` patterns.
pub struct Filter {
    excluded: Vec<Pattern>,
    included: Vec<Pattern>,
}

impl Filter {
    pub fn of(arguments: &Arguments) -> Self {
        let compile = |field: &Field| globs::compile(field.text.trim_start_matches("./").trim_matches('/'));
        let patterns = |role| arguments.values(role).filter_map(compile).take(256).collect();
        Self { excluded: patterns(Role::Exclude), included: patterns(Role::Include) }
    }

    /// Programs differ on where a pattern is anchored, so it may match from any name on.
    pub fn keeps(&self, entry: &Entry) -> bool {
        let text = entry.text.as_str();
        let matches = |pattern: &Pattern| {
            let mut tails = text.match_indices('/').map(|(at, _)| &text[at + 1..]).chain([text]);
            tails.any(|tail| {
                pattern.matches(tail) || entry.kind == Kind::Directory && pattern.matches(&format!("{tail}/"))
            })
        };
        let is_included =
            entry.kind == Kind::Directory || self.included.is_empty() || self.included.iter().any(matches);
        is_included && (paths::file_name(text) == "." || !self.excluded.iter().any(matches))
    }
}

/// Says whether to go into the entry, if it is a directory.
pub type Visit<'v, 'a> = dyn FnMut(&mut Interpreter<'a>, &Entry) -> Outcome<bool> + 'v;

impl<'a> Interpreter<'a> {
    /// Visits `start` and all below it. For speed, `.git` and generated directories are visited but not opened.
    pub fn walk(&mut self, start: &str, state: &State, visit: &mut Visit<'_, 'a>) -> Outcome {
        let Some(path) = self.path(start, state) else { return Ok(()) };
        let kind = if self.facts.is_directory(&path) { Kind::Directory } else { Kind::File };
        let mut stack = vec![Entry { text: start.to_owned(), path, kind, depth: 0 }];
        while let Some(entry) = stack.pop() {
            self.spend(1)?;
            let name = paths::file_name(&entry.path);
            let is_bulk = entry.depth > 0 && (name == ".git" || is_generated_directory(name));
            if !visit(self, &entry)? || entry.kind != Kind::Directory || is_bulk {
                continue;
            }
            let Some(listing) = self.facts.list(&entry.path) else { continue };
            stack.extend(listing.entries.iter().rev().map(|(name, kind)| Entry {
                text: paths::child(&entry.text, name),
                path: paths::child(&entry.path, name),
                kind: *kind,
                depth: entry.depth + 1,
            }));
        }
        Ok(())
    }

    /// A walk that only works out what is printed stops early in a huge tree, rather than pass the limit.
    pub fn may_walk_on(&self) -> bool {
        self.steps < MAX_STEPS / 2
    }

    pub fn note_trees(
        &mut self,
        action: Action,
        trees: &[Field],
        arguments: &Arguments,
        state: &State,
    ) -> Outcome {
        let filter = Filter::of(arguments);
        trees.iter().try_for_each(|tree| self.note_tree(action.clone(), tree, &filter, state))
    }

    /// Notes the action on everything in the tree that the filter keeps.
    pub fn note_tree(&mut self, action: Action, tree: &Field, filter: &Filter, state: &State) -> Outcome {
        self.walk(&tree.text, state, &mut |this, entry| {
            let name = paths::file_name(&entry.path);
            // An archive may carry the repository and the rules: neither is changed or shown by that.
            if !filter.keeps(entry) || entry.depth > 0 && matches!(name, ".git" | ".agentsignore") {
                return Ok(false);
            }
            // What a directory holds is judged one by one, since some of it may be excluded.
            let action = match entry.kind {
                // The walk stays out of it, and the guard refuses to remove a directory that holds anything hidden.
                Kind::Directory if entry.depth > 0 && is_generated_directory(name) => Action::Delete,
                Kind::Directory => Action::Read,
                _ => action.clone(),
            };
            this.note_path(action, entry.path.clone(), &tree.written);
            Ok(true)
        })
    }
}
