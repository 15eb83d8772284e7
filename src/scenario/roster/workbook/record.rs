//! What the two binary formats, .xls and .xlsb, have in common: records of little-endian numbers,
//! and styles that name their formats by id.

use std::collections::HashMap;

use super::number_format::CellFormat;

#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub kind: usize,
    pub data: &'a [u8],
    /// Where its data starts in the stream.
    pub offset: usize,
}

pub fn little_endian(bytes: &[u8]) -> usize {
    let from_highest = bytes.iter().rev();
    from_highest.fold(0, |number, &byte| number << 8 | usize::from(byte))
}

impl Record<'_> {
    /// The number in `length` bytes from `start`, or 0 past the record's end.
    pub fn number(&self, start: usize, length: usize) -> usize {
        little_endian(self.data.get(start..start + length).unwrap_or_default())
    }
}

/// The format with this `id`: one of the workbook's `custom` ones, or else a built-in one.
pub fn format_by_id(custom: &HashMap<usize, CellFormat>, id: usize) -> CellFormat {
    let format = custom.get(&id).cloned();
    format.unwrap_or_else(|| CellFormat::built_in(id as u32))
}
