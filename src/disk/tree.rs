//! Paths as nodes, so that a deep one costs no more a name than a shallow one.

use hashbrown::HashTable;

use crate::paths::Absolute;
use crate::text::unicode::{push_skeleton, same_when_folded};

pub type NodeId = u32;

struct Node<T> {
    parent: NodeId,
    depth: u32,
    hash: u32,
    name: (u32, u32),
    value: T,
}

/// The node above the volumes. It is its own parent, and like them it is at depth 0.
pub const TOP: NodeId = 0;

pub struct Tree<T> {
    nodes: Vec<Node<T>>,
    names: String,
    /// Hashed by skeleton, so that one probe also finds a name in another case.
    children: HashTable<NodeId>,
}

impl<T> Tree<T> {
    pub fn new(top: T, capacity: usize) -> Self {
        let mut nodes = Vec::with_capacity(capacity + 1);
        nodes.push(Node { parent: TOP, depth: 0, hash: 0, name: (0, 0), value: top });
        Self {
            nodes,
            names: String::with_capacity(capacity * 16),
            children: HashTable::with_capacity(capacity),
        }
    }

    /// The parent must not have the name yet.
    pub fn add(&mut self, parent: NodeId, name: &str, value: T) -> NodeId {
        let Self { nodes, names, children } = self;
        let (id, hash, above) = (nodes.len() as NodeId, hash(parent, name), &nodes[parent as usize]);
        let depth = if parent == TOP { 0 } else { above.depth + 1 };
        nodes.push(Node {
            parent,
            depth,
            hash,
            name: (names.len() as u32, (names.len() + name.len()) as u32),
            value,
        });
        names.push_str(name);
        children.insert_unique(spread(hash), id, |&id| spread(nodes[id as usize].hash));
        id
    }

    pub fn find(&self, parent: NodeId, name: &str) -> Option<NodeId> {
        self.alike(parent, name).find(|&id| self.name(id) == name)
    }

    /// Among the children that `counts`: the one of this name, else one that differs only in case or accents.
    pub fn find_or_twin(&self, parent: NodeId, name: &str, counts: impl Fn(&T) -> bool) -> Option<NodeId> {
        let mut twin = None;
        for id in self.alike(parent, name).filter(|&id| counts(&self[id])) {
            if self.name(id) == name {
                return Some(id);
            }
            twin = twin.or(same_when_folded(self.name(id), name).then_some(id));
        }
        twin
    }

    fn alike(&self, parent: NodeId, name: &str) -> impl Iterator<Item = NodeId> {
        let hash = hash(parent, name);
        let is_alike = move |&id: &NodeId| self.nodes[id as usize].hash == hash && self.parent(id) == parent;
        self.children.iter_hash(spread(hash)).copied().filter(is_alike)
    }

    pub fn parent(&self, id: NodeId) -> NodeId {
        self.nodes[id as usize].parent
    }

    pub fn depth(&self, id: NodeId) -> u32 {
        self.nodes[id as usize].depth
    }

    /// The node's volume, and so on down to the node.
    pub fn downwards(&self, id: NodeId) -> Vec<NodeId> {
        let mut chain = vec![id; self.depth(id) as usize + 1];
        for at in (1..chain.len()).rev() {
            chain[at - 1] = self.parent(chain[at]);
        }
        chain
    }

    pub fn volume_of(&self, id: NodeId) -> NodeId {
        (0..self.depth(id)).fold(id, |id, _| self.parent(id))
    }

    /// Appends the node's volume and names, with a separator between each two.
    pub fn push_names(&self, id: NodeId, separator: char, path: &mut String) {
        for id in self.downwards(id) {
            if self.depth(id) > 0 {
                path.push(separator);
            }
            path.push_str(self.name(id));
        }
    }

    pub fn absolute(&self, id: NodeId) -> Absolute {
        let mut names = self.downwards(id).into_iter().map(|id| self.name(id).to_owned());
        Absolute { volume: names.next().unwrap_or_default(), names: names.collect() }
    }

    #[inline]
    pub fn name(&self, id: NodeId) -> &str {
        let (start, end) = self.nodes[id as usize].name;
        &self.names[start as usize..end as usize]
    }
}

impl<T> std::ops::Index<NodeId> for Tree<T> {
    type Output = T;

    fn index(&self, id: NodeId) -> &T {
        &self.nodes[id as usize].value
    }
}

impl<T> std::ops::IndexMut<NodeId> for Tree<T> {
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.nodes[id as usize].value
    }
}

fn hash(parent: NodeId, name: &str) -> u32 {
    let mix = |hash: u32, word: u32| (hash.rotate_left(13) ^ word).wrapping_mul(0x9e37_79b1);
    let of_skeleton = |bytes: &[u8]| {
        let (words, rest) = bytes.as_chunks::<4>();
        let last = rest.iter().fold(0, |word, &byte| word << 8 | u32::from(byte));
        // The bit that tells ASCII's cases apart is left out.
        let words = words.iter().map(|&word| u32::from_le_bytes(word)).chain([last]);
        words.fold(mix(0, parent), |hash, word| mix(hash, word | 0x2020_2020)).rotate_left(16)
    };
    if name.is_ascii() {
        return of_skeleton(name.as_bytes());
    }
    let mut skeleton = Vec::with_capacity(name.len() + 16);
    push_skeleton(name, &mut skeleton);
    of_skeleton(&skeleton)
}

/// The table reads both ends of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_before_its_twin_and_only_in_its_own_directory() {
        let mut tree = Tree::new(true, 0);
        let volume = tree.add(TOP, "", true);
        let [upper, lower] = ["É", "e\u{301}"].map(|name| tree.add(volume, name, name == "É"));
        assert_eq!(tree.find_or_twin(volume, "e\u{301}", |_| true), Some(lower));
        assert_eq!(tree.find_or_twin(volume, "e\u{301}", |&counts| counts), Some(upper));
        assert_eq!(tree.find_or_twin(upper, "É", |_| true), None);
        assert_eq!(tree.downwards(lower), [volume, lower]);
    }
}
