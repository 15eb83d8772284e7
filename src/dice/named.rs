//! Dice that are drawn by name: the same purpose in the same trial always rolls the same.
//!
//! Strategies are compared on the same luck, yet each rolls different dice in a different order.
//! One shared generator would fall out of step at their first difference. So a draw is computed
//! from its address: the purpose gives a starting number, the trial and the draw each add a
//! multiple of an odd constant, and SplitMix64 scrambles the sum.

use super::seed::{GAMMA, Seed, mix, mix_each};

/// What each draw adds. It is another odd number than [`GAMMA`], so that a trial's next draw is no
/// later trial's first.
const DRAW_STEP: u64 = 0xd1b5_4a32_d192_ed03;

/// What some dice are for, such as one character's award after the third adventure.
#[derive(Clone, Copy)]
pub struct Purpose(u64);

/// One purpose's dice in one trial.
#[derive(Clone)]
pub struct Draws(u64);

/// One purpose's dice in `N` trials in a row, which are all drawn at once.
pub struct DrawsInTrials<const N: usize>(u64);

impl Purpose {
    #[inline(always)]
    pub fn of(seed: Seed) -> Self {
        Self(seed.word())
    }

    #[inline(always)]
    pub fn in_trial(self, trial: u64) -> Draws {
        Draws(self.0.wrapping_add(trial.wrapping_mul(GAMMA)))
    }

    #[inline(always)]
    pub fn in_trials<const N: usize>(self, first: u64) -> DrawsInTrials<N> {
        DrawsInTrials(self.in_trial(first).0)
    }
}

impl Draws {
    #[inline(always)]
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(DRAW_STEP);
        mix(self.0)
    }

    /// A face from 1. A draw that is high on one die is high on any other, and no face is favoured
    /// by more than one part in 10¹⁴.
    #[inline(always)]
    pub fn face(&mut self, sides: u32) -> u32 {
        face_of(self.word(), sides)
    }

    /// Whether an event with this `chance`, from 0 to 1, happens.
    #[inline(always)]
    pub fn happens(&mut self, chance: f64) -> bool {
        is_within(self.word(), chance)
    }
}

impl<const N: usize> DrawsInTrials<N> {
    /// What each trial adds to the first one's address.
    const OFFSETS: [u64; N] = {
        let mut offsets = [0; N];
        let mut trial = 0;
        while trial < N {
            offsets[trial] = GAMMA.wrapping_mul(trial as u64);
            trial += 1;
        }
        offsets
    };

    #[inline(always)]
    fn words(&mut self) -> [u64; N] {
        self.0 = self.0.wrapping_add(DRAW_STEP);
        let mut words = [0; N];
        for (word, offset) in words.iter_mut().zip(&Self::OFFSETS) {
            *word = self.0.wrapping_add(*offset);
        }
        mix_each(&mut words);
        words
    }

    /// Those of the trial at this `position`.
    #[inline(always)]
    pub fn of_one(&self, position: usize) -> Draws {
        Draws(self.0.wrapping_add(Self::OFFSETS[position]))
    }

    /// [`Draws::face`] in each trial.
    #[inline(always)]
    pub fn faces(&mut self, sides: u32) -> [u32; N] {
        let mut faces = [0; N];
        for (face, &word) in faces.iter_mut().zip(&self.words()) {
            *face = face_of(word, sides);
        }
        faces
    }

    /// [`Draws::happens`] in each trial.
    #[inline(always)]
    pub fn happen(&mut self, chance: f64) -> [bool; N] {
        let mut happen = [false; N];
        for (happens, &word) in happen.iter_mut().zip(&self.words()) {
            *happens = is_within(word, chance);
        }
        happen
    }
}

/// A fraction of 56 bits times the sides, rounded down.
#[inline(always)]
fn face_of(word: u64, sides: u32) -> u32 {
    (((word >> 8) * u64::from(sides)) >> 56) as u32 + 1
}

#[inline(always)]
fn is_within(word: u64, chance: f64) -> bool {
    ((word >> 11) as i64) < (chance * (1_u64 << 53) as f64) as i64
}
