//! The ways in which an agent can still reach a project's secrets, each with its fix.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use agentsignore::access::Access;
use agentsignore::catalog::generated::{is_generated_directory, is_generated_file};
use agentsignore::disk::{Kind, NodeId};
use agentsignore::error::Error;
use agentsignore::glob::Case;
use agentsignore::matching::RuleSet;
use agentsignore::policy::{Decision, Policy};
use agentsignore::project::{GIT, Project, Session};
use agentsignore::query::traversal::Traversal;
use agentsignore::rules::pattern::line_at;
use agentsignore::rules::{Location, Syntax};
use agentsignore::waiting::{Task, side_by_side};

use super::files::{follow, own_files, read_whole};
use super::plain_rules::rules_at_root;
use super::tracked::{depth_of_secret, tracked_findings};
use crate::audit::{
    Finding, FindingCode, Fix, RuleWalk, is_stale_copy, may_hold_rules, near_miss_of, why_secret,
};
use crate::catalog::agents::RULE_COPIES;
use crate::catalog::secrets::USUAL_SECRETS;
use crate::export::placed::Placed;

/// A larger file is judged by its name alone.
const MAX_FILE_BYTES: f64 = (4 << 20) as f64;
/// With the limit on each, this bounds the memory that contents take.
const FILES_AT_ONCE: usize = 32;

pub fn audit(session: &Session) -> Task<'_, Result<Vec<Finding>, Error>> {
    Box::pin(async move {
        let policy = Policy::open(session, "").await?.rules_only();
        let (project, disk) = (&*policy.project, &session.disk);
        let mut rules = rules_at_root(&policy).await;
        let Sorted { mut findings, files, hidden_links, mut repositories, visible } =
            sort_entries(project, &own_files(&policy).await, &rules)?;

        for some in files.chunks(FILES_AT_ONCE) {
            let mut found: Vec<Option<Finding>> = some.iter().map(|_| None).collect();
            let inspections =
                some.iter().enumerate().map(|(at, file)| async move { (at, inspect(project, file).await) });
            side_by_side(inspections, |(at, finding)| found[at] = finding).await;
            findings.extend(found.into_iter().flatten());
        }
        for link in hidden_links {
            let finding = visible_target(&policy, link).await;
            findings.extend(finding.filter(|it| findings.iter().all(|other| other.path != it.path)));
        }
        for (agent, name) in RULE_COPIES {
            let contents = read_whole(project, &follow(project, project.root, name).await).await?;
            if contents.is_some_and(|contents| is_stale_copy(&contents, &mut rules)) {
                findings.push(stale_copy(project, agent, name));
            }
        }
        for directory in disk.upwards(project.root) {
            if matches!(disk.kind(disk.child(directory, GIT)).await, Ok(Some(_))) {
                repositories.insert(0, directory);
                break;
            }
        }
        for top in repositories {
            findings.append(&mut tracked_findings(&policy, top, &visible).await?);
        }
        Ok(findings)
    })
}

/// What names alone tell, and what is left to look at.
#[derive(Default)]
struct Sorted {
    findings: Vec<Finding>,
    files: Vec<File>,
    hidden_links: Vec<NodeId>,
    /// The directories below the root that hold a `.git`.
    repositories: Vec<NodeId>,
    /// Paths from the root.
    visible: FxHashSet<String>,
}

struct File {
    node: NodeId,
    kind: Kind,
    is_visible: bool,
    has_secret_name: bool,
    /// Which of the ignore files' names it nearly has.
    nearly: Option<usize>,
}

fn sort_entries(project: &Project, traversal: &Traversal, rules: &[Placed]) -> Result<Sorted, Error> {
    let disk = &project.disk;
    let usual = Rc::new(RuleSet::compile(USUAL_SECRETS.as_bytes(), Syntax::Gitignore, &Location::default())?);
    let usual = [Placed {
        rules: usual,
        file: None,
        way_down: Vec::new(),
        way_there: Vec::new(),
        case: Case::Insensitive,
    }];
    let (mut by_usual_names, mut by_rules) =
        (RuleWalk::new(&usual, Case::Insensitive), RuleWalk::new(rules, Case::Insensitive));
    let mut sorted = Sorted::default();
    traversal.visit(&mut |visit| {
        let node = || disk.listed_child(visit.directory, visit.name, visit.kind);
        let is_visible = visit.decision.is_allowed();
        let has_secret_name = by_usual_names.visit(visit.path, visit.name, visit.level as usize).is_some();
        let in_other_case = by_rules.visit(visit.path, visit.name, visit.level as usize);
        let nearly = near_miss_of(visit.name, &project.config.file_names);
        if is_visible {
            sorted.visible.insert(visit.path.to_owned());
        }
        let missed_line = in_other_case
            .filter(|_| matches!(visit.decision, Decision::Visible(None)))
            .and_then(|(placed, reading)| Some((placed.file.as_ref()?, reading.line)));
        let is_to_be_read = match visit.kind {
            Kind::File => (is_visible || nearly.is_some()) && !is_generated_file(visit.name),
            Kind::Symlink => is_visible && has_secret_name,
            _ => false,
        };
        if visit.name == GIT {
            sorted.repositories.extend((visit.level > 1).then_some(visit.directory));
        } else if let Some((file, line)) = missed_line {
            let message = format!("line {line} of {file} misses it only by case");
            sorted.findings.push(to_hide(project, node(), visit.kind, FindingCode::CaseMismatch, message));
        } else if is_to_be_read {
            sorted.files.push(File { node: node(), kind: visit.kind, is_visible, has_secret_name, nearly });
        } else if visit.kind == Kind::Symlink && !is_generated_directory(visit.name) {
            sorted.hidden_links.extend(depth_of_secret(project, visit.decision).map(|_| node()));
        }
    });
    Ok(sorted)
}

async fn inspect(project: &Project, file: &File) -> Option<Finding> {
    let disk = &project.disk;
    let mut contents = None;
    let node = match file.kind {
        Kind::Symlink => {
            Some(follow(project, disk.parent(file.node), &disk.name(file.node)).await)
                .filter(|it| it.kind == Some(Kind::File))?
                .landing
        }
        _ => file.node,
    };
    // What the host cannot read, an agent that uses it cannot either.
    if disk.versioned(node).await.ok()??.size.is_none_or(|size| size <= MAX_FILE_BYTES) {
        contents = disk.contents(node).await.ok();
    }
    disk.forget(node);
    judge_file(project, file, contents.as_deref())
}

fn judge_file(project: &Project, file: &File, contents: Option<&[u8]>) -> Option<Finding> {
    let disk = &project.disk;
    if let Some(meant) = file.nearly.filter(|_| contents.is_some_and(may_hold_rules)) {
        return Some(misnamed(project, file.node, &project.config.file_names[meant]));
    }
    let (code, message) =
        why_secret(&disk.name(file.node), file.has_secret_name, contents.unwrap_or_default())?;
    file.is_visible.then(|| to_hide(project, file.node, Kind::File, code, message))
}

fn misnamed(project: &Project, node: NodeId, meant: &str) -> Finding {
    let (disk, directory) = (&project.disk, project.disk.parent(node));
    let is_taken =
        disk.known_listing(directory).is_none_or(|listing| listing.iter().any(|(name, _)| name == meant));
    let to = disk.relative(project.cwd, disk.child(directory, meant));
    let fix = if is_taken {
        Fix::Manual { text: format!("move its rules to {to}, and delete it") }
    } else {
        Fix::rename(to)
    };
    let message = format!("only a file named exactly {meant} is obeyed on every disk");
    Finding { code: FindingCode::Misnamed, path: disk.relative(project.cwd, node), message, fix }
}

async fn visible_target(policy: &Policy, link: NodeId) -> Option<Finding> {
    let (project, disk) = (&*policy.project, &policy.project.disk);
    let route = follow(project, disk.parent(link), &format!("./{}", disk.name(link))).await;
    let kind = route.kind.filter(|&kind| kind != Kind::Other && !disk.is_within(link, route.landing))?;
    let judgement = policy.judge(project.cwd, &disk.path(route.landing), Access::See).await;
    let message = format!(
        "the hidden link {} leads here, where an agent can read it",
        disk.relative(project.cwd, link)
    );
    judgement
        .decision
        .is_allowed()
        .then(|| to_hide(project, route.landing, kind, FindingCode::LinkTarget, message))
}

fn stale_copy(project: &Project, agent: &str, name: &str) -> Finding {
    Finding {
        code: FindingCode::StaleCopy,
        path: project.disk.relative(project.cwd, project.disk.child(project.root, name)),
        message: "its copy of the rules is out of date".to_owned(),
        fix: Fix::run("write it anew", &["agentsignore", "install", agent]),
    }
}

/// A finding that a line in the root's ignore file mends, if the path is in the project.
fn to_hide(project: &Project, node: NodeId, kind: Kind, code: FindingCode, message: String) -> Finding {
    let (disk, is_directory) = (&project.disk, kind == Kind::Directory);
    let existing = project.files.iter().map(|file| file.node).find(|&file| disk.parent(file) == project.root);
    let rules = existing.or(project.config.file_names.first().map(|name| disk.child(project.root, name)));
    let fix = match rules.filter(|_| disk.is_within(node, project.root)) {
        Some(rules) => {
            let from_root = disk.relative(project.root, node);
            let names: Vec<&str> = from_root.split('/').collect();
            let line = line_at(&project.ignore_files.location(project.root), &names, is_directory);
            Fix::add_line(disk.relative(project.cwd, rules), line)
        }
        None => Fix::Manual {
            text: "move it to the link's place, or name it in an ignore file above it".to_owned(),
        },
    };
    Finding {
        code,
        path: disk.relative(project.cwd, node) + if is_directory { "/" } else { "" },
        message,
        fix,
    }
}
