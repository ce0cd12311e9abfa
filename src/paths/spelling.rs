//! The ways in which a platform may read a path.

use super::start::Start;
use super::windows;
use crate::error::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Posix,
    Windows,
    /// `\` is judged both as a character and as a separator.
    Unknown,
}

impl Platform {
    /// The platform that an absolute path looks like.
    pub fn of(path: &str) -> Self {
        if Spelling::starts_with_drive(path) || path.starts_with("\\\\") {
            Self::Windows
        } else {
            Self::Posix
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling<'a> {
    pub start: Start,
    /// Never empty and never `.`; `..` is kept, since what it means turns on links.
    pub names: Vec<&'a str>,
    pub marks_directory: bool,
    /// The `:stream` after the last name on Windows.
    pub stream: &'a str,
}

impl<'a> Spelling<'a> {
    /// The reading that is opened.
    pub fn parse(path: &'a str, platform: Platform) -> Result<Self, Error> {
        match platform {
            Platform::Windows => Self::as_typed_on_windows(path)?.cleaned(),
            Platform::Posix | Platform::Unknown => Ok(Self::split(path, &['/'])),
        }
    }

    /// Every reading that some program might open, starting with that of [`Self::parse`].
    pub fn readings(path: &'a str, platform: Platform) -> Result<Vec<Self>, Error> {
        let mut readings = vec![Self::parse(path, platform)?];
        if platform == Platform::Unknown && path.contains('\\') {
            readings.push(Self::with_either_separator(path));
        }
        if platform == Platform::Windows {
            let verbatim = Self::as_typed_on_windows(path)?;
            let drive = readings[0].start.volume().and_then(windows::drive_behind_share);
            readings.extend(drive.map(|drive| Self { start: Start::Volume(drive), ..readings[0].clone() }));
            if verbatim.names != readings[0].names && !verbatim.names.iter().any(|name| name.contains(':')) {
                readings.push(verbatim);
            }
        }
        Ok(readings)
    }

    /// The volume, which is empty for `/`, and the names.
    pub fn parse_absolute(path: &'a str, platform: Platform) -> Result<(String, Vec<&'a str>), Error> {
        let spelling = Self::parse(path, platform)?;
        if spelling.start.is_relative() {
            return Err(Error::invalid_path(format!("\"{path}\" is not an absolute path")));
        }
        Ok((spelling.start.volume().unwrap_or_default().to_owned(), spelling.names))
    }

    pub fn with_either_separator(path: &'a str) -> Self {
        Self::split(path, &['/', '\\'])
    }

    fn as_typed_on_windows(path: &'a str) -> Result<Self, Error> {
        Ok(match windows::volume_and_rest(path)? {
            Some((start, rest)) => Self { start, ..Self::with_either_separator(rest) },
            None => Self::with_either_separator(path),
        })
    }

    fn cleaned(mut self) -> Result<Self, Error> {
        for name in &mut self.names {
            (*name, self.stream) = windows::name_and_stream(name)?;
        }
        Ok(self)
    }

    fn split(path: &'a str, separators: &[char]) -> Self {
        let last = path.rsplit(separators).next().unwrap_or_default();
        Self {
            start: if path.starts_with(separators) { Start::Top } else { Start::Here },
            names: path.split(separators).filter(|name| !matches!(*name, "" | ".")).collect(),
            marks_directory: matches!(last, "" | "." | ".."),
            stream: "",
        }
    }

    /// Cancels each `..` against the name before it. Also says how many had none.
    pub fn without_dots<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> (usize, Vec<S>) {
        let (mut above, mut kept) = (0, Vec::new());
        for name in names {
            if name.as_ref() != ".." {
                kept.push(name);
            } else if kept.pop().is_none() {
                above += 1;
            }
        }
        (above, kept)
    }

    pub fn starts_with_drive(path: &str) -> bool {
        windows::starts_with_drive(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn readings(path: &str, platform: Platform) -> Vec<String> {
        let show =
            |it: &Spelling| format!("{}|{}", it.start.volume().unwrap_or_default(), it.names.join("|"));
        Spelling::readings(path, platform).unwrap().iter().map(show).collect()
    }

    #[test]
    fn a_backslash_is_read_as_each_platform_may_read_it() {
        assert_eq!(readings(r"a\b", Platform::Posix), [r"|a\b"]);
        assert_eq!(readings(r"a\b", Platform::Unknown), [r"|a\b", "|a|b"]);
        assert_eq!(readings(r"a.\b:s", Platform::Windows), ["|a|b"]);
    }

    #[test]
    fn a_share_may_be_a_drive_and_a_device_is_refused() {
        assert_eq!(readings(r"\\?\UNC\pc\\c$\a", Platform::Windows), [r"\\pc\c$|a", "c:|a"]);
        for path in [r"\\.\COM1", r"\\pc", r"\\pc\..\a"] {
            assert!(Spelling::parse(path, Platform::Windows).is_err(), "{path}");
        }
    }
}
