//! What well-known names stand for.

pub mod agents;
pub mod generated;
pub mod secrets;
