//! Text measured in the built-in font, so that nothing is clipped or overlaps.
//!
//! A text's width is the sum of its letters' advances, without kerning. Lines are filled greedily
//! and broken at a space. If the last line allowed cannot hold the rest, the words in its middle are
//! replaced by an ellipsis. Only a word that is longer than a line is ever broken.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};

use super::palette::{Colour, INK, MUTED};
use crate::words;

static REGULAR: LazyLock<FontRef<'static>> = LazyLock::new(|| load(dejavu::sans::regular()));
static BOLD: LazyLock<FontRef<'static>> = LazyLock::new(|| load(dejavu::sans::bold()));

fn load(bytes: &'static [u8]) -> FontRef<'static> {
    FontRef::try_from_slice(bytes).expect("the built-in font is valid")
}

/// The size, weight and colour of a text.
#[derive(Clone, Copy)]
pub struct TextStyle {
    /// The font's size in pixels, as in CSS.
    pub size: f64,
    pub bold: bool,
    pub colour: Colour,
}

impl TextStyle {
    pub const TITLE: Self = Self {
        size: 18.0,
        bold: true,
        colour: INK,
    };
    pub const HEADING: Self = Self {
        size: 13.0,
        bold: true,
        colour: INK,
    };
    pub const LABEL: Self = Self {
        size: 13.0,
        bold: false,
        colour: INK,
    };
    pub const NOTE: Self = Self {
        size: 12.5,
        bold: false,
        colour: MUTED,
    };

    pub const fn with_size(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub const fn with_colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn font(self) -> &'static FontRef<'static> {
        if self.bold { &BOLD } else { &REGULAR }
    }

    /// Whether the built-in font has the letter.
    pub fn has_letter(self, letter: char) -> bool {
        self.font().glyph_id(letter).0 != 0
    }

    pub fn line_height(self) -> f64 {
        (self.size * 1.35).round()
    }

    /// How far a letter moves the pen.
    pub fn advance(self, letter: char) -> f64 {
        let font = self.font();
        let glyph = font.glyph_id(letter);
        if glyph.0 == 0 {
            // A browser finds a missing letter in another font, most likely as a full square.
            return self.size;
        }
        let ems = font.h_advance_unscaled(glyph) / font.units_per_em().unwrap_or(1.0);
        f64::from(ems) * self.size
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    /// The width of the widest text, or 0 if there is none.
    pub fn widest<T: AsRef<str>>(self, texts: impl IntoIterator<Item = T>) -> f64 {
        texts
            .into_iter()
            .map(|text| self.width(text.as_ref()))
            .fold(0.0, f64::max)
    }

    /// Up to `most_lines` lines within `width`, with an ellipsis if that is not the whole text.
    pub fn wrap(self, text: &str, width: f64, most_lines: usize) -> Vec<String> {
        let text = words::printable(text);
        let mut rest = text.trim();
        let mut lines = Vec::new();
        while !rest.is_empty() && lines.len() < most_lines {
            let fitting = self.bytes_that_fit(rest, width);
            if fitting == rest.len() {
                lines.push(rest.to_owned());
                break;
            }
            if lines.len() + 1 == most_lines {
                lines.push(self.with_ellipsis(rest, width));
                break;
            }
            let line_end = if rest[fitting..].starts_with(' ') {
                fitting
            } else {
                let line = &rest[..fitting];
                let after_joint = || line.rfind(['-', '_', '.', '/']).map(|joint| joint + 1);
                line.rfind(' ').or_else(after_joint).unwrap_or(fitting)
            };
            lines.push(rest[..line_end].to_owned());
            rest = rest[line_end..].trim_start();
        }
        lines
    }

    /// The text as one line within `width`.
    pub fn fit(self, text: &str, width: f64) -> String {
        self.wrap(text, width, 1).concat()
    }

    /// The middle gives way, since names that start alike often differ at the end.
    fn with_ellipsis(self, text: &str, width: f64) -> String {
        self.without_middle_words(text, width)
            .unwrap_or_else(|| self.without_middle_letters(text, width))
    }

    /// None if not even the first word fits.
    fn without_middle_words(self, text: &str, width: f64) -> Option<String> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let keeping = |leading: usize, trailing: usize| {
            let kept = [&words[..leading], &["…"], &words[words.len() - trailing..]];
            kept.concat().join(" ")
        };
        let fits = |leading, trailing| {
            leading + trailing < words.len() && self.width(&keeping(leading, trailing)) <= width
        };
        if !fits(1, 0) {
            return None;
        }
        let mut leading = 1;
        let mut trailing = 0;
        loop {
            if trailing < leading && fits(leading, trailing + 1) {
                trailing += 1;
            } else if fits(leading + 1, trailing) {
                leading += 1;
            } else {
                return Some(keeping(leading, trailing));
            }
        }
    }

    fn without_middle_letters(self, text: &str, width: f64) -> String {
        let ellipsis_width = self.size;
        let available = width - ellipsis_width;
        let reversed: String = text.chars().rev().collect();
        let tail_bytes = self.bytes_that_fit(&reversed, 0.4 * available);
        let tail = &text[text.len() - tail_bytes..];
        let head = &text[..self.bytes_that_fit(text, available - self.width(tail))];
        format!("{}…{}", head.trim_end(), tail.trim_start())
    }

    /// How much of the start of `text` fits in `width`. The first letter always counts as fitting.
    fn bytes_that_fit(self, text: &str, width: f64) -> usize {
        let mut used = 0.0;
        for (offset, letter) in text.char_indices() {
            used += self.advance(letter);
            if offset > 0 && used > width + 1e-6 {
                return offset;
            }
        }
        text.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_is_cut_that_a_line_could_hold() {
        let text = "an ordinary teacher succeeds about half the time (45% to 55%)";
        let style = TextStyle::LABEL;
        for width in (80..400).map(f64::from) {
            for line in (1..4).flat_map(|most_lines| style.wrap(text, width, most_lines)) {
                assert!(style.width(&line) <= width + 1e-6, "{line}");
                let is_whole = |word| word == "…" || text.split(' ').any(|whole| whole == word);
                assert!(line.split(' ').all(is_whole), "{line}");
            }
        }
    }
}
