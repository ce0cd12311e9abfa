//! A copy must neither take anything hidden nor land on it.

use super::relocate::check_all_allowed;
use super::traversal::{Traversal, opens_visible};
use super::verdict::{Verdict, blame, holds_hidden, unknown_contents};
use super::walk::Speller;
use crate::access::Access;
use crate::disk::{Failure, Kind, NodeId, Route};
use crate::error::{Code, Error};
use crate::policy::{Place, Policy};
use crate::project::{GIT, Session};
use crate::waiting::side_by_side;

/// How many links to directories are looked through. Each adds a tree to the copy.
const MAX_FOLLOWED: usize = 1000;

/// What a copy does with a link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    /// Copies what it leads to, as `cp -L` does.
    Followed,
    /// Copies the link itself.
    Kept,
}

/// `to` is the copy's own path, not the directory that it goes into. Both resolved paths follow a last link.
pub async fn check_copy(session: &Session, from: &str, to: &str, links: Links) -> Verdict {
    let (disk, blame_source, blame_destination) = (&session.disk, blame(0, from), blame(1, to));
    let policy = &Policy::open(session, from).await.map_err(blame_source)?;
    let cwd = policy.project.cwd;
    let source = policy.judge(cwd, from, Access::Read).await.allowed().map_err(blame_source)?;
    let kind = source.routes[0].kind;
    if kind.is_none() && disk.is_layout() {
        return Err(blame_source(Error::unresolvable("the layout does not say what it is or holds")));
    }
    let destination = policy.judge(cwd, to, access_for(kind)).await.allowed().map_err(blame_destination)?;

    let mut copied = Vec::new();
    for route in source.routes.iter().filter(|route| route.kind == Some(Kind::Directory)) {
        list_copied(policy, route, links, &mut copied).await.map_err(blame_source)?;
    }
    let mut refusal = None;
    let speller = Speller::new(session, to);
    let tasks =
        copied.iter().map(|(path, kind)| check_lands(policy, speller.prefix_for(path).0, path, *kind));
    side_by_side(tasks, |result| refusal = refusal.take().or(result.err())).await;
    refusal.map_or(Ok(()), |cause| Err(blame_destination(cause)))?;
    Ok(vec![
        disk.path(source.landing()) + &source.stream,
        disk.path(destination.landing()) + &destination.stream,
    ])
}

fn access_for(kind: Option<Kind>) -> Access {
    if kind == Some(Kind::Directory) { Access::MakeDirectory } else { Access::Write }
}

/// Adds each path below a directory, with its kind. Fails if any may not be read.
async fn list_copied(
    policy: &Policy,
    top: &Route,
    links: Links,
    copied: &mut Vec<(String, Kind)>,
) -> Result<(), Error> {
    // A link that is copied as a link reads nothing, so it may lead out of the roots.
    let rules_only = policy.rules_only();
    let policy = if links == Links::Followed { policy } else { &rules_only };
    // Each tree with the path that it gets in the copy, and the directories whose links led to it.
    let mut trees: Vec<(Route, String, Vec<NodeId>)> = vec![(top.clone(), String::new(), Vec::new())];
    for _ in 0..=MAX_FOLLOWED {
        let Some((route, prefix, mut above)) = trees.pop() else { return Ok(()) };
        above.push(route.landing);
        let traversal = Traversal::run(policy, Place::of(policy, &[route]).await, &opens_visible).await;
        check_all_allowed(&traversal)?;
        let mut followed = Vec::new();
        traversal.visit(&mut |visit| {
            if visit.kind == Kind::Symlink && links == Links::Followed {
                followed.push((copied.len(), visit.directory, format!("./{}", visit.name)));
            }
            copied.push(([&prefix, visit.path].concat(), visit.kind));
        });
        for (at, directory, name) in followed {
            let mut routes = policy.judge(directory, &name, Access::See).await.routes;
            routes.truncate(1);
            // A link back to a directory on the way only repeats what has been judged.
            if let Some(route) =
                routes.pop().filter(|it| it.kind == Some(Kind::Directory) && !above.contains(&it.landing))
            {
                copied[at].1 = Kind::Directory;
                trees.push((route, format!("{}/", copied[at].0), above.clone()));
            }
        }
    }
    Err(unknown_contents(&Failure::Loop.into_error()))
}

/// Fails, without saying where, if something copied would land on a path that may not be written.
async fn check_lands(policy: &Policy, destination: &str, path: &str, kind: Kind) -> Result<(), Error> {
    let cwd = policy.project.cwd;
    let decision = policy.judge(cwd, &[destination, path].concat(), access_for(Some(kind))).await.decision;
    let Some(cause) = decision.refusal() else { return Ok(()) };
    let names: Vec<&str> = path.split('/').collect();
    if let Some(at) = names.iter().position(|&name| name == GIT).filter(|_| cause.code == Code::Protected) {
        // A repository may be copied whole, but not over another.
        let git = policy.judge(cwd, &[destination, &names[..=at].join("/")].concat(), Access::See).await;
        if git.decision.is_allowed() && git.routes.iter().all(|route| route.kind.is_none()) {
            return Ok(());
        }
    }
    Err(match cause.code {
        Code::Ignored => holds_hidden(),
        Code::Protected | Code::OutsideRoots => cause,
        _ => unknown_contents(&cause),
    })
}
