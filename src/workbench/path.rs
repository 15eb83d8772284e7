//! The place of a value in a TOML text, such as `["training", 0, "length"]`.

use serde::{Deserialize, Serialize};
use serde_json::json;

/// One step of a path: a key, perhaps dotted, or a position among tables.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum PathStep {
    Key(String),
    Index(usize),
}

pub fn with_key(path: &[PathStep], key: &str) -> Vec<PathStep> {
    [path, &[PathStep::Key(key.to_owned())]].concat()
}

pub fn with_index(path: &[PathStep], index: usize) -> Vec<PathStep> {
    [path, &[PathStep::Index(index)]].concat()
}

/// A path as JSON, by which the page looks its value up.
pub fn path_key(path: &[PathStep]) -> String {
    json!(path).to_string()
}
