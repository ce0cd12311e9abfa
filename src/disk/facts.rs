//! What the core asks a host, and what the host answers.

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use super::listing::{Listing, Strings};
use crate::error::Error;
use crate::names;
use crate::waiting::Reply;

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

    pub fn into_entry(self) -> Result<Option<Rc<Entry>>, Error> {
        if let Self::Entry(entry) = self { Ok(entry) } else { Err(self.into_error()) }
    }

    /// For an answer that is not of the kind that was asked for.
    pub fn into_error(self) -> Error {
        match self {
            Self::Failure(error) => Error::clone(&error),
            _ => Error::unresolvable("the host answered another question"),
        }
    }
}

/// A fact that is known or has been asked for. There is no way to read it but `.await`.
pub struct Fact<T>(State<T>);

enum State<T> {
    Known(T),
    Asked(Reply<Answer>, fn(Answer) -> Result<T, Error>),
}

impl<T> Fact<T> {
    pub fn known(value: T) -> Self {
        Self(State::Known(value))
    }

    /// `read` takes the fact out of the answer.
    pub fn asked(reply: Reply<Answer>, read: fn(Answer) -> Result<T, Error>) -> Self {
        Self(State::Asked(reply, read))
    }
}

impl<T: Clone> Future for Fact<T> {
    type Output = Result<T, Error>;

    #[inline(never)]
    fn poll(self: Pin<&mut Self>, _: &mut Context) -> Poll<Self::Output> {
        match &self.0 {
            State::Known(value) => Poll::Ready(Ok(value.clone())),
            State::Asked(reply, read) => reply.peek().cloned().map(read).map_or(Poll::Pending, Poll::Ready),
        }
    }
}
