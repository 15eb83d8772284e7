//! The one reader of a roster's rows.

use std::path::Path;

use super::doubts::Doubts;
use super::find_header::{self, Found};
use super::header::{self, Head, heading};
use super::layout::{MOST_COLUMNS, Mark, Position, UNCALCULATED};
use super::reference::RosterReference;
use super::sheet::{Line, LineStart, Sheet};
use super::ticks::Ticks;
use super::vocabulary::{LABEL, Vocabulary};
use super::workbook;
use crate::error::{Error, Place, Result};
use crate::input::typed;
use crate::scenario::file::{self, FileCache};
use crate::words::{self, quoted};

const MOST_NOTES: usize = 256;

/// A roster whose header is sound, and whose rows are counted.
pub struct Roster {
    sheet: Sheet,
    header: LineStart,
    heads: Vec<Head>,
    /// By column, for those that a tick can answer.
    ticks: Vec<Option<Ticks>>,
    /// The notes' columns.
    notes: Vec<usize>,
    noun: &'static str,
    pub rows: usize,
}

/// A roster's columns that are no keys, and what else its owner should hear of.
#[derive(Debug)]
pub struct Notes {
    /// What a row is.
    pub noun: &'static str,
    /// The file, and in a workbook its sheet.
    pub source: String,
    pub headings: Vec<String>,
    pub doubts: Doubts,
    /// A character sheet's Weight column may be in pounds.
    pub has_weights: bool,
    /// By row, then heading.
    cells: Vec<Box<str>>,
}

impl Notes {
    pub fn get(&self, row: usize, note: usize) -> Option<&str> {
        Some(&*self.cells[row * self.headings.len() + note]).filter(|cell| !cell.is_empty())
    }
}

pub struct Row<'a> {
    roster: &'a Roster,
    header: &'a Line<'a>,
    line: Line<'a>,
}

/// What people write where there is no value, and R and pandas do.
fn is_nothing(cell: &str) -> bool {
    let is_dash = |c: char| {
        matches!(
            c,
            '-' | '\u{2010}'..='\u{2015}' | '−' | '﹘' | '﹣' | '－' | '⸺'
        )
    };
    cell.chars().all(is_dash)
        || ["NA", "N/A", "NaN"]
            .iter()
            .any(|word| cell.eq_ignore_ascii_case(word))
}

/// What a label is, if it belongs to a row that is no character.
fn stray(label: &str) -> Option<&'static str> {
    match label.trim_end_matches(':').to_lowercase().as_str() {
        "total" | "totals" | "sum" | "subtotal" | "grand total" => Some("a spreadsheet's sum"),
        "```" => Some("the end of a pasted code block"),
        _ => None,
    }
}

impl Roster {
    pub fn open(
        named: &RosterReference,
        vocabulary: &Vocabulary,
        path: &Path,
        file_cache: &FileCache,
    ) -> Result<Self> {
        let found = Self::find(named, vocabulary, path, file_cache);
        found
            .and_then(|found| Self::survey(found, named, vocabulary))
            .map_err(|error| error.at(&named.place))
    }

    fn find(
        named: &RosterReference,
        vocabulary: &Vocabulary,
        path: &Path,
        file_cache: &FileCache,
    ) -> Result<Found> {
        let (bytes, name) = (file_cache.bytes(path)?, path.display().to_string());
        let readings = match (file::is_workbook(&bytes), &named.sheet) {
            (true, _) => vec![(
                workbook::sheet(&name, &bytes, named, vocabulary)?,
                LineStart::default(),
            )],
            (false, None) => find_header::readings(
                &file::decoded(name, &bytes)
                    .map_err(|error| workbook::misnamed(path).unwrap_or(error))?,
            ),
            (false, Some(sheet)) => {
                return Err(workbook::misnamed(path).unwrap_or_else(|| {
                    sheet.place.error(format!(
                        "{name} is no workbook, so it has no sheets; leave this out"
                    ))
                }));
            }
        };
        find_header::header(&readings, named, vocabulary).ok_or_else(|| {
            Error::input(format!(
                "{} is empty; it needs a header of keys, and rows",
                readings[0].0.source.name
            ))
        })
    }

    fn survey(
        Found { sheet, header, .. }: Found,
        named: &RosterReference,
        vocabulary: &Vocabulary,
    ) -> Result<Self> {
        let line = sheet.line(header);
        check_line(&sheet, &line)?;
        let heads = header::heads(&sheet, &line, named, vocabulary)?;
        let mut ticks: Vec<_> = heads
            .iter()
            .map(|head| {
                matches!(head, Head::Key(key) if vocabulary.flags.contains(key))
                    .then(Ticks::default)
            })
            .collect();
        let mut roster = Self {
            sheet: sheet.clone(),
            header,
            heads,
            ticks: Vec::new(),
            notes: Vec::new(),
            noun: vocabulary.noun,
            rows: 0,
        };
        roster.check_flaws(&line)?;
        let mut is_used = vec![false; MOST_COLUMNS];
        line.filled().for_each(|(column, _)| is_used[column] = true);
        for own in sheet.lines(line.next) {
            check_line(&sheet, &own)?;
            if !roster.is_row(&line, &own) {
                continue;
            }
            roster.rows += 1;
            for (column, cell) in own.filled() {
                is_used[column] = true;
                ticks
                    .get_mut(column)
                    .into_iter()
                    .flatten()
                    .for_each(|ticks| ticks.see(cell));
            }
        }
        let labels = sheet
            .lines(line.next)
            .take(50)
            .filter_map(|own| Some(Vocabulary::spelling(own.filled().next()?.1)));
        if roster.keys().count() == 1
            && line.filled().count() > 1
            && labels
                .filter(|label| vocabulary.key(label).is_some())
                .count()
                > 1
        {
            return Err(sheet.place(&line, 0).error(format!(
                "the keys run down this column; turn the table, so that each {} has a row",
                vocabulary.noun
            )));
        }
        roster.notes = (0..MOST_COLUMNS)
            .filter(|&column| is_used[column] && roster.key(column).is_none())
            .collect();
        if roster.notes.len() > MOST_NOTES {
            return Err(Error::past_limit(
                "columns of notes",
                roster.notes.len() as u128,
                MOST_NOTES as u128,
            )
            .about(&sheet.source.name));
        }
        Ok(Self { ticks, ..roster })
    }

    fn key(&self, column: usize) -> Option<&str> {
        if let Some(Head::Key(key)) = self.heads.get(column) {
            Some(key)
        } else {
            None
        }
    }

    /// A line with nothing but notes is a remark, unless only its notes can tell a row from the others.
    fn is_row(&self, header: &Line<'_>, line: &Line<'_>) -> bool {
        let has_labels = || self.keys().any(|(_, key)| key == LABEL);
        let is_headed = |column: usize| {
            header
                .cells
                .get(column)
                .is_some_and(|cell| !cell.text.is_empty())
        };
        line.filled().any(|(column, _)| self.key(column).is_some())
            || !has_labels() && line.filled().any(|(column, _)| is_headed(column))
    }

    /// Refuses a key's cell that has no value to read. A note may hold anything.
    fn check_flaws(&self, header: &Line<'_>) -> Result<()> {
        let Some(layout) = &self.sheet.layout else {
            return Ok(());
        };
        let merged = layout.merged_by_row();
        for line in self.sheet.lines(header.next) {
            for (column, cell) in line.filled().filter(|cell| self.key(cell.0).is_some()) {
                let mut areas = merged.get(&line.at.row).into_iter().flatten();
                let why = if cell == UNCALCULATED {
                    "its formula has no stored value; open the workbook in a spreadsheet, and save it again"
                } else if cell.starts_with('#') && cell.ends_with(['!', '?']) || cell == "#N/A" {
                    "its formula gives an error; mend it, or empty the cell"
                } else if areas
                    .any(|area| area.first.column == column && area.last.row > area.first.row)
                {
                    "it is merged over several rows, and only the first holds its value; unmerge it, and fill each row"
                } else {
                    continue;
                };
                let address = self.sheet.address(line.at.row, column);
                return Err(Error::input(format!(
                    "{}, {address}: {why}",
                    self.sheet.source.name
                )));
            }
        }
        Ok(())
    }

    /// Each key with its column.
    pub fn keys(&self) -> impl Iterator<Item = (usize, &str)> {
        (0..self.heads.len()).filter_map(|column| Some((column, self.key(column)?)))
    }

    /// Where the header has this column.
    pub fn place(&self, column: usize) -> Place {
        self.sheet.place(&self.sheet.line(self.header), column)
    }

    /// A workbook's sheet as CSV, which reads as the same roster.
    pub fn as_csv(&self) -> Option<String> {
        self.sheet.layout.as_ref()?;
        let (header, text) = (self.sheet.line(self.header), &self.sheet.source.text);
        let padding = ",".repeat(
            self.notes
                .last()
                .map_or(0, |last| (last + 1).saturating_sub(header.width)),
        );
        let line = |line: Line<'_>| &text[line.at.offset..line.next.offset];
        let rows: String = self
            .sheet
            .lines(header.next)
            .filter(|own| self.is_row(&header, own))
            .map(line)
            .collect();
        Some(format!(
            "sep=,\n{}{padding}\n{rows}",
            &text[header.at.offset..header.next.offset - 1]
        ))
    }

    /// Hands on each row, and returns the notes if there are any.
    pub fn read(&self, mut each: impl FnMut(&Row<'_>) -> Result<()>) -> Result<Option<Notes>> {
        let (header, mut cells, mut doubts) =
            (self.sheet.line(self.header), Vec::new(), Doubts::default());
        let label = self
            .keys()
            .find(|&(_, key)| key == LABEL)
            .map(|(column, _)| column);
        for line in self
            .sheet
            .lines(header.next)
            .filter(|line| self.is_row(&header, line))
        {
            let row = Row {
                roster: self,
                header: &header,
                line,
            };
            row.check_width()?;
            each(&row)?;
            if let Some(label) = label {
                doubts.see(
                    self.noun,
                    row.cell(label),
                    row.line
                        .filled()
                        .any(|(column, _)| column != label && self.key(column).is_some()),
                );
            }
            cells.extend(self.notes.iter().map(|&column| row.cell(column).into()));
        }
        let said =
            |&column: &usize| words::shortened(&words::printable(&heading(&header, column)), 100);
        let mut headings: Vec<String> = self.notes.iter().map(said).collect();
        words::tell_apart(headings.iter_mut());
        let has_weights = self.keys().any(|(_, key)| key == "weight");
        Ok(
            (!headings.is_empty() || doubts.all().next().is_some()).then(|| Notes {
                doubts,
                has_weights,
                noun: self.noun,
                source: self.sheet.source.name.clone(),
                headings,
                cells,
            }),
        )
    }
}

const OPEN_QUOTE: &str =
    "this quote is never closed, so it would swallow the rows below; close it or remove it";

fn check_line(sheet: &Sheet, line: &Line<'_>) -> Result<()> {
    if line.width > MOST_COLUMNS {
        return Err(
            Error::past_limit("columns", line.width as u128, MOST_COLUMNS as u128)
                .about(&sheet.source.name),
        );
    }
    line.cells
        .iter()
        .position(|cell| cell.is_open)
        .map_or(Ok(()), |column| {
            Err(sheet.place(line, column).error(OPEN_QUOTE))
        })
}

impl Row<'_> {
    fn cell(&self, column: usize) -> &str {
        self.line.cells.get(column).map_or("", |cell| &cell.text)
    }

    pub fn place(&self, column: usize) -> Place {
        self.roster.sheet.place(&self.line, column)
    }

    /// The `error`, pointing at a cell.
    pub fn at(&self, column: usize, error: Error) -> Error {
        let head = self
            .header
            .cells
            .get(column)
            .filter(|head| !head.text.is_empty());
        let head = head.map_or(String::new(), |head| {
            format!(" ({})", words::shortened(&head.text, 80))
        });
        error
            .about(format!(
                "{}{head}",
                self.roster.sheet.address(self.line.at.row, column)
            ))
            .at(&self.place(column))
    }

    /// In text, a row that is longer than the header has a separator too many.
    fn check_width(&self) -> Result<()> {
        match self
            .line
            .filled()
            .find(|(column, _)| *column >= self.header.width && self.roster.sheet.layout.is_none())
        {
            Some((column, cell)) => {
                let why = format!(
                    "{} stands under no heading; name its column, or quote a cell that holds a comma",
                    quoted(cell)
                );
                Err(self.at(column, Error::input(why)))
            }
            None => Ok(()),
        }
    }

    /// What a key's cell says. None if it leaves the key as it is.
    pub fn value(&self, column: usize) -> Result<Option<&str>> {
        let (
            cell,
            Sheet {
                separator, layout, ..
            },
        ) = (self.cell(column), &self.roster.sheet);
        // Two stray quotes make one sound cell, whose first line is then the rest of a row.
        let rest = self.header.width.saturating_sub(column + 1);
        let swallows = |(first, _): (&str, &str)| {
            layout.is_none() && rest > 0 && first.matches(*separator).count() == rest
        };
        let position = Position {
            row: self.line.at.row,
            column,
        };
        let mark = layout.as_ref().and_then(|layout| layout.mark_at(position));
        let is_length = matches!(
            self.roster.key(column),
            Some("length" | "length_days" | LABEL)
        );
        let cell = match cell.split_once(' ') {
            Some((number, _)) if mark == Some(Mark::UnitFromFormat) && !is_length => number,
            _ => cell,
        };
        let value = match (self.roster.key(column), self.roster.ticks[column]) {
            _ if cell.split_once(['\n', '\r']).is_some_and(swallows) => {
                Err(Error::input(OPEN_QUOTE))
            }
            (Some(LABEL), _) => stray(cell).map_or(Ok(cell), |stray| {
                let noun = self.roster.noun;
                Err(Error::input(format!(
                    "{} looks like {stray}, not a {noun}; remove the row, or give it another label",
                    quoted(cell)
                )))
            }),
            (_, ticks) if is_nothing(cell) => ticks.map_or(Ok(""), |ticks| ticks.read("")),
            // Where decimal commas are usual, the dot may mark thousands.
            _ if (*separator == ';' || mark == Some(Mark::TypedAsText))
                && typed::in_thousands(cell, &['.']) =>
            {
                Err(typed::ambiguous(cell))
            }
            (_, ticks) => ticks.map_or(Ok(cell), |ticks| ticks.read(cell)),
        };
        Ok(Some(value.map_err(|error| self.at(column, error))?).filter(|value| !value.is_empty()))
    }
}
