//! `sheet`: the rules in force as a handout to print.

use std::path::Path;

use super::{Answer, Files};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::render::handout::{Format, SIGNATURE};
use crate::render::single::SingleFile;
use crate::report::sheet;
use crate::scenario::overrides::Overrides;

/// Endings that promise a kind of file that a sheet cannot be.
const OTHER_FORMATS: [&str; 6] = ["pdf", "xlsx", "docx", "ods", "odt", "png"];

pub struct SheetRequest {
    pub rules: Overrides,
    /// None to go by the file's name.
    pub format: Option<Format>,
}

/// With no `destination`, the sheet is only in the answer's JSON.
pub fn answer(request: &SheetRequest, files: &Files, destination: Option<&Path>) -> Result<Answer> {
    let handout = sheet::handout(&files.rules(&request.rules)?);
    let document = Document {
        json: serde_json::json!(handout),
        ..Document::default()
    };
    let Some(path) = destination else {
        return Ok(Answer::new(document));
    };

    let format = request.format.or(format_by_name(path)?);
    let format = format.unwrap_or(Format::Html);
    let advice = match format {
        Format::Html => " Open it in a browser and print it: each game takes one page.",
        _ => "",
    };
    let file = SingleFile {
        command: "sheet",
        noun: "a sheet",
        signature: SIGNATURE,
        text: &format.render(&handout)?,
        advice,
    };
    Ok(Answer::with_files(document, file.write(path)?))
}

fn format_by_name(path: &Path) -> Result<Option<Format>> {
    let extension = path.extension().unwrap_or_default();
    let ends_in = |ending: &str| extension.eq_ignore_ascii_case(ending);
    if OTHER_FORMATS.into_iter().any(ends_in) {
        return Err(Error::input(
            "a sheet is .html, .md or .csv; for a PDF, open the .html in a browser and print it",
        ));
    }
    let mut formats = Format::ALL.iter().copied();
    Ok(formats.find(|format| ends_in(format.extension()) || ends_in(format.word())))
}
