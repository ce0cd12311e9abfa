//! Deletes and moves, which must leave what is hidden as it is.

use super::moved_tree::check_moved_tree;
use super::traversal::{Traversal, opens_visible};
use super::verdict::{Verdict, blame, holds_hidden, unknown_contents};
use crate::access::Access;
use crate::disk::{Failure, Kind, NodeId, Route};
use crate::error::Error;
use crate::paths::Spelling;
use crate::policy::{Decision, Judgement, Place, Policy, check_can_go, outside_roots};
use crate::project::Session;

/// For [`Access::Remove`] and [`Access::RemoveDirectory`]. Gives the path to remove, or the bare cause.
pub async fn check_removal(policy: &Policy, access: Access, path: &str) -> Result<Vec<String>, Error> {
    let judgement = policy.judge(policy.project.cwd, path, access).await.allowed()?;
    let follows = access == Access::RemoveDirectory;
    let node = if follows { judgement.landing() } else { known_entry(policy, &judgement).await? };
    for route in judgement.routes.iter().filter(|route| follows || is_no_link(route)) {
        check_holds_nothing_hidden(policy, route).await?;
    }
    check_can_go(&policy.project, node).await?;
    Ok(vec![policy.project.disk.path(node) + &judgement.stream])
}

pub async fn check_move(session: &Session, from: &str, to: &str) -> Verdict {
    let (disk, blame_source, blame_destination) = (&session.disk, blame(0, from), blame(1, to));
    let policy = &Policy::open(session, from).await.map_err(blame_source)?;
    let cwd = policy.project.cwd;
    let source = policy.judge(cwd, from, Access::Remove).await.allowed().map_err(blame_source)?;
    let old = known_entry(policy, &source).await.map_err(blame_source)?;
    let access =
        if source.routes[0].kind == Some(Kind::Directory) { Access::MakeDirectory } else { Access::Write };
    let destination = policy.judge(cwd, to, access).await.allowed().map_err(blame_destination)?;
    let new = destination.entry();
    if policy.is_outside_roots(new) {
        return Err(blame_destination(outside_roots()));
    }

    if new != old {
        if disk.is_within(new, old) {
            return Err(blame_destination(Error::unresolvable("it is inside what is to be moved")));
        }
        for route in destination.routes.iter().filter(|route| is_no_link(route)) {
            check_holds_nothing_hidden(policy, route).await.map_err(blame_destination)?;
        }
        // A program that reads the source another way would move another tree, so that one must be bare.
        for route in source.routes.iter().filter(|route| is_no_link(route) && route.landing != old) {
            check_holds_nothing_hidden(policy, route).await.map_err(blame_source)?;
        }
        check_moved_tree(&policy.rules_only(), &source, &destination).await.map_err(blame_source)?;
    }
    check_can_go(&policy.project, old).await.map_err(blame_source)?;
    check_can_go(&policy.project, new).await.map_err(blame_destination)?;

    // A move onto itself changes the spelling of the last name, so there the stored one is not wanted.
    let last_name =
        Spelling::parse(to, session.config.platform).ok().and_then(|spelling| spelling.names.last().copied());
    let respelled =
        last_name.filter(|name| new == old && session.config.may_be_same_name(name, &disk.name(old)));
    let new_path =
        respelled.map_or_else(|| disk.path(new), |name| disk.path_of_child(disk.parent(new), name));
    Ok(vec![disk.path(old) + &source.stream, new_path + &destination.stream])
}

/// The entry that is to be taken away, which must be the caller's to change, and known if it is on a layout.
async fn known_entry(policy: &Policy, judgement: &Judgement) -> Result<NodeId, Error> {
    let (disk, entry) = (&policy.project.disk, judgement.entry());
    if disk.is_layout() && disk.kind(entry).await?.is_none() {
        return Err(Error::unresolvable("the layout does not say what it is or holds"));
    }
    // A link outside the roots may land inside them.
    if policy.is_outside_roots(entry) { Err(outside_roots()) } else { Ok(entry) }
}

fn is_no_link(route: &Route) -> bool {
    route.entry == Some(route.landing)
}

/// Fails if a route leads to a directory in which anything is hidden, or cannot be judged.
async fn check_holds_nothing_hidden(policy: &Policy, route: &Route) -> Result<(), Error> {
    if route.kind != Some(Kind::Directory) {
        return Ok(());
    }
    let policy = &policy.rules_only();
    let place = Place::of(policy, std::slice::from_ref(route)).await;
    check_all_allowed(&Traversal::run(policy, place, &opens_visible).await)
}

/// Fails if a traversal met anything hidden, or anything but a loop of links that it could not judge.
pub fn check_all_allowed(traversal: &Traversal) -> Result<(), Error> {
    let (mut is_any_hidden, a_loop) = (false, Failure::Loop.into_error());
    let mut failure = traversal.directories().find_map(|(_, failure)| failure.cloned());
    traversal.visit(&mut |visit| match visit.decision {
        Decision::Hidden(_) => is_any_hidden = true,
        Decision::Refused(error) if **error != a_loop && failure.is_none() => {
            failure = Some(Error::clone(error))
        }
        _ => {}
    });
    if is_any_hidden {
        Err(holds_hidden())
    } else {
        failure.map_or(Ok(()), |error| Err(unknown_contents(&error)))
    }
}
