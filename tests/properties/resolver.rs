//! What holds of any path in any tree of links. The seeded tests and the fuzzer share it.

use std::collections::BTreeMap;
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;

use agentsignore::access::Access;
use agentsignore::disk::{Answer, Entry, Item, Kind, LayoutChange, Listing, Question, Strings};
use agentsignore::matching::{Matcher, MatcherOptions};
use agentsignore::paths::Platform;
use agentsignore::policy::Visibility;
use agentsignore::project::{Guard, GuardOptions, Session};
use agentsignore::query::check::check;
use agentsignore::query::explain::explain;
use agentsignore::query::filter::{FilterOptions, filter};
use agentsignore::query::relocate::check_move;
use agentsignore::waiting::advance;

/// Few, so that they collide.
const NAMES: [&str; 4] = ["a", "b", "s", "k"];
const STEPS: [&str; 8] = ["a", "b", "s", "k", "..", ".", "p", ""];
const RULES: [&str; 5] = ["s", "s/\n", "/a/k\nb/*\n!b/a", "**/a/**/k", "*\n!*/\n!a"];
const IGNORE_FILE: &str = "/p/.agentsignore";

/// Absolute paths, each with what is there. The project is `/p`.
struct World {
    entries: BTreeMap<String, Entry>,
    rules: &'static str,
}

struct Choices<'a>(std::slice::Iter<'a, u8>);

impl Choices<'_> {
    fn below(&mut self, limit: usize) -> usize {
        usize::from(*self.0.next().unwrap_or(&0)) % limit
    }

    fn spelling(&mut self) -> String {
        (0..=self.below(5)).map(|_| STEPS[self.below(STEPS.len())]).collect::<Vec<_>>().join("/")
    }
}

impl World {
    fn new(choices: &mut Choices) -> Self {
        let mut directories = vec!["/p".to_owned(), String::new()];
        let mut entries = BTreeMap::from([
            ("/p".to_owned(), Entry::of(Kind::Directory)),
            (IGNORE_FILE.to_owned(), Entry::of(Kind::File)),
        ]);
        for _ in 0..choices.below(16) {
            let path =
                format!("{}/{}", directories[choices.below(directories.len())], NAMES[choices.below(4)]);
            let kind = [Kind::Directory, Kind::Symlink, Kind::File][choices.below(3)];
            let target = (kind == Kind::Symlink).then(|| choices.spelling() + "/.");
            entries.entry(path).or_insert_with_key(|path| {
                directories.extend((kind == Kind::Directory).then(|| path.clone()));
                Entry { target, ..Entry::of(kind) }
            });
        }
        Self { entries, rules: RULES[choices.below(RULES.len())] }
    }

    /// As `realpath -m` does it. `None` for a loop.
    fn land(&self, from: &str, path: &str, links: &mut u32) -> Option<String> {
        let mut here = if path.starts_with('/') { "" } else { from }.to_owned();
        for name in path.split('/').filter(|name| !matches!(*name, "" | ".")) {
            let next = format!("{here}/{name}");
            if name == ".." {
                here.truncate(here.rfind('/').unwrap_or(0));
            } else if let Some(target) = self.entries.get(&next).and_then(|entry| entry.target.as_ref()) {
                *links = Some(*links + 1).filter(|&count| count <= 40)?;
                here = self.land(&here, target, links)?;
            } else {
                here = next;
            }
        }
        Some(here)
    }

    fn as_layout(&self, options: &GuardOptions) -> Guard {
        let item = |entry: &Entry| match (&entry.target, entry.kind) {
            (Some(target), _) => Item::Link(target.as_str().into()),
            (_, Kind::File) => Item::File(0),
            _ => Item::Directory,
        };
        let added = self.entries.iter().map(|(path, entry)| (&**path, item(entry))).collect();
        let rules = self.rules;
        let mut guard = Guard::on_host(options, None).unwrap().with_layout(0, Rc::new(move |_| rules.into()));
        guard.update(LayoutChange { added, removed: Vec::new() }).unwrap();
        guard
    }

    /// Runs one query, and answers as a host would. `paths` are for one that asks for a list.
    fn call<T>(&self, guard: &Guard, mut paths: &[&str], query: impl AsyncFnOnce(&Session) -> T) -> T {
        let session = guard.session(0.0);
        let mut future = pin!(query(&session));
        loop {
            if let Poll::Ready(result) = advance(future.as_mut()) {
                return result;
            }
            let questions = session.disk.take_questions();
            assert!(!questions.is_empty(), "it waits for no answer");
            for asked in questions {
                asked.reply.give(self.answer(asked.question, &session.disk.path(asked.node), &mut paths));
            }
        }
    }

    fn answer(&self, question: Question, path: &str, paths: &mut &[&str]) -> Answer {
        match question {
            Question::Stat | Question::Version => Answer::Entry(self.entries.get(path).cloned().map(Rc::new)),
            Question::Read | Question::ReadAll => Answer::Contents(self.rules.as_bytes().into()),
            Question::IgnoresCase | Question::Pause => Answer::Flag(Some(false)),
            Question::IsReal => {
                Answer::Flag(self.entries.get(path).map(|entry| entry.kind == Kind::Directory))
            }
            Question::List => {
                let mut children = self.entries.iter().filter_map(|(child, entry)| {
                    let (parent, name) = child.rsplit_once('/')?;
                    (parent == path.trim_end_matches('/')).then_some((name, entry.kind))
                });
                Answer::Listing(Rc::new(Listing::new(&mut children).unwrap()))
            }
            Question::Paths => {
                let mut strings = Strings::default();
                std::mem::take(paths).iter().for_each(|path| strings.push(path));
                Answer::Paths(Rc::new(strings))
            }
        }
    }
}

fn options(platform: Option<Platform>) -> GuardOptions {
    GuardOptions { cwd: platform.map(|_| "/p".into()), platform, ..GuardOptions::default() }
}

/// The input chooses a tree and a spelling. What is left of it is a second path, as it stands.
pub fn hold(input: &[u8]) {
    let mut choices = Choices(input.iter());
    let world = World::new(&mut choices);
    let path = choices.spelling();
    lands_as_the_kernel_does(&world, &path);
    let raw = String::from_utf8_lossy(choices.0.as_slice());
    for platform in [Some(Platform::Posix), Some(Platform::Windows), None] {
        let guard = world.as_layout(&options(platform));
        every_method_agrees(&world, &guard, &[&path, &raw]);
    }
    // As many as make a host list their directory.
    let on_host = Guard::on_host(&options(Some(Platform::Posix)), None).unwrap();
    every_method_agrees(&world, &on_host, &[&*path; 8]);
}

fn lands_as_the_kernel_does(world: &World, path: &str) {
    let options = || options(Some(Platform::Posix));
    let read = |guard| world.call(&guard, &[], async |session| check(session, Access::Read, path).await);
    let verdict = read(world.as_layout(&options()));
    for host_tells_real in [None, Some(true)] {
        let on_host = Guard::on_host(&GuardOptions { host_tells_real, ..options() }, None).unwrap();
        assert_eq!(verdict, read(on_host), "a layout and a host on {path:?}");
    }
    let Ok(resolved) = verdict else { return };
    let landing = world.land("/p", path, &mut 0).expect("a loop was allowed");
    assert_eq!(resolved[0].trim_end_matches('/'), landing, "where {path:?} lands");
    let is_directory = world.entries.get(&landing).is_some_and(|entry| entry.kind == Kind::Directory);
    let in_project = MatcherOptions { root: Some("/p".into()), ..MatcherOptions::default() };
    let mut matcher = Matcher::new(world.rules.as_bytes(), &in_project).unwrap();
    let marked = landing + if is_directory { "/" } else { "" };
    assert_eq!(matcher.ignores(&marked), Ok(false), "{path:?} opens {marked:?}");
}

/// A list takes a short way that one path on its own does not.
fn every_method_agrees(world: &World, guard: &Guard, paths: &[&str]) {
    let filtered = world.call(guard, paths, async |session| filter(session, &FilterOptions::default()).await);
    for (&path, visibility) in paths.iter().zip(filtered.unwrap().1.visibilities).take(2) {
        let is_refused =
            world.call(guard, &[], async |session| check(session, Access::See, path).await.is_err());
        assert_eq!(matches!(visibility, Visibility::Hidden | Visibility::Refused), is_refused, "{path:?}");
        assert_eq!(
            world.call(guard, &[], async |session| explain(session, path).await).ignored,
            is_refused,
            "{path:?}"
        );
        assert!(
            world
                .call(guard, &[], async |session| check_move(session, path, "/p/.agentsignore").await)
                .is_err()
        );
    }
}
