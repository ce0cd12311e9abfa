//! What happens when the core fails: a panic says where it was, and JavaScript can start a new instance.

use js_sys::WebAssembly::RuntimeError;
use wasm_bindgen::prelude::*;

/// Makes a panic throw what a trap does, with the place as its message. The panic's own text is left out,
/// since it may quote a rule or a hidden path.
#[wasm_bindgen(start)]
fn report_panics() {
    // Tests keep the hook of their runner.
    if cfg!(test) {
        return;
    }
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        wasm_bindgen::throw_val(RuntimeError::new(&format!("panic at {place}")).into());
    }));
}

/// Makes the next call run on a new instance. It touches no state, so it is safe after a trap.
#[wasm_bindgen(js_name = scheduleRestart)]
pub fn schedule_restart() {
    wasm_bindgen::handler::schedule_reinit();
}
