//! One file's rules, asked about paths below its directory.

use serde::Serialize;

use super::diagnostics::{Diagnostic, diagnose};
use super::rule_set::RuleSet;
use crate::error::Error;
use crate::glob::{Case, Name, Query};
use crate::paths::{Cursor, Leaf, Platform, Spelling, Start};
use crate::rules::{Location, Rules, Syntax};
use crate::text::unicode::same_when_folded;

#[derive(Default)]
pub struct MatcherOptions {
    pub syntax: Option<Syntax>,
    pub ignore_case: Option<bool>,
    pub platform: Option<Platform>,
    pub root: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RuleLine {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: u32,
    pub pattern: String,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Explanation {
    pub ignored: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<RuleLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matched: Option<String>,
}

/// A reading, and the number of names of the path that it matched.
#[derive(Clone, Copy)]
struct Decision {
    reading: u32,
    depth: usize,
}

/// What is known inside one directory of the last path.
#[derive(Default)]
struct Level {
    state: Vec<u32>,
    excluded: Option<Decision>,
    depth: usize,
}

pub struct Matcher {
    set: RuleSet,
    case: Case,
    platform: Platform,
    /// An absolute path is refused even where git's syntax reads it as POSIX does.
    drives: Platform,
    root: Option<(String, Vec<String>)>,
    cursor: Cursor<Level>,
    scratch: Vec<u8>,
}

impl Matcher {
    pub fn new(bytes: &[u8], options: &MatcherOptions) -> Result<Self, Error> {
        let syntax = options.syntax.unwrap_or_default();
        let location = Location { directories: Vec::from_iter(options.root.clone()), home: None };
        let unreadable = |error: Error| error.about("cannot read the rules");
        let mut rules = Rules::read(bytes, syntax, &location).map_err(unreadable)?;
        let drives =
            options.platform.or(options.root.as_deref().map(Platform::of)).unwrap_or(Platform::Unknown);
        let mut platform = drives;
        if syntax == Syntax::Agentsignore {
            rules.add_built_in(".agentsignore");
        } else if platform == Platform::Unknown {
            platform = Platform::Posix;
        }
        let root = options.root.as_deref().map(|root| {
            let (volume, names) =
                Spelling::parse_absolute(root, platform).map_err(|error| error.about("root"))?;
            Ok((volume, Spelling::without_dots(names).1.into_iter().map(str::to_owned).collect()))
        });
        let set = RuleSet::of(rules).map_err(unreadable)?;
        let cursor = Cursor::new(Level { state: set.start(), ..Level::default() });
        let case = Case::from_option(options.ignore_case);
        Ok(Self { set, case, platform, drives, root: root.transpose()?, cursor, scratch: Vec::new() })
    }

    /// Quickest when a path shares its directory with the one before.
    #[inline]
    pub fn ignores(&mut self, path: &str) -> Result<bool, Error> {
        match self.decide_plain(path, self.drives) {
            Some(decision) => Ok(self.excludes(decision)),
            None => self.ignores_odd(path),
        }
    }

    #[inline(never)]
    fn ignores_odd(&mut self, path: &str) -> Result<bool, Error> {
        let (decision, _) = self.decide(path)?;
        Ok(self.excludes(decision))
    }

    pub fn explain(&mut self, path: &str) -> Result<Explanation, Error> {
        let (decision, normal) = self.decide(path)?;
        let Some(Decision { reading, depth }) = decision else { return Ok(Explanation::default()) };
        let reading = self.set.reading(reading);
        let rule =
            RuleLine { file: None, line: reading.line, pattern: self.set.rules.typed(reading).to_owned() };
        let matched = Some(normal.split_inclusive('/').take(depth).collect());
        Ok(Explanation { ignored: !reading.negated, rule: (reading.line > 0).then_some(rule), matched })
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        diagnose(&self.set)
    }

    fn excludes(&self, decision: Option<Decision>) -> bool {
        decision.is_some_and(|decision| !self.set.reading(decision.reading).negated)
    }

    /// The decision on the first reading of the path that is excluded, else on its first, and that reading.
    fn decide(&mut self, path: &str) -> Result<(Option<Decision>, String), Error> {
        if self.root.is_none() && self.drives == Platform::Unknown && Spelling::starts_with_drive(path) {
            return Err(needs_root(path));
        }
        let mut first = None;
        // Some systems open `a.key\0.txt` as `a.key`.
        for text in path.split_once('\0').map(|(before, _)| before).into_iter().chain([path]) {
            for spelling in Spelling::readings(text, self.platform)? {
                let normal = self.relative(spelling, path, first.is_none())?;
                let decision = self.decide_normal(&normal);
                if self.excludes(decision) {
                    return Ok((decision, normal));
                }
                first.get_or_insert((decision, normal));
            }
        }
        Ok(first.unwrap_or_default())
    }

    /// The plain path from the rules' directory; empty for that directory and for what is outside it.
    fn relative(&self, spelling: Spelling, path: &str, is_primary: bool) -> Result<String, Error> {
        let (above, mut names) = Spelling::without_dots(spelling.names);
        match &self.root {
            _ if spelling.start == Start::Here && above == 0 => {}
            Some((volume, root)) => {
                if spelling.start.volume().is_some_and(|other| !other.eq_ignore_ascii_case(volume)) {
                    return Ok(String::new());
                }
                let kept = if spelling.start.is_relative() { root.len().saturating_sub(above) } else { 0 };
                let same = |(one, other): (&String, &&str)| {
                    one == other || self.case != Case::Sensitive && same_when_folded(one, other)
                };
                if names.len() < root.len() - kept || !root[kept..].iter().zip(&names).all(same) {
                    return Ok(String::new());
                }
                names.drain(..root.len() - kept);
            }
            None if spelling.start == Start::Here => names.clear(),
            None if is_primary => return Err(needs_root(path)),
            None => {}
        }
        Ok(names.join("/") + if spelling.marks_directory && !names.is_empty() { "/" } else { "" })
    }

    /// Takes every name as it stands, so the cursor must not later vouch for one as plain.
    fn decide_normal(&mut self, normal: &str) -> Option<Decision> {
        // No rule holds a NUL, so another control character stands in for it.
        let decision = self.decide_plain(&normal.replace('\0', "\u{1}"), Platform::Posix).flatten();
        self.cursor.keep_plain(self.drives);
        decision
    }

    /// `None` if the path is not plain on this platform.
    #[inline]
    fn decide_plain(&mut self, path: &str, platform: Platform) -> Option<Option<Decision>> {
        let Self { set, case, cursor, scratch, .. } = self;
        let Leaf { directory: level, name, is_directory } =
            cursor.seek(path, platform, |parent, name, level| {
                level.depth = parent.depth + 1;
                level.excluded = parent.excluded.or_else(|| {
                    let query = Query::new(Name::of_plain(name, scratch), true, *case);
                    let reading = set.step(&parent.state, &query, Some(&mut level.state))?;
                    (!set.reading(reading).negated).then_some(Decision { reading, depth: level.depth })
                });
                true
            })?;
        Some(level.excluded.or_else(|| {
            let query = Query::new(Name::of_plain(name, scratch), is_directory, *case);
            set.step(&level.state, &query, None).map(|reading| Decision { reading, depth: level.depth + 1 })
        }))
    }
}

fn needs_root(path: &str) -> Error {
    Error::invalid_path(format!(
        "path \"{path}\" is absolute; pass it relative to the rules, or set the root option"
    ))
}
