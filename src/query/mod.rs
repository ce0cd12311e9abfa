//! The questions that a guard answers. Each is one `async fn` on a [`Session`](crate::project::Session), which
//! asks the [`Policy`](crate::policy::Policy) for decisions and presents them. None decides a name itself.

pub mod check;
pub mod copy;
pub mod descent;
pub mod explain;
pub mod filter;
pub mod layout_facts;
mod moved_tree;
pub mod paths;
pub mod relocate;
pub mod survey;
pub mod traversal;
pub mod verdict;
pub mod walk;
