//! Where a command writes its results, and in which forms.

use std::path::{Path, PathBuf};

use super::files::Files;
use crate::error::{Error, Result};
use crate::input::csv_style::CsvStyle;
use crate::render::folder::Folder;
use crate::render::output::Output;
use crate::render::workbook::{self, Workbook};
use crate::report::rates;
use crate::scenario::Scenario;
use crate::words::{self, Audience};

pub struct Destination {
    /// None for the command's usual folder, such as `output/NAME/audit`.
    pub folder: Option<PathBuf>,
    /// Pictures, their tables and the report.
    pub wants_plots: bool,
    pub wants_workbook: bool,
    /// None for the scenario's.
    pub csv_style: Option<CsvStyle>,
    /// The command that the report says repeats it.
    pub quoted_command: String,
    /// Whose controls the advice in the results names.
    pub audience: Audience,
    /// Is told at once of anything that was found half done in the folder, and put right.
    pub tell_mended: fn(&str),
}

/// The scenario that results are of.
pub(super) struct Subject<'a> {
    pub scenario: &'a Scenario,
    /// None for a built-in one.
    pub file: Option<&'a Path>,
}

impl<'a> Subject<'a> {
    pub fn in_file(scenario: &'a Scenario, file: &'a Path) -> Self {
        Self {
            scenario,
            file: Some(file),
        }
    }
}

impl Destination {
    /// Refuses a workbook if the table with this `name` has more rows than a sheet.
    pub(super) fn check_rows(&self, name: &str, rows: usize) -> Result<()> {
        if !self.wants_workbook || rows <= workbook::MOST_ROWS {
            return Ok(());
        }
        let limit = workbook::MOST_ROWS as u128;
        Err(Error::past_limit("rows for a sheet", rows as u128, limit)
            .about(words::quoted(name))
            .ending(
                ". Leave out --xlsx, or split the study",
                ". Untick the workbook, or split the study",
            ))
    }

    /// Opens the folder for a `command`, once it has read its `files`, none of which will be replaced.
    pub(super) fn open(
        &self,
        command: &'static str,
        subject: Option<Subject<'_>>,
        files: &Files,
    ) -> Result<Output> {
        let scenario = subject.as_ref().map(|subject| subject.scenario);
        let path = match &self.folder {
            Some(chosen) => chosen.clone(),
            None => usual_folder(command, scenario),
        };
        let mut folder = Folder::open(&path, command, &files.paths())?;
        for line in &folder.mended {
            (self.tell_mended)(line);
        }
        if let Some(file) = subject.and_then(|subject| subject.file) {
            folder.set_scenario(file);
        }
        if self.folder.is_none() {
            folder.check_same_scenario()?;
        }

        let mut workbook = None;
        if self.wants_workbook {
            folder.check(workbook::FILE_NAME)?;
            workbook = Some(Workbook::new(&folder.staging, rates::in_column)?);
        }
        let scenario_style = scenario.and_then(|scenario| scenario.settings.csv_style);
        let style = self.csv_style.or(scenario_style);
        Ok(Output {
            workbook,
            folder,
            style: style.unwrap_or(CsvStyle::Standard),
            wants_plots: self.wants_plots,
            quoted_command: self.quoted_command.clone(),
        })
    }
}

fn usual_folder(command: &str, scenario: Option<&Scenario>) -> PathBuf {
    let mut folder = PathBuf::from("output");
    if let Some(scenario) = scenario {
        folder.push(&scenario.stem);
    }
    if command != "run" {
        folder.push(command);
    }
    folder
}
