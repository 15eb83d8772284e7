//! Undo and redo, over all the files in hand. It lasts while the workbench runs.

use std::collections::VecDeque;

use super::file::DraftFile;
use super::files::DraftFiles;

const MOST_STEPS: usize = 200;
const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct History {
    /// The files as they were before each step. The latest is last, as in `redo`.
    undo: VecDeque<DraftFiles>,
    redo: Vec<DraftFiles>,
    /// Names the stretch of typing that the last step was, if it was one.
    typing: Option<String>,
}

impl History {
    /// Notes a step, by the files as they were `before` it.
    pub fn record(&mut self, before: DraftFiles, typing: Option<String>) {
        self.undo.push_back(before);
        self.redo.clear();
        self.typing = typing;
        let bytes = |undo: &VecDeque<DraftFiles>| undo.iter().map(DraftFiles::bytes).sum::<usize>();
        while self.undo.len() > MOST_STEPS || self.undo.len() > 1 && bytes(&self.undo) > MOST_BYTES
        {
            self.undo.pop_front();
        }
    }

    /// Takes back the last step if it was of this same stretch of `typing`.
    ///
    /// Each keystroke holds its field's whole text. Made on the files as they were before the first,
    /// it leaves no trace of the halfway texts: an emptied key keeps its place and its comment, and a
    /// name that passes through another's takes none of its references.
    pub fn rewind(&mut self, typing: Option<&String>, files: &mut DraftFiles) {
        if typing.is_some()
            && self.typing.take().as_ref() == typing
            && let Some(before) = self.undo.pop_back()
        {
            files.restore(before);
        }
    }

    pub fn undo(&mut self, files: &mut DraftFiles) {
        self.typing = None;
        if let Some(earlier) = self.undo.pop_back() {
            self.redo.push(files.clone());
            files.restore(earlier);
        }
    }

    pub fn redo(&mut self, files: &mut DraftFiles) {
        self.typing = None;
        if let Some(later) = self.redo.pop() {
            self.undo.push_back(files.clone());
            files.restore(later);
        }
    }

    /// After a file is saved under a new name, its past is that of the new file. The steps from before
    /// any other file had that name are dropped, since undoing them would mix the two.
    pub fn rename(&mut self, old: &str, new: &DraftFile) {
        let has_namesake = |files: &DraftFiles| files.named(&new.name).is_some();
        if let Some(last) = self.undo.iter().rposition(has_namesake) {
            self.undo.drain(..=last);
        }
        self.redo.clear();
        self.typing = None;
        for files in &mut self.undo {
            files.rename(old, new);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }
}
