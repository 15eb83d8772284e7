//! The one error type: a message for the user, and whose fault it is.

use std::fmt;
use std::sync::Arc;

use super::place::{Place, Source};
use crate::words::{self, Audience};

pub type Result<T> = std::result::Result<T, Error>;

/// Why Tutelage could not do what was asked. It prints as a message for the user.
///
/// ```
/// let error = tutelage::Rules::from_toml("chart.comitted = -2").unwrap_err();
/// assert!(error.to_string().contains("chart.committed"));
/// ```
#[derive(Debug, Clone, thiserror::Error)]
pub struct Error {
    is_bad_input: bool,
    /// It is about a file that does not exist, which some readers take for an empty one.
    pub(crate) is_missing_file: bool,
    /// The name that it is about, for a page that offers to add it.
    pub(crate) unknown_name: Option<Box<UnknownName>>,
    pub(crate) message: String,
    /// The message for the workbench's forms, where it differs.
    form_message: Option<String>,
    pub(crate) place: Option<Place>,
}

/// A name that was typed, and that is not in the list where it should be.
#[derive(Debug, Clone)]
pub struct UnknownName {
    /// What the list holds, such as "skill".
    pub noun: String,
    pub typed: String,
    /// It is so like one on the list that it may be a slip.
    pub is_near_another: bool,
}

impl Error {
    /// The user can put it right by changing a file or a flag.
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self {
            is_bad_input: true,
            is_missing_file: false,
            unknown_name: None,
            message: message.into(),
            form_message: None,
            place: None,
        }
    }

    /// Bad input, with a message that is worded for each audience.
    pub(crate) fn input_for(word: impl Fn(Audience) -> String) -> Self {
        Self::input("").reworded(|_, audience| word(audience))
    }

    /// Something went wrong that is not in the user's input, such as a full disk.
    pub(crate) fn failure(message: impl Into<String>) -> Self {
        Self {
            is_bad_input: false,
            ..Self::input(message)
        }
    }

    /// The user `asked` for more of `what` (a plural, such as "dice") than the `limit`.
    pub(crate) fn past_limit(what: &str, asked: u128, limit: u128) -> Self {
        let asked = words::count(asked);
        let limit = words::count(limit);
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
    pub(crate) fn about(self, subject: impl fmt::Display) -> Self {
        self.reworded(|message, _| format!("{subject}: {message}"))
    }

    /// Says which flag the message is about. A form shows the message beside its own control.
    pub(crate) fn about_flag(self, flag: &str) -> Self {
        self.reworded(|message, audience| {
            audience.pick(format!("{flag}: {message}"), message.to_owned())
        })
    }

    /// Adds a sentence to the end of the message.
    pub(crate) fn adding(self, sentence: impl fmt::Display) -> Self {
        self.reworded(|message, _| format!("{} {sentence}", words::with_stop(message)))
    }

    /// Goes on with what to do, in the words of each audience. Both bring their own punctuation.
    pub(crate) fn ending(self, for_terminal: &str, for_forms: &str) -> Self {
        self.reworded(|message, audience| {
            format!("{message}{}", audience.pick(for_terminal, for_forms))
        })
    }

    /// Goes on with an example in TOML, which a form's user has no use for.
    pub(crate) fn with_example(self, toml: impl fmt::Display) -> Self {
        self.ending(&format!(", as in {toml}"), "")
    }

    fn reworded(mut self, reword: impl Fn(&str, Audience) -> String) -> Self {
        let for_forms = reword(self.message_for(Audience::Forms), Audience::Forms);
        self.message = reword(&self.message, Audience::Terminal);
        self.form_message = (for_forms != self.message).then_some(for_forms);
        self
    }

    /// The message, without its place.
    pub(crate) fn message_for(&self, audience: Audience) -> &str {
        let for_forms = self.form_message.as_ref().unwrap_or(&self.message);
        audience.pick(&self.message, for_forms)
    }

    /// Moves an error in a `corrected` copy of a text to the same line of the `original`.
    pub(crate) fn in_original(mut self, corrected: &Arc<Source>, original: &Arc<Source>) -> Self {
        if let Some(place) = &mut self.place
            && Arc::ptr_eq(&place.source, corrected)
        {
            *place = original.line(place.line_number());
        }
        self
    }

    /// Whether it is no fault of the program or the machine.
    pub(crate) fn is_bad_input(&self) -> bool {
        self.is_bad_input
    }

    pub(crate) fn exit_status(&self) -> u8 {
        if self.is_bad_input() { 2 } else { 1 }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{}, line {}: ", place.source.name, place.line_number())?;
        }
        f.write_str(&self.message)
    }
}

impl Place {
    /// An error in the input at this place.
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at(self)
    }
}
