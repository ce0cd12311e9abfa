//! What a dry run knows of the shell at one point of a command.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::limits::MAX_STATES;
use crate::paths::Place;

/// Stands for text that is known only when the command really runs. A path that holds it is not judged.
pub const UNKNOWN: char = '\u{ffff}';

pub fn unknown() -> String {
    UNKNOWN.to_string()
}

pub fn is_known(text: &str) -> bool {
    !text.contains(UNKNOWN)
}

/// An argument, after expansion.
#[derive(Clone, Debug)]
pub struct Field {
    pub text: String,
    /// The word that it came from.
    pub written: Rc<str>,
    /// It is one of all the names in a directory, as from `*` or `find`, so was not singled out.
    pub is_swept_up: bool,
}

impl Field {
    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self { text: text.into(), written: self.written.clone(), is_swept_up: self.is_swept_up }
    }
}

/// What `shopt` has turned on.
#[derive(Default)]
pub struct GlobOptions {
    pub dotglob: bool,
    pub globstar: bool,
    pub nocaseglob: bool,
}

/// Whether commands are being run, or skipped until the end of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Running,
    Continue,
    Break,
    Return,
    Exit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub cwd: Rc<str>,
    /// Each is an array. `@` holds the positional parameters, and `DIRSTACK` what `pushd` saved.
    pub variables: Rc<BTreeMap<String, Rc<[String]>>>,
    /// What is left of standard input.
    pub input: Rc<str>,
    /// Standard output so far, if something will read it.
    pub output: Option<Rc<String>>,
    /// Whether the last command succeeded, if that is known.
    pub succeeded: Option<bool>,
    pub flow: Flow,
}

/// The ways that a command may have gone.
pub type States = Vec<State>;

impl State {
    pub fn new(place: &Place) -> Self {
        Self {
            cwd: place.cwd.as_str().into(),
            variables: Rc::default(),
            input: unknown().into(),
            output: None,
            succeeded: None,
            flow: Flow::Running,
        }
    }

    /// `None` if the command has not set it.
    pub fn array(&self, name: &str) -> Option<&[String]> {
        self.variables.get(name).map(|values| &**values)
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        self.array(name).map(|values| values.first().map_or("", String::as_str))
    }

    pub fn set(&mut self, name: &str, values: Vec<String>) {
        Rc::make_mut(&mut self.variables).insert(name.to_owned(), values.into());
    }

    /// Gives a variable the value that it has in `earlier`.
    pub fn restore(&mut self, name: &str, earlier: &Self) {
        let variables = Rc::make_mut(&mut self.variables);
        match earlier.variables.get(name) {
            Some(values) => variables.insert(name.to_owned(), values.clone()),
            None => variables.remove(name),
        };
    }

    pub fn print(&mut self, text: &str) {
        if let Some(output) = &mut self.output {
            Rc::make_mut(output).push_str(text);
        }
    }

    /// A state that knows only what this one and `other` agree on.
    fn blur(&mut self, other: &Self) {
        if self.cwd != other.cwd {
            self.cwd = unknown().into();
        }
        if self.output != other.output {
            self.output = Some(unknown().into());
        }
        if self.flow != other.flow {
            self.flow = Flow::Running;
        }
        for (name, values) in Rc::make_mut(&mut self.variables) {
            if other.variables.get(name) != Some(values) {
                *values = [unknown()].into();
            }
        }
        self.succeeded = None;
    }
}

/// Joins states that differ only in their status, and blurs into one those past the limit.
pub fn merge(states: States) -> States {
    if states.len() < 2 {
        return states;
    }
    let mut merged = States::new();
    for state in states {
        let is_alike = |other: &State| *other == State { succeeded: other.succeeded, ..state.clone() };
        match merged.iter().position(is_alike) {
            Some(at) if merged[at].succeeded != state.succeeded => merged[at].succeeded = None,
            Some(_) => {}
            None if merged.len() < MAX_STATES => merged.push(state),
            None => merged[MAX_STATES - 1].blur(&state),
        }
    }
    merged
}

/// The states in which the last command may have ended with `status`, and those in which it may not have.
pub fn split_by_status(states: States, status: bool) -> (States, States) {
    let (mut with, mut without) = (States::new(), States::new());
    for state in states {
        if state.flow != Flow::Running {
            without.push(state);
            continue;
        }
        if state.succeeded != Some(!status) {
            with.push(State { succeeded: Some(status), ..state.clone() });
        }
        if state.succeeded != Some(status) {
            without.push(State { succeeded: Some(!status), ..state });
        }
    }
    (with, without)
}
