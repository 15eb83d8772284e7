//! The place in a user's text that an error points at.

use std::ops::Range;
use std::sync::Arc;

const LINE_BREAKS: [char; 2] = ['\n', '\r'];

/// A text that a user wrote, under the name they know it by.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// The number of its first line, if it is a part of something longer.
    pub first_line: usize,
}

/// A stretch of a [`Source`].
#[derive(Debug, Clone)]
pub struct Place {
    pub source: Arc<Source>,
    /// In bytes, and never cutting a character.
    pub span: Range<usize>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            text: text.into(),
            first_line: 1,
        })
    }

    /// The line with this `number`, from 1.
    pub fn line(self: &Arc<Self>, number: usize) -> Place {
        let earlier_lines = self.text.split_inclusive('\n').take(number - 1);
        let start = earlier_lines.map(str::len).sum();
        self.place(self.place(start..start).line_span())
    }

    /// The place of these bytes, widened to whole characters and kept within the text.
    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end).max(start);
        Place {
            source: Arc::clone(self),
            span: start..end,
        }
    }
}

impl Place {
    /// The number of the line on which this place starts.
    pub fn line_number(&self) -> usize {
        let before = &self.source.text[..self.span.start];
        let breaks = before.matches(LINE_BREAKS).count() - before.matches("\r\n").count();
        self.source.first_line + breaks
    }

    /// The bytes of that line, without its line break.
    pub fn line_span(&self) -> Range<usize> {
        let (before, after) = self.source.text.split_at(self.span.start);
        let start = before.rfind(LINE_BREAKS).map_or(0, |at| at + 1);
        let end = before.len() + after.find(LINE_BREAKS).unwrap_or(after.len());
        start..end
    }
}
