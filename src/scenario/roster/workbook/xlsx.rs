//! An .xlsx workbook. A sheet is read as a stream, so a far-off cell costs nothing.

use std::io::Cursor;

use calamine::{DataRef, Reader, Style, Xlsx};
use quick_xml::events::BytesStart;

use super::errors::{damaged, too_large};
use super::format::{SheetPart, SheetParts, Tab, Workbook};
use super::number_format::CellFormat;
use super::package::{Package, attribute, visit_tags};
use super::transcript::{Content, Extent, MOST_CELLS, Transcript};
use crate::error::Result;
use crate::scenario::roster::layout::{Layout, Position};

pub struct XlsxWorkbook<'a> {
    package: Package<'a>,
    cells: Xlsx<Cursor<&'a [u8]>>,
    sheets: SheetParts,
    /// It asks to be calculated on opening, as a file that a script wrote does.
    asks_for_calculation: bool,
}

fn is_set(tag: &BytesStart<'_>, name: &str) -> bool {
    matches!(attribute(tag, name).as_deref(), Some("1" | "true"))
}

impl<'a> XlsxWorkbook<'a> {
    pub fn open(bytes: &'a [u8], mut package: Package<'a>, main_part: &str) -> Result<Self> {
        let links = package.relationships(main_part)?;
        let mut sheet_parts = Vec::new();
        let mut asks_for_calculation = false;
        visit_tags(package.reader(main_part)?, None, |tag| {
            match tag.local_name().as_ref() {
                "sheet" => {
                    let link = attribute(tag, "id").and_then(|id| links.get(&id));
                    sheet_parts.extend(link.map(|link| link.target.clone()));
                }
                "calcPr" => asks_for_calculation = is_set(tag, "fullCalcOnLoad"),
                _ => {}
            }
        })?;
        let cells = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        let sheets = SheetParts::new(cells.sheets_metadata(), sheet_parts)?;
        Ok(Self {
            package,
            cells,
            sheets,
            asks_for_calculation,
        })
    }

    fn find_hidden_columns(&mut self, part: &str, layout: &mut Layout) -> Result<()> {
        visit_tags(self.package.reader(part)?, Some("sheetData"), |tag| {
            let number = |name| attribute(tag, name)?.parse::<f64>().ok();
            let is_hidden = is_set(tag, "hidden") || number("width") == Some(0.0);
            if tag.local_name().as_ref() == "col"
                && is_hidden
                && let (Some(first), Some(last)) = (number("min"), number("max"))
            {
                // The file counts columns from 1.
                layout.hide_columns((first - 1.0) as usize..=(last - 1.0) as usize);
            }
        })
    }

    /// The formulas that have no result, in order. A script leaves it out, or stores a 0.
    fn uncalculated_cells(&mut self, sheet: &str) -> Result<Vec<Position>> {
        let mut found = Vec::new();
        let mut reader = self.cells.worksheet_cells_reader(sheet).map_err(damaged)?;
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
            let has_result = match cell.value {
                DataRef::Empty => false,
                DataRef::Int(0) | DataRef::Float(0.0) => !self.asks_for_calculation,
                _ => true,
            };
            if cell.formula.is_some() && !has_result {
                found.push(cell.pos.into());
            }
            if found.len() > MOST_CELLS {
                return Err(too_large("5,000,000 cells in a sheet"));
            }
        }
        Ok(found)
    }
}

fn cell_format(style: &Style) -> CellFormat {
    let Some(format) = &style.number_format else {
        return CellFormat::PLAIN;
    };
    let from_code = CellFormat::from_code(&format.format_code);
    if from_code == CellFormat::PLAIN {
        CellFormat::built_in(format.format_id.unwrap_or(0))
    } else {
        from_code
    }
}

impl Workbook for XlsxWorkbook<'_> {
    fn tabs(&self) -> Vec<Tab> {
        self.sheets.tabs()
    }

    fn read(&mut self, position: usize, extent: Extent) -> Result<Option<Transcript>> {
        let Some(SheetPart { tab, part }) = self.sheets.admit(position, &mut self.package)? else {
            return Ok(None);
        };
        let mut transcript = Transcript::new(extent);
        let mut uncalculated = Vec::new();
        if extent == Extent::Whole {
            self.find_hidden_columns(&part, &mut transcript.layout)?;
            let merged = self.cells.merge_cells_by_sheet_name(&tab.name);
            transcript.add_merged(&merged.map_err(damaged)?);
            uncalculated = self.uncalculated_cells(&tab.name)?;
        }

        let mut reader = self
            .cells
            .worksheet_cells_reader(&tab.name)
            .map_err(damaged)?;
        let formats: Vec<CellFormat> = reader.styles().iter().map(cell_format).collect();
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
            let position = Position::from(cell.get_position());
            if !transcript.wants(position.row) {
                break;
            }
            if uncalculated.binary_search(&position).is_ok() {
                transcript.add(position, Content::Uncalculated)?;
            } else {
                let format = formats.get(style).unwrap_or(&CellFormat::PLAIN);
                transcript.add_data(position, cell.get_value(), format)?;
            }
        }
        Ok(Some(transcript))
    }
}
