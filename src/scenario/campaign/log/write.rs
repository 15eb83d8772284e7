//! A log's file with some rows changed, in the encoding and the columns that it has.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::columns::{self, AWARD, FOR_THE_RECORD, LEARNED};
use super::file::LogFile;
use crate::error::{Error, Result};
use crate::input::csv_style::CsvStyle;
use crate::input::typed;
use crate::scenario::file::{self, Bytes, FileCache};
use crate::scenario::roster::{Roster, RowChanges, RowTexts};

const WORKBOOK_ENDINGS: [&str; 5] = ["xlsx", "xlsm", "xlsb", "xls", "ods"];
const BYTE_ORDER_MARK: &str = "\u{feff}";

impl LogFile {
    pub fn is_workbook(&self) -> bool {
        match &self.bytes {
            Some(bytes) if !bytes.is_empty() => file::is_workbook(bytes),
            _ => WORKBOOK_ENDINGS.iter().any(|ending| self.ends_in(ending)),
        }
    }

    fn ends_in(&self, ending: &str) -> bool {
        let extension = self.path.extension().unwrap_or_default();
        extension.eq_ignore_ascii_case(ending)
    }

    /// The file's bytes after these `changes`. One with no header yet gets it in this `style`.
    pub fn bytes_with(&self, changes: &RowChanges, style: CsvStyle) -> Result<Vec<u8>> {
        if self.is_workbook() {
            return Err(self.reference.place.error(
                "this log is a workbook, and Tutelage writes only CSV; \
                 save its sheet as CSV and name that file here, or type the rows yourself",
            ));
        }
        let bytes = match (&self.roster, &self.bytes) {
            (Some(_), Some(bytes)) => Arc::clone(bytes),
            _ => self.with_header(style)?,
        };
        let served = Arc::clone(&bytes);
        let roster = Roster::open(
            &self.reference,
            &columns::vocabulary(),
            &self.path,
            &FileCache::with(move |_| Ok(Arc::clone(&served))),
            &Default::default(),
        )?;
        for row in &changes.added {
            require_columns(&roster, row)?;
        }
        Ok(encoded_like(&bytes, &roster.text_with(changes)?))
    }

    /// A file that is blank or missing, with a header of every column.
    fn with_header(&self, style: CsvStyle) -> Result<Bytes> {
        let separator = match style {
            _ if self.ends_in("tsv") => "\t",
            CsvStyle::ExcelEu => ";",
            CsvStyle::Standard | CsvStyle::Excel => ",",
        };
        let before = match &self.bytes {
            Some(bytes) if !bytes.is_empty() => bytes.as_slice(),
            _ if style == CsvStyle::Standard => &[],
            _ => BYTE_ORDER_MARK.as_bytes(),
        };
        let blank = file::decoded(String::new(), before)?;
        let text = format!("{}{}\n", blank.text, columns::ALL.join(separator));
        Ok(encoded_like(before, &text).into())
    }
}

/// Refuses a `row` that would be read back as another, for lack of a column.
fn require_columns(roster: &Roster, row: &RowTexts) -> Result<()> {
    for (key, text) in row {
        let goes_without_saying = match key.as_str() {
            _ if text.trim().is_empty() => true,
            AWARD => text == "0",
            LEARNED => typed::yes_no(text).is_ok_and(|is_learned| is_learned),
            key => FOR_THE_RECORD.contains(&key),
        };
        if !goes_without_saying && !roster.has_key(key) {
            let why = format!("the new rows need a column headed \"{key}\"; add one to the log");
            return Err(Error::input(why).at(&roster.place(0)));
        }
    }
    Ok(())
}

/// The `text` in the encoding of an `earlier` file, with its byte-order mark if it has one.
fn encoded_like(earlier: &[u8], text: &str) -> Vec<u8> {
    let Some((encoding, _)) = Encoding::for_bom(earlier) else {
        return text.into();
    };
    let text = format!("{BYTE_ORDER_MARK}{text}");
    // encoding_rs reads UTF-16, but does not write it.
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.into()
    }
}
