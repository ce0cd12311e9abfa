//! Which ignore files apply inside each real directory.

use std::cell::RefCell;
use std::rc::Rc;

use super::linked_rules::check_is_out_of_reach;
use super::scope::{Precedence, Scope};
use crate::disk::{Kind, NodeId, NodeMap};
use crate::error::Error;
use crate::matching::RuleSet;
use crate::project::{IgnoreFile, Origin, Project, main_checkout, original_of};
use crate::rules::Syntax;
use crate::rules::pattern::line_for;

/// What holds inside one directory.
#[derive(Clone)]
pub struct Inside {
    pub scope: Rc<Scope>,
    /// The deepest directory, this one included, that has an ignore file. A run started here would use that.
    pub nearest: Option<NodeId>,
    /// In a git worktree, the same directory of the main checkout.
    pub original: Option<NodeId>,
}

pub struct HiddenScopes {
    project: Rc<Project>,
    known: RefCell<NodeMap<Inside>>,
}

impl HiddenScopes {
    pub fn new(project: Rc<Project>) -> Self {
        Self { project, known: RefCell::default() }
    }

    /// `directory` must be real, but need not exist.
    pub async fn inside(&self, directory: NodeId) -> Inside {
        match self.cached(directory) {
            Some(inside) => inside,
            None => Box::pin(self.work_out(directory)).await,
        }
    }

    pub fn has_scope(&self, directory: NodeId) -> bool {
        self.known.borrow().get(directory).is_some()
    }

    fn cached(&self, directory: NodeId) -> Option<Inside> {
        self.known.borrow().get(directory).cloned()
    }

    async fn work_out(&self, directory: NodeId) -> Inside {
        let Self { project, known } = self;
        let disk = &project.disk;
        let is_start = |node| self.has_scope(node) || project.shadows_at(node) || disk.depth(node) == 0;
        let chain: Vec<NodeId> = disk.upwards(directory).take_while(|&node| !is_start(node)).collect();
        let start = chain.last().map_or(directory, |&last| disk.parent(last));
        if chain.len() > 1 {
            project.ignore_files.ask_ahead(&chain);
        }
        let mut inside = match self.cached(start) {
            Some(inside) => inside,
            None => self.start_afresh(start).await,
        };
        *known.borrow_mut().slot(start) = Some(inside.clone());
        for &node in chain.iter().rev() {
            let scope = inside.scope.enter(project, &disk.name(node)).await;
            let original = inside.original.map(|parent| disk.child(parent, &disk.name(node)));
            let is_there = scope.is_open() && disk.kind(node).await == Ok(Some(Kind::Directory));
            let checkout = if is_there { main_checkout(project, node).await } else { Ok(None) };
            inside = self.add_own_rules(scope, node, inside.nearest, original, checkout).await;
            *known.borrow_mut().slot(node) = Some(inside.clone());
        }
        inside
    }

    /// For a volume, or a directory whose file sets those above it aside. It takes nothing from its parent's.
    async fn start_afresh(&self, start: NodeId) -> Inside {
        let project = &*self.project;
        let (disk, chain) = (&project.disk, project.disk.downwards(start));
        let mut scope = Scope::new(Precedence::AnyHides, chain[0], 0);
        scope.add(&project.own_names);
        // What the project's rules are read from is hidden wherever it is.
        project.files.iter().for_each(|file| hide_target(project, &mut scope, chain[0], file));
        let mut nearest = None;
        // Above `start` only the files of other names apply: those that no nearer one of their name sets aside.
        for pair in chain.windows(2) {
            let is_nearer = |it: NodeId| disk.depth(it) > disk.depth(pair[0]) && disk.is_within(start, it);
            let applies = |name: usize| !project.shadowing[name].is_some_and(is_nearer);
            match add_files(project, &mut scope, pair[0], &applies).await {
                Ok(has_any) => nearest = has_any.then_some(pair[0]).or(nearest),
                Err(error) => scope.fail(error),
            }
            scope = scope.enter(project, &disk.name(pair[1])).await;
        }
        let checkout = if scope.is_open() { original_of(project, start).await } else { Ok(None) };
        self.add_own_rules(scope, start, nearest, None, checkout).await
    }

    /// Adds the rules that start in a directory: its own files, and in a worktree those of its `original`.
    ///
    /// `checkout` is for the first directory of a worktree that is met, which takes over the whole scope there.
    async fn add_own_rules(
        &self,
        mut scope: Scope,
        directory: NodeId,
        mut nearest: Option<NodeId>,
        mut original: Option<NodeId>,
        checkout: Result<Option<NodeId>, Error>,
    ) -> Inside {
        let project = &*self.project;
        let added: Result<(), Error> = async {
            if add_files(project, &mut scope, directory, &|_| true).await? {
                nearest = Some(directory);
            }
            if let Some(checkout) = checkout? {
                scope.merge(&Box::pin(scope_of_checkout(project, checkout)).await?);
                original = Some(checkout);
            } else if let Some(original) = original {
                let mut copy = scope.clone();
                add_files(project, &mut copy, original, &|_| true).await?;
                scope.merge(&copy);
            }
            Ok(())
        }
        .await;
        added.unwrap_or_else(|error| scope.fail(error));
        Inside { scope: Rc::new(scope), nearest, original }
    }
}

/// Adds a directory's ignore files, of the names that `applies` picks by their place. Says whether it has any.
async fn add_files(
    project: &Project,
    scope: &mut Scope,
    directory: NodeId,
    applies: &dyn Fn(usize) -> bool,
) -> Result<bool, Error> {
    if let Some(extra_rules) =
        project.extra_rules.as_ref().filter(|_| project.may_be_same(directory, project.cwd))
    {
        scope.add(extra_rules);
    }
    if !scope.is_open() || project.disk.kind(directory).await? != Some(Kind::Directory) {
        return Ok(false);
    }
    scope.set_directory(directory);
    let mut has_any = false;
    for (_, name) in project.config.file_names.iter().enumerate().filter(|&(at, _)| applies(at)) {
        let Some(file) = project.ignore_files.find(directory, name, Syntax::Agentsignore).await? else {
            continue;
        };
        check_is_out_of_reach(project, &file).await?;
        scope.add(&file.source);
        hide_target(project, scope, directory, &file);
        has_any = true;
    }
    Ok(has_any)
}

/// The rules at the top of a worktree's main checkout: the project's if it is inside, else its own.
async fn scope_of_checkout(project: &Project, checkout: NodeId) -> Result<Scope, Error> {
    let disk = &project.disk;
    let mut files = project.files.clone();
    if !disk.is_within(checkout, project.root) {
        files.clear();
        for name in &project.config.file_names {
            files.extend(project.files_above(checkout, name).await?);
        }
    }
    let outermost = files.iter().map(|file| disk.depth(file.node) - 1).min();
    let outermost = outermost.unwrap_or(disk.depth(project.root).min(disk.depth(checkout)));
    let chain = disk.downwards(checkout).split_off(outermost as usize);
    let mut scope = Scope::new(Precedence::AnyHides, chain[0], outermost);
    for &node in &chain {
        if node != chain[0] {
            scope = scope.enter(project, &disk.name(node)).await;
        }
        add_files(project, &mut scope, node, &|_| true).await?;
    }
    Ok(scope)
}

/// If `file` is a link to something below `directory`, hides that.
fn hide_target(project: &Project, scope: &mut Scope, directory: NodeId, file: &IgnoreFile) {
    let disk = &project.disk;
    if let Some(link) = file.link.as_ref().filter(|link| disk.is_within(link.target, directory)) {
        let way = disk.relative(directory, link.target);
        let line = line_for(&way.split('/').collect::<Vec<_>>(), false);
        scope.add(&project.ignore_files.add_source(Rc::new(RuleSet::built_in([line])), Origin::BuiltIn));
    }
}
