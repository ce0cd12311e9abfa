//! Why a path is hidden, for the person who owns the rules. None of this is for the model.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::filter::{FilterOptions, filter};
use super::walk::{Speller, open_listed, traverse};
use crate::access::Access;
use crate::disk::Alias;
use crate::error::{Code, Error};
use crate::matching::RuleLine;
use crate::policy::{Cause, Decision, Judgement, Policy, RuleId, Visibility};
use crate::project::{Project, Session};
use crate::waiting::side_by_side;

#[derive(Debug, Serialize)]
pub struct FollowedLink {
    pub path: String,
    pub target: String,
}

/// Paths in it are relative to the working directory.
#[derive(Debug, Default, Serialize)]
pub struct Explanation {
    pub ignored: bool,
    pub listed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
    /// Why it is refused or left out, where no rule says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<RuleLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matched: Option<String>,
    pub links: Vec<FollowedLink>,
}

impl Explanation {
    fn of_failure(error: &Error) -> Self {
        Self { ignored: true, code: Some(error.code), reason: Some(error.message.clone()), ..Self::default() }
    }
}

#[derive(Debug, Serialize)]
pub struct HiddenPath {
    pub path: String,
    pub explanation: Explanation,
}

/// The visibility of each of a list's paths, with the lines that decided them.
pub struct Classes {
    pub visibilities: Vec<Visibility>,
    /// For each path a place in `rules`, or -1.
    pub rule_numbers: Vec<i32>,
    pub rules: Vec<RuleLine>,
}

pub async fn explain(session: &Session, path: &str) -> Explanation {
    match Policy::open(session, path).await {
        Ok(mut policy) => {
            let cwd = policy.project.cwd;
            session.config.ignore_vcs.then(|| policy.heed_gitignores(cwd));
            present(&policy.project, policy.judge(cwd, path, Access::See).await)
        }
        Err(error) => Explanation::of_failure(&error),
    }
}

/// Each refused entry of a directory that is not itself refused, and each directory that cannot be judged.
pub async fn walk_hidden(session: &Session, directory: &str) -> Result<Vec<HiddenPath>, Error> {
    let mut policy = Policy::open(session, "").await?;
    let listed = open_listed(&mut policy, directory, false).await?;
    let (speller, mut found) = (Speller::new(session, directory), Vec::new());
    traverse(&policy.rules_only(), directory, listed, None).await?.visit(&mut |visit| {
        let refusal = if let Decision::Refused(error) = visit.decision { Some(&**error) } else { None };
        if visit.failure.is_some() || !visit.decision.is_allowed() {
            let explanation = visit.failure.or(refusal).map(Explanation::of_failure).unwrap_or_default();
            found.push(HiddenPath {
                path: [speller.prefix_for(visit.path).0, visit.path].concat(),
                explanation,
            });
        }
    });
    let policy = &policy;
    // A traversal keeps decisions alone, so each path is judged again for its links and its match.
    let tasks = found.iter_mut().map(|hidden| async move {
        let judgement = policy.judge(policy.project.cwd, &hidden.path, Access::See).await;
        if !judgement.decision.is_allowed() {
            hidden.explanation = present(&policy.project, judgement);
        }
    });
    side_by_side(tasks, drop).await;
    Ok(found)
}

pub async fn classify(session: &Session) -> Result<Classes, Error> {
    let (policy, filtered) =
        filter(session, &FilterOptions { notes_rules: true, ..FilterOptions::default() }).await?;
    let (mut rules, mut numbers, mut last) = (Vec::new(), FxHashMap::default(), (None, -1));
    let number = |rule: Option<RuleId>| {
        if let Some(id) = rule.filter(|_| rule != last.0) {
            let line = policy.project.ignore_files.source(id.source).rules.reading(id.reading).line;
            let number = *numbers.entry((id.source, line)).or_insert_with(|| {
                let Some(found) = rule_line(&policy.project, id) else { return -1 };
                rules.push(found);
                rules.len() as i32 - 1
            });
            last = (rule, number);
        }
        if rule.is_some() { last.1 } else { -1 }
    };
    let rule_numbers = filtered.rules.into_iter().flatten().map(number).collect();
    Ok(Classes { visibilities: filtered.visibilities, rule_numbers, rules })
}

/// `None` for a rule that no line says.
pub fn rule_line(project: &Project, id: RuleId) -> Option<RuleLine> {
    let source = project.ignore_files.source(id.source);
    let reading = source.rules.reading(id.reading);
    let pattern = source.rules.rules.typed(reading).to_owned();
    Some(RuleLine { file: Some(project.file_name(source.origin)?), line: reading.line, pattern })
}

fn present(project: &Project, judgement: Judgement) -> Explanation {
    let decision = &judgement.decision;
    let mut explanation = match decision {
        Decision::Refused(error) => Explanation::of_failure(error),
        _ => Explanation {
            ignored: !decision.is_allowed(),
            listed: decision.visibility() == Visibility::Visible,
            code: decision.refusal().map(|refusal| refusal.code),
            ..Explanation::default()
        },
    };
    if let Some((cause, alias)) = decision.cause().zip(judgement.matched.as_ref()) {
        explanation.rule = cause.rule.and_then(|id| rule_line(project, id));
        let reason = if cause.rule.is_some() {
            "it is an ignore file, or what one links to"
        } else {
            "it is git's own"
        };
        explanation.reason = explanation.rule.is_none().then(|| reason.to_owned());
        explanation.matched = Some(matched_path(project, cause, alias, judgement.is_directory));
    }
    for (node, target) in judgement.routes.into_iter().flat_map(|route| route.links) {
        let path = project.disk.relative(project.cwd, node);
        if explanation.links.iter().all(|link| link.path != path) {
            explanation.links.push(FollowedLink { path, target });
        }
    }
    explanation
}

/// The name of the path, or the directory above it, that a cause matched.
fn matched_path(project: &Project, cause: Cause, alias: &Alias, is_directory: bool) -> String {
    let disk = &project.disk;
    let whole = alias.names.iter().fold(alias.directory, |node, name| disk.child(node, name));
    let matched = disk.upwards(whole).find(|&node| disk.depth(node) <= cause.depth).unwrap_or(whole);
    let path = Some(disk.relative(project.cwd, matched)).filter(|path| !path.is_empty());
    path.unwrap_or_else(|| ".".to_owned()) + if matched != whole || is_directory { "/" } else { "" }
}
