//! Where the run is, and which ignore files are its project's.

use std::rc::Rc;

use super::ignore_files::IgnoreFile;
use super::scope::{Origin, Source};
use super::session::Session;
use crate::disk::{Absolute, Disk, Kind, NodeId, Route, Step};
use crate::error::Error;
use crate::rules::Syntax;

pub struct Project {
    pub cwd: NodeId,
    /// The spelled `cwd` leads through a link.
    pub is_cwd_linked: bool,
    pub root: NodeId,
    /// For each of the file names, the directory of the file that shadows those above it.
    pub nearest: Vec<Option<NodeId>>,
    /// The files at and above `cwd` that apply to it.
    pub files: Vec<IgnoreFile>,
    pub own_names: Source,
    pub extra_rules: Option<Source>,
    pub roots: Option<Vec<NodeId>>,
    /// With roots, what they and `cwd` are or lead through. Were one replaced, a root could lead elsewhere.
    pub footing: Vec<NodeId>,
}

impl Project {
    /// Whether files above this directory stop applying in it.
    pub fn shadows_at(&self, directory: NodeId) -> bool {
        self.nearest.contains(&Some(directory))
    }
}

impl Session {
    pub(super) fn project(&mut self) -> Step<Rc<Project>> {
        if let Some(project) = &self.project {
            return Ok(project.clone());
        }
        let project = self.project_under(Disk::REAL)?;
        Ok(self.project.insert(project).clone())
    }

    /// Checks that a guard can work at all, and says where its root is.
    pub fn open(&mut self) -> Step<String> {
        let project = self.project()?;
        if self.disk.kind(project.cwd)? != Some(Kind::Directory) {
            return Err(Error::unresolvable(format!(
                "cwd {} is not a directory",
                self.disk.path(project.cwd)
            ))
            .into());
        }
        Ok(self.disk.path(project.root))
    }

    /// The root, if this call got as far as finding it.
    pub fn root(&self) -> Option<String> {
        self.project.as_ref().map(|project| self.disk.path(project.root))
    }

    pub(super) fn project_under(&mut self, top: NodeId) -> Step<Rc<Project>> {
        let guard = self.guard.clone();
        let config = &guard.config;
        let found = self.place(top, &config.cwd, "cwd");
        let roots = config
            .roots
            .as_ref()
            .map(|roots| roots.iter().map(|root| self.place(top, root, "roots")).collect::<Vec<_>>());
        let start = found?;
        let (cwd, is_cwd_linked) = (start.landing, !start.links.is_empty());
        let routes = roots.map(|roots| roots.into_iter().collect::<Step<Vec<_>>>()).transpose()?;
        let mut footing = Vec::new();
        for route in routes.iter().flat_map(|routes| routes.iter().chain([&start])) {
            footing.push(route.landing);
            footing.extend_from_slice(&route.left);
            footing.extend(route.links.iter().map(|&(link, _)| link));
        }
        let roots = routes.map(|routes| routes.iter().map(|route| route.landing).collect());

        let searches: Vec<_> = config.file_names.iter().map(|name| self.files_above(cwd, name)).collect();
        let (mut files, mut nearest, mut root) = (Vec::new(), Vec::new(), None);
        for (found, name) in searches.into_iter().zip(&config.file_names) {
            let found = found?;
            let first =
                found.iter().find(|file| self.can_shadow(file, name)).map(|file| self.disk.parent(file.node));
            root = root.or(first);
            nearest.push(first.filter(|_| !config.inherit));
            files.extend(found);
        }
        let own_names = self.add_source(config.own_names.clone(), Origin::IgnoreFile);
        let extra_rules = config.extra_rules.clone().map(|rules| self.add_source(rules, Origin::ExtraRules));
        Ok(Rc::new(Project {
            cwd,
            is_cwd_linked,
            root: root.unwrap_or(cwd),
            nearest,
            files,
            own_names,
            extra_rules,
            roots,
            footing,
        }))
    }

    /// Follows one of the host's paths.
    fn place(&mut self, top: NodeId, path: &Absolute, option: &str) -> Step<Route> {
        let volume = self.disk.volume(top, &path.volume);
        let route = self.disk.resolve(volume, &path.names, self.guard.config.trusting_manner())?;
        match &route.failure {
            Some(error) => Err(error.about(option).into()),
            None => Ok(route),
        }
    }

    /// The files of one name that apply to `cwd`, the nearest first.
    fn files_above(&mut self, cwd: NodeId, name: &str) -> Step<Vec<IgnoreFile>> {
        let mut found = Vec::new();
        let mut directory = cwd;
        loop {
            if let Some(file) = self.ignore_file(directory, name, Syntax::Agentsignore)? {
                let is_last = !self.guard.config.inherit && self.can_shadow(&file, name);
                found.push(file);
                if is_last {
                    return Ok(found);
                }
            }
            if self.disk.depth(directory) == 0 {
                return Ok(found);
            }
            directory = self.disk.parent(directory);
            // The nearest file is most often in `cwd`. When it is not, the rest are asked for side by side.
            if self.disk.depth(directory) + 1 == self.disk.depth(cwd) {
                let chain = self.disk.downwards(directory);
                self.ask_for_ignore_files(&chain);
            }
        }
    }

    /// A file whose name only may be the right one hides things, but sets no other file aside.
    fn can_shadow(&self, file: &IgnoreFile, name: &str) -> bool {
        self.disk.name(file.node) == name || self.guard.config.manner().follows_twins
    }
}
