//! The verdict on one operation, in words that give nothing away.

use super::judge::{Judgement, TakenAs};
use super::session::Session;
use crate::disk::{Disk, Kind, NodeId, Step, Waiting, gather};
use crate::error::{Code, Error};
use crate::paths::Spelling;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    ListDirectory,
    DirectoryTree,
    SearchFilesContent,
    ReadFile,
    ReadMultipleFiles,
    WriteFile,
    EditFile,
    CreateDirectory,
    RemoveDirectory,
}

impl Operation {
    /// In the order in which the TypeScript binding numbers them.
    pub const ALL: [(Self, &str); 9] = [
        (Self::ListDirectory, "list_directory"),
        (Self::DirectoryTree, "directory_tree"),
        (Self::SearchFilesContent, "search_files_content"),
        (Self::ReadFile, "read_file"),
        (Self::ReadMultipleFiles, "read_multiple_files"),
        (Self::WriteFile, "write_file"),
        (Self::EditFile, "edit_file"),
        (Self::CreateDirectory, "create_directory"),
        (Self::RemoveDirectory, "remove_directory"),
    ];

    pub fn takes_only_directories(self) -> bool {
        matches!(
            self,
            Self::ListDirectory | Self::DirectoryTree | Self::CreateDirectory | Self::RemoveDirectory
        )
    }

    pub fn takes_a_list(self) -> bool {
        matches!(self, Self::ReadMultipleFiles | Self::CreateDirectory | Self::RemoveDirectory)
    }

    pub(super) fn taken(self) -> TakenAs {
        match self {
            Self::CreateDirectory => TakenAs::NewDirectory,
            _ if self.takes_only_directories() => TakenAs::Directory,
            _ => TakenAs::File,
        }
    }

    fn lists(self) -> bool {
        matches!(self, Self::ListDirectory | Self::DirectoryTree | Self::SearchFilesContent)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The absolute path to open; for a move, its two ends.
    Allowed(Vec<String>),
    /// `argument` is 1 for a move's destination, else 0.
    Refused { error: Error, argument: usize },
}

impl Verdict {
    pub(super) fn refused(path: &str, argument: usize, cause: &Error) -> Self {
        Self::Refused { error: refusal(path, cause), argument }
    }
}

pub(super) fn refusal(path: &str, cause: &Error) -> Error {
    let shown = match path.char_indices().nth(200).filter(|_| cause.code == Code::InvalidPath) {
        Some((cut, _)) => format!("{}…", &path[..cut]),
        None => path.to_owned(),
    };
    let predicate = match cause.code {
        Code::Ignored => "is excluded by .agentsignore".to_owned(),
        Code::HoldsHidden => {
            "cannot be removed or moved because of what .agentsignore says of its contents".to_owned()
        }
        Code::OutsideRoots => cause.message.trim_start_matches("it ").to_owned(),
        Code::InvalidPath => format!("is not valid: {}", cause.message),
        Code::Unresolvable => format!("cannot be resolved: {}", cause.message),
        Code::RulesUnreadable => format!("is refused, since its rules are not known: {}", cause.message),
    };
    Error::new(cause.code, format!("path \"{shown}\" {predicate}"))
}

impl Session {
    /// For every operation but `remove_directory`, whose verdict is a [`super::Relocation`]'s.
    pub fn check(&mut self, operation: Operation, path: &str) -> Result<Verdict, Waiting> {
        let mut judgement = self.judge_argument(path, operation.taken())?;
        if operation.lists() && judgement.refusal.is_none() {
            judgement.refusal = self.own_rules_failure(judgement.routes[0].landing)?;
        }
        Ok(match judgement.discreet_refusal() {
            Some(cause) => Verdict::refused(path, 0, &cause),
            None => Verdict::Allowed(vec![self.disk.path(judgement.routes[0].landing) + &judgement.stream]),
        })
    }

    /// Whether reading a path is refused.
    pub fn ignores(&mut self, path: &str) -> Result<bool, Waiting> {
        Ok(self.judge_argument(path, TakenAs::Spelled)?.refusal.is_some())
    }

    /// The directories to make, from the top down, before something can be put at an allowed path.
    pub fn missing_directories(&mut self, resolved: &str) -> Step<Vec<String>> {
        let config = &self.guard.config;
        let (volume, mut names) = Spelling::parse_absolute(resolved, config.platform)?;
        names.pop();
        let volume = self.disk.volume(Disk::REAL, &volume);
        let route = self.disk.resolve(volume, &names, config.trusting_manner())?;
        route.failure.map_or(Ok(()), Err)?;
        let mut missing = Vec::new();
        for node in self.disk.downwards(route.landing) {
            if self.disk.kind(node)? != Some(Kind::Directory) {
                missing.push(self.disk.path(node));
            }
        }
        Ok(missing)
    }

    /// Judges a path from the caller. A project that cannot be judged refuses it.
    pub(super) fn judge_argument(&mut self, path: &str, taken: TakenAs) -> Result<Judgement, Waiting> {
        self.foresee(path)?;
        match gather(self.project())? {
            Ok(project) => self.judge(&project, project.cwd, path, taken, project.roots.as_deref()),
            Err(error) => Ok(Judgement { refusal: Some(error), ..Judgement::default() }),
        }
    }

    fn own_rules_failure(&mut self, directory: NodeId) -> Result<Option<Error>, Waiting> {
        let Some(project) = self.project.clone() else { return Ok(None) };
        Ok(self
            .secret_scope(&project, directory)?
            .bar
            .clone()
            .and_then(Result::err)
            .map(|error| Error::clone(&error)))
    }
}

impl Judgement {
    /// The refusal, without the place of an unreadable file if a link led there.
    pub(super) fn discreet_refusal(&self) -> Option<Error> {
        let refusal = self.refusal.as_ref()?;
        let is_telling =
            refusal.code == Code::RulesUnreadable && self.routes.iter().any(|route| !route.links.is_empty());
        Some(if is_telling { Error::rules_unreadable("it cannot be read") } else { refusal.clone() })
    }
}
