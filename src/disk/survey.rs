//! The facts that one call has gathered.

use std::rc::Rc;

use super::Absolute;
use super::facts::{Answer, Ask, Entry, Halt, Kind, Listing, Question, Step, Waiting};
use super::layout::Layout;
use super::position::Style;
use super::tree::{NodeId, Tree};
use crate::error::Error;
use crate::paths::{Spelling, is_drive};

#[derive(Clone, Default)]
enum Fact<T> {
    #[default]
    Unknown,
    Asked,
    Known(T),
    Failed(Box<Error>),
}

/// The facts that few nodes need.
#[derive(Default)]
struct Details {
    stamp: Fact<Option<Rc<Entry>>>,
    listing: Fact<Rc<Listing>>,
    contents: Fact<Rc<[u8]>>,
    ignores_case: Fact<Option<bool>>,
    is_real: Fact<()>,
}

#[derive(Default)]
struct Facts {
    /// In a supposed world, the real node whose facts these are.
    source: Option<NodeId>,
    in_layout: Option<NodeId>,
    /// Known without a stat, and under this very name.
    listed_as: Option<Kind>,
    is_above_ceiling: bool,
    stat: Fact<Option<Rc<Entry>>>,
    details: Option<Box<Details>>,
}

pub struct Disk {
    tree: Tree<Facts>,
    volumes: Vec<NodeId>,
    layout: Option<Rc<Layout>>,
    pub(super) style: Style,
    has_ceiling: bool,
    /// What a supposed world has moved, and where to.
    moved: Option<(NodeId, Option<NodeId>)>,
    asks: Vec<Ask>,
}

impl Disk {
    /// The top of the disk as it is.
    pub const REAL: NodeId = 0;
    /// A node at which there is nothing.
    const VOID: NodeId = 1;

    pub fn new(style: Style, layout: Option<Rc<Layout>>, ceiling: Option<&Absolute>) -> Self {
        let mut tree = Tree::with_capacity(28);
        tree.add_top(Facts { in_layout: layout.as_ref().map(|_| Layout::TOP), ..Facts::default() });
        tree.add_top(Facts { stat: Fact::Known(None), ..Facts::default() });
        let mut disk = Self {
            tree,
            volumes: Vec::new(),
            layout,
            style,
            has_ceiling: false,
            moved: None,
            asks: Vec::new(),
        };
        if let Some(ceiling) = ceiling {
            let mut node = disk.volume(Self::REAL, &ceiling.volume);
            for name in Spelling::without_dots(&ceiling.names).1 {
                let child = disk.listed_child(node, name, Kind::Directory);
                disk.tree[node].is_above_ceiling = true;
                node = child;
            }
            disk.has_ceiling = true;
        }
        disk
    }

    /// The top of a world in which `from` has been moved to `to`, or deleted. One for each disk.
    pub fn suppose(&mut self, from: NodeId, to: Option<NodeId>) -> NodeId {
        self.moved = Some((from, to));
        let top = self.tree.add_top(Facts { source: Some(Self::REAL), ..Facts::default() });
        if let Some(to) = to {
            // The move makes the directories that lead to its destination.
            let mut node = self.counterpart(top, self.parent(to));
            while self.depth(node) > 0 {
                self.tree[node].listed_as = Some(Kind::Directory);
                node = self.parent(node);
            }
        }
        top
    }

    /// The node with the same path under another top.
    pub fn counterpart(&mut self, top: NodeId, node: NodeId) -> NodeId {
        let Absolute { volume, names } = self.absolute(node);
        let volume = self.volume(top, &volume);
        names.iter().fold(volume, |parent, name| self.child(parent, name))
    }

    pub fn volume(&mut self, top: NodeId, name: &str) -> NodeId {
        let is_it = |&id: &NodeId| self.tree.parent(id) == top && self.name(id).eq_ignore_ascii_case(name);
        if let Some(id) = self.volumes.iter().copied().find(is_it) {
            return id;
        }
        let source = (top != Self::REAL).then(|| self.volume(Self::REAL, name));
        let in_layout = self.layout.as_ref().and_then(|layout| layout.find_or_twin(Layout::TOP, name));
        let is_above_ceiling =
            self.has_ceiling || self.style == Style::Slashes && !name.is_empty() && !is_drive(name);
        let facts = Facts {
            source,
            in_layout,
            listed_as: Some(Kind::Directory),
            is_above_ceiling,
            ..Facts::default()
        };
        let id = self.tree.add(top, name, facts);
        self.volumes.push(id);
        id
    }

    pub fn child(&mut self, parent: NodeId, name: &str) -> NodeId {
        if let Some(id) = self.tree.find(parent, name) {
            return id;
        }
        let mut facts = Facts::default();
        match (self.tree[parent].source, self.moved) {
            (Some(Self::VOID), _) => facts.source = Some(Self::VOID),
            (Some(source), Some((from, to))) => {
                let real = self.child(source, name);
                facts.source = Some(if Some(real) == to {
                    from
                } else if real == from {
                    Self::VOID
                } else {
                    real
                });
            }
            _ if self.tree[parent].is_above_ceiling => facts.stat = Fact::Failed(Box::new(outside_ceiling())),
            _ => facts.in_layout = self.layout_parent(parent).and_then(|(layout, at)| layout.find(at, name)),
        }
        self.tree.add(parent, name, facts)
    }

    /// The child for an entry of a listing.
    pub fn listed_child(&mut self, parent: NodeId, name: &str, kind: Kind) -> NodeId {
        let child = self.child(parent, name);
        let source = self.source(child);
        self.tree[source].listed_as = Some(kind).filter(|_| source != Self::VOID);
        child
    }

    pub fn parent(&self, node: NodeId) -> NodeId {
        if self.depth(node) == 0 { node } else { self.tree.parent(node) }
    }

    /// 0 for a volume.
    pub fn depth(&self, node: NodeId) -> u32 {
        self.tree.depth(node)
    }

    pub fn name(&self, node: NodeId) -> &str {
        self.tree.name(node)
    }

    pub fn top_of(&self, node: NodeId) -> NodeId {
        self.tree.parent(self.volume_of(node))
    }

    fn source(&self, node: NodeId) -> NodeId {
        self.tree[node].source.unwrap_or(node)
    }

    pub fn is_supposed(&self, node: NodeId) -> bool {
        self.tree[node].source.is_some()
    }

    pub fn is_layout(&self) -> bool {
        self.layout.is_some()
    }

    pub fn is_above_ceiling(&self, node: NodeId) -> bool {
        self.tree[self.source(node)].is_above_ceiling
    }

    /// Whether a listing or the layout holds this very name.
    pub fn is_listed(&self, node: NodeId) -> bool {
        let facts = &self.tree[self.source(node)];
        facts.listed_as.is_some() || facts.in_layout.is_some()
    }

    /// The layout, and its node for this directory if it has one.
    pub fn layout_parent(&self, directory: NodeId) -> Option<(&Rc<Layout>, NodeId)> {
        self.layout.as_ref().zip(self.tree[self.source(directory)].in_layout)
    }

    /// Whether a layout has nothing like this name in a directory. It spares making a node to ask about.
    pub fn layout_lacks(&self, directory: NodeId, name: &str) -> bool {
        let lacks = |(layout, at): (&Rc<Layout>, _)| layout.find_or_twin(at, name).is_none();
        self.is_layout() && !self.is_supposed(directory) && self.layout_parent(directory).is_none_or(lacks)
    }

    /// The layout's name that differs from this node's only in case or accents.
    pub fn twin(&mut self, node: NodeId) -> Option<NodeId> {
        let (layout, directory) = self.layout_parent(self.parent(node)).filter(|_| !self.is_listed(node))?;
        let name = layout.name(layout.find_or_twin(directory, self.name(node))?).to_owned();
        Some(self.child(self.parent(node), &name))
    }

    /// `None` if nothing is there. The kinds of the node's parents must have been asked for first.
    pub fn kind(&mut self, node: NodeId) -> Step<Option<Kind>> {
        let source = self.source(node);
        match self.tree[node].listed_as.or(self.tree[source].listed_as) {
            Some(kind) => Ok(Some(kind)),
            None => Ok(self.entry(node)?.map(|entry| entry.kind)),
        }
    }

    pub fn entry(&mut self, node: NodeId) -> Step<Option<Rc<Entry>>> {
        let node = self.source(node);
        let parent = &self.tree[self.tree.parent(node)];
        if parent.listed_as.is_none()
            && matches!(&parent.stat, Fact::Known(entry) if entry.as_ref().is_none_or(|entry| entry.kind != Kind::Directory))
        {
            self.tree[node].stat = Fact::Known(None);
        }
        if let (Some(layout), Fact::Unknown) = (&self.layout, &self.tree[node].stat) {
            self.tree[node].stat = Fact::Known(self.tree[node].in_layout.map(|at| Rc::new(layout.entry(at))));
        }
        ask(&mut self.tree[node].stat, Question::Stat, node, &mut self.asks)
    }

    /// The entry with its size, version and time. It serves as [`Self::entry`] too.
    pub fn stamp(&mut self, node: NodeId) -> Step<Option<Rc<Entry>>> {
        let node = self.source(node);
        if self.layout.is_some() || matches!(self.tree[node].stat, Fact::Known(None) | Fact::Failed(_)) {
            return self.entry(node);
        }
        ask(&mut self.tree[node].details.get_or_insert_default().stamp, Question::Stamp, node, &mut self.asks)
    }

    pub fn listing(&mut self, directory: NodeId) -> Step<Rc<Listing>> {
        let node = self.source(directory);
        if self.tree[node].is_above_ceiling {
            return Err(outside_ceiling().into());
        }
        if self.layout.is_some() && self.known_listing(node).is_none() {
            let listing = self.layout_parent(node).map(|(layout, at)| layout.listing(at)).unwrap_or_default();
            self.details(node).listing = Fact::Known(Rc::new(listing));
        }
        ask(
            &mut self.tree[node].details.get_or_insert_default().listing,
            Question::List,
            node,
            &mut self.asks,
        )
    }

    /// The listing, if it has been asked for anyway.
    pub fn known_listing(&self, directory: NodeId) -> Option<&Listing> {
        let Fact::Known(listing) = &self.tree[self.source(directory)].details.as_ref()?.listing else {
            return None;
        };
        Some(listing)
    }

    pub fn contents(&mut self, file: NodeId) -> Step<Rc<[u8]>> {
        let node = self.source(file);
        if let Some((layout, at)) = self.layout_parent(node) {
            return layout
                .contents(at)
                .ok_or_else(|| Error::unresolvable("the layout lacks its contents").into());
        }
        ask(
            &mut self.tree[node].details.get_or_insert_default().contents,
            Question::Read,
            node,
            &mut self.asks,
        )
    }

    /// `None` if the host cannot say.
    pub fn ignores_case(&mut self, directory: NodeId) -> Result<Option<bool>, Waiting> {
        let node = self.source(directory);
        if self.tree[node].is_above_ceiling || node == Self::VOID {
            return Ok(None);
        }
        let fact = &mut self.tree[node].details.get_or_insert_default().ignores_case;
        super::gather(ask(fact, Question::IgnoresCase, node, &mut self.asks))
            .map(|answer| answer.unwrap_or(None))
    }

    /// One question that, if the answer is yes, takes the place of a stat for each name of the directory.
    pub fn is_real(&mut self, directory: NodeId) -> Result<bool, Waiting> {
        let fact = &mut self.tree[directory].details.get_or_insert_default().is_real;
        ask(fact, Question::IsReal, directory, &mut self.asks).map_err(|_| Waiting)?;
        Ok(self.is_listed(directory))
    }

    fn details(&mut self, node: NodeId) -> &mut Details {
        self.tree[node].details.get_or_insert_default()
    }

    /// What has been asked since the last time. Each must be answered before the caller is run again.
    pub fn take_asks(&mut self) -> Vec<Ask> {
        std::mem::take(&mut self.asks)
    }

    pub fn answer(&mut self, Ask { question, node }: Ask, answer: Answer) {
        let failure = |answer| {
            let cause = if let Answer::Failure(cause) = answer { cause } else { "nonsense".to_owned() };
            Box::new(Error::unresolvable(format!("the host answered: {cause}")))
        };
        match (question, answer) {
            (Question::Stat | Question::Stamp, answer) => {
                let fact = if let Answer::Entry(entry) = answer {
                    Fact::Known(entry.map(Rc::new))
                } else {
                    Fact::Failed(failure(answer))
                };
                if question == Question::Stamp {
                    self.details(node).stamp = fact.clone();
                }
                if matches!(self.tree[node].stat, Fact::Unknown | Fact::Asked) {
                    self.tree[node].stat = fact;
                }
            }
            (Question::List, Answer::Listing(listing)) => {
                self.details(node).listing = Fact::Known(Rc::new(listing))
            }
            (Question::List, other) => self.details(node).listing = Fact::Failed(failure(other)),
            (Question::Read, Answer::Contents(bytes)) => {
                self.details(node).contents = Fact::Known(bytes.into())
            }
            (Question::Read, other) => self.details(node).contents = Fact::Failed(failure(other)),
            (Question::IgnoresCase, Answer::Flag(ignores)) => {
                self.details(node).ignores_case = Fact::Known(ignores)
            }
            (Question::IgnoresCase, other) => self.details(node).ignores_case = Fact::Failed(failure(other)),
            (Question::IsReal, answer) => {
                self.details(node).is_real = Fact::Known(());
                let mut node = node;
                while matches!(answer, Answer::Flag(Some(true))) && self.depth(node) > 0 {
                    self.tree[node].listed_as = Some(Kind::Directory);
                    node = self.parent(node);
                }
            }
        }
    }
}

fn ask<T: Clone>(fact: &mut Fact<T>, question: Question, node: NodeId, asks: &mut Vec<Ask>) -> Step<T> {
    match fact {
        Fact::Known(value) => Ok(value.clone()),
        Fact::Failed(error) => Err(Halt::Failed(error.clone())),
        Fact::Asked => Err(Halt::Waiting),
        Fact::Unknown => {
            *fact = Fact::Asked;
            asks.push(Ask { question, node });
            Err(Halt::Waiting)
        }
    }
}

fn outside_ceiling() -> Error {
    Error::unresolvable("it is not below the ceiling")
}
