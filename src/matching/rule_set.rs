//! One file's rules as a tree of one-name globs, stepped down a path a name at a time.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::index::{Index, Shelf};
use crate::error::Error;
use crate::glob::Anchor;
use crate::glob::Engine;
use crate::glob::Query;
use crate::glob::{Effect, Glob, Shape};
use crate::rules::pattern::Part;
use crate::rules::{Location, Reading, Rules, Syntax};
use crate::text::unicode::push_skeleton;

/// The places in the tree that a directory has reached. Empty when no rule can match below it.
pub type State = [u32];

const ROOT: u32 = 0;

struct Node {
    parent: u32,
    /// What leads here from the parent. `None` for the root and for a `**`, which stays in the state.
    glob: Option<Glob>,
    /// The children that a glob leads to.
    shelf: Shelf,
    /// The child that `**` leads to.
    any_directories: Option<u32>,
    /// The last reading that ends here, for a file and for a directory.
    decides: [Option<u32>; 2],
}

pub struct RuleSet {
    pub rules: Rules,
    nodes: Vec<Node>,
    index: Index,
    engine: Engine,
    candidates: RefCell<Vec<u32>>,
}

impl RuleSet {
    pub fn new(rules: Rules) -> Self {
        let count = rules.readings.len();
        let mut builder = Builder {
            rules: &rules,
            nodes: Vec::with_capacity(count + 2),
            index: Index::with_capacity(count),
            children: FxHashMap::with_capacity_and_hasher(count, Default::default()),
            skeleton: Vec::new(),
        };
        builder.add_node(ROOT, None);
        for (number, reading) in (0..).zip(&rules.readings) {
            builder.add_reading(number, reading);
        }
        let Builder { nodes, index, .. } = builder;
        Self { rules, nodes, index, engine: Engine::default(), candidates: RefCell::default() }
    }

    /// Fails with `rules-unreadable` if the bytes are not text, or are past a limit.
    pub fn compile(bytes: &[u8], syntax: Syntax, _location: &Location) -> Result<Self, Error> {
        Rules::parse(bytes, syntax).map(Self::new)
    }

    /// About the most bytes of memory that it holds, with all that it builds on demand.
    pub fn weight(&self) -> usize {
        self.nodes.len() * 512
    }

    /// Exclusions that no file holds.
    pub fn built_in(patterns: impl IntoIterator<Item = String>) -> Self {
        let mut rules = Rules::empty(Syntax::Agentsignore);
        patterns.into_iter().for_each(|pattern| rules.add_built_in(&pattern));
        Self::new(rules)
    }

    pub fn reading(&self, number: u32) -> &Reading {
        &self.rules.readings[number as usize]
    }

    /// The state in the directory that holds the rules.
    pub fn start(&self) -> Vec<u32> {
        let mut state = Vec::new();
        self.arrive(ROOT, &mut state);
        state
    }

    /// The number of the reading that decides a name in a directory. With `inside`, also leaves the state
    /// inside that name there.
    #[inline]
    pub fn step(&self, state: &State, query: &Query, mut inside: Option<&mut Vec<u32>>) -> Option<u32> {
        let candidates = &mut *self.candidates.borrow_mut();
        let mut decided = None;
        if let Some(inside) = &mut inside {
            inside.clear();
            inside.extend(
                state.iter().filter(|&&place| place != ROOT && self.nodes[place as usize].glob.is_none()),
            );
        }
        for &place in state {
            self.index.find(&self.nodes[place as usize].shelf, query.name.skeleton, candidates);
            if !candidates.is_empty() {
                decided = self.try_candidates(place, candidates, query, decided, inside.as_deref_mut());
            }
        }
        decided
    }

    fn try_candidates(
        &self,
        place: u32,
        candidates: &mut Vec<u32>,
        query: &Query,
        mut decided: Option<u32>,
        mut inside: Option<&mut Vec<u32>>,
    ) -> Option<u32> {
        for id in candidates.drain(..) {
            let node = &self.nodes[id as usize];
            let decides = node.decides[usize::from(query.is_directory)];
            let leads_on = inside.is_some() && (!node.shelf.is_empty() || node.any_directories.is_some());
            let matters = node.parent == place && (decides > decided || leads_on);
            if matters && node.glob.as_ref().is_some_and(|glob| glob.matches(query, &self.engine, id)) {
                decided = decided.max(decides);
                if let Some(inside) = &mut inside {
                    self.arrive(id, inside);
                }
            }
        }
        decided
    }

    /// Adds a place to a sorted state, with the `**` that follows it.
    fn arrive(&self, id: u32, state: &mut Vec<u32>) {
        let node = &self.nodes[id as usize];
        for place in (!node.shelf.is_empty()).then_some(id).into_iter().chain(node.any_directories) {
            if let Err(at) = state.binary_search(&place) {
                state.insert(at, place);
            }
        }
    }
}

struct Builder<'a> {
    rules: &'a Rules,
    nodes: Vec<Node>,
    index: Index,
    children: FxHashMap<(u32, bool, &'a str), u32>,
    skeleton: Vec<u8>,
}

impl<'a> Builder<'a> {
    fn add_reading(&mut self, number: u32, reading: &Reading) {
        let Ok(pattern) = self.rules.pattern(reading) else { return };
        let effect = if reading.negated { Effect::Reveals } else { Effect::Hides };
        let end = pattern.parts.iter().fold(ROOT, |node, &part| self.child(node, part, effect));
        self.nodes[end as usize].decides[usize::from(pattern.directory_only)..].fill(Some(number));
    }

    fn add_node(&mut self, parent: u32, glob: Option<Glob>) -> u32 {
        let id = self.nodes.len() as u32;
        self.nodes.push(Node {
            parent,
            glob,
            shelf: Shelf::new(id),
            any_directories: None,
            decides: [None; 2],
        });
        id
    }

    fn child(&mut self, parent: u32, part: Part<'a>, effect: Effect) -> u32 {
        let Part::Name(text) = part else {
            let id =
                self.nodes[parent as usize].any_directories.unwrap_or_else(|| self.add_node(parent, None));
            return *self.nodes[parent as usize].any_directories.insert(id);
        };
        let next = self.nodes.len() as u32;
        let id = *self.children.entry((parent, effect == Effect::Reveals, text)).or_insert(next);
        if id == next {
            let glob = Glob::new(text, effect, self.rules.syntax);
            self.file(parent, &glob, id);
            self.add_node(parent, Some(glob));
        }
        id
    }

    fn file(&mut self, parent: u32, glob: &Glob, id: u32) {
        let Self { index, skeleton, nodes, .. } = self;
        let shelf = &mut nodes[parent as usize].shelf;
        match &glob.shape {
            Shape::Literal(anchor) => {
                skeleton.clear();
                push_skeleton(&glob.text, skeleton);
                index.file(shelf, *anchor, skeleton, id);
            }
            // The strongest need, unless many globs share it.
            Shape::Wild(screen) => match screen
                .needs
                .iter()
                .min_by_key(|need| index.crowd(shelf, need.anchor, &need.keys[0]) / 4)
            {
                Some(need) => need.keys.iter().for_each(|key| index.file(shelf, need.anchor, key, id)),
                None => index.file(shelf, Anchor::Anywhere, &[], id),
            },
        }
    }
}
