//! One glob against one name.

mod compare;
mod engine;
mod name;
mod screen;
mod view;

pub use compare::{Effect, Glob, Shape, glob_matches};
pub use engine::Engine;
pub use name::{Case, Name, Query};
pub use screen::Anchor;
