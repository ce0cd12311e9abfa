//! Joins and splits paths as text. Links and `..` are left for the guard to resolve.

use crate::generated::{is_generated_directory, is_generated_file};

/// The longest path that Linux opens. Nothing is worked out from a longer one.
pub const MAX_PATH_BYTES: usize = 4096;

/// Where a command runs. Its paths are absolute, and are spelled with `/` on every platform.
#[derive(Clone, Debug)]
pub struct Place {
    /// The guard's working directory.
    pub(crate) base: String,
    /// The command's.
    pub(crate) cwd: String,
    pub(crate) home: Option<String>,
    pub(crate) is_windows: bool,
    /// To the guard a leading `/` means `base`, which to a command it does not.
    pub has_virtual_root: bool,
}

impl Place {
    /// `base` is the guard's working directory, and `cwd` may be relative to it.
    pub fn new(base: &str, cwd: &str, home: Option<&str>) -> Self {
        let is_windows = !base.starts_with('/');
        let mut place =
            Self { base: String::new(), cwd: String::new(), home: None, is_windows, has_virtual_root: false };
        place.base = place.join("", base);
        place.cwd = place.join(&place.base, cwd);
        place.home = home.map(|home| place.join(&place.base, home));
        place
    }

    /// `path` as seen from `directory`, without `.` names or repeated and final slashes.
    pub(crate) fn join(&self, directory: &str, path: &str) -> String {
        let path = if self.is_windows { &windows_spelling(path) } else { path };
        let (start, rest) = match path.as_bytes() {
            [b'/', b'/', ..] if self.is_windows => ("/", path),
            [_, b':', ..] if self.is_windows => path.split_at(2),
            [b'/', ..] => ("", path),
            _ => (directory.trim_end_matches('/'), path),
        };
        let mut joined = start.to_owned();
        for name in rest.split('/').filter(|name| !matches!(*name, "" | ".")) {
            joined.push('/');
            joined.push_str(name);
        }
        if !joined.contains('/') {
            joined.push('/');
        }
        joined
    }

    /// How the guard is asked about an absolute path.
    pub(crate) fn for_guard(&self, path: &str) -> String {
        match (below(&self.base, path), path.split_once('/')) {
            (Some(rest), _) => format!(".{rest}"),
            (None, Some((_, from_top))) if self.has_virtual_root => {
                "../".repeat(self.base.matches('/').count()) + from_top
            }
            (None, _) => path.to_owned(),
        }
    }

    /// Whether a file is a log, a lock file, a dependency or build output.
    pub(crate) fn is_generated(&self, path: &str) -> bool {
        let shared = path.split('/').zip(self.base.split('/')).take_while(|(a, b)| a == b).count();
        let (directory, name) = path.rsplit_once('/').unwrap_or(("", path));
        is_generated_file(name) || directory.split('/').skip(shared).any(is_generated_directory)
    }
}

/// Git Bash spells `C:\x` as `/c/x`.
fn windows_spelling(path: &str) -> String {
    let path = path.replace('\\', "/");
    match path.as_bytes() {
        [b'/', drive] | [b'/', drive, b'/', ..] if drive.is_ascii_alphabetic() => {
            format!("{}:{}", drive.to_ascii_uppercase() as char, &path[2..])
        }
        _ => path,
    }
}

/// What follows `directory` in `path`: nothing, or a slash and names.
pub fn below<'a>(directory: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(directory.trim_end_matches('/')).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

pub fn child(directory: &str, name: &str) -> String {
    [directory.trim_end_matches('/'), "/", name].concat()
}

pub fn file_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}

/// `None` at the top of the disk.
pub fn parent(path: &str) -> Option<&str> {
    let (start, name) = path.rsplit_once('/')?;
    (!name.is_empty()).then(|| if start.contains('/') { start } else { &path[..=start.len()] })
}

/// Takes out each `..` with the name before it, as `cd` does.
pub fn without_dots(path: &str) -> String {
    let mut names: Vec<&str> = Vec::new();
    for name in path.split('/') {
        if name != ".." {
            names.push(name);
        } else if names.len() > 1 {
            names.pop();
        }
    }
    if names.len() == 1 {
        names.push("");
    }
    names.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_keeps_parent_names_for_the_guard() {
        let place = Place::new("/p", "a/./b/", None);
        assert_eq!(place.join(&place.cwd, "..//x"), "/p/a/b/../x");
        assert_eq!(place.join(&place.cwd, "/"), "/");
        assert_eq!(without_dots("/p/a/../../.."), "/");
        assert_eq!([place.for_guard("/p/~"), place.for_guard("/pq")], ["./~", "/pq"]);
    }

    #[test]
    fn windows_paths_may_be_spelled_as_git_bash_does() {
        let place = Place::new(r"C:\p", r"a\b", None);
        assert_eq!(place.cwd, "C:/p/a/b");
        assert_eq!(place.for_guard(&place.join(&place.cwd, "/c/p/.env")), "./.env");
        assert_eq!([parent("C:/p"), parent("C:/")], [Some("C:/"), None]);
    }

    #[test]
    fn a_project_inside_a_build_directory_is_not_generated() {
        let place = Place::new("/build/p", ".", None);
        assert!(!place.is_generated("/build/p/.env") && place.is_generated("/build/p/dist/a.js"));
    }
}
