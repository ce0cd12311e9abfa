//! An ignore file that is a link is only as safe as what it links to.
//!
//! A guard sees the ignore files above the path that it judges, and no others. So it cannot know that some
//! far file links to that path, and the link is trusted only if each waypoint of it is safe for a reason that
//! every guard can see from the waypoint itself.

use std::rc::Rc;

use super::decision::Cause;
use super::scope::{Precedence, Scope, excluding};
use crate::disk::{Kind, NodeId};
use crate::error::Error;
use crate::paths::Absolute;
use crate::project::{GIT, IgnoreFile, Link, Project};
use crate::rules::Syntax;
use crate::rules::pattern::{Part, literal};

/// Fails with `rules-unreadable` if an agent could change what the file says.
pub async fn check_is_out_of_reach(project: &Project, file: &IgnoreFile) -> Result<(), Error> {
    match &file.link {
        Some(link)
            if !is_plainly_safe(project, file) && Box::pin(is_exposed(project, file, link)).await? =>
        {
            Err(Error::rules_unreadable(format!(
                "cannot trust {}: it links to a path outside its directory that an agent could change; make it a plain file, or hide that path by a rule with its full name",
                project.disk.path(file.node)
            )))
        }
        _ => Ok(()),
    }
}

/// A waypoint below the file has the file above it, and one with an ignore file's name is always hidden.
fn is_near(project: &Project, file: &IgnoreFile, waypoint: NodeId) -> bool {
    let disk = &project.disk;
    disk.is_within(waypoint, disk.parent(file.node))
        || project.config.is_ignore_file_name(&disk.name(waypoint))
}

fn is_plainly_safe(project: &Project, file: &IgnoreFile) -> bool {
    file.link.iter().flat_map(Link::waypoints).all(|waypoint| is_near(project, file, waypoint))
}

async fn is_exposed(project: &Project, file: &IgnoreFile, link: &Link) -> Result<bool, Error> {
    let (disk, directory) = (&project.disk, project.disk.parent(file.node));
    // Every run below the outermost file protects what that links to, wherever it is.
    let is_projects_own = project.files.iter().any(|own| own.node == file.node);
    let mut outermost = None;
    for (below, above) in disk.upwards(directory).zip(disk.upwards(directory).skip(1)) {
        if is_projects_own && is_beyond_project(project, below, above).await {
            break;
        }
        outermost = files_in(project, above).await.into_iter().next().or(outermost);
    }
    let shared = match &outermost {
        Some(outermost) => outermost.link.as_ref(),
        None => Some(link).filter(|_| is_projects_own),
    };
    for waypoint in link.waypoints().filter(|&waypoint| !is_near(project, file, waypoint)) {
        if !shared.is_some_and(|shared| shared.waypoints().any(|it| it == waypoint))
            && !is_held_in_place(project, waypoint, outermost.as_ref().map(|file| file.node)).await?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A file in the home directory, or above a repository, is its owner's own and not part of the project.
async fn is_beyond_project(project: &Project, below: NodeId, above: NodeId) -> bool {
    let disk = &project.disk;
    project.config.home.clone().map(Absolute::without_dots) == Some(disk.absolute(above))
        || disk.kind(disk.child(below, GIT)).await == Ok(Some(Kind::Directory))
}

/// Whether the nearest ignore file above a path hides it, in a way that no move can get round.
async fn is_held_in_place(
    project: &Project,
    waypoint: NodeId,
    outermost: Option<NodeId>,
) -> Result<bool, Error> {
    let disk = &project.disk;
    for directory in disk.upwards(waypoint).skip(1) {
        let files = files_in(project, directory).await;
        // One that has to be vouched for itself vouches for nothing.
        let stands_alone =
            |file: &&Rc<IgnoreFile>| Some(file.node) == outermost || is_plainly_safe(project, file);
        let names = disk.absolute(waypoint).names.split_off(disk.depth(directory) as usize);
        for file in files.iter().filter(stands_alone) {
            let mut scope = Scope::new(Precedence::AnyHides, directory, disk.depth(directory));
            scope.add(&file.source);
            let cause = excluding(Rc::new(scope).matching_below(project, &names, false).await?);
            if cause
                .is_some_and(|cause| cause.depth == disk.depth(file.node) || names_its_place(project, cause))
                || file.link.as_ref().is_some_and(|link| link.waypoints().any(|it| it == waypoint))
            {
                return Ok(true);
            }
        }
        if !files.is_empty() {
            break;
        }
    }
    Ok(false)
}

/// Those that can be read.
async fn files_in(project: &Project, directory: NodeId) -> Vec<Rc<IgnoreFile>> {
    let mut files = Vec::new();
    for name in &project.config.file_names {
        files.extend(project.ignore_files.find(directory, name, Syntax::Agentsignore).await.unwrap_or(None));
    }
    files
}

/// Whether a rule spells out the directory of what it hides, as `/shared/rules` does. Such a path is not moved.
pub fn names_its_place(project: &Project, cause: Cause) -> bool {
    let Some(rule) = cause.rule else { return false };
    let set = project.ignore_files.source(rule.source).rules;
    let Ok(pattern) = set.rules.pattern(set.reading(rule.reading)) else { return false };
    let ([directories @ .., Part::AnyDirectories, Part::Name("*")] | [directories @ .., _]) =
        &pattern.parts[..]
    else {
        return false;
    };
    !directories.is_empty()
        && directories.iter().all(|part| matches!(part, Part::Name(glob) if literal(glob).is_some()))
}
