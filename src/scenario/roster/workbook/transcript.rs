//! A workbook's cells written out as the text that its export would be.

use std::collections::HashSet;

use calamine::Data;

use crate::error::{Error, Result, Source};
use crate::scenario::file::MOST_BYTES;
use crate::scenario::roster::sheet::{Flaw, FlawKind, MOST_COLUMNS, Sheet};

/// Of all a workbook's sheets that are held at once, from A1 to the last cell of each.
pub const MOST_CELLS: usize = 5_000_000;
const MOST_ROWS: usize = 1 << 20;

/// A row and a column, from 0.
pub type Position = (u32, u32);

/// What `calamine` leaves out of a sheet's values.
#[derive(Default)]
pub struct Looks {
    pub percentages: HashSet<Position>,
    pub flaws: Vec<Flaw>,
}

impl Looks {
    pub fn flag(&mut self, (row, column): Position, kind: FlawKind) {
        self.flaws.push(Flaw {
            row: row as usize,
            column: column as usize,
            kind,
        });
    }

    pub fn merge(&mut self, areas: Vec<calamine::Dimensions>) {
        areas
            .iter()
            .filter(|area| area.end.0 > area.start.0)
            .for_each(|area| self.flag(area.start, FlawKind::MergedDown));
    }
}

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause = crate::words::shortened(&cause.to_string(), 120);
    Error::input(format!(
        "it is damaged, or no .xlsx, .xls or .ods workbook ({cause}); open it in a spreadsheet, and save it again"
    ))
}

pub fn encrypted() -> Error {
    Error::input("it is encrypted; save a copy with no password")
}

/// Whether a number format multiplies by 100. A sign in quotes or after a backslash is only text.
pub fn is_percentage(format: &str) -> bool {
    format
        .replace("\\%", "")
        .replace("_%", "")
        .split('"')
        .step_by(2)
        .any(|code| code.contains('%'))
}

/// To the 15 digits that a spreadsheet shows, so that 0.1 * 3 is 0.3.
fn number(value: f64) -> f64 {
    if value.fract() == 0.0 {
        value
    } else {
        format!("{value:.14e}").parse().unwrap_or(value)
    }
}

pub struct Transcript {
    text: String,
    at: (usize, usize),
    pub looks: Looks,
}

impl Transcript {
    pub fn new(looks: Looks) -> Self {
        Self {
            text: String::new(),
            at: (0, 0),
            looks,
        }
    }

    /// Cells come by row, then column.
    pub fn add(&mut self, position: Position, value: &Data) -> Result<()> {
        let text = match value {
            Data::Empty => return Ok(()),
            Data::Float(_) | Data::Int(_) => {
                let value = calamine::DataType::as_f64(value).unwrap_or_default();
                match self.looks.percentages.contains(&position) {
                    true => format!("{}%", number(value * 100.0)),
                    false => number(value).to_string(),
                }
            }
            Data::Bool(flag) => flag.to_string().to_uppercase(),
            Data::DateTime(date) if date.is_datetime() => match date.to_ymd_hms_milli() {
                (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
                (.., hour, minute, _, _) if date.as_f64() < 1.0 => format!("{hour}:{minute:02}"),
                (year, month, day, hour, minute, ..) => {
                    format!("{year}-{month:02}-{day:02} {hour}:{minute:02}")
                }
            },
            Data::DateTime(time) => {
                let minutes = (time.as_f64() * 1440.0).round() as i64;
                format!("{}:{:02}", minutes / 60, minutes % 60)
            }
            Data::Error(error) => {
                self.looks.flag(position, FlawKind::Error);
                error.to_string()
            }
            text => format!("\"{}\"", text.to_string().replace('"', "\"\"")),
        };
        self.move_to(position)?;
        let bare = text
            .strip_prefix('"')
            .and_then(|text| text.strip_suffix('"'))
            .filter(|bare| !bare.contains([',', '"', '\n', '\r']));
        self.text += bare.unwrap_or(&text);
        match self.text.len() as u64 {
            ..=MOST_BYTES => Ok(()),
            _ => Err(Error::input(
                "its sheet is too large: the limit is 64 MiB as CSV",
            )),
        }
    }

    fn move_to(&mut self, (row, column): Position) -> Result<()> {
        let to = (row as usize, column as usize);
        if to < self.at || to.0 >= MOST_ROWS || to.1 >= MOST_COLUMNS {
            return Err(damaged("a cell is out of place"));
        }
        self.text
            .extend(std::iter::repeat_n('\n', to.0 - self.at.0));
        self.text.extend(std::iter::repeat_n(
            ',',
            to.1 - if to.0 > self.at.0 { 0 } else { self.at.1 },
        ));
        self.at = to;
        Ok(())
    }

    pub fn finish(mut self, name: String) -> Sheet {
        self.looks.flaws.sort_by_key(|flaw| (flaw.row, flaw.column));
        Sheet {
            source: Source::new(name, self.text + "\n"),
            separator: ',',
            flaws: Some(self.looks.flaws.into()),
        }
    }
}
