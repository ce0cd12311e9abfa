//! All of a project's ignore files, and what is said of them together: diagnostics and permissions.

use std::rc::Rc;

use super::entries::Place;
use super::ignore_files::IgnoreFile;
use super::project::Project;
use super::scope::Source;
use super::session::Session;
use super::traversal::{Reach, Traversal};
use crate::disk::{NodeId, Step, Waiting, gather};
use crate::error::Error;
use crate::export::Placed;
use crate::export::permissions::{Permission, derive};
use crate::matching::{Diagnostic, DiagnosticCode, RuleSet, diagnose};
use crate::rules::Syntax;
use crate::rules::pattern::escape;

/// Finding the nested files takes a traversal of the project.
#[derive(Default)]
pub struct Inventory {
    traversal: Option<Traversal>,
}

struct Found {
    project: Rc<Project>,
    /// The outermost first, then by path.
    files: Vec<IgnoreFile>,
    unreadable: Vec<(NodeId, Error)>,
}

impl Inventory {
    fn find(&mut self, session: &mut Session) -> Step<Found> {
        let project = session.project()?;
        let place = Place { node: project.root, aliases: Vec::new() };
        let traversal =
            self.traversal.get_or_insert_with(|| Traversal::new(&project, place, Reach::Allowed, None));
        traversal.advance(session)?;
        let mut found =
            Found { files: project.files.iter().rev().cloned().collect(), unreadable: Vec::new(), project };
        let guard = session.guard.clone();
        let mut directories = vec![found.project.root];
        traversal.visit(&mut |visit| directories.extend(visit.opened));
        directories.retain(|&directory| session.disk.known_listing(directory).is_some());
        for directory in directories {
            for name in &guard.config.file_names {
                match gather(session.ignore_file(directory, name, Syntax::Agentsignore))? {
                    Ok(Some(file)) if found.project.files.iter().any(|known| known.node == file.node) => {}
                    Ok(file) => found.files.extend(file),
                    Err(error) => found.unreadable.push((session.disk.child(directory, name), error)),
                }
            }
        }
        Ok(found)
    }

    pub fn diagnostics(&mut self, session: &mut Session) -> Step<Vec<Diagnostic>> {
        let Found { project, files, unreadable } = self.find(session)?;
        let mut all = shadowed(session, &project)?;
        for source in files.iter().map(|file| &file.source).chain(&project.extra_rules) {
            let file = session.file_name(&project, source.origin);
            all.extend(
                diagnose(&source.rules)
                    .into_iter()
                    .map(|diagnostic| Diagnostic { file: file.clone(), ..diagnostic }),
            );
        }
        for (node, error) in unreadable {
            let diagnostic = Diagnostic::new(
                error.line.unwrap_or(1),
                DiagnosticCode::RulesUnreadable,
                error.message + "; all below it is refused",
                None,
            );
            all.push(Diagnostic { file: Some(session.disk.relative(project.cwd, node)), ..diagnostic });
        }
        Ok(all)
    }

    pub fn permissions(&mut self, session: &mut Session) -> Step<Vec<Permission>> {
        let Found { project, files, unreadable } = self.find(session)?;
        let disk = &session.disk;
        let place = |rules: Rc<RuleSet>, file: Option<String>, directory: NodeId| {
            let is_above = disk.is_within(project.cwd, directory);
            let way = if is_above {
                disk.relative(directory, project.cwd)
            } else {
                disk.relative(project.cwd, directory)
            };
            let names = way.split_terminator('/').map(str::to_owned).collect();
            let (way_down, way_there) = if is_above { (names, Vec::new()) } else { (Vec::new(), names) };
            Placed { rules, file, way_down, way_there, case: crate::glob::Case::Unknown }
        };
        let of_source = |source: &Source, directory| {
            place(source.rules.clone(), session.file_name(&project, source.origin), directory)
        };
        let of_pattern =
            |pattern: String, directory| place(Rc::new(RuleSet::built_in([pattern])), None, directory);

        let mut placed = vec![of_source(&project.own_names, project.cwd)];
        for file in &files {
            let directory = disk.parent(file.node);
            placed.push(of_source(&file.source, directory));
            let is_hidden = |&target: &NodeId| {
                disk.is_within(target, directory) || disk.is_within(project.cwd, directory)
            };
            let named = |target| of_pattern(format!("/{}", escape(disk.name(target))), disk.parent(target));
            placed.extend(file.target.filter(is_hidden).map(named));
        }
        placed.extend(project.extra_rules.iter().map(|source| of_source(source, project.cwd)));
        placed.extend(unreadable.iter().map(|&(node, _)| of_pattern("/*".to_owned(), disk.parent(node))));
        Ok(derive(&placed)?)
    }
}

/// The files above a nearest one, whose authors may think that they apply.
fn shadowed(session: &mut Session, project: &Project) -> Result<Vec<Diagnostic>, Waiting> {
    let guard = session.guard.clone();
    let mut found = Vec::new();
    for (name, nearest) in guard.config.file_names.iter().zip(&project.nearest) {
        let Some(nearest) = *nearest else { continue };
        let mut above = session.disk.downwards(nearest);
        above.pop();
        session.ask_for_ignore_files(&above);
        let nearest = session.disk.child(nearest, name);
        for directory in above {
            let outer = session.disk.child(directory, name);
            if matches!(gather(session.disk.stamp(outer))?, Ok(Some(_))) {
                let [outer, nearest] = [outer, nearest].map(|node| session.disk.relative(project.cwd, node));
                let message = format!(
                    "{outer} does not apply inside this project, since {nearest} is nearer; repeat its rules there, or set inherit"
                );
                found.push(Diagnostic {
                    file: Some(outer),
                    ..Diagnostic::new(1, DiagnosticCode::Shadowed, message, None)
                });
            }
        }
    }
    Ok(found)
}
