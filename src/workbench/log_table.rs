//! Where a campaign's log is, and whether it can be recorded in.

use std::path::Path;

use serde_json::{Value, json};

use super::outline::Outline;
use super::path::{with_index, with_key};
use super::work::Work;
use super::work_folder::WorkFolder;
use crate::commands::Files;
use crate::error::Result;
use crate::scenario::campaign::TABLE;
use crate::scenario::campaign::log::{LOG, LogFile};

const INLINE: &str = "The log is written in the scenario, so its rows are edited under Text. \
    Only a CSV file can be recorded in.";
const IN_WORKBOOK: &str = "The log is a workbook, so its rows are edited in a spreadsheet. \
    Only a CSV file can be recorded in.";

/// How a campaign's table names its log.
enum NamedLog {
    None,
    Inline,
    File(LogFile),
}

impl NamedLog {
    fn of(saved: &Files, work: &Work, campaign: usize) -> Result<Self> {
        let outline = Outline::of(&work.scenario.text)?;
        let table = with_index(&with_key(&[], TABLE), campaign);
        let path = with_key(&table, LOG);
        if let Some(group) = outline.rosters.iter().find(|group| group.path == path) {
            let scenario = Path::new(&work.scenario.name);
            let file = LogFile::named_in(scenario, group.reference.clone(), saved.cache())?;
            return Ok(Self::File(file));
        }
        let mut tables = outline.tables.iter();
        let is_inline = tables.any(|found| found.path == table && found.has_group(LOG));
        Ok(if is_inline { Self::Inline } else { Self::None })
    }
}

/// Its `kind` is "none", with a name for a new one; "file", with its name; or "other", with a remark.
pub fn describe(folder: &WorkFolder, saved: &Files, work: &Work, campaign: usize) -> Value {
    let described = match NamedLog::of(saved, work, campaign) {
        Ok(NamedLog::None) => {
            let name = folder.unused_log_name(&work.scenario.name);
            Ok(json!({ "kind": "none", "name": name }))
        }
        Ok(NamedLog::Inline) => Ok(remark(INLINE)),
        Ok(NamedLog::File(log)) if log.is_workbook() => Ok(remark(IN_WORKBOOK)),
        Ok(NamedLog::File(log)) => {
            Ok(json!({ "kind": "file", "name": log.path.to_string_lossy() }))
        }
        Err(error) => Err(error),
    };
    described.unwrap_or_else(|error| remark(&format!("The log cannot be shown: {error}.")))
}

fn remark(text: &str) -> Value {
    json!({ "kind": "other", "remark": text })
}
