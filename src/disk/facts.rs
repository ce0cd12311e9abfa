//! What the core asks a host, and what the host answers.

use std::rc::Rc;

use super::listing::{Listing, Strings};
use crate::error::Error;
use crate::names::names;

pub use super::listing::Kind;

/// What is at a path, without following a link.
#[derive(Clone, Debug)]
pub struct Entry {
    pub kind: Kind,
    pub target: Option<String>,
    /// The name as the disk has it, where the one asked for may be an alias.
    pub stored_name: Option<String>,
    pub size: Option<f64>,
    /// Changes whenever the contents do, unless within one tick of the disk's clock.
    pub version: Option<String>,
    /// In milliseconds since 1970.
    pub modified: Option<f64>,
}

impl Entry {
    pub fn of(kind: Kind) -> Self {
        Self { kind, target: None, stored_name: None, size: None, version: None, modified: None }
    }
}

names! {
    pub enum Question {
        /// What is at the path.
        Stat = "stat",
        /// The same, with its size, version and time.
        Version = "version",
        List = "list",
        /// The contents, cut just past the limit on an ignore file.
        Read = "read",
        ReadAll = "readAll",
        IgnoresCase = "ignoresCase",
        /// Whether it is a directory whose path has no link in it, and each name as the disk has it.
        IsReal = "isReal",
        /// Answered with any flag, once a moment has passed. It is about no path.
        Pause = "pause",
        /// The next of the paths that the call was given; none at their end. It is about no path.
        Paths = "paths",
    }
}

#[derive(Clone)]
pub enum Answer {
    /// `None` if nothing is there.
    Entry(Option<Rc<Entry>>),
    Listing(Rc<Listing>),
    Contents(Rc<[u8]>),
    /// `None` if the host cannot say.
    Flag(Option<bool>),
    Paths(Rc<Strings>),
    Failure(Rc<Error>),
}

impl Answer {
    /// `what` is a word for it that is safe to show. `cause` is for [`Error::cause`].
    pub fn host_failure(what: &str, cause: Option<u32>) -> Self {
        Self::Failure(Rc::new(Error { cause, ..Error::unresolvable(format!("the host answered: {what}")) }))
    }

    /// For an answer that is not of the kind that was asked for.
    pub fn into_error(self) -> Error {
        match self {
            Self::Failure(error) => Error::clone(&error),
            _ => Error::unresolvable("the host answered another question"),
        }
    }
}
