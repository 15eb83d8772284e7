//! Which edits to the chart can affect the campaigns that targets are about.
//!
//! A condition's row reaches a campaign only through the difficulty of each pairing of a student, a
//! skill and a teacher. So a row that applies to no pairing cannot matter, and two edits that shift
//! every pairing alike are played alike, to the last die.

use std::collections::BTreeSet;

use super::edit::{Edit, KeyChange, TunableKey};
use crate::campaign::party::Party;
use crate::rules::chart::Row;
use crate::scenario::Scenario;
use crate::scenario::scope::About;

pub struct CampaignRows {
    /// Each distinct set of rows that apply to some pairing, but for [`Row::PER_SESSION`]. Any other
    /// row counts once or not at all, so a list of them is enough.
    pairings: BTreeSet<Vec<Row>>,
    /// A target sets a campaign against a study, which may feel any row.
    has_mixed_target: bool,
}

/// What an edit does to the campaigns. Two edits with equal effects get the same verdict.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct EditEffect {
    /// By pairing: what is added to its difficulty.
    shifts: Vec<i32>,
    other_changes: Vec<KeyChange>,
}

impl CampaignRows {
    pub fn of(scenario: &Scenario) -> Self {
        let rules = &scenario.rules;
        let mut rows = Self {
            pairings: BTreeSet::new(),
            has_mixed_target: false,
        };
        let targets = scenario
            .targets
            .iter()
            .filter(|target| target.is_about_campaign());
        for measure in targets.flat_map(|target| target.measures()) {
            let About::Campaign(position) = measure.about else {
                rows.has_mixed_target = true;
                continue;
            };
            let party = Party::of(scenario.campaigns[position].cast(), rules);
            for tutor in party.wants.iter().flatten().flat_map(|want| &want.tutors) {
                let applied = tutor.training.rows(rules).map(|applied| applied.row);
                rows.pairings.insert(
                    applied
                        .filter(|row| !Row::PER_SESSION.contains(row))
                        .collect(),
                );
            }
        }
        rows
    }

    /// For each of so many `rows` of the chart, a count that is 0 if no such target can feel it.
    pub fn uses(&self, rows: usize) -> Vec<usize> {
        let mut uses = vec![usize::from(self.has_mixed_target); rows];
        for pairing in &self.pairings {
            for row in pairing.iter().chain(&Row::PER_SESSION) {
                uses[row.0] += 1;
            }
        }
        uses
    }

    pub fn effect_of(&self, edit: &Edit) -> EditEffect {
        let shift = |rows: &Vec<Row>| {
            rows.iter()
                .map(|&row| edit.change_to(&TunableKey::Row(row)))
                .sum()
        };
        let is_only_a_shift = |change: &&KeyChange| match change.key {
            TunableKey::Row(row) => !self.has_mixed_target && !Row::PER_SESSION.contains(&row),
            TunableKey::Other(_) => false,
        };
        EditEffect {
            shifts: self.pairings.iter().map(shift).collect(),
            other_changes: edit
                .changes()
                .iter()
                .filter(|change| !is_only_a_shift(change))
                .cloned()
                .collect(),
        }
    }
}
