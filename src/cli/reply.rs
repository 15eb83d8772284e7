//! What a command hands back to be printed.

use crate::document::Document;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::render::output::Output;
use crate::render::terminal;

/// What a command prints, and whether its answer is the one hoped for.
pub struct Reply {
    pub text: String,
    pub passed: bool,
}

impl From<String> for Reply {
    fn from(text: String) -> Self {
        Self { text, passed: true }
    }
}

impl Reply {
    /// The document's JSON, or its text.
    pub fn of(document: &Document, as_json: bool) -> Self {
        if as_json {
            format!("{:#}\n", document.json).into()
        } else {
            terminal::text(&document.text).into()
        }
    }

    /// The same, once the document's files are written. The text then lists them.
    pub fn written(
        document: &Document,
        as_json: bool,
        output: Output,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let files = output.finish(document, &as_typed(), progress)?;
        let reply = Self::of(document, as_json);
        Ok(if as_json {
            reply
        } else {
            format!("{}\n{files}", reply.text).into()
        })
    }

    pub fn passing(self, passed: bool) -> Self {
        Self { passed, ..self }
    }
}

/// The command as it was typed, for a page to quote.
fn as_typed() -> String {
    crate::words::command(
        std::env::args_os()
            .skip(1)
            .map(|word| word.to_string_lossy().into_owned()),
    )
}
