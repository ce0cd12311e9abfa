//! A path as it was spelled → the names in it. Nothing here looks at a disk.

mod absolute;
mod ordinary;
mod plain;
mod spelling;
mod start;
mod windows;

pub use absolute::Absolute;
pub use ordinary::OrdinaryScan;
pub use plain::{Cursor, Leaf, PlainName, Reached};
pub use spelling::{Platform, Spelling};
pub use start::Start;
pub use windows::{is_drive, looks_short};
