//! The wasm-bindgen binding. It converts values and decides nothing.
use agentsignore_shell as _;
use wasm_bindgen as _;
