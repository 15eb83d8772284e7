//! An .xlsx sheet, read as a stream, so that a far-off cell costs nothing.

use std::io::Cursor;

use calamine::{Data, DataRef, Xlsx};

use super::transcript::{Looks, MOST_CELLS, Transcript, damaged, is_percentage};
use crate::error::{Error, Result};
use crate::scenario::roster::sheet::FlawKind;

/// Its cells down to the `last` row.
pub fn sheet(book: &mut Xlsx<Cursor<&[u8]>>, name: &str, last: u32) -> Result<Transcript> {
    let (mut transcript, mut count) = (Transcript::new(looks(book, name, last)?), 0);
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(cell) = cells
        .next_cell_with_formula_metadata()
        .map_err(damaged)?
        .filter(|cell| cell.pos.0 <= last)
    {
        count += usize::from(cell.value != DataRef::Empty || cell.formula.is_some());
        if count > MOST_CELLS {
            return Err(Error::input(
                "its sheet has too many cells: the limit is 5,000,000",
            ));
        }
        if cell.value == DataRef::Empty && cell.formula.is_some() {
            transcript.looks.flag(cell.pos, FlawKind::Uncalculated);
        }
        transcript.add(cell.pos, &Data::from(cell.value))?;
    }
    Ok(transcript)
}

fn looks(book: &mut Xlsx<Cursor<&[u8]>>, name: &str, last: u32) -> Result<Looks> {
    let mut looks = Looks::default();
    if last == u32::MAX {
        looks.merge(book.merge_cells_by_sheet_name(name).map_err(damaged)?);
    }
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    let is_share = |style: &calamine::Style| {
        style.number_format.as_ref().is_some_and(|own| {
            matches!(own.format_id, Some(9 | 10)) || is_percentage(&own.format_code)
        })
    };
    let shares: Vec<bool> = cells.styles().iter().map(is_share).collect();
    if shares.contains(&true) {
        while let Some((row, column, style)) = cells
            .next_style_id()
            .map_err(damaged)?
            .filter(|cell| cell.0 <= last)
        {
            looks.percentages.extend(
                (shares[style] && looks.percentages.len() <= MOST_CELLS).then_some((row, column)),
            );
        }
    }
    Ok(looks)
}
