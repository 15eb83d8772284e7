//! The commented rules file that travels inside the program.

use crate::error::Source;
use crate::input::tree::{Entry, Node};

pub const DEFAULT_FILE: &str = include_str!("default.toml");

/// The file's rule keys with their values, in its order.
pub fn default_entries() -> Vec<Entry> {
    let source = Source::new("built-in rules", DEFAULT_FILE);
    let mut entries =
        Node::read(&source, |node| node.flattened(&[])).expect("the built-in rules are TOML");
    entries.retain(|entry| entry.key != "format" && !entry.is_empty_table());
    entries
}

/// What the built-in file says of a key: the nearest comment line above it. So each comment in
/// that file is one line long.
pub fn help(entry: &Entry) -> String {
    let mut above = DEFAULT_FILE[..entry.place.span.start].lines().rev();
    above
        .find_map(|line| line.strip_prefix("# "))
        .unwrap_or_default()
        .to_owned()
}
