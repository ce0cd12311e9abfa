//! The questions that this crate asks of the disk and the guard, and the answers so far.
//!
//! Work that lacks an answer notes its question and goes on as best it can, so that one round gathers many
//! questions. Its result is thrown away, and it is done again once they are answered.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::paths;

/// What a command does to a path. Each is one of the guard's methods.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Read,
    Write,
    Delete,
    MoveTo(String),
    CopyTo(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// Of a path itself, not of a link's target.
    Stat(String),
    List(String),
    Contents(String),
    /// The project's hidden files, but for generated ones.
    HiddenFiles,
    /// Its other files, but for generated ones.
    ReadableFiles,
    /// The guard's verdict.
    Check(Action, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Directory,
    Symlink,
    Other,
}

#[derive(Clone, Debug)]
pub struct Stat {
    pub kind: Kind,
    /// Zero if the host does not say.
    pub size: usize,
    /// In milliseconds since 1970. Zero if the host does not say.
    pub modified: f64,
    /// Changes when the file does. Empty if the host does not say.
    pub version: Rc<str>,
}

/// A directory's entries, sorted by name.
#[derive(Debug)]
pub struct Listing {
    pub(crate) entries: Vec<(String, Kind)>,
    pub(crate) longest_name: usize,
}

impl Listing {
    pub fn new(mut entries: Vec<(String, Kind)>) -> Self {
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Self { longest_name: entries.iter().map(|(name, _)| name.len()).max().unwrap_or(0), entries }
    }

    pub(crate) fn kind_of(&self, name: &[u8]) -> Option<Kind> {
        let at = self.entries.binary_search_by(|(entry, _)| entry.bytes().cmp(name.iter().copied())).ok()?;
        Some(self.entries[at].1)
    }
}

#[derive(Clone, Debug)]
pub enum Answer {
    /// The path is absent or cannot be read, or the guard allows the action.
    Nothing,
    Stat(Stat),
    Listing(Rc<Listing>),
    Contents(Rc<Vec<u8>>),
    Paths(Rc<Vec<String>>),
    /// The guard's code.
    Refused(Rc<str>),
}

/// There are questions to answer first.
#[derive(Debug, PartialEq, Eq)]
pub struct Pending;

#[derive(Default)]
pub struct Facts {
    /// `None` while a question is open.
    answers: FxHashMap<Question, Option<Answer>>,
    open: Vec<Question>,
}

impl Facts {
    /// Hands over the open questions. Each must be answered before the work goes on.
    pub fn take_questions(&mut self) -> Vec<Question> {
        std::mem::take(&mut self.open)
    }

    pub fn answer(&mut self, question: Question, answer: Answer) {
        self.answers.insert(question, Some(answer));
    }

    /// Whether the work so far had every answer that it needed.
    pub(crate) fn settled(&self) -> Result<(), Pending> {
        if self.open.is_empty() { Ok(()) } else { Err(Pending) }
    }

    pub(crate) fn count(&self) -> usize {
        self.answers.len()
    }

    pub(crate) fn forget_contents(&mut self) {
        self.answers.retain(|question, _| !matches!(question, Question::Contents(_)));
    }

    pub(crate) fn ask(&mut self, question: Question) -> Answer {
        if let Some(answer) = self.answers.get(&question) {
            return answer.clone().unwrap_or(Answer::Nothing);
        }
        self.open.push(question.clone());
        self.answers.insert(question, None);
        Answer::Nothing
    }

    /// Takes out each `..`, which not every host knows, up to one that follows a link.
    pub(crate) fn for_host(&mut self, path: &str) -> String {
        if !path.contains("/..") || path.len() > paths::MAX_PATH_BYTES {
            return path.to_owned();
        }
        let mut names = path.split('/');
        let mut plain = paths::child(names.next().unwrap_or_default(), "");
        for name in names {
            if name != ".." {
                plain = paths::child(&plain, name);
            } else if matches!(
                self.ask(Question::Stat(plain.clone())),
                Answer::Stat(Stat { kind: Kind::Symlink, .. })
            ) {
                return path.to_owned();
            } else if let Some(parent) = paths::parent(&plain) {
                plain = parent.to_owned();
            }
        }
        plain
    }

    pub(crate) fn stat(&mut self, path: &str) -> Option<Stat> {
        let path = self.for_host(path);
        if let Answer::Stat(stat) = self.ask(Question::Stat(path)) { Some(stat) } else { None }
    }

    pub(crate) fn list(&mut self, path: &str) -> Option<Rc<Listing>> {
        let path = self.for_host(path);
        if let Answer::Listing(listing) = self.ask(Question::List(path)) { Some(listing) } else { None }
    }

    /// `None` unless it is a regular file of at most `max_size` bytes.
    pub(crate) fn contents(&mut self, path: &str, max_size: usize) -> Option<Rc<Vec<u8>>> {
        self.stat(path).filter(|stat| stat.kind == Kind::File && stat.size <= max_size)?;
        let path = self.for_host(path);
        match self.ask(Question::Contents(path)) {
            Answer::Contents(bytes) if bytes.len() <= max_size => Some(bytes),
            _ => None,
        }
    }

    pub(crate) fn paths(&mut self, survey: Question) -> Rc<Vec<String>> {
        if let Answer::Paths(paths) = self.ask(survey) { paths } else { Rc::default() }
    }

    /// The guard's code, if it refuses.
    pub(crate) fn refusal(&mut self, action: Action, path: String) -> Option<Rc<str>> {
        if let Answer::Refused(code) = self.ask(Question::Check(action, path)) { Some(code) } else { None }
    }

    /// Follows a link.
    pub(crate) fn is_directory(&mut self, path: &str) -> bool {
        match self.stat(path).map(|stat| stat.kind) {
            Some(Kind::Symlink) => self.list(path).is_some(),
            kind => kind == Some(Kind::Directory),
        }
    }

    /// The top of the git working tree that holds `directory`.
    pub(crate) fn git_top(&mut self, directory: &str) -> Option<String> {
        std::iter::successors(Some(directory), |directory| paths::parent(directory))
            .find(|directory| self.stat(&paths::child(directory, ".git")).is_some())
            .map(str::to_owned)
    }
}
