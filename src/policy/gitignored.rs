//! What git ignores, which listings and searches leave out as noise.

use std::cell::RefCell;
use std::rc::Rc;

use super::decision::Cause;
use super::scope::{Precedence, Scope, excluding};
use crate::disk::{Alias, Kind, NodeId, NodeMap, Route};
use crate::project::{GIT, GITIGNORE, Project};
use crate::rules::Syntax;

#[derive(Clone)]
struct Inside {
    scope: Rc<Scope>,
    /// `.gitignore` files count from a repository's top, else from the project's root.
    reads_files: bool,
}

pub struct GitScopes {
    project: Rc<Project>,
    /// `cwd` and the directory being listed. They were asked for by name, so they are shown even if ignored.
    starts: [NodeId; 2],
    known: RefCell<NodeMap<Inside>>,
}

impl GitScopes {
    pub fn new(project: Rc<Project>, listed: NodeId) -> Self {
        Self { starts: [project.cwd, listed], project, known: RefCell::default() }
    }

    /// `directory` must be real, but need not exist.
    pub async fn scope(&self, directory: NodeId) -> Rc<Scope> {
        let disk = &self.project.disk;
        let chain: Vec<NodeId> =
            disk.upwards(directory).take_while(|it| self.known.borrow().get(*it).is_none()).collect();
        let mut inside =
            self.known.borrow().get(chain.last().map_or(directory, |&top| disk.parent(top))).cloned();
        // Lets a slow host look side by side.
        for &node in chain.iter().filter(|&&node| chain.len() > 1 && !disk.lacks(node, GIT)) {
            drop(disk.kind(disk.child(node, GIT)));
        }
        for &node in chain.iter().rev() {
            let next = self.enter(inside, node).await;
            *self.known.borrow_mut().slot(node) = Some(next.clone());
            inside = Some(next);
        }
        inside.expect("the directory had a scope or has just been given one").scope
    }

    async fn enter(&self, outer: Option<Inside>, directory: NodeId) -> Inside {
        let project = &*self.project;
        let disk = &project.disk;
        let fresh = Scope::new(Precedence::DeepestDecides, directory, disk.depth(directory));
        let (mut scope, mut reads_files) = match outer {
            Some(outer) => (outer.scope.enter(project, &disk.name(directory)).await, outer.reads_files),
            None => (fresh.clone(), false),
        };
        let matters = scope.is_open() || self.starts.iter().any(|&start| disk.is_within(start, directory));
        if matters && self.kind(directory).await == Some(Kind::Directory) {
            let git = (!disk.lacks(directory, GIT)).then(|| disk.child(directory, GIT));
            let git_kind = if let Some(git) = git { self.kind(git).await } else { None };
            let is_start = self.starts.contains(&directory);
            if git_kind.is_some() || is_start && !scope.is_open() {
                scope = fresh;
            }
            reads_files |= git_kind.is_some() || is_start || directory == project.root;
            if let Some(info) =
                git.filter(|_| git_kind == Some(Kind::Directory)).map(|git| disk.child(git, "info"))
                && self.kind(info).await == Some(Kind::Directory)
            {
                self.add_file(&mut scope, info, "exclude").await;
            }
            if reads_files && scope.is_open() {
                scope.set_directory(directory);
                self.add_file(&mut scope, directory, GITIGNORE).await;
            }
        }
        Inside { scope: Rc::new(scope), reads_files }
    }

    /// Like git, this goes on without what cannot be looked at: nothing secret turns on it.
    async fn kind(&self, node: NodeId) -> Option<Kind> {
        self.project.disk.kind(node).await.unwrap_or(None)
    }

    async fn add_file(&self, scope: &mut Scope, directory: NodeId, name: &str) {
        if let Ok(Some(file)) = self.project.ignore_files.find(directory, name, Syntax::Gitignore).await {
            scope.add(&file.source);
        }
    }

    /// What git says of a path, as written and in its real directory, with the name that it says it of.
    pub async fn matching(&self, route: &Route, is_directory: bool) -> Option<(Cause, Alias)> {
        let project = &*self.project;
        let entry = route.entry.filter(|&entry| entry != project.cwd && project.disk.depth(entry) > 0)?;
        // To git a link is never a directory.
        let is_directory = is_directory && entry == route.landing;
        let real = Alias { directory: project.disk.parent(entry), names: vec![project.disk.name(entry)] };
        let mut decided = None;
        for alias in route.aliases.first().into_iter().chain([&real]) {
            let scope = self.scope(alias.directory).await;
            let cause = scope.matching_below(project, &alias.names, is_directory).await.unwrap_or(None);
            decided = cause.map(|cause| (cause, alias.clone())).or(decided);
            if excluding(cause).is_some() {
                break;
            }
        }
        decided
    }
}
