//! Goes through a tree, opening only the directories that are shown and following no link.

use std::rc::Rc;

use super::entries::{Place, Standing, Visibility};
use super::project::Project;
use super::session::Session;
use crate::disk::{Halt, Kind, Listing, NodeId, Step, Waiting, gather};
use crate::error::Error;

/// What a traversal heeds besides the ignore files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// What an agent is shown: not what git ignores, nor what lies outside the roots.
    Shown,
    /// All that is not hidden.
    Allowed,
}

pub struct Directory {
    pub node: NodeId,
    pub contents: Result<Contents, Error>,
}

#[derive(Default)]
pub struct Contents {
    listing: Rc<Listing>,
    /// For each entry, with the number of its own [`Directory`] if it is opened.
    marks: Vec<(Standing, Option<u32>)>,
}

struct Pending {
    number: usize,
    place: Place,
    levels: u32,
}

pub struct Visit<'a> {
    /// From the top of the traversal, with a directory's trailing slash.
    pub path: &'a str,
    /// Where its last name starts in `path`.
    pub name_start: usize,
    pub kind: Kind,
    pub standing: Standing,
    /// The directory, if it was opened.
    pub opened: Option<NodeId>,
    /// Why a directory's contents could not be listed or judged.
    pub failure: Option<&'a Error>,
}

pub struct Traversal {
    project: Rc<Project>,
    reach: Reach,
    pending: Vec<Pending>,
    /// The top first.
    pub directories: Vec<Directory>,
}

impl Traversal {
    pub fn new(project: &Rc<Project>, place: Place, reach: Reach, levels: Option<u32>) -> Self {
        let directories = vec![Directory { node: place.node, contents: Ok(Contents::default()) }];
        let pending = vec![Pending { number: 0, place, levels: levels.unwrap_or(u32::MAX) }];
        Self { project: project.clone(), reach, pending, directories }
    }

    pub fn advance(&mut self, session: &mut Session) -> Result<(), Waiting> {
        let mut stack = std::mem::take(&mut self.pending);
        let mut waiting = Vec::new();
        while let Some(next) = stack.pop() {
            match gather(self.open(session, &next)) {
                Ok(contents) => self.directories[next.number].contents = contents,
                Err(Waiting) => waiting.push(next),
            }
            stack.append(&mut self.pending);
        }
        self.pending = waiting;
        if self.pending.is_empty() { Ok(()) } else { Err(Waiting) }
    }

    /// Changes nothing unless it succeeds, so that it can be tried again.
    fn open(&mut self, session: &mut Session, Pending { place, levels, .. }: &Pending) -> Step<Contents> {
        let (project, is_shown) = (&*self.project, self.reach == Reach::Shown);
        let listing = session.disk.listing(place.node)?;
        let scopes = session.scopes(project, place.node, is_shown)?;
        scopes.failure().map_or(Ok(()), |error| Err(error.clone()))?;
        let roots = project.roots.as_deref().filter(|_| is_shown);
        let (mut marks, mut inner, mut is_waiting) =
            (Vec::with_capacity(listing.iter().size_hint().1.unwrap_or(0)), Vec::new(), false);
        for (name, kind) in listing.iter() {
            let Ok(standing) = session.judge_entry(project, (&scopes, &place.aliases), name, kind, roots)
            else {
                is_waiting = true;
                continue;
            };
            let opens = kind == Kind::Directory && standing.visibility == Visibility::Visible && *levels > 1;
            let number = self.directories.len() + inner.len();
            marks.push((standing, opens.then_some(number as u32)));
            if opens {
                let aliases = place
                    .aliases
                    .iter()
                    .map(|alias| session.enter(alias, name).map(Rc::new))
                    .collect::<Result<_, _>>()?;
                let place = Place { node: session.disk.listed_child(place.node, name, kind), aliases };
                inner.push(Pending { number, place, levels: levels - 1 });
            }
        }
        if is_waiting {
            return Err(Halt::Waiting);
        }
        self.directories.extend(
            inner.iter().map(|next| Directory { node: next.place.node, contents: Ok(Contents::default()) }),
        );
        self.pending.extend(inner);
        Ok(Contents { listing, marks })
    }

    /// Every entry of every opened directory, by name, each directory before its contents.
    pub fn visit(&self, visitor: &mut dyn FnMut(Visit)) {
        let mut path = String::new();
        let mut stack = vec![(0, 0, 0)];
        while let Some((number, at, length)) = stack.pop() {
            let Ok(contents) = &self.directories[number].contents else { continue };
            let Some((name, kind)) = contents.listing.get(at) else { continue };
            let (standing, opened) = contents.marks[at];
            path.truncate(length);
            path.push_str(name);
            if kind == Kind::Directory {
                path.push('/');
            }
            let inner = opened.map(|inner| &self.directories[inner as usize]);
            let failure = inner.and_then(|inner| inner.contents.as_ref().err());
            visitor(Visit {
                path: &path,
                name_start: length,
                kind,
                standing,
                opened: inner.map(|inner| inner.node),
                failure,
            });
            stack.push((number, at + 1, length));
            stack.extend(opened.map(|inner| (inner as usize, 0, path.len())));
        }
    }

    /// The first reason why some directory could not be opened.
    pub fn failure(&self) -> Option<&Error> {
        self.directories.iter().find_map(|directory| directory.contents.as_ref().err())
    }
}
