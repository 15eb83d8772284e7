//! What a command hands back.

use serde_json::Value;

use crate::document::Document;
use crate::render::kept_edit::KeptEdit;
use crate::render::written::Written;

pub struct Answer {
    pub document: Document,
    /// None if it wrote no file.
    pub written: Option<Written>,
    /// False if `check` found a miss, or `tune` no edit.
    pub passed: bool,
}

impl Answer {
    /// An answer that is only to be shown.
    pub fn new(document: Document) -> Self {
        Self {
            document,
            written: None,
            passed: true,
        }
    }

    pub fn with_files(document: Document, written: Written) -> Self {
        Self {
            written: Some(written),
            ..Self::new(document)
        }
    }

    pub fn kept_edits(&self) -> &[KeptEdit] {
        match &self.written {
            Some(written) => &written.kept_edits,
            None => &[],
        }
    }

    /// The document's JSON, with the edits that were kept.
    pub fn json(&self) -> Value {
        let mut json = self.document.json.clone();
        if !self.kept_edits().is_empty() {
            json["kept_edits"] = self.kept_edits().iter().map(KeptEdit::json).collect();
        }
        json
    }
}
