//! The draft while the workbench runs: changes are made one at a time, and kept on disk before they are answered.

use std::path::Path;

use serde::Serialize;

use super::change::{Action, Change, Outcome};
use super::file::{Differences, DraftFile, Origin};
use super::files::DraftFiles;
use super::history::History;
use super::saving::{self, SaveRequest};
use super::store::{Draft, DraftStore};
use crate::error::{Error, Result};
use crate::workbench::form_edit;
use crate::workbench::opening::Template;
use crate::workbench::work::{FileRole, OpenFile};
use crate::workbench::work_folder::WorkFolder;

/// Beside the starting rules.
const MOST_PINS: usize = 2;
/// The author of a change that no tab made.
const OUTSIDE: &str = "";

pub struct Session {
    folder: WorkFolder,
    store: DraftStore,
    history: History,
    now: Snapshot,
}

/// All that a view is made from.
#[derive(Clone)]
pub struct Snapshot {
    pub draft: Draft,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The last change, if it came from outside.
    pub followed: Option<FollowedFile>,
    /// Why the draft could not be kept on disk.
    pub store_error: Option<Error>,
}

/// A file that was read again, since it changed on the disk and had no changes here.
#[derive(Clone, Serialize)]
pub struct FollowedFile {
    name: String,
    differences: Differences,
}

impl Session {
    /// Takes up the folder's draft, if it has one.
    pub fn new(folder: WorkFolder) -> Result<Self> {
        let mut store = DraftStore::in_folder(&folder);
        let draft = match store.read_if_changed(&folder) {
            Some(draft) => draft,
            None => Draft::new(DraftFiles::first(&folder)?),
        };
        let now = Snapshot {
            draft,
            can_undo: false,
            can_redo: false,
            followed: None,
            store_error: None,
        };
        Ok(Self {
            folder,
            store,
            history: History::default(),
            now,
        })
    }

    /// The draft as it is now, with what has happened outside.
    pub fn snapshot(&mut self) -> Snapshot {
        self.take_up_other_workbench();
        self.follow_disk();
        self.now.draft.files.tidy(&self.folder);
        self.now.store_error = self.store.write(&self.now.draft).err();
        self.now.can_undo = self.history.can_undo();
        self.now.can_redo = self.history.can_redo();
        self.now.clone()
    }

    /// For a change that is no page's, and is not to be undone. The next snapshot keeps it.
    pub fn amend<T>(&mut self, amend: impl FnOnce(&mut Draft) -> T) -> T {
        self.take_up_other_workbench();
        let before = self.now.draft.files.clone();
        let result = amend(&mut self.now.draft);
        if self.now.draft.files != before {
            self.now.draft.ledger.note_revision(OUTSIDE);
        }
        result
    }

    /// Two workbenches in one folder share their unsaved texts, but each has its own files open.
    fn take_up_other_workbench(&mut self) {
        let Some(mut theirs) = self.store.read_if_changed(&self.folder) else {
            return;
        };
        let ours = &self.now.draft;
        let latest = |file: &DraftFile| match theirs.files.named(&file.name) {
            Some(theirs) => theirs.clone(),
            None => file.clone(),
        };
        let mut files = DraftFiles {
            scenario: latest(&ours.files.scenario),
            rules: latest(&ours.files.rules),
            set_aside: Vec::new(),
            start: ours.files.start.clone(),
        };
        for file in theirs.files.all() {
            if files.named(&file.name).is_none() {
                files.set_aside.push(file.clone());
            }
        }
        theirs.ledger = ours.ledger.clone();
        if files.work() != ours.files.work() {
            theirs.ledger.note_revision(OUTSIDE);
        }
        files.tidy(&self.folder);
        if files != ours.files {
            // Undoing a step of ours would now undo theirs too.
            self.history = History::default();
        }
        theirs.files = files;
        self.now.draft = theirs;
        self.store.agree_with(&self.now.draft);
    }

    fn follow_disk(&mut self) {
        let draft = &mut self.now.draft;
        for role in [FileRole::Scenario, FileRole::Rules] {
            let before = draft.files.clone();
            let file = draft.files.open_mut(role);
            if let Some(differences) = file.follow_disk(&self.folder) {
                let name = file.name.clone();
                self.now.followed = Some(FollowedFile { name, differences });
                self.history.record(before, None);
                draft.ledger.note_revision(OUTSIDE);
            }
        }
    }

    /// The next snapshot keeps it.
    pub fn change(&mut self, change: Change) -> Result<Outcome> {
        self.take_up_other_workbench();
        let ledger = &mut self.now.draft.ledger;
        if !ledger.admit(&change.id) {
            return Ok(Outcome::Done);
        }
        if change.action.rests_on_view() && !ledger.is_up_to_date(&change.tab, change.seen) {
            return Err(self.refuse_outdated(change.action));
        }
        let shown = self.now.draft.files.clone();
        let outcome = self.act(change.action, change.typing);
        if self.now.draft.files != shown {
            self.now.draft.ledger.note_revision(&change.tab);
            self.now.followed = None;
        }
        outcome
    }

    /// A whole text may be much work, so it is set aside under a name of its own.
    fn refuse_outdated(&mut self, action: Action) -> Error {
        let why = "the work has just changed in another tab or outside the workbench";
        let Action::Type { role, text } = action else {
            return Error::input(format!(
                "{why}, so this was not done; look at it, and try again"
            ));
        };
        let files = &mut self.now.draft.files;
        let stem = Path::new(&files.open(role).name)
            .file_stem()
            .unwrap_or_default();
        let stem = format!("{}-as-typed", stem.display());
        let mut file = files.new_file(Template { stem, text }, &self.folder);
        file.origin = Origin::Template(String::new());
        let error = Error::input(format!(
            "{why}, so what you typed is kept apart, as {}",
            file.name
        ));
        files.set_aside.push(file);
        error
    }

    fn act(&mut self, action: Action, typing: Option<String>) -> Result<Outcome> {
        let draft = &mut self.now.draft;
        match action {
            Action::Undo => self.history.undo(&mut draft.files),
            Action::Redo => self.history.redo(&mut draft.files),
            Action::Save {
                role,
                name,
                replacing,
            } => {
                let request = SaveRequest {
                    role,
                    name: name.as_deref(),
                    replacing: replacing.as_deref(),
                };
                return saving::save(&request, &mut draft.files, &mut self.history, &self.folder);
            }
            Action::Pin { name } => {
                draft.pins.retain(|pin| pin.name != name);
                draft.pins.truncate(MOST_PINS - 1);
                let text = draft.files.rules.text.clone();
                draft.pins.push(OpenFile { name, text });
                draft.pins.sort_by(|a, b| a.name.cmp(&b.name));
            }
            Action::Unpin { name } => draft.pins.retain(|pin| pin.name != name),
            Action::Keep { key, value } if value.is_null() => {
                drop(draft.entries.shift_remove(&key))
            }
            Action::Keep { key, value } => drop(draft.entries.insert(key, value)),
            step => {
                self.history.rewind(typing.as_ref(), &mut draft.files);
                let mut files = draft.files.clone();
                let outcome = take_step(step, &mut files, &draft.pins, &self.folder)?;
                files.tidy(&self.folder);
                if files != draft.files {
                    self.history
                        .record(std::mem::replace(&mut draft.files, files), typing);
                }
                return Ok(outcome);
            }
        }
        Ok(Outcome::Done)
    }
}

/// Makes a change that can be undone.
fn take_step(
    action: Action,
    files: &mut DraftFiles,
    pins: &[OpenFile],
    folder: &WorkFolder,
) -> Result<Outcome> {
    match action {
        Action::Edit {
            edits,
            with_dependents,
        } => {
            let edited = form_edit::apply_all(&edits, &files.work(), &folder.files())?;
            if !edited.dependents.is_empty() && !with_dependents {
                return Ok(Outcome::HasDependents {
                    dependents: edited.dependents,
                });
            }
            files.set_texts(edited.work);
            if let Some(remark) = edited.remark {
                return Ok(Outcome::Remark { remark });
            }
        }
        Action::Type { role, text } => {
            // A browser gives every text with plain line feeds.
            let file = files.open_mut(role);
            let line_break = if file.text.contains("\r\n") {
                "\r\n"
            } else {
                "\n"
            };
            file.text = text.replace("\r\n", "\n").replace('\n', line_break);
        }
        Action::Open { role, choice } => files.choose(role, &choice, folder)?,
        Action::Revert { role } => files.open_mut(role).revert(folder),
        Action::Reset => files.reset_rules()?,
        Action::StartFromHere => files.start = files.rules.clone(),
        Action::GoBack { name } => {
            if let Some(pin) = pins.iter().find(|pin| pin.name == name) {
                files.rules.text.clone_from(&pin.text);
            }
        }
        _ => {}
    }
    Ok(Outcome::Done)
}
