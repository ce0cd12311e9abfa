//! Deletes and moves, which must leave what is hidden as it is.
//!
//! Both are tried out in a supposed world. A move is allowed if the same things are visible inside it
//! before and after.

use std::rc::Rc;

use super::check::Verdict;
use super::entries::{Place, Visibility};
use super::judge::{Judgement, TakenAs, outside_roots};
use super::project::Project;
use super::session::Session;
use super::traversal::{Reach, Traversal};
use crate::disk::{Kind, NodeId, Step, Waiting, gather};
use crate::error::{Code, Error};

enum Change {
    /// `remove_directory`, which follows a link to its end.
    Remove,
    Delete,
    Move(String),
}

pub struct Relocation {
    path: String,
    change: Change,
    supposed: Option<NodeId>,
    plan: Option<Plan>,
}

/// What must hold for the change to be allowed.
struct Plan {
    resolved: Vec<String>,
    /// The argument, if any, that is or holds some of the project's footing.
    unsettling: Option<usize>,
    /// Trees that must hold nothing hidden, each with the argument that names it.
    doomed: Vec<(usize, Traversal)>,
    /// Trees before and after the move, which must look alike.
    carried: Vec<[Traversal; 2]>,
}

type Refusal = (usize, Error);

impl Relocation {
    pub fn remove_directory(path: String) -> Self {
        Self::new(path, Change::Remove)
    }

    pub fn delete(path: String) -> Self {
        Self::new(path, Change::Delete)
    }

    pub fn moving(from: String, to: String) -> Self {
        Self::new(from, Change::Move(to))
    }

    fn new(path: String, change: Change) -> Self {
        Self { path, change, supposed: None, plan: None }
    }

    pub fn verdict(&mut self, session: &mut Session) -> Result<Verdict, Waiting> {
        Ok(match (self.decide(session)?, &self.change) {
            (Ok(resolved), _) => Verdict::Allowed(resolved),
            (Err((1, cause)), Change::Move(to)) => Verdict::refused(to, 1, &cause),
            (Err((_, cause)), _) => Verdict::refused(&self.path, 0, &cause),
        })
    }

    fn decide(&mut self, session: &mut Session) -> Result<Result<Vec<String>, Refusal>, Waiting> {
        if self.plan.is_none() {
            let mut blamed = 0;
            match gather(self.make_plan(session, &mut blamed))? {
                Ok(plan) => self.plan = Some(plan),
                Err(cause) => return Ok(Err((blamed, cause))),
            }
        }
        let plan = self.plan.as_mut().expect("it was there or has just been made");
        let traversals =
            plan.doomed.iter_mut().map(|(_, traversal)| traversal).chain(plan.carried.iter_mut().flatten());
        if traversals.filter_map(|traversal| traversal.advance(session).err()).count() > 0 {
            return Err(Waiting);
        }
        Ok(plan.check().map(|()| std::mem::take(&mut plan.resolved)))
    }

    fn make_plan(&mut self, session: &mut Session, blamed: &mut usize) -> Step<Plan> {
        let follows = matches!(self.change, Change::Remove);
        let source = allowed(
            session.judge_argument(&self.path, if follows { TakenAs::Directory } else { TakenAs::File })?,
        )?;
        let project = session.project()?;
        let from = if follows { source.routes[0].landing } else { source.routes[0].entry };
        let kind = session.disk.kind(from)?;
        if kind.is_none() && session.disk.is_layout() && !follows {
            return Err(Error::unresolvable("the layout does not say what it is or holds").into());
        }
        confine(session, &project, from)?;
        let mut plan = Plan {
            resolved: vec![session.disk.path(from) + &source.stream],
            unsettling: holds_footing(session, &project, from).then_some(0),
            doomed: Vec::new(),
            carried: Vec::new(),
        };
        let Change::Move(destination) = &self.change else {
            plan.doom(session, &project, &source, 0, |_, is_unlinked| follows || is_unlinked)?;
            self.project_after(session, &project, from, None)?;
            return Ok(plan);
        };

        *blamed = 1;
        let taken =
            if source.routes[0].kind == Some(Kind::Directory) { TakenAs::Directory } else { TakenAs::File };
        let target = allowed(session.judge_argument(destination, taken)?)?;
        let to = target.routes[0].entry;
        confine(session, &project, to)?;
        plan.resolved.push(session.disk.path(to) + &target.stream);
        plan.unsettling = plan.unsettling.or(holds_footing(session, &project, to).then_some(1));
        if to == from {
            return Ok(plan);
        }
        if session.disk.is_within(to, from) {
            return Err(Error::unresolvable("it is inside what is to be moved").into());
        }
        plan.doom(session, &project, &target, 1, |_, is_unlinked| is_unlinked)?;
        let destination = destination.clone();

        *blamed = 0;
        // A program that reads the source another way would move another tree, so that one must be bare.
        plan.doom(session, &project, &source, 0, |landing, is_unlinked| is_unlinked && landing != from)?;
        let after = self.project_after(session, &project, from, Some(to))?;
        let moved = session.disk.counterpart(session.disk.top_of(after.cwd), to);
        *blamed = 1;
        // A link may lead somewhere else from its new place.
        allowed(session.judge(&after, after.cwd, &session.disk.path(moved), taken, None)?)?;
        if kind == Some(Kind::Directory) {
            let arrival = session.judge(&after, after.cwd, &destination, taken, None)?;
            let spelled = [
                session.place_of(&project, &source.routes)?,
                Place { node: moved, ..session.place_of(&after, &allowed(arrival)?.routes)? },
            ];
            let real = [from, moved].map(|node| Place { node, aliases: Vec::new() });
            let has_aliases = spelled.iter().any(|place| !place.aliases.is_empty());
            for [before_place, after_place] in [real].into_iter().chain(has_aliases.then_some(spelled)) {
                plan.carried.push([whole(&project, before_place), whole(&after, after_place)]);
            }
        }
        Ok(plan)
    }

    /// The project once the change is made. It must still find its rules where they were linked to.
    fn project_after(
        &mut self,
        session: &mut Session,
        before: &Project,
        from: NodeId,
        to: Option<NodeId>,
    ) -> Step<Rc<Project>> {
        let top = *self.supposed.get_or_insert_with(|| session.disk.suppose(from, to));
        let after = gather(session.project_under(top))?
            .map_err(|error| if error.code == Code::RulesUnreadable { holds_hidden() } else { error })?;
        let places = |project: &Project| {
            let files = project.files.iter().map(|file| session.disk.path(file.target.unwrap_or(file.node)));
            files.collect::<Vec<_>>()
        };
        if places(before) != places(&after) {
            return Err(holds_hidden().into());
        }
        Ok(after)
    }
}

impl Plan {
    /// Adds each directory that a reading lands in and that `counts`, which is also told if it is no link.
    fn doom(
        &mut self,
        session: &mut Session,
        project: &Rc<Project>,
        judgement: &Judgement,
        argument: usize,
        counts: impl Fn(NodeId, bool) -> bool,
    ) -> Result<(), Waiting> {
        for route in &judgement.routes {
            if route.kind == Some(Kind::Directory) && counts(route.landing, route.entry == route.landing) {
                self.doomed.push((
                    argument,
                    whole(project, session.place_of(project, std::slice::from_ref(route))?),
                ));
            }
        }
        Ok(())
    }

    fn check(&self) -> Result<(), Refusal> {
        for (argument, traversal) in &self.doomed {
            let mut holds_any = false;
            traversal.visit(&mut |visit| holds_any |= visit.standing.visibility == Visibility::Hidden);
            let outcome = if holds_any { Err(holds_hidden()) } else { outline(traversal) };
            outcome.map_err(|error| (*argument, error))?;
        }
        for [before, after] in &self.carried {
            if outline(before).map_err(|error| (0, error))? != outline(after).map_err(|error| (0, error))? {
                return Err((0, holds_hidden()));
            }
        }
        let stays = "it is or holds a directory that the tools work in, so it must stay as it is";
        self.unsettling.map_or(Ok(()), |argument| Err((argument, Error::new(Code::OutsideRoots, stays))))
    }
}

fn whole(project: &Rc<Project>, place: Place) -> Traversal {
    Traversal::new(project, place, Reach::Allowed, None)
}

/// Each visible name with its place, since whole paths would grow with the square of the depth. Fails if any
/// part of the tree could not be judged, without saying which.
fn outline(traversal: &Traversal) -> Result<Vec<u8>, Error> {
    let (mut names, mut is_whole) = (Vec::new(), traversal.failure().is_none());
    traversal.visit(&mut |visit| match visit.standing.visibility {
        Visibility::Visible => {
            names.extend_from_slice(&visit.name_start.to_le_bytes());
            names.extend_from_slice(&visit.path.as_bytes()[visit.name_start..]);
            names.push(0);
        }
        other => is_whole &= other == Visibility::Hidden,
    });
    match traversal.failure() {
        Some(error) if error.code == Code::RulesUnreadable => {
            Err(Error::rules_unreadable("one inside it cannot be read"))
        }
        _ if is_whole => Ok(names),
        _ => Err(Error::unresolvable("not all that is inside it can be looked at")),
    }
}

fn allowed(judgement: Judgement) -> Result<Judgement, Error> {
    judgement.discreet_refusal().map_or(Ok(judgement), Err)
}

/// A link outside the roots may land inside them, but it is not the tools' to change.
fn confine(session: &Session, project: &Project, entry: NodeId) -> Result<(), Error> {
    let is_inside = project
        .roots
        .as_ref()
        .is_none_or(|roots| roots.iter().any(|&root| session.disk.is_within(entry, root)));
    if is_inside { Ok(()) } else { Err(outside_roots()) }
}

fn holds_footing(session: &Session, project: &Project, entry: NodeId) -> bool {
    let mut holders = project.footing.iter().flat_map(|&node| session.disk.upwards(node));
    holders.any(|holder| session.may_be_same(entry, holder))
}

fn holds_hidden() -> Error {
    Error::new(Code::HoldsHidden, "it holds something hidden")
}
