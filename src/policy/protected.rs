//! What may be read but not changed, since the rules, or what runs later, depend on it.

use crate::access::Access;
use crate::disk::{Alias, Kind, NodeId, Route};
use crate::error::{Code, Error};
use crate::project::{GIT, Project, git_directory};
use crate::text::unicode::same_when_folded;

/// For an access that changes the disk, by a route that is otherwise allowed.
pub async fn check_can_change(project: &Project, route: &Route, access: Access) -> Result<(), Error> {
    let disk = &project.disk;
    let node = route.entry.filter(|_| access == Access::Remove).unwrap_or(route.landing);
    // Git runs hooks and commands from there, and its files say where a worktree's rules come from.
    let is_git = |name: &str| same_when_folded(name, GIT);
    let is_in_git =
        |node| disk.upwards(node).any(|it| is_git(&disk.name(it)) && !disk.is_within(project.cwd, it));
    let is_spelled_so =
        |alias: &Alias| is_in_git(alias.directory) || alias.names.iter().any(|name| is_git(name));
    let mut is_gits = is_in_git(node) || route.aliases.first().is_some_and(is_spelled_so);
    for directory in disk.upwards(node).skip(1) {
        let kept_in = git_directory(project, directory).await.filter(|&it| !disk.is_within(project.cwd, it));
        is_gits |= kept_in.is_some_and(|kept_in| disk.is_within(node, kept_in));
    }
    if is_gits {
        return Err(Error::new(Code::Protected, "it is git's own, so only git may change it"));
    }
    let waypoints = linked_waypoints(project, node).await?;
    if access != Access::MakeDirectory
        && waypoints.iter().any(|&waypoint| project.may_be_same(waypoint, node))
        || access == Access::Write
            && route.kind == Some(Kind::File)
            && is_hard_link_to_rules(project, node).await?
    {
        return Err(Error::new(Code::Protected, "it may be read, but not changed"));
    }
    Ok(())
}

/// For an entry that is to be deleted, moved or replaced, with all that is below it.
pub async fn check_can_go(project: &Project, entry: NodeId) -> Result<(), Error> {
    let holds = |node: &NodeId| project.disk.upwards(*node).any(|above| project.may_be_same(above, entry));
    let has_rules = !project.files.is_empty() || project.extra_rules.is_some();
    let is_anchor = project.anchors.iter().any(holds);
    if linked_waypoints(project, entry).await?.iter().any(holds)
        || is_anchor && has_rules && !project.is_confined()
    {
        return Err(Error::new(Code::HoldsHidden, "it holds something hidden"));
    }
    if is_anchor && project.is_confined() {
        let stays = "it is or holds a directory that the tools work in, so it must stay as it is";
        return Err(Error::new(Code::OutsideRoots, stays));
    }
    Ok(())
}

/// What the linked ignore files above `cwd` and above a node lead through and to. Files that the project sets
/// aside count too, since they apply to other runs.
pub async fn linked_waypoints(project: &Project, node: NodeId) -> Result<Vec<NodeId>, Error> {
    let (disk, directories) = (&project.disk, directories_above(project, node));
    project.ignore_files.ask_ahead(&directories);
    let mut waypoints = Vec::new();
    for directory in directories {
        for name in &project.config.file_names {
            match project.ignore_files.link(directory, name).await {
                Ok(link) => waypoints.extend(link.iter().flat_map(|link| link.waypoints())),
                // A host need not be able to look above the project.
                Err(_) if !disk.is_within(directory, project.root) => {}
                Err(error) => return Err(error),
            }
        }
    }
    Ok(waypoints)
}

/// A host tells no file's identity, but two names of one file have one version and the same contents.
async fn is_hard_link_to_rules(project: &Project, file: NodeId) -> Result<bool, Error> {
    let disk = &project.disk;
    let Some(version) = disk.versioned(file).await?.and_then(|entry| entry.version.clone()) else {
        return Ok(false);
    };
    let mut others = linked_waypoints(project, file).await?;
    for directory in directories_above(project, file) {
        others.extend(project.config.file_names.iter().map(|name| disk.child(directory, name)));
    }
    for other in others {
        if matches!(disk.versioned(other).await, Ok(Some(entry)) if entry.version.as_ref() == Some(&version))
            && disk.contents(other).await? == disk.contents(file).await?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// `cwd`, the directories above it, and those above a node.
fn directories_above(project: &Project, node: NodeId) -> Vec<NodeId> {
    let disk = &project.disk;
    let mut directories = disk.downwards(project.cwd);
    directories.extend(disk.upwards(node).skip(1).take_while(|&above| !disk.is_within(project.cwd, above)));
    directories
}
