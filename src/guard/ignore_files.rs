//! Finds and reads the ignore file of one directory.

use std::rc::Rc;

use super::memory::{Compiled, Sighting};
use super::scope::{Origin, Source};
use super::session::Session;
use crate::disk::{Entry, Halt, Kind, NodeId, Step, Waiting, gather};
use crate::error::{Code, Error};
use crate::glob::Case;
use crate::rules::{MAX_FILE_BYTES, Syntax, too_large};

#[derive(Clone)]
pub struct IgnoreFile {
    pub source: Source,
    pub node: NodeId,
    /// What it links to.
    pub target: Option<NodeId>,
}

impl Session {
    /// `None` if the directory has none. A failure is always `rules-unreadable`.
    pub(super) fn ignore_file(
        &mut self,
        directory: NodeId,
        name: &str,
        syntax: Syntax,
    ) -> Step<Option<IgnoreFile>> {
        if self.disk.is_above_ceiling(directory) || self.disk.layout_lacks(directory, name) {
            return Ok(None);
        }
        let mut node = self.disk.child(directory, name);
        if self.guard.config.case != Case::Sensitive {
            node = self.disk.twin(node).unwrap_or(node);
        }
        // Someone may obey `.gitignore` as an ignore file too, so only one syntax is kept by node.
        let is_kept = syntax == Syntax::Agentsignore;
        if let Some(known) = self.ignore_files.get(&node).filter(|_| is_kept) {
            return known.clone();
        }
        let loaded = gather(self.load(node, syntax))?.map_err(|error| {
            let verb = if self.special_entry(node).is_ok() { "read" } else { "look for" };
            let subject = format!("cannot {verb} {}", self.disk.path(node));
            Halt::from(Error { code: Code::RulesUnreadable, ..error.about(&subject) })
        });
        if is_kept {
            self.ignore_files.insert(node, loaded.clone());
        }
        loaded
    }

    /// What is at a name, with no question to the host if a listing already shows that nothing is.
    pub(super) fn special_entry(&mut self, node: NodeId) -> Step<Option<Rc<Entry>>> {
        let listing = self.disk.known_listing(self.disk.parent(node));
        if listing.is_some_and(|listing| !listing.may_hold(self.disk.name(node))) {
            return Ok(None);
        }
        self.disk.stamp(node)
    }

    fn load(&mut self, node: NodeId, syntax: Syntax) -> Step<Option<IgnoreFile>> {
        let mut entry = self.special_entry(node)?;
        let mut target = None;
        // Git does not follow a link to a `.gitignore`.
        if syntax == Syntax::Agentsignore && entry.as_ref().is_some_and(|entry| entry.kind == Kind::Symlink) {
            let name = [self.disk.name(node).to_owned()];
            let route =
                self.disk.resolve(self.disk.parent(node), &name, self.guard.config.trusting_manner())?;
            route.failure.map_or(Ok(()), Err)?;
            entry = self.disk.stamp(route.landing)?;
            target = Some(route.landing);
        }
        let real = target.unwrap_or(node);
        let compiled = match entry {
            Some(entry) => self.read(node, real, &entry, syntax)?,
            None => match self.last_rules(node, real, syntax)? {
                Some(compiled) => compiled,
                None if target.is_none() => return Ok(None),
                None => Err(Error::rules_unreadable("it is a link to nothing")),
            },
        };
        Ok(Some(IgnoreFile { source: self.add_source(compiled?, Origin::File(node)), node, target }))
    }

    fn read(&mut self, node: NodeId, real: NodeId, entry: &Entry, syntax: Syntax) -> Step<Compiled> {
        if entry.kind != Kind::File {
            return Err(Error::rules_unreadable("it is not a regular file").into());
        }
        if entry.size.is_some_and(|size| size > MAX_FILE_BYTES as f64) {
            return Err(too_large().into());
        }
        let key = self.memory_key(node, syntax);
        let linked_version =
            entry.version.as_ref().filter(|_| real != node).map(|version| self.disk.path(real) + version);
        let version = linked_version.as_deref().or(entry.version.as_deref());
        let sighting = Sighting { path: &key, now: self.now, version, modified: entry.modified };
        // A supposed world has other files at these paths, so it must leave no trace.
        let (mut throwaway, guard) = (Default::default(), self.guard.clone());
        let mut kept = guard.memory.borrow_mut();
        let memory = if self.disk.is_supposed(node) { &mut throwaway } else { &mut *kept };
        if let Some(compiled) = memory.recall(&sighting, self.disk.is_layout()) {
            return Ok(compiled);
        }
        let bytes = self.disk.contents(real)?;
        let last_rules =
            (bytes.is_empty() && syntax == Syntax::Agentsignore).then(|| memory.during_grace(&sighting));
        Ok(last_rules.flatten().unwrap_or_else(|| memory.learn(&sighting, bytes, syntax)))
    }

    /// The rules of a file that has only just gone.
    fn last_rules(
        &mut self,
        node: NodeId,
        real: NodeId,
        syntax: Syntax,
    ) -> Result<Option<Compiled>, Waiting> {
        if syntax != Syntax::Agentsignore || self.disk.is_layout() || self.disk.is_supposed(node) {
            return Ok(None);
        }
        let key = self.memory_key(node, syntax);
        if !self.guard.memory.borrow().knows(&key) {
            return Ok(None);
        }
        let directory = gather(self.disk.stamp(self.disk.parent(real)))?.unwrap_or(None);
        let sighting = Sighting {
            path: &key,
            now: self.now,
            version: None,
            modified: directory.and_then(|entry| entry.modified),
        };
        Ok(self.guard.memory.borrow_mut().during_grace(&sighting))
    }

    fn memory_key(&self, node: NodeId, syntax: Syntax) -> String {
        self.disk.path(node) + if syntax == Syntax::Gitignore { "\0git" } else { "" }
    }
}
