//! Dice one at a time, for playing a trial as it would go at the table.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::seed::Seed;
use crate::error::{Error, Result};
use crate::words::plural;

/// Where a traced trial gets its dice.
pub enum Roller {
    Random(Pcg64Mcg),
    /// Dice that were really rolled, and how many of them have been used.
    Scripted {
        rolls: Vec<i32>,
        used: usize,
    },
}

impl Roller {
    pub fn seeded(seed: u64) -> Self {
        Self::Random(Pcg64Mcg::new(Seed::new(seed).state(0)))
    }

    pub fn scripted(rolls: Vec<i32>) -> Self {
        Self::Scripted { rolls, used: 0 }
    }

    /// The next die. Only a scripted roll can fail: it may be missing, or not on the die.
    pub fn roll(&mut self, faces: RangeInclusive<i32>) -> Result<i32> {
        match self {
            Self::Random(generator) => Ok(generator.random_range(faces)),
            Self::Scripted { rolls, used } => {
                *used += 1;
                scripted_roll(rolls, *used, faces)
            }
        }
    }

    /// Refuses rolls that were left over.
    pub fn finish(&self) -> Result<()> {
        match self {
            Self::Scripted { rolls, used } if *used < rolls.len() => Err(Error::input(format!(
                "too many rolls: the trial ended after {}, but {} were given",
                plural(*used, "roll"),
                rolls.len()
            ))),
            _ => Ok(()),
        }
    }
}

/// The roll with this `number`, from 1.
fn scripted_roll(rolls: &[i32], number: usize, faces: RangeInclusive<i32>) -> Result<i32> {
    let lowest = *faces.start();
    let highest = *faces.end();
    match rolls.get(number - 1) {
        Some(roll) if faces.contains(roll) => Ok(*roll),
        // A d10 shows its 10 as 0, and two of them show 100 as 00.
        Some(0) if matches!(highest, 10 | 100) => Ok(highest),
        Some(roll) => Err(Error::input(format!(
            "roll {number} is {roll}, but the die shows only {lowest} to {highest}"
        ))),
        None => Err(Error::input(format!(
            "too few rolls: after {} the trial is not over, and needs another die",
            plural(rolls.len(), "roll")
        ))),
    }
}
