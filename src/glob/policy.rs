//! The policy for case and accents: in which views a glob must match a name.
//!
//! Where the disk's behaviour is in doubt, an exclusion matches more and a `!` line less.

use super::name::Case;
use super::view::{Units, View};

/// What kind of line a glob is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An exclusion in an `.agentsignore`.
    Hides,
    /// A `!` line in an `.agentsignore`.
    Reveals,
    /// An exclusion in a `.gitignore`.
    GitHides,
    /// A `!` line in a `.gitignore`.
    GitReveals,
}

impl Role {
    pub fn hides(self) -> bool {
        matches!(self, Self::Hides | Self::GitHides)
    }

    /// Whether a name matches in any case.
    #[inline]
    pub fn folds(self, case: Case) -> bool {
        case == Case::Insensitive || case == Case::Unknown && self == Self::Hides
    }
}

/// What is in the glob and the name, as far as it makes views differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Ascii,
    /// `[!a]` matches `A` exactly, but not when folded.
    AsciiWithNegatedClass,
    /// The glob is ASCII and the name is not.
    UnicodeName,
    UnicodeGlob,
}

impl Content {
    pub fn of_glob(glob: &str) -> Self {
        match glob.is_ascii() {
            true if glob.as_bytes().windows(2).any(|two| matches!(two, b"[!" | b"[^")) => {
                Self::AsciiWithNegatedClass
            }
            true => Self::Ascii,
            false => Self::UnicodeGlob,
        }
    }

    #[inline]
    pub fn is_ascii(self) -> bool {
        matches!(self, Self::Ascii | Self::AsciiWithNegatedClass)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Views {
    AnyOf(&'static [View]),
    AllOf(&'static [View]),
}

const RAW: View = View::exact(Units::Raw);
const COMPOSED: View = View::exact(Units::ComposedBytes);
const DECOMPOSED: View = View::exact(Units::DecomposedBytes);
const CHARACTERS: View = View::exact(Units::Characters);
const RAW_FOLDED: View = View::folded(Units::Raw);
const COMPOSED_FOLDED: View = View::folded(Units::ComposedBytes);
const DECOMPOSED_FOLDED: View = View::folded(Units::DecomposedBytes);
const CHARACTERS_FOLDED: View = View::folded(Units::Characters);
const EVERY_EXACT: &[View] = &[RAW, COMPOSED, DECOMPOSED, CHARACTERS];
const EVERY: &[View] =
    &[RAW, COMPOSED, COMPOSED_FOLDED, DECOMPOSED, DECOMPOSED_FOLDED, CHARACTERS, CHARACTERS_FOLDED];

/// The first row that fits holds. [`Case::Unprobed`] is taken as [`Case::Sensitive`].
#[rustfmt::skip]
pub fn views(role: Role, case: Case, content: Content) -> Views {
    use {Case::*, Content::*, Role::*, Views::*};
    match (role, case, content) {
        (Hides,   Unknown,               AsciiWithNegatedClass)         => AnyOf(&[RAW_FOLDED, RAW]),
        (Hides,   Unknown,               Ascii)                         => AnyOf(&[RAW_FOLDED]),
        (_,       Insensitive,           Ascii | AsciiWithNegatedClass) => AnyOf(&[RAW_FOLDED]),
        (_,       _,                     Ascii | AsciiWithNegatedClass) => AnyOf(&[RAW]),
        (Hides,   Insensitive | Unknown, _)                             => AnyOf(EVERY),
        (Hides,   _,                     _)                             => AnyOf(EVERY_EXACT),
        (_,       Insensitive,           _)                             => AnyOf(&[COMPOSED_FOLDED]),
        (Reveals, _,                     UnicodeGlob)                   => AnyOf(&[COMPOSED]),
        // A `!` line with no accent of its own reveals no more than it does to git.
        (Reveals, _,                     UnicodeName)                   => AllOf(&[COMPOSED, RAW]),
        (GitHides | GitReveals, _,       _)                             => AnyOf(&[RAW]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folded_view_is_used_just_where_the_role_folds() {
        for role in [Role::Hides, Role::Reveals, Role::GitHides, Role::GitReveals] {
            for case in [Case::Sensitive, Case::Insensitive, Case::Unknown] {
                for content in [
                    Content::Ascii,
                    Content::AsciiWithNegatedClass,
                    Content::UnicodeName,
                    Content::UnicodeGlob,
                ] {
                    let (Views::AnyOf(views) | Views::AllOf(views)) = views(role, case, content);
                    assert_eq!(
                        views.iter().any(|view| view.folded),
                        role.folds(case),
                        "{role:?} {case:?} {content:?}"
                    );
                }
            }
        }
    }
}
