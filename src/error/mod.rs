//! The one error type, and the place in a user's file that it points at.

pub mod panics;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::words;

pub type Result<T> = std::result::Result<T, Error>;

/// Why Tutelage could not do what was asked. It prints as a message for the user.
///
/// ```
/// let error = tutelage::Rules::from_toml("chart.comitted = -2").unwrap_err();
/// assert!(error.to_string().contains("chart.committed"));
/// ```
#[derive(Debug, Clone, thiserror::Error)]
pub struct Error {
    bad_input: bool,
    pub(crate) message: String,
    pub(crate) place: Option<Place>,
}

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

impl Error {
    /// The user can put it right by changing a file or a flag.
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self {
            bad_input: true,
            message: message.into(),
            place: None,
        }
    }

    pub(crate) fn failure(message: impl Into<String>) -> Self {
        Self {
            bad_input: false,
            ..Self::input(message)
        }
    }

    pub(crate) fn past_limit(what: &str, asked: u128, limit: u128) -> Self {
        let (asked, limit) = (words::count(asked), words::count(limit));
        Self::input(format!(
            "too many {what}: {asked}, and the limit is {limit}"
        ))
    }

    /// Points at `place`, unless the error already points somewhere more exact.
    pub(crate) fn at(mut self, place: &Place) -> Self {
        self.place.get_or_insert_with(|| place.clone());
        self
    }

    /// Says which key, flag or setup the message is about.
    pub(crate) fn about(mut self, subject: impl fmt::Display) -> Self {
        self.message = format!("{subject}: {}", self.message);
        self
    }

    pub(crate) fn adding(mut self, sentence: impl fmt::Display) -> Self {
        let stop = if self.message.ends_with('?') { "" } else { "." };
        self.message = format!("{}{stop} {sentence}", self.message);
        self
    }

    /// An error in a `mended` copy of a text, moved to the same line of the text as `written`.
    pub(crate) fn in_original(mut self, mended: &Arc<Source>, written: &Arc<Source>) -> Self {
        if let Some(place) = self
            .place
            .as_mut()
            .filter(|place| Arc::ptr_eq(&place.source, mended))
        {
            *place = written.line(place.line().0);
        }
        self
    }

    pub(crate) fn exit_status(&self) -> u8 {
        if self.bad_input { 2 } else { 1 }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{}, line {}: ", place.source.name, place.line().0)?;
        }
        f.write_str(&self.message)
    }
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
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at(self)
    }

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
