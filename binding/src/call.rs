//! One call of a guard: a future that TypeScript advances, answering its questions in between.

use std::pin::Pin;
use std::rc::Rc;
use std::task::Poll;

use wasm_bindgen::prelude::*;

use crate::inbox::with_strings;
use crate::thrown;
use agentsignore::disk::{Answer, Asked, Entry, Kind, Listing, Strings};
use agentsignore::error::Error;
use agentsignore::project::Session;
use agentsignore::waiting::advance;

#[wasm_bindgen]
pub struct Call {
    session: Rc<Session>,
    future: Pin<Box<dyn Future<Output = Result<JsValue, Error>>>>,
    /// What [`Self::questions`] last gave. An answer names one by its place.
    asked: Vec<Asked>,
}

impl Call {
    /// `query` must not give `undefined`.
    pub(crate) fn new(
        session: impl Into<Rc<Session>>,
        query: impl AsyncFnOnce(&Session) -> Result<JsValue, Error> + 'static,
    ) -> Self {
        let session: Rc<Session> = session.into();
        let shared = session.clone();
        Self { session, future: Box::pin(async move { query(&shared).await }), asked: Vec::new() }
    }

    fn answer(&self, place: usize, answer: Answer) {
        self.asked[place].reply.give(answer);
    }
}

#[wasm_bindgen]
impl Call {
    /// The result, or `undefined` if [`Self::questions`] must be answered first.
    pub fn advance(&mut self) -> Result<JsValue, JsValue> {
        match advance(self.future.as_mut()) {
            Poll::Ready(result) => result.map_err(thrown),
            Poll::Pending => Ok(JsValue::UNDEFINED),
        }
    }

    /// Each is a digit for the question and then a path. NULs part them.
    pub fn questions(&mut self) -> String {
        self.asked = self.session.disk.take_questions();
        let mut text = String::with_capacity(self.asked.len() * 96);
        for asked in &self.asked {
            text.push(char::from(b'0' + asked.question as u8));
            self.session.disk.push_path(asked.node, &mut text);
            text.push('\0');
        }
        text.pop();
        text
    }

    /// A number that is no kind means that nothing is there.
    #[wasm_bindgen(js_name = answerKind)]
    pub fn answer_kind(&self, place: usize, kind: usize) {
        self.answer(place, Answer::Entry(Kind::ALL.get(kind).map(|&kind| Rc::new(Entry::of(kind)))));
    }

    #[wasm_bindgen(js_name = answerEntry)]
    #[expect(
        clippy::too_many_arguments,
        reason = "an object would cost a call into JavaScript for each field"
    )]
    pub fn answer_entry(
        &self,
        place: usize,
        kind: usize,
        target: Option<String>,
        stored_name: Option<String>,
        size: Option<f64>,
        version: Option<String>,
        modified: Option<f64>,
    ) {
        let entry = Entry { kind: Kind::ALL[kind], target, stored_name, size, version, modified };
        self.answer(place, Answer::Entry(Some(Rc::new(entry))));
    }

    /// The names are in the inbox.
    #[wasm_bindgen(js_name = answerListing)]
    pub fn answer_listing(&self, place: usize, kinds: &[u8]) {
        let answer = match with_strings(|names| Listing::new(&mut names.zip(kinds_of(kinds)))) {
            Some(listing) => Answer::Listing(Rc::new(listing)),
            None => Answer::host_failure("a name that cannot be one", None),
        };
        self.answer(place, answer);
    }

    /// The paths are in the inbox.
    #[wasm_bindgen(js_name = answerPaths)]
    pub fn answer_paths(&self, place: usize, count: usize) {
        self.answer(place, Answer::Paths(Rc::new(strings_in_inbox(count))));
    }

    #[wasm_bindgen(js_name = answerContents)]
    pub fn answer_contents(&self, place: usize, bytes: &[u8]) {
        self.answer(place, Answer::Contents(bytes.into()));
    }

    #[wasm_bindgen(js_name = answerFlag)]
    pub fn answer_flag(&self, place: usize, flag: Option<bool>) {
        self.answer(place, Answer::Flag(flag));
    }

    /// `cause` comes back in an error that this failure leads to.
    #[wasm_bindgen(js_name = answerFailure)]
    pub fn answer_failure(&self, place: usize, what: &str, cause: u32) {
        self.answer(place, Answer::host_failure(what, Some(cause)));
    }

    pub fn root(&self) -> Option<String> {
        self.session.root()
    }
}

pub(crate) fn strings_in_inbox(count: usize) -> Strings {
    let mut strings = Strings::with_capacity(count, count * 48);
    with_strings(|inbox| inbox.for_each(|string| strings.push(string)));
    strings
}

pub(crate) fn kinds_of(numbers: &[u8]) -> impl Iterator<Item = Kind> {
    numbers.iter().map(|&number| Kind::ALL[usize::from(number)])
}
