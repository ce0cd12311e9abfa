//! The questions that a guard answers. Each is one `async fn` on a [`Session`](crate::project::Session), which
//! asks the [`Policy`](crate::policy::Policy) for decisions and presents them. None decides a name itself.

pub mod audit;
pub mod check;
pub mod copy;
pub mod descent;
pub mod explain;
mod files;
pub mod filter;
pub mod init;
pub mod inventory;
pub mod layout_facts;
pub mod lint;
mod moved_tree;
pub mod paths;
pub mod plain_rules;
pub mod relocate;
pub mod survey;
mod tracked;
pub mod traversal;
pub mod verdict;
pub mod walk;
pub mod watch;
