//! The wasm-bindgen binding. It converts values and decides nothing.

mod call;
mod descent;
mod fault;
mod guard;
#[cfg(target_arch = "wasm32")]
mod heap;
mod inbox;
mod matcher;
mod options;
mod owner;
mod queries;
mod searcher;
#[cfg(test)]
mod tests;

use serde::Serialize;
use wasm_bindgen::JsValue;

pub use call::Call;
pub use guard::Guard;
pub use inbox::{frame_inbox, reserve_inbox};
pub use matcher::Matcher;
pub use options::Options;

use agentsignore::error::Error;

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or(JsValue::NULL)
}

/// Thrown as `{ code, message }`.
fn thrown(error: Error) -> JsValue {
    to_js(&error)
}
