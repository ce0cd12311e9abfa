//! Logs, lock files, dependencies and build output: projects hide them for their bulk, not as secrets.
//!
//! What is named here is never searched for secrets, so a name that may hold some (`.terraform`, `tmp`,
//! `data`, `bin`) does not belong. The shell's crate compiles this file too, so it imports nothing.

#[rustfmt::skip]
const DIRECTORIES: &[&str] = &[
    // Dependencies
    "node_modules", "bower_components", "jspm_packages", ".pnpm-store", ".yarn", "vendor", "Pods", "Carthage",
    ".venv", "venv", "site-packages", "__pypackages__", ".eggs", ".tox", ".nox", "elm-stuff", ".dart_tool",
    // Build output
    "build", "dist", "target", "out", "obj", "_build", ".build", "_site", "DerivedData", "dist-newstyle",
    ".stack-work", "zig-out", ".next", ".nuxt", ".output", ".svelte-kit", ".astro", ".angular", ".docusaurus",
    "storybook-static", "coverage", "htmlcov", ".nyc_output",
    // Build caches
    "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".gradle", ".turbo", ".parcel-cache", ".vite",
    ".zig-cache",
    // Logs
    "log", "logs",
];

#[rustfmt::skip]
const FILES: &[&str] = &[
    "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "packages.lock.json", "Package.resolved",
    "go.sum", "go.work.sum", ".terraform.lock.hcl", ".pnp.cjs", ".eslintcache", "nohup.out",
];

#[rustfmt::skip]
const FILE_ENDINGS: &[&str] = &[
    ".log", ".lock", ".lockb", ".lockfile", ".min.js", ".min.css", ".js.map", ".mjs.map", ".cjs.map", ".css.map",
    ".ts.map", ".tsbuildinfo", ".pyc", ".class", ".o",
];

/// Whether a directory of this name holds logs, dependencies or build output.
pub fn is_generated_directory(name: &str) -> bool {
    DIRECTORIES.contains(&name) || name.ends_with(".egg-info") || name.starts_with("cmake-build-")
}

/// Whether a file of this name is a log, a lock file or build output.
pub fn is_generated_file(name: &str) -> bool {
    let is_rotated_log =
        || name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-').ends_with(".log.");
    FILES.contains(&name) || FILE_ENDINGS.iter().any(|ending| name.ends_with(ending)) || is_rotated_log()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logs_and_lock_files_are_generated_but_secrets_are_not() {
        for name in ["app.log", "app.log.1", "app.log.2027-01-04", "yarn.lock", "package-lock.json"] {
            assert!(is_generated_file(name), "{name}");
        }
        for name in [".env", "login.json", "app.log.key", "catalog", "terraform.tfstate"] {
            assert!(!is_generated_file(name), "{name}");
        }
    }
}
