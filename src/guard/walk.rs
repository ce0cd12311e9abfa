//! Every visible path below a directory that the caller spelled.

use std::rc::Rc;

use serde::Serialize;

use super::check::refusal;
use super::entries::Visibility;
use super::scope::{Origin, Precedence, Scope, excluding};
use super::session::Session;
use super::traversal::{Reach, Traversal, Visit};
use crate::disk::{Kind, Step};
use crate::error::Error;
use crate::matching::RuleSet;
use crate::paths::Platform;
use crate::rules::{Rules, Syntax};

#[derive(Default)]
pub struct WalkOptions {
    /// 1 lists the directory alone.
    pub max_depth: Option<u32>,
    /// Lines of an ignore file, anchored at the directory, for what else to leave out.
    pub excludes: Option<String>,
}

/// What a walk shows, as the tools need it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tree {
    /// Spelled as the directory was, each ending in a NUL.
    pub paths: String,
    #[serde(skip)]
    pub kinds: Vec<Kind>,
    /// What each path starts with, and what to put in its place to open it.
    pub prefix: String,
    pub real_prefix: String,
    pub separator: char,
    pub gitignored: u32,
    /// Directories that are shown, but could not be opened.
    pub unreadable: u32,
}

pub struct Walk {
    directory: String,
    options: WalkOptions,
    reach: Reach,
    traversal: Option<Traversal>,
}

impl Walk {
    pub fn new(directory: String, options: WalkOptions) -> Self {
        Self { directory, options, reach: Reach::Shown, traversal: None }
    }

    /// A walk that also opens what git ignores, to find all that is hidden.
    pub fn of_everything(directory: String) -> Self {
        Self { reach: Reach::Allowed, ..Self::new(directory, WalkOptions::default()) }
    }

    pub(super) fn finish(&mut self, session: &mut Session) -> Step<(&Traversal, String)> {
        let traversal = match self.traversal.take() {
            Some(traversal) => traversal,
            None => self.start(session)?,
        };
        let traversal = self.traversal.insert(traversal);
        traversal.advance(session)?;
        match &traversal.directories[0].contents {
            Ok(_) => Ok((traversal, prefix(&self.directory, session.guard.config.platform))),
            Err(error) => Err(refusal(&self.directory, error).into()),
        }
    }

    fn start(&self, session: &mut Session) -> Step<Traversal> {
        let project = session.project()?;
        let (mut place, judgement) = session.open_place(&project, &self.directory)?;
        if judgement.routes[0].kind != Some(Kind::Directory) {
            return Err(Error::unresolvable(format!("path \"{}\" is not a directory", self.directory)).into());
        }
        if let Some(excludes) = &self.options.excludes {
            let rules = Rules::parse(excludes.as_bytes(), Syntax::Agentsignore)
                .map_err(|error| error.about("excludePatterns"))?;
            let mut scope = Scope::new(Precedence::AnyHides, place.node, session.disk.depth(place.node));
            scope.add(&session.add_source(Rc::new(RuleSet::new(rules)), Origin::Excludes));
            place.aliases.push(Rc::new(scope));
        }
        Ok(Traversal::new(&project, place, self.reach, self.options.max_depth))
    }

    pub fn tree(&mut self, session: &mut Session) -> Step<Tree> {
        let (traversal, prefix) = self.finish(session)?;
        let separator = session.disk.separator();
        let mut real_prefix = session.disk.path(traversal.directories[0].node);
        real_prefix.extend((!real_prefix.ends_with(separator)).then_some(separator));
        let unreadable =
            traversal.directories.iter().filter(|directory| directory.contents.is_err()).count() as u32;
        let has_home = session.guard.config.home.is_some();
        let mut tree = Tree {
            paths: String::new(),
            kinds: Vec::new(),
            prefix,
            real_prefix,
            separator,
            gitignored: 0,
            unreadable,
        };
        traversal.visit(&mut |Visit { path, kind, standing, .. }| match standing.visibility {
            Visibility::Visible => {
                let would_mean_home =
                    has_home && tree.prefix.is_empty() && (path == "~" || path.starts_with("~/"));
                tree.paths.push_str(if would_mean_home { "./" } else { &tree.prefix });
                tree.paths.push_str(path);
                tree.paths.push('\0');
                tree.kinds.push(kind);
            }
            Visibility::Gitignored => {
                tree.gitignored +=
                    u32::from(excluding(standing.cause).is_some_and(|cause| cause.rule.is_some()))
            }
            Visibility::Hidden | Visibility::Refused => {}
        });
        Ok(tree)
    }
}

/// What to put before an entry's name so that it is spelled as its directory was.
fn prefix(directory: &str, platform: Platform) -> String {
    let separators: &[char] = if platform == Platform::Windows { &['/', '\\'] } else { &['/'] };
    let short = directory
        .strip_prefix("./")
        .filter(|rest| !rest.starts_with(['/', '\\', '~']) && !rest.contains(':'))
        .unwrap_or(directory);
    match short {
        "" | "." => String::new(),
        _ if short.ends_with(separators) => short.to_owned(),
        // `C:/` is not `C:`.
        _ if platform == Platform::Windows && short.ends_with(':') => format!("{short}./"),
        _ => format!("{short}/"),
    }
}
