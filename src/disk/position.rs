//! Where a node is, and how its path is written.

use super::Absolute;
use super::survey::Disk;
use super::tree::NodeId;
use crate::paths::is_drive;

/// How the host spells an absolute path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// `/a/b`, and `/c:/a/b` for a drive, as in a URI.
    Slashes,
    /// `C:\a\b`
    Backslashes,
}

impl Disk {
    /// The node, its parent, and so on to its volume.
    pub fn upwards(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| (self.depth(node) > 0).then(|| self.parent(node)))
    }

    /// The node's volume, and so on down to the node.
    pub fn downwards(&self, node: NodeId) -> Vec<NodeId> {
        let mut chain = Vec::with_capacity(self.depth(node) as usize + 1);
        chain.extend(self.upwards(node));
        chain.reverse();
        chain
    }

    pub fn volume_of(&self, node: NodeId) -> NodeId {
        self.upwards(node).last().unwrap_or(node)
    }

    /// Whether `node` is `directory` or below it.
    pub fn is_within(&self, node: NodeId, directory: NodeId) -> bool {
        self.upwards(node).find(|&above| self.depth(above) <= self.depth(directory)) == Some(directory)
    }

    pub fn absolute(&self, node: NodeId) -> Absolute {
        let mut names = self.downwards(node).into_iter().map(|node| self.name(node).to_owned());
        Absolute { volume: names.next().unwrap_or_default(), names: names.collect() }
    }

    /// As the host spells it.
    pub fn path(&self, node: NodeId) -> String {
        let mut path = String::with_capacity(96);
        self.push_path(node, &mut path);
        path
    }

    pub fn push_path(&self, node: NodeId, path: &mut String) {
        let chain = self.downwards(node);
        if self.style == Style::Slashes && is_drive(self.name(chain[0])) {
            path.push('/');
        }
        path.push_str(self.name(chain[0]));
        for &node in &chain[1..] {
            path.push(self.separator());
            path.push_str(self.name(node));
        }
        if chain.len() == 1 {
            path.push(self.separator());
        }
    }

    pub fn separator(&self) -> char {
        if self.style == Style::Slashes { '/' } else { '\\' }
    }

    /// The way from `directory` to `node`, with `/`; absolute if it is on another volume.
    pub fn relative(&self, directory: NodeId, node: NodeId) -> String {
        let (from, to) = (self.downwards(directory), self.downwards(node));
        let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
        if shared == 0 {
            return self.path(node);
        }
        let names =
            from[shared..].iter().map(|_| "..").chain(to[shared..].iter().map(|&node| self.name(node)));
        names.collect::<Vec<_>>().join("/")
    }
}
