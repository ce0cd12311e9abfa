//! The query behind `agentsignore init`.

use wasm_bindgen::prelude::*;

use crate::call::Call;
use crate::guard::Guard;
use crate::to_js;
use agentsignore_reports::query::init;

#[wasm_bindgen(js_name = firstRules)]
pub fn first_rules(guard: &Guard, now: f64) -> Call {
    Call::new(guard.session(now), async |session| Ok(to_js(&init::first_rules(session).await?)))
}
