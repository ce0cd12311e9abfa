//! An absolute path, as its volume and names.

use super::spelling::{Platform, Spelling};
use crate::error::Error;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Absolute {
    /// Empty for `/`.
    pub volume: String,
    /// They may hold `..`, since what that means turns on links.
    pub names: Vec<String>,
}

impl Absolute {
    pub fn parse(path: &str, platform: Platform) -> Result<Self, Error> {
        let (volume, names) = Spelling::parse_absolute(path, platform)?;
        Ok(Self { volume, names: names.into_iter().map(str::to_owned).collect() })
    }

    /// Where `path` leads from here, by its names alone.
    pub fn join(&self, path: &str, platform: Platform) -> Result<Self, Error> {
        if path.contains('\0') {
            return Err(Error::invalid_path("it has a NUL"));
        }
        let spelling = Spelling::parse(path, platform)?;
        let volume = spelling.start.volume().unwrap_or(&self.volume).to_owned();
        let continues = spelling.start.is_relative() && volume.eq_ignore_ascii_case(&self.volume);
        let above = self.names.iter().map(String::as_str).filter(|_| continues);
        Ok(Self { volume, names: above.chain(spelling.names).map(str::to_owned).collect() })
    }

    /// With each `..` cancelled against the name before it.
    pub fn without_dots(self) -> Self {
        Self { names: Spelling::without_dots(self.names).1, ..self }
    }

    /// With `/` between its names, which every platform reads.
    pub fn with_slashes(&self) -> String {
        format!("{}/{}", self.volume, self.names.join("/"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_joined_on_its_own_volume() {
        let cwd = Absolute::parse("C:\\a\\b", Platform::Windows).unwrap();
        let joined = |path| cwd.join(path, Platform::Windows).unwrap().without_dots().with_slashes();
        assert_eq!(["..\\x", "\\x", "c:x", "D:x"].map(joined), ["C:/a/x", "C:/x", "c:/a/b/x", "D:/x"]);
    }
}
