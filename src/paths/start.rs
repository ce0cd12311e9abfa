//! Where a spelled path's names are counted from.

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
