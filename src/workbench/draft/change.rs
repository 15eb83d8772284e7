//! What a page may ask of the draft, and what it is told besides the new view.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::file::Differences;
use crate::workbench::form_edit::FormEdit;
use crate::workbench::opening::FileChoice;
use crate::workbench::work::FileRole;

#[derive(Deserialize)]
pub struct Change {
    /// A change that is sent twice is made once.
    pub id: String,
    /// Names the page that sends it.
    pub tab: String,
    /// The revision that the page showed when the user made it.
    pub seen: u64,
    /// Names a stretch of typing in one field, all of which is one step to undo.
    pub typing: Option<String>,
    #[serde(flatten)]
    pub action: Action,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", tag = "do")]
pub enum Action {
    Edit {
        edits: Vec<FormEdit>,
        /// The user has agreed that what depends on a removed thing goes too.
        #[serde(default)]
        with_dependents: bool,
    },
    /// A file's whole text.
    Type {
        role: FileRole,
        text: String,
    },
    Open {
        role: FileRole,
        choice: FileChoice,
    },
    /// Drops a file's unsaved changes.
    Revert {
        role: FileRole,
    },
    Save {
        role: FileRole,
        /// None for the file's own.
        name: Option<String>,
        /// The stamp of other contents that the user has agreed to replace.
        replacing: Option<String>,
    },
    Undo,
    Redo,
    /// Back to the starting rules.
    Reset,
    /// Makes these the starting rules.
    StartFromHere,
    Pin {
        name: String,
    },
    Unpin {
        name: String,
    },
    GoBack {
        name: String,
    },
    /// Keeps one of the page's entries, or with null drops it.
    Keep {
        key: String,
        value: Value,
    },
}

impl Action {
    /// Whether it would mean something else on files that are not as the page showed them.
    pub fn rests_on_view(&self) -> bool {
        use Action::*;
        matches!(
            self,
            Edit { .. } | Type { .. } | Revert { .. } | Save { .. } | GoBack { .. }
        )
    }
}

/// What came of a change.
#[derive(Default, Serialize)]
#[serde(rename_all = "snake_case", tag = "outcome")]
pub enum Outcome {
    #[default]
    Done,
    /// It was made, and the user should know this.
    Remark {
        remark: String,
    },
    /// Nothing was removed, since these depend on it.
    HasDependents {
        dependents: Vec<String>,
    },
    /// Nothing was saved, since the file holds what the workbench has not read.
    Differs {
        name: String,
        differences: Differences,
        stamp: String,
    },
    Refused {
        message: String,
    },
}
