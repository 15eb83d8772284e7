//! Which cells of an .xls workbook are percentages, which `calamine` does not tell.

use std::collections::HashSet;
use std::io::{self, Cursor, Read};

use super::transcript::{Looks, is_percentage};

const FORMULA: u16 = 0x06;
const SHEET: u16 = 0x85;
const NUMBERS: u16 = 0xbd;
const STYLE: u16 = 0xe0;
const NUMBER: u16 = 0x203;
const SHORT_NUMBER: u16 = 0x27e;
const FORMAT: u16 = 0x41e;
const OPENING: u16 = 0x809;

/// By sheet.
pub fn looks(bytes: &[u8]) -> io::Result<Vec<Looks>> {
    let (mut file, mut stream) = (cfb::CompoundFile::open(Cursor::new(bytes))?, Vec::new());
    let name = if file.is_stream("Workbook") {
        "Workbook"
    } else {
        "Book"
    };
    file.open_stream(name)?
        .take(bytes.len() as u64)
        .read_to_end(&mut stream)?;
    let (mut formats, mut styles) = (HashSet::from([9, 10]), Vec::new());
    let (mut starts, mut sheets, mut sheet, mut at) = (Vec::new(), Vec::<Looks>::new(), 0, 0);
    // Each record is its kind, its length and its data.
    while let Some(&[a, b, c, d]) = stream.get(at..at + 4) {
        let Some(data) = stream.get(at + 4..at + 4 + usize::from(u16::from_le_bytes([c, d])))
        else {
            break;
        };
        let word = |at: usize| {
            data.get(at..at + 2)
                .map_or(0, |bytes| u16::from_le_bytes([bytes[0], bytes[1]]))
        };
        let mut see = |column: u32, style: u16| {
            let is_share = styles
                .get(usize::from(style))
                .is_some_and(|format| formats.contains(format));
            sheets
                .get_mut(sheet)
                .filter(|_| is_share)
                .map(|looks| looks.percentages.insert((word(0).into(), column)));
        };
        match u16::from_le_bytes([a, b]) {
            NUMBER | SHORT_NUMBER | FORMULA => see(word(2).into(), word(4)),
            NUMBERS => (4..data.len().saturating_sub(2))
                .step_by(6)
                .zip(word(2).into()..)
                .for_each(|(at, column)| see(column, word(at))),
            STYLE => styles.push(word(2)),
            FORMAT
                if is_percentage(
                    &String::from_utf8_lossy(data.get(5..).unwrap_or_default()).replace('\0', ""),
                ) =>
            {
                formats.extend([word(0)])
            }
            SHEET => {
                starts.push(usize::from(word(0)) | usize::from(word(2)) << 16);
                sheets.push(Looks::default());
            }
            OPENING => {
                sheet = starts
                    .iter()
                    .position(|&start| start == at)
                    .unwrap_or(sheet)
            }
            _ => {}
        }
        at += 4 + data.len();
    }
    Ok(sheets)
}
