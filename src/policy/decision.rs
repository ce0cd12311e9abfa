//! What the guard can say of a name.

use std::rc::Rc;

use crate::disk::{Alias, NodeId, Route};
use crate::error::{Code, Error};
use crate::names;

/// One reading of one line, by the numbers of its source and of the reading there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RuleId {
    pub source: u32,
    pub reading: u32,
}

/// The match that decided a path.
#[derive(Clone, Copy)]
pub struct Cause {
    /// `None` for `.git`, which listings leave out with no rule.
    pub rule: Option<RuleId>,
    /// Of the path, or of the directory above it that was matched.
    pub depth: u32,
    /// It is not a `!` line.
    pub excludes: bool,
}

#[derive(Clone)]
pub enum Decision {
    /// With the `!` line that let it through, if one did.
    Visible(Option<Cause>),
    /// Left out of listings, but not refused.
    Gitignored(Cause),
    Hidden(Cause),
    /// It cannot be judged, or is refused for where it is. The message is the bare cause.
    Refused(Rc<Error>),
}

names! {
    /// A [`Decision`] without its reasons.
    pub enum Visibility {
        Visible = "visible",
        Gitignored = "gitignored",
        Hidden = "hidden",
        Refused = "refused",
    }
}

impl Decision {
    /// Joins what the ignore files say of a name with what git says.
    #[inline]
    pub fn of(own: Option<Cause>, git: Option<Cause>) -> Self {
        match (own, git) {
            (Some(cause), _) if cause.excludes => Self::Hidden(cause),
            (_, Some(cause)) if cause.excludes => Self::Gitignored(cause),
            _ => Self::Visible(own.or(git)),
        }
    }

    pub fn refused(error: Error) -> Self {
        Self::Refused(Rc::new(error))
    }

    #[inline]
    pub fn visibility(&self) -> Visibility {
        match self {
            Self::Visible(_) => Visibility::Visible,
            Self::Gitignored(_) => Visibility::Gitignored,
            Self::Hidden(_) => Visibility::Hidden,
            Self::Refused(_) => Visibility::Refused,
        }
    }

    #[inline]
    pub fn is_allowed(&self) -> bool {
        matches!(self, Self::Visible(_) | Self::Gitignored(_))
    }

    pub fn cause(&self) -> Option<Cause> {
        match self {
            Self::Visible(cause) => *cause,
            Self::Gitignored(cause) | Self::Hidden(cause) => Some(*cause),
            Self::Refused(_) => None,
        }
    }

    /// Why it is not allowed, as a bare cause.
    pub fn refusal(&self) -> Option<Error> {
        match self {
            Self::Visible(_) | Self::Gitignored(_) => None,
            Self::Hidden(_) => Some(Error::new(Code::Ignored, "it is hidden")),
            Self::Refused(error) => Some(Error::clone(error)),
        }
    }
}

/// The decision on a spelled path, with what was learned on the way.
pub struct Judgement {
    pub decision: Decision,
    /// The name of the path that the decision's cause matched.
    pub matched: Option<Alias>,
    /// Each way in which the path may be followed. The first is the one to open. Empty only if it is refused.
    pub routes: Vec<Route>,
    pub is_directory: bool,
    /// The `:stream` after its last name, on Windows.
    pub stream: String,
}

impl Judgement {
    pub fn of(decision: Decision) -> Self {
        Self { decision, matched: None, routes: Vec::new(), is_directory: false, stream: String::new() }
    }

    /// Itself if the path is allowed, else the bare cause.
    pub fn allowed(self) -> Result<Self, Error> {
        self.decision.refusal().map(|cause| self.discreet(cause)).map_or(Ok(self), Err)
    }

    /// A cause without the place of an unreadable file, if a link led there.
    pub fn discreet(&self, cause: Error) -> Error {
        let is_telling =
            cause.code == Code::RulesUnreadable && self.routes.iter().any(|it| !it.links.is_empty());
        if is_telling { Error::rules_unreadable("it cannot be read") } else { cause }
    }

    /// Of an allowed path: where it leads.
    pub fn landing(&self) -> NodeId {
        self.routes[0].landing
    }

    /// Of an allowed path: its last name, not followed if it is a link.
    pub fn entry(&self) -> NodeId {
        self.routes[0].entry.unwrap_or(self.landing())
    }
}
