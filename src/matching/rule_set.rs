//! One file's compiled rules, stepped down a path a name at a time.

use std::cell::RefCell;

use super::index::{Chains, insert_sorted};
use super::tree::{ROOT, RuleTree};
use super::workload::{LOOKUP_COST, MAX_ACTUAL, OPEN_FACTOR, overloaded_place};
use crate::error::Error;
use crate::glob::{Engine, Query, Screening};
use crate::rules::{Location, Reading, Rules, Syntax};
use crate::text::unicode::skeleton_ends;

/// The places in the tree that a directory has reached, sorted. Empty when no rule can match below it.
pub type State = [u32];

/// The number of the reading that excludes a name which takes too much work. It is in no line.
const OVERLOADED: u32 = u32::MAX;

/// Each name of a pattern may take a place in the tree, of some 200 bytes.
const MAX_NAMES: usize = 1_000_000;

pub struct RuleSet {
    pub rules: Rules,
    tree: RuleTree,
    engine: Engine,
    /// Kept for its allocation.
    chains: RefCell<Chains>,
}

/// One name on its way through the places of a state.
struct Step<'a> {
    query: &'a Query<'a>,
    inside: Option<&'a mut Vec<u32>>,
    decided: Option<u32>,
    work: u32,
    /// The set that was asked last, whose answer is in `decided`.
    asked: Option<u32>,
}

impl RuleSet {
    /// Fails with `rules-unreadable` if the bytes are not text, or are past a limit.
    pub fn compile(bytes: &[u8], syntax: Syntax, location: &Location) -> Result<Self, Error> {
        Self::of(Rules::read(bytes, syntax, location)?)
    }

    /// Fails with `rules-unreadable` if the tree would be too large, or one name could take too much work.
    pub(super) fn of(rules: Rules) -> Result<Self, Error> {
        let name_count = rules.name_count();
        if name_count > MAX_NAMES {
            return Err(Error::rules_unreadable("its patterns have over a million names"));
        }
        let set = Self::new(rules, name_count);
        let Some(place) = overloaded_place(&set.tree) else { return Ok(set) };
        let line = set.tree.place(place).decides[1].map_or(0, |number| set.reading(number).line);
        let cause = "and any like it would try each name against too many wildcards; use fewer, or give each more literal text";
        Err(Error::bad_line(line.max(1), cause))
    }

    fn new(rules: Rules, name_count: usize) -> Self {
        Self {
            tree: RuleTree::of(&rules, name_count),
            rules,
            engine: Engine::default(),
            chains: RefCell::default(),
        }
    }

    /// Exclusions that no file holds.
    pub fn built_in(patterns: impl IntoIterator<Item = String>) -> Self {
        let mut rules = Rules::empty(Syntax::Agentsignore);
        patterns.into_iter().for_each(|pattern| rules.add_built_in(&pattern));
        Self::new(rules, 0)
    }

    /// About the most bytes of memory that it holds, with all that it builds on demand.
    pub fn weight(&self) -> usize {
        size_of::<Self>() + self.rules.weight() + self.tree.weight()
    }

    /// The reading with a number that [`Self::step`] gave.
    #[inline]
    pub fn reading(&self, number: u32) -> &Reading {
        self.rules.readings.get(number as usize).unwrap_or(&Reading::UNWRITTEN)
    }

    /// The state in the directory that holds the rules.
    pub fn start(&self) -> Vec<u32> {
        let mut state = Vec::new();
        self.arrive(ROOT, &mut state);
        state
    }

    /// Whether any line of the file may match below a directory with this state.
    #[inline]
    pub fn has_lines_below(&self, state: &State) -> bool {
        state.iter().any(|&id| self.tree.place(id).has_lines)
    }

    /// False if the ends of a name show that [`Self::step`] gives `None` for it. That spares folding all of a
    /// long name.
    #[inline]
    pub fn may_decide(&self, state: &State, name: &str, scratch: &mut Vec<u8>) -> bool {
        state.len() as u32 * LOOKUP_COST > MAX_ACTUAL
            || skeleton_ends(name, scratch).is_none_or(|ends| {
                state.iter().any(|&id| self.tree.index.may_find(&self.tree.place(id).children, ends))
            })
    }

    /// The parts of a reading's pattern from which it may go on in a directory with this state, in order.
    pub fn open_parts(&self, number: u32, state: &State) -> Vec<usize> {
        let parent = |&id: &u32| Some(self.tree.place(id).parent).filter(|&parent| parent != ROOT);
        let mut way: Vec<u32> =
            std::iter::successors(Some(self.tree.ends[number as usize]), parent).collect();
        way.reverse();
        let is_open = |&part: &usize| {
            let place = self.tree.place(way[part]);
            let follows_any_directories =
                place.parent != ROOT && self.tree.place(place.parent).glob.is_none();
            let from = if place.glob.is_none() { way[part] } else { place.parent };
            way[part] != ROOT && !follows_any_directories && state.binary_search(&from).is_ok()
        };
        (0..way.len()).filter(is_open).collect()
    }

    /// The number of the reading that decides a name in a directory. With `inside`, also leaves the state
    /// inside that name there.
    #[inline]
    pub fn step(&self, state: &State, query: &Query, mut inside: Option<&mut Vec<u32>>) -> Option<u32> {
        if let Some(inside) = &mut inside {
            // A `**` stays in the state.
            inside.clear();
            for &id in state {
                if id != ROOT && self.tree.place(id).glob.is_none() {
                    inside.push(id);
                }
            }
        }
        let chains = &mut *self.chains.borrow_mut();
        let mut step =
            Step { query, inside, decided: None, work: state.len() as u32 * LOOKUP_COST, asked: None };
        for &id in state {
            self.tree.index.find(&self.tree.place(id).children, query.name.skeleton, chains);
            if !chains.is_empty() {
                self.try_children(id, chains, &mut step);
            }
        }
        if step.work <= MAX_ACTUAL {
            return step.decided;
        }
        step.inside.map(Vec::clear);
        Some(OVERLOADED)
    }

    /// Tries the children of a place that the index found.
    fn try_children(&self, parent: u32, chains: &mut Chains, step: &mut Step) {
        let query = step.query;
        for id in self.tree.index.globs(chains) {
            let place = self.tree.place(id);
            let Some(glob) = place.glob.as_ref().filter(|_| place.parent == parent) else { continue };
            step.work += glob.cost;
            if step.work > MAX_ACTUAL {
                break;
            }
            let decides = place.decides[usize::from(query.is_directory)];
            if decides <= step.decided && !(step.inside.is_some() && place.leads_on()) {
                continue;
            }
            let screening = glob.screen(query);
            step.work += if screening == Screening::Open { OPEN_FACTOR * glob.cost } else { 0 };
            // The engine knows a glob by its place, and a set by a number after all places.
            let is_match = match (screening, place.set) {
                (Screening::Open, Some(set)) if query.name.is_ascii => {
                    if step.asked.replace(set) != Some(set) {
                        let engine_id = self.tree.places.len() as u32 + set;
                        let last = self.tree.sets[set as usize].last_match(query, &self.engine, engine_id);
                        step.decided = step.decided.max(last);
                    }
                    continue;
                }
                (Screening::Open, _) => glob.matches(query, &self.engine, id),
                (screening, _) => screening == Screening::Match,
            };
            if is_match {
                step.decided = step.decided.max(decides);
                if let Some(inside) = &mut step.inside {
                    self.arrive(id, inside);
                }
            }
        }
        chains.clear();
    }

    /// Adds a place to a state, with the `**` that follows it.
    fn arrive(&self, id: u32, state: &mut Vec<u32>) {
        let place = self.tree.place(id);
        if !place.children.is_empty() {
            insert_sorted(state, id);
        }
        if let Some(id) = place.any_directories {
            insert_sorted(state, id);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glob::{Case, Name};

    fn compile(rules: &str) -> RuleSet {
        RuleSet::compile(rules.as_bytes(), Syntax::Gitignore, &Location::default()).unwrap()
    }

    /// The line that decides a directory's last name, and the state inside it.
    fn enter(set: &RuleSet, path: &str) -> (Option<u32>, Vec<u32>) {
        path.split('/').fold((None, set.start()), |(_, state), name| {
            let (mut scratch, mut inside) = (Vec::new(), Vec::new());
            let query = Query::new(Name::new(name, &mut scratch), true, Case::Sensitive);
            (set.step(&state, &query, Some(&mut inside)).map(|number| set.reading(number).line), inside)
        })
    }

    #[test]
    fn the_last_line_that_matches_decides_whatever_its_shape() {
        let set = compile("a?c\n*c\n!a*c?\n/x/**/?bc\nabcd");
        assert_eq!(
            ["abc", "x/y/abc", "abcd", "abce", "b"].map(|path| enter(&set, path).0),
            [Some(2), Some(4), Some(5), Some(3), None]
        );
    }

    #[test]
    fn a_state_says_where_each_pattern_may_go_on() {
        let set = compile("a/**/b/c\n/b");
        let open = |path, number| set.open_parts(number, &enter(&set, path).1);
        assert_eq!(set.open_parts(1, &set.start()), [0]);
        assert_eq!([open("a", 0), open("a/x/b", 0), open("a", 1)], [vec![1], vec![1, 3], vec![]]);
        assert!(enter(&set, "x").1.is_empty());
    }

    #[test]
    fn a_path_that_was_made_to_take_too_much_work_is_excluded() {
        let names: Vec<_> = (0..6000).map(|at| format!("d{at}")).collect();
        let set = compile(&names.iter().map(|name| format!("**/{name}/**/x\n")).collect::<String>());
        assert_eq!(enter(&set, &names[..100].join("/")).0, None);
        assert!((5115..5125).any(|depth| enter(&set, &names[..depth].join("/")).0 == Some(0)));
    }
}
