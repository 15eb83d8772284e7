//! The place in a user's text that an error points at.

use std::ops::Range;
use std::sync::Arc;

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
        let start = self
            .text
            .split_inclusive('\n')
            .take(number - 1)
            .map(str::len)
            .sum();
        self.place(self.place(start..start).line().1)
    }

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
    /// The number and the extent of the line on which this place starts.
    pub fn line(&self) -> (usize, Range<usize>) {
        const BREAKS: [char; 2] = ['\n', '\r'];
        let (before, after) = self.source.text.split_at(self.span.start);
        let number = self.source.first_line + before.matches(BREAKS).count()
            - before.matches("\r\n").count();
        let start = before.rfind(BREAKS).map_or(0, |at| at + 1);
        (
            number,
            start..before.len() + after.find(BREAKS).unwrap_or(after.len()),
        )
    }
}
