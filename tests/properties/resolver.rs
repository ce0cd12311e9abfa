//! What holds of any path in any tree of links. The seeded tests and the fuzzer share it.

use std::collections::BTreeMap;
use std::rc::Rc;

use agentsignore::disk::{Answer, Entry, Kind, LayoutKeys, Listing, Question, Step, gather};
use agentsignore::guard::{Filter, Guard, GuardOptions, Operation, Relocation, Session, Verdict, Visibility};
use agentsignore::matching::{Matcher, MatcherOptions};
use agentsignore::paths::Platform;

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

    fn as_layout(&self, options: &GuardOptions) -> Rc<Guard> {
        let of = |kind| self.entries.iter().filter(move |(_, entry)| entry.kind == kind);
        let keys = LayoutKeys {
            files: of(Kind::File).map(|(path, _)| &**path).collect(),
            directories: of(Kind::Directory).map(|(path, _)| &**path).collect(),
            symlinks: of(Kind::Symlink)
                .map(|(path, link)| (&**path, link.target.as_deref().unwrap()))
                .collect(),
        };
        Guard::on_layout(options, None, &keys, &mut |_| self.rules.into()).unwrap()
    }

    /// Runs one call, and answers as a host would.
    fn call<T>(&self, guard: &Rc<Guard>, mut task: impl FnMut(&mut Session) -> Step<T>) -> T {
        let mut session = Session::new(guard, 0.0);
        loop {
            if let Ok(result) = gather(task(&mut session)) {
                return result.unwrap();
            }
            let asks = session.disk.take_asks();
            assert!(!asks.is_empty(), "it waits for no answer");
            for ask in asks {
                let answer = self.answer(ask.question, &session.disk.path(ask.node));
                session.disk.answer(ask, answer);
            }
        }
    }

    fn answer(&self, question: Question, path: &str) -> Answer {
        match question {
            Question::Stat | Question::Stamp => Answer::Entry(self.entries.get(path).cloned()),
            Question::Read => Answer::Contents(self.rules.into()),
            Question::IgnoresCase => Answer::Flag(Some(false)),
            Question::IsReal => {
                Answer::Flag(self.entries.get(path).map(|entry| entry.kind == Kind::Directory))
            }
            Question::List => {
                let children = self.entries.iter().filter_map(|(child, entry)| {
                    let (parent, name) = child.rsplit_once('/')?;
                    (parent == path.trim_end_matches('/')).then_some((name, entry.kind))
                });
                Answer::Listing(Listing::new(children).unwrap())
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
}

fn lands_as_the_kernel_does(world: &World, path: &str) {
    let options = || options(Some(Platform::Posix));
    let read = |guard| world.call(&guard, |session| Ok(session.check(Operation::ReadFile, path)?));
    let verdict = read(world.as_layout(&options()));
    for host_tells_real in [None, Some(true)] {
        let on_host = Guard::on_host(&GuardOptions { host_tells_real, ..options() }, None).unwrap();
        assert_eq!(verdict, read(on_host), "a layout and a host on {path:?}");
    }
    let Verdict::Allowed(resolved) = verdict else { return };
    let landing = world.land("/p", path, &mut 0).expect("a loop was allowed");
    assert_eq!(resolved[0].trim_end_matches('/'), landing, "where {path:?} lands");
    let is_directory = world.entries.get(&landing).is_some_and(|entry| entry.kind == Kind::Directory);
    let in_project = MatcherOptions { root: Some("/p".into()), ..MatcherOptions::default() };
    let mut matcher = Matcher::new(world.rules.as_bytes(), &in_project).unwrap();
    let marked = landing + if is_directory { "/" } else { "" };
    assert_eq!(matcher.ignores(&marked), Ok(false), "{path:?} opens {marked:?}");
}

/// A list takes a short way that one path on its own does not.
fn every_method_agrees(world: &World, guard: &Rc<Guard>, paths: &[&str]) {
    let visibilities = world.call(guard, |session| {
        let mut filter = Filter::default();
        filter.add(session, paths.iter().copied());
        Ok(filter.finish(session)?.to_vec())
    });
    for (&path, visibility) in paths.iter().zip(visibilities) {
        let is_refused = world.call(guard, |session| Ok(session.ignores(path)?));
        assert_eq!(matches!(visibility, Visibility::Hidden | Visibility::Refused), is_refused, "{path:?}");
        assert_eq!(world.call(guard, |session| Ok(session.explain(path)?)).ignored, is_refused, "{path:?}");
        let mut moving = Relocation::moving(path.to_owned(), "/p/.agentsignore".to_owned());
        assert!(matches!(world.call(guard, |session| Ok(moving.verdict(session)?)), Verdict::Refused { .. }));
    }
}
