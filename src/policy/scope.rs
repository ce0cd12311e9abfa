//! The rule sets that apply inside one directory, and how far down its path each has got.

use std::rc::Rc;

use super::decision::{Cause, RuleId};
use crate::disk::NodeId;
use crate::error::Error;
use crate::glob::{Case, Name, Query};
use crate::matching::{RuleSet, State};
use crate::project::{GIT, Project, Source};

pub fn excluding(cause: Option<Cause>) -> Option<Cause> {
    cause.filter(|cause| cause.excludes)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precedence {
    /// No file can reveal what another hides.
    AnyHides,
    /// Git's: the deepest file with a matching line decides, and `.git` is always left out.
    DeepestDecides,
}

/// What holds for all that is in a directory.
#[derive(Clone)]
enum Contents {
    /// Each name is matched on its own.
    Open,
    /// The directory, or one above it, is excluded.
    Excluded(Cause),
    /// Some rules that apply cannot be known.
    Unknown(Rc<Error>),
}

/// A name's match turns on a fact that is not at hand. [`Scope::matching`] gets it.
pub struct NeedsMore;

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
    contents: Contents,
    /// This directory or the nearest above it that exists, which can be asked whether it ignores case.
    existing: NodeId,
    depth: u32,
}

impl Scope {
    /// A scope with no rules, in a directory that exists.
    pub fn new(precedence: Precedence, directory: NodeId, depth: u32) -> Self {
        Self { precedence, layers: Vec::new(), contents: Contents::Open, existing: directory, depth }
    }

    /// Notes that its directory exists.
    pub fn set_directory(&mut self, directory: NodeId) {
        self.existing = directory;
    }

    /// Adds rules that are anchored in this directory.
    pub fn add(&mut self, source: &Source) {
        self.add_layer(Layer {
            source: source.number,
            rules: source.rules.clone(),
            state: source.rules.start().into(),
        });
    }

    /// Adds what another name of this directory hides.
    pub fn merge(&mut self, other: &Self) {
        other.layers.iter().for_each(|layer| self.add_layer(layer.clone()));
        if self.is_open() {
            self.contents = other.contents.clone();
        }
    }

    fn add_layer(&mut self, layer: Layer) {
        if !layer.state.is_empty() && !self.layers.iter().any(|other| other.is_same(&layer)) {
            self.layers.push(layer);
        }
    }

    /// Has all that is in the directory refused.
    pub fn fail(&mut self, error: Error) {
        self.contents = Contents::Unknown(Rc::new(error));
    }

    pub fn is_open(&self) -> bool {
        matches!(self.contents, Contents::Open)
    }

    /// Why the directory is excluded, if it is.
    pub fn exclusion(&self) -> Option<Cause> {
        if let Contents::Excluded(cause) = self.contents { Some(cause) } else { None }
    }

    /// Why its rules are not known, if they are not.
    pub fn failure(&self) -> Option<&Error> {
        if let Contents::Unknown(error) = &self.contents { Some(error) } else { None }
    }

    /// The numbers of the sources that can still match here, perhaps more than once.
    pub fn sources(&self) -> impl Iterator<Item = u32> {
        self.layers.iter().map(|layer| layer.source)
    }

    /// The scope as it would be with only one of its sources.
    pub fn only(&self, source: u32) -> Self {
        let mut scope = self.clone();
        scope.layers.retain(|layer| layer.source == source);
        scope
    }

    /// Whether two scopes are sure to hide the same names, at every depth.
    pub fn hides_alike(&self, other: &Self) -> bool {
        self.is_open() == other.is_open()
            && self.layers.len() == other.layers.len()
            && self.layers.iter().zip(&other.layers).all(|(one, other)| one.is_same(other))
    }

    /// What decides a name in the directory, if that takes no question to the host.
    #[inline(always)]
    pub fn try_matching(
        &self,
        name: Name,
        is_directory: bool,
        case: Case,
    ) -> Result<Option<Cause>, NeedsMore> {
        match self.contents {
            Contents::Excluded(cause) => Ok(Some(cause)),
            Contents::Unknown(_) => Err(NeedsMore),
            Contents::Open => {
                let query = Query::new(name, is_directory, case);
                let cause = self.step(&query);
                if query.needs_case.get() { Err(NeedsMore) } else { Ok(cause) }
            }
        }
    }

    /// What decides a name in the directory.
    pub async fn matching(
        &self,
        project: &Project,
        name: &str,
        is_directory: bool,
    ) -> Result<Option<Cause>, Error> {
        match &self.contents {
            Contents::Excluded(cause) => Ok(Some(*cause)),
            Contents::Unknown(error) => Err(Error::clone(error)),
            Contents::Open => Ok(self.step_with_case(project, name, is_directory, None).await),
        }
    }

    /// The scope inside a subdirectory, before any rules of its own are added.
    pub async fn enter(&self, project: &Project, name: &str) -> Self {
        let mut inside =
            Self { layers: Vec::new(), contents: self.contents.clone(), depth: self.depth + 1, ..*self };
        if self.is_open() {
            inside.layers.reserve(self.layers.len() + 1);
            if let Some(cause) =
                excluding(self.step_with_case(project, name, true, Some(&mut inside.layers)).await)
            {
                inside.contents = Contents::Excluded(cause);
            }
        }
        inside
    }

    /// The same for a run of subdirectories.
    pub async fn enter_all(mut self: Rc<Self>, project: &Project, names: &[String]) -> Rc<Self> {
        for name in names {
            self = Rc::new(self.enter(project, name).await);
        }
        self
    }

    /// What decides a path below the directory, by its names alone. `names` is not empty.
    pub async fn matching_below(
        self: Rc<Self>,
        project: &Project,
        names: &[String],
        is_directory: bool,
    ) -> Result<Option<Cause>, Error> {
        let (last, parents) = names.split_last().expect("a path below a directory has a name");
        self.enter_all(project, parents).await.matching(project, last, is_directory).await
    }

    /// The host is asked whether the directory ignores case only if the answer turns on that.
    async fn step_with_case(
        &self,
        project: &Project,
        name: &str,
        is_directory: bool,
        mut inside: Option<&mut Vec<Layer>>,
    ) -> Option<Cause> {
        let (mut scratch, mut case) = (Vec::new(), project.config.case);
        loop {
            let query = Query::new(Name::new(name, &mut scratch), is_directory, case);
            let cause = self.step_inside(&query, inside.as_deref_mut());
            if !query.needs_case.get() {
                return cause;
            }
            case = Case::from_option(project.disk.ignores_case(self.existing).await);
            inside.iter_mut().for_each(|layers| layers.clear());
        }
    }

    /// With `inside`, also leaves there the layers that go on inside the name.
    fn step_inside(&self, query: &Query, inside: Option<&mut Vec<Layer>>) -> Option<Cause> {
        let Some(inside) = inside else { return self.step(query) };
        let mut state = Vec::new();
        self.decide(query, |layer| {
            let reading = layer.rules.step(&layer.state, query, Some(&mut state));
            if !state.is_empty() {
                let state = if *layer.state == *state { layer.state.clone() } else { state[..].into() };
                inside.push(Layer { state, source: layer.source, rules: layer.rules.clone() });
            }
            reading
        })
    }

    #[inline]
    fn step(&self, query: &Query) -> Option<Cause> {
        self.decide(query, |layer| layer.rules.step(&layer.state, query, None))
    }

    /// Picks, by the scope's precedence, among the readings that `step` finds in each layer.
    #[inline(always)]
    fn decide(&self, query: &Query, mut step: impl FnMut(&Layer) -> Option<u32>) -> Option<Cause> {
        let (depth, mut decided) = (self.depth + 1, None);
        if self.precedence == Precedence::DeepestDecides && query.name.text == GIT {
            return Some(Cause { rule: None, depth, excludes: true });
        }
        for layer in &self.layers {
            if let Some(reading) = step(layer)
                && (self.precedence == Precedence::DeepestDecides || excluding(decided).is_none())
            {
                let excludes = !layer.rules.reading(reading).negated;
                decided =
                    Some(Cause { rule: Some(RuleId { source: layer.source, reading }), depth, excludes });
            }
        }
        decided
    }
}

impl Layer {
    fn is_same(&self, other: &Self) -> bool {
        self.source == other.source && self.state == other.state
    }
}
