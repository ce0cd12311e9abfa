//! The ways in which a platform may read a path.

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
pub enum Start {
    /// `x`
    Here,
    /// `/x`, on the working directory's volume.
    Top,
    /// `C:\x` or `\\server\share\x`
    Volume(String),
    /// `C:x`
    HereOn(String),
}

impl Start {
    pub fn volume(&self) -> Option<&str> {
        if let Self::Volume(volume) | Self::HereOn(volume) = self { Some(volume) } else { None }
    }

    pub fn is_relative(&self) -> bool {
        matches!(self, Self::Here | Self::HereOn(_))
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
            Platform::Windows => windows::clean(windows::split(path)?),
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
            let verbatim = windows::split(path)?;
            readings.extend(windows::behind_drive_share(&readings[0]));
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

    pub(super) fn split(path: &'a str, separators: &[char]) -> Self {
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
        path.get(..2).is_some_and(windows::is_drive) && path[2..].starts_with(['/', '\\'])
    }
}
