//! One session that lasts over the listings of a walk.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::call::{Call, kinds_of, strings_in_inbox};
use crate::guard::Guard;
use crate::queries::bytes;
use agentsignore::project::Session;
use agentsignore::query::descent;

#[wasm_bindgen]
pub struct Descent {
    session: Rc<Session>,
    descent: Rc<descent::Descent>,
}

#[wasm_bindgen]
impl Descent {
    /// `now` is in milliseconds since 1970.
    #[wasm_bindgen(constructor)]
    pub fn new(guard: &Guard, now: f64) -> Descent {
        Self { session: Rc::new(guard.session(now)), descent: Rc::default() }
    }

    /// The names are in the inbox. One call must end before the next starts.
    #[wasm_bindgen(js_name = filterEntries)]
    pub fn filter_entries(&self, directory: String, kinds: Vec<u8>) -> Call {
        let (names, descent) = (strings_in_inbox(kinds.len()), self.descent.clone());
        Call::new(self.session.clone(), async move |session| {
            let entries: Vec<_> = names.iter().zip(kinds_of(&kinds)).collect();
            Ok(bytes(&descent.filter_entries(session, &directory, &entries).await?))
        })
    }
}
