//! Finds the directory of a plain path, so that the path can be decided as one of its entries.

use crate::disk::{Disk, Glance, Kind, NodeId, is_magic};
use crate::paths::{Cursor, Leaf, PlainName, Platform, looks_short};
use crate::policy::{Decision, MAX_PATH_CHARACTERS, OpenDirectory, Place, Policy};
use crate::project::Session;
use crate::waiting::Task;

/// Parts a plain path below the base into its directory and its last name, with no look at the disk.
pub struct Splitter {
    cursor: Cursor<NodeId>,
    /// What an absolute path below the base starts with, if there is just one way to spell that.
    prefix: Option<String>,
    platform: Platform,
    /// A base that was reached through links gives each path further names.
    is_usable: bool,
}

impl Splitter {
    pub fn new(session: &Session, base: &Place) -> Self {
        let platform = session.config.platform;
        let is_simple = platform != Platform::Windows && !session.config.virtual_root;
        let prefix = is_simple.then(|| session.disk.path_of_child(base.node, ""));
        Self { cursor: Cursor::new(base.node), prefix, platform, is_usable: base.further_scopes.is_empty() }
    }

    #[inline(always)]
    pub fn split<'p>(&mut self, disk: &Disk, path: &'p str) -> Option<Leaf<'_, 'p, NodeId>> {
        let relative = match path.as_bytes().first() {
            // A path has at least as many bytes as characters, so a short one is within the limit.
            _ if !self.is_usable || path.len() > MAX_PATH_CHARACTERS => return None,
            Some(b'~') => return None,
            Some(b'/') => path.strip_prefix(self.prefix.as_ref()?)?,
            _ => path,
        };
        self.cursor.seek(relative, self.platform, |&parent, name, node| {
            *node = disk.child(parent, name.text);
            true
        })
    }
}

/// `None` if the path must be judged whole. What is not there counts as what its spelling says.
#[inline(always)]
pub fn decide_entry(
    directory: &OpenDirectory,
    name: PlainName,
    is_marked: bool,
    glance: Glance,
    scratch: &mut Vec<u8>,
) -> Option<Decision> {
    let kind = match glance {
        Glance::Absent if is_marked => Kind::Directory,
        Glance::Absent => Kind::File,
        Glance::Present(kind) if !is_marked || kind == Kind::Directory => kind,
        _ => return None,
    };
    directory.try_decide(name, kind, scratch)
}

/// `None` unless each name from `base` down to the directory is no link and no other entry's alias.
pub fn open_if_real(policy: &Policy, base: NodeId, directory: NodeId) -> Task<'_, Option<OpenDirectory>> {
    Box::pin(async move {
        let disk = &policy.project.disk;
        // A directory that has a scope is known to be real, which keeps a deep list linear.
        let unsure: Vec<NodeId> =
            disk.upwards(directory).take_while(|&it| it != base && !policy.has_scope(it)).collect();
        unsure.iter().for_each(|&node| drop(disk.kind(node)));
        for &node in unsure.iter().rev() {
            if matches!(look_at(disk, node).await, Glance::Unsure | Glance::Present(Kind::Symlink)) {
                return None;
            }
        }
        Some(OpenDirectory::open(policy, Place::real(directory)).await)
    })
}

/// What is at a node. It is unsure of a name that the host fails on, or that may stand for another.
pub async fn look_at(disk: &Disk, node: NodeId) -> Glance {
    let Some(kind) = disk.kind(node).await.ok().filter(|_| !is_magic(disk, node)) else {
        return Glance::Unsure;
    };
    if !disk.is_listed(node) {
        let entry = if kind.is_some() { disk.entry(node).await.unwrap_or(None) } else { None };
        let name = disk.name(node);
        let is_renamed =
            entry.is_some_and(|it| it.stored_name.as_ref().is_some_and(|stored| *stored != name));
        if is_renamed || looks_short(&name) || disk.twin(node).is_some() {
            return Glance::Unsure;
        }
    }
    kind.map_or(Glance::Absent, Glance::Present)
}
