//! Follows a path as the kernel does, and notes each name that it has on the way.

use std::borrow::Cow;

use super::facts::{Entry, Kind, Listing, Step, Waiting, gather};
use super::survey::Disk;
use super::tree::NodeId;
use crate::error::Error;
use crate::paths::{Platform, Spelling, Start, looks_short};

/// Linux gives up after as many.
const MAX_LINKS: usize = 40;
/// How many names are asked about at once, on the guess that none is a link.
const LOOKAHEAD: usize = 32;

#[derive(Clone, Copy)]
pub struct Manner {
    pub platform: Platform,
    /// Take a name that the layout lacks for one that differs only in case.
    pub follows_twins: bool,
    /// Take `PROGRA~1` as it stands where the host cannot say what it is short for.
    pub trusts_short_names: bool,
    /// On an unknown platform, take a `\` in a link's target for a separator.
    pub splits_targets: bool,
}

/// A name that is not real from some point on: a real directory, and the names below it.
#[derive(Clone)]
pub struct Alias {
    pub directory: NodeId,
    pub names: Vec<String>,
}

#[derive(Clone)]
pub struct Route {
    /// The path as written and after each link, short of where it lands.
    pub aliases: Vec<Alias>,
    /// Each link that was followed, with its target.
    pub links: Vec<(NodeId, String)>,
    /// Directories that a `..` left again.
    pub left: Vec<NodeId>,
    /// The last name, not followed if it is a link.
    pub entry: NodeId,
    /// Where it ends, or as far as it got.
    pub landing: NodeId,
    /// Of the landing; `None` if nothing is there.
    pub kind: Option<Kind>,
    pub failure: Option<Error>,
    /// It passed a name that has a twin, and did not follow it.
    pub passed_twin: bool,
}

enum Turn {
    Straight,
    /// The disk has the entry under another name.
    Renamed(NodeId),
    Link(String),
}

impl Disk {
    /// The node that a spelling's names are counted from.
    pub fn start(&mut self, start: &Start, here: NodeId) -> NodeId {
        match start {
            Start::Here => here,
            Start::HereOn(volume) if self.name(self.volume_of(here)).eq_ignore_ascii_case(volume) => here,
            Start::Top => self.volume_of(here),
            Start::Volume(volume) | Start::HereOn(volume) => self.volume(self.top_of(here), volume),
        }
    }

    /// `from` must be real: no link leads to it.
    pub fn resolve(
        &mut self,
        from: NodeId,
        names: &[impl AsRef<str>],
        manner: Manner,
    ) -> Result<Route, Waiting> {
        let mut pending: Vec<Cow<str>> = names.iter().rev().map(|name| name.as_ref().into()).collect();
        let (aliases, links, left) = (Vec::new(), Vec::new(), Vec::new());
        let mut route = Route {
            aliases,
            links,
            left,
            entry: from,
            landing: from,
            kind: None,
            failure: None,
            passed_twin: false,
        };
        let outcome = self.follow(&mut route, &mut pending, manner);
        if outcome.is_err() {
            self.ask_ahead(route.landing, &pending);
        }
        if let Err(error) = gather(outcome)? {
            route.note_alias(&pending);
            route.failure = Some(error);
        }
        Ok(route)
    }

    /// A name stays on `pending` until it has been passed.
    fn follow(&mut self, route: &mut Route, pending: &mut Vec<Cow<str>>, manner: Manner) -> Step<()> {
        let (mut has_entry, mut is_alias_noted) = (false, false);
        while let Some(name) = pending.last() {
            let mut node =
                if name == ".." { self.parent(route.landing) } else { self.child(route.landing, name) };
            let mut turn = Turn::Straight;
            if name == ".." {
                route.left.push(route.landing);
            } else {
                turn = self.turn(node, route, manner)?;
            }
            if let Turn::Renamed(stored) = turn {
                // One alias covers every renaming up to the next link, which keeps a deep path linear.
                if !std::mem::replace(&mut is_alias_noted, true) {
                    route.note_alias(pending);
                }
                node = stored;
                turn = self.link_turn(node)?;
            }
            if pending.len() == 1 && !std::mem::replace(&mut has_entry, true) {
                route.entry = node;
            }
            let Turn::Link(target) = turn else {
                pending.pop();
                route.landing = node;
                continue;
            };
            if route.links.len() == MAX_LINKS {
                return Err(Error::unresolvable("it has a loop of links, or over 40 of them").into());
            }
            let spelling = match manner.splits_targets {
                true => Spelling::with_either_separator(&target),
                false => Spelling::parse(&target, manner.platform).map_err(|_| unknown_target())?,
            };
            route.note_alias(pending);
            is_alias_noted = false;
            pending.pop();
            pending.extend(spelling.names.iter().rev().map(|&name| name.to_owned().into()));
            route.landing = self.start(&spelling.start, route.landing);
            route.links.push((node, target));
        }
        if self.is_above_ceiling(route.landing) {
            return Err(Error::unresolvable("it is above the ceiling").into());
        }
        route.kind = self.kind(route.landing)?;
        Ok(())
    }

    /// Whether a node is known to be no link and no other entry's alias.
    pub fn is_as_named(&mut self, node: NodeId) -> Result<bool, Waiting> {
        let Ok(entry) = gather(self.entry(node))? else { return Ok(false) };
        let is_plain = |entry: &Entry| {
            entry.kind != Kind::Symlink
                && entry.stored_name.as_ref().is_none_or(|name| name == self.name(node))
        };
        Ok(entry.as_deref().is_none_or(is_plain) && self.twin(node).is_none())
    }

    fn turn(&mut self, node: NodeId, route: &mut Route, manner: Manner) -> Step<Turn> {
        let is_there = self.kind(node)?.is_some();
        if self.is_listed(node) {
            return self.link_turn(node);
        }
        if let Some(twin) = self.twin(node) {
            if manner.follows_twins {
                return Ok(Turn::Renamed(twin));
            }
            route.passed_twin = true;
        }
        let stored_name =
            if is_there { self.entry(node)?.and_then(|entry| entry.stored_name.clone()) } else { None };
        match stored_name {
            Some(name) if name == self.name(node) => {}
            Some(name) if Listing::can_hold(&name) => {
                return Ok(Turn::Renamed(self.child(self.parent(node), &name)));
            }
            Some(_) => {
                return Err(Error::unresolvable("the host gave a stored name that cannot be one").into());
            }
            None => self.refuse_short_name(node, is_there, manner)?,
        }
        self.link_turn(node)
    }

    fn link_turn(&mut self, node: NodeId) -> Step<Turn> {
        if self.kind(node)? != Some(Kind::Symlink) {
            return Ok(Turn::Straight);
        }
        let target = self.entry(node)?.and_then(|entry| entry.target.clone());
        Ok(Turn::Link(
            target
                .filter(|target| !target.is_empty() && !target.contains('\0'))
                .ok_or_else(unknown_target)?,
        ))
    }

    fn refuse_short_name(&mut self, node: NodeId, is_there: bool, manner: Manner) -> Step<()> {
        if manner.platform != Platform::Windows || manner.trusts_short_names || !looks_short(self.name(node))
        {
            return Ok(());
        }
        // A host that tells stored names would have found the file behind a short one.
        let parent = self.parent(node);
        let tells_names =
            |entry: Option<std::rc::Rc<Entry>>| entry.is_some_and(|entry| entry.stored_name.is_some());
        if !is_there && tells_names(self.entry(parent)?) {
            return Ok(());
        }
        Err(Error::unresolvable("it has what may be the 8.3 alias of another name").into())
    }

    fn ask_ahead(&mut self, mut node: NodeId, pending: &[Cow<str>]) {
        for name in pending.iter().rev().take(LOOKAHEAD).take_while(|name| *name != "..") {
            node = self.child(node, name);
            if gather(self.kind(node)).is_ok_and(|kind| kind != Ok(Some(Kind::Directory))) {
                break;
            }
        }
    }
}

impl Route {
    fn note_alias(&mut self, pending: &[Cow<str>]) {
        let Some((first, rest)) = pending.split_last() else { return };
        let (above, rest) = Spelling::without_dots(rest.iter().rev());
        // A link that a later `..` cancels is only entered and left again.
        if above == 0 {
            let names = [first].into_iter().chain(rest).map(|name| name.to_string()).collect();
            self.aliases.push(Alias { directory: self.landing, names });
        }
    }
}

fn unknown_target() -> Error {
    Error::unresolvable("the host cannot tell where a link leads")
}
