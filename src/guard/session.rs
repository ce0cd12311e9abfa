//! What one call has worked out so far.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Guard;
use super::foresight::Foresight;
use super::ignore_files::IgnoreFile;
use super::project::Project;
use super::scope::{Origin, Scope, Source};
use crate::disk::{Disk, NodeId, Step};
use crate::matching::RuleSet;

pub struct Session {
    pub disk: Disk,
    pub(super) guard: Rc<Guard>,
    /// In milliseconds since 1970.
    pub(super) now: f64,
    pub(super) project: Option<Rc<Project>>,
    /// The rule sets in use, by the numbers that a `Cause` carries.
    pub(super) sources: Vec<Source>,
    /// By the node of the file's name.
    pub(super) ignore_files: FxHashMap<NodeId, Step<Option<IgnoreFile>>>,
    /// What hides things inside each directory.
    pub(super) secret_scopes: FxHashMap<NodeId, Rc<Scope>>,
    /// What git ignores inside each directory.
    pub(super) git_scopes: FxHashMap<NodeId, Rc<Scope>>,
    /// The directory being listed, which is shown even if git ignores it.
    pub(super) listed: Option<NodeId>,
    pub(super) scratch: Vec<u8>,
    pub(super) foresight: Foresight,
}

impl Session {
    pub fn new(guard: &Rc<Guard>, now: f64) -> Self {
        Self {
            disk: Disk::new(guard.config.style, guard.layout.clone(), guard.config.ceiling.as_ref()),
            guard: guard.clone(),
            now,
            project: None,
            sources: Vec::new(),
            ignore_files: FxHashMap::default(),
            secret_scopes: FxHashMap::default(),
            git_scopes: FxHashMap::default(),
            listed: None,
            scratch: Vec::new(),
            foresight: if guard.config.asks_if_real { Foresight::Wanted } else { Foresight::Spent },
        }
    }

    pub(super) fn add_source(&mut self, rules: Rc<RuleSet>, origin: Origin) -> Source {
        let source = Source { number: self.sources.len() as u32, rules, origin };
        self.sources.push(source.clone());
        source
    }
}
