//! Which changes to the disk can change verdicts.

use agentsignore::access::Access;
use agentsignore::disk::{Kind, NodeId};
use agentsignore::policy::{Decision, Policy, linked_waypoints};
use agentsignore::project::{GIT, GITIGNORE, Session};
use agentsignore::waiting::Task;

use super::inventory::Inventory;

/// Whether a path holds rules, or says which apply. It need not exist. In doubt it does.
pub fn is_ignore_file<'a>(session: &'a Session, path: &'a str) -> Task<'a, bool> {
    Box::pin(async move {
        let (disk, config) = (&session.disk, &session.config);
        let Ok(policy) = Policy::open(session, path).await.map(|policy| policy.rules_only()) else {
            return true;
        };
        let judgement = policy.judge(policy.project.cwd, path, Access::See).await;
        let is_named = |node: NodeId, name: &str| config.may_be_same_name(&disk.name(node), name);
        let is_gits = |node: NodeId| {
            let is_exclude =
                disk.upwards(node).zip(["exclude", "info", GIT]).filter(|&(node, name)| is_named(node, name));
            is_named(node, GITIGNORE) || is_exclude.count() == 3
        };
        for route in &judgement.routes {
            let Some(entry) = route.entry else { continue };
            // A `.git` can make a directory a worktree, or a repository's top.
            if config.is_ignore_file_name(&disk.name(entry))
                || is_named(entry, GIT)
                || config.ignore_vcs && is_gits(entry)
            {
                return true;
            }
            let Ok(mut waypoints) = linked_waypoints(&policy.project, entry).await else { return true };
            // A file elsewhere in the project may link here only if this is hidden.
            if matches!(judgement.decision, Decision::Hidden(_))
                && route.kind != Some(Kind::Directory)
                && !waypoints.contains(&entry)
            {
                let files = Inventory::take(&policy).await.files;
                waypoints.extend(files.iter().flat_map(|file| &file.link).flat_map(|link| link.waypoints()));
            }
            if waypoints.iter().any(|&waypoint| policy.project.may_be_same(waypoint, entry)) {
                return true;
            }
        }
        false
    })
}
