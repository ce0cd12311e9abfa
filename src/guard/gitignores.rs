//! What git ignores, which listings and searches leave out as noise.

use std::rc::Rc;

use super::options::GITIGNORE;
use super::project::Project;
use super::scope::{Cause, Precedence, Scope, excluding};
use super::session::Session;
use crate::disk::{Alias, Kind, NodeId, Route, Waiting, gather};
use crate::rules::Syntax;

impl Session {
    pub(super) fn git_scope(&mut self, project: &Project, directory: NodeId) -> Result<Rc<Scope>, Waiting> {
        let mut chain: Vec<NodeId> =
            self.disk.upwards(directory).take_while(|node| !self.git_scopes.contains_key(node)).collect();
        chain.reverse();
        let above = chain.first().map_or(directory, |&first| self.disk.parent(first));
        let mut scope = self.git_scopes.get(&above).cloned();
        for &node in chain.iter().filter(|_| chain.len() > 1) {
            // Lets a slow host look side by side.
            let _ = self.git_entry(node);
        }
        for node in chain {
            let inside = Rc::new(self.git_scope_in(project, scope.as_deref(), node)?);
            self.git_scopes.insert(node, inside.clone());
            scope = Some(inside);
        }
        Ok(scope.expect("the directory had a scope or has just been given one"))
    }

    fn git_scope_in(
        &mut self,
        project: &Project,
        outer: Option<&Scope>,
        directory: NodeId,
    ) -> Result<Scope, Waiting> {
        let fresh = Scope::new(Precedence::DeepestDecides, directory, self.disk.depth(directory));
        let name = self.disk.name(directory).to_owned();
        let mut scope = outer.map_or(Ok(fresh.clone()), |outer| self.enter(outer, &name))?;
        let starts = [Some(project.cwd), self.listed];
        let is_start = starts.contains(&Some(directory));
        if scope.bar.is_some()
            && !starts.into_iter().flatten().any(|start| self.disk.is_within(start, directory))
        {
            return Ok(scope);
        }
        let git = self.git_entry(directory)?;
        if git.is_some() || is_start && scope.bar.is_some() {
            scope = fresh;
        }
        scope.reads_gitignores |= git.is_some() || is_start || directory == project.root;
        if git == Some(Kind::Directory) {
            let info = self.disk.child(directory, ".git");
            let info = self.disk.child(info, "info");
            if gather(self.disk.kind(info))? == Ok(Some(Kind::Directory)) {
                self.add_gitignore(&mut scope, info, "exclude")?;
            }
        }
        if scope.reads_gitignores && scope.bar.is_none() && self.is_directory(directory) {
            scope.existing = directory;
            self.add_gitignore(&mut scope, directory, GITIGNORE)?;
        }
        Ok(scope)
    }

    fn git_entry(&mut self, directory: NodeId) -> Result<Option<Kind>, Waiting> {
        if self.disk.layout_lacks(directory, ".git") || !self.is_directory(directory) {
            return Ok(None);
        }
        let git = self.disk.child(directory, ".git");
        Ok(gather(self.special_entry(git))?.unwrap_or(None).map(|entry| entry.kind))
    }

    /// Like git, goes on without a file that cannot be read: nothing secret turns on it.
    fn add_gitignore(&mut self, scope: &mut Scope, directory: NodeId, name: &str) -> Result<(), Waiting> {
        if let Ok(Some(file)) = gather(self.ignore_file(directory, name, Syntax::Gitignore))? {
            scope.add(&file.source);
        }
        Ok(())
    }

    /// What git says of a path, as written and in its real directory, with the name that it says it of.
    pub(super) fn judge_for_git(
        &mut self,
        project: &Project,
        route: &Route,
        is_directory: bool,
    ) -> Result<Option<(Cause, Alias)>, Waiting> {
        if !self.guard.config.ignore_vcs || route.entry == project.cwd || self.disk.depth(route.entry) == 0 {
            return Ok(None);
        }
        // To git a link is never a directory.
        let is_directory = is_directory && route.entry == route.landing;
        let real = Alias {
            directory: self.disk.parent(route.entry),
            names: vec![self.disk.name(route.entry).to_owned()],
        };
        let mut decided = None;
        for alias in route.aliases.first().into_iter().chain([&real]) {
            let scope = self.git_scope(project, alias.directory)?;
            let cause = gather(self.judge_names(scope, &alias.names, is_directory))?.unwrap_or(None);
            decided = cause.map(|cause| (cause, alias.clone())).or(decided);
            if excluding(cause).is_some() {
                break;
            }
        }
        Ok(decided)
    }
}
