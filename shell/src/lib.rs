//! Guards a shell: what a command does to files, and what of its output must be withheld.
