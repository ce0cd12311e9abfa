//! A guard's options and a disk → the ignore files that there are, and the project that the run is in.

mod config;
mod ignore_files;
mod locate;
mod rule_cache;
mod session;
mod worktree;

pub use config::{AGENTSIGNORE, Config, GITIGNORE, GuardOptions};
pub use ignore_files::{IgnoreFile, IgnoreFiles, Link, Origin, Source};
pub use locate::Project;
pub use rule_cache::RuleCache;
pub use session::{Guard, Session};
pub use worktree::{GIT, WORKTREES, git_directory, main_checkout, original_of};
