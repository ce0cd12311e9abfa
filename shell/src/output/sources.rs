//! Reads the hidden files for their secrets, and the visible ones for what is no secret after all.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::colour;
use super::grams::Grams;
use super::secrets::Secrets;
use crate::facts::{Facts, Kind, Pending, Question};
use crate::paths::{self, Place};

/// How much is read. Files nearer the root come first, and then smaller ones.
struct Budget {
    files: usize,
    bytes_of_one: usize,
    bytes_of_all: usize,
}

const HIDDEN: Budget = Budget { files: 20_000, bytes_of_one: 16 << 20, bytes_of_all: 64 << 20 };
const VISIBLE: Budget = Budget { files: 20_000, bytes_of_one: 1 << 20, bytes_of_all: 128 << 20 };
/// Files are asked for about this many bytes at a time.
const BATCH_BYTES: usize = 4 << 20;

struct File {
    path: String,
    size: usize,
    version: Rc<str>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Stale,
    /// The hidden files that are left to read.
    ReadingHidden(Vec<File>),
    /// Visible files are read only once output holds a secret.
    Loaded,
    /// The visible files that are left to read, and which secrets those so far hold.
    ReadingVisible(Vec<File>, Vec<bool>),
    Spared,
}

#[derive(Default)]
pub struct Sources {
    pub secrets: Secrets,
    stage: Stage,
    /// The secrets are the same as when the visible files were read.
    is_spared: bool,
    /// The paths of the hidden files, by their last names.
    by_name: FxHashMap<Vec<u8>, Vec<String>>,
    /// The version of each hidden file that has been read.
    versions: FxHashMap<String, Rc<str>>,
    screen: Option<Grams>,
}

impl Sources {
    pub fn mark_stale(&mut self) {
        self.stage = Stage::Stale;
    }

    /// Reads the hidden files that are new or changed. Given the `whole_output`, it keeps only what that may hold.
    pub fn load(
        &mut self,
        place: &Place,
        facts: &mut Facts,
        whole_output: Option<&[u8]>,
    ) -> Result<(), Pending> {
        if let Stage::Stale = self.stage {
            let paths = survey(Question::HiddenFiles, place, facts)?;
            let mut files = within_budget(&paths, &HIDDEN, facts)?;
            files.retain(|file| {
                file.version.is_empty() || self.versions.get(&file.path) != Some(&file.version)
            });
            self.by_name.clear();
            for path in paths {
                self.by_name.entry(paths::file_name(&path).into()).or_default().push(path);
            }
            self.is_spared &= files.is_empty();
            self.screen = whole_output
                .filter(|_| !files.is_empty())
                .map(|output| Grams::of(&[output, &colour::strip(output)]));
            self.stage = Stage::ReadingHidden(files);
        }
        if let Stage::ReadingHidden(files) = &mut self.stage {
            read_all(files, &HIDDEN, facts, &mut |file, contents| {
                self.secrets.add_file(contents, self.screen.as_ref());
                self.versions.insert(file.path, file.version);
            })?;
            if !self.is_spared {
                self.secrets.index();
            }
            self.stage = if self.is_spared { Stage::Spared } else { Stage::Loaded };
        }
        Ok(())
    }

    /// Drops the secrets that a visible file holds, or that are part of a path. False if that was done before.
    pub fn spare_visible_text(&mut self, place: &Place, facts: &mut Facts) -> Result<bool, Pending> {
        if let Stage::Loaded = self.stage {
            let paths = survey(Question::ReadableFiles, place, facts)?;
            let files = within_budget(&paths, &VISIBLE, facts)?;
            let mut is_held = Vec::new();
            for path in paths.iter().chain([&place.cwd]) {
                self.secrets.mark_held(format!("{path}\n{}", place.for_guard(path)).as_bytes(), &mut is_held);
            }
            self.stage = Stage::ReadingVisible(files, is_held);
        }
        let Stage::ReadingVisible(files, is_held) = &mut self.stage else { return Ok(false) };
        read_all(files, &VISIBLE, facts, &mut |_, contents| self.secrets.mark_held(contents, is_held))?;
        self.secrets.remove(is_held);
        self.stage = Stage::Spared;
        self.is_spared = true;
        Ok(true)
    }

    /// A quick test for `ending_in`.
    pub fn may_end_path(&self, name: &[u8]) -> bool {
        !self.by_name.is_empty()
            && self.by_name.contains_key(&name[memchr::memrchr(b'/', name).map_or(0, |at| at + 1)..])
    }

    /// The hidden files that `name` may be, from some directory.
    pub fn ending_in<'s>(&'s self, name: &str) -> impl Iterator<Item = &'s str> + use<'s> {
        let ending = format!("/{}", name.trim_start_matches("./").trim_start_matches("../"));
        let paths = self.by_name.get(paths::file_name(name).as_bytes()).into_iter().flatten();
        paths.map(String::as_str).filter(move |path| path.ends_with(&ending))
    }

    pub fn is_hidden_file(&self, path: &str) -> bool {
        self.by_name
            .get(paths::file_name(path).as_bytes())
            .is_some_and(|paths| paths.iter().any(|known| known == path))
    }
}

fn survey(question: Question, place: &Place, facts: &mut Facts) -> Result<Vec<String>, Pending> {
    let paths = facts.paths(question);
    facts.settled()?;
    let mut paths: Vec<String> = paths.iter().map(|path| place.join(&place.base, path)).collect();
    paths.sort_by_cached_key(|path| path.matches('/').count());
    Ok(paths)
}

fn within_budget(paths: &[String], budget: &Budget, facts: &mut Facts) -> Result<Vec<File>, Pending> {
    let mut files = Vec::new();
    for path in paths.iter().take(budget.files) {
        let stat =
            facts.stat(path).filter(|stat| stat.kind == Kind::File && stat.size <= budget.bytes_of_one);
        files.extend(stat.map(|stat| File { path: path.clone(), size: stat.size, version: stat.version }));
    }
    facts.settled()?;
    files.sort_by_cached_key(|file| file.size);
    let mut total = 0;
    files.retain(|file| {
        total = file.size.saturating_add(total);
        total <= budget.bytes_of_all
    });
    Ok(files)
}

/// Takes files off the list as it reads them, so it can go on where it stopped.
fn read_all(
    files: &mut Vec<File>,
    budget: &Budget,
    facts: &mut Facts,
    take: &mut dyn FnMut(File, &[u8]),
) -> Result<(), Pending> {
    while !files.is_empty() {
        let mut bytes = 0;
        let has_room = |file: &&File| {
            let before = bytes;
            bytes += file.size + 4096;
            before < BATCH_BYTES
        };
        let start = files.len() - files.iter().rev().take_while(has_room).count();
        let batch: Vec<_> =
            files[start..].iter().map(|file| facts.contents(&file.path, budget.bytes_of_one)).collect();
        facts.settled()?;
        files
            .drain(start..)
            .zip(batch)
            .for_each(|(file, contents)| take(file, &contents.unwrap_or_default()));
        facts.forget_contents();
    }
    Ok(())
}
