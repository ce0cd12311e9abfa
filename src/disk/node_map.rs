//! A value for some of a disk's nodes.

use super::tree::NodeId;

/// Nodes are numbered densely, so this is a list.
pub struct NodeMap<T>(Vec<Option<T>>);

impl<T> Default for NodeMap<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> NodeMap<T> {
    #[inline]
    pub fn get(&self, node: NodeId) -> Option<&T> {
        self.0.get(node as usize)?.as_ref()
    }

    /// The place of a node's value, to read or to fill.
    #[inline]
    pub fn slot(&mut self, node: NodeId) -> &mut Option<T> {
        if self.0.len() <= node as usize {
            self.0.resize_with(node as usize + 16, || None);
        }
        &mut self.0[node as usize]
    }
}
