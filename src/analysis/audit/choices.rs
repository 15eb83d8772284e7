//! The players' choices: is each ever right?

use std::collections::BTreeMap;

use super::merge::by_fields;
use super::subject::{Prospect, Subject};
use crate::engine::tolerance::{difference, less};
use crate::frames::mean::Mean;
use crate::learning::training::{Method, Training};

/// How one choice fares against another, by eventual cost.
#[derive(Debug, Clone, Copy, Default)]
pub struct Contest {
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
pub struct Choices {
    /// Committing against not, for a student who would buy the skill anyway.
    pub committing: Contest,
    /// Training against taking no session.
    pub training: Contest,
    /// The best run of equal, shorter sessions against one session that fills the same days.
    pub splitting: Contest,
    pub splitting_by_length: BTreeMap<u32, Contest>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Standing {
    NeverDiffers,
    NeverWorse,
    NeverBetter,
    Mixed,
}

by_fields!(Contest: counts, wins, losses, saving, chance_where_wins, chance_where_loses);
by_fields!(Choices: committing, training, splitting, splitting_by_length);

impl Contest {
    /// None if no setup that carries weight has the choice.
    pub fn standing(&self) -> Option<Standing> {
        self.wins.get().map(|_| match self.counts {
            [0, 0] => Standing::NeverDiffers,
            [_, 0] => Standing::NeverWorse,
            [0, _] => Standing::NeverBetter,
            _ => Standing::Mixed,
        })
    }

    pub(super) fn add(&mut self, weight: f64, [this, other]: [Prospect; 2]) {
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
pub enum Dilemma {
    Committing,
    Training,
    Splitting,
}

impl Dilemma {
    pub const ALL: [Self; 3] = [Self::Committing, Self::Training, Self::Splitting];

    /// What this choice and the other come to, if the setup has both.
    pub(super) fn sides(self, subject: &Subject<'_>) -> Option<[Prospect; 2]> {
        let Subject {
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
                Prospect {
                    success: 0.0,
                    cost: Some(training.terms(rules).without.get()),
                },
            ]),
            Self::Splitting => {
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

impl Choices {
    pub fn contest(&self, dilemma: Dilemma) -> &Contest {
        [&self.committing, &self.training, &self.splitting][dilemma as usize]
    }

    pub(super) fn add(&mut self, subject: &Subject<'_>) {
        for (dilemma, contest) in Dilemma::ALL.into_iter().zip([
            &mut self.committing,
            &mut self.training,
            &mut self.splitting,
        ]) {
            let Some(sides) = dilemma.sides(subject) else {
                continue;
            };
            contest.add(subject.weight, sides);
            if dilemma == Dilemma::Splitting {
                self.splitting_by_length
                    .entry(subject.training.days())
                    .or_default()
                    .add(subject.weight, sides);
            }
        }
    }
}
