//! Asks early and at once for the facts that a path with no link in it will need. It decides nothing.

use super::session::Session;
use crate::disk::{Disk, NodeId, Waiting};
use crate::paths::PlainName;

/// A longer path is rare, and the system may refuse to resolve it.
const MAX_BYTES: usize = 1024;

#[derive(Clone, Copy)]
pub enum Foresight {
    Wanted,
    /// The host has been asked whether the directory of `leaf` is real.
    Asked {
        cwd: NodeId,
        leaf: NodeId,
    },
    Spent,
}

impl Session {
    pub(super) fn foresee(&mut self, path: &str) -> Result<(), Waiting> {
        match std::mem::replace(&mut self.foresight, Foresight::Spent) {
            Foresight::Wanted => {
                let Some((cwd, leaf)) = self.as_spelled(path) else { return Ok(()) };
                self.foresight = Foresight::Asked { cwd, leaf };
                self.disk.is_real(self.disk.parent(leaf)).map(drop)
            }
            Foresight::Asked { cwd, leaf } if self.disk.is_real(self.disk.parent(leaf))? => {
                let mut directories = self.disk.downwards(self.disk.parent(leaf));
                directories.retain(|&directory| self.disk.depth(directory) >= self.disk.depth(cwd));
                self.ask_for_ignore_files(&directories);
                self.disk.kind(leaf).map(drop).map_err(|_| Waiting)
            }
            _ => Ok(()),
        }
    }

    /// The nodes of `cwd` and of the path, if all their names are plain.
    fn as_spelled(&mut self, path: &str) -> Option<(NodeId, NodeId)> {
        let config = &self.guard.config;
        let volume = self.disk.volume(Disk::REAL, &config.cwd.volume);
        let mut down =
            |node, name: &str| PlainName::new(name, config.platform).map(|_| self.disk.child(node, name));
        let cwd = config.cwd.names.iter().map(String::as_str).try_fold(volume, &mut down)?;
        let path = Some(path.strip_prefix("./").unwrap_or(path)).filter(|path| path.len() <= MAX_BYTES)?;
        let (start, names) = path.strip_prefix('/').map_or((cwd, path), |names| (volume, names));
        Some((cwd, names.split('/').try_fold(start, down)?))
    }
}
