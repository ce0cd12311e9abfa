//! The decision on each path of a list. A plain path is decided as an entry of its directory, and any other whole.

mod on_host;
mod on_layout;
mod results;
mod split;

pub use results::Filtered;

use super::walk::{Speller, open_listed};
use crate::access::Access;
use crate::error::Error;
use crate::paths::{Spelling, Start};
use crate::policy::{Place, Policy};
use crate::project::Session;
use crate::waiting::{Task, side_by_side};
use on_host::Groups;
use on_layout::LayoutFilter;
use results::Group;
use split::Splitter;

#[derive(Default)]
pub struct FilterOptions {
    /// The directory that the paths are relative to. It is shown even if git ignores it.
    pub base: Option<String>,
    pub ignore_vcs: Option<bool>,
    pub notes_rules: bool,
}

/// Asks the disk for the paths. Fails if the project's rules cannot be judged, or `base` is refused.
pub fn filter<'a>(
    session: &'a Session,
    options: &'a FilterOptions,
) -> Task<'a, Result<(Policy, Filtered), Error>> {
    Box::pin(async move {
        let ignore_vcs = options.ignore_vcs.unwrap_or(session.config.ignore_vcs);
        let mut policy = Policy::open(session, "").await?;
        let mut base = Place::real(policy.project.cwd);
        match &options.base {
            Some(path) => base = open_listed(&mut policy, path, ignore_vcs).await?.0,
            None if ignore_vcs => policy.heed_gitignores(base.node),
            None => {}
        }
        let mut filtered = Filtered { rules: options.notes_rules.then(Vec::new), ..Filtered::default() };
        let others = decide_entries(session, &policy, &base, &mut filtered).await;

        let (speller, judge) = (&Speller::new(session, options.base.as_deref().unwrap_or(".")), &policy);
        let tasks = others.iter().map(|(at, path)| async move {
            let is_relative =
                Spelling::parse(path, session.config.platform).is_ok_and(|it| it.start == Start::Here);
            let prefix = if is_relative && options.base.is_some() { speller.prefix_for(path).0 } else { "" };
            (at, judge.judge(judge.project.cwd, &[prefix, path].concat(), Access::See).await.decision)
        });
        side_by_side(tasks, |(at, decision)| filtered.set(at, &decision)).await;
        Ok((policy, filtered))
    })
}

/// Decides the plain paths, and gives the rest.
async fn decide_entries(session: &Session, policy: &Policy, base: &Place, filtered: &mut Filtered) -> Group {
    let disk = &*session.disk;
    let (mut splitter, mut others) = (Splitter::new(session, base), Group::default());
    let (mut on_layout, mut on_host) = (LayoutFilter::new(policy, base.node), Groups::default());
    while let Some(paths) = disk.next_paths().await {
        let first = filtered.grow(paths.len());
        if disk.is_layout() {
            on_layout.decide(&mut splitter, &paths, first, filtered, &mut others);
        } else {
            on_host.add(disk, &mut splitter, &paths, first, &mut others);
        }
    }
    on_host.decide(policy, base.node, filtered, &mut others).await;
    others
}
