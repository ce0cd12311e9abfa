//! One file's rules, seen from the directory that an export is anchored at.

use std::rc::Rc;

use agentsignore::glob::Case;
use agentsignore::matching::RuleSet;

pub struct Placed {
    pub rules: Rc<RuleSet>,
    /// Relative to the anchor. `None` for rules that no file holds.
    pub file: Option<String>,
    /// The names from the rules' directory down to the anchor, if it is above that.
    pub way_down: Vec<String>,
    /// Otherwise the names from the anchor to the rules' directory.
    pub way_there: Vec<String>,
    /// How names compare in the rules' directory. Never [`Case::Unprobed`].
    pub case: Case,
}
