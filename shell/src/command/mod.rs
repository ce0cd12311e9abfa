//! Checks a command: text → syntax → a dry run that notes accesses → the guard's verdict on each.
//!
//! The dry run is one recursive `Interpreter`, whose methods are grouped by the part of bash that they follow:
//!
//! | Part | Files |
//! |---|---|
//! | Commands | `interpreter`, `control`, `conditions`, `redirections`, `builtins` |
//! | Words | `words`, `parameters`, `globs` |
//! | Programs | `programs` (the table), `arguments`, `operands`, `wrappers`, `git`, `tracked`, `find`, `trees`, `printers` |
//!
//! To teach it a program, add a row to `programs` and a line to tests/node/shell-check.test.mjs.

mod access;
mod arguments;
mod builtins;
mod conditions;
mod control;
mod find;
mod git;
mod git_index;
mod globs;
mod interpreter;
mod limits;
mod operands;
mod parameters;
mod plain_search;
mod printers;
mod programs;
mod redirections;
mod state;
mod syntax;
#[cfg(test)]
mod tests;
mod tracked;
mod trees;
mod words;
mod wrappers;

use crate::facts::{Facts, Pending};
use crate::paths::Place;
use access::Access;
pub use access::Refusal;
use interpreter::Interpreter;
use limits::Limit;

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Allowed,
    Refused(Refusal),
}

/// The check of one command.
pub struct Check {
    command: String,
    place: Place,
    pub facts: Facts,
    /// Known once a dry run has had all its answers.
    accesses: Option<Vec<Access>>,
    /// Over all the dry runs.
    steps: usize,
}

impl Check {
    pub fn new(command: String, place: Place) -> Self {
        Self { command, place, facts: Facts::default(), accesses: None, steps: 0 }
    }

    /// Call it again after answering the questions in `facts`, until it gives a verdict.
    pub fn advance(&mut self) -> Result<Verdict, Pending> {
        if self.accesses.is_none() {
            match self.dry_run()? {
                Ok(accesses) => self.accesses = Some(accesses),
                Err(limit) => return Ok(Verdict::Refused(limit.refusal())),
            }
        }
        let mut first = None;
        for access in self.accesses.iter().flatten() {
            let code = access.ask_guard(&self.place, &mut self.facts);
            first = first.or(code.map(|code| (access, code)));
        }
        self.facts.settled()?;
        Ok(first.map_or(Verdict::Allowed, |(access, code)| {
            Verdict::Refused(access.refusal(&code, &self.command))
        }))
    }

    fn dry_run(&mut self) -> Result<Result<Vec<Access>, Limit>, Pending> {
        let mut interpreter = Interpreter::new(&self.place, &mut self.facts);
        let outcome = interpreter.run(&self.command);
        self.steps += interpreter.steps;
        let accesses = interpreter.accesses;
        if self.steps > limits::MAX_STEPS_OF_ALL_RUNS {
            return Ok(Err(Limit::Expansions));
        }
        if outcome.is_ok() {
            self.facts.settled()?;
        }
        Ok(outcome.map(|()| accesses))
    }
}
