//! Logs, lock files, dependencies and build output: projects hide them for their bulk, not as secrets.

const DIRECTORIES: &[&str] = &["node_modules", "build", "dist", "target"];

/// Whether a directory of this name holds dependencies or build output.
pub fn is_generated_directory(name: &str) -> bool {
    DIRECTORIES.contains(&name)
}

/// Whether a file of this name is a log, a lock file or build output.
pub fn is_generated_file(name: &str) -> bool {
    name.ends_with(".log") || name.ends_with(".lock")
}
