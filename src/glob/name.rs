//! One name of a path, made ready for matching.

use std::cell::Cell;

use crate::paths::PlainName;
use crate::text::unicode::skeleton_in;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Sensitive,
    Insensitive,
    /// An exclusion matches either way and a `!` line only exactly, which is safe on either disk.
    Unknown,
    /// The host could say but has not been asked. The answer stands unless [`Query::needs_case`].
    Unprobed,
}

impl Case {
    pub fn from_option(ignore_case: Option<bool>) -> Self {
        ignore_case.map_or(Self::Unknown, |ignores| if ignores { Self::Insensitive } else { Self::Sensitive })
    }
}

#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub text: &'a str,
    /// The same for all spellings that could be this name.
    pub skeleton: &'a [u8],
    pub is_ascii: bool,
}

impl<'a> Name<'a> {
    pub fn new(text: &'a str, scratch: &'a mut Vec<u8>) -> Self {
        let is_ascii = text.is_ascii();
        Self { text, skeleton: skeleton_in(text, scratch), is_ascii }
    }

    #[inline(always)]
    pub fn of_plain(PlainName { text, is_folded }: PlainName<'a>, scratch: &'a mut Vec<u8>) -> Self {
        if is_folded {
            Self { text, skeleton: text.as_bytes(), is_ascii: true }
        } else {
            Self::new(text, scratch)
        }
    }
}

pub struct Query<'a> {
    pub name: Name<'a>,
    pub is_directory: bool,
    pub case: Case,
    /// Set when a glob's answer turned on a [`Case::Unprobed`].
    pub needs_case: Cell<bool>,
}

impl<'a> Query<'a> {
    pub fn new(name: Name<'a>, is_directory: bool, case: Case) -> Self {
        Self { name, is_directory, case, needs_case: Cell::new(false) }
    }

    /// What `answer` gives for the query's case. If that is not probed yet, notes whether it matters.
    #[inline]
    pub fn under_case<T: PartialEq>(&self, answer: impl Fn(Case) -> T) -> T {
        if self.case != Case::Unprobed {
            return answer(self.case);
        }
        let exactly = answer(Case::Sensitive);
        if exactly != answer(Case::Insensitive) {
            self.needs_case.set(true);
        }
        exactly
    }
}
