//! Opening a workbook within bounds, and choosing its sheet.

use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

use calamine::{
    Ods, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError, XlsOptions, Xlsx, XlsxError,
};
use zip::ZipArchive;

use super::transcript::{Looks, MOST_CELLS, Transcript, damaged, encrypted};
use super::{ods, xls, xlsx};
use crate::error::panics::contained;
use crate::error::{Error, Result};
use crate::input::{name, tree};
use crate::scenario::file::ZIP;
use crate::scenario::roster::find_header::{self, MOST_TITLE_ROWS};
use crate::scenario::roster::reference::RosterReference;
use crate::scenario::roster::sheet::{LineStart, Sheet};
use crate::scenario::roster::vocabulary::Vocabulary;
use crate::words::{self, quoted};

/// Unpacked, without its pictures. Styles take far more room in memory than in the file.
const MOST_BYTES: u64 = 256 << 20;
const MOST_STYLE_BYTES: u64 = 8 << 20;
const EXTENSIONS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];

type Opened<'a> = Sheets<Cursor<&'a [u8]>>;

struct Book<'a> {
    name: &'a str,
    sheets: Opened<'a>,
    /// By sheet, for the formats that are read whole.
    looks: Vec<Looks>,
}

/// The error for a file that is named as a workbook, and is none.
pub fn misnamed(path: &Path) -> Option<Error> {
    let is_named = path.extension().is_some_and(|own| {
        EXTENSIONS
            .iter()
            .any(|known| own.eq_ignore_ascii_case(known))
    });
    is_named.then(|| damaged("it does not start as one").about(path.display()))
}

/// The sheet that is named, or else the one that holds keys.
pub fn sheet(
    name: &str,
    bytes: &[u8],
    named: &RosterReference,
    vocabulary: &Vocabulary,
) -> Result<Sheet> {
    let read = || {
        let mut book = Book::open(name, bytes)?;
        let index = book.choose(named, vocabulary)?;
        book.read(index, u32::MAX)
    };
    contained(read)
        .unwrap_or_else(|| Err(damaged("its parts do not fit together")))
        .map_err(|error| error.about(name))
}

/// Sizes are measured, since a file may understate them.
fn check_size(zip: &mut ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let mut left = MOST_BYTES;
    for index in 0..zip.len() {
        let part = zip.by_index(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        if ["xl/media/", "pictures/"]
            .iter()
            .any(|folder| name.starts_with(folder))
        {
            continue;
        }
        let most = if name.ends_with("xl/styles.xml") {
            MOST_STYLE_BYTES.min(left)
        } else {
            left
        };
        let size = if part.size() > most {
            part.size()
        } else {
            io::copy(&mut part.take(most + 1), &mut io::sink()).map_err(damaged)?
        };
        if size > most {
            return Err(Error::input(
                "it is too large: the limit is 256 MiB unpacked, of which 8 MiB of styles; copy the roster to a workbook of its own, or save it as CSV",
            ));
        }
        left -= size;
    }
    Ok(())
}

impl<'a> Book<'a> {
    fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self> {
        let (sheets, looks) = if bytes.starts_with(ZIP) {
            Self::packed(bytes)
        } else {
            Self::compound(bytes)
        }?;
        Ok(Self {
            name,
            sheets,
            looks,
        })
    }

    fn packed(bytes: &'a [u8]) -> Result<(Opened<'a>, Vec<Looks>)> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        check_size(&mut zip)?;
        if zip.index_for_name("mimetype").is_none() {
            return Ok((
                Sheets::Xlsx(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?),
                Vec::new(),
            ));
        }
        let manifest = io::read_to_string(zip.by_name("META-INF/manifest.xml").map_err(damaged)?)
            .map_err(damaged)?;
        if manifest.contains("encryption-data") {
            return Err(encrypted());
        }
        let looks = ods::looks(BufReader::new(zip.by_name("content.xml").map_err(damaged)?))?;
        Ok((
            Sheets::Ods(Ods::new(Cursor::new(bytes)).map_err(damaged)?),
            looks,
        ))
    }

    fn compound(bytes: &'a [u8]) -> Result<(Opened<'a>, Vec<Looks>)> {
        let mut options = XlsOptions::default();
        options.max_cells = MOST_CELLS;
        let book =
            Xls::new_with_options(Cursor::new(bytes), options).map_err(|cause| match cause {
                XlsError::Password => encrypted(),
                XlsError::CellLimitExceeded { requested, .. } => Error::past_limit(
                    "cells in a sheet, up to its last one",
                    requested as u128,
                    MOST_CELLS as u128,
                )
                .adding("Delete any far-off cell, or save it as .xlsx"),
                _ if matches!(Xlsx::new(Cursor::new(bytes)), Err(XlsxError::Password)) => {
                    encrypted()
                }
                cause => damaged(cause),
            })?;
        Ok((Sheets::Xls(book), xls::looks(bytes).map_err(damaged)?))
    }

    fn choose(&mut self, named: &RosterReference, vocabulary: &Vocabulary) -> Result<usize> {
        let all = self.sheets.sheets_metadata().to_vec();
        if let Some(node) = &named.sheet {
            return node
                .parse(|typed| name::find("sheet", typed, || all.iter().map(|sheet| &sheet.name)));
        }
        let shown: Vec<usize> = (0..all.len())
            .filter(|&index| {
                all[index].visible == SheetVisible::Visible
                    && all[index].typ == SheetType::WorkSheet
            })
            .collect();
        if let [only] = shown[..] {
            return Ok(only);
        }
        let (mut filled, mut keyed) = (Vec::new(), Vec::new());
        for &index in &shown {
            let found = find_header::header(
                &[(
                    self.read(index, MOST_TITLE_ROWS as u32)?,
                    LineStart::default(),
                )],
                named,
                vocabulary,
            );
            filled.extend(found.as_ref().map(|_| index));
            keyed.extend(found.filter(|found| found.has_keys).map(|_| index));
        }
        let (what, choices) = match (&keyed[..], &filled[..]) {
            ([only], _) | ([], [only]) => return Ok(*only),
            (_, []) => {
                return Err(Error::input(
                    "it is empty; it needs a header of keys, and rows",
                ));
            }
            ([], _) => ("no sheet has a header of keys; the sheets are", filled),
            _ => ("several sheets hold keys:", keyed),
        };
        let likeliest = choices
            .iter()
            .find(|&&index| name::normal(&all[index].name).contains(&named.group))
            .unwrap_or(&choices[0]);
        let sheet = tree::Node {
            item: tree::Item::Single {
                text: all[*likeliest].name.clone(),
                quoted: true,
            },
            place: named.place.clone(),
        };
        let line = RosterReference {
            sheet: Some(sheet),
            ..named.clone()
        }
        .written(&[]);
        let names = words::few(choices.iter().map(|&index| quoted(&all[index].name)), 45);
        Err(Error::input(format!(
            "{what} {names}. Say which, as in {} = {line}",
            named.group
        )))
    }

    /// A sheet down to its `last` row.
    fn read(&mut self, index: usize, last: u32) -> Result<Sheet> {
        let name = self.sheets.sheets_metadata()[index].name.clone();
        let shown = format!("{}, sheet {}", self.name, quoted(&name));
        if let Sheets::Xlsx(book) = &mut self.sheets {
            return Ok(xlsx::sheet(book, &name, last)?.finish(shown));
        }
        let mut looks = self
            .looks
            .get_mut(index)
            .filter(|_| last == u32::MAX)
            .map(std::mem::take)
            .unwrap_or_default();
        if let Sheets::Xls(book) = &self.sheets {
            looks.merge(book.merge_cells_by_sheet_name(&name).map_err(damaged)?);
        }
        let (range, mut transcript) = (
            self.sheets.worksheet_range(&name).map_err(damaged)?,
            Transcript::new(looks),
        );
        let (top, left) = range.start().unwrap_or_default();
        let cells = range
            .used_cells()
            .map(|(row, column, value)| ((top + row as u32, left + column as u32), value));
        cells
            .take_while(|((row, _), _)| *row <= last)
            .try_for_each(|(position, value)| transcript.add(position, value))?;
        Ok(transcript.finish(shown))
    }
}
