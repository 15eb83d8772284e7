//! A workbook's cells written out as CSV, each as it is shown but with all its digits.

use std::sync::Arc;

use calamine::{DataRef, Dimensions, ExcelDateTime};

use super::errors::{damaged, too_large};
use super::number_format::{CellFormat, NumberFormat};
use crate::error::{Error, Result, Source};
use crate::input::typed;
use crate::scenario::file::MOST_BYTES;
use crate::scenario::roster::find_header::MOST_TITLE_ROWS;
use crate::scenario::roster::layout::{Area, Layout, MOST_COLUMNS, Mark, Position, UNCALCULATED};
use crate::scenario::roster::sheet::Sheet;

pub const MOST_CELLS: usize = 5_000_000;
const MOST_ROWS: usize = 1 << 20;
/// How much text is enough to look for a header in.
const TOP_BYTES: usize = 1 << 20;

/// How much of a sheet is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Enough to find its header.
    Top,
    Whole,
}

/// What one cell holds.
#[derive(Clone, Copy)]
pub enum Content<'a> {
    Empty,
    Text(&'a str),
    Number(f64, &'a NumberFormat),
    Flag(bool),
    Date(ExcelDateTime),
    Duration {
        days: f64,
    },
    /// A formula whose result was never stored.
    Uncalculated,
}

pub struct Transcript {
    extent: Extent,
    text: String,
    /// Of the last cell written.
    position: Position,
    cells: usize,
    pub layout: Layout,
}

impl Transcript {
    pub fn new(extent: Extent) -> Self {
        Self {
            extent,
            text: String::new(),
            position: Position::default(),
            cells: 0,
            layout: Layout::default(),
        }
    }

    /// Whether there is any use in reading on to this row.
    pub fn wants(&self, row: usize) -> bool {
        self.extent == Extent::Whole || row <= MOST_TITLE_ROWS && self.text.len() < TOP_BYTES
    }

    /// Adds a cell as `calamine` gives it.
    pub fn add_data(
        &mut self,
        position: Position,
        data: &DataRef<'_>,
        format: &CellFormat,
    ) -> Result<()> {
        let is_hidden = match data {
            DataRef::Empty | DataRef::Error(_) => false,
            DataRef::Int(_) | DataRef::Float(_) | DataRef::DateTime(_) => format.hides_numbers,
            _ => format.hides_text,
        };
        if is_hidden {
            self.layout.hide_cell(position);
        }
        let content = match data {
            DataRef::Empty => Content::Empty,
            DataRef::Int(number) => Content::Number(*number as f64, &format.number),
            DataRef::Float(number) => Content::Number(*number, &format.number),
            DataRef::Bool(flag) => Content::Flag(*flag),
            DataRef::SharedString(text) => Content::Text(text),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                Content::Text(text)
            }
            DataRef::DateTime(date) if date.is_datetime() => Content::Date(*date),
            DataRef::DateTime(duration) => Content::Duration {
                days: duration.as_f64(),
            },
            DataRef::Error(error) => return self.add(position, Content::Text(&error.to_string())),
        };
        self.add(position, content)
    }

    /// Cells must come by row, and then by column.
    pub fn add(&mut self, position: Position, content: Content<'_>) -> Result<()> {
        match content {
            Content::Empty | Content::Text("") => Ok(()),
            Content::Text(text) => {
                if typed::in_thousands(text.trim(), &['.']) {
                    self.layout.mark(position, Mark::TypedAsText);
                }
                self.write(position, text)
            }
            Content::Number(number, NumberFormat::Plain) => {
                self.write(position, &as_shown(number).to_string())
            }
            Content::Number(number, NumberFormat::Percentage) => {
                self.write(position, &format!("{}%", as_shown(number * 100.0)))
            }
            Content::Number(number, NumberFormat::Unit(unit)) if unit == "%" => {
                self.write(position, &format!("{}%", as_shown(number)))
            }
            Content::Number(number, NumberFormat::Unit(unit)) => {
                self.layout.mark(position, Mark::UnitFromFormat);
                self.write(position, &format!("{} {unit}", as_shown(number)))
            }
            Content::Flag(flag) => self.write(position, if flag { "TRUE" } else { "FALSE" }),
            Content::Date(date) => self.write(position, &date_text(date)),
            Content::Duration { days } => self.write(position, &duration_text(days)),
            Content::Uncalculated => self.write(position, UNCALCULATED),
        }
    }

    pub fn add_merged(&mut self, areas: &[Dimensions]) {
        let areas = areas.iter().map(|area| Area {
            first: area.start.into(),
            last: area.end.into(),
        });
        self.layout.merged.extend(areas);
    }

    fn write(&mut self, position: Position, cell: &str) -> Result<()> {
        self.cells += 1;
        if self.cells > MOST_CELLS {
            return Err(too_large("5,000,000 cells in a sheet"));
        }
        if (self.text.len() + cell.len()) as u64 > MOST_BYTES {
            return Err(too_large("a sheet of 64 MiB as CSV"));
        }
        self.move_to(position)?;
        if b",\"\n\r"
            .iter()
            .any(|special| cell.as_bytes().contains(special))
        {
            self.text.push('"');
            self.text.push_str(&cell.replace('"', "\"\""));
            self.text.push('"');
        } else {
            self.text.push_str(cell);
        }
        Ok(())
    }

    /// Writes the line breaks and commas that come before a cell.
    fn move_to(&mut self, position: Position) -> Result<()> {
        let is_in_order = position > self.position || self.text.is_empty();
        if position.row >= MOST_ROWS || position.column >= MOST_COLUMNS {
            return Err(too_far());
        }
        if !is_in_order {
            return Err(damaged("a cell is out of place"));
        }
        let new_rows = position.row - self.position.row;
        let from_column = if new_rows > 0 {
            0
        } else {
            self.position.column
        };
        self.text.extend(std::iter::repeat_n('\n', new_rows));
        self.text
            .extend(std::iter::repeat_n(',', position.column - from_column));
        self.position = position;
        Ok(())
    }

    pub fn into_sheet(self, name: String) -> Sheet {
        Sheet {
            source: Source::new(name, self.text + "\n"),
            separator: ',',
            layout: Some(Arc::new(self.layout)),
        }
    }
}

pub fn too_far() -> Error {
    too_large("1,048,576 rows and 16,384 columns")
}

/// To the 15 digits that a spreadsheet shows, so that 0.1 * 3 is 0.3.
fn as_shown(number: f64) -> f64 {
    if number.fract() == 0.0 {
        return number;
    }
    format!("{number:.14e}").parse().unwrap_or(number)
}

fn date_text(date: ExcelDateTime) -> String {
    let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
    if hour == 0 && minute == 0 {
        format!("{year}-{month:02}-{day:02}")
    } else if date.as_f64() < 1.0 {
        format!("{hour}:{minute:02}")
    } else {
        format!("{year}-{month:02}-{day:02} {hour}:{minute:02}")
    }
}

/// Whole days are a length. Anything else stays in hours and minutes.
fn duration_text(days: f64) -> String {
    const MINUTES_A_DAY: i64 = 24 * 60;
    let minutes = (days * MINUTES_A_DAY as f64).round() as i64;
    match minutes {
        MINUTES_A_DAY => "1 day".to_owned(),
        1.. if minutes % MINUTES_A_DAY == 0 => format!("{} days", minutes / MINUTES_A_DAY),
        _ => format!("{}:{:02}", minutes / 60, minutes % 60),
    }
}
