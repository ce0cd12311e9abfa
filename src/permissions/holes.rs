//! Which later `!` lines may re-include something that a pattern excludes. In doubt, they may.

use rustc_hash::FxHashSet;

use crate::rules::Rules;
use crate::rules::pattern::{Part, Pattern, Token, tokens};
use crate::unicode::push_skeleton;

/// The skeletons of what a glob's names must start and end with.
struct Ends {
    start: Vec<u8>,
    end: Vec<u8>,
    is_whole: bool,
}

impl Ends {
    fn of(glob: &str) -> Self {
        let mut ends = Self { start: Vec::new(), end: Vec::new(), is_whole: true };
        for token in tokens(glob) {
            if let Token::Literal(text) = token {
                push_skeleton(text, &mut ends.end);
                if ends.is_whole {
                    ends.start.clone_from(&ends.end);
                }
            } else {
                ends.is_whole = false;
                ends.end.clear();
            }
        }
        ends
    }

    fn may_meet(&self, other: &Self) -> bool {
        let fits = |long: &Self, short: &Self, side: fn(&Self) -> &[u8], holds: fn(&[u8], &[u8]) -> bool| {
            holds(side(long), side(short)) && (!short.is_whole || side(long).len() == side(short).len())
        };
        let either = |side, holds| fits(self, other, side, holds) || fits(other, self, side, holds);
        either(|ends| &ends.start, <[u8]>::starts_with) && either(|ends| &ends.end, <[u8]>::ends_with)
    }
}

/// A pattern's parts, with `None` for `**`.
struct Outline(Vec<Option<Ends>>);

impl Outline {
    fn of(pattern: &Pattern) -> Self {
        Self(
            pattern
                .parts
                .iter()
                .map(|part| if let Part::Name(glob) = part { Some(Ends::of(glob)) } else { None })
                .collect(),
        )
    }

    /// Compares the names from each end of the path, as far as no `**` is in the way.
    fn may_meet(&self, other: &Self) -> bool {
        let both =
            |(one, other): (&Option<Ends>, &Option<Ends>)| Some(one.as_ref()?.may_meet(other.as_ref()?));
        let is_fixed = |outline: &Self| outline.0.iter().all(Option::is_some);
        self.0.iter().rev().zip(other.0.iter().rev()).map_while(both).all(|meets| meets)
            && self.0.iter().zip(&other.0).map_while(both).all(|meets| meets)
            && !(is_fixed(self) && is_fixed(other) && self.0.len() != other.0.len())
    }
}

/// A file's `!` readings, each with its number.
pub struct Exceptions<'a>(Vec<(usize, &'a str, Outline)>);

impl<'a> Exceptions<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        let negated = rules.readings.iter().enumerate().filter(|(_, reading)| reading.negated);
        let outlined = negated.filter_map(|(number, reading)| {
            Some((number, rules.pattern_text(reading), Outline::of(&rules.pattern(reading).ok()?)))
        });
        Self(outlined.collect())
    }

    pub fn after(&self, number: usize, pattern: &Pattern) -> Vec<String> {
        let outline = Outline::of(pattern);
        let later = &self.0[self.0.partition_point(|&(other, ..)| other < number)..];
        let mut seen = FxHashSet::default();
        later
            .iter()
            .filter(|(_, text, other)| outline.may_meet(other) && seen.insert(*text))
            .map(|(_, text, _)| (*text).to_owned())
            .collect()
    }
}
