//! A practice setup resolved against the rules: the exact rolls that the learner needs.

use super::Practice;
use crate::learning::climb::{Climb, ClimbSteps};
use crate::learning::figure::Status;
use crate::learning::level;
use crate::rules::{Percentile, Rules};

/// From an unknown skill at 1/8: to partially known, to 1/4, to 1/2, to known.
pub const MOST_STAGES: usize = 4;

/// The time until the next exact roll.
#[derive(Debug, Clone, Copy)]
pub struct Stage {
    pub eighths: u8,
    /// The level times the fraction, as the sheet shows it.
    pub product: i32,
    /// The product with the modifier: the roll to match.
    pub effective: i32,
}

#[derive(Debug, Clone)]
pub struct Stages {
    pub level: i32,
    pub die: Percentile,
    pub stages: Vec<Stage>,
    pub climb: Climb,
}

impl Practice {
    pub(crate) fn proper_level(&self) -> i32 {
        self.level.unwrap_or(level::DEFAULT)
    }

    /// Empty if the skill cannot be used.
    pub(crate) fn stages(&self) -> Vec<Stage> {
        let first = match self.default_usage as u8 {
            eighths if self.related && !self.partially_known => (eighths * 2).clamp(1, 4),
            eighths => eighths,
        };
        let unknown = (!self.partially_known).then_some(first);
        let partial = [1, 2, 4].into_iter().filter(|&eighths| eighths >= first);
        let stage = |eighths: u8| {
            let product = (self.proper_level() * i32::from(eighths)).div_euclid(8);
            Stage {
                eighths,
                product,
                effective: product + self.modifier,
            }
        };
        unknown
            .into_iter()
            .chain(partial)
            .filter(|_| first > 0)
            .map(stage)
            .collect()
    }

    /// The first stage whose exact roll the die cannot show.
    pub(crate) fn stuck_at(&self, rules: &Rules) -> Option<Stage> {
        self.stages()
            .into_iter()
            .find(|stage| rules.percentile.exact(stage.effective).is_empty())
    }

    pub(crate) fn resolve(&self, rules: &Rules) -> Result<Stages, Status> {
        let stages = self.stages();
        if stages.is_empty() {
            return Err(Status::Unusable);
        }
        if self.stuck_at(rules).is_some() {
            return Err(Status::Never);
        }
        let climb = Climb {
            steps: ClimbSteps {
                sides: rules.percentile.sides as u32,
                faces: stages
                    .iter()
                    .map(|stage| rules.percentile.exact(stage.effective).count() as u32)
                    .collect(),
                within: self.within as usize,
            },
            per_week: self.per_week,
        };
        Ok(Stages {
            level: self.proper_level(),
            die: rules.percentile,
            stages,
            climb,
        })
    }
}

impl Stages {
    /// The chance that a roll which is not exact still succeeds.
    pub fn chance_that_miss_succeeds(&self, stage: usize) -> f64 {
        let (exact, sides) = (self.climb.steps.faces[stage], self.climb.steps.sides);
        f64::from(self.die.succeeding(self.stages[stage].effective) - exact)
            / f64::from((sides - exact).max(1))
    }
}
