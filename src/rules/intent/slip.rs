//! The ways in which a line can be written so that git does not take it as it was meant.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    LineEnd,
    Whitespace,
    /// A direction mark or the like, inside the pattern.
    Invisible,
    /// `x # why`
    Comment,
    /// `x #why`
    TightComment,
    Bullet,
    /// Several patterns on one line.
    List,
    Quotes,
    /// `*.(pem|key)`
    Alternatives,
    Regex,
    Include,
    Braces,
    /// An absolute path or `~/x` that leads into the file's directory.
    Absolute,
    /// One that does not, or of which that is not known.
    Outside,
    Markdown,
    Backslash,
    DotSlash,
    Brackets,
}

impl Slip {
    /// Whether the meaning is so sure that a `!` line may reveal by it.
    pub fn may_reveal(self) -> bool {
        matches!(self, Self::Comment | Self::DotSlash)
    }
}

/// A slip that was found in a pattern, and what the pattern was meant to say.
#[derive(Debug, PartialEq, Eq)]
pub struct Correction {
    pub slip: Slip,
    /// Every plausible meaning, git's own included if it is one. Empty if the meaning is unclear.
    pub meant: Vec<String>,
}

impl Correction {
    pub fn to(slip: Slip, meant: impl Into<String>) -> Self {
        Self { slip, meant: vec![meant.into()] }
    }

    pub fn unclear(slip: Slip) -> Self {
        Self { slip, meant: Vec::new() }
    }
}
