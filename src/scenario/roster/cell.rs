//! What a cell's text is, whatever its column: a tick, a dash, a number or a formula's error.

use crate::error::{Error, Result};
use crate::input::typed;

/// Says outright that a cell has no value of its own, as R writes it.
pub const NO_VALUE: &str = "NA";

/// A dash of any length, or "N/A". People mean "nothing" by it as often as "as usual".
pub fn is_dash(cell: &str) -> bool {
    let is_dash = |letter| {
        matches!(
            letter,
            '-' | '\u{2010}'..='\u{2015}' | '−' | '﹘' | '﹣' | '－' | '⸺'
        )
    };
    !cell.is_empty() && cell.chars().all(is_dash) || cell.eq_ignore_ascii_case("N/A")
}

/// Empty, or what R and pandas write for that.
pub fn is_blank(cell: &str) -> bool {
    cell.is_empty() || cell.eq_ignore_ascii_case(NO_VALUE) || cell.eq_ignore_ascii_case("NaN")
}

pub fn has_content(cell: &str) -> bool {
    !is_blank(cell) && !is_dash(cell)
}

/// Such as `#DIV/0!` or `#NAME?`, in a workbook or in its export.
pub fn is_formula_error(cell: &str) -> bool {
    let is_shouted = cell.len() > 3 && !cell.contains(|it: char| it.is_lowercase() || it == ' ');
    cell.starts_with('#') && is_shouted && cell.ends_with(['!', '?'])
        || ["#N/A", "#NV", "#N/D", "#N/B"].contains(&cell)
        || cell
            .strip_prefix("Err:")
            .is_some_and(|code| code.parse::<u16>().is_ok())
}

/// A number or a percentage, even one such as 1,500 whose size is in doubt.
pub fn is_number(cell: &str) -> bool {
    // Failing words an error, which is slow, so a name is not even tried.
    if cell.starts_with(char::is_alphabetic) {
        return false;
    }
    typed::share(cell).is_ok() || typed::in_thousands(cell, &[','])
}

/// It begins as a number does, like "11 (+2)", "1/8" and "3 weeks".
pub fn starts_as_number(cell: &str) -> bool {
    let digits = cell.trim_start_matches(['+', '-', '−', '–', '.', ',']);
    digits.starts_with(char::is_numeric)
}

/// A tick, a cross or a box.
pub fn is_mark(cell: &str) -> bool {
    mark(cell).is_some()
}

/// A tick, a box, or a word for yes or no.
pub fn is_yes_or_no(cell: &str) -> bool {
    mark(cell).is_some() || typed::as_yes_or_no(cell).is_some()
}

/// What a checkbox that nobody has touched is exported as.
pub fn is_unticked(cell: &str) -> bool {
    mark(cell) == Some(Mark::EmptyBox) || typed::as_yes_or_no(cell) == Some(false)
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Tick,
    /// The letter x, or a box with one in it.
    Letter,
    /// A drawn cross, which some tick with and some set against a tick.
    Cross,
    EmptyBox,
}

fn mark(cell: &str) -> Option<Mark> {
    // Most cells are words or numbers.
    if cell.len() > 1 && cell.as_bytes()[..2].is_ascii() {
        return None;
    }
    // An emoji may carry a selector that says how to draw it.
    match cell.trim_end_matches(['\u{fe0e}', '\u{fe0f}']) {
        "✓" | "✔" | "☑" | "✅" | "√" | "🗸" | "🗹" => Some(Mark::Tick),
        "x" | "X" | "☒" => Some(Mark::Letter),
        "✗" | "✘" | "×" | "✕" | "✖" | "❌" => Some(Mark::Cross),
        "☐" | "□" | "⬜" => Some(Mark::EmptyBox),
        _ => None,
    }
}

/// The marks that one column holds, which decide what each of them means.
#[derive(Clone, Copy, Default)]
pub struct Ticks {
    has_marks: bool,
    has_tick: bool,
}

impl Ticks {
    pub fn see(&mut self, cell: &str) {
        let mark = mark(cell);
        self.has_marks |= mark.is_some();
        self.has_tick |= mark == Some(Mark::Tick);
    }

    /// What a mark says, or a gap among marks. None for any other cell.
    pub fn read(self, cell: &str) -> Result<Option<bool>> {
        let unsure = |why: &str| {
            let message = format!("\"{cell}\" {why} could mean yes or no; write the word");
            Err(Error::input(message))
        };
        match mark(cell) {
            Some(Mark::Letter) if self.has_tick => unsure("among ticks"),
            Some(Mark::Cross) if !self.has_tick => unsure("with no tick beside it"),
            Some(Mark::Tick | Mark::Letter) => Ok(Some(true)),
            Some(Mark::Cross | Mark::EmptyBox) => Ok(Some(false)),
            None if self.has_marks && !has_content(cell) => Ok(Some(false)),
            None => Ok(None),
        }
    }
}
