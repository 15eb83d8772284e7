//! What the workbench starts with, by its arguments: its folder, and perhaps a scenario and rules.

use std::path::{Path, PathBuf};

use super::draft::files::DraftFiles;
use super::opening::{self, FileChoice};
use super::outline::Outline;
use super::work::FileRole;
use super::work_folder::WorkFolder;
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::scenario::ScenarioSource;
use crate::scenario::file::FileCache;
use crate::scenario::overrides::Overrides;

/// The scenario's folder, or the current one. The files that are named now may be outside it.
pub fn work_folder(scenario: Option<&Path>, rules: &Overrides) -> Result<WorkFolder> {
    let mut folder = Path::new(".");
    let mut named = rules.files.clone();
    if let Some(scenario) = scenario {
        named.extend(files_of(scenario)?);
        if let Some(parent) = scenario.parent()
            && parent != Path::new("")
        {
            folder = parent;
        }
    }
    let path = folder
        .canonicalize()
        .map_err(|cause| Error::input(format!("cannot open {}: {cause}", folder.display())))?;
    let others = named.iter().filter_map(|file| file.canonicalize().ok());
    Ok(WorkFolder {
        path,
        others: others.collect(),
    })
}

/// The scenario itself, its rules file and its rosters.
fn files_of(scenario: &Path) -> Result<Vec<PathBuf>> {
    let source = FileCache::default().text(scenario)?;
    // One with a mistake in it is opened all the same, to be mended.
    let outline = Outline::of(&source.text).unwrap_or_default();
    let mut files = vec![scenario.to_owned()];
    if let Some(rules) = outline.rules_file() {
        files.push(scenario.with_file_name(rules));
    }
    for roster in &outline.rosters {
        files.push(scenario.with_file_name(&roster.reference.file));
    }
    Ok(files)
}

/// Opens what the arguments name. With none, what was open last stays.
pub fn open_arguments(
    files: &mut DraftFiles,
    folder: &WorkFolder,
    scenario: Option<&Path>,
    rules: &Overrides,
) -> Result<()> {
    if let Some(name) = scenario.and_then(Path::file_name) {
        let name = folder.plain_name(name.as_ref());
        if name != files.scenario.name || files.scenario.is_untouched_template() {
            // The last scenario's rules are not this one's.
            files.start_with(files.new_file(opening::blank_rules(), folder))?;
            files.choose(FileRole::Scenario, &FileChoice::File(name), folder)?;
        }
    }
    match &rules.files[..] {
        [] if rules.settings.is_empty() => return Ok(()),
        [file] if rules.settings.is_empty() && file.exists() => {
            let name = folder.plain_name(&std::path::absolute(file).unwrap_or_default());
            files.choose(FileRole::Rules, &FileChoice::File(name), folder)?;
        }
        _ => open_as_one_file(files, folder, scenario, rules)?,
    }
    files.start = files.rules.clone();
    Ok(())
}

/// Several rules files, or `--set`, become a new file.
fn open_as_one_file(
    files: &mut DraftFiles,
    folder: &WorkFolder,
    scenario: Option<&Path>,
    overrides: &Overrides,
) -> Result<()> {
    let rules = match scenario {
        Some(scenario) => ScenarioSource::file(scenario)?.rules(overrides)?,
        None => overrides.rules()?,
    };
    let mut keys: Vec<String> = Rules::default()
        .changes(&rules)
        .into_iter()
        .map(|change| change.key)
        .collect();
    // What is set back to the book's value must still count over the scenario's own rules.
    if let Some(scenario) = scenario {
        let own = ScenarioSource::file(scenario)?.rules(&Overrides::default())?;
        keys.extend(own.changes(&rules).into_iter().map(|change| change.key));
    }
    let mut in_order = rules.keys();
    in_order.retain(|key| keys.contains(key));
    let mut template = opening::blank_rules();
    template.text += &rules.lines(in_order);
    files.start_with(files.new_file(template, folder))
}
