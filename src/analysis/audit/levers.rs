//! What could make a real choice of one that has only one right answer, found by trying.

use super::choices::{ChoiceRecord, ChoiceVerdict, PlayerChoice};
use super::merge::Merge;
use super::population::Audit;
use super::setup::AuditedSetup;
use crate::engine::progress::{Phase, Progress};
use crate::error::Result;
use crate::frames::setups::{self, Batch};
use crate::input::form::Value;
use crate::rules::Rules;
use crate::scenario::Scenario;

/// A choice is real enough once each side is right for this share of the setups.
const REAL: f64 = 0.25;
/// How far a lever is moved, either way.
const MOST_CHANGE: i32 = 8;

pub struct Levers {
    pub dilemma: PlayerChoice,
    /// The keys that were tried.
    pub tried: Vec<&'static str>,
    /// The least change that makes the choice real enough, or else the one that comes nearest.
    pub best: Option<LeverSetting>,
}

pub struct LeverSetting {
    pub key: &'static str,
    pub value: i32,
    pub contest: ChoiceRecord,
}

impl PlayerChoice {
    fn levers(self) -> &'static [&'static str] {
        match self {
            Self::Committing => &["cost.failed_commitment", "chart.committed"],
            Self::Training => &["cost.failed_commitment"],
            Self::Repeating => &["chart.per_time_value"],
        }
    }
}

impl LeverSetting {
    /// The share of the setups for which the rarer side is right.
    fn balance(&self) -> f64 {
        self.contest
            .wins
            .get()
            .zip(self.contest.losses.get())
            .map_or(0.0, |(wins, losses)| wins.min(losses))
    }
}

impl Levers {
    /// For each of the audit's choices that has only one right answer.
    pub fn of(audit: &Audit, scenario: &Scenario, progress: &dyn Progress) -> Result<Vec<Self>> {
        progress.begin(Phase::Levering, 0);
        let is_settled = |own: &PlayerChoice| {
            audit
                .choices
                .contest(*own)
                .standing()
                .is_some_and(|standing| standing != ChoiceVerdict::Mixed)
        };
        PlayerChoice::ALL
            .into_iter()
            .filter(is_settled)
            .map(|dilemma| Self::for_dilemma(dilemma, scenario))
            .collect()
    }

    fn for_dilemma(dilemma: PlayerChoice, scenario: &Scenario) -> Result<Self> {
        let mut levers = Self {
            dilemma,
            tried: Vec::new(),
            best: None,
        };
        for &key in dilemma.levers().iter().filter(|key| {
            scenario
                .refuse_swept(&[(**key).to_owned()], "tried")
                .is_ok()
        }) {
            let Some((now, form)) = scenario.rules.number(key) else {
                continue;
            };
            levers.tried.push(key);
            for value in (1..=MOST_CHANGE)
                .flat_map(|change| [now + change, now - change])
                .filter(|&value| form.value(value.into()).is_ok())
            {
                let mut rules = scenario.rules.clone();
                rules.set_number(key, Value::Whole(value));
                let pull = LeverSetting {
                    key,
                    value,
                    contest: contest(dilemma, scenario, &rules)?,
                };
                if pull.balance() > levers.best.as_ref().map_or(0.0, LeverSetting::balance)
                    && levers.best.insert(pull).balance() >= REAL
                {
                    return Ok(levers);
                }
            }
            if levers.best.is_some() {
                break;
            }
        }
        Ok(levers)
    }
}

fn contest(dilemma: PlayerChoice, scenario: &Scenario, rules: &Rules) -> Result<ChoiceRecord> {
    let of_batch = |batch: Batch<'_>| {
        let mut contest = ChoiceRecord::default();
        for subject in batch.cases.iter().filter_map(AuditedSetup::of) {
            dilemma
                .sides(&subject)
                .into_iter()
                .for_each(|sides| contest.add(subject.weight, sides));
        }
        Ok(contest)
    };
    let mut whole = ChoiceRecord::default();
    for study in scenario.training("audit")? {
        setups::in_batches_of(1024, study, rules, of_batch, |part| {
            whole.merge(part);
            Ok(())
        })?;
    }
    Ok(whole)
}
