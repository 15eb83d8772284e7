//! The players' choices: is each ever right, and is it ever wrong?
//!
//! For each setup, the expected cost of taking a choice is set against that of its alternative. A
//! choice that is never worse, or never better, is no real decision.

use std::collections::BTreeMap;

use polars::prelude::*;

use super::setup::{AuditedSetup, SuccessAndCost};
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::column::{self, WEIGHT};
use crate::frames::mean::Mean;
use crate::frames::query;
use crate::frames::running_means::{GroupMeans, RunningMeans};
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

impl Alternatives {
    /// The possibilities that the choice saves, which are under 0 where it loses.
    pub fn saving(self) -> Option<f64> {
        Some(tolerance::difference(self.other.cost?, self.chosen.cost?))
    }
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

/// The run with the best chance of success, or the cheapest where that need not be the same. None
/// if not even two sessions fit.
fn best_run_of_shorter_sessions(setup: &AuditedSetup<'_>) -> Option<SuccessAndCost> {
    let lengths = setup.rules.time.ladder(false).into_iter();
    let runs = lengths
        .filter(|length_days| 2 * length_days <= setup.training.days())
        .filter_map(|length_days| run_of_sessions(setup, length_days));
    if setup.has_fee_or_discount() {
        let cost = |run: &SuccessAndCost| run.cost.unwrap_or_default();
        runs.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    } else {
        runs.max_by(|a, b| a.success.total_cmp(&b.success))
    }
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

    fn of(group: &GroupMeans) -> Self {
        Self {
            setups_won: group.count("chance_in_wins"),
            setups_lost: group.count("chance_in_losses"),
            wins: group.mean("wins"),
            losses: group.mean("losses"),
            saving: group.mean("saving"),
            other_chance_in_wins: group.mean("chance_in_wins"),
            other_chance_in_losses: group.mean("chance_in_losses"),
        }
    }
}

/// The record of each [`PlayerChoice`].
pub struct ChoiceRecords {
    pub committing: ChoiceRecord,
    pub training: ChoiceRecord,
    pub repeating: ChoiceRecord,
    /// The record of repeating again, by the days that the one long session takes.
    pub repeating_by_length: BTreeMap<u32, ChoiceRecord>,
}

impl ChoiceRecords {
    pub fn of(&self, choice: PlayerChoice) -> &ChoiceRecord {
        match choice {
            PlayerChoice::Committing => &self.committing,
            PlayerChoice::Training => &self.training,
            PlayerChoice::Repeating => &self.repeating,
        }
    }
}

/// How one choice fares in one setup.
pub(super) struct ChoiceInSetup {
    choice: PlayerChoice,
    weight: f64,
    /// The length of the setup's session.
    days: u32,
    saving: f64,
    /// The alternative's chance of success.
    other_chance: f64,
}

impl ChoiceInSetup {
    /// None if the setup does not have the choice.
    pub fn of(choice: PlayerChoice, setup: &AuditedSetup<'_>) -> Option<Self> {
        let alternatives = choice.alternatives(setup)?;
        Some(Self {
            choice,
            weight: setup.weight,
            days: setup.training.days(),
            saving: alternatives.saving()?,
            other_chance: alternatives.other.success,
        })
    }
}

pub(super) struct ChoiceQueries {
    by_choice: RunningMeans,
    by_length: RunningMeans,
}

impl ChoiceQueries {
    pub fn new() -> Self {
        let wins = || col("saving").gt(lit(0.0));
        let losses = || col("saving").lt(lit(0.0));
        let chance_if = |holds| when(holds).then(col("other_chance")).otherwise(lit(NULL));
        let values = [
            col("saving"),
            wins().alias("wins"),
            losses().alias("losses"),
            chance_if(wins()).alias("chance_in_wins"),
            chance_if(losses()).alias("chance_in_losses"),
        ];
        Self {
            by_choice: RunningMeans::new(&["choice"], values.clone()),
            by_length: RunningMeans::new(&["choice", "days"], values),
        }
    }

    pub fn add(&mut self, choices: &[ChoiceInSetup]) -> Result<()> {
        let rows = || choices.iter();
        let rows = column::frame(vec![
            column::indexes("choice", rows().map(|row| row.choice as u32)),
            column::numbers(WEIGHT, rows().map(|row| row.weight)),
            column::indexes("days", rows().map(|row| row.days)),
            column::numbers("saving", rows().map(|row| row.saving)),
            column::numbers("other_chance", rows().map(|row| row.other_chance)),
        ])?;
        self.by_choice.add(&rows)?;
        let is_repeating = col("choice").eq(lit(PlayerChoice::Repeating as u32));
        self.by_length
            .add(&query::collect(rows.lazy().filter(is_repeating))?)
    }

    pub fn finish(self) -> ChoiceRecords {
        let record =
            |choice: PlayerChoice| ChoiceRecord::of(self.by_choice.group(&[choice as i64]));
        let by_length = self.by_length.groups_under(PlayerChoice::Repeating as i64);
        ChoiceRecords {
            committing: record(PlayerChoice::Committing),
            training: record(PlayerChoice::Training),
            repeating: record(PlayerChoice::Repeating),
            repeating_by_length: by_length
                .map(|(days, group)| (days as u32, ChoiceRecord::of(group)))
                .collect(),
        }
    }
}
