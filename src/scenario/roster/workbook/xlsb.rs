//! An .xlsb workbook. `calamine` gives the values; formats and hidden columns are read here.
//!
//! Each part is a run of records: a kind, a length and the data. The first two are written seven
//! bits a byte, lowest first, with the top bit set where another byte follows.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Reader, Xlsb};

use super::errors::damaged;
use super::format::{SheetPart, SheetParts, Tab, Workbook};
use super::number_format::CellFormat;
use super::package::Package;
use super::record::{Record, format_by_id};
use super::transcript::{Extent, MOST_CELLS, Transcript};
use crate::error::Result;
use crate::scenario::roster::layout::{Layout, Position};

const ROW: usize = 0x00;
const FIRST_CELL: usize = 0x01;
const LAST_CELL: usize = 0x0b;
/// These cells leave out their column, which is the next one.
const FIRST_SHORT_CELL: usize = 0x0c;
const LAST_SHORT_CELL: usize = 0x12;
const FORMAT: usize = 0x2c;
const STYLE: usize = 0x2f;
const COLUMNS: usize = 0x3c;
const SHEET: usize = 0x9c;
const CELL_STYLES_BEGIN: usize = 0x269;
const STYLES_PART: &str = "xl/styles.bin";

pub struct XlsbWorkbook<'a> {
    package: Package<'a>,
    cells: Xlsb<Cursor<&'a [u8]>>,
    sheets: SheetParts,
    /// By style.
    formats: Vec<CellFormat>,
}

/// A cell whose format is not plain.
struct StyledCell {
    position: Position,
    style: usize,
}

fn take_number(bytes: &mut &[u8]) -> Option<usize> {
    let mut number = 0;
    for shift in [0, 7, 14, 21] {
        let byte = *bytes.split_off_first()?;
        number |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
    }
    Some(number)
}

fn records(part: &[u8]) -> impl Iterator<Item = Record<'_>> {
    let mut rest = part;
    std::iter::from_fn(move || {
        let kind = take_number(&mut rest)?;
        let length = take_number(&mut rest)?;
        let offset = part.len() - rest.len();
        let data = rest.split_off(..length)?;
        Some(Record { kind, data, offset })
    })
}

/// The UTF-16 text whose length is at `start`.
fn text_in(record: &Record<'_>, start: usize) -> String {
    let letters = record.data.get(start + 4..).unwrap_or_default();
    let length = record.number(start, 4).min(letters.len() / 2);
    let (text, _) = encoding_rs::UTF_16LE.decode_without_bom_handling(&letters[..2 * length]);
    text.into_owned()
}

fn formats_by_style(styles: &[u8]) -> Vec<CellFormat> {
    let mut custom = HashMap::new();
    let mut formats = Vec::new();
    for record in records(styles) {
        match record.kind {
            FORMAT => {
                custom.insert(
                    record.number(0, 2),
                    CellFormat::from_code(&text_in(&record, 2)),
                );
            }
            // The styles before these are named ones, to which no cell refers.
            CELL_STYLES_BEGIN => formats.clear(),
            STYLE => formats.push(format_by_id(&custom, record.number(2, 2))),
            _ => {}
        }
    }
    formats
}

impl<'a> XlsbWorkbook<'a> {
    pub fn open(bytes: &'a [u8], mut package: Package<'a>, main_part: &str) -> Result<Self> {
        let links = package.relationships(main_part)?;
        let sheet_parts: Vec<String> = records(&package.bytes(main_part)?)
            .filter(|record| record.kind == SHEET)
            .filter_map(|record| Some(links.get(&text_in(&record, 8))?.target.clone()))
            .collect();
        let mut formats = Vec::new();
        if package.has(STYLES_PART) {
            formats = formats_by_style(&package.bytes(STYLES_PART)?);
        }
        let cells = Xlsb::new(Cursor::new(bytes)).map_err(damaged)?;
        let sheets = SheetParts::new(cells.sheets_metadata(), sheet_parts)?;
        Ok(Self {
            package,
            cells,
            sheets,
            formats,
        })
    }

    /// The cells whose format is not plain, in order. Hidden columns go to the `layout`.
    fn styled_cells(&self, sheet: &[u8], layout: &mut Layout) -> Vec<StyledCell> {
        let mut styled = Vec::new();
        let mut row = 0;
        let mut next_column = 0;
        for record in records(sheet) {
            let (column, style) = match record.kind {
                FIRST_CELL..=LAST_CELL => (record.number(0, 4), record.number(4, 3)),
                FIRST_SHORT_CELL..=LAST_SHORT_CELL => (next_column, record.number(0, 3)),
                ROW => {
                    row = record.number(0, 4);
                    next_column = 0;
                    continue;
                }
                COLUMNS if record.number(16, 1) & 1 == 1 => {
                    layout.hide_columns(record.number(0, 4)..=record.number(4, 4));
                    continue;
                }
                _ => continue,
            };
            next_column = column + 1;
            let is_blank = matches!(record.kind, FIRST_CELL | FIRST_SHORT_CELL);
            let format = self.formats.get(style).unwrap_or(&CellFormat::PLAIN);
            // Past the limit on cells the sheet is refused anyway.
            if !is_blank && *format != CellFormat::PLAIN && styled.len() <= MOST_CELLS {
                let position = Position { row, column };
                styled.push(StyledCell { position, style });
            }
        }
        styled
    }
}

impl Workbook for XlsbWorkbook<'_> {
    fn tabs(&self) -> Vec<Tab> {
        self.sheets.tabs()
    }

    fn read(&mut self, position: usize, extent: Extent) -> Result<Option<Transcript>> {
        let Some(SheetPart { tab, part }) = self.sheets.admit(position, &mut self.package)? else {
            return Ok(None);
        };
        let mut transcript = Transcript::new(extent);
        let mut styled = Vec::new();
        if extent == Extent::Whole {
            let bytes = self.package.bytes(&part)?;
            styled = self.styled_cells(&bytes, &mut transcript.layout);
            let merged = self.cells.merge_cells_by_sheet_name(&tab.name);
            transcript.add_merged(&merged.map_err(damaged)?);
        }

        let mut reader = self
            .cells
            .worksheet_cells_reader(&tab.name)
            .map_err(damaged)?;
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            let position = Position::from(cell.get_position());
            if !transcript.wants(position.row) {
                break;
            }
            let format = match styled.binary_search_by_key(&position, |cell| cell.position) {
                Ok(found) => &self.formats[styled[found].style],
                Err(_) => &CellFormat::PLAIN,
            };
            transcript.add_data(position, cell.get_value(), format)?;
        }
        Ok(Some(transcript))
    }
}
