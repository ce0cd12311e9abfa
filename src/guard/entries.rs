//! What a listing shows of one directory's entries.

use std::rc::Rc;

use super::check::refusal;
use super::judge::{Judgement, TakenAs};
use super::project::Project;
use super::scope::{Cause, Scope, excluding};
use super::session::Session;
use crate::disk::{Kind, Listing, NodeId, Route, Step, Waiting, gather};
use crate::error::{Code, Error};
use crate::glob::{Case, Name};
use crate::paths::PlainName;

/// In the order in which the TypeScript binding numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Visible,
    /// Left out of listings, but not refused.
    Gitignored,
    Hidden,
    /// Refused because it cannot be judged, or lies outside the roots.
    Refused,
}

#[derive(Clone, Copy)]
pub struct Standing {
    pub visibility: Visibility,
    /// The line that decided, a `!` line included.
    pub cause: Option<Cause>,
}

impl Standing {
    const REFUSED: Self = Self { visibility: Visibility::Refused, cause: None };

    pub fn of(secret: Option<Cause>, git: Option<Cause>) -> Self {
        match (excluding(secret), excluding(git)) {
            (Some(_), _) => Self { visibility: Visibility::Hidden, cause: secret },
            (_, Some(_)) => Self { visibility: Visibility::Gitignored, cause: git },
            _ => Self { visibility: Visibility::Visible, cause: secret.or(git) },
        }
    }
}

/// A directory that is being listed.
#[derive(Clone)]
pub struct Place {
    pub node: NodeId,
    /// The scopes of its other names, by way of links.
    pub aliases: Vec<Rc<Scope>>,
}

/// The scopes that judge a directory's entries.
pub struct Scopes {
    pub node: NodeId,
    secret: Rc<Scope>,
    git: Option<Rc<Scope>>,
    /// An entry here may be a nearest file's directory, which its parent's rules do not judge.
    is_above_project: bool,
}

impl Scopes {
    /// The standing of a plain name that is not a link, unless more must be asked.
    #[inline]
    pub fn try_judge(&self, name: Name, is_directory: bool, case: Case) -> Option<Standing> {
        if self.is_above_project {
            return None;
        }
        let secret = self.secret.try_judge(name, is_directory, case)?;
        let git = match &self.git {
            Some(git) if excluding(secret).is_none() => git.try_judge(name, is_directory, case)?,
            _ => None,
        };
        Some(Standing::of(secret, git))
    }

    pub fn failure(&self) -> Option<&Error> {
        self.secret.bar.as_ref()?.as_ref().err().map(|error| &**error)
    }
}

impl Session {
    /// Judges the directory that a listing is of, and fails if it is refused.
    pub(super) fn open_place(&mut self, project: &Project, path: &str) -> Step<(Place, Judgement)> {
        let judgement =
            self.judge(project, project.cwd, path, TakenAs::Directory, project.roots.as_deref())?;
        if let Some(cause) = judgement.discreet_refusal() {
            return Err(refusal(path, &cause).into());
        }
        let place = self.place_of(project, &judgement.routes)?;
        self.listed = Some(place.node);
        Ok((place, judgement))
    }

    /// The directory that the first route lands in.
    pub(super) fn place_of(&mut self, project: &Project, routes: &[Route]) -> Result<Place, Waiting> {
        let mut place = Place { node: routes[0].landing, aliases: Vec::new() };
        for route in routes {
            for alias in &route.aliases {
                let scope = self.secret_scope(project, alias.directory)?;
                place.aliases.push(self.enter_all(scope, &alias.names)?);
            }
            if route.landing != place.node {
                place.aliases.push(self.secret_scope(project, route.landing)?);
            }
        }
        Ok(place)
    }

    pub(super) fn scopes(
        &mut self,
        project: &Project,
        node: NodeId,
        with_git: bool,
    ) -> Result<Scopes, Waiting> {
        let secret = self.secret_scope(project, node);
        let is_hidden = secret.as_ref().is_ok_and(|scope| scope.bar.is_some());
        let git = (with_git && self.guard.config.ignore_vcs && !is_hidden)
            .then(|| self.git_scope(project, node))
            .transpose()?;
        let is_above_project = project
            .nearest
            .iter()
            .flatten()
            .any(|&nearest| nearest != node && self.disk.parent(nearest) == node);
        Ok(Scopes { node, secret: secret?, git, is_above_project })
    }

    /// `kind` is taken on trust, so an entry that is not a link costs no question to the host.
    pub(super) fn judge_entry(
        &mut self,
        project: &Project,
        (scopes, aliases): (&Scopes, &[Rc<Scope>]),
        name: &str,
        kind: Kind,
        roots: Option<&[NodeId]>,
    ) -> Result<Standing, Waiting> {
        let config = &self.guard.config;
        let mut is_directory = kind == Kind::Directory;
        let plain = PlainName::new(name, config.platform).filter(|_| kind != Kind::Symlink);
        let quick = plain.and_then(|name| {
            scopes.try_judge(Name::of_plain(name, &mut self.scratch), is_directory, config.case)
        });
        let standing = match quick {
            Some(standing) => standing,
            None => {
                self.disk.listed_child(scopes.node, name, kind);
                let judgement =
                    self.judge(project, scopes.node, &format!("./{name}"), TakenAs::Spelled, roots)?;
                is_directory = judgement.is_directory;
                self.standing_of(project, &judgement, scopes.git.is_some())?
            }
        };
        for alias in aliases
            .iter()
            .filter(|_| matches!(standing.visibility, Visibility::Visible | Visibility::Gitignored))
        {
            match gather(self.judge_name(alias, name, is_directory))? {
                Ok(cause) if excluding(cause).is_some() => return Ok(Standing::of(cause, None)),
                Ok(_) => {}
                Err(_) => return Ok(Standing::REFUSED),
            }
        }
        Ok(standing)
    }

    pub(super) fn standing_of(
        &mut self,
        project: &Project,
        judgement: &Judgement,
        with_git: bool,
    ) -> Result<Standing, Waiting> {
        let git = match &judgement.refusal {
            Some(refusal) if refusal.code != Code::Ignored => return Ok(Standing::REFUSED),
            None if with_git => self.judge_for_git(project, &judgement.routes[0], judgement.is_directory)?,
            _ => None,
        };
        let cause = |finding: &(Cause, _)| finding.0;
        Ok(Standing::of(judgement.finding.as_ref().map(cause), git.as_ref().map(cause)))
    }

    /// The standing of each of the entries, which the caller has listed in `directory`.
    pub fn filter_entries(&mut self, directory: &str, entries: &[(String, Kind)]) -> Step<Vec<Visibility>> {
        let project = self.project()?;
        let (place, _) = self.open_place(&project, directory)?;
        let scopes = self.scopes(&project, place.node, true)?;
        scopes.failure().map_or(Ok(()), |error| Err(error.clone()))?;
        let judge = |&(ref name, kind): &(String, Kind)| match Listing::can_hold(name) {
            true => {
                self.judge_entry(&project, (&scopes, &place.aliases), name, kind, project.roots.as_deref())
            }
            false => Ok(Standing::REFUSED),
        };
        // Every entry is tried before any wait is passed on, so that their questions go out together.
        let standings: Vec<_> = entries.iter().map(judge).collect();
        standings.into_iter().map(|standing| Ok(standing?.visibility)).collect()
    }
}
