//! What is wrong in a project's ignore files.

use agentsignore::disk::{Kind, NodeId};
use agentsignore::error::Error;
use agentsignore::matching::{Diagnostic, DiagnosticCode, diagnose};
use agentsignore::policy::{Decision, Policy};
use agentsignore::project::{Project, Session, Source};
use agentsignore::rules::pattern::{Part, literal};
use agentsignore::waiting::Task;

use super::inventory::Inventory;

pub fn diagnostics(session: &Session) -> Task<'_, Result<Vec<Diagnostic>, Error>> {
    Box::pin(async move {
        let policy = Policy::open(session, "").await?;
        let (project, disk) = (&*policy.project, &session.disk);
        let inventory = Inventory::take(&policy).await;
        let mut all = shadowed(project).await;
        let files = inventory.files.iter().map(|file| (&file.source, disk.parent(file.node)));
        for (source, directory) in files.chain(project.extra_rules.iter().map(|source| (source, project.cwd)))
        {
            let mut found = diagnose(&source.rules);
            for diagnostic in files_taken_for_directories(project, &inventory, source, directory) {
                found.insert(found.partition_point(|other| other.line <= diagnostic.line), diagnostic);
            }
            let file = project.file_name(source.origin);
            all.extend(found.into_iter().map(|diagnostic| Diagnostic { file: file.clone(), ..diagnostic }));
        }
        for (node, error) in inventory.unreadable {
            let message = error.message + "; all below it is refused";
            let diagnostic =
                Diagnostic::new(error.line.unwrap_or(1), DiagnosticCode::RulesUnreadable, message, None);
            all.push(Diagnostic { file: Some(disk.relative(project.cwd, node)), ..diagnostic });
        }
        Ok(all)
    })
}

/// The files above a nearest one, whose authors may think that they apply.
async fn shadowed(project: &Project) -> Vec<Diagnostic> {
    let (disk, mut found) = (&project.disk, Vec::new());
    for (name, nearest) in project.config.file_names.iter().zip(&project.shadowing) {
        let Some(nearest) = *nearest else { continue };
        let mut above = disk.downwards(nearest);
        above.pop();
        project.ignore_files.ask_ahead(&above);
        for outer in above.into_iter().map(|directory| disk.child(directory, name)) {
            if matches!(disk.entry(outer).await, Ok(Some(_))) {
                let [outer, nearest] =
                    [outer, disk.child(nearest, name)].map(|node| disk.relative(project.cwd, node));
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
    found
}

/// Each line such as `.env/` that names a visible file, which its slash keeps it from hiding.
fn files_taken_for_directories(
    project: &Project,
    inventory: &Inventory,
    source: &Source,
    directory: NodeId,
) -> Vec<Diagnostic> {
    let (disk, rules) = (&project.disk, &source.rules.rules);
    // The lines by their last name: a name at any depth, or a whole path.
    let mut lines = rustc_hash::FxHashMap::<String, Vec<_>>::default();
    for reading in rules.readings.iter().filter(|reading| !reading.negated) {
        let Some(pattern) = rules.pattern(reading).ok().filter(|pattern| pattern.directory_only) else {
            continue;
        };
        let is_anywhere = matches!(pattern.parts[..], [Part::AnyDirectories, _]);
        let names = pattern.parts[usize::from(is_anywhere)..].iter();
        let names: Option<Vec<String>> =
            names.map(|part| if let Part::Name(glob) = part { literal(glob) } else { None }).collect();
        if let Some(names) = names {
            lines
                .entry(names[names.len() - 1].clone())
                .or_default()
                .push((reading, (!is_anywhere).then(|| names.join("/"))));
        }
    }
    let mut found: Vec<Diagnostic> = Vec::new();
    for traversal in inventory.traversals.iter().filter(|_| !lines.is_empty()) {
        traversal.visit(&mut |visit| {
            let is_visible_file =
                visit.kind == Kind::File && matches!(visit.decision, Decision::Visible(None));
            for (reading, place) in lines.get(visit.name).filter(|_| is_visible_file).into_iter().flatten() {
                let file = disk.child(visit.directory, visit.name);
                // `build/` is seldom meant for a script of that name deep in the tree, as `.env/` is for a file.
                let is_meant = match place {
                    Some(place) => *place == disk.relative(directory, file),
                    None => {
                        visit.directory == directory
                            || visit.name.contains('.') && disk.is_within(file, directory)
                    }
                };
                if is_meant && found.iter().all(|other| other.line != reading.line) {
                    let path = disk.relative(project.cwd, file);
                    let message =
                        format!("the / makes this line match only directories, and {path} is a file");
                    let fix = rules.typed(reading).strip_suffix('/').map(str::to_owned);
                    found.push(Diagnostic::new(reading.line, DiagnosticCode::NotADirectory, message, fix));
                }
            }
        });
    }
    found
}
