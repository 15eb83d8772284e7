//! Text measured in the built-in font, so that nothing is clipped or overlaps.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};

use super::palette::{Colour, INK, MUTED};
use crate::words;

static FONTS: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the built-in font is valid"))
});

#[derive(Clone, Copy)]
pub struct TextStyle {
    /// The em, in pixels.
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

    pub fn font(self) -> &'static FontRef<'static> {
        &FONTS[usize::from(self.bold)]
    }

    pub fn line_height(self) -> f64 {
        (self.size * 1.35).round()
    }

    pub fn advance(self, letter: char) -> f64 {
        let (font, glyph) = (self.font(), self.font().glyph_id(letter));
        // A browser finds a missing letter in another font, where it is most likely a full square.
        let ems = if glyph.0 == 0 {
            1.0
        } else {
            font.h_advance_unscaled(glyph) / font.units_per_em().unwrap_or(1.0)
        };
        f64::from(ems) * self.size
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    pub fn widest<T: AsRef<str>>(self, texts: impl IntoIterator<Item = T>) -> f64 {
        texts
            .into_iter()
            .map(|text| self.width(text.as_ref()))
            .fold(0.0, f64::max)
    }

    /// Up to `most` lines within `width`, with an ellipsis if that is not the whole text.
    pub fn wrap(self, text: &str, width: f64, most: usize) -> Vec<String> {
        let text = words::printable(text);
        let (mut rest, mut lines) = (text.trim(), Vec::new());
        while !rest.is_empty() && lines.len() < most {
            let (line, after) = match self.fitting(rest, width) {
                all if all == rest.len() => (rest.to_owned(), ""),
                _ if lines.len() + 1 == most => (self.cut(rest, width), ""),
                end => {
                    let space = if rest[end..].starts_with(' ') {
                        Some(end)
                    } else {
                        rest[..end].rfind(' ')
                    };
                    let (line, after) = rest.split_at(space.unwrap_or(end));
                    (line.to_owned(), after)
                }
            };
            lines.push(line);
            rest = after.trim_start();
        }
        lines
    }

    pub fn fit(self, text: &str, width: f64) -> String {
        self.wrap(text, width, 1).concat()
    }

    /// The middle gives way, since names that start alike often differ at the end.
    fn cut(self, text: &str, width: f64) -> String {
        let (room, backwards) = (width - self.size, text.chars().rev().collect::<String>());
        let tail = &text[text.len() - self.fitting(&backwards, 0.4 * room)..];
        format!(
            "{}…{}",
            text[..self.fitting(text, room - self.width(tail))].trim_end(),
            tail.trim_start()
        )
    }

    /// The bytes of `text` that fit in `width`: at least one letter's.
    fn fitting(self, text: &str, width: f64) -> usize {
        let mut used = 0.0;
        let over = text.char_indices().find(|&(at, letter)| {
            used += self.advance(letter);
            at > 0 && used > width + 1e-6
        });
        over.map_or(text.len(), |(at, _)| at)
    }
}
