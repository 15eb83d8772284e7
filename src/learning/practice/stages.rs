//! A practice setup resolved against the rules: the exact rolls that the learner needs.
//!
//! An unknown skill is used at a fraction of its proper level. Rolling that effective level exactly
//! makes it partially known. Each further exact roll doubles the fraction, until it is known.

use super::Practice;
use crate::learning::climb::{Climb, ClimbSteps};
use crate::learning::figure::Status;
use crate::learning::level;
use crate::rules::{Percentile, Rules};

/// From an unknown skill at 1/8: to partially known, to 1/4, to 1/2, to known.
pub const MOST_STAGES: usize = 4;

/// The uses up to one exact roll, which are all made at the same level.
#[derive(Debug, Clone, Copy)]
pub struct Stage {
    /// The fraction of the proper level: 2 is 1/4.
    pub eighths: u8,
    /// The level times the fraction, as the sheet shows it.
    pub product: i32,
    /// The product with the modifier: the roll to match.
    pub effective: i32,
}

/// All that decides how a practice setup turns out.
#[derive(Debug, Clone)]
pub struct Stages {
    /// The proper level.
    pub level: i32,
    pub die: Percentile,
    pub stages: Vec<Stage>,
    /// A step for each stage.
    pub climb: Climb,
}

impl Practice {
    pub(crate) fn proper_level(&self) -> i32 {
        self.level.unwrap_or(level::DEFAULT)
    }

    /// The stages still to pass. There are none if the skill cannot be used.
    pub(crate) fn stages(&self) -> Vec<Stage> {
        let mut eighths = self.default_usage as u8;
        if self.related && !self.partially_known {
            // A related skill moves the fraction one step up, as far as 1/2.
            eighths = (eighths * 2).clamp(1, 4);
        }
        if eighths == 0 {
            return Vec::new();
        }
        let mut stages = Vec::with_capacity(MOST_STAGES);
        if !self.partially_known {
            stages.push(self.stage(eighths));
        }
        while eighths < 8 {
            stages.push(self.stage(eighths));
            eighths *= 2;
        }
        stages
    }

    fn stage(&self, eighths: u8) -> Stage {
        let product = (self.proper_level() * i32::from(eighths)).div_euclid(8);
        Stage {
            eighths,
            product,
            effective: product + self.modifier,
        }
    }

    /// The first stage whose exact roll the die cannot show.
    pub(crate) fn stuck_at(&self, rules: &Rules) -> Option<Stage> {
        self.stages()
            .into_iter()
            .find(|stage| rules.percentile.exact(stage.effective).is_empty())
    }

    /// The stages to be passed, or why the learner cannot pass them.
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
                    .map(|stage| rules.percentile.exact_faces(stage.effective))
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
        let exact_faces = self.climb.steps.faces[stage];
        let other_faces = self.climb.steps.sides - exact_faces;
        let successful_faces = self.die.succeeding(self.stages[stage].effective);
        f64::from(successful_faces - exact_faces) / f64::from(other_faces.max(1))
    }
}
