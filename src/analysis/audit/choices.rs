//! The players' choices: is each ever right?

use std::collections::BTreeMap;

use super::merge::merge_by_fields;
use super::setup::{AuditedSetup, SuccessAndCost};
use crate::engine::tolerance::{difference, less};
use crate::frames::mean::Mean;
use crate::learning::training::{Method, Training};

/// How one choice fares against another, by eventual cost.
#[derive(Debug, Clone, Copy, Default)]
pub struct ChoiceRecord {
    /// The setups where it wins and where it loses, whatever their weight.
    counts: [usize; 2],
    pub wins: Mean,
    pub losses: Mean,
    /// The possibilities saved, over all setups.
    pub saving: Mean,
    /// The other choice's chance of success, where this one wins and where it loses.
    pub chance_where_wins: Mean,
    pub chance_where_loses: Mean,
}

#[derive(Default)]
pub struct ChoiceRecords {
    /// Committing against not, for a student who would buy the skill anyway.
    pub committing: ChoiceRecord,
    /// Training against taking no session.
    pub training: ChoiceRecord,
    /// The best run of equal, shorter sessions against one session that fills the same days.
    pub repeating: ChoiceRecord,
    pub repeating_by_length: BTreeMap<u32, ChoiceRecord>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ChoiceVerdict {
    NeverDiffers,
    NeverWorse,
    NeverBetter,
    Mixed,
}

merge_by_fields!(ChoiceRecord: counts, wins, losses, saving, chance_where_wins, chance_where_loses);
merge_by_fields!(ChoiceRecords: committing, training, repeating, repeating_by_length);

impl ChoiceRecord {
    /// None if no setup that carries weight has the choice.
    pub fn standing(&self) -> Option<ChoiceVerdict> {
        self.wins.get().map(|_| match self.counts {
            [0, 0] => ChoiceVerdict::NeverDiffers,
            [_, 0] => ChoiceVerdict::NeverWorse,
            [0, _] => ChoiceVerdict::NeverBetter,
            _ => ChoiceVerdict::Mixed,
        })
    }

    pub(super) fn add(&mut self, weight: f64, [this, other]: [SuccessAndCost; 2]) {
        let (Some(cost), Some(other_cost)) = (this.cost, other.cost) else {
            return;
        };
        let (wins, loses) = (less(cost, other_cost), less(other_cost, cost));
        self.counts = [
            self.counts[0] + usize::from(wins),
            self.counts[1] + usize::from(loses),
        ];
        self.wins.count(weight, wins);
        self.losses.count(weight, loses);
        self.saving.add(weight, difference(other_cost, cost));
        self.chance_where_wins
            .add(if wins { weight } else { 0.0 }, other.success);
        self.chance_where_loses
            .add(if loses { weight } else { 0.0 }, other.success);
    }
}

/// A choice that players have.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PlayerChoice {
    Committing,
    Training,
    Repeating,
}

impl PlayerChoice {
    pub const ALL: [Self; 3] = [Self::Committing, Self::Training, Self::Repeating];

    /// What this choice and the other come to, if the setup has both.
    pub(super) fn sides(self, subject: &AuditedSetup<'_>) -> Option<[SuccessAndCost; 2]> {
        let AuditedSetup {
            training,
            rules,
            odds,
            ..
        } = *subject;
        let committing = |committed| {
            subject.odds_for(&Training {
                committed,
                ..training.clone()
            })
        };
        let split = |length: u32| {
            let attempts = (training.days() / length).min(1000) as i32;
            subject.odds_for(&Training {
                length_days: Some(length),
                attempts,
                ..training.clone()
            })
        };
        match self {
            _ if training.method == Method::Time => None,
            Self::Committing => Some([committing(true)?, committing(false)?]),
            Self::Training => Some([
                odds,
                SuccessAndCost {
                    success: 0.0,
                    cost: Some(training.terms(rules).without.get()),
                },
            ]),
            Self::Repeating => {
                let splits = rules
                    .time
                    .ladder(false)
                    .into_iter()
                    .filter(|length| 2 * length <= training.days())
                    .filter_map(split);
                Some([
                    splits.max_by(|a, b| a.success.total_cmp(&b.success))?,
                    split(training.days())?,
                ])
            }
        }
    }
}

impl ChoiceRecords {
    pub fn contest(&self, dilemma: PlayerChoice) -> &ChoiceRecord {
        [&self.committing, &self.training, &self.repeating][dilemma as usize]
    }

    pub(super) fn add(&mut self, subject: &AuditedSetup<'_>) {
        for (dilemma, contest) in PlayerChoice::ALL.into_iter().zip([
            &mut self.committing,
            &mut self.training,
            &mut self.repeating,
        ]) {
            let Some(sides) = dilemma.sides(subject) else {
                continue;
            };
            contest.add(subject.weight, sides);
            if dilemma == PlayerChoice::Repeating {
                self.repeating_by_length
                    .entry(subject.training.days())
                    .or_default()
                    .add(subject.weight, sides);
            }
        }
    }
}
