//! Bytes and Unicode: scanning text quickly, and the spellings that a disk takes for one name.

pub mod batch;
pub mod bytes;
pub mod unicode;
