//! What one call knows of the disk, and the names that a path has there.
//!
//! A [`Disk`] asks the host for each fact once, or takes it from a [`Layout`]. [`resolve`] follows a path on it.

mod facts;
mod known;
mod layout;
mod listing;
mod node_map;
mod resolve;
mod supplied;
mod tree;

pub use facts::{Answer, Entry, Kind, Question};
pub use known::{Asked, Disk, Glance, Separator};
pub use layout::{Item, Layout, LayoutChange};
pub use listing::{Listing, Strings};
pub use node_map::NodeMap;
pub use resolve::{Alias, Failure, Following, Route, is_magic, resolve};
pub use supplied::SuppliedDisk;
pub use tree::NodeId;
