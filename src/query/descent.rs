//! Filters the entries of many directories in one session, for a caller that walks a tree by itself.
//!
//! What is learned of a directory is kept for those below it, so each costs about what it costs in a walk. Like a
//! walk, it does not see a change to what it has already looked at.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::verdict::refusal;
use crate::access::Access;
use crate::disk::{Kind, Listing, NodeId};
use crate::error::Error;
use crate::paths::PlainName;
use crate::policy::{Decision, OpenDirectory, Place, Policy, Visibility};
use crate::project::Session;

#[derive(Default)]
pub struct Descent {
    policy: OnceCell<Policy>,
    /// The directories that have been shown and have no other name, by the path that the caller will give.
    shown: RefCell<FxHashMap<String, NodeId>>,
}

impl Descent {
    /// As [`super::walk::filter_entries`], but what git ignores is shown. `entries` must be all that the directory
    /// holds, and `session` the same each time.
    pub async fn filter_entries(
        &self,
        session: &Session,
        path: &str,
        entries: &[(&str, Kind)],
    ) -> Result<Vec<Visibility>, Error> {
        let policy = match self.policy.get() {
            Some(policy) => policy,
            None => {
                let opened = Policy::open(session, "").await?;
                self.policy.get_or_init(|| opened)
            }
        };
        let path =
            path.strip_suffix('/').filter(|rest| self.shown.borrow().contains_key(*rest)).unwrap_or(path);
        let known = self.shown.borrow_mut().remove(path);
        let place = match known {
            Some(node) => Place::real(node),
            None => {
                let judgement = policy.judge(policy.project.cwd, path, Access::List).await.allowed();
                Place::of(policy, &judgement.map_err(|cause| refusal(path, &cause))?.routes).await
            }
        };
        // The listing spares a look for the directory's ignore file.
        if let Some(listing) = Listing::new(&mut entries.iter().copied()) {
            session.disk.learn_listing(place.node, Rc::new(listing));
        }
        let directory = OpenDirectory::open(policy, place).await;
        directory.check_rules()?;
        let decisions = directory.decide_all(policy, &mut entries.iter().copied()).await;
        let visibilities: Vec<_> = decisions.iter().map(Decision::visibility).collect();
        if directory.place.further_scopes.is_empty() {
            self.note_shown(session, path, directory.place.node, entries, &visibilities);
        }
        Ok(visibilities)
    }

    fn note_shown(
        &self,
        session: &Session,
        path: &str,
        node: NodeId,
        entries: &[(&str, Kind)],
        of: &[Visibility],
    ) {
        let parent = path.strip_suffix('/').unwrap_or(path);
        for (&(name, kind), &visibility) in entries.iter().zip(of) {
            // A name with U+FFFD may stand for other bytes, and then its path leads to another entry.
            if kind == Kind::Directory
                && visibility == Visibility::Visible
                && PlainName::new(name, session.config.platform).is_some()
                && !name.contains(char::REPLACEMENT_CHARACTER)
            {
                let child = session.disk.listed_child(node, name, kind);
                self.shown.borrow_mut().insert([parent, name].join("/"), child);
            }
        }
    }
}
