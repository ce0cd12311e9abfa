//! What is said of a whole project, for its owner. It is built on the core's decisions, and makes none.

pub mod audit;
pub mod catalog;
pub mod export;
pub mod query;
