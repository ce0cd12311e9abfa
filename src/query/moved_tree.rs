//! Whether a move leaves each ignore file saying the same of all that it carries.
//!
//! Each file is compared on its own, since a later run may start below some of them and obey only the rest.
//! Hidden directories are gone through too: one file may hide a directory in which another hides less.

use std::cell::RefCell;

use super::verdict::{holds_hidden, unknown_contents};
use crate::access::Access;
use crate::disk::{Alias, Failure, Kind, NodeId, NodeMap, resolve};
use crate::error::Error;
use crate::paths::{Spelling, Start};
use crate::policy::{Judgement, Policy, Scope, Visibility, excluding, names_its_place};
use crate::project::{GIT, WORKTREES, main_checkout};
use crate::rules::Syntax;
use crate::waiting::Pool;

/// One source's scope in a directory, before and after the move.
#[derive(Clone)]
struct Pair {
    source: u32,
    before: Scope,
    after: Scope,
}

impl Pair {
    fn is_alike(&self, other: &Self) -> bool {
        self.before.hides_alike(&other.before) && self.after.hides_alike(&other.after)
    }
}

/// A directory that is moved, or that a moved link leads to.
struct Directory {
    node: NodeId,
    pairs: Vec<Pair>,
    /// `None` behind a link, where nothing is moved and only the names change.
    carried: Option<Carried>,
}

#[derive(Clone, Copy)]
struct Carried {
    /// Where the directory will be.
    new: NodeId,
    /// How many levels below the top of what is moved its entries are.
    level: usize,
    /// In a worktree, the same directory of the main checkout.
    original: Option<NodeId>,
}

struct Comparison<'a> {
    policy: &'a Policy,
    /// A run that starts at the new place would obey another nearest file.
    changes_nearest: bool,
    /// Each directory behind a link, with the scopes that it has been compared under. Links may go round.
    compared: RefCell<NodeMap<Vec<Vec<Pair>>>>,
}

/// Fails if the move would reveal or newly hide anything, or carry rules elsewhere.
pub async fn check_moved_tree(
    policy: &Policy,
    source: &Judgement,
    destination: &Judgement,
) -> Result<(), Error> {
    let (project, disk) = (&policy.project, &policy.project.disk);
    let (old, new) = (source.entry(), destination.entry());
    let (before, after) = (policy.inside(disk.parent(old)).await, policy.inside(disk.parent(new)).await);
    let comparison =
        Comparison { policy, changes_nearest: before.nearest != after.nearest, compared: RefCell::default() };
    let top = Carried { new: disk.parent(new), level: 0, original: before.original };
    if disk.kind(old).await? == Some(Kind::Symlink) {
        comparison.check_link_leads_alike(old, top).await?;
    }
    if source.routes[0].kind != Some(Kind::Directory) {
        return Ok(());
    }

    // Both ends are compared under their real names, and again with the names that they were given by links.
    let mut scopes = [
        before.scope.enter(project, &disk.name(old)).await,
        after.scope.enter(project, &disk.name(new)).await,
    ];
    let mut pairs = pairs_of(&scopes);
    for (scope, (end, entry)) in scopes.iter_mut().zip([(source, old), (destination, new)]) {
        let is_other = |alias: &&Alias| alias.directory != disk.parent(entry) || alias.names.len() > 1;
        if let Some(alias) = end.routes[0].aliases.first().filter(is_other) {
            scope.merge(&*policy.inside(alias.directory).await.scope.enter_all(project, &alias.names).await);
        }
    }
    let spelled = pairs_of(&scopes);
    let is_new = |pair: &Pair| !pairs.iter().any(|other| other.is_alike(pair));
    pairs.extend(spelled.into_iter().filter(is_new).collect::<Vec<_>>());

    let original = top.original.map(|parent| disk.child(parent, &disk.name(old)));
    let carried = (source.landing() == old).then_some(Carried { new, level: 1, original });
    let mut pool = Pool::default();
    pool.add(comparison.compare(Directory { node: source.landing(), pairs, carried }));
    let mut failure = None;
    while let Some(result) = pool.next_result().await {
        match result {
            Ok(inner) => inner.into_iter().for_each(|directory| pool.add(comparison.compare(directory))),
            Err(error) if error == holds_hidden() => return Err(error),
            Err(error) => failure = Some(unknown_contents(&error)),
        }
    }
    failure.map_or(Ok(()), Err)
}

fn pairs_of([before, after]: &[Scope; 2]) -> Vec<Pair> {
    let mut pairs: Vec<Pair> = Vec::new();
    for source in before.sources().chain(after.sources()) {
        if pairs.iter().all(|pair| pair.source != source) {
            pairs.push(Pair { source, before: before.only(source), after: after.only(source) });
        }
    }
    pairs
}

impl Comparison<'_> {
    /// Compares one directory's entries, and gives the directories to go on with.
    async fn compare(&self, directory: Directory) -> Result<Vec<Directory>, Error> {
        let (project, disk) = (&self.policy.project, &self.policy.project.disk);
        let Directory { node, pairs, carried } = directory;
        if carried.is_none() && !self.is_worth_comparing(node, &pairs) {
            return Ok(Vec::new());
        }
        let listing = disk.listing(node).await?;
        if let Some(carried) = carried {
            self.check_brings_no_rules(node, carried).await?;
        }
        let is_hidden = pairs.iter().any(|pair| !pair.before.is_open());
        let mut inner = Vec::new();
        for (at, (name, kind)) in listing.iter().enumerate() {
            if listing.is_ambiguous(at) {
                return Err(Error::unresolvable("a name is not UTF-8"));
            }
            let mut leads_to = (kind == Kind::Directory).then(|| disk.listed_child(node, name, kind));
            if kind == Kind::Symlink && !is_hidden {
                leads_to = self.follow(node, name, carried).await?;
            }
            for pair in pairs.iter().filter(|pair| pair.before.is_open()) {
                let before = excluding(pair.before.matching(project, name, leads_to.is_some()).await?);
                let after = excluding(pair.after.matching(project, name, leads_to.is_some()).await?);
                let must_stay = |cause| {
                    self.changes_nearest
                        || pair.source == project.own_names.number
                        || names_its_place(project, cause)
                };
                if before.is_some() != after.is_some() || carried.is_some() && before.is_some_and(must_stay) {
                    return Err(holds_hidden());
                }
            }
            let Some(node) = leads_to else { continue };
            let carried = carried.filter(|_| kind == Kind::Directory).map(|carried| Carried {
                new: disk.child(carried.new, name),
                level: carried.level + 1,
                original: carried.original.map(|parent| disk.child(parent, name)),
            });
            let mut entered = Vec::with_capacity(pairs.len());
            for Pair { source, before, after } in &pairs {
                let (before, after) = (before.enter(project, name).await, after.enter(project, name).await);
                entered.push(Pair { source: *source, before, after });
            }
            inner.push(Directory { node, pairs: entered, carried });
        }
        Ok(inner)
    }

    /// For a directory behind a link: whether its scopes differ, in a way that it has not been compared under.
    fn is_worth_comparing(&self, directory: NodeId, pairs: &[Pair]) -> bool {
        let mut compared = self.compared.borrow_mut();
        let earlier = compared.slot(directory).get_or_insert_default();
        let is_worth = pairs.iter().any(|pair| !pair.before.hides_alike(&pair.after))
            && !earlier.iter().any(|other| other.iter().zip(pairs).all(|(one, other)| one.is_alike(other)));
        earlier.extend(is_worth.then(|| pairs.to_vec()));
        is_worth
    }

    /// A worktree takes rules from its main checkout, so neither is moved, nor a part that has rules there.
    async fn check_brings_no_rules(&self, directory: NodeId, carried: Carried) -> Result<(), Error> {
        let (project, disk) = (&self.policy.project, &self.policy.project.disk);
        let mut brings_rules = disk.name(directory) == WORKTREES && disk.name(disk.parent(directory)) == GIT
            || main_checkout(project, directory).await?.is_some();
        if let Some(original) = carried.original
            && disk.kind(original).await? == Some(Kind::Directory)
        {
            for name in &project.config.file_names {
                brings_rules |=
                    project.ignore_files.find(original, name, Syntax::Agentsignore).await?.is_some();
            }
        }
        if brings_rules { Err(holds_hidden()) } else { Ok(()) }
    }

    /// The directory that a link leads to, if it leads to one.
    async fn follow(
        &self,
        directory: NodeId,
        name: &str,
        carried: Option<Carried>,
    ) -> Result<Option<NodeId>, Error> {
        let (disk, config) = (&self.policy.project.disk, &self.policy.project.config);
        let link = disk.listed_child(directory, name, Kind::Symlink);
        if let Some(carried) = carried {
            self.check_link_leads_alike(link, carried).await?;
        }
        let route = resolve(disk, directory, &[name], config.following()).await;
        match route.failure {
            Some(Failure::Other(error)) => Err(error),
            _ => Ok(Some(route.landing).filter(|_| route.kind == Some(Kind::Directory))),
        }
    }

    /// A link whose target is relative, and outside what is moved, leads elsewhere from its new place.
    async fn check_link_leads_alike(&self, link: NodeId, place: Carried) -> Result<(), Error> {
        let (policy, disk) = (self.policy, &self.policy.project.disk);
        let target = disk.entry(link).await?.and_then(|entry| entry.target.clone()).unwrap_or_default();
        let spelling = Spelling::parse(&target, policy.project.config.platform)?;
        if spelling.start != Start::Here || Spelling::without_dots(spelling.names).0 < place.level {
            return Ok(());
        }
        let mut is_hidden = [false; 2];
        for (is_hidden, here) in is_hidden.iter_mut().zip([disk.parent(link), place.new]) {
            let decision = policy.judge(here, &format!("./{target}"), Access::See).await.decision;
            *is_hidden = decision.visibility() == Visibility::Hidden;
        }
        if is_hidden[0] == is_hidden[1] { Ok(()) } else { Err(holds_hidden()) }
    }
}
