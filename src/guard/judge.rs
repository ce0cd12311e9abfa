//! Judges every name of a spelled path. One hidden name refuses it.

use std::rc::Rc;

use super::project::Project;
use super::scope::{Cause, Scope, excluding};
use super::session::Session;
use crate::disk::{Alias, Kind, NodeId, Route, Step, Waiting, gather};
use crate::error::{Code, Error};
use crate::paths::{Platform, Spelling};

pub const MAX_PATH_CHARACTERS: usize = 32_768;

/// What an operation takes its path for, which matters to a rule such as `build/`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TakenAs {
    /// For what it is, else for what its trailing slash says.
    Spelled,
    /// For a file even with a trailing slash, since the path that is opened has none.
    File,
    Directory,
    /// For a directory, as are those that it leaves again by `..`, which `mkdir -p` would make.
    NewDirectory,
}

#[derive(Default)]
pub struct Judgement {
    /// The first is the one to open. Empty only if the path is refused.
    pub routes: Vec<Route>,
    pub is_directory: bool,
    pub stream: String,
    /// Its message is the bare cause.
    pub refusal: Option<Error>,
    /// The line that decided, a `!` line included, and the name that it matched.
    pub finding: Option<(Cause, Alias)>,
}

impl Session {
    /// `here` is the real directory that a relative path starts in. `roots` confine where it may land.
    pub(super) fn judge(
        &mut self,
        project: &Project,
        here: NodeId,
        path: &str,
        taken: TakenAs,
        roots: Option<&[NodeId]>,
    ) -> Result<Judgement, Waiting> {
        let mut judgement = Judgement::default();
        judgement.refusal = gather(self.judge_into(&mut judgement, project, here, path, taken, roots))?.err();
        Ok(judgement)
    }

    fn judge_into(
        &mut self,
        judgement: &mut Judgement,
        project: &Project,
        here: NodeId,
        path: &str,
        taken: TakenAs,
        roots: Option<&[NodeId]>,
    ) -> Step<()> {
        if path.contains('\0') {
            return Err(Error::invalid_path("it has a NUL").into());
        }
        if path.len() > MAX_PATH_CHARACTERS && path.chars().count() > MAX_PATH_CHARACTERS {
            return Err(Error::invalid_path("it is over 32,768 characters long").into());
        }
        let platform = self.guard.config.platform;
        let readings = Spelling::readings(path, platform)?;
        let marks_directory = readings.iter().any(|reading| reading.marks_directory);
        let is_surely_marked = readings.iter().all(|reading| reading.marks_directory);
        judgement.stream = readings[0].stream.to_owned();
        let mut is_outside = false;
        for (number, reading) in readings.iter().enumerate() {
            let first = judgement.routes.len();
            self.add_routes(&mut judgement.routes, project, here, reading, path.starts_with('~'))?;
            // Where the platform is unknown, the host may open either reading.
            if let Some(roots) = roots.filter(|_| number == 0 || platform == Platform::Unknown) {
                let route = &judgement.routes[first];
                let is_inside = |node| roots.iter().any(|&root| self.disk.is_within(node, root));
                is_outside |= !is_inside(route.landing);
                // Nothing is told of what the rules or the disk hold out there.
                if !is_inside(route.landing) && !route.aliases.iter().any(|alias| is_inside(alias.directory))
                {
                    return Err(outside_roots().into());
                }
            }
        }

        let mut failure = None;
        for number in 0..judgement.routes.len() {
            let route = &judgement.routes[number];
            let wants_directory = matches!(taken, TakenAs::Directory | TakenAs::NewDirectory);
            let as_directory = route.kind == Some(Kind::Directory) || wants_directory || marks_directory;
            let as_file = route
                .kind
                .map_or(!wants_directory && (taken == TakenAs::File || !is_surely_marked), |kind| {
                    kind != Kind::Directory
                });
            judgement.is_directory |= number == 0 && !as_file;
            for (_, is_directory) in
                [(as_file, false), (as_directory, true)].into_iter().filter(|&(applies, _)| applies)
            {
                match gather(self.judge_route(project, route, is_directory, taken))? {
                    Ok(Some(finding)) if finding.0.excludes => {
                        judgement.finding = Some(finding);
                        return Err(Error::new(Code::Ignored, "it is hidden").into());
                    }
                    Ok(finding) => judgement.finding = judgement.finding.take().or(finding),
                    Err(error) => failure = failure.or(Some(error)),
                }
            }
            failure = failure.or(route.failure.clone());
        }
        is_outside.then(outside_roots).or(failure).map_or(Ok(()), |error| Err(error.into()))
    }

    /// The first name that is hidden, else a `!` line that let one through. Hidden outranks a failure.
    fn judge_route(
        &mut self,
        project: &Project,
        route: &Route,
        is_directory: bool,
        taken: TakenAs,
    ) -> Step<Option<(Cause, Alias)>> {
        let (mut reprieve, mut failure) = (None, None);
        let landing = route.failure.is_none().then_some((route.landing, is_directory));
        let left = route.left.iter().filter(|_| taken == TakenAs::NewDirectory).map(|&node| (node, true));
        let mut real_names = landing.into_iter().chain(left);
        let mut aliases = route.aliases.iter();
        loop {
            let (decided, alias) = if let Some(alias) = aliases.next() {
                let scope = self.secret_scope(project, alias.directory)?;
                (self.judge_names(scope, &alias.names, is_directory), alias)
            } else if let Some((node, is_directory)) = real_names.next() {
                (self.judge_node(project, node, is_directory), &Alias { directory: node, names: Vec::new() })
            } else {
                return failure.map_or(Ok(reprieve), |error: Error| Err(error.into()));
            };
            match gather(decided)? {
                Ok(cause) if excluding(cause).is_some() => return Ok(cause.zip(Some(alias.clone()))),
                Ok(cause) => reprieve = cause.map(|cause| (cause, alias.clone())).or(reprieve),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
    }

    /// What decides a path below a directory, by its names alone. `names` is not empty.
    pub(super) fn judge_names(
        &mut self,
        scope: Rc<Scope>,
        names: &[String],
        is_directory: bool,
    ) -> Step<Option<Cause>> {
        let (last, parents) = names.split_last().expect("an alias has at least its link's name");
        let scope = self.enter_all(scope, parents)?;
        self.judge_name(&scope, last, is_directory)
    }

    pub(super) fn enter_all(&mut self, scope: Rc<Scope>, names: &[String]) -> Result<Rc<Scope>, Waiting> {
        names.iter().try_fold(scope, |scope, name| self.enter(&scope, name).map(Rc::new))
    }
}

pub fn outside_roots() -> Error {
    Error::new(Code::OutsideRoots, "it is outside the directories that the tools may use")
}
