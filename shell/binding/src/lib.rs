//! The wasm-bindgen binding. It converts values and decides nothing.

use std::rc::Rc;

use agentsignore_shell::{
    Action, Answer, Check, Facts, Kind, Listing, Place, Question, Redactor, Stat, Verdict,
};
use wasm_bindgen::prelude::*;

enum Work {
    Check(Box<Check>),
    Redact(Box<Redactor>),
}

/// One check or one redaction. After a step that is not done, answer each of `questions()` and step again.
#[wasm_bindgen]
pub struct Job {
    work: Work,
    asked: Vec<Question>,
    verdict: Vec<String>,
    output: Option<Vec<u8>>,
}

fn kind_named(name: &str) -> Kind {
    match name {
        "file" => Kind::File,
        "directory" => Kind::Directory,
        "symlink" => Kind::Symlink,
        _ => Kind::Other,
    }
}

impl Job {
    fn facts(&mut self) -> &mut Facts {
        match &mut self.work {
            Work::Check(check) => &mut check.facts,
            Work::Redact(redactor) => &mut redactor.facts,
        }
    }

    fn answer(&mut self, index: usize, answer: Answer) {
        let question = self.asked[index].clone();
        self.facts().answer(question, answer);
    }
}

#[wasm_bindgen]
impl Job {
    /// The check of `command` or, without one, a redaction. `base` is the guard's working directory.
    #[wasm_bindgen(constructor)]
    pub fn new(
        base: &str,
        cwd: &str,
        home: Option<String>,
        has_virtual_root: bool,
        command: Option<String>,
    ) -> Self {
        let mut place = Place::new(base, cwd, home.as_deref());
        place.has_virtual_root = has_virtual_root;
        let work = match command {
            Some(command) => Work::Check(Check::new(command, place).into()),
            None => Work::Redact(Redactor::new(place).into()),
        };
        Self { work, asked: Vec::new(), verdict: Vec::new(), output: None }
    }

    pub fn feed(&mut self, chunk: &[u8], is_last: bool, looks_afresh: bool) {
        if let Work::Redact(redactor) = &mut self.work {
            if looks_afresh {
                redactor.refresh();
            }
            redactor.feed(chunk, is_last);
        }
    }

    /// Whether it is done.
    pub fn step(&mut self) -> bool {
        match &mut self.work {
            Work::Check(check) => check.advance().map(|verdict| {
                if let Verdict::Refused(refusal) = verdict {
                    self.verdict = vec![refusal.code, refusal.word, refusal.message];
                }
            }),
            Work::Redact(redactor) => redactor.advance().map(|output| self.output = output),
        }
        .is_ok()
    }

    /// The code, word and message of a check's refusal, or nothing.
    pub fn refusal(&mut self) -> Vec<String> {
        std::mem::take(&mut self.verdict)
    }

    /// What a redaction made of the last chunk, unless that is the chunk itself.
    pub fn output(&mut self) -> Option<Vec<u8>> {
        self.output.take()
    }

    /// Three strings for each: its name and two paths. One that gets no answer is about nothing, or is allowed.
    pub fn questions(&mut self) -> Vec<String> {
        self.asked = self.facts().take_questions();
        let spelled = self.asked.iter().flat_map(|question| match question {
            Question::Stat(path) => ["stat", path, ""],
            Question::List(path) => ["list", path, ""],
            Question::Contents(path) => ["contents", path, ""],
            Question::HiddenFiles => ["hidden", "", ""],
            Question::ReadableFiles => ["readable", "", ""],
            Question::Check(Action::Read, path) => ["read", path, ""],
            Question::Check(Action::Write, path) => ["write", path, ""],
            Question::Check(Action::Delete, path) => ["delete", path, ""],
            Question::Check(Action::MoveTo(to), from) => ["move", from, to],
            Question::Check(Action::CopyTo(to), from) => ["copy", from, to],
        });
        spelled.map(str::to_owned).collect()
    }

    #[wasm_bindgen(js_name = answerStat)]
    pub fn answer_stat(&mut self, index: usize, kind: &str, size: f64, modified: f64, version: &str) {
        self.answer(
            index,
            Answer::Stat(Stat {
                kind: kind_named(kind),
                size: size as usize,
                modified,
                version: version.into(),
            }),
        );
    }

    /// Each entry is its kind, a slash and its name, and ends in a NUL.
    #[wasm_bindgen(js_name = answerListing)]
    pub fn answer_listing(&mut self, index: usize, entries: &str) {
        let entries = entries.split('\0').filter_map(|entry| entry.split_once('/'));
        let listing = Listing::new(entries.map(|(kind, name)| (name.to_owned(), kind_named(kind))).collect());
        self.answer(index, Answer::Listing(Rc::new(listing)));
    }

    #[wasm_bindgen(js_name = answerContents)]
    pub fn answer_contents(&mut self, index: usize, contents: Vec<u8>) {
        self.answer(index, Answer::Contents(Rc::new(contents)));
    }

    /// With a NUL between them.
    #[wasm_bindgen(js_name = answerPaths)]
    pub fn answer_paths(&mut self, index: usize, paths: &str) {
        self.answer(index, Answer::Paths(Rc::new(paths.split_terminator('\0').map(str::to_owned).collect())));
    }

    #[wasm_bindgen(js_name = answerRefusal)]
    pub fn answer_refusal(&mut self, index: usize, code: &str) {
        self.answer(index, Answer::Refused(code.into()));
    }
}
