//! What is shown of a directory that the caller spelled: its entries, or every path below it.

use std::rc::Rc;

use super::traversal::{Traversal, Visit, opens_visible};
use super::verdict::refusal;
use crate::access::Access;
use crate::disk::Kind;
use crate::error::Error;
use crate::glob::Case;
use crate::matching::{Matcher, MatcherOptions, RuleSet};
use crate::paths::Platform;
use crate::policy::{Decision, OpenDirectory, Place, Policy, Precedence, Scope, Visibility};
use crate::project::{Origin, Session};
use crate::rules::Syntax;

#[derive(Default)]
pub struct WalkOptions {
    /// 1 lists the directory alone.
    pub max_depth: Option<u32>,
    /// Lines of an ignore file, anchored at the directory, for what else to leave out.
    pub excludes: Option<String>,
    /// The same for what to keep. With them no directory is in the result.
    pub includes: Option<String>,
}

/// What a walk shows. The lists are in the order of the paths.
#[derive(Default)]
pub struct ShownTree {
    /// Spelled as the directory was, each ending in a NUL.
    pub paths: String,
    pub kinds: Vec<u8>,
    /// 1 for the directory's own entries.
    pub levels: Vec<u32>,
    /// How many UTF-16 units of each path stand for the directory.
    pub prefix_lengths: Vec<u32>,
    /// What to put in their place to open the path.
    pub real_prefix: String,
    pub gitignored: u32,
    /// Directories that are shown, but could not be opened.
    pub unreadable: u32,
}

/// Judges the directory that a listing is of, and fails if it is refused. Also gives what is there.
pub async fn open_listed(
    policy: &mut Policy,
    path: &str,
    ignore_vcs: bool,
) -> Result<(Place, Option<Kind>), Error> {
    let judgement = policy.judge(policy.project.cwd, path, Access::List).await.allowed();
    let judgement = judgement.map_err(|cause| refusal(path, &cause))?;
    if ignore_vcs {
        policy.heed_gitignores(judgement.landing());
    }
    Ok((Place::of(policy, &judgement.routes).await, judgement.routes[0].kind))
}

/// The visibility of each of the entries, which the caller has listed in `directory`.
pub async fn filter_entries(
    session: &Session,
    directory: &str,
    entries: &mut dyn Iterator<Item = (&str, Kind)>,
) -> Result<Vec<Visibility>, Error> {
    // Its entries need what any path in it would.
    let mut policy = Policy::open(session, &format!("{directory}/entry")).await?;
    let (place, _) = open_listed(&mut policy, directory, session.config.ignore_vcs).await?;
    let directory = OpenDirectory::open(&policy, place).await;
    directory.check_rules()?;
    Ok(directory.decide_all(&policy, entries).await.iter().map(Decision::visibility).collect())
}

/// Goes through what `policy` shows below a directory. Fails if that directory cannot be listed.
pub async fn traverse(
    policy: &Policy,
    directory: &str,
    (place, kind): (Place, Option<Kind>),
    max_depth: Option<u32>,
) -> Result<Traversal, Error> {
    if kind != Some(Kind::Directory) {
        return Err(Error::unresolvable(format!("path \"{directory}\" is not a directory")));
    }
    let opens = |name: &str, decision: &Decision, level| {
        opens_visible(name, decision, level) && Some(level) != max_depth
    };
    let traversal = Traversal::run(policy, place, &opens).await;
    let failure = traversal.directories().next().and_then(|(_, failure)| failure);
    failure.map(|error| refusal(directory, error)).map_or(Ok(traversal), Err)
}

pub async fn walk(session: &Session, directory: &str, options: &WalkOptions) -> Result<ShownTree, Error> {
    let (disk, config) = (&session.disk, &session.config);
    let mut policy = Policy::open(session, "").await?;
    let (mut place, kind) = open_listed(&mut policy, directory, config.ignore_vcs).await?;
    if let Some(excludes) = &options.excludes {
        let location = policy.project.ignore_files.location(place.node);
        let rules = RuleSet::compile(excludes.as_bytes(), Syntax::Agentsignore, &location);
        let rules = Rc::new(rules.map_err(|error| error.about("excludePatterns"))?);
        let mut scope = Scope::new(Precedence::AnyHides, place.node, disk.depth(place.node));
        scope.add(&policy.project.ignore_files.add_source(rules, Origin::BuiltIn));
        place.further_scopes.push(Rc::new(scope));
    }
    let mut includes =
        options.includes.as_deref().map(|lines| include_matcher(session, lines)).transpose()?;

    let mut tree = ShownTree { real_prefix: disk.path_of_child(place.node, ""), ..ShownTree::default() };
    let traversal = traverse(&policy, directory, (place, kind), options.max_depth).await?;
    tree.unreadable = traversal.directories().filter(|(_, failure)| failure.is_some()).count() as u32;
    let speller = Speller::new(session, directory);
    traversal.visit(&mut |Visit { path, kind, decision, level, .. }| {
        let mut is_wanted =
            || includes.as_mut().is_none_or(|it| kind != Kind::Directory && it.ignores(path) == Ok(true));
        match decision {
            Decision::Visible(_) if is_wanted() => {
                let (prefix, units) = speller.prefix_for(path);
                tree.paths.push_str(prefix);
                tree.paths.push_str(path);
                tree.paths.push('\0');
                tree.kinds.push(kind as u8);
                tree.levels.push(level);
                tree.prefix_lengths.push(units);
            }
            Decision::Gitignored(cause)
                if cause.rule.is_some() && (kind == Kind::Directory || is_wanted()) =>
            {
                tree.gitignored += 1;
            }
            _ => {}
        }
    });
    Ok(tree)
}

fn include_matcher(session: &Session, lines: &str) -> Result<Matcher, Error> {
    let ignore_case =
        session.config.case == Case::Insensitive || session.config.platform == Platform::Windows;
    let options = MatcherOptions {
        ignore_case: Some(ignore_case),
        platform: Some(Platform::Posix),
        ..Default::default()
    };
    Matcher::new(lines.as_bytes(), &options).map_err(|error| error.about("includePatterns"))
}

/// Spells the paths below a directory as that was spelled, so that `check` takes them.
pub struct Speller {
    prefix: String,
    units: u32,
    has_home: bool,
}

impl Speller {
    pub fn new(session: &Session, directory: &str) -> Self {
        let prefix = prefix(directory, session.config.platform);
        Self { units: prefix.encode_utf16().count() as u32, prefix, has_home: session.config.home.is_some() }
    }

    /// What to put before a path, and its length in UTF-16 units.
    #[inline]
    pub fn prefix_for(&self, path: &str) -> (&str, u32) {
        let would_mean_home =
            self.units == 0 && self.has_home && matches!(path.as_bytes(), [b'~'] | [b'~', b'/', ..]);
        if would_mean_home { ("./", 2) } else { (&self.prefix, self.units) }
    }
}

fn prefix(directory: &str, platform: Platform) -> String {
    let is_windows = platform == Platform::Windows;
    let is_plain = |rest: &&str| !rest.starts_with(['/', '\\', '~']) && !rest.contains(':');
    match directory.strip_prefix("./").filter(is_plain).unwrap_or(directory) {
        "" | "." => String::new(),
        short if short.ends_with('/') || is_windows && short.ends_with('\\') => short.to_owned(),
        // `C:/` is not `C:`.
        short if is_windows && short.ends_with(':') => format!("{short}./"),
        short => format!("{short}/"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_is_short_unless_that_would_change_its_meaning() {
        let prefixes = [".", "./a", "./~", "a\\", "C:"].map(|directory| prefix(directory, Platform::Windows));
        assert_eq!(prefixes, ["", "a/", "./~/", "a\\", "C:./"]);
    }
}
