//! A campaign's log as a table to edit.
//!
//! The log is found from the scenario's text alone, so that a row for which the scenario is refused
//! can be mended here.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::form_words;
use super::outline::Outline;
use super::path::{with_index, with_key};
use super::stamp::stamp;
use super::work::Work;
use super::work_folder::WorkFolder;
use crate::commands::Files;
use crate::commands::log_update::{LogChange, LogUpdate};
use crate::error::{Error, Result};
use crate::input::csv_style::CsvStyle;
use crate::scenario::campaign::TABLE;
use crate::scenario::campaign::log::{LOG, LogFile};
use crate::scenario::roster::{CellPosition, RowChanges};
use crate::words::with_stop;

/// Of a longer log, only the last so many rows are shown.
const MOST_ROWS: usize = 500;
const INLINE: &str = "The log is written in the scenario, so its rows are edited under Text. \
    Only a CSV file can be recorded in.";
const IN_WORKBOOK: &str = "The log is a workbook, so its rows are edited in a spreadsheet. \
    Only a CSV file can be recorded in.";

#[derive(Deserialize)]
pub struct LogEdit {
    /// Its position among the scenario's campaigns.
    campaign: usize,
    /// Of the log that the page was shown.
    stamp: String,
    changes: RowChanges,
}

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

fn stamp_of(log: &LogFile) -> String {
    stamp(log.bytes.as_ref().map_or(&[][..], |bytes| bytes))
}

/// Its `kind` is "none", with a name for a new one; "file", with its rows; or "other", with a remark.
/// The `error` is the scenario's, which may be about one of those rows.
pub fn describe(
    folder: &WorkFolder,
    saved: &Files,
    work: &Work,
    campaign: usize,
    error: Option<&Error>,
) -> Value {
    let described = match NamedLog::of(saved, work, campaign) {
        Ok(NamedLog::None) => {
            let name = folder.unused_log_name(&work.scenario.name);
            Ok(json!({ "kind": "none", "name": name }))
        }
        Ok(NamedLog::Inline) => Ok(remark(INLINE)),
        Ok(NamedLog::File(log)) if log.is_workbook() => Ok(remark(IN_WORKBOOK)),
        Ok(NamedLog::File(log)) => rows(&log, error),
        Err(error) => Err(error),
    };
    described.unwrap_or_else(|error| {
        let why = form_words::message(&error, &folder.path);
        remark(&format!("The log cannot be shown. {}", with_stop(&why)))
    })
}

fn remark(text: &str) -> Value {
    json!({ "kind": "other", "remark": text })
}

fn rows(log: &LogFile, error: Option<&Error>) -> Result<Value> {
    let rows = log.row_texts()?;
    let first = rows.len().saturating_sub(MOST_ROWS);
    Ok(json!({
        "kind": "file",
        "name": log.path.to_string_lossy(),
        "stamp": stamp_of(log),
        "columns": log.keys(),
        "first": first,
        "rows": rows[first..],
        "faulty_cell": error.and_then(|error| log.cell_at(error.place.as_ref()?)),
    }))
}

/// Writes the log, unless it has changed since it was shown, or the scenario would then be refused.
pub fn save(work: &Work, folder: &WorkFolder, edit: &LogEdit) -> Result<Value> {
    let saved = folder.files();
    let log = match NamedLog::of(&saved, work, edit.campaign)? {
        NamedLog::File(log) if stamp_of(&log) == edit.stamp => log,
        _ => {
            return Err(Error::input(
                "the log has changed since it was shown, and is left as it is; \
                 discard your changes to see it",
            ));
        }
    };
    let style = work
        .load(&saved)
        .ok()
        .and_then(|scenario| scenario.settings.csv_style);
    let change = LogChange {
        log: &log,
        path: &folder.log_path(&log.path)?,
        rows: &edit.changes,
        style: style.unwrap_or(CsvStyle::Standard),
    };
    match LogUpdate::of(&change, &saved, |files| work.load(files)) {
        Ok(update) => update.write().map(|()| json!({ "fault": null })),
        Err(error) => {
            let cell = cell_in_refused_log(&error, &log, &saved, work, edit.campaign);
            Ok(json!({ "fault": refusal(&error, cell.is_some()), "faulty_cell": cell }))
        }
    }
}

/// The refused log was never written, but an `error` about it holds its text.
fn cell_in_refused_log(
    error: &Error,
    log: &LogFile,
    saved: &Files,
    work: &Work,
    campaign: usize,
) -> Option<CellPosition> {
    let place = error.place.as_ref()?;
    let with_refused = saved.with_text(&log.path, &place.source.text);
    match NamedLog::of(&with_refused, work, campaign) {
        Ok(NamedLog::File(refused)) => refused.cell_at(place),
        _ => None,
    }
}

fn refusal(error: &Error, is_marked: bool) -> String {
    let why = with_stop(&form_words::message(error, "".as_ref()));
    match &error.place {
        _ if is_marked => format!("Not saved. {why} The place is marked in the table."),
        Some(place) => format!(
            "Not saved. {why} See line {} of {}.",
            place.line_number(),
            place.source.name
        ),
        None => format!("Not saved. {why}"),
    }
}
