//! A git worktree is a second copy of a checkout, so the checkout's rules are its rules too.

use super::locate::Project;
use crate::disk::{Kind, NodeId, resolve};
use crate::error::{Code, Error};
use crate::paths::Spelling;

pub const GIT: &str = ".git";
/// The directory in `.git` that lists a repository's worktrees.
pub const WORKTREES: &str = "worktrees";
/// A `.git` file is one line with one path.
const MAX_BYTES: f64 = 65_536.0;

/// The checkout that a directory is a worktree of, if it is one. A failure is `rules-unreadable`.
pub async fn main_checkout(project: &Project, directory: NodeId) -> Result<Option<NodeId>, Error> {
    let disk = &project.disk;
    if disk.lacks(directory, GIT) {
        return Ok(None);
    }
    let git = disk.child(directory, GIT);
    let found = match disk.kind(git).await {
        Ok(Some(Kind::File)) => Box::pin(follow_git_file(project, git)).await,
        other => other.map(|_| None),
    };
    found.map_err(|error| Error {
        code: Code::RulesUnreadable,
        ..error.about(&format!("cannot read {}", disk.path(git)))
    })
}

/// A worktree's file says `gitdir: CHECKOUT/.git/worktrees/NAME`, and a submodule's does not.
async fn follow_git_file(project: &Project, file: NodeId) -> Result<Option<NodeId>, Error> {
    let (disk, directory) = (&project.disk, project.disk.parent(file));
    if disk.entry(file).await?.is_some_and(|entry| entry.size.is_some_and(|size| size > MAX_BYTES)) {
        return Ok(None);
    }
    let bytes = disk.contents(file).await?;
    let text = String::from_utf8_lossy(&bytes);
    let Some(path) = text.strip_prefix("gitdir:").map(str::trim_ascii) else { return Ok(None) };
    let Ok(spelling) = Spelling::parse(path, project.config.platform) else { return Ok(None) };
    let [checkout @ .., _, WORKTREES, _] = &spelling.names[..] else { return Ok(None) };
    let route =
        resolve(disk, disk.start(&spelling.start, directory), checkout, project.config.trusting()).await;
    // The path goes stale when a project is moved or mounted elsewhere. Then the project is the best guess.
    let checkout = match route.kind {
        Some(Kind::Directory) => Some(route.landing),
        _ => Some(project.root).filter(|&root| disk.is_within(directory, root)),
    };
    Ok(checkout.filter(|&checkout| checkout != directory))
}
