//! The decision on each path of a list.
//!
//! A plain path is decided as an entry of its directory. On a host the paths are first grouped by directory, so
//! that one listing can take the place of a stat for each.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::walk::{Speller, open_listed};
use crate::access::Access;
use crate::disk::{Disk, Glance, Kind, NodeId, Strings, is_magic};
use crate::error::Error;
use crate::paths::{Cursor, Leaf, PlainName, Platform, Spelling, Start, looks_short};
use crate::policy::{
    Decision, MAX_PATH_CHARACTERS, OpenDirectory, Place, Policy, RuleId, Visibility, excluding,
};
use crate::project::Session;
use crate::waiting::{Pool, side_by_side};

/// A list of this many paths, with this many for each directory, is taken for a whole tree's.
const WHOLE_TREE: (usize, usize) = (1024, 4);
/// Otherwise a directory is listed for this many paths or more, if its size in bytes is at most this for each.
const WORTH_LISTING: (usize, f64) = (8, 512.0);

#[derive(Default)]
pub struct FilterOptions {
    /// The directory that the paths are relative to. It is shown even if git ignores it.
    pub base: Option<String>,
    pub ignore_vcs: Option<bool>,
    pub notes_rules: bool,
}

/// In the order of the paths.
#[derive(Default)]
pub struct Filtered {
    pub visibilities: Vec<Visibility>,
    /// With `notes_rules`, the rule that decided each.
    pub rules: Option<Vec<Option<RuleId>>>,
}

impl Filtered {
    /// Makes room for the next paths, and gives the place of the first.
    fn grow(&mut self, count: usize) -> usize {
        let first = self.visibilities.len();
        self.visibilities.resize(first + count, Visibility::Refused);
        self.rules.iter_mut().for_each(|rules| rules.resize(first + count, None));
        first
    }

    #[inline]
    fn set(&mut self, at: usize, decision: &Decision) {
        self.visibilities[at] = decision.visibility();
        if let Some(rules) = &mut self.rules {
            rules[at] = decision.cause().and_then(|cause| cause.rule);
        }
    }
}

/// Some of the list's paths, or their last names.
#[derive(Default)]
struct Group {
    texts: Strings,
    places: Vec<u32>,
}

impl Group {
    fn add(&mut self, at: usize, text: &str) {
        self.texts.push(text);
        self.places.push(at as u32);
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &str)> {
        self.places.iter().map(|&at| at as usize).zip(self.texts.iter())
    }
}

/// Takes the paths from [`Disk::next_paths`]. Fails if the project's rules cannot be judged, or `base` is refused.
pub async fn filter(session: &Session, options: &FilterOptions) -> Result<(Policy, Filtered), Error> {
    let (disk, platform) = (&*session.disk, session.config.platform);
    let ignore_vcs = options.ignore_vcs.unwrap_or(session.config.ignore_vcs);
    let mut policy = Policy::open(session, "").await?;
    let cwd = policy.project.cwd;
    let base = match &options.base {
        Some(base) => open_listed(&mut policy, base, ignore_vcs).await?.0,
        None => {
            ignore_vcs.then(|| policy.heed_gitignores(cwd));
            Place::real(cwd)
        }
    };
    let speller = Speller::new(session, options.base.as_deref().unwrap_or("."));
    // A path with its base in front, to be judged whole.
    let whole = |path: &str| match Spelling::parse(path, platform) {
        Ok(spelling) if options.base.is_some() && spelling.start == Start::Here => {
            [speller.prefix_for(path).0, path].concat()
        }
        _ => path.to_owned(),
    };

    let mut filtered = Filtered { rules: options.notes_rules.then(Vec::new), ..Filtered::default() };
    let mut splitter = Splitter::new(session, &base);
    let (mut others, mut scratch) = (Group::default(), Vec::new());
    let mut groups: FxHashMap<NodeId, Group> = FxHashMap::default();
    let mut directories: FxHashMap<NodeId, Option<Rc<OpenDirectory>>> = FxHashMap::default();
    let mut current = (None, None);
    while let Some(paths) = disk.next_paths().await {
        for (at, path) in (filtered.grow(paths.len())..).zip(paths.iter()) {
            let Some(Leaf { directory: &node, name, is_directory: is_marked }) = splitter.split(disk, path)
            else {
                others.add(at, &whole(path));
                continue;
            };
            if !disk.is_layout() {
                groups
                    .entry(node)
                    .or_default()
                    .add(at, &path[path.len() - name.text.len() - usize::from(is_marked)..]);
                continue;
            }
            if current.0 != Some(node) {
                if !directories.contains_key(&node) {
                    directories.insert(node, open_if_real(&policy, base.node, node).await.map(Rc::new));
                }
                current = (Some(node), directories[&node].clone());
            }
            let glance = disk.glance(node, name.text);
            match current.1.as_ref().and_then(|it| decide_entry(it, name, is_marked, glance, &mut scratch)) {
                Some(decision) => filtered.set(at, &decision),
                None => others.add(at, &whole(path)),
            }
        }
    }

    let (least, density) = WHOLE_TREE;
    if !groups.is_empty() && filtered.visibilities.len() >= least.max(density * groups.len()) {
        list_all(&policy, base.node, &groups).await;
    }
    let (policy_ref, base) = (&policy, base.node);
    let tasks = groups.iter().map(|(&node, group)| async move {
        (node, group, decide_group(policy_ref, base, node, group).await)
    });
    side_by_side(tasks, |(node, group, decisions)| {
        for ((at, name), decision) in group.iter().zip(decisions) {
            match decision {
                Some(decision) => filtered.set(at, &decision),
                None => others.add(at, &whole(&format!("./{}/{name}", disk.relative(base, node)))),
            }
        }
    })
    .await;
    let tasks = others
        .iter()
        .map(|(at, path)| async move { (at, policy_ref.judge(cwd, path, Access::See).await.decision) });
    side_by_side(tasks, |(at, decision)| filtered.set(at, &decision)).await;
    Ok((policy, filtered))
}

/// Parts a plain path below the base into its directory and its last name, with no look at the disk.
struct Splitter {
    cursor: Cursor<NodeId>,
    /// What an absolute path below the base starts with, if there is just one way to spell that.
    prefix: Option<String>,
    platform: Platform,
    /// A base that was reached through links gives each path further names.
    is_usable: bool,
}

impl Splitter {
    fn new(session: &Session, base: &Place) -> Self {
        let platform = session.config.platform;
        let is_simple = platform != Platform::Windows && !session.config.virtual_root;
        let prefix = is_simple.then(|| session.disk.path_of_child(base.node, ""));
        Self { cursor: Cursor::new(base.node), prefix, platform, is_usable: base.aliases.is_empty() }
    }

    #[inline]
    fn split<'p>(&mut self, disk: &Disk, path: &'p str) -> Option<Leaf<'_, 'p, NodeId>> {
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
#[inline]
fn decide_entry(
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
async fn open_if_real(policy: &Policy, base: NodeId, directory: NodeId) -> Option<OpenDirectory> {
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
}

/// What is at a node. It is unsure of a name that the host fails on, or that may stand for another.
async fn look_at(disk: &Disk, node: NodeId) -> Glance {
    let Some(kind) = disk.kind(node).await.ok().filter(|_| !is_magic(disk, node)) else {
        return Glance::Unsure;
    };
    if !disk.is_listed(node) {
        let (name, entry) = (disk.name(node), disk.entry(node).await.unwrap_or(None));
        let is_renamed =
            entry.is_some_and(|entry| entry.stored_name.as_ref().is_some_and(|stored| *stored != name));
        if is_renamed || looks_short(&name) || disk.twin(node).is_some() {
            return Glance::Unsure;
        }
    }
    kind.map_or(Glance::Absent, Glance::Present)
}

/// Lists the groups' directories from the top down, as a walk would, and none that is hidden or a link.
async fn list_all(policy: &Policy, base: NodeId, groups: &FxHashMap<NodeId, Group>) {
    let disk = &policy.project.disk;
    let (mut children, mut seen) = (FxHashMap::<NodeId, Vec<NodeId>>::default(), FxHashSet::default());
    for &node in groups.keys() {
        for node in disk.upwards(node).take_while(|&node| node != base && seen.insert(node)) {
            children.entry(disk.parent(node)).or_default().push(node);
        }
    }
    let children = &children;
    let list = |node| async move {
        let mut subdirectories = Vec::new();
        // A directory that only leads to others may be a large one, of which little is wanted.
        let wanted = groups.contains_key(&node) && !policy.is_outside_roots(node);
        let listing = if wanted { disk.listing(node).await.ok() } else { None };
        let scope = policy.inside(node).await.scope;
        for &child in children.get(&node).into_iter().flatten() {
            let name = disk.name(child);
            if let Some((listing, at)) =
                listing.as_ref().and_then(|it| Some((it, it.find(&name, usize::MAX)?)))
            {
                disk.listed_child(node, &name, listing.kind(at));
            }
            if scope
                .matching(&policy.project, &name, true)
                .await
                .is_ok_and(|cause| excluding(cause).is_none())
                && look_at(disk, child).await == Glance::Present(Kind::Directory)
            {
                subdirectories.push(child);
            }
        }
        subdirectories
    };
    let mut pool = Pool::default();
    pool.add(list(base));
    while let Some(subdirectories) = pool.next_result().await {
        subdirectories.into_iter().for_each(|node| pool.add(list(node)));
    }
}

/// The decision on each name of a group, or `None` for one that must be judged whole.
async fn decide_group(policy: &Policy, base: NodeId, node: NodeId, group: &Group) -> Vec<Option<Decision>> {
    let (disk, platform) = (&policy.project.disk, policy.project.config.platform);
    let mut decisions = vec![None; group.places.len()];
    let Some(directory) = open_if_real(policy, base, node).await else { return decisions };
    let mut listing = disk.known_listing(node);
    let (least, bytes_each) = WORTH_LISTING;
    if listing.is_none()
        && decisions.len() >= least
        && !directory.is_hidden()
        && !policy.is_outside_roots(node)
    {
        let size = disk.versioned(node).await.unwrap_or(None).and_then(|entry| entry.size);
        if size.is_none_or(|size| size <= bytes_each * decisions.len() as f64) {
            listing = disk.listing(node).await.ok();
        }
    }
    let (mut unlisted, mut guess, mut scratch) = (Vec::new(), 0, Vec::new());
    for (at, text) in group.texts.iter().enumerate() {
        let (name, is_marked) = text.strip_suffix('/').map_or((text, false), |name| (name, true));
        let Some(name) = PlainName::new(name, platform) else { continue };
        let listed = listing.as_ref().and_then(|listing| Some((listing, listing.find(name.text, guess)?)));
        let glance = match listed {
            Some((listing, place)) => {
                guess = place + 1;
                Glance::Present(listing.kind(place))
            }
            // Whatever is there is hidden with its directory.
            None if directory.is_hidden() => Glance::Absent,
            None => {
                let child = disk.child(node, name.text);
                drop(disk.kind(child));
                unlisted.push((at, name, is_marked, child));
                continue;
            }
        };
        decisions[at] = decide_entry(&directory, name, is_marked, glance, &mut scratch);
    }
    for (at, name, is_marked, child) in unlisted {
        decisions[at] = decide_entry(&directory, name, is_marked, look_at(disk, child).await, &mut scratch);
    }
    decisions
}
