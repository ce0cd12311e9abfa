//! Where the run is, and which ignore files are its project's.

use std::rc::Rc;

use super::config::Config;
use super::ignore_files::{IgnoreFile, IgnoreFiles, Origin, Source};
use crate::disk::{Disk, NodeId, Route, resolve};
use crate::error::Error;
use crate::paths::Absolute;
use crate::rules::Syntax;

/// macOS shows the writable volume's paths a second time below this directory.
const DATA_VOLUME: [&str; 3] = ["System", "Volumes", "Data"];

pub struct Project {
    pub disk: Rc<Disk>,
    pub config: Rc<Config>,
    pub ignore_files: IgnoreFiles,
    /// The real directory.
    pub cwd: NodeId,
    /// The spelled `cwd` leads through a link.
    pub is_cwd_linked: bool,
    pub root: NodeId,
    /// For each of the file names, the directory of the file that shadows those above it.
    pub shadowing: Vec<Option<NodeId>>,
    /// The files at and above `cwd` that apply to it.
    pub files: Vec<Rc<IgnoreFile>>,
    /// Hides whatever has an ignore file's name.
    pub own_names: Source,
    pub extra_rules: Option<Source>,
    pub roots: Option<Vec<NodeId>>,
    /// What `cwd` and the roots are or lead through. Were one replaced, they could lead elsewhere.
    pub anchors: Vec<NodeId>,
}

impl Project {
    /// Fails if one of the options' paths cannot be followed, or the project's rules cannot be read.
    pub async fn locate(
        disk: Rc<Disk>,
        config: Rc<Config>,
        ignore_files: IgnoreFiles,
        is_first_call: bool,
    ) -> Result<Self, Error> {
        let start = follow(&disk, &config, &config.cwd, "cwd").await?;
        ignore_files.set_cwd(start.landing);
        let mut project = Self {
            cwd: start.landing,
            is_cwd_linked: !start.links.is_empty(),
            root: start.landing,
            shadowing: Vec::new(),
            files: Vec::new(),
            own_names: ignore_files.add_source(config.own_names.clone(), Origin::BuiltIn),
            extra_rules: config.extra_rules.clone().map(|it| ignore_files.add_source(it, Origin::ExtraRules)),
            roots: None,
            anchors: anchors_of(&start).collect(),
            config: config.clone(),
            disk,
            ignore_files,
        };
        for root in config.roots.iter().flatten() {
            let route = follow(&project.disk, &config, root, "roots").await?;
            project.roots.get_or_insert_default().push(route.landing);
            project.anchors.extend(anchors_of(&route));
        }
        let mut root = None;
        for name in &config.file_names {
            for directory in project.disk.upwards(project.cwd).filter(|_| is_first_call) {
                // Later calls know the rules from this one, and keep them while their file is gone.
                if Box::pin(project.ignore_files.is_there_after_any_save(directory, name)).await
                    && !config.inherit
                {
                    break;
                }
            }
            let found = project.files_above(project.cwd, name).await?;
            let nearest = found.iter().find(|file| project.can_shadow(file, name));
            let nearest = nearest.map(|file| project.disk.parent(file.node));
            root = root.or(nearest);
            project.shadowing.push(nearest.filter(|_| !config.inherit));
            project.files.extend(found);
        }
        project.root = root.unwrap_or(project.cwd);
        Ok(project)
    }

    /// The files of one name that would apply to a run in `start`, the nearest first.
    pub async fn files_above(&self, start: NodeId, name: &str) -> Result<Vec<Rc<IgnoreFile>>, Error> {
        let mut found = Vec::new();
        for directory in self.disk.upwards(start) {
            // The nearest file is most often in `start`. When it is not, the rest are asked for side by side.
            if directory != start && directory == self.disk.parent(start) {
                self.ignore_files.ask_ahead(&self.disk.downwards(directory));
            }
            if let Some(file) = self.ignore_files.find(directory, name, Syntax::Agentsignore).await? {
                let is_last = !self.config.inherit && self.can_shadow(&file, name);
                found.push(file);
                if is_last {
                    break;
                }
            }
        }
        Ok(found)
    }

    /// A file whose name only may be the right one hides things, but sets no other file aside.
    fn can_shadow(&self, file: &IgnoreFile, name: &str) -> bool {
        self.disk.name(file.node) == name || self.config.following().follows_twins
    }

    /// Whether files above this directory stop applying in it.
    pub fn shadows_at(&self, directory: NodeId) -> bool {
        self.shadowing.contains(&Some(directory))
    }

    /// The root, and each of the `roots` that is outside it and outside the others.
    pub fn tops(&self) -> Vec<NodeId> {
        let mut tops = vec![self.root];
        for &root in self.roots.iter().flatten() {
            if !tops.iter().any(|&top| self.disk.is_within(root, top)) {
                tops.retain(|&top| !self.disk.is_within(top, root));
                tops.push(root);
            }
        }
        tops
    }

    /// Whether some paths are refused for where they are.
    pub fn is_confined(&self) -> bool {
        self.roots.is_some() || self.config.virtual_root
    }

    pub fn is_inside_roots(&self, node: NodeId) -> bool {
        let holds = |&directory: &NodeId| self.disk.is_within(node, directory);
        self.roots.as_ref().is_none_or(|roots| roots.iter().any(holds))
            && (!self.config.virtual_root || holds(&self.cwd))
    }

    /// Whether two paths could be one without the host saying so: by case, or on macOS's data volume.
    pub fn may_be_same(&self, one: NodeId, other: NodeId) -> bool {
        let disk = &self.disk;
        let is_same = |one: &str, other: &str| self.config.may_be_same_name(one, other);
        let names = |node| {
            let Absolute { volume, mut names } = disk.absolute(node);
            if names.len() >= DATA_VOLUME.len() && names.iter().zip(DATA_VOLUME).all(|(a, b)| is_same(a, b)) {
                names.drain(..DATA_VOLUME.len());
            }
            names.push(volume);
            names
        };
        let levels_apart = disk.depth(one).abs_diff(disk.depth(other)) as usize;
        one == other
            || (levels_apart == 0 || levels_apart == DATA_VOLUME.len())
                && is_same(&disk.name(one), &disk.name(other))
                && {
                    let (one, other) = (names(one), names(other));
                    one.len() == other.len() && one.iter().zip(&other).all(|(a, b)| is_same(a, b))
                }
    }

    /// How an owner is told where rules come from. `None` for those that no line says.
    pub fn file_name(&self, origin: Origin) -> Option<String> {
        match origin {
            Origin::File(node) => Some(self.disk.relative(self.cwd, node)),
            Origin::ExtraRules => Some("extraRules".to_owned()),
            Origin::BuiltIn => None,
        }
    }
}

/// Follows the path of one of the options.
async fn follow(disk: &Disk, config: &Config, path: &Absolute, option: &str) -> Result<Route, Error> {
    let names: Vec<&str> = path.names.iter().map(String::as_str).collect();
    let mut route = resolve(disk, disk.volume(&path.volume), &names, config.trusting()).await;
    route.failure.take().map_or(Ok(route), |failure| Err(failure.into_error().about(option)))
}

fn anchors_of(route: &Route) -> impl Iterator<Item = NodeId> {
    route.links.iter().map(|&(link, _)| link).chain(route.left.iter().copied()).chain([route.landing])
}
