//! What takes the place of text that is withheld.

pub const PLACEHOLDER: &str = "[hidden by .agentsignore]";

/// What the first pass does with a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Keep,
    /// Puts these bytes and the placeholder in its place, or nothing if the line before became the same.
    Withhold(Vec<u8>),
}
