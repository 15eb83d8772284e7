//! Dice that are drawn by name: the same purpose in the same trial always rolls the same.
//!
//! Strategies are compared on the same luck, yet each rolls different dice in a different order.
//! One shared generator would fall out of step at their first difference. So a draw is computed
//! from its address: the purpose gives a starting number, the trial and the draw each add a
//! multiple of an odd constant, and SplitMix64 scrambles the sum.

use super::seed::{GAMMA, Seed, mix};

/// What some dice are for, such as one character's award after the third adventure.
#[derive(Clone, Copy)]
pub struct Purpose(u64);

/// One purpose's dice in one trial.
pub struct Draws(u64);

impl Purpose {
    #[inline(always)]
    pub fn of(seed: Seed) -> Self {
        Self(seed.word())
    }

    #[inline(always)]
    pub fn in_trial(self, trial: u64) -> Draws {
        Draws(self.0.wrapping_add(trial.wrapping_mul(GAMMA)))
    }
}

impl Draws {
    #[inline(always)]
    fn word(&mut self) -> u64 {
        // Another odd number, so that a trial's next draw is no later trial's first.
        self.0 = self.0.wrapping_add(0xd1b5_4a32_d192_ed03);
        mix(self.0)
    }

    /// A face from 1. A draw that is high on one die is high on any other, and no face is favoured
    /// by more than one part in 10¹⁴.
    #[inline(always)]
    pub fn face(&mut self, sides: u32) -> u32 {
        // A fraction of 56 bits times the sides, rounded down.
        let fraction = self.word() >> 8;
        ((fraction * u64::from(sides)) >> 56) as u32 + 1
    }

    /// Whether an event with this `chance`, from 0 to 1, happens.
    #[inline(always)]
    pub fn happens(&mut self, chance: f64) -> bool {
        (self.word() >> 11) < (chance * (1_u64 << 53) as f64) as u64
    }
}
