//! The paths that one call has met, and the facts that it has gathered about them.

use std::cell::RefCell;
use std::rc::Rc;

use super::facts::{Answer, Entry, Fact, Kind, Question};
use super::layout::Layout;
use super::listing::{Listing, Strings};
use super::tree::{NodeId, TOP, Tree};
use crate::error::Error;
use crate::paths::{Absolute, Start, is_drive};
use crate::waiting::Reply;

/// How the host spells an absolute path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    /// `/a/b`, and `/c:/a/b` for a drive, as in a URI.
    Slash,
    /// `C:\a\b`
    Backslash,
}

/// What is known of a name with no question to the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glance {
    Absent,
    /// Under exactly this name.
    Present(Kind),
    Unsure,
}

/// A question that the host has yet to answer.
pub struct Asked {
    pub question: Question,
    pub node: NodeId,
    pub reply: Reply<Answer>,
}

#[derive(Default)]
struct Facts {
    in_layout: Option<NodeId>,
    /// Known without a stat, and under this very name.
    listed_as: Option<Kind>,
    is_above_ceiling: bool,
    /// By question, for those that are about a path.
    replies: [Option<Reply<Answer>>; Question::Pause as usize],
}

/// Each fact is asked for once, so a call sees each path in one state. A failure is `unresolvable`.
pub struct Disk {
    tree: RefCell<Tree<Facts>>,
    volumes: RefCell<Vec<NodeId>>,
    layout: Option<Rc<RefCell<Layout>>>,
    separator: Separator,
    has_ceiling: bool,
    asked: RefCell<Vec<Asked>>,
}

impl Disk {
    /// Without a layout, the facts come from the host. Nothing outside `ceiling` is looked at.
    pub fn new(
        separator: Separator,
        layout: Option<Rc<RefCell<Layout>>>,
        ceiling: Option<&Absolute>,
    ) -> Self {
        let tree = RefCell::new(Tree::new(Facts::default(), 28));
        let (volumes, asked) = Default::default();
        let mut disk = Self { tree, volumes, layout, separator, has_ceiling: false, asked };
        if let Some(ceiling) = ceiling {
            let mut node = disk.volume(&ceiling.volume);
            for name in &ceiling.names {
                let child = disk.listed_child(node, name, Kind::Directory);
                disk.tree.get_mut()[node].is_above_ceiling = true;
                node = child;
            }
            disk.has_ceiling = true;
        }
        disk
    }

    // Nodes. Making one asks nothing, and follows no link.

    pub fn volume(&self, name: &str) -> NodeId {
        let mut tree = self.tree.borrow_mut();
        if let Some(&id) = self.volumes.borrow().iter().find(|&&id| tree.name(id).eq_ignore_ascii_case(name))
        {
            return id;
        }
        let cannot_be_spelled = self.separator == Separator::Slash && !name.is_empty() && !is_drive(name);
        let facts = Facts {
            in_layout: self.layout.as_ref().and_then(|layout| layout.borrow().find_or_twin(TOP, name)),
            listed_as: Some(Kind::Directory),
            is_above_ceiling: self.has_ceiling || cannot_be_spelled,
            ..Facts::default()
        };
        let id = tree.add(TOP, name, facts);
        self.volumes.borrow_mut().push(id);
        id
    }

    pub fn child(&self, parent: NodeId, name: &str) -> NodeId {
        let mut tree = self.tree.borrow_mut();
        if let Some(id) = tree.find(parent, name) {
            return id;
        }
        let mut facts = Facts::default();
        if tree[parent].is_above_ceiling {
            facts.replies[Question::Stat as usize] = Some(outside_ceiling());
        } else if let Some((layout, directory)) = self.layout.as_ref().zip(tree[parent].in_layout) {
            let layout = layout.borrow();
            facts.in_layout = layout.find_or_twin(directory, name).filter(|&node| layout.name(node) == name);
            facts.listed_as = facts.in_layout.map(|node| layout.kind(node));
        }
        tree.add(parent, name, facts)
    }

    /// The child for an entry of a listing, whose kind is taken on trust.
    pub fn listed_child(&self, parent: NodeId, name: &str, kind: Kind) -> NodeId {
        let child = self.child(parent, name);
        self.tree.borrow_mut()[child].listed_as = Some(kind);
        child
    }

    /// The node that a spelling's names are counted from.
    pub fn start(&self, start: &Start, here: NodeId) -> NodeId {
        match start {
            Start::Here => here,
            Start::Top => self.volume_of(here),
            Start::HereOn(volume) if self.volume(volume) == self.volume_of(here) => here,
            Start::Volume(volume) | Start::HereOn(volume) => self.volume(volume),
        }
    }

    /// A volume is its own parent.
    pub fn parent(&self, node: NodeId) -> NodeId {
        Some(self.tree.borrow().parent(node)).filter(|&parent| parent != TOP).unwrap_or(node)
    }

    /// 0 for a volume.
    pub fn depth(&self, node: NodeId) -> u32 {
        self.tree.borrow().depth(node)
    }

    pub fn name(&self, node: NodeId) -> String {
        self.tree.borrow().name(node).to_owned()
    }

    /// The node, its parent, and so on to its volume.
    pub fn upwards(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| Some(self.parent(node)).filter(|&parent| parent != node))
    }

    /// The node's volume, and so on down to the node.
    pub fn downwards(&self, node: NodeId) -> Vec<NodeId> {
        self.tree.borrow().downwards(node)
    }

    pub fn volume_of(&self, node: NodeId) -> NodeId {
        self.tree.borrow().volume_of(node)
    }

    /// Whether `node` is `directory` or below it.
    pub fn is_within(&self, node: NodeId, directory: NodeId) -> bool {
        let levels = self.depth(node).checked_sub(self.depth(directory));
        levels.is_some_and(|levels| self.upwards(node).nth(levels as usize) == Some(directory))
    }

    // Paths.

    pub fn absolute(&self, node: NodeId) -> Absolute {
        self.tree.borrow().absolute(node)
    }

    /// As the host spells it.
    pub fn path(&self, node: NodeId) -> String {
        let mut path = String::with_capacity(96);
        self.push_path(node, &mut path);
        path
    }

    /// The same for a name in a directory, without making a node for it.
    pub fn path_of_child(&self, directory: NodeId, name: &str) -> String {
        let mut path = self.path(directory);
        path.extend((self.depth(directory) > 0).then(|| self.separator()));
        path + name
    }

    pub fn push_path(&self, node: NodeId, path: &mut String) {
        let tree = self.tree.borrow();
        if self.separator == Separator::Slash && is_drive(tree.name(tree.volume_of(node))) {
            path.push('/');
        }
        tree.push_names(node, self.separator(), path);
        path.extend((tree.depth(node) == 0).then(|| self.separator()));
    }

    pub fn separator(&self) -> char {
        if self.separator == Separator::Slash { '/' } else { '\\' }
    }

    /// The way from `directory` to `node`, with `/`; absolute if it is on another volume.
    pub fn relative(&self, directory: NodeId, node: NodeId) -> String {
        let (tree, from, to) = (self.tree.borrow(), self.downwards(directory), self.downwards(node));
        let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
        if shared == 0 {
            return self.path(node);
        }
        let down = to[shared..].iter().map(|&node| tree.name(node));
        from[shared..].iter().map(|_| "..").chain(down).collect::<Vec<_>>().join("/")
    }

    // What is known without asking.

    pub fn is_layout(&self) -> bool {
        self.layout.is_some()
    }

    pub fn is_above_ceiling(&self, node: NodeId) -> bool {
        self.tree.borrow()[node].is_above_ceiling
    }

    /// Whether a listing or the layout holds this very name.
    pub fn is_listed(&self, node: NodeId) -> bool {
        self.tree.borrow()[node].listed_as.is_some()
    }

    /// What a listing or the layout says of a node. A twin of it does not count.
    fn known_kind(&self, node: NodeId) -> Glance {
        let facts = &self.tree.borrow()[node];
        match facts.listed_as {
            Some(kind) => Glance::Present(kind),
            None if self.is_layout() && facts.replies[Question::Stat as usize].is_none() => Glance::Absent,
            None => Glance::Unsure,
        }
    }

    /// What the layout says of a name. Of a host it is always unsure.
    #[inline]
    pub fn glance(&self, directory: NodeId, name: &str) -> Glance {
        let Some(layout) = &self.layout else { return Glance::Unsure };
        let layout = layout.borrow();
        match self.tree.borrow()[directory].in_layout.and_then(|at| layout.find_or_twin(at, name)) {
            None => Glance::Absent,
            Some(node) if layout.name(node) == name => Glance::Present(layout.kind(node)),
            Some(_) => Glance::Unsure,
        }
    }

    /// Whether it is certain, by the layout or by a listing at hand, that a directory has nothing like a name.
    pub fn lacks(&self, directory: NodeId, name: &str) -> bool {
        self.is_above_ceiling(directory)
            || self.glance(directory, name) == Glance::Absent
            || self.known_listing(directory).is_some_and(|listing| !listing.may_hold(name))
    }

    /// The layout's name that differs from this node's only in case or accents.
    pub fn twin(&self, node: NodeId) -> Option<NodeId> {
        let layout = self.layout.as_ref().filter(|_| !self.is_listed(node))?.borrow();
        let directory = self.tree.borrow()[self.parent(node)].in_layout?;
        Some(self.child(self.parent(node), layout.name(layout.find_or_twin(directory, &self.name(node))?)))
    }

    /// The listing, if it has been asked for anyway.
    pub fn known_listing(&self, directory: NodeId) -> Option<Rc<Listing>> {
        match self.tree.borrow()[directory].replies[Question::List as usize].as_ref()?.peek()? {
            Answer::Listing(listing) => Some(listing.clone()),
            _ => None,
        }
    }

    // Questions. Each is asked when its method is called, so a future that is dropped has still asked early.

    /// `None` if nothing is there. It does not follow a link.
    pub fn kind(&self, node: NodeId) -> Fact<Option<Kind>> {
        match self.known_kind(node) {
            Glance::Present(kind) => Fact::known(Some(kind)),
            Glance::Absent => Fact::known(None),
            Glance::Unsure => Fact::asked(self.ask(Question::Stat, node), |answer| {
                Ok(answer.into_entry()?.map(|entry| entry.kind))
            }),
        }
    }

    pub fn entry(&self, node: NodeId) -> Fact<Option<Rc<Entry>>> {
        Fact::asked(self.ask(Question::Stat, node), Answer::into_entry)
    }

    /// The entry with its size, version and time.
    pub fn versioned(&self, node: NodeId) -> Fact<Option<Rc<Entry>>> {
        Fact::asked(self.ask(Question::Version, node), Answer::into_entry)
    }

    pub fn listing(&self, directory: NodeId) -> Fact<Rc<Listing>> {
        Fact::asked(self.ask(Question::List, directory), |answer| match answer {
            Answer::Listing(listing) => Ok(listing),
            other => Err(other.into_error()),
        })
    }

    /// Cut just past the limit on an ignore file.
    pub fn contents(&self, file: NodeId) -> impl Future<Output = Result<Rc<[u8]>, Error>> {
        self.read(Question::Read, file)
    }

    pub fn whole_contents(&self, file: NodeId) -> impl Future<Output = Result<Rc<[u8]>, Error>> {
        self.read(Question::ReadAll, file)
    }

    async fn read(&self, question: Question, file: NodeId) -> Result<Rc<[u8]>, Error> {
        let answer = self.ask(question, file).await;
        // Contents are large and are seldom wanted twice.
        self.tree.borrow_mut()[file].replies[question as usize] = None;
        match answer {
            Answer::Contents(bytes) => Ok(bytes),
            other => Err(other.into_error()),
        }
    }

    /// `None` if the host cannot say.
    pub async fn ignores_case(&self, directory: NodeId) -> Option<bool> {
        if let Answer::Flag(flag) = self.ask(Question::IgnoresCase, directory).await { flag } else { None }
    }

    /// One question that, if the answer is yes, takes the place of a stat for each name of the directory.
    pub async fn learn_if_real(&self, directory: NodeId) {
        if matches!(self.ask(Question::IsReal, directory).await, Answer::Flag(Some(true))) {
            for node in self.downwards(directory) {
                self.tree.borrow_mut()[node].listed_as = Some(Kind::Directory);
            }
        }
    }

    /// Takes the caller's listing of a directory for the host's.
    pub fn learn_listing(&self, directory: NodeId, listing: Rc<Listing>) {
        self.tree.borrow_mut()[directory].replies[Question::List as usize] =
            Some(Reply::ready(Answer::Listing(listing)));
    }

    /// Has a path looked at again, the next time that it is asked about.
    pub fn forget(&self, node: NodeId) {
        self.tree.borrow_mut()[node].replies = Default::default();
    }

    /// Lets a moment pass, and says whether this caller was the first to ask for that moment.
    pub async fn pause(&self) -> bool {
        let shared =
            self.asked.borrow().iter().find(|it| it.question == Question::Pause).map(|it| it.reply.clone());
        let is_first = shared.is_none();
        shared.unwrap_or_else(|| self.put_to_host(Question::Pause, self.volume(""))).await;
        is_first
    }

    /// The next of the paths that the call was given. `None` after the last.
    pub async fn next_paths(&self) -> Option<Rc<Strings>> {
        match self.put_to_host(Question::Paths, self.volume("")).await {
            Answer::Paths(paths) if !paths.is_empty() => Some(paths),
            _ => None,
        }
    }

    /// What has been asked since the last time. Each must be answered before the call goes on.
    pub fn take_questions(&self) -> Vec<Asked> {
        self.asked.take()
    }

    fn ask(&self, question: Question, node: NodeId) -> Reply<Answer> {
        let reply = self.reply_at_hand(question, node).unwrap_or_else(|| self.put_to_host(question, node));
        self.tree.borrow_mut()[node].replies[question as usize].insert(reply).clone()
    }

    fn reply_at_hand(&self, question: Question, node: NodeId) -> Option<Reply<Answer>> {
        let tree = self.tree.borrow();
        let (facts, parent) = (&tree[node], &tree[tree.parent(node)]);
        let of = |facts: &Facts, question: Question| facts.replies[question as usize].clone();
        let is_about_entry = matches!(question, Question::Stat | Question::Version);
        let stat_of = |facts| of(facts, Question::Version).or(of(facts, Question::Stat));
        let holds_nothing = |reply: Reply<Answer>| matches!(reply.peek(), Some(Answer::Entry(entry)) if entry.as_ref().is_none_or(|it| it.kind != Kind::Directory));
        if is_about_entry && parent.listed_as.is_none() && stat_of(parent).is_some_and(holds_nothing) {
            return Some(Reply::ready(Answer::Entry(None)));
        }
        // A stat that found nothing, or failed, is all that there is to know of a version.
        let is_final =
            |reply: &Reply<Answer>| matches!(reply.peek(), Some(Answer::Entry(None) | Answer::Failure(_)));
        let earlier = match question {
            Question::Stat => of(facts, question).or(stat_of(facts)),
            Question::Version => stat_of(facts).filter(is_final).or(of(facts, question)),
            _ => of(facts, question),
        };
        earlier
            .or_else(|| facts.is_above_ceiling.then(outside_ceiling))
            .or_else(|| Some(Reply::ready(self.layout.as_ref()?.borrow().answer(question, facts.in_layout))))
    }

    fn put_to_host(&self, question: Question, node: NodeId) -> Reply<Answer> {
        let reply = Reply::pending();
        self.asked.borrow_mut().push(Asked { question, node, reply: reply.clone() });
        reply
    }
}

fn outside_ceiling() -> Reply<Answer> {
    Reply::ready(Answer::Failure(Rc::new(Error::unresolvable("it is not below the ceiling"))))
}
