//! Finds, reads and compiles the ignore files of a directory, each once in a call.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::config::Config;
use super::rule_cache::{Compiled, RuleCache, SAVE_MS, Sighting};
use crate::disk::{Disk, Entry, Kind, NodeId, NodeMap, resolve};
use crate::error::{Code, Error};
use crate::glob::Case;
use crate::matching::RuleSet;
use crate::paths::Absolute;
use crate::rules::{Location, MAX_FILE_BYTES, Syntax, too_large};

/// How long the host takes over `Question::Pause`.
pub const PAUSE_MS: f64 = 10.0;
/// How long a save is waited for where the rules from before it are known, and can stand in.
const SHORT_WAIT_MS: f64 = 100.0;
/// What Vim and Emacs, and JetBrains' editors, add to the name of a file that they put aside to save it.
const BACKUP_ENDINGS: [&str; 2] = ["~", "___jb_old___"];
/// The memory that the rules of one syntax may take in one call.
const MAX_RULE_BYTES: usize = 512 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    File(NodeId),
    ExtraRules,
    /// No line says it: the path is an ignore file or what one links to, or a search was told to skip it.
    BuiltIn,
}

/// A set of rules that a call uses, with the number by which a decision names it.
#[derive(Clone)]
pub struct Source {
    pub number: u32,
    pub rules: Rc<RuleSet>,
    pub origin: Origin,
}

/// The way from an ignore file that is a link to its contents.
#[derive(Clone)]
pub struct Link {
    pub target: NodeId,
    /// What else must stay as it is for the link to lead there: further links, and directories that `..` leaves.
    pub way: Vec<NodeId>,
}

impl Link {
    /// Whoever can change one of these can change the rules.
    pub fn waypoints(&self) -> impl Iterator<Item = NodeId> {
        self.way.iter().copied().chain([self.target])
    }
}

pub struct IgnoreFile {
    pub source: Source,
    pub node: NodeId,
    pub link: Option<Link>,
}

type Found = Result<Option<Rc<IgnoreFile>>, Error>;

pub struct IgnoreFiles {
    disk: Rc<Disk>,
    config: Rc<Config>,
    cache: Rc<RefCell<RuleCache>>,
    /// In milliseconds since 1970.
    call_start: f64,
    paused: Cell<f64>,
    /// The real `cwd`, once it is known.
    cwd: Cell<Option<NodeId>>,
    sources: RefCell<Vec<Source>>,
    /// By syntax, since someone may obey `.gitignore` as an ignore file too.
    found: [RefCell<NodeMap<Found>>; 2],
    weights: [Cell<usize>; 2],
}

impl IgnoreFiles {
    pub fn new(disk: Rc<Disk>, config: Rc<Config>, cache: Rc<RefCell<RuleCache>>, call_start: f64) -> Self {
        let (paused, cwd, sources, found, weights) = Default::default();
        Self { disk, config, cache, call_start, paused, cwd, sources, found, weights }
    }

    pub fn set_cwd(&self, cwd: NodeId) {
        self.cwd.set(Some(cwd));
    }

    pub fn add_source(&self, rules: Rc<RuleSet>, origin: Origin) -> Source {
        let mut sources = self.sources.borrow_mut();
        let source = Source { number: sources.len() as u32, rules, origin };
        sources.push(source.clone());
        source
    }

    pub fn source(&self, number: u32) -> Source {
        self.sources.borrow()[number as usize].clone()
    }

    /// Lets a slow host look in all the directories side by side.
    pub fn ask_ahead(&self, directories: &[NodeId]) {
        for &directory in directories.iter().filter(|_| !self.disk.is_layout()) {
            let nodes = self.config.file_names.iter().filter_map(|name| self.node(directory, name));
            nodes.for_each(|node| drop(self.disk.versioned(node)));
        }
    }

    /// `None` if it is certain that the directory has no such file.
    fn node(&self, directory: NodeId, name: &str) -> Option<NodeId> {
        let node = (!self.disk.lacks(directory, name)).then(|| self.disk.child(directory, name))?;
        Some(self.disk.twin(node).filter(|_| self.config.case != Case::Sensitive).unwrap_or(node))
    }

    /// The file of a name in a directory that exists. A failure is always `rules-unreadable`.
    pub async fn find(&self, directory: NodeId, name: &str, syntax: Syntax) -> Found {
        let node = match self.node(directory, name) {
            Some(node) => node,
            None if self.may_have_gone(directory, name, syntax) => self.disk.child(directory, name),
            None => return Ok(None),
        };
        let found = &self.found[syntax as usize];
        if let Some(known) = found.borrow().get(node) {
            return known.clone();
        }
        let entry = self.disk.versioned(node).await;
        let verb = if entry.is_ok() { "read" } else { "look for" };
        let loaded = match entry {
            Ok(None) if !self.may_have_gone(directory, name, syntax) => Ok(None),
            Ok(entry) => Box::pin(self.load(node, entry, syntax)).await,
            Err(error) => Err(error),
        };
        let loaded = loaded.map_err(|error| Error {
            code: Code::RulesUnreadable,
            ..error.about(&format!("cannot {verb} {}", self.disk.path(node)))
        });
        // Another task of the call may have loaded it meanwhile.
        found.borrow_mut().slot(node).get_or_insert(loaded).clone()
    }

    /// Whether a directory has the file of a name. Waits while an editor's backup shows that it is being saved.
    pub async fn is_there_after_any_save(&self, directory: NodeId, name: &str) -> bool {
        let disk = &self.disk;
        let (file, backups) = (
            disk.child(directory, name),
            BACKUP_ENDINGS.map(|end| disk.child(directory, &[name, end].concat())),
        );
        for backup in backups {
            while matches!(disk.versioned(file).await, Ok(None))
                && self.paused.get() < SAVE_MS
                && let Ok(Some(backup)) = disk.versioned(backup).await
                && backup.modified.is_some_and(|modified| self.now() - modified < SAVE_MS)
            {
                self.pause().await;
                disk.forget(file);
            }
        }
        matches!(disk.versioned(file).await, Ok(Some(_)))
    }

    fn now(&self) -> f64 {
        self.call_start + self.paused.get()
    }

    async fn pause(&self) {
        if self.disk.pause().await {
            self.paused.set(self.paused.get() + PAUSE_MS);
        }
    }

    /// Whether the file had rules at an earlier call, which still count if it is only being saved.
    fn may_have_gone(&self, directory: NodeId, name: &str, syntax: Syntax) -> bool {
        syntax == Syntax::Agentsignore
            && !self.disk.is_layout()
            && self.cache.borrow().had_rules(&(self.disk.path_of_child(directory, name), syntax))
    }

    /// Where the file of a name leads, if it is a link. Its rules are not read.
    pub async fn link(&self, directory: NodeId, name: &str) -> Result<Option<Link>, Error> {
        let Some(node) = self.node(directory, name) else { return Ok(None) };
        let disk = &self.disk;
        if disk.versioned(node).await?.is_none_or(|entry| entry.kind != Kind::Symlink) {
            return Ok(None);
        }
        let route = resolve(disk, directory, &[&disk.name(node)], self.config.trusting()).await;
        route.failure.map_or(Ok(()), |failure| Err(failure.into_error()))?;
        let links = route.links.iter().map(|&(link, _)| link);
        let is_detour = |&left: &NodeId| !links.clone().any(|link| disk.is_within(link, left));
        let way = links.clone().skip(1).chain(route.left.iter().copied().filter(is_detour)).collect();
        Ok(Some(Link { target: route.landing, way }))
    }

    async fn load(&self, node: NodeId, entry: Option<Rc<Entry>>, syntax: Syntax) -> Found {
        // Git does not follow a link to a `.gitignore`.
        let is_followed = syntax == Syntax::Agentsignore && entry.is_some_and(|it| it.kind == Kind::Symlink);
        let link =
            if is_followed { self.link(self.disk.parent(node), &self.disk.name(node)).await? } else { None };
        let weight = &self.weights[syntax as usize];
        if weight.get() > MAX_RULE_BYTES {
            return Err(Error::rules_unreadable("the ignore files together take over 512 MiB of memory"));
        }
        let Some(rules) = self.rules(node, link.as_ref().map_or(node, |link| link.target), syntax).await?
        else {
            return if link.is_some() {
                Err(Error::rules_unreadable("it is a link to nothing"))
            } else {
                Ok(None)
            };
        };
        weight.set(weight.get().saturating_add(rules.weight()));
        Ok(Some(Rc::new(IgnoreFile { source: self.add_source(rules, Origin::File(node)), node, link })))
    }

    /// The rules of the file at `node`, whose contents are at `real`; `None` if nothing is there.
    ///
    /// Saving a file empties or removes it for a moment, so one that has just turned so is waited for.
    async fn rules(&self, node: NodeId, real: NodeId, syntax: Syntax) -> Result<Option<Rc<RuleSet>>, Error> {
        let (disk, key) = (&self.disk, (self.disk.path(node), syntax));
        let compile = |bytes: &[u8]| -> Compiled {
            RuleSet::compile(bytes, syntax, &self.location(disk.parent(node))).map(Rc::new)
        };
        let mut waited = 0.0;
        loop {
            let entry = disk.versioned(real).await?;
            let version = entry.as_ref().and_then(|entry| entry.version.clone());
            let version =
                version.map(|version| if real == node { version } else { disk.path(real) + &version });
            let now = self.now();
            let mut sighting = Sighting { key: &key, now, version: version.as_deref(), modified: None };
            let mut bytes = Rc::default();
            if let Some(entry) = &entry {
                check_is_readable(entry)?;
                sighting.modified = entry.modified;
                if let Some(compiled) = self.cache.borrow_mut().recall(&sighting, disk.is_layout()) {
                    return compiled.map(Some);
                }
                bytes = disk.contents(real).await?;
                if bytes.is_empty() && entry.size.is_some_and(|size| size > 0.0) {
                    // It was emptied between the two questions.
                    sighting.modified = Some(now);
                }
            } else {
                let directory = disk.versioned(disk.parent(real)).await.unwrap_or(None);
                sighting.modified = directory.and_then(|entry| entry.modified);
            }
            {
                let mut cache = self.cache.borrow_mut();
                let had_rules = cache.had_rules(&key);
                let is_vacant = bytes.is_empty() && syntax == Syntax::Agentsignore && !disk.is_layout();
                let can_tell = had_rules || entry.is_some() && sighting.modified.is_some();
                if !(is_vacant && can_tell && cache.may_be_saving(&sighting)) {
                    cache.sweep(self.call_start);
                    let compiled = cache.learn(&sighting, bytes, &compile);
                    return entry.map(|_| compiled).transpose();
                }
                if had_rules && waited >= SHORT_WAIT_MS {
                    return cache.last_rules(&sighting, &compile).map(Some);
                }
            }
            if waited > 2.0 * SAVE_MS {
                return Err(Error::rules_unreadable("it is being saved over and over"));
            }
            self.pause().await;
            waited += PAUSE_MS;
            disk.forget(real);
        }
    }

    /// A directory's real path, and the one that it has by way of the links in `cwd`.
    pub fn location(&self, directory: NodeId) -> Location {
        let real = self.disk.absolute(directory);
        let mut directories = vec![real.with_slashes()];
        if let Some(cwd) = self.cwd.get() {
            let (mut real_cwd, mut spelled) =
                (self.disk.absolute(cwd), self.config.cwd.clone().without_dots());
            while real_cwd.names.len() > real.names.len() && real_cwd.names.last() == spelled.names.last() {
                real_cwd.names.pop();
                spelled.names.pop();
            }
            if real_cwd != spelled
                && let Some(below) = real.names.strip_prefix(&real_cwd.names[..])
            {
                spelled.names.extend_from_slice(below);
                directories.push(spelled.with_slashes());
            }
        }
        Location { directories, home: self.config.home.as_ref().map(Absolute::with_slashes) }
    }
}

fn check_is_readable(entry: &Entry) -> Result<(), Error> {
    if entry.kind != Kind::File {
        return Err(Error::rules_unreadable("it is not a regular file"));
    }
    if entry.size.is_some_and(|size| size > MAX_FILE_BYTES as f64) { Err(too_large()) } else { Ok(()) }
}
