//! Why a path is hidden, for the person who owns the rules. None of this is for the model.

use serde::Serialize;

use super::entries::Visibility;
use super::judge::TakenAs;
use super::project::Project;
use super::scope::{Cause, Origin, excluding};
use super::session::Session;
use super::walk::Walk;
use crate::disk::{Alias, Halt, Step, Waiting};
use crate::error::{Code, Error};
use crate::matching::RuleLine;

#[derive(Debug, Serialize)]
pub struct Link {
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
    pub links: Vec<Link>,
}

#[derive(Debug, Serialize)]
pub struct HiddenPath {
    pub path: String,
    pub explanation: Explanation,
}

impl Explanation {
    fn of_failure(error: &Error) -> Self {
        Self { ignored: true, code: Some(error.code), reason: Some(error.message.clone()), ..Self::default() }
    }
}

impl Session {
    pub fn explain(&mut self, path: &str) -> Result<Explanation, Waiting> {
        let judgement = self.judge_argument(path, TakenAs::Spelled)?;
        let code = judgement.refusal.as_ref().map(|refusal| refusal.code);
        let mut explanation =
            Explanation { ignored: code.is_some(), listed: code.is_none(), code, ..Explanation::default() };
        let Some(project) = self.project.clone() else {
            return Ok(Explanation {
                reason: judgement.refusal.map(|refusal| refusal.message),
                ..explanation
            });
        };
        let mut finding = judgement.finding;
        match judgement.refusal {
            Some(refusal) if refusal.code != Code::Ignored => {
                (explanation.reason, finding) = (Some(refusal.message), None)
            }
            Some(_) => {}
            None => {
                let git = self.judge_for_git(&project, &judgement.routes[0], judgement.is_directory)?;
                explanation.listed = excluding(git.as_ref().map(|(cause, _)| *cause)).is_none();
                finding = if explanation.listed { finding.or(git) } else { git };
            }
        }
        if let Some((cause, alias)) = finding {
            explanation.rule =
                cause.rule.and_then(|(source, reading)| self.rule_line(&project, source, reading));
            let ruleless = if cause.rule.is_some() {
                "it is an ignore file, or what one links to"
            } else {
                "it is git's own"
            };
            explanation.reason = explanation.rule.is_none().then(|| ruleless.to_owned());
            explanation.matched = Some(self.matched(&project, cause, &alias, judgement.is_directory));
        }
        for (node, target) in judgement.routes.into_iter().flat_map(|route| route.links) {
            let path = self.disk.relative(project.cwd, node);
            if explanation.links.iter().all(|link| link.path != path) {
                explanation.links.push(Link { path, target });
            }
        }
        Ok(explanation)
    }

    /// `None` for a rule that no line says.
    pub(super) fn rule_line(&self, project: &Project, source: u32, reading: u32) -> Option<RuleLine> {
        let source = &self.sources[source as usize];
        let reading = source.rules.reading(reading);
        let pattern = source.rules.rules.typed(reading).to_owned();
        Some(RuleLine { file: Some(self.file_name(project, source.origin)?), line: reading.line, pattern })
    }

    pub(super) fn file_name(&self, project: &Project, origin: Origin) -> Option<String> {
        match origin {
            Origin::File(node) => Some(self.disk.relative(project.cwd, node)),
            Origin::ExtraRules => Some("extraRules".to_owned()),
            Origin::IgnoreFile | Origin::Excludes => None,
        }
    }

    fn matched(&mut self, project: &Project, cause: Cause, alias: &Alias, is_directory: bool) -> String {
        let whole = alias.names.iter().fold(alias.directory, |node, name| self.disk.child(node, name));
        let matched =
            self.disk.upwards(whole).find(|&node| self.disk.depth(node) <= cause.depth).unwrap_or(whole);
        let path = Some(self.disk.relative(project.cwd, matched)).filter(|path| !path.is_empty());
        path.unwrap_or_else(|| ".".to_owned()) + if matched != whole || is_directory { "/" } else { "" }
    }
}

impl Walk {
    /// Each refused entry of a directory that is not itself refused, and each directory that cannot be judged.
    pub fn hidden(&mut self, session: &mut Session) -> Step<Vec<HiddenPath>> {
        let (traversal, prefix) = self.finish(session)?;
        let (mut found, mut is_waiting) = (Vec::new(), false);
        traversal.visit(&mut |visit| {
            if visit.failure.is_none() && visit.standing.visibility == Visibility::Visible {
                return;
            }
            let path = [&prefix, visit.path].concat();
            match visit
                .failure
                .map_or_else(|| session.explain(&path), |error| Ok(Explanation::of_failure(error)))
            {
                Ok(explanation) => found.push(HiddenPath { path, explanation }),
                Err(Waiting) => is_waiting = true,
            }
        });
        if is_waiting { Err(Halt::Waiting) } else { Ok(found) }
    }
}
