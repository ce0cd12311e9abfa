//! Goes through a tree, deciding each entry and following no link.

use std::rc::Rc;

use crate::disk::{Kind, Listing, NodeId};
use crate::error::Error;
use crate::policy::{Decision, OpenDirectory, Place, Policy};
use crate::waiting::{Pool, Task};

/// Whether to go into a directory, given its name, its decision and its level. The top's entries are level 1.
pub type Opens<'a> = &'a dyn Fn(&str, &Decision, u32) -> bool;

/// Opens what an agent would be shown.
pub fn opens_visible(_: &str, decision: &Decision, _: u32) -> bool {
    matches!(decision, Decision::Visible(_))
}

#[derive(Default)]
struct Contents {
    listing: Rc<Listing>,
    decisions: Vec<Decision>,
    /// For the entries that were opened, in order: the entry's place, and its own among the directories.
    opened: Vec<(usize, usize)>,
}

pub struct Visit<'a> {
    /// From the top of the traversal, with a directory's trailing slash.
    pub path: &'a str,
    pub name: &'a str,
    pub kind: Kind,
    pub decision: &'a Decision,
    /// The real directory that it is in.
    pub directory: NodeId,
    pub level: u32,
    /// Its own node, if it is a directory that was to be opened.
    pub opened: Option<NodeId>,
    /// Why a directory that was to be opened could not be listed or judged.
    pub failure: Option<&'a Error>,
}

pub struct Traversal {
    /// The top first.
    directories: Vec<(NodeId, Result<Contents, Error>)>,
}

impl Traversal {
    /// Directories are read side by side.
    pub fn run<'a>(policy: &'a Policy, top: Place, opens: Opens<'a>) -> Task<'a, Self> {
        Box::pin(async move {
            let mut directories = vec![(top.node, Ok(Contents::default()))];
            let task = |number, place, level| async move {
                (number, level, read(policy, place, level, opens).await)
            };
            let mut pool = Pool::default();
            pool.add(task(0, top, 1));
            while let Some((number, level, result)) = pool.next_result().await {
                let contents = result.map(|(mut contents, places)| {
                    for ((_, number), place) in contents.opened.iter_mut().zip(places) {
                        *number = directories.len();
                        directories.push((place.node, Ok(Contents::default())));
                        pool.add(task(*number, place, level + 1));
                    }
                    contents
                });
                directories[number].1 = contents;
            }
            Self { directories }
        })
    }

    /// Each directory that was to be opened, the top first, with why it could not be.
    pub fn directories(&self) -> impl Iterator<Item = (NodeId, Option<&Error>)> {
        self.directories.iter().map(|(node, contents)| (*node, contents.as_ref().err()))
    }

    /// Every entry of every opened directory, by name, each directory before its contents.
    pub fn visit(&self, visitor: &mut dyn FnMut(Visit)) {
        /// A directory that is being gone through.
        #[derive(Default)]
        struct Position {
            number: usize,
            entry: usize,
            opened: usize,
            path_length: usize,
        }
        let (mut path, mut stack) = (String::new(), vec![Position::default()]);
        while let (level, Some(at)) = (stack.len() as u32, stack.last_mut()) {
            let (directory, contents) = &self.directories[at.number];
            let Some(contents) = contents.as_ref().ok().filter(|it| at.entry < it.listing.len()) else {
                stack.pop();
                continue;
            };
            let ((name, kind), decision) = (contents.listing.get(at.entry), &contents.decisions[at.entry]);
            let inner =
                contents.opened.get(at.opened).filter(|opened| opened.0 == at.entry).map(|opened| opened.1);
            path.truncate(at.path_length);
            path.push_str(name);
            if kind == Kind::Directory {
                path.push('/');
            }
            let opened = inner.map(|inner| self.directories[inner].0);
            let failure = inner.and_then(|inner| self.directories[inner].1.as_ref().err());
            visitor(Visit {
                path: &path,
                name,
                kind,
                decision,
                directory: *directory,
                level,
                opened,
                failure,
            });
            at.entry += 1;
            if let Some(number) = inner {
                at.opened += 1;
                stack.push(Position { number, path_length: path.len(), ..Position::default() });
            }
        }
    }
}

/// One directory's entries, and the places of those that are to be opened.
async fn read(
    policy: &Policy,
    place: Place,
    level: u32,
    opens: Opens<'_>,
) -> Result<(Contents, Vec<Place>), Error> {
    // The listing comes first, since it spares asking for each ignore file that is not there.
    let listing = policy.project.disk.listing(place.node).await?;
    let directory = OpenDirectory::open(policy, place).await;
    directory.check_rules()?;
    let mut decisions = directory.decide_all(policy, &mut listing.iter()).await;
    let (mut opened, mut places) = (Vec::new(), Vec::new());
    for (at, decision) in decisions.iter_mut().enumerate() {
        if listing.is_ambiguous(at) && decision.is_allowed() {
            *decision =
                Decision::refused(Error::unresolvable("its name is not UTF-8, or reads as one that is not"));
        }
        if listing.kind(at) == Kind::Directory && opens(listing.get(at).0, decision, level) {
            opened.push((at, 0));
            places.push(directory.place.subdirectory(policy, listing.get(at).0).await);
        }
    }
    Ok((Contents { listing, decisions, opened }, places))
}
