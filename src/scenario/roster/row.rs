//! One row of a roster, with each cell read as the text that a scenario would have for it.

use std::borrow::Cow;

use super::cell;
use super::column::{Column, Meaning};
use super::layout::{Mark, Position, UNCALCULATED};
use super::lines::{Body, OPEN_QUOTE};
use super::sheet::Line;
use super::summary_row::unguarded_label;
use super::values::Values;
use super::vocabulary::{Cells, LABEL, Need, RosterKey, Vocabulary, words_of};
use crate::error::{Error, Place, Result};
use crate::input::form::MOST;
use crate::input::formula_guard::unguarded;
use crate::input::typed;
use crate::words::quoted;

const YES: &str = "yes";
const NO: &str = "no";

pub struct Row<'a> {
    body: &'a Body,
    columns: &'a [Column],
    line: &'a Line<'a>,
    /// This row is the last of them so far.
    values: &'a Values,
    number: usize,
}

/// A skill that a row has, by the column that it heads.
pub struct SkillCell<'a> {
    pub skill: &'a str,
    /// None for a tick.
    pub adds: Option<i32>,
}

impl<'a> Row<'a> {
    /// Reads the `line` as the row with this `number`, and adds its cells to the `values`.
    pub(super) fn read(
        body: &'a Body,
        columns: &'a [Column],
        vocabulary: &Vocabulary,
        header: &Line<'_>,
        line: &'a Line<'a>,
        number: usize,
        values: &'a mut Values,
    ) -> Result<Self> {
        for column in columns {
            let reader = CellReader {
                body,
                header,
                column,
                line,
                vocabulary,
            };
            let value = reader
                .read()
                .map_err(|error| body.at(line, column, error))?;
            values.push(&value);
        }
        Ok(Self {
            body,
            columns,
            line,
            values,
            number,
        })
    }

    /// What a key's cell says. None if it leaves the key as it is.
    pub fn value(&self, column: usize) -> Option<&str> {
        self.values.get(self.number, column)
    }

    pub fn skills(&self) -> impl Iterator<Item = SkillCell<'_>> {
        self.columns
            .iter()
            .enumerate()
            .filter_map(|(column, found)| {
                let Meaning::Skill(skill) = &found.meaning else {
                    return None;
                };
                let value = self.value(column).filter(|&value| value != NO)?;
                Some(SkillCell {
                    skill,
                    adds: value.parse().ok(),
                })
            })
    }

    pub fn place(&self, column: usize) -> Place {
        self.body.sheet.place(self.line, self.columns[column].index)
    }

    /// The `error`, pointing at a cell.
    pub fn at(&self, column: usize, error: Error) -> Error {
        self.body.at(self.line, &self.columns[column], error)
    }
}

/// One cell, with all that bears on its meaning.
struct CellReader<'a, 'b> {
    body: &'b Body,
    header: &'b Line<'b>,
    column: &'b Column,
    line: &'a Line<'a>,
    vocabulary: &'b Vocabulary,
}

impl<'a> CellReader<'a, '_> {
    /// Empty where the cell leaves its key as it is.
    fn read(&self) -> Result<Cow<'a, str>> {
        let text = self.line.text(self.column.index);
        let is_text_file = self.body.sheet.layout.is_none();
        if is_text_file && !text.is_empty() && self.column.index >= self.header.width {
            return Err(Error::input(format!(
                "{} stands under no heading; name its column, or quote a cell that holds a comma",
                quoted(text)
            )));
        }
        if !self.column.is_note() {
            self.check_is_sound(text)?;
        }
        let is_hidden = self.body.sheet.hides(self.line, self.column.index);
        if is_hidden && self.column.is(LABEL) {
            return Err(Error::input(
                "its format hides this label, but labels are shown on every page; \
                 give the cell another format, or write a name that all may see",
            ));
        }
        let value = match &self.column.meaning {
            Meaning::Note if is_hidden || text == UNCALCULATED => "".into(),
            Meaning::Note => unguarded(text),
            Meaning::Skill(_) => self.skill(text)?,
            Meaning::Key(key) if key.cells == Cells::Label => unguarded_label(text),
            Meaning::Key(key) => self.value(key, text)?,
        };
        Ok(value)
    }

    fn check_is_sound(&self, text: &str) -> Result<()> {
        if text == UNCALCULATED {
            return Err(Error::input(
                "its formula was never calculated, so it has no stored value; open the workbook in a \
                 spreadsheet, recalculate it (Ctrl+Shift+F9 in LibreOffice), and save it",
            ));
        }
        if cell::is_formula_error(text) {
            return Err(Error::input(
                "its formula gives an error; mend it, or empty the cell",
            ));
        }
        // Two stray quotes make one sound cell, whose first line is then the rest of a row.
        let sheet = &self.body.sheet;
        let cells_after = self.header.width.saturating_sub(self.column.index + 1);
        if sheet.layout.is_none()
            && cells_after > 0
            && let Some(line_break) = text.bytes().position(|byte| matches!(byte, b'\n' | b'\r'))
            && text[..line_break].matches(sheet.separator).count() == cells_after
        {
            return Err(Error::input(OPEN_QUOTE));
        }
        Ok(())
    }

    fn tick(&self, text: &str) -> Result<Option<&'static str>> {
        if !self.column.takes_ticks() {
            return Ok(None);
        }
        let is_ticked = self.column.ticks.read(text)?;
        Ok(is_ticked.map(|is_ticked| if is_ticked { YES } else { NO }))
    }

    /// Yes, no, or the adds in the skill.
    fn skill(&self, text: &str) -> Result<Cow<'a, str>> {
        if let Some(word) = self.tick(text)? {
            return Ok(word.into());
        }
        let is_adds = |adds: &f64| adds.fract() == 0.0 && (1.0..=MOST.into()).contains(adds);
        if let Some(adds) = typed::decimal(text).ok().filter(is_adds) {
            return Ok(adds.to_string().into());
        }
        match typed::yes_no(text) {
            Ok(true) => Ok(YES.into()),
            Ok(false) => Ok(NO.into()),
            Err(_) if !cell::has_content(text) => Ok("".into()),
            Err(_) => Err(Error::input(format!(
                "{} is neither a tick nor a number of adds; if the column is not about who has \
                 this skill, make it a \"note\" in columns",
                quoted(text)
            ))),
        }
    }

    fn value(&self, key: &RosterKey, text: &'a str) -> Result<Cow<'a, str>> {
        if let Some(word) = self.tick(text)? {
            return Ok(word.into());
        }
        if !cell::has_content(text) {
            return self.check_blank(key, text).map(|()| "".into());
        }
        let sheet = &self.body.sheet;
        let position = Position {
            row: self.line.start.row,
            column: self.column.index,
        };
        let mark = sheet
            .layout
            .as_ref()
            .and_then(|layout| layout.mark_at(position));
        // Only commas between cells show that the file is from where a dot is the decimal mark.
        let may_mark_thousands = sheet.separator != ',' || mark == Some(Mark::TypedAsText);
        if may_mark_thousands && typed::in_thousands(text, &['.']) {
            return Err(typed::ambiguous(text));
        }
        if key.cells == Cells::Length {
            return Ok(self.with_unit_of_heading(text));
        }
        match text.split_once(' ') {
            Some((number, _)) if mark == Some(Mark::UnitFromFormat) => Ok(number.into()),
            _ => Ok(unguarded(text)),
        }
    }

    fn check_blank(&self, key: &RosterKey, text: &str) -> Result<()> {
        let RosterKey { name, .. } = key;
        if key.need != Need::Optional {
            return Err(Error::input(format!(
                "this {} has no {name}; fill it in{}. If it is no row, remove it or start it with #",
                self.vocabulary.noun,
                self.vocabulary.or_in_study()
            )));
        }
        match &key.blank_gives {
            Some(usual) if cell::is_dash(text) => {
                let nothing = match key.cells {
                    Cells::Flag => NO,
                    Cells::Number | Cells::Chance => "0",
                    _ => "none",
                };
                Err(Error::input(format!(
                    "{} is ambiguous: it could mean {nothing} or, like an empty cell, {usual}; \
                     write {nothing}, or empty the cell",
                    quoted(text)
                )))
            }
            _ => Ok(()),
        }
    }

    /// Under "Length (weeks)", 3 is 3 weeks.
    fn with_unit_of_heading(&self, text: &'a str) -> Cow<'a, str> {
        if typed::decimal(text).is_err() {
            return unguarded(text);
        }
        let words = words_of(&self.column.spelling).into_iter();
        let mut lengths = words.map(|word| format!("{text} {word}"));
        let length = lengths.find(|length| typed::days(length).is_ok());
        length.map_or(text.into(), Cow::Owned)
    }
}
