//! Writing an open file, perhaps under a new name.

use std::path::Path;

use super::change::Outcome;
use super::file::{Differences, DraftFile};
use super::files::DraftFiles;
use super::history::History;
use crate::error::{Error, Result};
use crate::workbench::outline::Outline;
use crate::workbench::path::with_key;
use crate::workbench::stamp::stamp;
use crate::workbench::toml_text::TomlText;
use crate::workbench::work::FileRole;
use crate::workbench::work_folder::{OnDisk, WorkFolder};

pub struct SaveRequest<'a> {
    pub role: FileRole,
    pub name: Option<&'a str>,
    pub replacing: Option<&'a str>,
}

/// Under a new name, the old file is left as it is on the disk, and the work goes on in the new one.
pub fn save(
    request: &SaveRequest<'_>,
    files: &mut DraftFiles,
    history: &mut History,
    folder: &WorkFolder,
) -> Result<Outcome> {
    let file = files.open(request.role).clone();
    let name = request
        .name
        .map_or(file.name.clone(), |name| folder.plain_name(name.as_ref()));
    let is_renamed = name != file.name;
    let mut scenario_text = None;
    if is_renamed {
        check_new_name(&name, request.role, files)?;
        scenario_text = scenario_after_renaming(&name, request.role, files)?;
    }

    let there = match folder.on_disk(&name) {
        OnDisk::Text(there) => Some(there),
        OnDisk::Nothing => None,
        OnDisk::Unreadable(error) => return Err(error),
    };
    if let Some(there) = &there {
        let is_known = *there == file.text || !is_renamed && file.has_seen(there);
        if !is_known && request.replacing != Some(&stamp(there)) {
            return Ok(Outcome::Differs {
                name,
                differences: Differences::of(&file.text, there),
                stamp: stamp(there),
            });
        }
    }
    folder.save(&name, &file.text, there.as_deref())?;

    let saved = DraftFile::read(&name, file.text);
    if is_renamed {
        history.rename(&file.name, &saved);
        files.rename(&file.name, &saved);
    }
    *files.open_mut(request.role) = saved;
    let Some(text) = scenario_text else {
        return Ok(Outcome::Done);
    };
    // The earlier steps have a scenario that names the old file.
    *history = History::default();
    files.scenario.text = text;
    let remark = format!("The scenario now names {name} as its rules. Save it too.");
    Ok(Outcome::Remark { remark })
}

fn check_new_name(name: &str, role: FileRole, files: &DraftFiles) -> Result<()> {
    if files.named(name).is_some() {
        return Err(Error::input(format!(
            "{name} is open here, or has changes that are not saved; choose another name"
        )));
    }
    let scenario = &files.scenario;
    let outline = Outline::of(&scenario.text).unwrap_or_default();
    let names_files = outline.rules_file().is_some() || !outline.rosters.is_empty();
    let changes_folder = Path::new(name).parent() != Path::new(&scenario.name).parent();
    if role == FileRole::Scenario && names_files && changes_folder {
        return Err(Error::input(
            "the scenario finds its other files from its own folder, so save it in that one",
        ));
    }
    Ok(())
}

/// If the scenario names the rules that get this new `name`, its text with the new name. Otherwise the
/// old file would lie under the new one, and change the figures.
fn scenario_after_renaming(
    name: &str,
    role: FileRole,
    files: &DraftFiles,
) -> Result<Option<String>> {
    let work = files.work();
    let named = work.rules_named_by_scenario();
    if role != FileRole::Rules || named.as_deref() != Some(Path::new(&work.rules.name)) {
        return Ok(None);
    }
    let mut text = TomlText::parse(&work.scenario.text)?;
    text.set(
        &with_key(&[], "rules"),
        Some(work.name_from_scenario(name).into()),
    )?;
    text.finish().map(Some)
}
