//! The players' choices: is each ever right?

use std::collections::BTreeMap;

use super::merge::by_fields;
use super::subject::{Prospect, Subject};
use crate::frames::mean::Mean;
use crate::learning::training::{Method, Training};
use crate::tolerance::{difference, less};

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

    fn add(&mut self, weight: f64, this: Prospect, other: Prospect) {
        let (Some(cost), Some(other_cost)) = (this.cost, other.cost) else { return };
        let (wins, loses) = (less(cost, other_cost), less(other_cost, cost));
        self.counts = [self.counts[0] + usize::from(wins), self.counts[1] + usize::from(loses)];
        self.wins.count(weight, wins);
        self.losses.count(weight, loses);
        self.saving.add(weight, difference(other_cost, cost));
        self.chance_where_wins.add(if wins { weight } else { 0.0 }, other.success);
        self.chance_where_loses.add(if loses { weight } else { 0.0 }, other.success);
    }
}

impl Choices {
    pub(super) fn add(&mut self, subject: &Subject<'_>) {
        let Subject { training, rules, weight, odds, .. } = *subject;
        if training.method == Method::Time {
            return;
        }
        let self_taught =
            Prospect { success: 0.0, cost: Some(training.terms(rules).without.get()) };
        self.training.add(weight, odds, self_taught);

        let committing = |committed| subject.odds_for(&Training { committed, ..training.clone() });
        if let (Some(committed), Some(free)) = (committing(true), committing(false)) {
            self.committing.add(weight, committed, free);
        }

        let days = training.days();
        let split = |length: u32| {
            let attempts = (days / length).min(1000) as i32;
            subject.odds_for(&Training { length_days: Some(length), attempts, ..training.clone() })
        };
        let splits = rules
            .time
            .ladder(false)
            .into_iter()
            .filter(|length| 2 * length <= days)
            .filter_map(split);
        if let (Some(short), Some(long)) =
            (splits.max_by(|a, b| a.success.total_cmp(&b.success)), split(days))
        {
            self.splitting.add(weight, short, long);
            self.splitting_by_length.entry(days).or_default().add(weight, short, long);
        }
    }
}
