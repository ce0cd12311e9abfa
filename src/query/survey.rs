//! The files whose contents are secret, and those that an agent may have anyway. Redaction starts from these.

use rustc_hash::FxHashSet;

use super::traversal::Traversal;
use crate::catalog::generated::{is_generated_directory, is_generated_file};
use crate::disk::{Kind, NodeId, resolve};
use crate::error::{Code, Error};
use crate::policy::{Decision, Place, Policy};
use crate::project::{GIT, Origin, Session};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Hidden,
    Readable,
}

/// The absolute paths of the project's regular files of one kind, less git's own, the ignore files and what is
/// generated. What a hidden link leads to counts as hidden. Fails if any rules cannot be read.
pub async fn survey(session: &Session, wanted: Wanted) -> Result<Vec<String>, Error> {
    let policy = Policy::open(session, "").await?.rules_only();
    let (project, disk) = (&*policy.project, &session.disk);
    let wants_hidden = wanted == Wanted::Hidden;
    let opens = |name: &str, decision: &Decision, _| {
        name != GIT && !is_generated_directory(name) && (decision.is_allowed() || wants_hidden)
    };
    let is_rules = |decision: &Decision| {
        let rule = decision.cause().and_then(|cause| cause.rule);
        rule.is_some_and(|rule| project.ignore_files.source(rule.source).origin == Origin::BuiltIn)
    };
    // Each tree, and whether a hidden link led to it.
    let mut trees: Vec<(NodeId, bool)> = project.tops().into_iter().map(|top| (top, false)).collect();
    let (mut files, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some((top, is_linked)) = trees.pop() {
        let traversal = Traversal::run(&policy, Place::real(top), &opens).await;
        if let Some(error) =
            traversal.directories().find_map(|(_, it)| it.filter(|it| it.code == Code::RulesUnreadable))
        {
            return Err(error.clone());
        }
        seen.extend(traversal.directories().map(|(node, _)| node));
        let mut links = Vec::new();
        traversal.visit(&mut |visit| {
            let is_hidden = is_linked || matches!(visit.decision, Decision::Hidden(_));
            let is_wanted = if wants_hidden { is_hidden } else { visit.decision.is_allowed() };
            if !is_wanted || visit.name == GIT || is_generated_file(visit.name) || is_rules(visit.decision) {
                return;
            }
            match visit.kind {
                Kind::File if !wants_hidden || seen.insert(disk.child(visit.directory, visit.name)) => {
                    files.push(disk.path_of_child(visit.directory, visit.name));
                }
                Kind::Symlink if wants_hidden && !is_linked => {
                    links.push((visit.directory, visit.name.to_owned()))
                }
                _ => {}
            }
        });
        for (directory, name) in links {
            let route = resolve(disk, directory, &[&name], session.config.following()).await;
            // Inside the project the target has been met under its own name, and is readable by it if visible.
            let is_new = !project
                .tops()
                .iter()
                .any(|&top| disk.is_within(route.landing, top) || disk.is_within(top, route.landing));
            match route.kind.filter(|_| is_new && seen.insert(route.landing)) {
                Some(Kind::File) => files.push(disk.path(route.landing)),
                Some(Kind::Directory) if !is_generated_directory(&name) => trees.push((route.landing, true)),
                _ => {}
            }
        }
    }
    Ok(files)
}
