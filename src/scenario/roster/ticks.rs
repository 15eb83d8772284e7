//! Columns of ticks, where a blank is no.

use crate::error::{Error, Result};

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
    // An emoji may carry a selector that says how to draw it.
    Some(match cell.trim_end_matches(['\u{fe0e}', '\u{fe0f}']) {
        "✓" | "✔" | "☑" | "✅" | "√" | "🗸" | "🗹" => Mark::Tick,
        "x" | "X" | "☒" => Mark::Letter,
        "✗" | "✘" | "×" | "✕" | "✖" | "❌" => Mark::Cross,
        "☐" | "□" | "⬜" => Mark::EmptyBox,
        _ => return None,
    })
}

/// The marks that one column holds.
#[derive(Clone, Copy, Default)]
pub struct Ticks([bool; 4]);

impl Ticks {
    pub fn see(&mut self, cell: &str) {
        mark(cell)
            .into_iter()
            .for_each(|mark| self.0[mark as usize] = true);
    }

    /// The cell, with a mark or a blank as its word.
    pub fn read(self, cell: &str) -> Result<&str> {
        let has = |mark: Mark| self.0[mark as usize];
        let unsure = |why: &str| {
            Err(Error::input(format!(
                "\"{cell}\" {why} could mean yes or no; write the word"
            )))
        };
        match mark(cell) {
            Some(Mark::Letter) if has(Mark::Tick) => unsure("among ticks"),
            Some(Mark::Cross) if !has(Mark::Tick) => unsure("with no tick beside it"),
            Some(Mark::Tick | Mark::Letter) => Ok("yes"),
            Some(_) => Ok("no"),
            None if cell.is_empty() && self.0.contains(&true) => Ok("no"),
            None => Ok(cell),
        }
    }
}
