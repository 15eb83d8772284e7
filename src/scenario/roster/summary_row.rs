//! Rows that sum up the others, and so are nobody.
//!
//! A few labels, such as "Total", are nobody's. Others may be somebody's, as "Max" and "Average Joe"
//! are. Such a row is a suspect, and is found out only if its numbers are what its label says of the
//! other rows' numbers.

use std::borrow::Cow;

use super::cell;
use super::column::Column;
use super::sheet::Line;
use super::vocabulary::LABEL;
use crate::input::formula_guard::{GUARD, guarded_reversibly, unguarded};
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
const HIGHEST_WORDS: [&str; 4] = ["max", "maximum", "highest", "maximo"];
const LOWEST_WORDS: [&str; 4] = ["min", "minimum", "lowest", "minimo"];
const COUNT_WORDS: [&str; 4] = ["count", "counta", "headcount", "anzahl"];
/// These may stand beside one of those, as in "Party max". With any other word, it is a name.
const FILLER_WORDS: [&str; 8] = [
    "party", "group", "overall", "total", "value", "values", "row", "of",
];
const MOST_SUSPECTS: usize = 100;

pub fn label_words(label: &str) -> impl Iterator<Item = &str> {
    let words = label.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty())
}

/// In any letter case.
pub fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// What a label is, if it cannot be a row's.
pub fn stray_label(label: &str) -> Option<&'static str> {
    if is_among(label.trim_end_matches(':'), &SUMS) {
        Some("a spreadsheet's sum or mean")
    } else if label == "```" {
        Some("the end of a pasted code block")
    } else {
        None
    }
}

/// What a row may be of the others.
#[derive(Clone, Copy, PartialEq)]
pub enum Statistic {
    SumOrMean,
    Highest,
    Lowest,
    Count,
}

impl Statistic {
    /// The one that a label speaks of, if any. One that starts with an apostrophe is only a name.
    pub fn named_by(label: &str) -> Option<Self> {
        if label.starts_with(GUARD) {
            return None;
        }
        let mut main_words = label_words(label).filter(|word| !is_among(word, &FILLER_WORDS));
        let only_word = main_words.next().filter(|_| main_words.next().is_none());
        match only_word {
            Some(word) if is_among(word, &HIGHEST_WORDS) => Some(Self::Highest),
            Some(word) if is_among(word, &LOWEST_WORDS) => Some(Self::Lowest),
            Some(word) if is_among(word, &COUNT_WORDS) => Some(Self::Count),
            _ if label_words(label).any(|word| is_among(word, &SUMMARY_WORDS)) => {
                Some(Self::SumOrMean)
            }
            _ => None,
        }
    }

    /// To stand before "of the other rows".
    pub fn name(self) -> &'static str {
        match self {
            Self::SumOrMean => "sum or mean",
            Self::Highest => "maximum",
            Self::Lowest => "minimum",
            Self::Count => "count",
        }
    }
}

/// Whether it is a name such as Max, which only the words beside it may tell from a statistic.
fn is_cleared_by_words(label: &str) -> bool {
    let statistic = Statistic::named_by(label.trim_start_matches(GUARD));
    statistic.is_some_and(|statistic| statistic != Statistic::SumOrMean)
}

/// A label for a roster's copy, which may lack the notes that showed its Max to be a person.
pub fn guarded_label(label: &str) -> Cow<'_, str> {
    let guarded = guarded_reversibly(label);
    if is_cleared_by_words(label) {
        format!("{GUARD}{guarded}").into()
    } else {
        guarded
    }
}

/// Undoes [`guarded_label`].
pub fn unguarded_label(cell: &str) -> Cow<'_, str> {
    match cell.strip_prefix(GUARD) {
        Some(label) if is_cleared_by_words(label) => unguarded(label),
        _ => unguarded(cell),
    }
}

/// A row whose label speaks of a statistic.
pub struct Suspect<'a> {
    pub line: Line<'a>,
    pub statistic: Statistic,
}

/// Finds a row whose label speaks of a statistic, and whose numbers are that.
pub struct SummaryFinder<'a> {
    columns: &'a [Column],
    /// By column, over the rows so far that are not suspected.
    tallies: Vec<ColumnTally>,
    suspects: Vec<Suspect<'a>>,
    found: Option<Suspect<'a>>,
}

/// Some rows' numbers in one column.
#[derive(Clone, Copy, Default)]
struct ColumnTally {
    rows: f64,
    /// How many of those rows have a number there.
    numbers: f64,
    sum: f64,
    /// 0 while there are no numbers, as in a spreadsheet. So is the `lowest`.
    highest: f64,
    lowest: f64,
}

impl<'a> SummaryFinder<'a> {
    pub fn new(columns: &'a [Column]) -> Self {
        Self {
            columns,
            tallies: vec![ColumnTally::default(); columns.len()],
            suspects: Vec::new(),
            found: None,
        }
    }

    pub fn see(&mut self, line: Line<'a>, label: &Column) {
        let Some(statistic) = Statistic::named_by(line.text(label.index)) else {
            add_row(&mut self.tallies, self.columns, &line);
            return;
        };
        let suspect = Suspect { line, statistic };
        // A subtotal is of the rows above it. But any Max may be the best so far by chance.
        let may_be_subtotal = statistic == Statistic::SumOrMean && self.found.is_none();
        if may_be_subtotal && self.sums_up(&suspect, &self.tallies) {
            self.found = Some(suspect);
        } else if self.suspects.len() < MOST_SUSPECTS {
            self.suspects.push(suspect);
        }
    }

    /// The first row that sums up those above it, or else one that sums up all the others.
    pub fn finish(mut self) -> Option<Suspect<'a>> {
        if self.found.is_some() {
            return self.found;
        }
        let found = (0..self.suspects.len()).find(|&suspect| self.sums_up_others(suspect))?;
        Some(self.suspects.swap_remove(found))
    }

    /// The other suspects may be summaries too, or people, so it is tried without them and with them.
    fn sums_up_others(&self, position: usize) -> bool {
        let mut with_suspects = self.tallies.clone();
        for (other, suspect) in self.suspects.iter().enumerate() {
            if other != position {
                add_row(&mut with_suspects, self.columns, &suspect.line);
            }
        }
        let suspect = &self.suspects[position];
        self.sums_up(suspect, &self.tallies) || self.sums_up(suspect, &with_suspects)
    }

    /// Its numbers under keys decide; or, if it has none there, those under notes.
    fn sums_up(&self, suspect: &Suspect<'_>, tallies: &[ColumnTally]) -> bool {
        let mut under_keys = Vec::new();
        let mut under_notes = Vec::new();
        for (column, tally) in self.columns.iter().zip(tallies) {
            let text = suspect.line.text(column.index);
            if column.is(LABEL) || !cell::has_content(text) {
                continue;
            }
            let Some(number) = number_in(text) else {
                // Many are called Max, so a word such as a class or a "yes" is enough to clear one.
                if suspect.statistic != Statistic::SumOrMean
                    && !column.is_unticked(text)
                    && column.has_heading
                {
                    return false;
                }
                continue;
            };
            let fits = tally.gives(suspect.statistic, number, rounding_of(text));
            if column.is_note() {
                under_notes.push(fits);
            } else {
                under_keys.push(fits);
            }
        }
        let deciding = if under_keys.is_empty() {
            under_notes
        } else {
            under_keys
        };
        !deciding.is_empty() && !deciding.contains(&false)
    }
}

fn add_row(tallies: &mut [ColumnTally], columns: &[Column], line: &Line<'_>) {
    for (tally, column) in tallies.iter_mut().zip(columns) {
        tally.rows += 1.0;
        if let Some(number) = number_in(line.text(column.index)) {
            tally.add(number);
        }
    }
}

fn number_in(text: &str) -> Option<f64> {
    if !cell::starts_as_number(text) {
        return None;
    }
    typed::share(text).ok()
}

/// How far a number may be from the `text` that shows it: 0.05 for "9.7".
fn rounding_of(text: &str) -> f64 {
    let (_, decimals) = text.rsplit_once(['.', ',']).unwrap_or_default();
    let digits = decimals.chars().filter(char::is_ascii_digit).count();
    let places = digits + if text.ends_with('%') { 2 } else { 0 };
    0.5 * 0.1_f64.powi(places.min(9) as i32) + 1e-12
}

impl ColumnTally {
    fn add(&mut self, number: f64) {
        let is_first = self.numbers == 0.0;
        if is_first || number > self.highest {
            self.highest = number;
        }
        if is_first || number < self.lowest {
            self.lowest = number;
        }
        self.sum += number;
        self.numbers += 1.0;
    }

    /// Whether a `number` could be this `statistic` of the column, to within the `rounding`.
    fn gives(self, statistic: Statistic, number: f64, rounding: f64) -> bool {
        let is_near = |value: f64| (value - number).abs() <= rounding;
        match statistic {
            _ if self.rows == 0.0 => false,
            Statistic::SumOrMean => {
                self.numbers > 0.0 && (is_near(self.sum) || is_near(self.sum / self.numbers))
            }
            Statistic::Highest => is_near(self.highest),
            Statistic::Lowest => is_near(self.lowest),
            // It may count the rows, the filled cells or the ticks.
            Statistic::Count => number.fract() == 0.0 && (0.0..=self.rows).contains(&number),
        }
    }
}
