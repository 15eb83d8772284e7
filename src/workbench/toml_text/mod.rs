//! Changing one thing in a TOML text, and no other byte of it.
//!
//! The text is never written anew from its values, which would reorder dotted keys and lose comments
//! and line ends. Each change finds its own bytes in the text's [`layout`], and replaces only those.

mod edit;
mod insert;
mod layout;
mod lines;
#[cfg(test)]
mod tests;

pub use edit::TomlText;
