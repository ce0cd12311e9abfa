//! All of a project's ignore files, and their rules in other programs' formats.

use std::rc::Rc;

use agentsignore::disk::NodeId;
use agentsignore::error::Error;
use agentsignore::glob::Case;
use agentsignore::matching::RuleSet;
use agentsignore::policy::{Place, Policy, check_is_out_of_reach};
use agentsignore::project::{IgnoreFile, Project, Session, Source, main_checkout};
use agentsignore::query::traversal::{Traversal, opens_visible};
use agentsignore::rules::Syntax;
use agentsignore::rules::pattern::line_for;
use agentsignore::waiting::Task;

use crate::export::permissions::{Permission, derive};
use crate::export::placed::Placed;

/// Deny rules for a permission system, relative to `cwd`.
pub fn permissions(session: &Session) -> Task<'_, Result<Vec<Permission>, Error>> {
    Box::pin(async move {
        let policy = Policy::open(session, "").await?;
        derive(&Inventory::take(&policy).await.placed(&policy.project, policy.project.cwd).await)
    })
}

pub struct Inventory {
    /// The outermost first, then by path.
    pub files: Vec<Rc<IgnoreFile>>,
    /// Files whose rules cannot be known, so that all below them is refused.
    pub unreadable: Vec<(NodeId, Error)>,
    /// Each worktree's top, with its main checkout's.
    pub worktrees: Vec<(NodeId, NodeId)>,
    /// Of the project's root, and of each of the `roots` that is outside it. They open all that is not hidden.
    pub traversals: Vec<Traversal>,
}

impl Inventory {
    /// It takes a traversal of the project.
    pub async fn take(policy: &Policy) -> Self {
        let (project, disk) = (&policy.project, &policy.project.disk);
        let files = project.files.iter().rev().cloned().collect();
        let mut inventory =
            Self { files, unreadable: Vec::new(), worktrees: Vec::new(), traversals: Vec::new() };
        for top in project.tops() {
            let traversal = Traversal::run(&policy.rules_only(), Place::real(top), &opens_visible).await;
            let mut directories = vec![top];
            traversal.visit(&mut |visit| directories.extend(visit.opened));
            for directory in
                directories.into_iter().filter(|&directory| disk.known_listing(directory).is_some())
            {
                inventory.add(project, directory).await;
            }
            inventory.traversals.push(traversal);
        }
        inventory
    }

    async fn add(&mut self, project: &Project, directory: NodeId) {
        for name in &project.config.file_names {
            let found = match project.ignore_files.find(directory, name, Syntax::Agentsignore).await {
                Ok(Some(file)) => check_is_out_of_reach(project, &file).await.map(|()| Some(file)),
                other => other,
            };
            match found {
                Ok(Some(file)) if project.files.iter().any(|known| known.node == file.node) => {}
                Ok(file) => self.files.extend(file),
                Err(error) => self.unreadable.push((project.disk.child(directory, name), error)),
            }
        }
        let checkout = main_checkout(project, directory).await.unwrap_or(None);
        self.worktrees.extend(checkout.map(|checkout| (directory, checkout)));
    }

    /// Every set of rules that hides something, as seen from the real directory `anchor`.
    pub async fn placed(&self, project: &Project, anchor: NodeId) -> Vec<Placed> {
        let disk = &project.disk;
        let mut sets: Vec<(Rc<RuleSet>, Option<String>, NodeId)> = Vec::new();
        let of_source =
            |source: &Source, directory| (source.rules.clone(), project.file_name(source.origin), directory);
        let of_line = |line: String, directory| (Rc::new(RuleSet::built_in([line])), None, directory);
        for file in &self.files {
            let directory = disk.parent(file.node);
            sets.push(of_source(&file.source, directory));
            let is_hidden = |&target: &NodeId| {
                disk.is_within(target, directory) || disk.is_within(project.cwd, directory)
            };
            let target = file.link.as_ref().map(|link| link.target).filter(is_hidden);
            sets.extend(
                target.map(|target| of_line(line_for(&[&disk.name(target)], false), disk.parent(target))),
            );
        }
        sets.extend(project.extra_rules.iter().map(|source| of_source(source, project.cwd)));
        sets.extend(self.unreadable.iter().map(|&(node, _)| of_line("/*".to_owned(), disk.parent(node))));

        let case = match project.config.case {
            Case::Unprobed => Case::from_option(disk.ignores_case(project.root).await),
            case => case,
        };
        let place = |(rules, file, directory): &(Rc<RuleSet>, Option<String>, NodeId),
                     anchor,
                     before: &[String]| {
            let is_above = disk.is_within(anchor, *directory);
            let way =
                if is_above { disk.relative(*directory, anchor) } else { disk.relative(anchor, *directory) };
            let names = way.split_terminator('/').map(str::to_owned);
            let (way_down, way_there) = match is_above {
                true => (names.collect(), before.to_vec()),
                false => (Vec::new(), before.iter().cloned().chain(names).collect()),
            };
            Placed { rules: rules.clone(), file: file.clone(), way_down, way_there, case }
        };
        let mut placed = vec![place(&of_source(&project.own_names, anchor), anchor, &[])];
        placed.extend(sets.iter().map(|set| place(set, anchor, &[])));
        // A checkout's rules apply again in each of its worktrees.
        for &(worktree, checkout) in &self.worktrees {
            let way: Vec<String> =
                disk.relative(anchor, worktree).split_terminator('/').map(str::to_owned).collect();
            let is_related =
                |set: &&(_, _, NodeId)| disk.is_within(set.2, checkout) || disk.is_within(checkout, set.2);
            let outside_it = sets.iter().filter(is_related).filter(|set| !disk.is_within(set.2, worktree));
            placed.extend(outside_it.map(|set| place(set, checkout, &way)));
        }
        placed
    }
}
