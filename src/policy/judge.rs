//! Decides a spelled path. One hidden name refuses it.

use std::rc::Rc;

use super::decision::{Cause, Decision, Judgement};
use super::gitignored::GitScopes;
use super::hidden::{HiddenScopes, Inside};
use super::linked_rules::check_is_out_of_reach;
use super::protected::check_can_change;
use super::routes::add_routes;
use super::scope::{Scope, excluding};
use crate::access::Access;
use crate::disk::{Alias, Failure, Kind, NodeId, Route};
use crate::error::{Code, Error};
use crate::paths::{Platform, Spelling};
use crate::project::{Project, Session};
use crate::waiting::Task;

pub const MAX_PATH_CHARACTERS: usize = 32_768;

/// A cause, and the name of the path that it matched.
type Match = (Cause, Alias);

pub struct Policy {
    pub project: Rc<Project>,
    hidden: Rc<HiddenScopes>,
    git: Option<GitScopes>,
    heeds_roots: bool,
}

impl Policy {
    /// Fails if the project's own rules cannot be known. `likely_path` is a hint, as for [`Session::project`].
    pub fn open<'a>(session: &'a Session, likely_path: &'a str) -> Task<'a, Result<Self, Error>> {
        Box::pin(async move {
            let project = Rc::new(session.project(likely_path).await?);
            for file in &project.files {
                check_is_out_of_reach(&project, file).await?;
            }
            let hidden = Rc::new(HiddenScopes::new(project.clone()));
            Ok(Self { heeds_roots: project.is_confined(), project, hidden, git: None })
        })
    }

    /// Has it also tell what git ignores. `listed` is shown even if git ignores it.
    pub fn heed_gitignores(&mut self, listed: NodeId) {
        self.git = Some(GitScopes::new(self.project.clone(), listed));
    }

    /// One that knows only the ignore files: neither the roots nor git.
    pub fn rules_only(&self) -> Self {
        Self { project: self.project.clone(), hidden: self.hidden.clone(), git: None, heeds_roots: false }
    }

    pub fn is_outside_roots(&self, node: NodeId) -> bool {
        self.heeds_roots && !self.project.is_inside_roots(node)
    }

    /// What the ignore files say inside a real directory.
    pub async fn inside(&self, directory: NodeId) -> Inside {
        self.hidden.inside(directory).await
    }

    /// Whether [`Self::inside`] has been worked out for a directory, which is therefore real.
    pub fn has_scope(&self, directory: NodeId) -> bool {
        self.hidden.has_scope(directory)
    }

    /// What git ignores inside a real directory, if that is heeded.
    pub async fn git_scope(&self, directory: NodeId) -> Option<Rc<Scope>> {
        Some(self.git.as_ref()?.scope(directory).await)
    }

    /// The decision on one access. `here` is the real directory that a relative path starts in.
    pub fn judge<'a>(&'a self, here: NodeId, path: &'a str, access: Access) -> Task<'a, Judgement> {
        Box::pin(async move {
            let mut judgement = Judgement::of(Decision::Visible(None));
            match self.find_match(&mut judgement, here, path, access).await {
                Ok(found) => (judgement.decision, judgement.matched) = found,
                Err(error) => judgement.decision = Decision::refused(error),
            }
            judgement
        })
    }

    /// Fills in what is learned on the way. A hidden name outranks any failure, which could tell what is there.
    async fn find_match(
        &self,
        judgement: &mut Judgement,
        here: NodeId,
        path: &str,
        access: Access,
    ) -> Result<(Decision, Option<Alias>), Error> {
        check_is_valid(path)?;
        let platform = self.project.config.platform;
        let readings = Spelling::readings(path, platform)?;
        judgement.stream = readings[0].stream.to_owned();
        let (mut is_outside, mut stays_outside) = (false, false);
        for (number, reading) in readings.iter().enumerate() {
            let first = judgement.routes.len();
            add_routes(&mut judgement.routes, &self.project, here, reading, path.starts_with('~')).await;
            let route = &judgement.routes[first];
            // Where the platform is unknown, the host may open either reading.
            if (number == 0 || platform == Platform::Unknown) && self.is_outside_roots(route.landing) {
                is_outside = true;
                stays_outside |= route.aliases.iter().all(|alias| self.is_outside_roots(alias.directory));
            }
        }
        let hidden = |(cause, alias): Match| Ok((Decision::Hidden(cause), Some(alias)));

        // What a path does after a look inside a hidden directory would tell which names are there.
        for &directory in judgement.routes.iter().flat_map(|route| &route.searched) {
            if !self.is_outside_roots(directory)
                && let Some(cause) = self.inside(directory).await.scope.exclusion()
            {
                return hidden((cause, Alias { directory, names: Vec::new() }));
            }
        }
        // Nothing is told of what the rules or the disk hold out there.
        if stays_outside {
            return Err(outside_roots());
        }

        let (mut own, mut failure) = (None, None);
        for (number, route) in judgement.routes.iter().enumerate() {
            let TakenAs { file, directory } = taken_as(route.kind, &readings, access);
            judgement.is_directory |= number == 0 && !file;
            for is_directory in [file.then_some(false), directory.then_some(true)].into_iter().flatten() {
                match self.match_route(route, is_directory, access).await {
                    Ok(Some(found)) if found.0.excludes => return hidden(found),
                    Ok(found) => own = own.or(found),
                    Err(error) => failure = failure.or(Some(error)),
                }
            }
            match &route.failure {
                // A link that goes round leads to nothing, so it can be taken away.
                Some(Failure::Loop) if access == Access::Remove && route.entry.is_some() => {}
                other => failure = failure.or_else(|| other.clone().map(Failure::into_error)),
            }
        }
        is_outside.then(outside_roots).or(failure).map_or(Ok(()), Err)?;
        for route in judgement.routes.iter().filter(|_| access.changes_the_disk()) {
            Box::pin(check_can_change(&self.project, route, access)).await?;
        }

        let git = match &self.git {
            Some(git) => git.matching(&judgement.routes[0], judgement.is_directory).await,
            None => None,
        };
        let decision = Decision::of(own.as_ref().map(|found| found.0), git.as_ref().map(|found| found.0));
        let decider = if matches!(decision, Decision::Gitignored(_)) { git } else { own.or(git) };
        Ok((decision, decider.map(|found| found.1)))
    }

    /// The first of a route's names that is hidden, else a `!` line that let one through.
    async fn match_route(
        &self,
        route: &Route,
        is_directory: bool,
        access: Access,
    ) -> Result<Option<Match>, Error> {
        let real = |node| Alias { directory: node, names: Vec::new() };
        let landing = route.failure.is_none().then(|| (real(route.landing), is_directory));
        // `mkdir -p a/../b` makes `a` too.
        let made =
            route.left.iter().filter(|_| access == Access::MakeDirectory).map(|&node| (real(node), true));
        let aliases = route.aliases.iter().map(|alias| (alias.clone(), is_directory));
        let (mut revealed, mut failure) = (None, None);
        for (alias, is_directory) in aliases.chain(landing).chain(made) {
            match self.match_name(&alias, is_directory).await {
                Ok(cause) if excluding(cause).is_some() => return Ok(cause.zip(Some(alias))),
                Ok(cause) => revealed = cause.zip(Some(alias)).or(revealed),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        failure.map_or(Ok(revealed), Err)
    }

    /// What the ignore files say of one name of a path. One with no `names` is the real path `directory`.
    async fn match_name(&self, alias: &Alias, is_directory: bool) -> Result<Option<Cause>, Error> {
        let (project, disk) = (&*self.project, &self.project.disk);
        let own_name;
        let (directory, names) = match (alias.directory, &alias.names[..]) {
            // The rules above the project do not judge its root.
            (node, []) if disk.depth(node) == 0 || project.shadows_at(node) => {
                return Ok(self.inside(node).await.scope.exclusion());
            }
            (node, []) => {
                own_name = [disk.name(node)];
                (disk.parent(node), &own_name[..])
            }
            other => other,
        };
        self.inside(directory).await.scope.matching_below(project, names, is_directory).await
    }
}

/// What a path is judged as, which matters to a rule such as `build/`. In doubt it is both.
#[derive(Debug, PartialEq, Eq)]
struct TakenAs {
    file: bool,
    directory: bool,
}

fn taken_as(kind: Option<Kind>, readings: &[Spelling], access: Access) -> TakenAs {
    let wants_directory = access.takes_only_directories();
    let is_marked = |reading: &Spelling| reading.marks_directory;
    // What is opened has no trailing slash, so only a path that is merely shown is sure to be what it says.
    let is_surely_directory = wants_directory || access == Access::See && readings.iter().all(is_marked);
    TakenAs {
        file: kind.map_or(!is_surely_directory, |kind| kind != Kind::Directory),
        directory: kind == Some(Kind::Directory) || wants_directory || readings.iter().any(is_marked),
    }
}

fn check_is_valid(path: &str) -> Result<(), Error> {
    if path.contains('\0') {
        return Err(Error::invalid_path("it has a NUL"));
    }
    if path.len() > MAX_PATH_CHARACTERS && path.chars().count() > MAX_PATH_CHARACTERS {
        return Err(Error::invalid_path("it is over 32,768 characters long"));
    }
    Ok(())
}

pub fn outside_roots() -> Error {
    Error::new(Code::OutsideRoots, "it is outside the directories that the tools may use")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_is_not_there_is_taken_for_what_the_access_and_its_spelling_allow() {
        let taken = |path, access| {
            let TakenAs { file, directory } =
                taken_as(None, &Spelling::readings(path, Platform::Posix).unwrap(), access);
            (file, directory)
        };
        assert_eq!(taken("a", Access::Write), (true, false));
        assert_eq!(taken("a/", Access::Write), (true, true));
        assert_eq!(taken("a/", Access::See), (false, true));
        assert_eq!(taken("a", Access::List), (false, true));
    }
}
