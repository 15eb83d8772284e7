//! The files in hand, and which two of them are open.
//!
//! A file with unsaved changes stays in hand when another is opened, so opening never loses work.

use serde::{Deserialize, Serialize};

use super::file::DraftFile;
use crate::error::{Error, Result};
use crate::workbench::opening::{self, FileChoice, Template};
use crate::workbench::work::{FileRole, Work};
use crate::workbench::work_folder::WorkFolder;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DraftFiles {
    pub scenario: DraftFile,
    pub rules: DraftFile,
    /// Those that are not open, and hold work that is nowhere else.
    pub set_aside: Vec<DraftFile>,
    /// The rules as they were at first, which the figures are shown beside.
    pub start: DraftFile,
}

impl DraftFiles {
    pub fn first(folder: &WorkFolder) -> Result<Self> {
        let from = |template: Template| {
            let name = folder.unused_name(&template.stem, &|_| false);
            DraftFile::from_template(name, template.text)
        };
        let rules = from(opening::blank_rules());
        Ok(Self {
            scenario: from(opening::first_scenario()?),
            start: rules.clone(),
            rules,
            set_aside: Vec::new(),
        })
    }

    pub fn open(&self, role: FileRole) -> &DraftFile {
        match role {
            FileRole::Scenario => &self.scenario,
            FileRole::Rules => &self.rules,
        }
    }

    pub fn open_mut(&mut self, role: FileRole) -> &mut DraftFile {
        match role {
            FileRole::Scenario => &mut self.scenario,
            FileRole::Rules => &mut self.rules,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &DraftFile> {
        [&self.scenario, &self.rules]
            .into_iter()
            .chain(&self.set_aside)
    }

    pub fn named(&self, name: &str) -> Option<&DraftFile> {
        self.all().find(|file| file.name == name)
    }

    pub fn work(&self) -> Work {
        Work {
            scenario: self.scenario.open_file(),
            rules: self.rules.open_file(),
        }
    }

    pub fn set_texts(&mut self, work: Work) {
        self.scenario.text = work.scenario.text;
        self.rules.text = work.rules.text;
    }

    /// Opens a `file`, in place of any other of its name.
    fn put(&mut self, role: FileRole, file: DraftFile) -> Result<()> {
        if self.open(role.other()).name == file.name {
            return Err(Error::input(format!(
                "{} is open as the {}",
                file.name,
                role.other()
            )));
        }
        let closed = std::mem::replace(self.open_mut(role), file);
        self.set_aside.push(closed);
        let name = self.open(role).name.clone();
        self.set_aside.retain(|file| file.name != name);
        Ok(())
    }

    /// With the unsaved changes that it has, if it is in hand.
    fn find(&self, name: &str, folder: &WorkFolder) -> Result<DraftFile> {
        let name = folder.plain_name(name.as_ref());
        match self.named(&name) {
            Some(file) if file.is_worth_keeping(folder) => Ok(file.clone()),
            _ => Ok(DraftFile::read(&name, folder.text(&name)?)),
        }
    }

    /// Under a name that is neither a file's nor that of unsaved work.
    pub fn new_file(&self, template: Template, folder: &WorkFolder) -> DraftFile {
        let is_taken = |name: &str| {
            self.named(name)
                .is_some_and(|file| !file.is_untouched_template())
        };
        DraftFile::from_template(folder.unused_name(&template.stem, &is_taken), template.text)
    }

    /// A scenario brings the rules that it names, which are then the starting rules too.
    pub fn choose(
        &mut self,
        role: FileRole,
        choice: &FileChoice,
        folder: &WorkFolder,
    ) -> Result<()> {
        let file = match choice {
            FileChoice::File(name) => self.find(name, folder)?,
            FileChoice::Shipped(name) => self.new_file(opening::shipped(role, name)?, folder),
            FileChoice::New if role == FileRole::Scenario => {
                self.new_file(opening::new_scenario(), folder)
            }
            FileChoice::New => {
                self.new_file(opening::book_rules(&self.work(), &folder.files()), folder)
            }
        };
        self.put(role, file)?;
        // Rules that cannot be opened are the view's to report.
        if role == FileRole::Scenario
            && let Some(named) = self.work().rules_named_by_scenario()
            && let Ok(rules) = self.find(&named.to_string_lossy(), folder)
        {
            self.start_with(rules)?;
        }
        Ok(())
    }

    pub fn start_with(&mut self, rules: DraftFile) -> Result<()> {
        self.start = rules.clone();
        self.put(FileRole::Rules, rules)
    }

    /// Gives an `earlier` file what has been learned of the disk since.
    fn as_of_now(&self, mut earlier: DraftFile) -> DraftFile {
        if let Some(current) = self.named(&earlier.name) {
            earlier.origin = current.origin.clone();
        }
        earlier
    }

    /// Goes back to the starting rules, and to their file.
    pub fn reset_rules(&mut self) -> Result<()> {
        self.put(FileRole::Rules, self.as_of_now(self.start.clone()))
    }

    /// Goes to `other` texts, from the history. Files that it does not know of stay in hand.
    pub fn restore(&mut self, other: Self) {
        let mut restored = Self {
            scenario: self.as_of_now(other.scenario),
            rules: self.as_of_now(other.rules),
            set_aside: other
                .set_aside
                .into_iter()
                .map(|file| self.as_of_now(file))
                .collect(),
            start: other.start,
        };
        for file in self.all() {
            if restored.named(&file.name).is_none() {
                restored.set_aside.push(file.clone());
            }
        }
        *self = restored;
    }

    /// Follows a file that was saved under a `new` name. Whatever had that name is replaced.
    pub fn rename(&mut self, old: &str, new: &DraftFile) {
        self.set_aside.retain(|file| file.name != new.name);
        let open = [&mut self.scenario, &mut self.rules, &mut self.start];
        for file in open.into_iter().chain(&mut self.set_aside) {
            if file.name == old {
                file.name.clone_from(&new.name);
                file.origin = new.origin.clone();
            }
        }
    }

    /// Lets go of the files that can be had again.
    pub fn tidy(&mut self, folder: &WorkFolder) {
        self.set_aside.retain(|file| file.is_worth_keeping(folder));
    }

    pub fn bytes(&self) -> usize {
        // Each has its origin too.
        self.all()
            .chain([&self.start])
            .map(|file| 2 * file.text.len())
            .sum()
    }
}
