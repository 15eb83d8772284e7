//! What a command hands back to be printed.

use crate::document::Document;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::render::kept_edit::KeptEdit;
use crate::render::output::{Output, Written};
use crate::render::terminal;

/// What a command prints, and whether its answer is the one hoped for.
pub struct Reply {
    pub text: String,
    /// The lines of the text that go to standard error when the rest is not wanted.
    pub cautions: Vec<String>,
    pub passed: bool,
}

impl From<String> for Reply {
    fn from(text: String) -> Self {
        Self {
            text,
            cautions: Vec::new(),
            passed: true,
        }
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
        as_typed: &str,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let written = output.finish(document, as_typed, progress)?;
        Ok(Self::with_files(document, as_json, &written))
    }

    pub fn with_files(document: &Document, as_json: bool, written: &Written) -> Self {
        if as_json {
            let mut json = document.json.clone();
            if !written.kept_edits.is_empty() {
                json["kept_edits"] = written.kept_edits.iter().map(KeptEdit::json).collect();
            }
            return format!("{json:#}\n").into();
        }
        let mut text = terminal::text(&document.text);
        if !text.is_empty() {
            text.push('\n');
        }
        text += &written.summary;
        let mut cautions = document.cautions.clone();
        for edit in &written.kept_edits {
            text += &format!("{edit}\n");
            cautions.push(edit.to_string());
        }
        Self {
            text,
            cautions,
            passed: true,
        }
    }

    pub fn passing(self, passed: bool) -> Self {
        Self { passed, ..self }
    }
}
