//! Rules → deny rules for a runtime's permission system, whose globs know only a `*` that crosses `/`.

mod exceptions;
mod translate;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use agentsignore::error::Error;
use agentsignore::glob::{Name, Query};

use super::placed::Placed;
use exceptions::Exceptions;
use translate::{DenyGlob, Origin, push_deny_globs};

/// More globs than any permission system would take. A long one counts once more for each 256 bytes.
const MAX_GLOBS: usize = 100_000;
/// The pairs of an exclusion and a `!` line that may be compared. Each pair may end up in a list, where it
/// counts once more for each 32 bytes.
const MAX_PAIRS: usize = 1_000_000;

/// A glob to deny. It stands for one rule for each of the tools.
#[derive(Debug, Serialize)]
pub struct Permission {
    pub glob: String,
    /// The later `!` patterns that may punch a hole in it. The globs of one line share the list.
    #[serde(skip)]
    pub except: Rc<[String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceLine>,
    #[serde(skip)]
    pub exact_for_files: bool,
    #[serde(skip)]
    pub exact_for_directories: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
}

impl Permission {
    fn exactness(&self) -> u8 {
        u8::from(self.exact_for_files) + u8::from(self.exact_for_directories)
    }
}

/// In the order of the files and their lines. Of lines that give one glob, the most exact stands for all.
/// Fails with `rules-unreadable` past a limit.
pub fn derive(files: &[Placed]) -> Result<Vec<Permission>, Error> {
    let mut list = List::default();
    files.iter().try_for_each(|placed| list.add_file(placed))?;
    Ok(list.permissions)
}

#[derive(Default)]
struct List {
    permissions: Vec<Permission>,
    /// Where each glob is among the permissions.
    places: FxHashMap<String, usize>,
    glob_count: usize,
    pair_count: usize,
}

impl List {
    fn add_file(&mut self, placed: &Placed) -> Result<(), Error> {
        let set = &*placed.rules;
        let (states, hides_anchor) = descend(placed);
        let exceptions = Exceptions::of(&set.rules);
        if hides_anchor.is_some_and(|number| number as usize >= set.rules.readings.len()) {
            self.add(DenyGlob::everything(), &Rc::default(), None);
        }
        for (number, reading) in (0..).zip(&set.rules.readings).filter(|(_, reading)| !reading.negated) {
            let Ok(pattern) = set.rules.pattern(reading) else { continue };
            let (except, compared) = exceptions.after(number as usize, &pattern);
            self.pair_count += compared + except.iter().map(|text| text.len() / 32).sum::<usize>();
            if self.pair_count > MAX_PAIRS {
                return Err(too_many("a million pairs of a rule and a ! line that may meet"));
            }
            let source = placed.file.clone().map(|file| SourceLine { file, line: reading.line });
            let mut globs = Vec::new();
            for (level, state) in states.iter().enumerate() {
                let origin = Origin {
                    climb: placed.way_down.len() - level,
                    way_there: &placed.way_there,
                    holds_rules: level == 0,
                };
                for from in set.open_parts(number, state) {
                    push_deny_globs(&pattern, from, &origin, &mut globs);
                    globs.drain(..).for_each(|glob| self.add(glob, &except, source.clone()));
                    if self.glob_count > MAX_GLOBS {
                        return Err(too_many("100,000 globs"));
                    }
                }
            }
            if hides_anchor == Some(number) {
                self.add(DenyGlob::everything(), &except, source);
            }
        }
        Ok(())
    }

    fn add(&mut self, glob: DenyGlob, except: &Rc<[String]>, source: Option<SourceLine>) {
        self.glob_count += 1 + glob.text.len() / 256;
        let exact_for_directories = glob.is_exact && except.is_empty();
        let exact_for_files = exact_for_directories && !glob.is_directory_only;
        let place = *self.places.entry(glob.text.clone()).or_insert(self.permissions.len());
        let permission = Permission {
            glob: glob.text,
            except: except.clone(),
            source,
            exact_for_files,
            exact_for_directories,
        };
        match self.permissions.get_mut(place) {
            Some(earlier) if earlier.exactness() < permission.exactness() => *earlier = permission,
            Some(_) => {}
            None => self.permissions.push(permission),
        }
    }
}

/// The state in each directory from the rules' down to the anchor, and the reading that hides the anchor.
fn descend(placed: &Placed) -> (Vec<Vec<u32>>, Option<u32>) {
    let set = &*placed.rules;
    let (mut states, mut hides_anchor, mut scratch) = (vec![set.start()], None, Vec::new());
    for (level, name) in placed.way_down.iter().enumerate() {
        let query = Query::new(Name::new(name, &mut scratch), true, placed.case);
        let mut inside = Vec::new();
        let decided = set.step(&states[level], &query, Some(&mut inside));
        hides_anchor = hides_anchor.or(decided.filter(|&number| !set.reading(number).negated));
        states.push(inside);
    }
    (states, hides_anchor)
}

fn too_many(what: &str) -> Error {
    Error::rules_unreadable(format!("cannot derive permissions: the rules come to over {what}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use agentsignore::glob::Case;
    use agentsignore::matching::RuleSet;
    use agentsignore::rules::{Location, Syntax};

    fn globs(rules: &str, anchor: &str, case: Case) -> Result<Vec<String>, Error> {
        let rules = Rc::new(RuleSet::compile(rules.as_bytes(), Syntax::Agentsignore, &Location::default())?);
        let placed =
            Placed { rules, file: None, way_down: vec![anchor.to_owned()], way_there: Vec::new(), case };
        Ok(derive(&[placed])?.into_iter().map(|permission| permission.glob).collect())
    }

    #[test]
    fn a_pattern_follows_the_anchor_in_the_case_of_the_disk() {
        assert_eq!(globs("/src/a*", "Src", Case::Insensitive).unwrap(), ["../src/a*", "a*"]);
        assert_eq!(globs("/src/a*", "Src", Case::Sensitive).unwrap(), ["../src/a*"]);
    }

    #[test]
    fn all_is_denied_only_if_the_anchor_stays_hidden() {
        assert_eq!(globs("/s*", "src", Case::Sensitive).unwrap(), ["../s*", "*"]);
        assert_eq!(globs("/s*\n!/src", "src", Case::Sensitive).unwrap(), ["../s*"]);
    }

    #[test]
    fn too_many_globs_or_exceptions_are_refused() {
        let lines = |count, line: fn(u32) -> String| (0..count).map(line).collect::<String>();
        let many_pairs = lines(1100, |at| format!("a{at}*\n")) + &lines(1100, |at| format!("!*b{at}\n"));
        for rules in [lines(26_000, |at| format!("n{at}\n")), many_pairs] {
            assert!(globs(&rules, "src", Case::Sensitive).unwrap_err().message.contains("cannot derive"));
        }
    }
}
