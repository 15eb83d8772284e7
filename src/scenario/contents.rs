//! What a scenario holds, once it is read.

use super::campaign::CampaignStudy;
use super::field::Field;
use super::plot_choice::PlotChoice;
use super::roster::Notes;
use super::rosters::Rosters;
use super::settings::Settings;
use super::setup_grid::SetupGrid;
use super::study::Study;
use super::target::Target;
use crate::error::{Error, Result};
use crate::input::name;
use crate::input::tree::Entry;
use crate::learning::setup::StudyKind;
use crate::rules::Rules;

pub struct Scenario {
    pub title: String,
    /// Names the default output folder.
    pub stem: String,
    pub settings: Settings,
    pub rules: Rules,
    pub studies: Vec<Study>,
    /// By study. None leaves the choice to Tutelage.
    pub plots: Vec<Option<Vec<PlotChoice>>>,
    pub campaigns: Vec<CampaignStudy>,
    pub targets: Vec<Target>,
    /// Each study and target.
    pub(super) tables: Vec<WrittenTable>,
    pub(super) rosters: Rosters,
}

/// One `[[ ]]` table, as it is written.
pub struct WrittenTable {
    /// What stands between its brackets: `training`, `target`.
    pub kind: String,
    pub entries: Vec<Entry>,
}

impl Scenario {
    /// The rosters' columns that are no keys.
    pub fn notes(&self) -> impl Iterator<Item = &Notes> {
        self.setup_grids()
            .flat_map(|setup_grid| &setup_grid.notes)
            .map(|notes| &**notes)
    }

    /// Those of the studies.
    pub fn setups(&self) -> usize {
        self.studies.iter().map(|study| study.setups()).sum()
    }

    pub fn campaign_setups(&self) -> usize {
        self.campaigns.iter().map(|study| study.setups()).sum()
    }

    /// Those whose rules are in play. A campaign's sessions are training.
    pub fn kinds(&self) -> Vec<StudyKind> {
        let campaigns = self.campaigns.first().map(|_| StudyKind::Training);
        self.studies
            .iter()
            .map(|study| study.kind)
            .chain(campaigns)
            .collect()
    }

    /// The studies' grids, and then the campaigns'.
    pub fn setup_grids(&self) -> impl Iterator<Item = &SetupGrid> {
        self.studies
            .iter()
            .map(|study| &study.setup_grid)
            .chain(self.campaigns.iter().map(|study| &study.setup_grid))
    }

    /// The training studies, for a `command` that has no use for the others.
    pub fn training(&self, command: &str) -> Result<Vec<&Study>> {
        let studies: Vec<&Study> = self
            .studies
            .iter()
            .filter(|study| study.kind == StudyKind::Training)
            .collect();
        if !studies.is_empty() {
            return Ok(studies);
        }
        let mut error = Error::input_for(|audience| {
            let kind = audience.pick("[[training]]", "training");
            format!("{command} needs a {kind} study, and the scenario has none")
        });
        if !self.campaigns.is_empty() {
            error = error.adding("It does not look at campaigns");
        }
        Err(error)
    }

    /// The campaign that the user named, or else the first.
    pub fn campaign(&self, typed: Option<&str>) -> Result<&CampaignStudy> {
        let names = || self.campaigns.iter().map(|study| study.name.as_str());
        let first = self.campaigns.first().ok_or_else(|| {
            Error::input("the scenario has no ").ending("[[campaign]]", "campaign")
        })?;
        typed.map_or(Ok(first), |typed| {
            Ok(&self.campaigns[name::find("campaign", typed, names)?])
        })
    }

    pub fn require_targets(&self, command: &str) -> Result<()> {
        if self.targets.is_empty() {
            return Err(Error::input_for(|audience| {
                let target = audience.pick("[[target]]", "target");
                format!(
                    "{command} needs a {target} with a figure and a min or max, and the scenario has none"
                )
            }));
        }
        Ok(())
    }

    /// Refuses to have any of these rule keys `changed` if a study sets it, since the study would win.
    pub fn refuse_swept(&self, keys: &[String], changed: &str) -> Result<()> {
        for study in self.setup_grids() {
            for (field, place) in study.fields.iter().zip(&study.field_places) {
                if let (Field::Rule(key, _), Some(place)) = (field, place)
                    && keys.contains(key)
                {
                    return Err(place.error(format!(
                        "{key} is swept by this study, so it cannot also be {changed}"
                    )));
                }
            }
        }
        Ok(())
    }
}
