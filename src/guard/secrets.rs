//! Which ignore files apply inside a real directory.

use std::rc::Rc;

use super::ignore_files::IgnoreFile;
use super::project::Project;
use super::scope::{Cause, Origin, Precedence, Scope};
use super::session::Session;
use crate::disk::{Kind, NodeId, Step, Waiting, gather};
use crate::glob::Case;
use crate::matching::RuleSet;
use crate::rules::Syntax;
use crate::rules::pattern::escape;
use crate::text::unicode::same_when_folded;

impl Session {
    pub(super) fn secret_scope(
        &mut self,
        project: &Project,
        directory: NodeId,
    ) -> Result<Rc<Scope>, Waiting> {
        let is_start = |node: NodeId| {
            self.secret_scopes.contains_key(&node) || project.shadows_at(node) || self.disk.depth(node) == 0
        };
        let mut chain: Vec<NodeId> =
            self.disk.upwards(directory).take_while(|&node| !is_start(node)).collect();
        let start = chain.last().map_or(directory, |&last| self.disk.parent(last));
        chain.reverse();
        self.ask_for_ignore_files(&chain);
        let mut scope = match self.secret_scopes.get(&start) {
            Some(scope) => scope.clone(),
            None => {
                let scope = Rc::new(self.scope_from_the_top(project, start)?);
                self.secret_scopes.insert(start, scope.clone());
                scope
            }
        };
        for node in chain {
            scope = Rc::new(self.descend(project, &scope, node, None)?);
            self.secret_scopes.insert(node, scope.clone());
        }
        Ok(scope)
    }

    /// What decides a real path, as a file or as a directory.
    pub(super) fn judge_node(
        &mut self,
        project: &Project,
        node: NodeId,
        is_directory: bool,
    ) -> Step<Option<Cause>> {
        if self.disk.depth(node) == 0 {
            return Ok(None);
        }
        if project.shadows_at(node) {
            return Ok(self.secret_scope(project, node)?.bar.clone().and_then(Result::ok));
        }
        let scope = self.secret_scope(project, self.disk.parent(node))?;
        let name = self.disk.name(node).to_owned();
        self.judge_name(&scope, &name, is_directory)
    }

    /// Lets a slow host look for them side by side.
    pub(super) fn ask_for_ignore_files(&mut self, directories: &[NodeId]) {
        let guard = self.guard.clone();
        for &directory in directories.iter().filter(|_| guard.layout.is_none()) {
            if self.is_directory(directory) && self.disk.known_listing(directory).is_none() {
                for name in &guard.config.file_names {
                    let file = self.disk.child(directory, name);
                    let _ = self.disk.stamp(file);
                }
            }
        }
    }

    pub(super) fn is_directory(&mut self, node: NodeId) -> bool {
        matches!(self.disk.kind(node), Ok(Some(Kind::Directory)))
    }

    /// The scope of a volume or of a nearest file's directory, which takes nothing over from its parent's.
    fn scope_from_the_top(&mut self, project: &Project, directory: NodeId) -> Result<Scope, Waiting> {
        let chain = self.disk.downwards(directory);
        let mut scope = Scope::new(Precedence::AnyHides, chain[0], 0);
        scope.add(&project.own_names);
        // What the project's rules are read from is hidden wherever it is.
        project.files.iter().for_each(|file| self.hide_target(&mut scope, chain[0], file));
        self.add_own_files(project, &mut scope, chain[0], Some(directory))?;
        chain[1..].iter().try_fold(scope, |scope, &node| self.descend(project, &scope, node, Some(directory)))
    }

    fn descend(
        &mut self,
        project: &Project,
        scope: &Scope,
        directory: NodeId,
        bound_for: Option<NodeId>,
    ) -> Result<Scope, Waiting> {
        let name = self.disk.name(directory).to_owned();
        let mut inside = self.enter(scope, &name)?;
        self.add_own_files(project, &mut inside, directory, bound_for)?;
        Ok(inside)
    }

    /// On the way to `bound_for`, leaves out the files that are shadowed there.
    fn add_own_files(
        &mut self,
        project: &Project,
        scope: &mut Scope,
        directory: NodeId,
        bound_for: Option<NodeId>,
    ) -> Result<(), Waiting> {
        if let Some(extra_rules) =
            project.extra_rules.as_ref().filter(|_| self.may_be_same(directory, project.cwd))
        {
            scope.add(extra_rules);
        }
        if scope.bar.is_some() || !self.is_directory(directory) {
            return Ok(());
        }
        scope.existing = directory;
        let guard = self.guard.clone();
        for (name, nearest) in guard.config.file_names.iter().zip(&project.nearest) {
            let shadows = |(nearest, goal)| {
                (self.disk.depth(directory) + 1..=self.disk.depth(goal)).contains(&self.disk.depth(nearest))
                    && self.disk.is_within(goal, nearest)
            };
            if nearest.zip(bound_for).is_some_and(shadows) {
                continue;
            }
            match gather(self.ignore_file(directory, name, Syntax::Agentsignore))? {
                Ok(None) => {}
                Ok(Some(file)) => {
                    scope.add(&file.source);
                    self.hide_target(scope, directory, &file);
                }
                Err(error) => scope.bar = Some(Err(Rc::new(error))),
            }
        }
        Ok(())
    }

    fn hide_target(&mut self, scope: &mut Scope, directory: NodeId, file: &IgnoreFile) {
        if let Some(target) = file.target.filter(|&target| self.disk.is_within(target, directory)) {
            let pattern = format!("/{}", escape(&self.disk.relative(directory, target)));
            scope.add(&self.add_source(Rc::new(RuleSet::built_in([pattern])), Origin::IgnoreFile));
        }
    }

    /// Where case may be ignored, `/SRV/app` can be `/srv/app` without the host saying so.
    pub(super) fn may_be_same(&self, node: NodeId, known: NodeId) -> bool {
        let disk = &self.disk;
        let is_same = |(one, other)| same_when_folded(disk.name(one), disk.name(other));
        node == known
            || self.guard.config.case != Case::Sensitive
                && disk.depth(node) == disk.depth(known)
                && disk.upwards(node).zip(disk.upwards(known)).all(is_same)
    }
}
