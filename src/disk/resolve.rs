//! Follows a path as the kernel does, and notes each name that it has on the way.

use std::borrow::Cow;

use super::facts::Kind;
use super::known::Disk;
use super::listing::Listing;
use super::tree::NodeId;
use crate::error::Error;
use crate::paths::{Platform, Spelling, looks_short};
use crate::waiting::Task;

/// Linux gives up after as many.
const MAX_LINKS: usize = 40;
/// How many names are asked about at once, on the guess that none is a link.
const LOOKAHEAD: usize = 32;
/// Below these, macOS opens files by number or by a second path, though the steps there do not exist.
const MAGIC_DIRECTORIES: [&str; 3] = [".vol", ".nofollow", ".resolve"];

/// How a path is followed where that is in doubt.
#[derive(Clone, Copy)]
pub struct Following {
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
pub enum Failure {
    /// The links go round, or there are too many.
    Loop,
    Other(Error),
}

impl Failure {
    pub fn into_error(self) -> Error {
        match self {
            Self::Loop => Error::unresolvable("it has a loop of links, or over 40 of them"),
            Self::Other(error) => error,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

#[derive(Clone, Default)]
pub struct Route {
    /// The path as written and after each link, short of where it lands.
    pub aliases: Vec<Alias>,
    /// Each link that was followed, with its target.
    pub links: Vec<(NodeId, String)>,
    /// Directories that a `..` left again.
    pub left: Vec<NodeId>,
    /// Directories in which a name was looked up while a `..` was still to come.
    pub searched: Vec<NodeId>,
    /// The last name, not followed if it is a link. `None` if the route failed before it.
    pub entry: Option<NodeId>,
    /// Where it ends, or as far as it got.
    pub landing: NodeId,
    /// Of the landing; `None` if nothing is there.
    pub kind: Option<Kind>,
    pub failure: Option<Failure>,
    /// It passed a name that has a twin in the layout, and did not follow that.
    pub passed_twin: bool,
}

/// Whether what is below a node is reached by a route that no rule can name.
pub fn is_magic(disk: &Disk, node: NodeId) -> bool {
    disk.depth(node) == 1
        && MAGIC_DIRECTORIES.iter().any(|magic| magic.eq_ignore_ascii_case(&disk.name(node)))
}

/// `from` must be real: no link leads to it.
pub fn resolve<'a>(disk: &'a Disk, from: NodeId, names: &[&'a str], following: Following) -> Task<'a, Route> {
    let mut resolver = Resolver {
        disk,
        following,
        route: Route { landing: from, ..Route::default() },
        pending: names.iter().rev().map(|&name| name.into()).collect(),
        climbs: names.iter().filter(|&&name| name == "..").count(),
    };
    Box::pin(async move {
        if let Err(failure) = resolver.follow().await {
            resolver.note_alias();
            resolver.route.failure = Some(failure);
        }
        resolver.route
    })
}

struct Resolver<'a> {
    disk: &'a Disk,
    following: Following,
    route: Route,
    /// The names to come, the next last. One stays here until it has been passed.
    pending: Vec<Cow<'a, str>>,
    /// How many of them are `..`.
    climbs: usize,
}

impl Resolver<'_> {
    async fn follow(&mut self) -> Result<(), Failure> {
        let disk = self.disk;
        let (mut is_alias_noted, mut asked_ahead) = (false, 0);
        self.follow_drive().await?;
        while let Some(name) = self.pending.last() {
            let here = self.route.landing;
            let (mut node, mut target) = (disk.parent(here), None);
            if name == ".." {
                self.route.left.push(here);
                self.climbs -= 1;
                asked_ahead = 0;
            } else {
                let named = disk.child(here, name);
                self.route.searched.extend((self.climbs > 0).then_some(here));
                asked_ahead = if asked_ahead == 0 { self.ask_ahead() } else { asked_ahead - 1 };
                node = self.stored_node(named).await?;
                // One alias covers every renaming up to the next link, which keeps a deep path linear.
                if node != named && !std::mem::replace(&mut is_alias_noted, true) {
                    self.note_alias();
                }
                if disk.kind(node).await? == Some(Kind::Symlink) {
                    target = Some(disk.entry(node).await?.and_then(|entry| entry.target.clone()));
                }
            }
            if self.pending.len() == 1 {
                self.route.entry.get_or_insert(node);
            }
            match target {
                None => {
                    self.pending.pop();
                    self.route.landing = node;
                }
                Some(target) => {
                    self.take_link(node, target)?;
                    self.follow_drive().await?;
                    (is_alias_noted, asked_ahead) = (false, 0);
                }
            }
        }
        if disk.is_above_ceiling(self.route.landing) {
            return Err(Error::unresolvable("it is above the ceiling").into());
        }
        self.route.entry.get_or_insert(self.route.landing);
        self.route.kind = disk.kind(self.route.landing).await?;
        Ok(())
    }

    /// Puts a link's target in the place of the next name.
    fn take_link(&mut self, link: NodeId, target: Option<String>) -> Result<(), Failure> {
        let unknown = || Error::unresolvable("the host cannot tell where a link leads");
        let target =
            target.filter(|target| !target.is_empty() && !target.contains('\0')).ok_or_else(unknown)?;
        if self.route.links.len() == MAX_LINKS {
            return Err(Failure::Loop);
        }
        let spelling = match self.following.splits_targets {
            true => Spelling::with_either_separator(&target),
            false => Spelling::parse(&target, self.following.platform).map_err(|_| unknown())?,
        };
        if self.disk.depth(link) > 0 {
            self.note_alias();
            self.pending.pop();
        }
        self.climbs += spelling.names.iter().filter(|&&name| name == "..").count();
        self.pending.extend(spelling.names.iter().rev().map(|&name| name.to_owned().into()));
        self.route.landing = self.disk.start(&spelling.start, self.route.landing);
        self.route.links.push((link, target));
        Ok(())
    }

    /// A drive letter may stand for a folder of another drive, which a host reports as a link.
    async fn follow_drive(&mut self) -> Result<(), Failure> {
        let disk = self.disk;
        while self.following.platform == Platform::Windows
            && disk.depth(self.route.landing) == 0
            && !disk.is_above_ceiling(self.route.landing)
            && let Some(entry) = disk.entry(self.route.landing).await?.filter(|it| it.kind == Kind::Symlink)
        {
            self.take_link(self.route.landing, entry.target.clone())?;
        }
        Ok(())
    }

    /// The node under the name that the disk has stored, which for an alias is another than the one given.
    async fn stored_node(&mut self, node: NodeId) -> Result<NodeId, Error> {
        let disk = self.disk;
        if is_magic(disk, node) {
            return Err(Error::unresolvable("it reaches files by a route that no rule can name"));
        }
        if disk.is_listed(node) {
            return Ok(node);
        }
        if let Some(twin) = disk.twin(node) {
            if self.following.follows_twins {
                return Ok(twin);
            }
            self.route.passed_twin = true;
        }
        let entry = disk.entry(node).await?;
        match entry.as_ref().and_then(|entry| entry.stored_name.as_deref()) {
            Some(name) if Listing::can_hold(name) => Ok(disk.child(disk.parent(node), name)),
            Some(_) => Err(Error::unresolvable("the host gave a stored name that cannot be one")),
            None if self.may_be_short_name(node, entry.is_some()).await? => {
                Err(Error::unresolvable("it has what may be the 8.3 alias of another name"))
            }
            None => Ok(node),
        }
    }

    /// For a name whose stored form the host does not tell. Windows' disks keep their aliases under WSL too.
    async fn may_be_short_name(&self, node: NodeId, is_there: bool) -> Result<bool, Error> {
        let (disk, name) = (self.disk, self.disk.name(node));
        if self.following.trusts_short_names || !looks_short(&name) {
            return Ok(false);
        }
        if is_there {
            return Ok(!disk.listing(disk.parent(node)).await?.may_hold(&name));
        }
        // A host that tells stored names would have found the file behind a short one.
        Ok(self.following.platform == Platform::Windows
            && disk.entry(disk.parent(node)).await?.is_none_or(|entry| entry.stored_name.is_none()))
    }

    /// Lets a slow host look at the next names side by side. Gives how many it asked about, less the first.
    fn ask_ahead(&self) -> usize {
        let next = self.pending.iter().rev().take(LOOKAHEAD).take_while(|name| *name != "..");
        let (mut node, mut count) = (self.route.landing, 0usize);
        for name in next.filter(|_| !self.disk.is_layout()) {
            node = self.disk.child(node, name);
            drop(self.disk.kind(node));
            count += 1;
        }
        count.saturating_sub(1)
    }

    fn note_alias(&mut self) {
        let Some((first, rest)) = self.pending.split_last() else { return };
        let (above, rest) = Spelling::without_dots(rest.iter().rev());
        // A link that a later `..` cancels is only entered and left again.
        if above == 0 {
            let names = [first].into_iter().chain(rest).map(|name| name.to_string()).collect();
            self.route.aliases.push(Alias { directory: self.route.landing, names });
        }
    }
}
