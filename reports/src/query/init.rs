//! A project's first ignore file: the usual secrets, and what other agents' ignore files hide.

use serde::Serialize;

use agentsignore::disk::NodeId;
use agentsignore::error::Error;
use agentsignore::policy::Policy;
use agentsignore::project::{Project, Session};
use agentsignore::rules::decode::{decode, lines};
use agentsignore::waiting::Task;

use super::files::{cannot_read, follow, own_files, read_whole};
use crate::audit::{may_hold_rules, near_miss_of};
use crate::catalog::agents::{find_block, is_other_ignore_file};
use crate::catalog::secrets::USUAL_SECRETS;
use crate::export::gitignore::Joined;

const HEADING: &str = "# What AI agents must not read or change, in the syntax of .gitignore.\n\n";

#[derive(Serialize)]
pub struct FirstRules {
    /// The name to give it, in `cwd`.
    pub file: String,
    pub text: String,
    /// Paths from `cwd`.
    pub imported: Vec<String>,
}

/// Fails if an ignore file applies already, since a new one below it would set it aside.
pub fn first_rules(session: &Session) -> Task<'_, Result<FirstRules, Error>> {
    Box::pin(async move {
        let policy = Policy::open(session, "").await?.rules_only();
        let (project, disk) = (&*policy.project, &session.disk);
        if let Some(file) = project.files.first() {
            let path = disk.relative(project.cwd, file.node);
            return Err(Error::invalid_path(format!(
                "{path} already applies here; \"agentsignore audit\" finds what it misses"
            )));
        }
        let names = &project.config.file_names;
        let mut sources = Vec::new();
        own_files(&policy).await.visit(&mut |visit| {
            if is_other_ignore_file(visit.name) && !project.config.is_ignore_file_name(visit.name)
                || near_miss_of(visit.name, names).is_some()
            {
                sources.push((visit.directory, visit.name.to_owned(), visit.path.to_owned()));
            }
        });

        let mut joined = Joined::default();
        joined.add(&[HEADING, USUAL_SECRETS].concat(), "")?;
        let mut imported = Vec::new();
        for (directory, name, path) in sources {
            let Some(text) = rules_of(project, directory, &name).await? else { continue };
            // A line end in the path would start a rule.
            joined.text.extend(["\n# From ", &path.replace(char::is_control, "?"), "\n"]);
            let added = joined.add(&text, &disk.relative(project.root, directory));
            added.map_err(|error| cannot_read(project, disk.child(directory, &name), &error))?;
            imported.push(path);
        }
        Ok(FirstRules { file: names.first().cloned().unwrap_or_default(), text: joined.text, imported })
    })
}

/// A file's own lines, with each of Cline's `!include FILE` replaced by that file. `None` if it has no lines.
async fn rules_of(project: &Project, directory: NodeId, name: &str) -> Result<Option<String>, Error> {
    let Some(own) = own_lines(project, directory, name).await? else { return Ok(None) };
    let mut text = String::new();
    for line in own.split_inclusive('\n') {
        match line.trim().strip_prefix("!include ") {
            None => text.push_str(line),
            Some(path) => match own_lines(project, directory, path.trim_start()).await? {
                Some(included) => text.push_str(&included),
                None => text.extend(["# Left out, since it names no file in the project: ", line]),
            },
        }
    }
    Ok(Some(text).filter(|text| !text.is_empty()))
}

/// A file's lines, each ending in `\n`, without the block that `install` wrote. One outside the project is not
/// read, since its text would be committed.
async fn own_lines(project: &Project, directory: NodeId, path: &str) -> Result<Option<String>, Error> {
    let route = follow(project, directory, path).await;
    if route.kind.is_none() || !project.disk.is_within(route.landing, project.root) {
        return Ok(None);
    }
    let contents = read_whole(project, &route).await?;
    Ok(contents
        .filter(|contents| path.starts_with('.') || may_hold_rules(contents))
        .map(|it| without_block(&it)))
}

fn without_block(contents: &[u8]) -> String {
    let text = decode(contents);
    let all: Vec<&str> = lines(text.trim_end_matches(['\r', '\n'])).collect();
    let block = find_block(&all).unwrap_or_default();
    let own = [&all[..block.start], &all[block.end..]].concat().join("\n");
    if own.trim().is_empty() { String::new() } else { own + "\n" }
}
