//! A first look at an .ods workbook: for what `calamine` does not tell, and for sheets that it would blow up in memory.

use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};

use super::transcript::{Looks, MOST_CELLS, damaged};
use crate::error::{Error, Result};
use crate::scenario::roster::sheet::{FlawKind, letters};
use crate::words::{count, quoted};

/// Of all cells, with repeated ones counted each time.
const MOST_TEXT: u64 = 256 << 20;

#[derive(Default)]
struct Scan {
    sheets: Vec<Looks>,
    name: String,
    /// The cell in hand: its first row and column, and how often each repeats.
    at: [u64; 2],
    repeats: [u64; 2],
    /// A formula that has shown no value so far.
    is_bare: bool,
    width: u64,
    /// The cells of the earlier sheets, and of all so far.
    cells: [u64; 2],
    text: u64,
}

fn attribute<'a>(tag: &'a BytesStart<'_>, name: &str) -> Option<std::borrow::Cow<'a, str>> {
    Some(tag.try_get_attribute(name).ok()??.value)
}

fn number(tag: &BytesStart<'_>, name: &str) -> u64 {
    attribute(tag, name)
        .and_then(|text| text.parse::<u64>().ok())
        .unwrap_or(1)
        .min(1 << 24)
}

/// By sheet.
pub fn looks(content: impl BufRead) -> Result<Vec<Looks>> {
    let (mut reader, mut buffer, mut scan) = (
        quick_xml::Reader::from_reader(content),
        Vec::new(),
        Scan::default(),
    );
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => scan.open(&tag)?,
            Event::End(tag) => scan.close(tag.name().0),
            Event::Text(text) => scan.count_text(text.trim().len() as u64)?,
            Event::Eof => return Ok(scan.sheets),
            _ => {}
        }
        buffer.clear();
    }
}

impl Scan {
    fn open(&mut self, tag: &BytesStart<'_>) -> Result<()> {
        match tag.name().0 {
            "table:table" => {
                self.sheets.push(Looks::default());
                self.name = attribute(tag, "table:name")
                    .unwrap_or_default()
                    .into_owned();
                (self.at, self.width, self.cells[0]) = ([0, 0], 0, self.cells[1]);
            }
            "table:table-row" => {
                (self.at[1], self.repeats[0]) = (0, number(tag, "table:number-rows-repeated"))
            }
            "table:table-cell" | "table:covered-table-cell" => return self.cell(tag),
            "text:p" => self.is_bare = false,
            "text:s" => return self.count_text(number(tag, "text:c")),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) {
        match name {
            "table:table-row" => self.at[0] += self.repeats[0],
            "table:table-cell" | "table:covered-table-cell" => {
                if let (true, Some(looks)) =
                    (std::mem::take(&mut self.is_bare), self.sheets.last_mut())
                {
                    looks.flag(
                        (self.at[0] as u32, self.at[1] as u32),
                        FlawKind::Uncalculated,
                    );
                }
                self.at[1] += self.repeats[1];
            }
            _ => {}
        }
    }

    fn cell(&mut self, tag: &BytesStart<'_>) -> Result<()> {
        self.repeats[1] = number(tag, "table:number-columns-repeated");
        let (kind, formula) = (
            attribute(tag, "office:value-type"),
            attribute(tag, "table:formula"),
        );
        if kind.is_none() && formula.is_none() && !tag.contains("value=") {
            return Ok(());
        }
        let [rows, columns] = [0, 1].map(|axis| self.at[axis]..self.at[axis] + self.repeats[axis]);
        self.width = self.width.max(columns.end);
        self.cells[1] = self.cells[0].saturating_add(rows.end.saturating_mul(self.width));
        if self.cells[1] > MOST_CELLS as u64 {
            return Err(Error::input(format!(
                "sheet {} reaches to cell {}{}, which makes {} cells in all, and the limit is 5,000,000; delete any far-off cell, or save it as .xlsx",
                quoted(&self.name),
                letters(self.width as usize - 1),
                rows.end,
                count(self.cells[1].into())
            )));
        }
        self.is_bare = kind.is_none() && formula.is_some();
        self.count_text(
            [formula, attribute(tag, "office:string-value")]
                .iter()
                .flatten()
                .map(|text| text.len() as u64)
                .sum(),
        )?;
        let Some(looks) = self.sheets.last_mut() else {
            return Ok(());
        };
        if number(tag, "table:number-rows-spanned") > 1 {
            looks.flag(
                (rows.start as u32, columns.start as u32),
                FlawKind::MergedDown,
            );
        }
        if kind.as_deref() == Some("percentage") {
            looks.percentages.extend(rows.flat_map(|row| {
                columns
                    .clone()
                    .map(move |column| (row as u32, column as u32))
            }));
        }
        Ok(())
    }

    fn count_text(&mut self, bytes: u64) -> Result<()> {
        self.text = self
            .text
            .saturating_add(bytes.saturating_mul(self.repeats[0] * self.repeats[1]));
        if self.text > MOST_TEXT {
            Err(Error::input("it holds too much text: the limit is 256 MiB"))
        } else {
            Ok(())
        }
    }
}
