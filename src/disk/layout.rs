//! A disk that the caller describes up front.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::facts::{Entry, Kind, Listing};
use super::resolve::Manner;
use super::survey::Disk;
use super::tree::{NodeId, Tree};
use super::{Absolute, Style};
use crate::error::Error;
use crate::paths::{Cursor, Platform, Spelling};

/// Paths are absolute, or relative to the working directory.
#[derive(Default)]
pub struct LayoutKeys<'a> {
    pub files: Vec<&'a str>,
    pub directories: Vec<&'a str>,
    /// Each with its target.
    pub symlinks: Vec<(&'a str, &'a str)>,
}

#[derive(Clone)]
enum Item {
    Directory,
    /// With its place in [`LayoutKeys::files`].
    File(u32),
    Link(Box<str>),
}

struct Slot {
    item: Item,
    last_child: Option<NodeId>,
    previous_sibling: Option<NodeId>,
}

pub struct Layout {
    tree: Tree<Slot>,
    contents: FxHashMap<NodeId, Rc<[u8]>>,
    /// The entries that the `is_wanted` given to [`Self::new`] picked by name.
    wanted: Vec<NodeId>,
    manner: Manner,
}

impl Layout {
    pub(super) const TOP: NodeId = 0;

    /// `read` is asked for the files whose names `is_wanted` picks, and for those that such names link to.
    pub fn new(
        keys: &LayoutKeys,
        cwd: &Absolute,
        manner: Manner,
        is_wanted: &dyn Fn(&str) -> bool,
        read: &mut dyn FnMut(usize) -> Vec<u8>,
    ) -> Result<Self, Error> {
        // A key may lead through a link, so the links are laid out once on their own to resolve it.
        let mut links = Builder::new(keys.symlinks.len(), cwd, manner, is_wanted, None)?;
        links.add_links(keys)?;
        let links = Some(Rc::new(links.layout)).filter(|_| !keys.symlinks.is_empty());
        let mut builder =
            Builder::new(keys.files.len() * 9 / 8 + keys.directories.len(), cwd, manner, is_wanted, links)?;
        builder.add_links(keys)?;
        keys.directories.iter().try_for_each(|key| builder.add(key, Item::Directory))?;
        (0..).zip(&keys.files).try_for_each(|(number, key)| builder.add(key, Item::File(number)))?;
        for at in 0..builder.layout.wanted.len() {
            let file = builder.follow(builder.layout.wanted[at]);
            if let Some((file, &Item::File(number))) =
                file.map(|file| (file, &builder.layout.tree[file].item))
            {
                builder.layout.contents.insert(file, read(number as usize).into());
            }
        }
        Ok(builder.layout)
    }

    pub(super) fn find(&self, directory: NodeId, name: &str) -> Option<NodeId> {
        self.tree.find(directory, name)
    }

    pub(super) fn find_or_twin(&self, directory: NodeId, name: &str) -> Option<NodeId> {
        self.tree.find_or_twin(directory, name)
    }

    pub(super) fn name(&self, node: NodeId) -> &str {
        self.tree.name(node)
    }

    fn kind(&self, node: NodeId) -> Kind {
        match self.tree[node].item {
            Item::Directory => Kind::Directory,
            Item::File(_) => Kind::File,
            Item::Link(_) => Kind::Symlink,
        }
    }

    /// The kind of a name without making a node for it. A name that only has a twin counts as a link to it.
    pub fn peek(&self, directory: NodeId, name: &str) -> Option<Kind> {
        self.find_or_twin(directory, name)
            .map(|node| if self.name(node) == name { self.kind(node) } else { Kind::Symlink })
    }

    pub(super) fn entry(&self, node: NodeId) -> Entry {
        let target =
            if let Item::Link(target) = &self.tree[node].item { Some(target.to_string()) } else { None };
        Entry { target, ..Entry::of(self.kind(node)) }
    }

    pub(super) fn listing(&self, directory: NodeId) -> Listing {
        let children = std::iter::successors(self.tree[directory].last_child, |&child| {
            self.tree[child].previous_sibling
        });
        Listing::new(children.map(|child| (self.name(child), self.kind(child))))
            .expect("keys are split into names and have no NUL")
    }

    pub(super) fn contents(&self, file: NodeId) -> Option<Rc<[u8]>> {
        self.contents.get(&file).cloned()
    }

    fn child(&self, parent: NodeId, name: &str) -> Option<NodeId> {
        if self.manner.follows_twins || parent == Self::TOP {
            self.find_or_twin(parent, name)
        } else {
            self.find(parent, name)
        }
    }

    /// A link outranks a directory of the same name, and a directory a file.
    fn put(&mut self, parent: NodeId, name: &str, item: Item) -> NodeId {
        if let Some(node) = self.child(parent, name) {
            let held = &mut self.tree[node].item;
            if matches!((&*held, &item), (Item::File(_), _) | (_, Item::Link(_))) {
                *held = item;
            }
            return node;
        }
        let previous_sibling = self.tree[parent].last_child;
        let node = self.tree.add(parent, name, Slot { item, last_child: None, previous_sibling });
        *self.tree[parent].last_child.insert(node)
    }

    fn put_directories(&mut self, path: &Absolute) -> NodeId {
        [&path.volume]
            .into_iter()
            .chain(&path.names)
            .fold(Self::TOP, |parent, name| self.put(parent, name, Item::Directory))
    }
}

struct Builder<'a> {
    layout: Layout,
    /// The links alone, and the real working directory among them.
    links: Disk,
    cwd: NodeId,
    /// For relative keys and for those that start with `/`.
    cursors: [Cursor<NodeId>; 2],
    is_wanted: &'a dyn Fn(&str) -> bool,
}

impl<'a> Builder<'a> {
    fn new(
        size: usize,
        cwd: &Absolute,
        manner: Manner,
        is_wanted: &'a dyn Fn(&str) -> bool,
        links: Option<Rc<Layout>>,
    ) -> Result<Self, Error> {
        let empty = |size: usize| {
            let mut tree = Tree::with_capacity(size + 8);
            tree.add_top(Slot { item: Item::Directory, last_child: None, previous_sibling: None });
            Layout { tree, contents: FxHashMap::default(), wanted: Vec::new(), manner }
        };
        let mut links = Disk::new(Style::Backslashes, links.or_else(|| Some(Rc::new(empty(0)))), None);
        let volume = links.volume(Disk::REAL, &cwd.volume);
        let cwd = land(&mut links, volume, &cwd.names, manner).map_err(|error| error.about("cwd"))?;
        let mut layout = empty(size);
        let cursors = [cwd, links.volume_of(cwd)]
            .map(|node| Cursor::new(layout.put_directories(&links.absolute(node))));
        Ok(Self { layout, links, cwd, cursors, is_wanted })
    }

    fn add_links(&mut self, keys: &LayoutKeys) -> Result<(), Error> {
        keys.symlinks.iter().try_for_each(|&(key, target)| self.add(key, Item::Link(target.into())))
    }

    fn add(&mut self, key: &str, item: Item) -> Result<(), Error> {
        let place = match self.place_plain(key) {
            Some(place) => Some(place),
            None => {
                self.add_other_reading(key, &item)?;
                self.place(key).map_err(|error| error.about(&format!("the layout's \"{key}\"")))?
            }
        };
        if let Some((parent, name, marks_directory)) = place {
            let is_directory = marks_directory && matches!(item, Item::File(_));
            let node = self.layout.put(parent, name, if is_directory { Item::Directory } else { item });
            self.layout.wanted.extend((self.is_wanted)(name).then_some(node));
        }
        Ok(())
    }

    /// Where `\` may be a separator, what can hide a path counts under that reading too.
    fn add_other_reading(&mut self, key: &str, item: &Item) -> Result<(), Error> {
        let Some((_, name)) = key.rsplit_once('\\') else { return Ok(()) };
        let matters = matches!(item, Item::Link(_)) || name.rsplit('/').next().is_some_and(self.is_wanted);
        if matters && self.layout.manner.platform == Platform::Unknown {
            self.add(&key.replace('\\', "/"), item.clone())?;
        }
        Ok(())
    }

    fn place_plain<'k>(&mut self, key: &'k str) -> Option<(NodeId, &'k str, bool)> {
        let Self { layout, cursors, .. } = self;
        let platform = layout.manner.platform;
        let (cursor, key) = key.strip_prefix('/').map_or((0, key), |key| (1, key));
        let leaf = cursors[cursor].seek(key, platform, |&parent, name, node| {
            *node = layout.put(parent, name.text, Item::Directory);
            layout.kind(*node) == Kind::Directory
        })?;
        Some((*leaf.directory, leaf.name.text, leaf.is_directory))
    }

    /// The key's directory, its last name and whether it marks a directory; `None` if it has no last name.
    fn place<'k>(&mut self, key: &'k str) -> Result<Option<(NodeId, &'k str, bool)>, Error> {
        if key.contains('\0') {
            return Err(Error::invalid_path("it has a NUL"));
        }
        let manner = self.layout.manner;
        let mut spelling = Spelling::parse(key, manner.platform)?;
        let name = spelling.names.pop_if(|name| *name != "..");
        let start = self.links.start(&spelling.start, self.cwd);
        let directory = land(&mut self.links, start, &spelling.names, manner)?;
        let directory = self.layout.put_directories(&self.links.absolute(directory));
        Ok(name.map(|name| (directory, name, spelling.marks_directory)))
    }

    /// What a node is, or links to.
    fn follow(&mut self, node: NodeId) -> Option<NodeId> {
        let tree = &self.layout.tree;
        if !matches!(tree[node].item, Item::Link(_)) {
            return Some(node);
        }
        let upwards =
            std::iter::successors(Some(node), |&node| (tree.depth(node) > 0).then(|| tree.parent(node)));
        let mut names: Vec<&str> = upwards.map(|node| tree.name(node)).collect();
        let volume = self.links.volume(Disk::REAL, names.pop()?);
        names.reverse();
        let landing = land(&mut self.links, volume, &names, self.layout.manner).ok()?;
        let Absolute { volume, names } = self.links.absolute(landing);
        [volume].iter().chain(&names).try_fold(Layout::TOP, |parent, name| self.layout.child(parent, name))
    }
}

fn land(links: &mut Disk, from: NodeId, names: &[impl AsRef<str>], manner: Manner) -> Result<NodeId, Error> {
    let route = links.resolve(from, names, manner).expect("a layout answers at once");
    route.failure.map_or(Ok(route.landing), Err)
}
