//! On a host the paths are grouped by directory, so that one listing can take the place of a stat for each.

use super::results::{Filtered, Group};
use super::split::{Splitter, decide_entry, look_at, open_if_real};
use crate::disk::{Disk, Glance, Kind, NodeId, NodeMap, Strings};
use crate::paths::PlainName;
use crate::policy::{Decision, Policy, excluding};
use crate::waiting::{Pool, side_by_side};

/// A list of this many paths, with this many for each directory, is taken for a whole tree's.
const WHOLE_TREE: (usize, usize) = (1024, 4);
/// Otherwise a directory is listed for this many paths or more, if its size in bytes is at most this for each.
const WORTH_LISTING: (usize, f64) = (8, 512.0);

/// The last names of the plain paths, each with any trailing slash, by their directory.
#[derive(Default)]
pub struct Groups {
    by_directory: NodeMap<Group>,
    directories: Vec<NodeId>,
}

impl Groups {
    /// Takes a batch whose first path is at `first`. What is not plain goes to `others`.
    pub fn add(
        &mut self,
        disk: &Disk,
        splitter: &mut Splitter,
        paths: &Strings,
        first: usize,
        others: &mut Group,
    ) {
        for (at, path) in (first..).zip(paths.iter()) {
            let Some(leaf) = splitter.split(disk, path) else {
                others.add(at, path);
                continue;
            };
            let group = self.by_directory.slot(*leaf.directory).get_or_insert_with(|| {
                self.directories.push(*leaf.directory);
                Group::default()
            });
            group.add(at, &path[path.len() - leaf.name.text.len() - usize::from(leaf.is_directory)..]);
        }
    }

    /// Decides what can be decided as an entry. The rest goes to `others`, relative to `base`.
    pub async fn decide(&self, policy: &Policy, base: NodeId, filtered: &mut Filtered, others: &mut Group) {
        let (least, density) = WHOLE_TREE;
        if !self.directories.is_empty()
            && filtered.visibilities.len() >= least.max(density * self.directories.len())
        {
            list_all(policy, base, self).await;
        }
        let groups = self.directories.iter().filter_map(|&node| Some((node, self.by_directory.get(node)?)));
        let tasks = groups
            .map(|(node, group)| async move { (node, group, decide_group(policy, base, node, group).await) });
        side_by_side(tasks, |(node, group, decisions)| {
            for ((at, name), decision) in group.iter().zip(decisions) {
                match decision {
                    Some(decision) => filtered.set(at, &decision),
                    None => others.add(at, &format!("./{}/{name}", policy.project.disk.relative(base, node))),
                }
            }
        })
        .await;
    }
}

/// Lists the groups' directories from the top down, as a walk would, and none that is hidden or a link.
async fn list_all(policy: &Policy, base: NodeId, groups: &Groups) {
    let disk = &policy.project.disk;
    let (mut children, mut seen) = (NodeMap::<Vec<NodeId>>::default(), NodeMap::default());
    for &node in &groups.directories {
        for node in
            disk.upwards(node).take_while(|&node| node != base && seen.slot(node).replace(()).is_none())
        {
            children.slot(disk.parent(node)).get_or_insert_default().push(node);
        }
    }
    let children = &children;
    let list = |node| async move {
        let mut subdirectories = Vec::new();
        // A directory that only leads to others may be a large one, of which little is wanted.
        let wanted = groups.by_directory.get(node).is_some() && !policy.is_outside_roots(node);
        let listing = if wanted { disk.listing(node).await.ok() } else { None };
        let scope = policy.inside(node).await.scope;
        for &child in children.get(node).into_iter().flatten() {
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
    let mut decisions = vec![None; group.count()];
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
    for (at, (_, text)) in group.iter().enumerate() {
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
