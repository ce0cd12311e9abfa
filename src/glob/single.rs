//! One glob against one name.

use std::slice;

use super::cost::wild_cost;
use super::engine::{Engine, Member};
use super::literals::Anchor;
use super::name::{Case, Name, Query};
use super::policy::{Content, Role, Views, views};
use super::screen::Screen;
use super::view::View;
use crate::rules::pattern::is_special;

/// No disk has a longer name.
const MAX_NAME_BYTES: usize = 255;
/// The crate can take a glob's length times a name's. Past this product it is not asked.
const MAX_WORK: u64 = 1 << 26;

pub enum Shape {
    /// `name`, `name*` or `*name`, which is matched by comparing text.
    Literal(Anchor),
    Wild(Screen),
}

/// What a glob's literals say of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screening {
    Match,
    NoMatch,
    /// It takes [`Glob::matches`].
    Open,
}

pub struct Glob {
    /// The glob is without its star if the shape is literal.
    member: Member,
    pub shape: Shape,
    pub role: Role,
    /// About what it takes to try it on a name, where comparing a literal takes 1.
    pub cost: u32,
    content: Content,
}

impl Glob {
    pub fn new(glob: &str, role: Role) -> Self {
        let (anchor, literal) = match (glob.strip_suffix('*'), glob.strip_prefix('*')) {
            (Some(start), _) => (Anchor::Start, start),
            (_, Some(end)) => (Anchor::End, end),
            _ => (Anchor::Whole, glob),
        };
        let (text, shape, content) = match (literal.bytes().any(is_special), literal.is_ascii()) {
            (true, _) => (glob, Shape::Wild(Screen::new(glob)), Content::of_glob(glob)),
            (false, true) => (literal, Shape::Literal(anchor), Content::Ascii),
            (false, false) => (literal, Shape::Literal(anchor), Content::UnicodeGlob),
        };
        let cost = if matches!(shape, Shape::Wild(_)) { wild_cost(glob) } else { 1 };
        Self {
            member: Member { glob: text.into(), directory_only: false, rank: 0 },
            shape,
            role,
            cost,
            content,
        }
    }

    /// Without its star, if the shape is literal.
    pub fn text(&self) -> &str {
        &self.member.glob
    }

    /// Whether it is worth a place in a [`super::GlobSet`]: its literals never settle a match.
    pub fn fits_a_set(&self) -> bool {
        matches!(&self.shape, Shape::Wild(screen) if !screen.is_sufficient)
            && self.content.is_ascii()
            && self.text().len() <= MAX_NAME_BYTES
    }

    /// As [`Self::matches`], as far as that needs neither the crate nor Unicode's tables.
    #[inline]
    pub fn screen(&self, query: &Query) -> Screening {
        let name = &query.name;
        let is_ascii = name.is_ascii && self.content.is_ascii();
        let is_match = match &self.shape {
            Shape::Wild(screen) if !screen.admits(name) => false,
            Shape::Wild(screen) if is_ascii && screen.settles(name, self.role.folds(query.case)) => true,
            Shape::Literal(anchor) if is_ascii => {
                query.under_case(|case| self.has_literal(name, *anchor, case))
            }
            _ => return Screening::Open,
        };
        if is_match { Screening::Match } else { Screening::NoMatch }
    }

    /// Of a name that [`Self::screen`] leaves open. `id` stands for this glob in `engine`.
    pub fn matches(&self, query: &Query, engine: &Engine, id: u32) -> bool {
        let content =
            if self.content.is_ascii() && !query.name.is_ascii { Content::UnicodeName } else { self.content };
        let in_view = |view: &View| self.matches_in(*view, query, engine, id);
        query.under_case(|case| {
            self.is_sure_without_views(&query.name, case)
                || match views(self.role, case, content) {
                    Views::AnyOf(views) => views.iter().any(in_view),
                    Views::AllOf(views) => views.iter().all(in_view),
                }
        })
    }

    fn is_sure_without_views(&self, name: &Name, case: Case) -> bool {
        match &self.shape {
            // An accent may follow a literal at the start, and make its last letter another.
            Shape::Literal(anchor) => {
                (self.role == Role::Hides || *anchor != Anchor::Start)
                    && self.has_literal(name, *anchor, case)
            }
            Shape::Wild(screen) => {
                name.is_ascii && self.content.is_ascii() && screen.settles(name, self.role.folds(case))
            }
        }
    }

    /// Compares bytes, and folds only ASCII letters.
    #[inline]
    fn has_literal(&self, name: &Name, anchor: Anchor, case: Case) -> bool {
        let literal = self.text().as_bytes();
        anchor.window(name.text.as_bytes(), literal.len()).is_some_and(|window| {
            if self.role.folds(case) { window.eq_ignore_ascii_case(literal) } else { window == literal }
        })
    }

    /// Where the crate cannot say, an exclusion matches and a `!` line does not.
    fn matches_in(&self, view: View, query: &Query, engine: &Engine, id: u32) -> bool {
        let length = query.name.text.len();
        match self.shape {
            Shape::Literal(anchor) => {
                let literal = view.spell(self.text());
                anchor.window(view.spell_name(&query.name).as_bytes(), literal.len())
                    == Some(literal.as_bytes())
            }
            _ if length > MAX_NAME_BYTES && self.text().len() as u64 * length as u64 > MAX_WORK => {
                self.role.hides()
            }
            Shape::Wild(_) => engine
                .last_match(id, slice::from_ref(&self.member), view, query)
                .map_or(self.role.hides(), |rank| rank.is_some()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(glob: &str, role: Role, case: Case, name: &str) -> bool {
        let (glob, mut scratch) = (Glob::new(glob, role), Vec::new());
        let query = Query::new(Name::new(name, &mut scratch), false, case);
        match glob.screen(&query) {
            Screening::Open => glob.matches(&query, &Engine::default(), 0),
            screening => screening == Screening::Match,
        }
    }

    #[test]
    fn in_doubt_about_case_an_exclusion_matches_and_an_exception_does_not() {
        for glob in ["key", "k*", "k?y", "[jk]ey"] {
            assert!(matches(glob, Role::Hides, Case::Unknown, "KEY"), "{glob}");
            assert!(!matches(glob, Role::Reveals, Case::Unknown, "KEY"), "{glob}");
            assert!(matches(glob, Role::Reveals, Case::Insensitive, "KEY"), "{glob}");
        }
        assert!(matches("[!a]", Role::Hides, Case::Unknown, "A"));
    }

    #[test]
    fn an_exclusion_takes_characters_and_accents_as_a_person_does_and_git_as_bytes() {
        for (glob, name) in [("caf?", "café"), ("café", "cafe\u{301}"), ("[à-ü]", "é")] {
            assert!(matches(glob, Role::Hides, Case::Sensitive, name), "{glob}");
            assert!(!matches(glob, Role::GitHides, Case::Sensitive, name), "{glob}");
        }
        assert!(!matches("cafe*", Role::Reveals, Case::Sensitive, "cafe\u{301}"));
    }

    #[test]
    fn an_unprobed_case_is_asked_for_only_where_it_matters() {
        let needs_case = |name| {
            let mut scratch = Vec::new();
            let query = Query::new(Name::new(name, &mut scratch), false, Case::Unprobed);
            Glob::new("k?y", Role::Hides).matches(&query, &Engine::default(), 0);
            query.needs_case.get()
        };
        assert_eq!(["key", "KEY", "ke"].map(needs_case), [false, true, false]);
    }
}
