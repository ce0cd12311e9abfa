//! Tables of well-known secrets, and of other agents' ignore files.

pub mod agents;
pub mod secrets;
