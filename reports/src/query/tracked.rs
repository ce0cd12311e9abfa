//! The hidden paths that git tracks, whose contents it can print to an agent from its history.

use rustc_hash::FxHashSet;

use agentsignore::access::Access;
use agentsignore::disk::NodeId;
use agentsignore::error::Error;
use agentsignore::policy::{Decision, Policy};
use agentsignore::project::{GIT, Origin, Project};

use super::files::{cannot_read, follow, is_generated, read_whole};
use crate::audit::git_index::Index;
use crate::audit::{Finding, FindingCode, Fix};

/// For the repository whose `.git` is in `top`. `visible` holds paths from the root that need not be judged again.
pub async fn tracked_findings(
    policy: &Policy,
    top: NodeId,
    visible: &FxHashSet<String>,
) -> Result<Vec<Finding>, Error> {
    let (project, disk) = (&*policy.project, &policy.project.disk);
    let as_prefix = |from, to| {
        if disk.is_within(to, from) && from != to { disk.relative(from, to) + "/" } else { String::new() }
    };
    let (top_to_root, root_to_top) = (as_prefix(top, project.root), as_prefix(project.root, top));
    let mut findings: Vec<Finding> = Vec::new();
    let mut reported = FxHashSet::default();
    for path in tracked_paths(project, top).await? {
        let Some(path) = path.strip_prefix(&top_to_root).map(|path| [&root_to_top, path].concat()) else {
            continue;
        };
        let is_reported = || path.match_indices('/').any(|(at, _)| reported.contains(&path[..=at]));
        if path == root_to_top || visible.contains(&path) || is_generated(&path) || is_reported() {
            continue;
        }
        let judgement = policy.judge(project.root, &format!("./{path}"), Access::See).await;
        // Of a link git holds only the target's name.
        let is_link = judgement.routes.iter().any(|route| !route.links.is_empty());
        if let Some(depth) = depth_of_secret(project, &judgement.decision).filter(|_| !is_link) {
            let names = depth.saturating_sub(disk.depth(project.root)).max(1) as usize;
            let hidden: String =
                path.split_inclusive('/').take(names.max(root_to_top.matches('/').count() + 1)).collect();
            if reported.insert(hidden.clone()) {
                findings.push(finding(project, top, &hidden));
            }
        }
    }
    Ok(findings)
}

/// The depth of the name that a line hides. An ignore file is hidden too, but is no secret.
pub fn depth_of_secret(project: &Project, decision: &Decision) -> Option<u32> {
    let Decision::Hidden(cause) = decision else { return None };
    (project.ignore_files.source(cause.rule?.source).origin != Origin::BuiltIn).then_some(cause.depth)
}

/// `hidden` is a path from the root.
fn finding(project: &Project, top: NodeId, hidden: &str) -> Finding {
    let disk = &project.disk;
    let node = hidden.split_terminator('/').fold(project.root, |directory, name| disk.child(directory, name));
    let (to_top, from_top) = (disk.relative(project.cwd, top), disk.relative(top, node));
    let mut command = vec!["git"];
    if !to_top.is_empty() {
        command.extend(["-C", &to_top]);
    }
    command.extend(from_top.contains(['*', '?', '[', '\\', ':']).then_some("--literal-pathspecs"));
    command.extend(["rm", "-r", "--cached", "--", &from_top]);
    Finding {
        code: FindingCode::Tracked,
        path: disk.relative(project.cwd, node) + if hidden.ends_with('/') { "/" } else { "" },
        message: "it is hidden, but git tracks it, so its contents are in the history".to_owned(),
        fix: Fix::run("change any secret in it, add it to .gitignore, and stop tracking it", &command),
    }
}

async fn tracked_paths(project: &Project, top: NodeId) -> Result<Vec<String>, Error> {
    let mut git = follow(project, top, GIT).await;
    // In a worktree or a submodule it is a file that names the directory.
    if let Some(file) = read_whole(project, &git).await? {
        let text = String::from_utf8_lossy(&file);
        let Some(path) = text.strip_prefix("gitdir:") else { return Ok(Vec::new()) };
        git = follow(project, top, path.trim_ascii()).await;
    }
    if git.kind.is_none() {
        return Ok(Vec::new());
    }
    let Some(Index { mut paths, split }) = read_index(project, git.landing, "index").await? else {
        return Ok(Vec::new());
    };
    if let Some(split) = split {
        let shared = read_index(project, git.landing, &split.file_name).await?;
        paths.append(
            &mut shared
                .and_then(|shared| split.remaining(shared))
                .ok_or_else(|| damaged(project, git.landing))?,
        );
    }
    Ok(paths)
}

async fn read_index(project: &Project, git: NodeId, name: &str) -> Result<Option<Index>, Error> {
    let bytes = read_whole(project, &follow(project, git, name).await).await?;
    // A layout may name the file without giving its contents.
    bytes
        .filter(|bytes| !bytes.is_empty())
        .map(|bytes| Index::parse(&bytes).ok_or_else(|| damaged(project, git)))
        .transpose()
}

fn damaged(project: &Project, git: NodeId) -> Error {
    cannot_read(
        project,
        project.disk.child(git, "index"),
        &Error::unresolvable("it is not an index of version 2, 3 or 4"),
    )
}
