//! One file's rules, asked about paths below its directory.

use serde::Serialize;

use super::diagnostics::{Diagnostic, diagnose};
use super::rule_set::RuleSet;
use crate::error::Error;
use crate::glob::{Case, Name, Query};
use crate::paths::{Cursor, Leaf, OrdinaryScan, PlainName, Platform, Reached, Spelling, Start};
use crate::rules::{Location, Rules, Syntax};
use crate::text::batch::Batch;
use crate::text::unicode::same_when_folded;

/// From this many bytes, it pays to look at the ends of a name before folding it.
const LONG_NAME: usize = 16;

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

/// What [`Matcher::ignores`] gives, as a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStatus {
    Kept,
    Ignored,
    /// [`Matcher::explain`] says why.
    Invalid,
}

impl From<Result<bool, Error>> for PathStatus {
    #[inline(always)]
    fn from(is_ignored: Result<bool, Error>) -> Self {
        match is_ignored {
            Ok(false) => Self::Kept,
            Ok(true) => Self::Ignored,
            Err(_) => Self::Invalid,
        }
    }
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
    /// No line can change the verdict below it. That leaves the ignore file's own name, a dotfile's.
    is_settled: bool,
}

pub struct Matcher {
    set: RuleSet,
    case: Case,
    platform: Platform,
    /// The platform as it was given, which git's syntax does not turn into POSIX, so that `C:/x` is still
    /// known for an absolute path.
    given_platform: Platform,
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
        let given_platform =
            options.platform.or(options.root.as_deref().map(Platform::of)).unwrap_or(Platform::Unknown);
        let mut platform = given_platform;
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
        Ok(Self { set, case, platform, given_platform, root: root.transpose()?, cursor, scratch: Vec::new() })
    }

    /// Quickest when a path shares its directory with the one before.
    #[inline(always)]
    pub fn ignores(&mut self, path: &str) -> Result<bool, Error> {
        match self.decide_plain(path, self.given_platform) {
            Some(decision) => Ok(self.excludes(decision)),
            None => self.ignores_odd(path),
        }
    }

    /// As [`Self::ignores`] of each path, and quicker.
    pub fn ignores_each(&mut self, mut paths: Batch, answers: &mut Vec<PathStatus>) {
        let mut scan = OrdinaryScan::default();
        while let Some(path) = paths.next() {
            answers.push(self.ignores(path).into());
            let (directory, level) = self.cursor.current();
            // In a shuffled list the next path is seldom in the same directory.
            if level.is_settled && paths.next_may_start_with(directory) {
                let count = scan.skip_below(directory, &mut paths);
                answers.extend(std::iter::repeat_n(PathStatus::from(Ok(level.excluded.is_some())), count));
            }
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
        if self.root.is_none()
            && self.given_platform == Platform::Unknown
            && Spelling::starts_with_drive(path)
        {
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

    /// `normal` has `/` between its names, and any other character is part of a name.
    fn decide_normal(&mut self, normal: &str) -> Option<Decision> {
        // No rule holds a NUL, so another control character stands in for it.
        let decision = self.decide_plain(&normal.replace('\0', "\u{1}"), Platform::Posix).flatten();
        // Those names may have other readings on this platform, which a later path must not skip.
        self.cursor.keep_plain(self.given_platform);
        decision
    }

    /// `None` if the path is not plain on this platform.
    #[inline]
    fn decide_plain(&mut self, path: &str, platform: Platform) -> Option<Option<Decision>> {
        let Self { set, case, cursor, scratch, .. } = self;
        let enter = |parent: &Level, name: PlainName, level: &mut Level| {
            level.depth = parent.depth + 1;
            level.excluded = parent.excluded.or_else(|| {
                let query = Query::new(Name::of_plain(name, scratch), true, *case);
                let reading = set.step(&parent.state, &query, Some(&mut level.state))?;
                (!set.reading(reading).negated).then_some(Decision { reading, depth: level.depth })
            });
            level.is_settled = level.excluded.is_some() || !set.has_lines_below(&level.state);
            true
        };
        let Leaf { directory: level, name, is_directory } =
            match cursor.seek_until(path, platform, enter, |level| level.is_settled)? {
                Reached::Leaf(leaf) => leaf,
                Reached::Settled(level) => return Some(level.excluded),
            };
        Some(level.excluded.or_else(|| {
            if !name.is_folded
                && name.text.len() > LONG_NAME
                && !set.may_decide(&level.state, name.text, scratch)
            {
                return None;
            }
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
