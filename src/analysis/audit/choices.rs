//! The players' choices: is each ever right, and is it ever wrong?
//!
//! For each setup, the expected cost of taking a choice is set against that of its alternative. A
//! choice that is never worse, or never better, is no real decision.

use std::collections::BTreeMap;

use super::merge::merge_by_fields;
use super::setup::{AuditedSetup, SuccessAndCost};
use crate::engine::tolerance;
use crate::frames::mean::Mean;
use crate::learning::training::Method;

/// The most short sessions that one long one is split into.
const MOST_REPEATS: u32 = 1000;

/// A choice that a player has.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PlayerChoice {
    /// Committing, against not committing, for a student who would buy the skill anyway.
    Committing,
    /// Training, against buying the skill self-taught at once.
    Training,
    /// The best run of equal, shorter sessions, against one session that fills the same days.
    Repeating,
}

/// How one setup fares with a choice, and with its alternative.
#[derive(Clone, Copy)]
pub(super) struct Alternatives {
    chosen: SuccessAndCost,
    other: SuccessAndCost,
}

impl PlayerChoice {
    pub const ALL: [Self; 3] = [Self::Committing, Self::Training, Self::Repeating];

    /// None if the setup does not have this choice. One that learns over time has none.
    pub(super) fn alternatives(self, setup: &AuditedSetup<'_>) -> Option<Alternatives> {
        if setup.training.method == Method::Time {
            return None;
        }
        Some(match self {
            Self::Committing => Alternatives {
                chosen: setup.odds_if(|training| training.committed = true)?,
                other: setup.odds_if(|training| training.committed = false)?,
            },
            Self::Training => Alternatives {
                chosen: setup.odds,
                other: without_training(setup),
            },
            Self::Repeating => Alternatives {
                chosen: best_run_of_shorter_sessions(setup)?,
                other: run_of_sessions(setup, setup.training.days())?,
            },
        })
    }
}

fn without_training(setup: &AuditedSetup<'_>) -> SuccessAndCost {
    SuccessAndCost {
        success: 0.0,
        cost: Some(setup.training.terms(setup.rules).without.get()),
    }
}

/// As many sessions of this length as fit in the length of the setup's own.
fn run_of_sessions(setup: &AuditedSetup<'_>, length_days: u32) -> Option<SuccessAndCost> {
    let sessions = (setup.training.days() / length_days).min(MOST_REPEATS);
    setup.odds_if(|training| {
        training.length_days = Some(length_days);
        training.attempts = sessions as i32;
    })
}

/// The run with the best chance of success. None if not even two sessions fit.
fn best_run_of_shorter_sessions(setup: &AuditedSetup<'_>) -> Option<SuccessAndCost> {
    let lengths = setup.rules.time.ladder(false).into_iter();
    lengths
        .filter(|length_days| 2 * length_days <= setup.training.days())
        .filter_map(|length_days| run_of_sessions(setup, length_days))
        .max_by(|a, b| a.success.total_cmp(&b.success))
}

/// How a choice has fared against its alternative, over the setups that have it. It wins where its
/// expected cost is lower.
#[derive(Debug, Clone, Copy, Default)]
pub struct ChoiceRecord {
    /// These two count setups of weight 0 too, since one such setup still refutes a "never".
    setups_won: usize,
    setups_lost: usize,
    /// The share of the setups in which it wins, by weight.
    pub wins: Mean,
    pub losses: Mean,
    /// The possibilities that it saves, which are under 0 where it loses.
    pub saving: Mean,
    /// The alternative's chance of success, in the setups where the choice wins.
    pub other_chance_in_wins: Mean,
    pub other_chance_in_losses: Mean,
}

merge_by_fields!(ChoiceRecord:
    setups_won, setups_lost, wins, losses, saving, other_chance_in_wins, other_chance_in_losses);

/// A choice against its alternative, over all setups.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ChoiceVerdict {
    NeverDiffers,
    NeverWorse,
    NeverBetter,
    /// It wins in some setups and loses in others.
    Mixed,
}

impl ChoiceRecord {
    /// None if no setup that carries weight has the choice.
    pub fn verdict(&self) -> Option<ChoiceVerdict> {
        self.wins.get()?;
        Some(match (self.setups_won, self.setups_lost) {
            (0, 0) => ChoiceVerdict::NeverDiffers,
            (_, 0) => ChoiceVerdict::NeverWorse,
            (0, _) => ChoiceVerdict::NeverBetter,
            _ => ChoiceVerdict::Mixed,
        })
    }

    pub(super) fn add(&mut self, weight: f64, Alternatives { chosen, other }: Alternatives) {
        let (Some(cost), Some(other_cost)) = (chosen.cost, other.cost) else {
            return;
        };
        let saving = tolerance::difference(other_cost, cost);
        self.saving.add(weight, saving);
        self.wins.count(weight, saving > 0.0);
        self.losses.count(weight, saving < 0.0);
        if saving > 0.0 {
            self.setups_won += 1;
            self.other_chance_in_wins.add(weight, other.success);
        } else if saving < 0.0 {
            self.setups_lost += 1;
            self.other_chance_in_losses.add(weight, other.success);
        }
    }
}

/// The record of each [`PlayerChoice`].
#[derive(Default)]
pub struct ChoiceRecords {
    pub committing: ChoiceRecord,
    pub training: ChoiceRecord,
    pub repeating: ChoiceRecord,
    /// The record of repeating again, by the days that the one long session takes.
    pub repeating_by_length: BTreeMap<u32, ChoiceRecord>,
}

merge_by_fields!(ChoiceRecords: committing, training, repeating, repeating_by_length);

impl ChoiceRecords {
    pub fn of(&self, choice: PlayerChoice) -> &ChoiceRecord {
        match choice {
            PlayerChoice::Committing => &self.committing,
            PlayerChoice::Training => &self.training,
            PlayerChoice::Repeating => &self.repeating,
        }
    }

    pub(super) fn add(&mut self, setup: &AuditedSetup<'_>) {
        if let Some(alternatives) = PlayerChoice::Committing.alternatives(setup) {
            self.committing.add(setup.weight, alternatives);
        }
        if let Some(alternatives) = PlayerChoice::Training.alternatives(setup) {
            self.training.add(setup.weight, alternatives);
        }
        if let Some(alternatives) = PlayerChoice::Repeating.alternatives(setup) {
            self.repeating.add(setup.weight, alternatives);
            let of_length = self.repeating_by_length.entry(setup.training.days());
            of_length.or_default().add(setup.weight, alternatives);
        }
    }
}
