//! Compiled rules, kept from call to call for as long as their file is the same.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::matching::RuleSet;
use crate::rules::Syntax;

/// How long a file that has turned empty or gone may be only being saved.
pub const SAVE_MS: f64 = 1000.0;
/// Past this many bytes, the rules that the present call has not used are dropped.
const KEPT_BYTES: usize = 48 << 20;
/// Counted for each file, however small.
const ENTRY_BYTES: usize = 1024;

pub type Compiled = Result<Rc<RuleSet>, Error>;

/// One look at a file.
pub struct Sighting<'a> {
    /// The file's path, and the syntax that it is read in.
    pub key: &'a (String, Syntax),
    pub now: f64,
    pub version: Option<&'a str>,
    /// When it, or its directory if it is gone, last changed.
    pub modified: Option<f64>,
}

impl Sighting<'_> {
    /// The step of the disk's clock. A time without a fraction may come from FAT, which counts in two seconds.
    fn tick(&self) -> f64 {
        if self.modified.is_some_and(|modified| modified % 1000.0 != 0.0) { 25.0 } else { 2000.0 }
    }
}

#[derive(Default)]
struct CachedFile {
    bytes: Rc<[u8]>,
    /// `None` until `bytes` are compiled.
    compiled: Option<Compiled>,
    version: Option<String>,
    version_first_read: f64,
    /// It was read again a whole tick later, so any change from then on changes the version.
    is_version_trusted: bool,
    /// While it is empty or gone: the time of change that the disk gave, and when that was first seen.
    vacancy: Option<(Option<f64>, f64)>,
    last_used: f64,
    weight: usize,
}

#[derive(Default)]
pub struct RuleCache {
    /// By syntax, then by path.
    files: [FxHashMap<String, CachedFile>; 2],
    weight: usize,
    last_swept: f64,
}

impl RuleCache {
    fn file(&mut self, sighting: &Sighting) -> &mut CachedFile {
        let (path, syntax) = sighting.key;
        let files = &mut self.files[*syntax as usize];
        if !files.contains_key(path) {
            self.weight += ENTRY_BYTES;
            files.insert(path.clone(), CachedFile { weight: ENTRY_BYTES, ..CachedFile::default() });
        }
        let file = files.get_mut(path).expect("it was there or has just been put there");
        file.last_used = file.last_used.max(sighting.now);
        file
    }

    /// The rules, if there is no need to read the file. `trusts_version` is for a version with no clock in it.
    pub fn recall(&mut self, sighting: &Sighting, trusts_version: bool) -> Option<Compiled> {
        let file = self.file(sighting);
        let is_same =
            (trusts_version || file.is_version_trusted) && file.version.as_deref() == sighting.version;
        file.compiled.clone().filter(|_| is_same)
    }

    /// The rules in `bytes`, which `compile` is asked for unless they are the ones remembered.
    pub fn learn(
        &mut self,
        sighting: &Sighting,
        bytes: Rc<[u8]>,
        compile: &dyn Fn(&[u8]) -> Compiled,
    ) -> Compiled {
        let file = self.file(sighting);
        let old_weight = file.weight;
        let known = file.compiled.take().filter(|_| file.bytes == bytes);
        let compiled = known.unwrap_or_else(|| compile(&bytes));
        if file.version.as_deref() != sighting.version {
            (file.version, file.version_first_read) = (sighting.version.map(str::to_owned), sighting.now);
        }
        file.is_version_trusted =
            file.version.is_some() && sighting.now - file.version_first_read > sighting.tick();
        file.vacancy = file.vacancy.filter(|_| bytes.is_empty());
        let weight = ENTRY_BYTES + bytes.len() + compiled.as_ref().map_or(0, |rules| rules.weight());
        (file.bytes, file.compiled, file.weight) = (bytes, Some(compiled.clone()), weight);
        self.weight = self.weight - old_weight + weight;
        compiled
    }

    /// Whether the file held anything when it was last read.
    pub fn had_rules(&self, (path, syntax): &(String, Syntax)) -> bool {
        self.files[*syntax as usize].get(path).is_some_and(|file| !file.bytes.is_empty())
    }

    /// Notes that the file is empty or gone, and says whether that is recent enough to be part of a save.
    pub fn may_be_saving(&mut self, sighting: &Sighting) -> bool {
        let file = self.file(sighting);
        // Another time of change means another save, which gets its own second.
        let same_vacancy = file.vacancy.filter(|(modified, _)| *modified == sighting.modified);
        let (_, first_seen) = *file.vacancy.insert(same_vacancy.unwrap_or((sighting.modified, sighting.now)));
        file.is_version_trusted = false;
        let since =
            sighting.modified.map_or(first_seen, |modified| first_seen.min(modified + sighting.tick()));
        sighting.now - since < SAVE_MS
    }

    /// The rules that the file held when it was last read.
    pub fn last_rules(&mut self, sighting: &Sighting, compile: &dyn Fn(&[u8]) -> Compiled) -> Compiled {
        let file = self.file(sighting);
        file.compiled.get_or_insert_with(|| compile(&file.bytes)).clone()
    }

    /// Keeps the cache bounded. What the call that began at `call_start` has used stays.
    pub fn sweep(&mut self, call_start: f64) {
        if self.weight > KEPT_BYTES && self.last_swept != call_start {
            self.files.iter_mut().for_each(|files| files.retain(|_, file| file.last_used >= call_start));
            self.weight = self.files.iter().flat_map(|files| files.values()).map(|file| file.weight).sum();
            self.last_swept = call_start;
        }
    }

    /// The last contents of each ignore file, by path: all that a new cache needs to take this one's place.
    pub fn last_contents(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files[Syntax::Agentsignore as usize].iter().map(|(path, file)| (&**path, &*file.bytes))
    }

    pub fn restore(&mut self, path: String, bytes: &[u8]) {
        let sighting =
            Sighting { key: &(path, Syntax::Agentsignore), now: 0.0, version: None, modified: None };
        self.file(&sighting).bytes = bytes.into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Location;

    fn compile(bytes: &[u8]) -> Compiled {
        RuleSet::compile(bytes, Syntax::Agentsignore, &Location::default()).map(Rc::new)
    }

    #[test]
    fn a_version_is_trusted_only_once_it_has_outlasted_a_tick() {
        let (mut cache, key) = (RuleCache::default(), ("/a".to_owned(), Syntax::Agentsignore));
        let at = |now| Sighting { key: &key, now, version: Some("1"), modified: Some(0.5) };
        let trusted = [1.0, 2.0, 99.0].map(|now| {
            cache.learn(&at(now), b"a"[..].into(), &compile).unwrap();
            cache.recall(&at(now), false).is_some()
        });
        assert_eq!(trusted, [false, false, true]);
    }

    #[test]
    fn each_save_gets_its_own_second() {
        let (mut cache, key) = (RuleCache::default(), ("/a".to_owned(), Syntax::Agentsignore));
        let mut saving = |now, modified| {
            cache.may_be_saving(&Sighting { key: &key, now, version: None, modified: Some(modified) })
        };
        assert_eq!([saving(1.0, 0.5), saving(5001.0, 5000.5), saving(7000.0, 5000.5)], [true, true, false]);
    }
}
