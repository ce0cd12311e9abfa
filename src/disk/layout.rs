//! Paths that the caller supplies in place of a disk, by their names as written.

use std::rc::Rc;

use super::facts::{Answer, Entry, Kind, Question};
use super::listing::Listing;
use super::tree::{NodeId, TOP, Tree};
use crate::error::Error;
use crate::paths::{Absolute, Cursor, Platform, Spelling};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Directory,
    /// With the number by which its contents are asked for. Other contents get another number.
    File(u32),
    Link(Box<str>),
}

/// Keys are absolute, or relative to the working directory. Removals come first, and a later item replaces
/// an earlier one at its path, and a directory of an earlier change with all that is below it.
#[derive(Default)]
pub struct LayoutChange<'a> {
    /// Each goes with all that is below it.
    pub removed: Vec<&'a str>,
    pub added: Vec<(&'a str, Item)>,
}

/// A node is never taken out of the tree. It is only there while it has an item or children that are.
#[derive(Default)]
struct Slot {
    item: Option<Item>,
    children_there: u32,
    last_child: Option<NodeId>,
    previous_sibling: Option<NodeId>,
}

impl Slot {
    fn is_there(&self) -> bool {
        self.item.is_some() || self.children_there > 0
    }

    fn is_link_with_children(&self) -> bool {
        matches!(self.item, Some(Item::Link(_))) && self.children_there > 0
    }
}

pub struct Layout {
    tree: Tree<Slot>,
    /// Names that differ only in case or accents are one entry.
    joins_twins: bool,
    links_with_children: u32,
    contents: Rc<dyn Fn(u32) -> Vec<u8>>,
}

impl Layout {
    pub fn new(joins_twins: bool, capacity: usize, contents: Rc<dyn Fn(u32) -> Vec<u8>>) -> Self {
        Self { tree: Tree::new(Slot::default(), capacity), joins_twins, links_with_children: 0, contents }
    }

    /// An empty one with the same settings.
    pub fn emptied(&self) -> Self {
        Self::new(self.joins_twins, 0, self.contents.clone())
    }

    /// Costs in step with the change. After a failure, some of it may have been made.
    pub fn apply(&mut self, change: LayoutChange, cwd: &Absolute, platform: Platform) -> Result<(), Error> {
        let locate = |key: &str| match cwd.join(key, platform) {
            Ok(path) => Ok(path.without_dots()),
            Err(error) => Err(error.about(&format!("the layout's \"{key}\""))),
        };
        let replacing = if self.tree[TOP].is_there() { &change.added[..] } else { &[] };
        for key in change.removed {
            let node = self.place(&locate(key)?);
            self.remove(node);
        }
        // In the first change, keys below a link or a file are the caller's own way of describing one layout.
        for (key, item) in replacing {
            let node = self.place(&locate(key)?);
            let names_directory = *item == Item::Directory || Spelling::parse(key, platform)?.marks_directory;
            if !names_directory && self.kind(node) == Kind::Directory {
                self.remove(node);
            }
        }
        let here = self.place(&cwd.clone().without_dots());
        let volume = self.child(TOP, &cwd.volume);
        self.keep_directory(here);
        let (mut from_here, mut from_volume) = (Cursor::new(here), Cursor::new(volume));
        for (key, item) in change.added {
            let (cursor, rest) =
                key.strip_prefix('/').map_or((&mut from_here, key), |rest| (&mut from_volume, rest));
            let plain = cursor.seek(rest, platform, |&parent, name, node| {
                *node = self.child(parent, name.text);
                true
            });
            let (node, marks_directory) = match plain {
                Some(leaf) => (self.child(*leaf.directory, leaf.name.text), leaf.is_directory),
                None => (self.place(&locate(key)?), Spelling::parse(key, platform)?.marks_directory),
            };
            let is_directory = marks_directory && matches!(item, Item::File(_));
            self.set(node, Some(if is_directory { Item::Directory } else { item }));
        }
        self.keep_directory(here);
        Ok(())
    }

    /// Makes a node a directory, unless it is a link.
    pub fn keep_directory(&mut self, node: NodeId) {
        if self.kind(node) != Kind::Symlink {
            self.set(node, Some(Item::Directory));
        }
    }

    /// Whether some key leads through a link, and so means another place than it spells.
    pub fn has_keys_below_links(&self) -> bool {
        self.links_with_children > 0
    }

    /// The node for a path, whether or not anything is there.
    pub fn place(&mut self, path: &Absolute) -> NodeId {
        [&path.volume].into_iter().chain(&path.names).fold(TOP, |parent, name| self.child(parent, name))
    }

    /// The node for a name, whether or not anything is there.
    pub fn child(&mut self, parent: NodeId, name: &str) -> NodeId {
        let twin = (self.joins_twins || parent == TOP).then(|| self.find_or_twin(parent, name)).flatten();
        twin.or_else(|| self.tree.find(parent, name)).unwrap_or_else(|| {
            let slot = Slot { previous_sibling: self.tree[parent].last_child, ..Slot::default() };
            let node = self.tree.add(parent, name, slot);
            *self.tree[parent].last_child.insert(node)
        })
    }

    pub fn set(&mut self, node: NodeId, item: Option<Item>) {
        let mut change = self.edit(node, |slot| slot.item = item);
        let mut node = node;
        while change != 0 && node != TOP {
            node = self.tree.parent(node);
            change =
                self.edit(node, |slot| slot.children_there = slot.children_there.wrapping_add_signed(change));
        }
    }

    /// Gives 1 if the edit brought the node about, -1 if it took it away, else 0.
    fn edit(&mut self, node: NodeId, edit: impl FnOnce(&mut Slot)) -> i32 {
        let slot = &mut self.tree[node];
        let was_there = slot.is_there();
        self.links_with_children -= u32::from(slot.is_link_with_children());
        edit(slot);
        self.links_with_children += u32::from(slot.is_link_with_children());
        i32::from(slot.is_there()) - i32::from(was_there)
    }

    fn remove(&mut self, node: NodeId) {
        self.subtree(node).into_iter().for_each(|node| self.set(node, None));
    }

    /// A node and all that is there below it, each after its parent.
    fn subtree(&self, node: NodeId) -> Vec<NodeId> {
        let (mut nodes, mut at) = (vec![node], 0);
        while let Some(&next) = nodes.get(at) {
            nodes.extend(self.children(next));
            at += 1;
        }
        nodes
    }

    /// Every key that is in effect, with its item.
    pub fn keys(&self) -> Vec<(String, Item)> {
        let key = |node| Some((self.tree.absolute(node).with_slashes(), self.item(node)?.clone()));
        self.subtree(TOP).into_iter().filter(|&node| self.item(node).is_some()).filter_map(key).collect()
    }

    pub fn children(&self, directory: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.tree[directory].last_child, |&child| self.tree[child].previous_sibling)
            .filter(|&child| self.tree[child].is_there())
    }

    #[inline]
    pub fn find_or_twin(&self, directory: NodeId, name: &str) -> Option<NodeId> {
        self.tree.find_or_twin(directory, name, Slot::is_there)
    }

    pub fn name(&self, node: NodeId) -> &str {
        self.tree.name(node)
    }

    pub fn item(&self, node: NodeId) -> Option<&Item> {
        self.tree[node].item.as_ref()
    }

    /// A key that has others below it is a directory, unless it is a link.
    #[inline]
    pub fn kind(&self, node: NodeId) -> Kind {
        match self.tree[node] {
            Slot { item: Some(Item::Link(_)), .. } => Kind::Symlink,
            Slot { item: Some(Item::File(_)), children_there: 0, .. } => Kind::File,
            _ => Kind::Directory,
        }
    }

    /// Answers as a host would. `node` is `None` where nothing is. A file's version is its number.
    pub fn answer(&self, question: Question, node: Option<NodeId>) -> Answer {
        match (question, node.and_then(|node| self.item(node))) {
            (Question::Stat | Question::Version, item) => Answer::Entry(node.map(|node| {
                let mut entry = Entry::of(self.kind(node));
                match item {
                    Some(Item::Link(target)) => entry.target = Some(target.to_string()),
                    Some(Item::File(number)) => entry.version = Some(number.to_string()),
                    _ => {}
                }
                Rc::new(entry)
            })),
            (Question::List, _) => {
                let children = node.into_iter().flat_map(|node| self.children(node));
                let listing = Listing::new(&mut children.map(|child| (self.name(child), self.kind(child))));
                Answer::Listing(Rc::new(listing.expect("keys are split into names and have no NUL")))
            }
            (Question::Read | Question::ReadAll, Some(&Item::File(number))) => {
                Answer::Contents((self.contents)(number).into())
            }
            _ => Answer::Flag(None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn apply(layout: &mut Layout, removed: &[&str], added: &[(&str, Item)]) -> Vec<String> {
        let cwd = Absolute::parse("/p", Platform::Posix).unwrap();
        let change = LayoutChange { removed: removed.to_vec(), added: added.to_vec() };
        layout.apply(change, &cwd, Platform::Posix).unwrap();
        layout.subtree(TOP)[3..].iter().map(|&node| layout.tree.absolute(node).with_slashes()).collect()
    }

    #[test]
    fn a_directory_that_no_key_names_goes_with_its_last_entry() {
        let mut layout = Layout::new(false, 0, Rc::new(|_| Vec::new()));
        apply(&mut layout, &[], &[("a/b/c", Item::File(0)), ("d/", Item::File(1)), ("d/e", Item::File(2))]);
        assert_eq!(apply(&mut layout, &["a/b/c", "./d/e"], &[]), ["/p/d"]);
    }

    #[test]
    fn keys_below_a_link_are_noticed_for_as_long_as_they_are_there() {
        let mut layout = Layout::new(false, 0, Rc::new(|_| Vec::new()));
        apply(&mut layout, &[], &[("a/b", Item::File(0)), ("a", Item::Link("x".into()))]);
        assert!(layout.has_keys_below_links());
        apply(&mut layout, &["a/b"], &[]);
        assert!(!layout.has_keys_below_links());
    }
}
