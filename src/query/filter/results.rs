//! The decisions on a list's paths, and the paths that have yet to get one.

use crate::disk::Strings;
use crate::policy::{Decision, RuleId, Visibility};

/// In the order of the paths.
#[derive(Default)]
pub struct Filtered {
    pub visibilities: Vec<Visibility>,
    /// With `notes_rules`, the rule that decided each.
    pub rules: Option<Vec<Option<RuleId>>>,
}

impl Filtered {
    /// Makes room for the next paths, and gives the place of the first.
    pub fn grow(&mut self, count: usize) -> usize {
        let first = self.visibilities.len();
        self.visibilities.resize(first + count, Visibility::Refused);
        self.rules.iter_mut().for_each(|rules| rules.resize(first + count, None));
        first
    }

    #[inline]
    pub fn set(&mut self, at: usize, decision: &Decision) {
        self.visibilities[at] = decision.visibility();
        if let Some(rules) = &mut self.rules {
            rules[at] = decision.cause().and_then(|cause| cause.rule);
        }
    }
}

/// Some of the list's paths, or their last names.
#[derive(Default)]
pub struct Group {
    texts: Strings,
    places: Vec<u32>,
}

impl Group {
    pub fn count(&self) -> usize {
        self.places.len()
    }

    pub fn add(&mut self, at: usize, text: &str) {
        self.texts.push(text);
        self.places.push(at as u32);
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &str)> {
        self.places.iter().map(|&at| at as usize).zip(self.texts.iter())
    }
}
