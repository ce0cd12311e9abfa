//! What may be read but not changed, since the rules, or what runs later, depend on it.

use crate::access::Access;
use crate::disk::{NodeId, Route};
use crate::error::{Code, Error};
use crate::project::{GIT, Project};
use crate::text::unicode::same_when_folded;

/// For an access that changes the disk, by a route that is otherwise allowed.
pub async fn check_can_change(project: &Project, route: &Route, access: Access) -> Result<(), Error> {
    let disk = &project.disk;
    let node = route.entry.filter(|_| access == Access::Remove).unwrap_or(route.landing);
    // Git runs hooks and commands from there, and its files say where a worktree's rules come from.
    let is_git = |name: &str| same_when_folded(name, GIT);
    let is_in_git = disk.upwards(node).any(|it| is_git(&disk.name(it)) && !disk.is_within(project.cwd, it));
    if is_in_git || route.aliases.first().is_some_and(|alias| alias.names.iter().any(|name| is_git(name))) {
        return Err(Error::new(Code::Protected, "it is git's own, so only git may change it"));
    }
    let steps = linked_steps(project, node).await?;
    if access != Access::MakeDirectory && steps.iter().any(|&step| project.may_be_same(step, node)) {
        return Err(Error::new(Code::Protected, "it may be read, but not changed"));
    }
    Ok(())
}

/// For an entry that is to be deleted, moved or replaced, with all that is below it.
pub async fn check_can_go(project: &Project, entry: NodeId) -> Result<(), Error> {
    let holds = |node: &NodeId| project.disk.upwards(*node).any(|above| project.may_be_same(above, entry));
    let has_rules = !project.files.is_empty() || project.extra_rules.is_some();
    let is_anchor = project.anchors.iter().any(holds);
    if linked_steps(project, entry).await?.iter().any(holds)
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
pub async fn linked_steps(project: &Project, node: NodeId) -> Result<Vec<NodeId>, Error> {
    let disk = &project.disk;
    let mut directories = disk.downwards(project.cwd);
    directories.extend(disk.upwards(node).skip(1).take_while(|&above| !disk.is_within(project.cwd, above)));
    project.ignore_files.ask_ahead(&directories);
    let mut steps = Vec::new();
    for directory in directories {
        for name in &project.config.file_names {
            match project.ignore_files.link(directory, name).await {
                Ok(link) => steps.extend(link.iter().flat_map(|link| link.steps())),
                // A host need not be able to look above the project.
                Err(_) if !disk.is_within(directory, project.root) => {}
                Err(error) => return Err(error),
            }
        }
    }
    Ok(steps)
}
