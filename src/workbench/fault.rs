//! An error, with the field that it is about.

use std::path::Path;

use serde::Serialize;

use super::form_words;
use super::outline::{GroupRoster, Outline};
use super::path::{PathStep, with_key};
use super::work::{FileRole, Work};
use crate::campaign::check::CastList;
use crate::error::Error;
use crate::input::choice::Choice;
use crate::words;

#[derive(Serialize)]
pub struct Fault {
    role: FileRole,
    path: Option<Vec<PathStep>>,
    line: Option<usize>,
    /// For the forms.
    message: String,
    /// For the Text tab, where keys and TOML are the user's own words.
    as_written: String,
    /// With this, the page offers to add the skill.
    pub missing_skill: Option<MissingSkill>,
}

/// A skill that a campaign's cast or log names, and that its skills lack.
#[derive(Serialize)]
pub struct MissingSkill {
    pub label: String,
    /// The path of the campaign's skills.
    pub list: Vec<PathStep>,
    /// It is so like one of them that it may be a slip.
    #[serde(skip)]
    pub is_near_another: bool,
}

impl MissingSkill {
    /// None if the `error` at this `path` is another, or if the skills are in a spreadsheet.
    fn of(error: &Error, path: &[PathStep], scenario: &str) -> Option<Self> {
        let unknown = error.unknown_name.as_ref()?;
        if unknown.noun != CastList::Skills.noun() {
            return None;
        }
        let list = with_key(path.get(..2)?, CastList::Skills.word());
        let rosters = Outline::of(scenario).ok()?.rosters;
        if rosters.iter().any(|group| group.path == list) {
            return None;
        }
        Some(Self {
            label: unknown.typed.clone(),
            list,
            is_near_another: unknown.is_near_another,
        })
    }
}

impl Fault {
    pub fn new(error: &Error, work: &Work, folder: &Path) -> Self {
        let mut fault = Self::located(error, work, folder);
        if let Some(path) = &fault.path {
            fault.missing_skill = MissingSkill::of(error, path, &work.scenario.text);
        }
        fault
    }

    fn located(error: &Error, work: &Work, folder: &Path) -> Self {
        let mut fault = Self {
            role: FileRole::Scenario,
            path: None,
            line: None,
            message: form_words::message(error, folder),
            as_written: words::capitalised(&error.message),
            missing_skill: None,
        };
        let Some(place) = &error.place else {
            return fault;
        };
        let source = &place.source.name;
        let mut text = &work.scenario.text;
        if work.is_rules_file(Path::new(source)) {
            fault.role = FileRole::Rules;
            text = &work.rules.text;
        } else if *source != work.scenario.name {
            // An error in a roster stands at the group that names it.
            fault.path = group_with_roster(source, text);
            fault.message = format!("{source}, line {}: {}", place.line_number(), fault.message);
            fault.as_written = error.to_string();
            return fault;
        }
        let outline = Outline::of(text).unwrap_or_default();
        fault.path = outline.locate(error).map(<[PathStep]>::to_vec);
        fault.line = Some(place.line_number());
        fault
    }
}

fn group_with_roster(source: &str, scenario: &str) -> Option<Vec<PathStep>> {
    // The source's name may have a folder before the file's, and a sheet after it.
    let names_it = |group: &GroupRoster| {
        let file = Path::new(&group.reference.file).file_name();
        file.is_some_and(|file| source.contains(&*file.to_string_lossy()))
    };
    let rosters = Outline::of(scenario).ok()?.rosters;
    rosters.into_iter().find(names_it).map(|group| group.path)
}
