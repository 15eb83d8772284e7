//! Rows that sum up the others, and so are nobody.

use super::cell;
use super::column::Column;
use super::sheet::Line;
use super::vocabulary::words_of;
use crate::input::typed;

/// Nobody has one of these as their whole label.
const SUMS: [&str; 7] = [
    "median",
    "total",
    "totals",
    "sum",
    "subtotal",
    "grand total",
    "grand totals",
];
/// A label with one of these words in it may be someone's, so the row's numbers decide.
const SUMMARY_WORDS: [&str; 20] = [
    "party",
    "total",
    "totals",
    "subtotal",
    "sum",
    "average",
    "averages",
    "avg",
    "mean",
    "overall",
    "summe",
    "gesamt",
    "durchschnitt",
    "mittelwert",
    "somme",
    "moyenne",
    "suma",
    "promedio",
    "totale",
    "media",
];
const MOST_SUSPECTS: usize = 100;

/// What a label is, if it cannot be a row's.
pub fn stray_label(label: &str) -> Option<&'static str> {
    if SUMS
        .iter()
        .any(|sum| label.trim_end_matches(':').eq_ignore_ascii_case(sum))
    {
        Some("a spreadsheet's sum or mean")
    } else if label == "```" {
        Some("the end of a pasted code block")
    } else {
        None
    }
}

/// Finds a row whose label speaks of a sum or a mean, and whose numbers are that.
pub struct SummaryFinder<'a> {
    columns: &'a [Column],
    /// By column, over the rows so far that are not suspected.
    totals: Vec<Total>,
    suspects: Vec<Line<'a>>,
    found: Option<Line<'a>>,
}

#[derive(Clone, Copy, Default)]
struct Total {
    sum: f64,
    count: f64,
}

impl<'a> SummaryFinder<'a> {
    pub fn new(columns: &'a [Column]) -> Self {
        Self {
            columns,
            totals: vec![Total::default(); columns.len()],
            suspects: Vec::new(),
            found: None,
        }
    }

    pub fn see(&mut self, line: Line<'a>, label: &Column) {
        let label = line.text(label.index).to_lowercase();
        if !words_of(&label)
            .iter()
            .any(|word| SUMMARY_WORDS.contains(word))
        {
            for (column, total) in self.columns.iter().zip(&mut self.totals) {
                if let Some(number) = number_in(&line, column) {
                    total.sum += number;
                    total.count += 1.0;
                }
            }
        } else if self.found.is_none() && self.sums_up(&line) {
            self.found = Some(line);
        } else if self.suspects.len() < MOST_SUSPECTS {
            self.suspects.push(line);
        }
    }

    /// The first row that sums up those above it, or else one that sums up all the others.
    pub fn finish(mut self) -> Option<Line<'a>> {
        let suspects = std::mem::take(&mut self.suspects);
        let found = self.found.take();
        found.or_else(|| suspects.into_iter().find(|line| self.sums_up(line)))
    }

    /// Its numbers under keys decide; or, if it has none there, those under notes.
    fn sums_up(&self, line: &Line<'_>) -> bool {
        let verdicts = |wanted: fn(&Column) -> bool| -> Vec<bool> {
            let columns = self.columns.iter().zip(&self.totals);
            columns
                .filter(|(column, _)| wanted(column))
                .filter_map(|(column, total)| {
                    Some(total.gives(number_in(line, column)?, line.text(column.index)))
                })
                .collect()
        };
        let mut are_summaries = verdicts(Column::holds_values);
        if are_summaries.is_empty() {
            are_summaries = verdicts(Column::is_note);
        }
        !are_summaries.is_empty() && !are_summaries.contains(&false)
    }
}

fn number_in(line: &Line<'_>, column: &Column) -> Option<f64> {
    let text = line.text(column.index);
    if !cell::starts_as_number(text) {
        return None;
    }
    typed::share(text).ok()
}

impl Total {
    /// Whether a `number` is the sum or the mean, rounded to the digits of its `text`.
    fn gives(self, number: f64, text: &str) -> bool {
        let (_, decimals) = text.rsplit_once(['.', ',']).unwrap_or_default();
        let digits = decimals.chars().filter(char::is_ascii_digit).count();
        let places = digits + if text.ends_with('%') { 2 } else { 0 };
        let rounding = 0.5 * 0.1_f64.powi(places.min(9) as i32) + 1e-12;
        let summaries = [self.sum, self.sum / self.count];
        self.count > 0.0
            && summaries
                .iter()
                .any(|summary| (summary - number).abs() <= rounding)
    }
}
