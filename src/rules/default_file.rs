//! The commented rules file that travels inside the program.

use crate::error::Source;
use crate::input::tree::{Entry, Node};

pub const DEFAULT_FILE: &str = include_str!("default.toml");

pub fn default_entries() -> Vec<Entry> {
    let entries = Node::read(&Source::new("built-in rules", DEFAULT_FILE), |node| {
        node.flattened(&[])
    });
    entries
        .expect("the built-in rules are TOML")
        .into_iter()
        .filter(|entry| entry.key != "format" && !entry.is_empty_table())
        .collect()
}

/// What the built-in file says of a key: the nearest comment above it.
pub fn help(entry: &Entry) -> String {
    let mut above = DEFAULT_FILE[..entry.place.span.start].lines().rev();
    above
        .find_map(|line| line.strip_prefix("# "))
        .unwrap_or_default()
        .to_owned()
}
