//! git commands that reach files by whether they are tracked, rather than by name.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::arguments::Arguments;
use super::interpreter::{Interpreter, Outcome};
use super::plain_search::PlainSearch;
use super::programs::{self, Role};
use super::state::{Field, State, is_known, unknown};
use super::{git_index, globs};
use crate::facts::{Action, Kind, Question};
use crate::generated::is_generated_directory;
use crate::paths;

const MAX_INDEX_BYTES: usize = 64 << 20;
const IGNORE_FILE: &str = ".agentsignore";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Which {
    All,
    Changed,
}

impl Interpreter<'_> {
    /// The top of the working tree, and its index.
    fn git_index(&mut self, state: &State) -> Option<(String, Rc<Vec<u8>>)> {
        let top = self.facts.git_top(Some(&*state.cwd).filter(|cwd| is_known(cwd))?)?;
        let mut git = paths::child(&top, ".git");
        // In a worktree or a submodule, `.git` is a file that says where the index is.
        if !self.facts.is_directory(&git) {
            let pointer = self.facts.contents(&git, MAX_INDEX_BYTES)?;
            git = self.place.join(&top, str::from_utf8(&pointer).ok()?.strip_prefix("gitdir:")?.trim());
        }
        let index = self.facts.contents(&paths::child(&git, "index"), MAX_INDEX_BYTES)?;
        Some((top, index))
    }

    /// The tracked hidden files that some pathspecs take in, relative to the working directory.
    fn hidden_tracked(&mut self, which: Which, pathspecs: &[Field], state: &State) -> Outcome<Vec<String>> {
        let Some((top, index)) = self.git_index(state) else { return Ok(Vec::new()) };
        // What an exclusion leaves is not worked out.
        if pathspecs.iter().any(|spec| spec.text.starts_with(':')) {
            return Ok(Vec::new());
        }
        let survey = self.facts.paths(Question::HiddenFiles);
        let hidden: FxHashSet<String> = survey.iter().map(|path| self.place.join(&top, path)).collect();
        self.spend((hidden.len() + index.len() / 64) / 16)?;
        let mut found = Vec::new();
        for entry in git_index::entries(&index) {
            let path = paths::child(&top, &String::from_utf8_lossy(&entry.name));
            let is_hidden = hidden.contains(&path) || paths::file_name(&path) == IGNORE_FILE;
            let Some(name) =
                paths::below(&state.cwd, &path).and_then(|rest| rest.get(1..)).filter(|_| is_hidden)
            else {
                continue;
            };
            self.spend(pathspecs.len())?;
            let takes_in = |spec: &Field| {
                paths::below(&self.place.join(&state.cwd, &spec.text), &path).is_some()
                    || globs::compile(&spec.text).is_some_and(|pattern| pattern.matches(name))
            };
            if (pathspecs.is_empty() || pathspecs.iter().any(takes_in))
                && (which == Which::All || self.facts.stat(&path).is_some_and(|stat| entry.is_changed(&stat)))
            {
                found.push(name.to_owned());
            }
        }
        Ok(found)
    }

    /// Notes the hidden files whose changes would be thrown away, as by `git restore .`.
    pub fn note_discarded(&mut self, pathspecs: &[Field], state: &State) -> Outcome {
        for spec in pathspecs {
            let is_directory =
                self.path(&spec.text, state).is_some_and(|path| self.facts.is_directory(&path));
            if is_directory || globs::has_wildcard(&spec.text) {
                for name in self.hidden_tracked(Which::Changed, std::slice::from_ref(spec), state)? {
                    self.note(Action::Write, &spec.with_text(name), state);
                }
            }
        }
        Ok(())
    }

    /// A plain `git clean` spares what git ignores, as secrets mostly are, but not rules and tools' settings that
    /// have yet to be committed.
    pub fn note_untracked_settings(&mut self, program: &Field, state: &State) -> Outcome {
        let (Some((top, index)), Some(listing)) = (self.git_index(state), self.facts.list(&state.cwd)) else {
            return Ok(());
        };
        let gitignore =
            self.facts.contents(&paths::child(&top, ".gitignore"), MAX_INDEX_BYTES).unwrap_or_default();
        for (name, kind) in listing.entries.iter().filter(|(name, _)| name.starts_with('.') && name != ".git")
        {
            let is_settings =
                name == IGNORE_FILE || *kind == Kind::Directory && !is_generated_directory(name);
            if !is_settings || memchr::memmem::find(&gitignore, name.as_bytes()).is_some() {
                continue;
            }
            self.spend(index.len() / 4096)?;
            let path = paths::child(&state.cwd, name);
            let from_top = paths::below(&top, &path).unwrap_or_default().trim_start_matches('/');
            if !git_index::entries(&index).any(|entry| entry.name.starts_with(from_top.as_bytes())) {
                self.note_path(Action::Delete, path, &program.written);
            }
        }
        Ok(())
    }

    /// The hidden files among those that `git ls-files`, `git diff --name-only` or `git grep -l` prints.
    pub fn git_listing(&mut self, fields: &[Field], state: &State) -> Outcome<Option<String>> {
        let Some((subcommand, rest)) = fields.split_first() else { return Ok(None) };
        let is_flag = |field: &&Field| field.text.starts_with('-');
        let flags: Vec<&str> = rest
            .iter()
            .filter(is_flag)
            .map(|flag| flag.text.as_str())
            .filter(|flag| !matches!(*flag, "-z" | "--"))
            .collect();
        let operands: Vec<Field> =
            rest.iter().filter(|field| !is_flag(field) && field.text != "HEAD").cloned().collect();
        let names = match (subcommand.text.as_str(), &flags[..], programs::named("git grep")) {
            ("ls-files", [], _) => self.hidden_tracked(Which::All, &operands, state)?,
            ("ls-files", ["-m"], _) | ("diff", ["--name-only"], _) => {
                self.hidden_tracked(Which::Changed, &operands, state)?
            }
            ("grep", _, Some(grep)) => {
                let arguments = Arguments::parse(grep, rest);
                let search = PlainSearch::of(&arguments, rest);
                let Some(search) = search.filter(|_| arguments.has(Role::NamesOnly)) else { return Ok(None) };
                let mut names = self.hidden_tracked(Which::All, &arguments.operands, state)?;
                names.retain(|name| search.finds_in_file(&paths::child(&state.cwd, name), self.facts));
                names
            }
            _ => return Ok(None),
        };
        self.sweeps += 1;
        let end = if rest.iter().any(|field| field.text == "-z") { "\0" } else { "\n" };
        Ok(Some(names.into_iter().chain([unknown()]).map(|name| name + end).collect()))
    }
}
