//! The kinds of access that the guard judges, and the tools that stand for each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Only learns that a path is there, as a listing shows it.
    See,
    /// Opens a file for its contents.
    Read,
    /// Creates or changes a file.
    Write,
    /// Shows what is in a directory.
    List,
    /// Reads a file, or all that is shown below a directory.
    Search,
    /// Makes a directory, as `mkdir -p` does.
    MakeDirectory,
    /// Removes the directory that a path leads to, through any links.
    RemoveDirectory,
    /// Deletes an entry or moves it away. If it is a link, what it leads to stays.
    Remove,
}

impl Access {
    /// Whether the path counts as a directory even if nothing is there.
    pub fn takes_only_directories(self) -> bool {
        matches!(self, Self::List | Self::MakeDirectory | Self::RemoveDirectory)
    }

    pub fn removes(self) -> bool {
        matches!(self, Self::RemoveDirectory | Self::Remove)
    }

    pub fn changes_the_disk(self) -> bool {
        self.removes() || matches!(self, Self::Write | Self::MakeDirectory)
    }
}

pub struct Tool {
    pub name: &'static str,
    pub access: Access,
    /// The argument that holds its path or paths.
    pub argument: &'static str,
}

/// The operations that `check` takes, and that deny rules are derived for.
pub const TOOLS: [Tool; 9] = [
    Tool { name: "list_directory", access: Access::List, argument: "path" },
    Tool { name: "directory_tree", access: Access::List, argument: "path" },
    Tool { name: "search_files_content", access: Access::Search, argument: "path" },
    Tool { name: "read_file", access: Access::Read, argument: "path" },
    Tool { name: "read_multiple_files", access: Access::Read, argument: "paths" },
    Tool { name: "write_file", access: Access::Write, argument: "path" },
    Tool { name: "edit_file", access: Access::Write, argument: "path" },
    Tool { name: "create_directory", access: Access::MakeDirectory, argument: "paths" },
    Tool { name: "remove_directory", access: Access::RemoveDirectory, argument: "paths" },
];
