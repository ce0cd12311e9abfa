//! What well-known names stand for.

pub mod generated;
