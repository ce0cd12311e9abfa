//! A dry run of a command, which notes the paths that it would touch. This file runs simple commands.
//!
//! Where the run cannot tell which way a command goes it follows every way, each with a [`State`] of its own.

use std::rc::Rc;

use brush_parser::ast::{self, CommandPrefixOrSuffixItem as Item};
use rustc_hash::{FxHashMap, FxHashSet};

use super::access::Access;

use super::limits::{BYTES_PER_STEP, Limit, MAX_ACCESSES, MAX_COMMAND_BYTES, MAX_DEPTH, MAX_STEPS};
use super::state::{Field, Flow, GlobOptions, State, States, is_known, unknown};
use super::syntax;
use crate::facts::{Action, Facts};
use crate::paths::{self, Place};

pub type Outcome<T = ()> = Result<T, Limit>;

pub struct Interpreter<'a> {
    pub place: &'a Place,
    pub facts: &'a mut Facts,
    pub accesses: Vec<Access>,
    pub steps: usize,
    pub functions: FxHashMap<String, Rc<ast::FunctionBody>>,
    pub glob_options: GlobOptions,
    /// A program has run after which the disk may not be as it is now.
    pub may_have_changed_disk: bool,
    /// The directories that the command has made.
    pub directories: Vec<String>,
    /// The links that the command has made, each with its target.
    pub links: Vec<(String, String)>,
    /// How often a program has printed all the names in a directory.
    pub sweeps: usize,
    /// What is read now goes into the environment, as with `source`, so it is used and not shown.
    is_loading_environment: bool,
    noted: FxHashSet<(Action, String)>,
    /// The outermost word that holds the script being run.
    script: Option<Rc<str>>,
    depth: usize,
}

impl<'a> Interpreter<'a> {
    pub fn new(place: &'a Place, facts: &'a mut Facts) -> Self {
        Self {
            place,
            facts,
            accesses: Vec::new(),
            steps: 0,
            functions: FxHashMap::default(),
            glob_options: GlobOptions::default(),
            may_have_changed_disk: false,
            directories: Vec::new(),
            links: Vec::new(),
            sweeps: 0,
            is_loading_environment: false,
            noted: FxHashSet::default(),
            script: None,
            depth: 0,
        }
    }

    pub fn run(&mut self, command: &str) -> Outcome {
        if command.len() > MAX_COMMAND_BYTES {
            return Err(Limit::Size);
        }
        if command.contains('\0') {
            return Err(Limit::Nul);
        }
        self.run_text(command, State::new(self.place))?;
        // To bash a carriage return is part of the word before it, which is not what the writer meant.
        if command.contains("\r\n") {
            self.run_text(&command.replace("\r\n", "\n"), State::new(self.place))?;
        }
        Ok(())
    }

    pub fn spend(&mut self, steps: usize) -> Outcome {
        self.steps = self.steps.saturating_add(steps).min(MAX_STEPS + 1);
        if self.steps > MAX_STEPS || self.accesses.len() > MAX_ACCESSES {
            Err(Limit::Expansions)
        } else {
            Ok(())
        }
    }

    pub fn spend_on_bytes(&mut self, bytes: usize) -> Outcome {
        self.spend(1 + bytes / BYTES_PER_STEP)
    }

    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == MAX_DEPTH {
            return Err(Limit::Nesting);
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// The absolute path that `text` names, if that is known.
    pub fn path(&self, text: &str, state: &State) -> Option<String> {
        let path = self.place.join(&state.cwd, text);
        let through_link =
            |(link, target): &(String, String)| Some([target, paths::below(link, &path)?].concat());
        let path = self.links.iter().rev().find_map(through_link).unwrap_or(path);
        let is_device = ["/dev/", "/proc/self/fd/"].iter().any(|start| path.starts_with(start))
            && !path.starts_with("/dev/shm/")
            && !path.contains("..");
        (!text.is_empty() && is_known(&path) && !is_device).then_some(path)
    }

    pub fn note_path(&mut self, action: Action, path: String, written: &Rc<str>) {
        let is_use = self.is_loading_environment && action == Action::Read;
        if !is_use && self.noted.insert((action.clone(), path.clone())) {
            self.accesses.push(Access {
                action,
                path,
                written: written.clone(),
                script: self.script.clone(),
            });
        }
    }

    pub fn note(&mut self, action: Action, field: &Field, state: &State) {
        if let Some(path) = self.path(&field.text, state) {
            self.note_path(action, path, &field.written);
        }
    }

    pub fn run_text(&mut self, script: &str, state: State) -> Outcome<States> {
        self.spend_on_bytes(script.len())?;
        let Some(program) = syntax::parse_script(script)? else {
            self.note_loose_words(script, &state)?;
            return Ok(vec![ran_unknown(state)]);
        };
        self.nested(|this| {
            program.complete_commands.iter().try_fold(vec![state], |states, list| this.list(list, states))
        })
    }

    /// Runs a script that is the value of an argument.
    pub fn run_script(&mut self, script: &Field, state: State) -> Outcome<States> {
        self.within_script(script, |this| this.run_text(&script.text, state))
    }

    pub fn within_script<T>(&mut self, script: &Field, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.script.clone();
        self.script.get_or_insert_with(|| script.written.clone());
        let result = work(self);
        self.script = outer;
        result
    }

    /// For text that is not bash: any word that names an existing file counts as a read of it.
    pub fn note_loose_words(&mut self, text: &str, state: &State) -> Outcome {
        for word in syntax::loose_words(text) {
            self.spend(1)?;
            let Some(path) = self.path(&word.replace('\\', "/"), state) else { continue };
            if self.facts.stat(&path).is_some() && !self.facts.is_directory(&path) {
                self.note_path(Action::Read, path, &word.into());
            }
        }
        Ok(())
    }

    pub fn simple_command(&mut self, command: &ast::SimpleCommand, mut state: State) -> Outcome<States> {
        let prefix = command.prefix.as_ref().map_or(&[][..], |prefix| &prefix.0);
        let suffix = command.suffix.as_ref().map_or(&[][..], |suffix| &suffix.0);
        let name = command.word_or_name.as_ref().map_or("", |word| &word.value);
        let declares = matches!(name, "export" | "local" | "declare" | "typeset" | "readonly");
        let mut fields = if name.is_empty() { Vec::new() } else { self.expand(name, &state)? };
        let (mut redirections, mut assignments) = (Vec::new(), Vec::new());
        for (at, item) in prefix.iter().chain(suffix).enumerate() {
            match item {
                Item::IoRedirect(redirection) => redirections.push(redirection),
                Item::AssignmentWord(assignment, _) if at < prefix.len() || declares => {
                    assignments.push(assignment)
                }
                Item::Word(word) | Item::AssignmentWord(_, word) => {
                    // PowerShell often parses as bash, which takes the backslashes out of its paths.
                    if is_cmdlet(name) {
                        self.note_loose_words(&word.value, &state)?;
                    }
                    let is_substitution = word.value.trim_start_matches('"').starts_with(['$', '`']);
                    let loads = is_substitution && matches!(name, "export" | "env" | "eval");
                    fields.extend(self.loading_if(loads, |this| this.expand(&word.value, &state))?);
                }
                Item::ProcessSubstitution(_, subshell) => {
                    self.subshell(&subshell.list, &state)?;
                    fields.push(Field { text: unknown(), written: name.into(), is_swept_up: false });
                }
            }
        }
        let before = (!assignments.is_empty() && !declares && !fields.is_empty()).then(|| state.clone());
        let streams = self.redirect(redirections, &mut state)?;
        let mut assigned = Vec::new();
        for assignment in assignments {
            let loads = name == "export" || before.is_some();
            assigned.push(self.loading_if(loads, |this| this.assign(assignment, &mut state))?);
        }
        state.succeeded = None;
        let mut states = if fields.is_empty() || declares { vec![state] } else { self.call(&fields, state)? };
        for state in &mut states {
            streams.restore(state);
            for (name, before) in assigned.iter().zip(before.iter().cycle()) {
                state.restore(name, before);
            }
        }
        Ok(states)
    }

    fn loading_if<T>(&mut self, loads: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.is_loading_environment;
        self.is_loading_environment |= loads;
        let result = work(self);
        self.is_loading_environment = outer;
        result
    }

    /// Runs a function, a builtin or a program. `fields` is not empty.
    pub fn call(&mut self, fields: &[Field], mut state: State) -> Outcome<States> {
        self.spend(fields.len())?;
        let Some(function) = self.functions.remove(&fields[0].text) else {
            return self.nested(|this| this.builtin_or_program(fields, state));
        };
        let caller = state.clone();
        state.set("@", fields[1..].iter().map(|field| field.text.clone()).collect());
        // It is out of the table while it runs, so a call to itself is not followed.
        let mut states = self.compound_command(&function.0, function.1.as_ref(), state)?;
        self.functions.entry(fields[0].text.clone()).or_insert(function);
        for state in &mut states {
            state.restore("@", &caller);
            if state.flow == Flow::Return {
                state.flow = Flow::Running;
            }
        }
        Ok(states)
    }

    /// Runs `work` in a subshell, and gives what it prints.
    pub fn capture(
        &mut self,
        state: &State,
        work: impl FnOnce(&mut Self, State) -> Outcome<States>,
    ) -> Outcome<String> {
        let states = work(self, State { output: Some(Rc::default()), ..state.clone() })?;
        let output = after_subshell(state, &states).output.map_or_else(unknown, |output| (*output).clone());
        self.spend_on_bytes(output.len())?;
        Ok(output)
    }
}

/// The state after a program of whose output and status nothing is known.
pub fn ran_unknown(mut state: State) -> State {
    state.print(&unknown());
    State { succeeded: None, ..state }
}

/// Of a subshell that ended in one of `ends`, only its output and status outlive it.
pub fn after_subshell(before: &State, ends: &[State]) -> State {
    let Some((first, others)) = ends.split_first() else { return ran_unknown(before.clone()) };
    let agree_on_output = others.iter().all(|other| other.output == first.output);
    State {
        output: if agree_on_output { first.output.clone() } else { Some(unknown().into()) },
        succeeded: first.succeeded.filter(|_| others.iter().all(|other| other.succeeded == first.succeeded)),
        ..before.clone()
    }
}

/// Whether it is one of PowerShell's commands that read or change files.
fn is_cmdlet(name: &str) -> bool {
    const ENDINGS: [&str; 6] = ["-content", "-item", "-string", "-file", "-csv", "-hex"];
    let is_alias = matches!(name, "type" | "gc" | "sls" | "del" | "copy" | "move" | "findstr");
    is_alias || name.contains('-') && ENDINGS.iter().any(|ending| name.to_ascii_lowercase().ends_with(ending))
}
