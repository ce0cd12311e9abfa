//! A layout answers at once, so there each path is decided as it comes.

use super::results::{Filtered, Group};
use super::split::{Splitter, decide_entry, open_if_real};
use crate::disk::{Glance, NodeId, NodeMap, Strings};
use crate::policy::{OpenDirectory, Policy};
use crate::waiting::at_once;

struct Directory {
    /// `None` if the way there has a link or a twin.
    open: Option<OpenDirectory>,
    is_in_layout: bool,
}

pub struct LayoutFilter<'a> {
    policy: &'a Policy,
    base: NodeId,
    directories: NodeMap<Directory>,
}

impl<'a> LayoutFilter<'a> {
    pub fn new(policy: &'a Policy, base: NodeId) -> Self {
        Self { policy, base, directories: NodeMap::default() }
    }

    /// Takes a batch whose first path is at `first`. What cannot be decided as an entry goes to `others`.
    pub fn decide(
        &mut self,
        splitter: &mut Splitter,
        paths: &Strings,
        first: usize,
        filtered: &mut Filtered,
        others: &mut Group,
    ) {
        let (disk, mut scratch) = (&*self.policy.project.disk, Vec::new());
        for (at, path) in (first..).zip(paths.iter()) {
            let decision = splitter.split(disk, path).and_then(|leaf| {
                let node = *leaf.directory;
                let directory = self.directories.slot(node).get_or_insert_with(|| Directory {
                    open: at_once(open_if_real(self.policy, self.base, node)),
                    is_in_layout: disk.is_listed(node),
                });
                let glance =
                    if directory.is_in_layout { disk.glance(node, leaf.name.text) } else { Glance::Absent };
                decide_entry(directory.open.as_ref()?, leaf.name, leaf.is_directory, glance, &mut scratch)
            });
            match decision {
                Some(decision) => filtered.set(at, &decision),
                None => others.add(at, path),
            }
        }
    }
}
