//! Which later `!` lines may re-include something that a pattern excludes. In doubt, they may.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use agentsignore::glob::{Anchor, literals};
use agentsignore::rules::Rules;
use agentsignore::rules::pattern::Pattern;

/// Enough to tell most patterns apart.
const MAX_KEY: usize = 16;

/// The skeletons of what a glob's names must start and end with.
struct Ends {
    start: Vec<u8>,
    end: Vec<u8>,
    is_whole: bool,
}

impl Ends {
    fn of(glob: &str) -> Self {
        let (runs, _) = literals(glob, 0);
        let key = |side| {
            let run = runs.iter().find(|run| run.anchor == side || run.anchor == Anchor::Whole);
            run.map(|run| run.first_key().to_vec()).unwrap_or_default()
        };
        Self {
            start: key(Anchor::Start),
            end: key(Anchor::End),
            is_whole: runs.iter().any(|run| run.anchor == Anchor::Whole),
        }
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
        Self(pattern.parts.iter().map(|part| part.name().map(Ends::of)).collect())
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

/// What two patterns that may meet have alike: of each pair of keys, one starts with the other.
fn keys(outline: &Outline) -> [Vec<u8>; 3] {
    let key = |ends: Option<&Option<Ends>>, is_start: bool| match ends {
        Some(Some(ends)) if is_start => ends.start.iter().take(MAX_KEY).copied().collect(),
        Some(Some(ends)) => ends.end.iter().rev().take(MAX_KEY).copied().collect(),
        _ => Vec::new(),
    };
    [key(outline.0.first(), true), key(outline.0.last(), true), key(outline.0.last(), false)]
}

/// Places in a list by a key, which finds those whose key starts with, or is the start of, another.
#[derive(Default)]
struct PrefixIndex(FxHashMap<Vec<u8>, [Vec<u32>; 2]>);

impl PrefixIndex {
    fn add(&mut self, key: &[u8], place: u32) {
        for length in 0..=key.len() {
            self.0.entry(key[..length].to_vec()).or_default()[usize::from(length == key.len())].push(place);
        }
    }

    fn of(&self, key: &[u8]) -> Vec<&[u32]> {
        let mut lists = Vec::new();
        for length in 0..=key.len() {
            let Some([longer, same]) = self.0.get(&key[..length]) else { break };
            lists.push(&same[..]);
            lists.extend((length == key.len()).then_some(&longer[..]));
        }
        lists
    }
}

/// A file's `!` readings, each with its number.
#[derive(Default)]
pub struct Exceptions<'a> {
    readings: Vec<(usize, &'a str, Outline)>,
    by_key: [PrefixIndex; 3],
}

impl<'a> Exceptions<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        let mut all = Self::default();
        for (number, reading) in rules.readings.iter().enumerate().filter(|(_, reading)| reading.negated) {
            let Ok(outline) = rules.pattern(reading).map(|pattern| Outline::of(&pattern)) else { continue };
            for (index, key) in all.by_key.iter_mut().zip(keys(&outline)) {
                index.add(&key, all.readings.len() as u32);
            }
            all.readings.push((number, rules.pattern_text(reading), outline));
        }
        all
    }

    /// The `!` patterns after a reading that may meet its pattern, and how many were compared to find them.
    pub fn after(&self, number: usize, pattern: &Pattern) -> (Rc<[String]>, usize) {
        if self.readings.last().is_none_or(|&(last, ..)| last < number) {
            return (Rc::default(), 0);
        }
        let outline = Outline::of(pattern);
        let choices = self.by_key.iter().zip(keys(&outline)).map(|(index, key)| index.of(&key));
        let fewest = choices.min_by_key(|lists| lists.iter().map(|list| list.len()).sum::<usize>());
        let mut places = fewest.unwrap_or_default();
        let mut seen = FxHashSet::default();
        let (mut found, mut compared) = (Vec::new(), 0);
        // The lists are few and each is sorted, so they are merged by taking the least of their heads.
        while let Some(list) = places.iter_mut().filter(|list| !list.is_empty()).min_by_key(|list| list[0]) {
            let (later, text, other) = &self.readings[list[0] as usize];
            *list = &list[1..];
            compared += 1;
            if *later > number && outline.may_meet(other) && seen.insert(*text) {
                found.push((*text).to_owned());
            }
        }
        (found.into(), compared)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use agentsignore::rules::{Location, Syntax};

    #[test]
    fn only_later_lines_that_may_name_the_same_path_are_exceptions() {
        let text = "!a.key\n*.key\n!B.KEY\n!*.md\n!pub*\n!/x/*\n!pub*";
        let rules = Rules::read(text.as_bytes(), Syntax::Agentsignore, &Location::default()).unwrap();
        let (except, _) = Exceptions::of(&rules).after(1, &Pattern::parse("*.key").unwrap());
        assert_eq!(*except, ["B.KEY", "pub*", "/x/*"]);
    }
}
