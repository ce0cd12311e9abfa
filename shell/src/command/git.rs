//! The ways in which git and patches name a file.

use super::arguments::Arguments;
use super::interpreter::{Interpreter, Outcome};
use super::programs::Role;
use super::state::{Field, State, is_known};
use crate::facts::Action;

impl Interpreter<'_> {
    pub fn git_paths(&mut self, action: Action, arguments: &Arguments, state: &State) {
        for (at, operand) in arguments.operands.iter().enumerate() {
            let text = operand.text.as_str();
            let is_exclusion = [":!", ":^", ":("].iter().any(|start| text.starts_with(start));
            if is_exclusion || operand.is_swept_up && action == Action::Read {
                continue;
            }
            if arguments.before_dashes.is_some_and(|count| at >= count) {
                self.note(action.clone(), operand, state);
            } else if let Some(path) = path_in_revision(text) {
                // Such a path starts at the top of the working tree, unless it starts with a dot.
                let is_relative = path.starts_with("./") || path.starts_with("../") || !is_known(&state.cwd);
                let top = if is_relative { None } else { self.facts.git_top(&state.cwd) };
                let state = State { cwd: top.map_or(state.cwd.clone(), Into::into), ..state.clone() };
                self.note(action.clone(), &operand.with_text(path), &state);
            } else if arguments.before_dashes.is_none() {
                // A branch may be called `build` or `dist`, so a bare name counts only if it is a file.
                let Some(path) = self.path(text, state) else { continue };
                if self.facts.stat(&path).is_some() && (text.contains('/') || !self.facts.is_directory(&path))
                {
                    self.note_path(action.clone(), path, &operand.written);
                }
            }
        }
    }

    /// Notes a change to each file that a patch on standard input names.
    pub fn note_patched_files(&mut self, program: &Field, state: &State) -> Outcome {
        const STARTS: [&str; 6] =
            ["--- a/", "+++ b/", "*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "];
        self.spend_on_bytes(state.input.len())?;
        for name in
            state.input.lines().filter_map(|line| STARTS.iter().find_map(|start| line.strip_prefix(start)))
        {
            self.note(Action::Write, &program.with_text(name.split('\t').next().unwrap_or(name)), state);
        }
        Ok(())
    }

    /// With `-x` or `-X` it removes what git ignores, which is where secrets are kept.
    pub fn git_clean(&mut self, name: &Field, arguments: &Arguments, state: &State) -> Outcome {
        if !arguments.has(Role::Enables) {
            arguments.operands.iter().for_each(|operand| self.note(Action::Write, operand, state));
            let takes_all =
                arguments.operands.iter().all(|operand| operand.text == ".") && !arguments.has(Role::Exclude);
            return if takes_all { self.note_untracked_settings(name, state) } else { Ok(()) };
        }
        let here = [name.with_text(".")];
        let trees = if arguments.operands.is_empty() { &here[..] } else { &arguments.operands };
        self.note_trees(Action::Delete, trees, arguments, state)
    }
}

/// The path in `REVISION:path`, `:path` or `:STAGE:path`.
fn path_in_revision(text: &str) -> Option<&str> {
    // A date in `main@{…}` may hold colons.
    let after_date = text.split_once("}:").map(|(_, path)| path);
    let staged = [":0:", ":1:", ":2:", ":3:", ":/"].iter().find_map(|stage| text.strip_prefix(stage));
    staged.or(after_date).or(text.split_once(':').map(|(_, path)| path))
}
