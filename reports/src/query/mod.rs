//! The queries that go through a whole project. Each gives a boxed `Task`, so that its code is this crate's.

pub mod audit;
mod files;
pub mod init;
pub mod inventory;
pub mod lint;
pub mod plain_rules;
mod tracked;
pub mod watch;
