//! A project in memory, with a stand-in for the guard, for the unit tests and the fuzzers.

use std::rc::Rc;

use agentsignore_shell::{
    Action, Answer, Check, Facts, Kind, Listing, Place, Question, Redactor, Stat, Verdict,
};

/// Each file, with whether it is hidden.
const FILES: [(&str, bool, &str); 8] = [
    ("/p/.env", true, "API_TOKEN=tok_Zq7xR2m9Vb4Lp0\nPIN=12\nNODE_ENV=development\nAPP=storefront\n"),
    ("/p/.git/HEAD", false, "ref: refs/heads/main\n"),
    ("/p/a.key", true, "MIIEvZq7xAgEAAoIBAQC3kTn0w9Yb5u\n"),
    ("/p/a.txt", false, "the storefront\n"),
    ("/p/config/app.json", false, "{}\n"),
    ("/p/config/prod.json", true, "{\n  \"pin\": 77\n}\n"),
    ("/p/node_modules/d/i.js", true, "throw new TypeError('no');\n"),
    ("/p/src/app.js", false, "run();\n"),
];

fn normal(path: &str) -> String {
    let mut names = if path.starts_with('/') { vec![] } else { vec!["p"] };
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.iter().flat_map(|name| ["/", name]).collect()
}

fn is_hidden(path: &str) -> bool {
    path.ends_with("/.env")
        || path.ends_with(".key")
        || path.contains("/node_modules")
        || path == "/p/config/prod.json"
}

fn answer(question: &Question) -> Option<Answer> {
    let file = |path: &str| FILES.iter().find(|file| file.0 == normal(path));
    let below = |path: &str| {
        let start = normal(path) + "/";
        FILES.iter().filter_map(move |file| Some((file.0.strip_prefix(&start)?, file.1)))
    };
    let survey = |hidden| {
        let files = FILES.iter().filter(|file| file.1 == hidden && !file.0.contains("node_modules"));
        Answer::Paths(Rc::new(files.map(|file| file.0.to_owned()).collect()))
    };
    Some(match question {
        Question::Stat(path) => {
            let kind = file(path).map(|_| Kind::File).or(below(path).next().map(|_| Kind::Directory))?;
            Answer::Stat(Stat { kind, size: 0, modified: 0.0, version: "".into() })
        }
        Question::List(path) => {
            let entry = |(rest, _): (&str, bool)| match rest.split_once('/') {
                Some((name, _)) => (name.to_owned(), Kind::Directory),
                None => (rest.to_owned(), Kind::File),
            };
            let mut entries: Vec<_> = below(path).map(entry).collect();
            entries.dedup();
            entries.first()?;
            Answer::Listing(Listing::new(entries).into())
        }
        Question::Contents(path) => Answer::Contents(Rc::new(file(path)?.2.into())),
        Question::HiddenFiles => survey(true),
        Question::ReadableFiles => survey(false),
        Question::Check(_, path) if is_hidden(&normal(path)) => Answer::Refused("ignored".into()),
        Question::Check(Action::Read | Action::Write, _) => return None,
        Question::Check(_, path) => {
            below(path).find(|file| file.1).map(|_| Answer::Refused("holds-hidden".into()))?
        }
    })
}

fn answer_all(facts: &mut Facts) {
    let questions = facts.take_questions();
    assert!(!questions.is_empty(), "it waits, but asks nothing");
    for question in questions {
        let answer = answer(&question).unwrap_or(Answer::Nothing);
        facts.answer(question, answer);
    }
}

pub fn check(command: &str) -> Verdict {
    let mut check = Check::new(command.to_owned(), Place::new("/p", ".", Some("/p/src")));
    loop {
        match check.advance() {
            Ok(verdict) => return verdict,
            Err(_) => answer_all(&mut check.facts),
        }
    }
}

/// Feeds `output` in chunks of `size` bytes.
pub fn redact(output: &[u8], size: usize) -> Vec<u8> {
    let mut redactor = Redactor::new(Place::new("/p", ".", None));
    let mut redacted = Vec::new();
    for (at, chunk) in output.chunks(size).enumerate() {
        redactor.feed(chunk, at == (output.len() - 1) / size);
        loop {
            match redactor.advance() {
                Ok(changed) => break redacted.extend(changed.as_deref().unwrap_or(chunk)),
                Err(_) => answer_all(&mut redactor.facts),
            }
        }
    }
    redacted
}
