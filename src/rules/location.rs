//! Where an ignore file is.

/// What gives a pasted absolute path or `~/x` its meaning.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    /// The absolute paths of the file's directory: the real one, and any by way of links. Empty if unknown.
    pub directories: Vec<String>,
    pub home: Option<String>,
}
