//! What a `.git` says of its directory: whether that is a worktree, and where git keeps its files.

use super::locate::Project;
use crate::disk::{Kind, NodeId, Route, resolve};
use crate::error::{Code, Error};
use crate::paths::Spelling;

pub const GIT: &str = ".git";
/// The directory in `.git` that lists a repository's worktrees.
pub const WORKTREES: &str = "worktrees";
/// The directory in `.git` that holds the repositories of submodules, by their paths.
const MODULES: &str = "modules";
/// A `.git` file is one line with one path.
const MAX_BYTES: f64 = 65_536.0;

/// The checkout that a directory is a worktree of, if it is one. A failure is `rules-unreadable`.
pub async fn main_checkout(project: &Project, directory: NodeId) -> Result<Option<NodeId>, Error> {
    match git_kind(project, directory).await? {
        Some(Kind::File) => Box::pin(follow_to_checkout(project, directory)).await,
        _ => Ok(None),
    }
}

/// The same for a directory that may be anywhere in a worktree: the one with its path in the main checkout.
pub async fn original_of(project: &Project, directory: NodeId) -> Result<Option<NodeId>, Error> {
    let disk = &project.disk;
    for top in disk.upwards(directory) {
        match git_kind(project, top).await {
            Ok(None) => {}
            // A host need not be able to look above the project.
            Err(_) if top != directory => break,
            _ => {
                let Some(checkout) = main_checkout(project, top).await? else { break };
                let below = disk.downwards(directory).split_off(disk.depth(top) as usize + 1);
                return Ok(Some(
                    below.iter().fold(checkout, |parent, &node| disk.child(parent, &disk.name(node))),
                ));
            }
        }
    }
    Ok(None)
}

/// Where git keeps a directory's repository, if its `.git` is a link or a file that points elsewhere.
pub async fn git_directory(project: &Project, directory: NodeId) -> Option<NodeId> {
    let path = match git_kind(project, directory).await.ok()?? {
        Kind::Symlink => GIT.to_owned(),
        Kind::File => git_file_path(project, directory).await.ok()??,
        _ => return None,
    };
    let spelling = Spelling::parse(&path, project.config.platform).ok()?;
    let route = follow(project, directory, &spelling, &spelling.names).await;
    route.kind.map(|_| route.landing)
}

async fn git_kind(project: &Project, directory: NodeId) -> Result<Option<Kind>, Error> {
    let disk = &project.disk;
    if disk.lacks(directory, GIT) {
        return Ok(None);
    }
    disk.kind(disk.child(directory, GIT)).await.map_err(|error| unreadable(project, directory, &error))
}

async fn follow_to_checkout(project: &Project, directory: NodeId) -> Result<Option<NodeId>, Error> {
    let path =
        git_file_path(project, directory).await.map_err(|error| unreadable(project, directory, &error))?;
    let spelling = path.as_deref().and_then(|path| Spelling::parse(path, project.config.platform).ok());
    let Some((spelling, names)) = spelling.and_then(|it| checkout_names(&it.names).map(|names| (it, names)))
    else {
        return Ok(None);
    };
    let route = follow(project, directory, &spelling, &names).await;
    // The path goes stale when a project is moved or mounted elsewhere. Then the project is the best guess.
    let checkout = match route.kind {
        Some(Kind::Directory) => Some(route.landing),
        _ => Some(project.root).filter(|&root| project.disk.is_within(directory, root)),
    };
    Ok(checkout.filter(|&checkout| checkout != directory))
}

/// The names of the checkout that a worktree's `gitdir` tells of. `None` if it is no worktree's.
fn checkout_names<'a>(gitdir: &[&'a str]) -> Option<Vec<&'a str>> {
    let [repository @ .., WORKTREES, _] = gitdir else { return None };
    match repository.windows(2).position(|two| two == [GIT, MODULES]) {
        Some(at) => {
            let submodule = repository[at + 1..].iter().filter(|&&name| name != MODULES);
            Some(repository[..at].iter().chain(submodule).copied().collect())
        }
        None => Some(repository.split_last()?.1.to_vec()),
    }
}

/// The path in a `.git` file, which says `gitdir: PATH`.
async fn git_file_path(project: &Project, directory: NodeId) -> Result<Option<String>, Error> {
    let (disk, file) = (&project.disk, project.disk.child(directory, GIT));
    if disk.entry(file).await?.is_some_and(|entry| entry.size.is_some_and(|size| size > MAX_BYTES)) {
        return Ok(None);
    }
    let bytes = disk.contents(file).await?;
    Ok(String::from_utf8_lossy(&bytes).strip_prefix("gitdir:").map(|path| path.trim_ascii().to_owned()))
}

async fn follow(project: &Project, directory: NodeId, spelling: &Spelling<'_>, names: &[&str]) -> Route {
    resolve(&project.disk, project.disk.start(&spelling.start, directory), names, project.config.trusting())
        .await
}

fn unreadable(project: &Project, directory: NodeId, cause: &Error) -> Error {
    let subject = format!("cannot read {}", project.disk.path_of_child(directory, GIT));
    Error { code: Code::RulesUnreadable, ..cause.about(&subject) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gitdir_names_a_checkout_only_for_a_worktree() {
        let checkout =
            |path: &str| checkout_names(&path.split('/').collect::<Vec<_>>()).map(|it| it.join("/"));
        assert_eq!(checkout("p/.git/worktrees/a").as_deref(), Some("p"));
        assert_eq!(checkout("p/.bare/worktrees/a").as_deref(), Some("p"));
        assert_eq!(checkout("p/.git/modules/lib/x/modules/y/worktrees/a").as_deref(), Some("p/lib/x/y"));
        assert_eq!(checkout("p/.git/modules/lib"), None);
    }
}
