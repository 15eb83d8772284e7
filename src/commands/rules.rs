//! `rules`: the rules in force, as a commented rules file.

use super::Files;
use crate::error::Result;
use crate::scenario::overrides::Overrides;

/// The answer is the file's text, to be shown just as it is.
pub fn answer(rules: &Overrides, files: &Files) -> Result<String> {
    Ok(files.rules(rules)?.commented())
}
