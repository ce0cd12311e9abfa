//! The wasm-bindgen binding. It converts values and decides nothing.

mod call;
mod guard;
mod inbox;
mod matcher;
mod searcher;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

pub use call::Call;
pub use guard::Guard;
pub use inbox::{frame_inbox, reserve_inbox};
pub use matcher::Matcher;

use crate::error::Error;

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or(JsValue::NULL)
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

/// Thrown as `{ code, message }`.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        to_js(&error)
    }
}
