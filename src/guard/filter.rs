//! The standing of each path in a list.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::entries::{Scopes, Standing, Visibility};
use super::judge::{MAX_PATH_CHARACTERS, TakenAs};
use super::project::Project;
use super::session::Session;
use crate::disk::{Halt, Kind, Layout, NodeId, Step, Waiting};
use crate::glob::Name;
use crate::matching::RuleLine;
use crate::paths::{Cursor, Leaf, PlainName, Platform};

/// The standings of a list's paths, with the lines that decided them.
pub struct Classes {
    pub visibilities: Vec<Visibility>,
    /// For each path a place in `rules`, or -1.
    pub rule_numbers: Vec<i32>,
    pub rules: Vec<RuleLine>,
}

/// Takes a list in batches. A path that has to wait for the host is kept for [`Self::finish`].
#[derive(Default)]
pub struct Filter {
    visibilities: Vec<Visibility>,
    /// Kept only when [`Self::classes`] is wanted.
    rules: Option<Vec<Option<(u32, u32)>>>,
    waiting: Vec<(usize, Box<str>)>,
    lane: Option<Lane>,
}

impl Filter {
    pub fn noting_rules() -> Self {
        Self { rules: Some(Vec::new()), ..Self::default() }
    }

    pub fn add<'a>(&mut self, session: &mut Session, paths: impl Iterator<Item = &'a str>) {
        let project = session.project().ok();
        for path in paths {
            let at = self.visibilities.len();
            self.visibilities.push(Visibility::Refused);
            self.rules.iter_mut().for_each(|rules| rules.push(None));
            if project.as_ref().is_none_or(|project| self.judge(session, project, at, path).is_err()) {
                self.waiting.push((at, path.into()));
            }
        }
    }

    /// Fails if the project's rules cannot be judged.
    pub fn finish(&mut self, session: &mut Session) -> Step<&[Visibility]> {
        let project = session.project()?;
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.retain(|(at, path)| self.judge(session, &project, *at, path).is_err());
        self.waiting = waiting;
        if self.waiting.is_empty() { Ok(&self.visibilities) } else { Err(Halt::Waiting) }
    }

    pub fn classes(&mut self, session: &mut Session) -> Step<Classes> {
        let visibilities = self.finish(session)?.to_vec();
        let project = session.project()?;
        let mut rules = Vec::new();
        let mut numbers = FxHashMap::default();
        let number = |rule: &Option<(u32, u32)>| {
            let Some((source, reading)) = *rule else { return -1 };
            let line = session.sources[source as usize].rules.reading(reading).line;
            *numbers.entry((source, line)).or_insert_with(|| {
                rules.extend(session.rule_line(&project, source, reading));
                if line == 0 { -1 } else { rules.len() as i32 - 1 }
            })
        };
        let rule_numbers = self.rules.iter().flatten().map(number).collect();
        Ok(Classes { visibilities, rule_numbers, rules })
    }

    #[inline]
    fn judge(
        &mut self,
        session: &mut Session,
        project: &Project,
        at: usize,
        path: &str,
    ) -> Result<(), Waiting> {
        let lane = self.lane.get_or_insert_with(|| Lane::new(session, project));
        let standing = match lane.judge(session, project, path)? {
            Some(standing) => standing,
            None => judge_in_full(session, project, path)?,
        };
        self.visibilities[at] = standing.visibility;
        if let Some(rules) = &mut self.rules {
            rules[at] = standing.cause.and_then(|cause| cause.rule);
        }
        Ok(())
    }
}

#[inline(never)]
fn judge_in_full(session: &mut Session, project: &Project, path: &str) -> Result<Standing, Waiting> {
    let judgement = session.judge(project, project.cwd, path, TakenAs::Spelled, project.roots.as_deref())?;
    session.standing_of(project, &judgement, true)
}

/// The short way for a plain path with no link in it, which is judged as an entry of its directory.
struct Lane {
    cursor: Cursor<NodeId>,
    /// `cwd` and a slash, which an absolute path may start with.
    prefix: String,
    is_open: bool,
    current: Option<Rc<Directory>>,
    directories: FxHashMap<NodeId, Rc<Directory>>,
}

struct Directory {
    scopes: Scopes,
    in_layout: Option<(Rc<Layout>, NodeId)>,
}

impl Lane {
    fn new(session: &Session, project: &Project) -> Self {
        let prefix = session.disk.path(project.cwd).trim_end_matches('/').to_owned() + "/";
        Self {
            cursor: Cursor::new(project.cwd),
            prefix,
            is_open: project.roots.is_none(),
            current: None,
            directories: FxHashMap::default(),
        }
    }

    /// `None` for a path that needs judging in full.
    #[inline]
    fn judge(
        &mut self,
        session: &mut Session,
        project: &Project,
        path: &str,
    ) -> Result<Option<Standing>, Waiting> {
        let (platform, case) = (session.guard.config.platform, session.guard.config.case);
        // A path is at least as many bytes as characters, so a short one is within the limit.
        let relative = match path.as_bytes().first() {
            _ if !self.is_open || path.len() > MAX_PATH_CHARACTERS => None,
            Some(b'~') => None,
            Some(b'/') => path.strip_prefix(&self.prefix).filter(|_| platform != Platform::Windows),
            _ => Some(path),
        };
        let enter = |&parent: &NodeId, name: PlainName, node: &mut NodeId| {
            *node = session.disk.child(parent, name.text);
            session.disk.is_as_named(*node).unwrap_or(false)
        };
        let leaf = relative.and_then(|path| self.cursor.seek(path, platform, enter));
        let Some(Leaf { directory: &node, name, is_directory: is_marked }) = leaf else { return Ok(None) };
        let directory = match &self.current {
            Some(directory) if directory.scopes.node == node => directory,
            _ => self.turn_to(session, project, node)?,
        };
        let kind = match &directory.in_layout {
            Some((layout, at)) => layout.peek(*at, name.text),
            None if session.disk.is_layout() => None,
            None => {
                let child = session.disk.child(node, name.text);
                if !session.disk.is_as_named(child)? {
                    return Ok(None);
                }
                session.disk.kind(child).unwrap_or(Some(Kind::Symlink))
            }
        };
        let is_directory = kind.map_or(is_marked, |kind| kind == Kind::Directory);
        if kind == Some(Kind::Symlink) || is_marked && !is_directory {
            return Ok(None);
        }
        Ok(directory.scopes.try_judge(Name::of_plain(name, &mut session.scratch), is_directory, case))
    }

    #[inline(never)]
    fn turn_to(
        &mut self,
        session: &mut Session,
        project: &Project,
        node: NodeId,
    ) -> Result<&Rc<Directory>, Waiting> {
        let directory = match self.directories.get(&node) {
            Some(directory) => directory.clone(),
            None => {
                let scopes = session.scopes(project, node, true)?;
                let in_layout = session.disk.layout_parent(node).map(|(layout, at)| (layout.clone(), at));
                self.directories.entry(node).or_insert(Rc::new(Directory { scopes, in_layout })).clone()
            }
        };
        Ok(self.current.insert(directory))
    }
}
