//! Compiled rules, kept from call to call for as long as their file is the same.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::matching::RuleSet;
use crate::rules::{Rules, Syntax};

/// How long a file that has turned empty or gone keeps its rules, in case it is only being saved.
const GRACE_MS: f64 = 1000.0;
/// Past this many files, those that no call has needed for a minute are forgotten.
const CROWD: usize = 4096;
const IDLE_MS: f64 = 60_000.0;

pub type Compiled = Result<Rc<RuleSet>, Error>;

struct Remembered {
    bytes: Rc<[u8]>,
    syntax: Syntax,
    compiled: Compiled,
    version: Option<String>,
    /// When this version was first read.
    versioned_at: f64,
    /// It was read again a whole tick of the disk's clock later, so a change would change the version.
    is_settled: bool,
    vacant_since: Option<f64>,
    used_at: f64,
}

#[derive(Default)]
pub struct Memory {
    files: FxHashMap<String, Remembered>,
    swept_at: f64,
}

/// One look at a file.
pub struct Sighting<'a> {
    pub path: &'a str,
    pub now: f64,
    pub version: Option<&'a str>,
    /// When it, or its directory if it is gone, last changed.
    pub modified: Option<f64>,
}

impl Sighting<'_> {
    /// A time without a fraction may come from FAT, which counts in two seconds.
    fn tick(&self) -> f64 {
        if self.modified.is_some_and(|modified| modified % 1000.0 != 0.0) { 25.0 } else { 2000.0 }
    }
}

impl Memory {
    /// The rules, if there is no need to read the file.
    pub fn recall(&mut self, sighting: &Sighting, is_immutable: bool) -> Option<Compiled> {
        let file = self.files.get_mut(sighting.path)?;
        file.used_at = sighting.now;
        let is_same = is_immutable || file.is_settled && file.version.as_deref() == sighting.version;
        is_same.then(|| file.compiled.clone())
    }

    /// The rules in `bytes`, compiled unless they are the ones remembered.
    pub fn learn(&mut self, sighting: &Sighting, bytes: Rc<[u8]>, syntax: Syntax) -> Compiled {
        self.sweep(sighting.now);
        let is_new = self.files.get(sighting.path).is_none_or(|file| file.bytes != bytes);
        if is_new {
            self.files.insert(sighting.path.to_owned(), Remembered::new(bytes, syntax));
        }
        let file = self.files.get_mut(sighting.path).expect("it was there or has just been put there");
        if file.version.as_deref() != sighting.version {
            file.version = sighting.version.map(str::to_owned);
            file.versioned_at = sighting.now;
        }
        file.is_settled = file.version.is_some() && sighting.now - file.versioned_at > sighting.tick();
        file.vacant_since = None;
        file.used_at = sighting.now;
        file.compiled.clone()
    }

    pub fn knows(&self, path: &str) -> bool {
        self.files.get(path).is_some_and(|file| !file.bytes.is_empty())
    }

    /// The last rules of a file that is empty or gone, while that is recent.
    pub fn during_grace(&mut self, sighting: &Sighting) -> Option<Compiled> {
        let file = self.files.get_mut(sighting.path).filter(|file| !file.bytes.is_empty())?;
        let changed = sighting.modified.map(|modified| modified + sighting.tick());
        let since = [file.vacant_since, changed].into_iter().flatten().fold(sighting.now, f64::min);
        (file.vacant_since, file.is_settled, file.used_at) = (Some(since), false, sighting.now);
        if sighting.now - since < GRACE_MS {
            return Some(file.compiled.clone());
        }
        self.files.remove(sighting.path);
        None
    }

    fn sweep(&mut self, now: f64) {
        if self.files.len() > CROWD && (now - self.swept_at).abs() > IDLE_MS {
            self.files.retain(|_, file| now - file.used_at < IDLE_MS);
            self.swept_at = now;
        }
    }

    pub fn last_contents(&self) -> Vec<(String, Rc<[u8]>)> {
        let guarding = self.files.iter().filter(|(_, file)| file.syntax == Syntax::Agentsignore);
        guarding.map(|(path, file)| (path.clone(), file.bytes.clone())).collect()
    }

    pub fn restore(&mut self, path: String, bytes: &[u8]) {
        self.files.insert(path, Remembered::new(bytes.into(), Syntax::Agentsignore));
    }
}

impl Remembered {
    fn new(bytes: Rc<[u8]>, syntax: Syntax) -> Self {
        let compiled = Rules::parse(&bytes, syntax).map(RuleSet::new).map(Rc::new);
        Self {
            bytes,
            syntax,
            compiled,
            version: None,
            versioned_at: 0.0,
            is_settled: false,
            vacant_since: None,
            used_at: 0.0,
        }
    }
}
