//! Gives a campaign the skills that its cast names, as after a party is brought in from a spreadsheet.
//!
//! Reading a scenario stops at the first skill that it lacks, so they are found one reading at a time.

use super::fault::Fault;
use super::path::{PathStep, with_index, with_key};
use super::toml_text::TomlText;
use super::work::Work;
use crate::commands::Files;
use crate::error::Result;
use crate::scenario::roster::LABEL;

/// Each costs a reading. If there are more, the page offers to add those too.
const MOST_AT_ONCE: usize = 100;

/// Adds them to the skills at the path `list`, in the `text` of the `work`'s scenario.
pub fn add(text: &mut TomlText, list: &[PathStep], work: &Work, saved: &Files) -> Result<()> {
    let mut work = work.clone();
    let mut added = Vec::new();
    while added.len() < MOST_AT_ONCE {
        text.as_str().clone_into(&mut work.scenario.text);
        let Err(error) = work.load(saved) else { break };
        let Some(skill) = Fault::new(&error, &work, "".as_ref()).missing_skill else {
            break;
        };
        // The user has been shown the first. A later one that may be a slip is shown before it is added.
        let may_be_slip = skill.is_near_another && !added.is_empty();
        if may_be_slip || skill.list != list || added.contains(&skill.label) {
            break;
        }
        let row = with_index(list, text.add(list)?);
        text.set(&with_key(&row, LABEL), Some(skill.label.as_str().into()))?;
        added.push(skill.label);
    }
    Ok(())
}
