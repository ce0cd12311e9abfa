//! What outlives a call, and what does not.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::config::{Config, GITIGNORE, GuardOptions};
use super::ignore_files::IgnoreFiles;
use super::locate::Project;
use super::rule_cache::RuleCache;
use super::worktree::GIT;
use crate::disk::{Disk, Item, Layout, LayoutChange, NodeId, SuppliedDisk};
use crate::error::Error;
use crate::paths::{PlainName, Platform};

/// A longer path is rare, and the system may refuse to resolve it.
const MAX_FORESEEN_BYTES: usize = 1024;

/// It keeps options, compiled rules and any layout, but no fact about a host's disk.
pub struct Guard {
    config: Rc<Config>,
    cache: Rc<RefCell<RuleCache>>,
    supplied: Option<SuppliedDisk>,
    has_been_called: Cell<bool>,
}

impl Guard {
    /// A guard whose sessions ask a host.
    pub fn on_host(options: &GuardOptions, extra_rules: Option<&[u8]>) -> Result<Self, Error> {
        Ok(Self {
            config: Rc::new(Config::new(options, extra_rules)?),
            cache: Rc::default(),
            supplied: None,
            has_been_called: Cell::new(false),
        })
    }

    /// Makes it a guard on an empty layout, to be filled by [`Self::update`]. `contents` takes a file's number.
    pub fn with_layout(self, capacity: usize, contents: Rc<dyn Fn(u32) -> Vec<u8>>) -> Self {
        let layout = Layout::new(self.config.following().follows_twins, capacity, contents);
        Self { supplied: Some(SuppliedDisk::new(layout)), ..self }
    }

    /// Changes the layout. After a failure the guard is not to be used, since some of the change may be made.
    pub fn update(&mut self, change: LayoutChange) -> Result<(), Error> {
        let Self { config, supplied: Some(supplied), .. } = self else { return Ok(()) };
        // Where `\` may be a separator, what can hide a path counts under that reading too.
        let with_slashes = |key: &str| {
            (config.platform == Platform::Unknown && memchr::memchr(b'\\', key.as_bytes()).is_some())
                .then(|| key.replace('\\', "/"))
        };
        let can_hide = |key: &str, item: &Item| {
            let name = key.rsplit('/').next().unwrap_or(key);
            matches!(item, Item::Link(_))
                || config.is_ignore_file_name(name)
                || [GITIGNORE, "exclude"].contains(&name)
        };
        let also_removed: Vec<String> = change.removed.iter().filter_map(|key| with_slashes(key)).collect();
        let also_added: Vec<(String, Item)> = (change.added.iter())
            .filter_map(|(key, item)| {
                with_slashes(key).filter(|key| can_hide(key, item)).map(|key| (key, item.clone()))
            })
            .collect();
        let mut change: LayoutChange = change;
        change.removed.extend(also_removed.iter().map(String::as_str));
        change.added.extend(also_added.iter().map(|(key, item)| (key.as_str(), item.clone())));
        supplied.apply(change, &config.cwd, config.trusting())
    }

    /// The layout's keys that are in effect.
    pub fn layout_keys(&self) -> Vec<(String, Item)> {
        self.supplied.as_ref().map(SuppliedDisk::keys).unwrap_or_default()
    }

    pub fn cache(&self) -> &RefCell<RuleCache> {
        &self.cache
    }

    /// Starts a call. `now` is in milliseconds since 1970.
    pub fn session(&self, now: f64) -> Session {
        let Self { config, cache, supplied, has_been_called } = self;
        let is_first_on_host = !has_been_called.replace(true) && supplied.is_none();
        let layout = supplied.as_ref().map(SuppliedDisk::layout);
        let disk = Rc::new(Disk::new(config.separator, layout, config.ceiling.as_ref()));
        Session {
            disk,
            config: config.clone(),
            cache: cache.clone(),
            now,
            is_first_on_host,
            root: Cell::new(None),
        }
    }
}

/// One call. The facts that it gathers are dropped with it.
pub struct Session {
    pub disk: Rc<Disk>,
    pub config: Rc<Config>,
    cache: Rc<RefCell<RuleCache>>,
    now: f64,
    is_first_on_host: bool,
    root: Cell<Option<NodeId>>,
}

impl Session {
    /// Finds the project. `likely_path`, which may be empty, only has the facts about it asked for early.
    pub async fn project(&self, likely_path: &str) -> Result<Project, Error> {
        let files = IgnoreFiles::new(self.disk.clone(), self.config.clone(), self.cache.clone(), self.now);
        if let Some((cwd, leaf)) = self.as_spelled(likely_path) {
            // Asks in one round for all that a path with no link in it will need. It decides nothing.
            let (disk, directory) = (&self.disk, self.disk.parent(leaf));
            let directories =
                disk.downwards(directory).split_off(disk.depth(cwd).min(disk.depth(leaf)) as usize);
            files.ask_ahead(&directories);
            directories.iter().for_each(|&directory| drop(disk.kind(disk.child(directory, GIT))));
            drop(disk.kind(leaf));
            disk.learn_if_real(if leaf == cwd { cwd } else { directory }).await;
        }
        let project =
            Project::locate(self.disk.clone(), self.config.clone(), files, self.is_first_on_host).await?;
        self.root.set(Some(project.root));
        Ok(project)
    }

    /// The root, if this call got as far as finding it.
    pub fn root(&self) -> Option<String> {
        self.root.get().map(|root| self.disk.path(root))
    }

    /// The nodes of `cwd` and of a path, if none of their names can mean another.
    fn as_spelled(&self, path: &str) -> Option<(NodeId, NodeId)> {
        let Self { disk, config, .. } = self;
        if !config.asks_if_real
            || path.len() > MAX_FORESEEN_BYTES
            || config.virtual_root && path.starts_with('/')
        {
            return None;
        }
        let volume = disk.volume(&config.cwd.volume);
        let down = |node, name: &str| {
            PlainName::new(name, config.platform)
                .filter(|_| !name.contains('~'))
                .map(|_| disk.child(node, name))
        };
        let cwd = config.cwd.names.iter().map(String::as_str).try_fold(volume, down)?;
        let (start, names) = path.strip_prefix('/').map_or((cwd, path), |names| (volume, names));
        let leaf = names.split('/').filter(|name| !matches!(*name, "" | ".")).try_fold(start, down)?;
        Some((cwd, leaf)).filter(|_| disk.depth(leaf) > 0)
    }
}
