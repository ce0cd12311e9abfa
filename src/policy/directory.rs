//! Decides the entries of one directory, whose scopes are worked out once for all of them.

use std::rc::Rc;

use super::decision::{Decision, Judgement};
use super::judge::Policy;
use super::scope::{Scope, excluding};
use crate::access::Access;
use crate::disk::{Kind, Listing, NodeId, Route};
use crate::error::Error;
use crate::glob::{Case, Name};
use crate::paths::{PlainName, Platform};
use crate::waiting::{Task, side_by_side};

/// A real directory, as the caller reached it.
#[derive(Clone)]
pub struct Place {
    pub node: NodeId,
    /// Scopes that can only hide more: those of the names that it has by way of links, and a search's excludes.
    pub further_scopes: Vec<Rc<Scope>>,
}

impl Place {
    pub fn real(node: NodeId) -> Self {
        Self { node, further_scopes: Vec::new() }
    }

    /// Where the first route lands, under the names of all of them.
    pub fn of<'a>(policy: &'a Policy, routes: &'a [Route]) -> Task<'a, Self> {
        Box::pin(async move {
            let mut place = Self::real(routes[0].landing);
            for route in routes {
                for alias in &route.aliases {
                    let scope = policy.inside(alias.directory).await.scope;
                    place.further_scopes.push(scope.enter_all(&policy.project, &alias.names).await);
                }
                if route.landing != place.node {
                    place.further_scopes.push(policy.inside(route.landing).await.scope);
                }
            }
            place
        })
    }

    /// The place of an entry that is a directory.
    pub async fn subdirectory(&self, policy: &Policy, name: &str) -> Self {
        let mut place = Self::real(policy.project.disk.listed_child(self.node, name, Kind::Directory));
        for alias in &self.further_scopes {
            place.further_scopes.push(Rc::new(alias.enter(&policy.project, name).await));
        }
        place
    }
}

pub struct OpenDirectory {
    pub place: Place,
    hidden: Rc<Scope>,
    git: Option<Rc<Scope>>,
    /// The directory's scopes are not the whole story: it is outside the roots, or the project's root is in it.
    needs_whole_paths: bool,
    platform: Platform,
    case: Case,
}

impl OpenDirectory {
    pub fn open(policy: &Policy, place: Place) -> Task<'_, Self> {
        Box::pin(async move {
            let (project, node) = (&policy.project, place.node);
            let hidden = policy.inside(node).await.scope;
            let git = if hidden.is_open() { policy.git_scope(node).await } else { None };
            let holds_root =
                project.shadowing.iter().flatten().any(|&it| it != node && project.disk.parent(it) == node);
            let needs_whole_paths = holds_root || policy.is_outside_roots(node);
            Self {
                place,
                hidden,
                git,
                needs_whole_paths,
                platform: project.config.platform,
                case: project.config.case,
            }
        })
    }

    pub fn is_hidden(&self) -> bool {
        self.hidden.exclusion().is_some()
    }

    /// Fails if the rules in the directory are not known.
    pub fn check_rules(&self) -> Result<(), Error> {
        self.hidden.failure().cloned().map_or(Ok(()), Err)
    }

    /// What [`Self::decide`] gives, if that takes no question to the host. This is the only short cut.
    #[inline]
    pub fn try_decide(&self, name: PlainName, kind: Kind, scratch: &mut Vec<u8>) -> Option<Decision> {
        if self.needs_whole_paths || kind == Kind::Symlink {
            return None;
        }
        let name = Name::of_plain(name, scratch);
        let is_directory = kind == Kind::Directory;
        let mut own = self.hidden.try_matching(name, is_directory, self.case).ok()?;
        for alias in &self.place.further_scopes {
            own =
                excluding(own).or(excluding(alias.try_matching(name, is_directory, self.case).ok()?)).or(own);
        }
        let git = match &self.git {
            Some(git) if excluding(own).is_none() => git.try_matching(name, is_directory, self.case).ok()?,
            _ => None,
        };
        Some(Decision::of(own, git))
    }

    /// `kind` is taken on trust.
    pub async fn decide(&self, policy: &Policy, name: &str, kind: Kind) -> Decision {
        let project = &policy.project;
        project.disk.listed_child(self.place.node, name, kind);
        let Judgement { decision, is_directory, .. } =
            policy.judge(self.place.node, &format!("./{name}"), Access::See).await;
        for alias in self.place.further_scopes.iter().filter(|_| decision.is_allowed()) {
            match alias.matching(project, name, is_directory).await {
                Ok(Some(cause)) if cause.excludes => return Decision::Hidden(cause),
                Ok(_) => {}
                Err(error) => return Decision::refused(error),
            }
        }
        decision
    }

    /// The decision on each of some entries, in their order.
    pub async fn decide_all(
        &self,
        policy: &Policy,
        entries: &mut dyn Iterator<Item = (&str, Kind)>,
    ) -> Vec<Decision> {
        let mut decisions = Vec::with_capacity(entries.size_hint().0);
        let (mut slow, mut scratch) = (Vec::new(), Vec::new());
        for (name, kind) in entries {
            let quick = PlainName::new(name, self.platform)
                .and_then(|name| self.try_decide(name, kind, &mut scratch));
            decisions.push(quick.unwrap_or_else(|| {
                slow.extend(Listing::can_hold(name).then_some((decisions.len(), name, kind)));
                Decision::refused(Error::invalid_path("it cannot be an entry's name"))
            }));
        }
        let slow = slow
            .into_iter()
            .map(|(at, name, kind)| async move { (at, self.decide(policy, name, kind).await) });
        side_by_side(slow, |(at, decision)| decisions[at] = decision).await;
        decisions
    }
}
