use wasm_bindgen::prelude::*;

use crate::inbox::{with_string, with_strings};
use crate::{Options, thrown, to_js};
use agentsignore::matching::{self, PathStatus};

#[wasm_bindgen]
pub struct Matcher(matching::Matcher);

#[wasm_bindgen]
impl Matcher {
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &[u8], options: Option<Options>) -> Result<Matcher, JsValue> {
        let options = options.map(|options| options.for_matcher()).unwrap_or_default();
        matching::Matcher::new(rules, &options).map(Self).map_err(thrown)
    }

    /// Of the path in the inbox: 0 if it is kept, 1 if it is ignored, 2 if it is invalid.
    pub fn ignores(&mut self, length: usize) -> u8 {
        with_string(length, |path| PathStatus::from(self.0.ignores(path)) as u8)
    }

    /// The same for each path in the inbox.
    #[wasm_bindgen(js_name = ignoresEach)]
    pub fn ignores_each(&mut self, count: usize) -> Vec<u8> {
        let mut answers = Vec::with_capacity(count);
        with_strings(|paths| self.0.ignores_each(paths, &mut answers));
        answers.into_iter().map(|answer| answer as u8).collect()
    }

    pub fn explain(&mut self, path: &str) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.0.explain(path).map_err(thrown)?))
    }

    pub fn diagnostics(&self) -> JsValue {
        to_js(&self.0.diagnostics())
    }
}
