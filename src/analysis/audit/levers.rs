//! What would make a real decision of a choice that has only one right answer.
//!
//! Each choice has a rule key or two that bear on it, its levers. A lever is tried 1 up, 1 down, 2 up
//! and so on, and the choice is judged again over every setup each time. The first value at which
//! each side is right for a quarter of the setups is the answer. Failing that, it is the value that
//! came nearest. The next lever is tried only if no value of this one gave the rarer side any wins.

use super::choices::{ChoiceVerdict, PlayerChoice};
use super::population::Audit;
use super::setup::AuditedSetup;
use crate::engine::progress::{Phase, Progress};
use crate::error::Result;
use crate::frames::mean::Mean;
use crate::frames::setups::{Batch, Batches};
use crate::input::form::Value;
use crate::rules::Rules;
use crate::scenario::Scenario;

/// A choice is a real decision once each side is right for this share of the setups.
const BALANCED_ENOUGH: f64 = 0.25;
/// How far a lever is moved, up or down.
const MOST_CHANGE: i32 = 8;
const SETUPS_IN_A_BATCH: usize = 1024;

/// What came of trying the levers of one choice.
pub struct Levers {
    pub choice: PlayerChoice,
    /// The keys that were tried.
    pub tried: Vec<&'static str>,
    /// None if the choice stayed one-sided at every value.
    pub best: Option<LeverSetting>,
}

/// One value of a lever, and how the choice fares with it.
pub struct LeverSetting {
    pub key: &'static str,
    pub value: i32,
    pub record: WinsAndLosses,
}

/// The shares of the setups, by weight, in which a choice is better and in which it is worse.
///
/// They are running sums. Dozens of values may be tried, and a query for each would take longer
/// than solving the setups.
#[derive(Default)]
pub struct WinsAndLosses {
    pub wins: Mean,
    pub losses: Mean,
}

impl LeverSetting {
    /// Each side is right often enough for the choice to be a real decision.
    pub fn is_balanced_enough(&self) -> bool {
        self.balance() >= BALANCED_ENOUGH
    }

    /// The share of the setups for which the rarer side is right.
    fn balance(&self) -> f64 {
        let wins = self.record.wins.get().unwrap_or(0.0);
        let losses = self.record.losses.get().unwrap_or(0.0);
        wins.min(losses)
    }
}

impl Levers {
    /// For each of the audit's choices that has only one right answer.
    pub fn of(audit: &Audit, scenario: &Scenario, progress: &dyn Progress) -> Result<Vec<Self>> {
        progress.begin(Phase::TryingLevers, 0);
        let mut levers = Vec::new();
        for choice in PlayerChoice::ALL {
            let verdict = audit.choices.of(choice).verdict();
            if verdict.is_some_and(|verdict| verdict != ChoiceVerdict::Mixed) {
                levers.push(Self::for_choice(choice, scenario, progress)?);
            }
        }
        Ok(levers)
    }

    fn for_choice(
        choice: PlayerChoice,
        scenario: &Scenario,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut tried = Vec::new();
        let mut best = None;
        for &key in lever_keys(choice) {
            // A study that sets the key for itself would not feel a change to it.
            let is_swept = scenario.refuse_swept(&[key.to_owned()], "tried").is_err();
            if best.is_none() && !is_swept {
                tried.push(key);
                best = best_setting(choice, key, scenario, progress)?;
            }
        }
        Ok(Self {
            choice,
            tried,
            best,
        })
    }
}

fn lever_keys(choice: PlayerChoice) -> &'static [&'static str] {
    match choice {
        PlayerChoice::Committing => &["cost.failed_commitment", "chart.committed"],
        PlayerChoice::Training => &["cost.failed_commitment"],
        PlayerChoice::Repeating => &["chart.per_time_value", "chart.per_failure"],
    }
}

fn best_setting(
    choice: PlayerChoice,
    key: &'static str,
    scenario: &Scenario,
    progress: &dyn Progress,
) -> Result<Option<LeverSetting>> {
    let mut best = None;
    let mut best_balance = 0.0;
    for value in values_to_try(key, &scenario.rules) {
        let mut rules = scenario.rules.clone();
        rules.set_number(key, Value::Whole(value));
        let record = record_under(choice, scenario, &rules, progress)?;
        let setting = LeverSetting { key, value, record };
        if setting.balance() > best_balance {
            best_balance = setting.balance();
            best = Some(setting);
        }
        if best_balance >= BALANCED_ENOUGH {
            break;
        }
    }
    Ok(best)
}

/// The valid values near the key's own, the nearest first.
fn values_to_try(key: &str, rules: &Rules) -> Vec<i32> {
    let Some(rule) = rules.number(key) else {
        return Vec::new();
    };
    (1..=MOST_CHANGE)
        .flat_map(|change| [rule.value + change, rule.value - change])
        .filter(|&value| rule.form.value(value.into()).is_ok())
        .collect()
}

/// How the choice fares over all the scenario's training setups, under these `rules`.
fn record_under(
    choice: PlayerChoice,
    scenario: &Scenario,
    rules: &Rules,
    progress: &dyn Progress,
) -> Result<WinsAndLosses> {
    let record_of_batch = |batch: Batch<'_>| {
        // How many values will be tried is not known, so this only lets the user stop.
        progress.advance(0);
        let mut record = WinsAndLosses::default();
        for setup in batch.cases.iter().filter_map(AuditedSetup::of) {
            if let Some(saving) = choice.alternatives(&setup).and_then(|both| both.saving()) {
                record.wins.count(setup.weight, saving > 0.0);
                record.losses.count(setup.weight, saving < 0.0);
            }
        }
        Ok(record)
    };
    let mut record = WinsAndLosses::default();
    for study in scenario.training("audit")? {
        Batches::of(study, rules)
            .of_size(SETUPS_IN_A_BATCH)
            .run(record_of_batch, |batch| {
                record.wins.merge(batch.wins);
                record.losses.merge(batch.losses);
                Ok(())
            })?;
    }
    Ok(record)
}
