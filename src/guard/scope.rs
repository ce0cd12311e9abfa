//! The rule sets that apply inside one directory, and how far each has got.

use std::rc::Rc;

use super::session::Session;
use crate::disk::{NodeId, Step, Waiting};
use crate::error::Error;
use crate::glob::{Case, Name, Query};
use crate::matching::{RuleSet, State};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    File(NodeId),
    ExtraRules,
    /// The path has an ignore file's name, or is what one links to.
    IgnoreFile,
    /// The patterns that a search was told to leave out.
    Excludes,
}

#[derive(Clone)]
pub struct Source {
    pub number: u32,
    pub rules: Rc<RuleSet>,
    pub origin: Origin,
}

/// The reading that decided a path.
#[derive(Clone, Copy)]
pub struct Cause {
    /// The numbers of the source and of its reading. `None` for `.git`, which no rule names.
    pub rule: Option<(u32, u32)>,
    /// Of the path or parent that it matched.
    pub depth: u32,
    /// It is not a `!` line.
    pub excludes: bool,
}

pub fn excluding(cause: Option<Cause>) -> Option<Cause> {
    cause.filter(|cause| cause.excludes)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precedence {
    /// No file can reveal what another hides.
    AnyHides,
    /// Git's: the deepest file with a matching line decides.
    DeepestDecides,
}

#[derive(Clone)]
struct Layer {
    source: u32,
    rules: Rc<RuleSet>,
    state: Rc<State>,
}

#[derive(Clone)]
pub struct Scope {
    precedence: Precedence,
    /// The outermost first.
    layers: Vec<Layer>,
    /// Set if the directory is excluded, or has rules that cannot be read. Its contents share that fate.
    pub bar: Option<Result<Cause, Rc<Error>>>,
    /// This directory or the nearest above it that exists, which can be asked whether it ignores case.
    pub existing: NodeId,
    pub depth: u32,
    /// Whether `.gitignore` files count here.
    pub reads_gitignores: bool,
}

impl Scope {
    pub fn new(precedence: Precedence, existing: NodeId, depth: u32) -> Self {
        Self { precedence, layers: Vec::new(), bar: None, existing, depth, reads_gitignores: false }
    }

    /// Adds rules that are anchored in this directory.
    pub fn add(&mut self, source: &Source) {
        let state = source.rules.start();
        if !state.is_empty() {
            self.layers.push(Layer {
                source: source.number,
                rules: source.rules.clone(),
                state: state.into(),
            });
        }
    }

    /// With `inside`, also adds the layers that go on inside the name, unless it is excluded.
    #[inline]
    fn decide(&self, query: &Query, mut inside: Option<&mut Vec<Layer>>) -> Option<Cause> {
        let depth = self.depth + 1;
        if self.precedence == Precedence::DeepestDecides && query.name.text == ".git" {
            return Some(Cause { rule: None, depth, excludes: true });
        }
        let mut decided = None;
        let mut state = Vec::new();
        for layer in &self.layers {
            if let Some(reading) =
                layer.rules.step(&layer.state, query, inside.is_some().then_some(&mut state))
                && (self.precedence == Precedence::DeepestDecides || excluding(decided).is_none())
            {
                decided = Some(Cause {
                    rule: Some((layer.source, reading)),
                    depth,
                    excludes: !layer.rules.reading(reading).negated,
                });
            }
            if let Some(inside) = inside.as_mut().filter(|_| !state.is_empty()) {
                let state = if *layer.state == *state { layer.state.clone() } else { state[..].into() };
                inside.push(Layer { state, ..layer.clone() });
            }
        }
        decided
    }

    /// The answer for a name in this directory, unless it turns on a case that has not been probed.
    #[inline]
    pub fn try_judge(&self, name: Name, is_directory: bool, case: Case) -> Option<Option<Cause>> {
        if let Some(bar) = &self.bar {
            return bar.as_ref().ok().map(|&cause| Some(cause));
        }
        let query = Query::new(name, is_directory, case);
        let decided = self.decide(&query, None);
        (!query.needs_case.get()).then_some(decided)
    }
}

impl Session {
    /// What decides a name in a directory.
    pub(super) fn judge_name(
        &mut self,
        scope: &Scope,
        name: &str,
        is_directory: bool,
    ) -> Step<Option<Cause>> {
        match &scope.bar {
            Some(Ok(cause)) => Ok(Some(*cause)),
            Some(Err(error)) => Err(Error::clone(error).into()),
            None => Ok(self.decide(scope, name, is_directory, None)?),
        }
    }

    /// The scope inside a subdirectory, before its own ignore files are added.
    pub(super) fn enter(&mut self, scope: &Scope, name: &str) -> Result<Scope, Waiting> {
        let mut inside =
            Scope { layers: Vec::new(), bar: scope.bar.clone(), depth: scope.depth + 1, ..*scope };
        if inside.bar.is_none() {
            inside.layers.reserve(scope.layers.len() + 1);
            inside.bar = excluding(self.decide(scope, name, true, Some(&mut inside.layers))?).map(Ok);
        }
        Ok(inside)
    }

    fn decide(
        &mut self,
        scope: &Scope,
        name: &str,
        is_directory: bool,
        mut inside: Option<&mut Vec<Layer>>,
    ) -> Result<Option<Cause>, Waiting> {
        let name = Name::new(name, &mut self.scratch);
        let query = Query::new(name, is_directory, self.guard.config.case);
        let decided = scope.decide(&query, inside.as_deref_mut());
        if !query.needs_case.get() {
            return Ok(decided);
        }
        let case = Case::from_option(self.disk.ignores_case(scope.existing)?);
        inside.iter_mut().for_each(|layers| layers.clear());
        Ok(scope.decide(&Query::new(name, is_directory, case), inside))
    }
}
