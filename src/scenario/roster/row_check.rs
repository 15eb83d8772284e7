//! Refusing a line that may be no row at all.
//!
//! A section's title, a footer or a nameless sum would otherwise count as someone who has every
//! default. A line is plainly a row if it has a label, where others do, and something beside it.

use super::cell::{self, NO_VALUE};
use super::column::Column;
use super::footer::FooterFinder;
use super::lines::Body;
use super::sheet::Line;
use super::summary_row::{SummaryFinder, Suspect, stray_label};
use super::vocabulary::{BareRows, LABEL, Need, Vocabulary};
use crate::error::{Error, Result};
use crate::words::quoted;

const HOW_TO_SKIP: &str = "If it is no row, remove it or start it with #";

/// What is known of a roster's columns, sorted once for all its lines.
struct RowCheck<'a> {
    body: &'a Body,
    columns: &'a [Column],
    vocabulary: &'a Vocabulary,
    /// None if no row has a label.
    label: Option<&'a Column>,
    /// The columns that bear on the figures.
    values: Vec<&'a Column>,
    /// The notes that have a heading.
    notes: Vec<&'a Column>,
}

/// Counts the rows, and refuses any line that may be none.
pub fn count_rows(body: &Body, columns: &[Column], vocabulary: &Vocabulary) -> Result<usize> {
    let header = body.header_line();
    body.check_merges(&header, columns)?;
    let check = RowCheck::new(body, columns, vocabulary);
    let mut summaries = SummaryFinder::new(columns);
    let mut footer = FooterFinder::new(&check.notes);
    let mut rows = 0;
    for line in body.rows(&header, columns) {
        let line = line?;
        check.check(&line)?;
        rows += 1;
        if let Some(label) = check.label {
            footer.see(&line, label, fills_any(&line, &check.values));
            summaries.see(line, label);
        }
    }
    if let Some(label) = check.label
        && let Some(Suspect { line, statistic }) = summaries.finish()
    {
        let why = format!(
            "{} looks like a spreadsheet's {} of the other rows, not a {}; \
             remove the row, start it with #, or give it another label",
            quoted(line.text(label.index)),
            statistic.name(),
            vocabulary.noun
        );
        return Err(body.at(&line, label, Error::input(why)));
    }
    // A roster of nothing but names and notes has no way to say that a line is a row.
    let can_tell = check.values_in_use().next().is_some();
    let is_harmless = matches!(vocabulary.bare_rows, BareRows::Read);
    if let Some(label) = check.label
        && let Some(start) = footer.found
        && can_tell
        && !is_harmless
    {
        return Err(check.sets_nothing(&body.sheet.line(start), label.index, "a footer"));
    }
    Ok(rows)
}

fn fills_any(line: &Line<'_>, columns: &[&Column]) -> bool {
    columns
        .iter()
        .any(|column| !line.text(column.index).is_empty())
}

impl<'a> RowCheck<'a> {
    fn new(body: &'a Body, columns: &'a [Column], vocabulary: &'a Vocabulary) -> Self {
        let all = || columns.iter();
        Self {
            body,
            columns,
            vocabulary,
            label: all().find(|column| column.is(LABEL) && column.is_in_use()),
            values: all().filter(|column| column.holds_values()).collect(),
            notes: all()
                .filter(|column| column.is_note() && column.has_heading)
                .collect(),
        }
    }

    fn values_in_use(&self) -> impl Iterator<Item = &'a Column> {
        self.values
            .iter()
            .copied()
            .filter(|column| column.is_in_use())
    }

    fn check(&self, line: &Line<'_>) -> Result<()> {
        if let Some(label) = self.label {
            self.check_label(line, label)?;
        }
        if self.is_plainly_row(line) {
            return Ok(());
        }
        let (first_column, _) = line.filled().next().unwrap_or_default();
        let name_column = self.label.map_or(first_column, |label| label.index);
        if self.may_be_bare(line.text(name_column)) {
            return Ok(());
        }
        Err(self.sets_nothing(line, name_column, "a title"))
    }

    fn check_label(&self, line: &Line<'_>, label: &Column) -> Result<()> {
        let noun = self.vocabulary.noun;
        let text = line.text(label.index);
        let why = if text.is_empty() {
            format!("this row has no label, though others do; name the {noun}. {HOW_TO_SKIP}")
        } else if let Some(stray) = stray_label(text) {
            let text = quoted(text);
            format!(
                "{text} looks like {stray}, not a {noun}; remove the row, or give it another label"
            )
        } else {
            return Ok(());
        };
        Err(self.body.at(line, label, Error::input(why)))
    }

    fn is_plainly_row(&self, line: &Line<'_>) -> bool {
        if self.label.is_some() {
            return fills_any(line, &self.values) || fills_any(line, &self.notes);
        }
        // A spreadsheet leaves unticked boxes below its rows, so with no label those are not enough,
        // unless boxes are all that the roster has.
        let says_more_than_no = |column: &&Column| {
            let text = line.text(column.index);
            !text.is_empty() && !column.is_unticked(text)
        };
        if self.values.iter().any(says_more_than_no) {
            return true;
        }
        let is_filled = |column: &Column| !line.text(column.index).is_empty();
        self.values_in_use().all(Column::takes_ticks) && self.values_in_use().any(is_filled)
    }

    /// Whether a line with nothing but this `name` can hardly be a title, or would do no harm as one.
    fn may_be_bare(&self, name: &str) -> bool {
        // Where every column is of ticks, a row with none is nothing special.
        let gap_says_no = |column: &Column| column.takes_ticks() && !column.says_no;
        if self.values_in_use().all(gap_says_no) || self.label.is_some() && cell::is_number(name) {
            return true;
        }
        match self.vocabulary.bare_rows {
            BareRows::Refused => false,
            BareRows::Read => true,
            BareRows::ReadAmongGaps => {
                let is_phrase = name.split_whitespace().count() > 2 || name.ends_with(':');
                let has_gaps = |column: &Column| column.has_gaps || column.sample.len() < 2;
                !is_phrase && self.values_in_use().all(has_gaps)
            }
        }
    }

    /// The error for a line that could be something else, such as "a title".
    fn sets_nothing(&self, line: &Line<'_>, name_column: usize, could_be: &str) -> Error {
        let mut keys = self.columns.iter().filter_map(Column::key);
        let fill = if keys.any(|key| key.name != LABEL && key.need != Need::Optional) {
            "fill in the row".to_owned()
        } else {
            format!("fill in a value, or write {NO_VALUE} for one")
        };
        let why = format!(
            "{} sets nothing, so it could be {could_be}. If it is a {}, {fill}. {HOW_TO_SKIP}",
            quoted(line.text(name_column)),
            self.vocabulary.noun
        );
        self.body.sheet.place(line, name_column).error(why)
    }
}
