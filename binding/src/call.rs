//! One call of a guard, as the exchange of questions and answers that the binding's driver carries out.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::inbox::with_strings;
use crate::thrown;
use agentsignore::disk::{Answer, Ask, Entry, Kind, Listing, Step, gather};
use agentsignore::guard::{Filter, Guard, Session};

type Task = Box<dyn FnMut(&mut Session, &mut Filter) -> Step<JsValue>>;

#[wasm_bindgen]
pub struct Call {
    session: Session,
    /// Takes the paths of a call that is about a list.
    filter: Filter,
    task: Task,
    asks: Vec<Ask>,
}

impl Call {
    pub(crate) fn new(
        guard: &Rc<Guard>,
        now: f64,
        mut task: impl FnMut(&mut Session) -> Step<JsValue> + 'static,
    ) -> Self {
        Self::on_list(guard, now, Filter::default(), Box::new(move |session, _| task(session)))
    }

    pub(crate) fn on_list(guard: &Rc<Guard>, now: f64, filter: Filter, task: Task) -> Self {
        Self { session: Session::new(guard, now), filter, task, asks: Vec::new() }
    }

    fn answer(&mut self, ask: usize, answer: Answer) {
        self.session.disk.answer(self.asks[ask], answer);
    }
}

#[wasm_bindgen]
impl Call {
    /// Adds the paths in the inbox to the list that the call is about.
    #[wasm_bindgen(js_name = addPaths)]
    pub fn add_paths(&mut self) {
        with_strings(|paths| self.filter.add(&mut self.session, paths));
    }

    /// The result, or `undefined` if [`Self::questions`] must be answered first.
    pub fn advance(&mut self) -> Result<JsValue, JsValue> {
        gather((self.task)(&mut self.session, &mut self.filter))
            .unwrap_or(Ok(JsValue::UNDEFINED))
            .map_err(thrown)
    }

    /// Each is a digit for the question and then a path. NULs part them.
    pub fn questions(&mut self) -> String {
        self.asks = self.session.disk.take_asks();
        let mut text = String::with_capacity(self.asks.len() * 96);
        for ask in &self.asks {
            text.push(char::from(b'0' + ask.question as u8));
            self.session.disk.push_path(ask.node, &mut text);
            text.push('\0');
        }
        text.pop();
        text
    }

    /// A number that is no kind means that nothing is there.
    #[wasm_bindgen(js_name = answerKind)]
    pub fn answer_kind(&mut self, ask: usize, kind: u8) {
        self.answer(ask, Answer::Entry(Kind::from_number(kind).map(Entry::of)));
    }

    #[wasm_bindgen(js_name = answerEntry)]
    #[expect(
        clippy::too_many_arguments,
        reason = "an object would cost a call into JavaScript for each field"
    )]
    pub fn answer_entry(
        &mut self,
        ask: usize,
        kind: u8,
        target: Option<String>,
        stored_name: Option<String>,
        size: Option<f64>,
        version: Option<String>,
        modified: Option<f64>,
    ) {
        self.answer(
            ask,
            Answer::Entry(Kind::from_number(kind).map(|kind| Entry {
                kind,
                target,
                stored_name,
                size,
                version,
                modified,
            })),
        );
    }

    /// The names are in the inbox.
    #[wasm_bindgen(js_name = answerListing)]
    pub fn answer_listing(&mut self, ask: usize, kinds: &[u8]) {
        let listing = with_strings(|names| Listing::new(names.zip(kinds_of(kinds))));
        self.answer(
            ask,
            listing.map_or_else(|| Answer::Failure("a name that cannot be one".into()), Answer::Listing),
        );
    }

    #[wasm_bindgen(js_name = answerContents)]
    pub fn answer_contents(&mut self, ask: usize, bytes: Vec<u8>) {
        self.answer(ask, Answer::Contents(bytes));
    }

    #[wasm_bindgen(js_name = answerFlag)]
    pub fn answer_flag(&mut self, ask: usize, flag: Option<bool>) {
        self.answer(ask, Answer::Flag(flag));
    }

    #[wasm_bindgen(js_name = answerFailure)]
    pub fn answer_failure(&mut self, ask: usize, cause: String) {
        self.answer(ask, Answer::Failure(cause));
    }

    pub fn root(&self) -> Option<String> {
        self.session.root()
    }
}

pub(crate) fn kinds_of(numbers: &[u8]) -> impl Iterator<Item = Kind> {
    // What is of no known kind is looked at as closely as a link.
    numbers.iter().map(|&number| Kind::from_number(number).unwrap_or(Kind::Symlink))
}
