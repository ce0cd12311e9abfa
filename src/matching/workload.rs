//! The limit on the work that one name may take, which keeps hostile rules from stalling a listing.
//!
//! Work is counted, not timed, so a verdict never depends on a clock. Trying a glob counts its
//! [`cost`](crate::glob::Glob::cost), and the index keeps a name from all but the globs in a few buckets.

use rustc_hash::FxHashMap;

use super::tree::{ROOT, RulePlace, RuleTree};

/// Rules are refused if ordinary names could take this much.
pub const MAX_EXPECTED: u32 = 4096;
/// A name or path that was made to reach many buckets at once counts as excluded past this much.
pub const MAX_ACTUAL: u32 = 5 * MAX_EXPECTED;
/// While a name is matched, a glob that its literals leave open counts this many times more.
pub const OPEN_FACTOR: u32 = 3;
/// For looking a name up at one place.
pub const LOOKUP_COST: u32 = 4;

/// The work below one place.
#[derive(Clone, Copy, Default)]
struct Load {
    /// Of the children that any name may be tried against.
    unkeyed: u32,
    /// For each anchor, of the children in the heaviest bucket, with one of them.
    heaviest: [(u32, u32); 4],
    /// The heaviest of the unkeyed children.
    heaviest_unkeyed: (u32, u32),
}

impl Load {
    fn total(&self) -> u32 {
        self.heaviest.iter().fold(self.unkeyed, |total, &(load, _)| total.saturating_add(load))
    }

    /// A child that has a large part in the total.
    fn main_child(&self) -> u32 {
        let (_, child) = self.heaviest.into_iter().fold((self.unkeyed, self.heaviest_unkeyed.1), Ord::max);
        child
    }
}

/// If the rules are past the limit, a place where one of the patterns to blame ends.
pub fn overloaded_place(tree: &RuleTree) -> Option<u32> {
    let own_cost = |place: &RulePlace| place.glob.as_ref().map_or(LOOKUP_COST, |glob| glob.cost);
    if tree.places.iter().map(own_cost).fold(0, u32::saturating_add) <= MAX_EXPECTED {
        return None;
    }
    // Below a `**` a pattern can be under way at all of its parts at once. Elsewhere it is at one.
    let mut is_floating = vec![false; tree.places.len()];
    for (id, place) in tree.places.iter().enumerate().skip(1) {
        is_floating[id] = place.glob.is_none() || is_floating[place.parent as usize];
    }
    let mut loads = vec![Load::default(); tree.places.len()];
    let mut buckets = FxHashMap::<u32, u32>::with_capacity_and_hasher(tree.places.len(), Default::default());
    for (id, place) in tree.places.iter().enumerate().skip(1).rev() {
        let (own, below) = (own_cost(place), loads[id].total());
        let load = if is_floating[id] { own.saturating_add(below) } else { own.max(below) };
        let parent = &mut loads[place.parent as usize];
        if let Some(anchor) = place.bucket.selective_anchor {
            let sum = buckets.entry(place.bucket.hash).or_default();
            *sum = sum.saturating_add(load);
            parent.heaviest[anchor as usize] = parent.heaviest[anchor as usize].max((*sum, id as u32));
        } else {
            parent.unkeyed = parent.unkeyed.saturating_add(load);
            parent.heaviest_unkeyed = parent.heaviest_unkeyed.max((load, id as u32));
        }
    }
    let main_child = |&id: &u32| Some(loads[id as usize].main_child()).filter(|&child| child != ROOT);
    (loads[ROOT as usize].total() > MAX_EXPECTED)
        .then(|| std::iter::successors(Some(ROOT), main_child).last())?
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Location, Rules, Syntax};

    fn is_refused(count: usize, line: fn(usize) -> String) -> bool {
        let text = (0..count).map(line).collect::<Vec<_>>().join("\n");
        let rules = Rules::read(text.as_bytes(), Syntax::Agentsignore, &Location::default()).unwrap();
        overloaded_place(&RuleTree::of(&rules, 0)).is_some()
    }

    #[test]
    fn any_number_of_globs_may_each_have_a_literal_of_their_own() {
        assert!(!is_refused(5000, |at| format!("n{at}x*[ab].c?")));
        assert!(!is_refused(5000, |at| format!("*secret{at}*.y*ml")));
        assert!(!is_refused(5000, |at| format!("**/d{at}/**/*.sw?")));
        assert!(!is_refused(1, |_| "a/".repeat(9000)));
    }

    #[test]
    fn many_globs_that_one_name_would_meet_are_refused() {
        assert!(is_refused(1, |_| "*{?,??}".repeat(9)));
        assert!(is_refused(1, |_| "{*,?*}/".repeat(12)));
        assert!(is_refused(1, |_| "**/a/".repeat(2000)));
        assert!(is_refused(600, |at| format!("*[!{at}]?.txt")));
    }
}
