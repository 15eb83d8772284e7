//! Where the things in a TOML text stand, and changes to its lines that touch no other byte.

mod layout;
mod lines;
