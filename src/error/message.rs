//! The one error type: a message for the user, and whose fault it is.

use std::fmt;
use std::sync::Arc;

use super::place::{Place, Source};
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

impl Place {
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at(self)
    }
}
