//! What one call knows of the disk, and the names that a path has there.
//!
//! The core asks and the host answers. A method that lacks a fact notes an [`Ask`] and returns
//! [`Halt::Waiting`]; the caller is run again once the host has answered. A [`Layout`] answers at once.

mod facts;
mod layout;
mod position;
mod resolve;
mod survey;
mod tree;

pub use facts::{Answer, Ask, Entry, Halt, Kind, Listing, Question, Step, Waiting, gather};
pub use layout::{Layout, LayoutKeys};
pub use position::Style;
pub use resolve::{Alias, Manner, Route};
pub use survey::Disk;
pub use tree::NodeId;

/// A volume, which is empty for `/`, and the names below it.
#[derive(Clone, Debug)]
pub struct Absolute {
    pub volume: String,
    pub names: Vec<String>,
}
