//! One chunk's supply of random bytes, read as handfuls of dice.
//!
//! A kernel never needs to know which trial rolled what, only how many dice of a handful showed
//! which faces. So a stream fills a buffer with random bytes and counts them with vector
//! instructions. Every die is really drawn, and both ways of doing so are exactly fair:
//!
//! - [`Stream::roll`] takes a byte for each die. Each face owns the same number of byte values
//!   (12 on a d20), and a byte that no face owns (240 and up) is replaced by another.
//! - [`Stream::count_lowest_faces`] asks only whether a die is low enough, and takes two bits a
//!   die on average.

use fearless_simd::Level;
use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::count::{self, LANES};
use super::seed::Seed;

/// Small enough to stay in the first-level cache.
const BUFFER_BYTES: usize = 8192;
/// Interleaved generators hide the latency of each one's multiplication.
const GENERATORS: usize = 4;
const MOST_SIDES: usize = 100;

/// A source of dice, for one thread.
pub struct Stream {
    generators: [Pcg64Mcg; GENERATORS],
    /// The instruction set to count with.
    level: Level,
    /// The random bytes, then a spare vector so that a load may run past their end.
    bytes: [u8; BUFFER_BYTES + LANES],
    /// How many of `bytes` have been read.
    used: usize,
    /// Working space for [`Self::roll`]: the highest byte value in each run of faces.
    bounds: [u8; MOST_SIDES],
    /// Working space too: how many bytes so far were at most each bound.
    at_most: [u64; MOST_SIDES],
}

impl Stream {
    pub fn new(seed: Seed) -> Self {
        Self::with_level(seed, Level::new())
    }

    /// The instruction set changes only how bytes are counted, never which bytes are drawn.
    pub fn with_level(seed: Seed, level: Level) -> Self {
        let generators = std::array::from_fn(|lane| Pcg64Mcg::new(seed.state(lane as u64)));
        Self {
            generators,
            level,
            bytes: [0; BUFFER_BYTES + LANES],
            used: BUFFER_BYTES,
            bounds: [0; MOST_SIDES],
            at_most: [0; MOST_SIDES],
        }
    }

    /// A generator for draws that are not handfuls of dice.
    pub fn generator(&mut self) -> &mut Pcg64Mcg {
        &mut self.generators[0]
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// Rolls `dice` dice and counts them in runs of faces. The fewer the runs, the quicker it is.
    ///
    /// A run ends at each face whose bit is set in `run_ends`, and at the top face. So on a d20,
    /// `1 << 14` counts the faces 1 to 14 together, and 15 to 20. `each` gets the last face and the
    /// count of every run that came up.
    pub fn roll(&mut self, sides: u32, dice: u64, run_ends: u128, mut each: impl FnMut(u32, u64)) {
        if dice == 0 {
            return;
        }
        let values_per_face = 256 / sides;
        let top_face = 1 << sides;
        let lower_faces = top_face - 2;
        let mut run_ends = run_ends & lower_faces | top_face;
        let mut runs = 0;
        while run_ends != 0 {
            let last_face = run_ends.trailing_zeros();
            self.bounds[runs] = (last_face * values_per_face - 1) as u8;
            self.at_most[runs] = 0;
            run_ends &= run_ends - 1;
            runs += 1;
        }

        // The last bound takes in every face, so its count is the number of dice rolled so far.
        while self.at_most[runs - 1] < dice {
            if self.used == BUFFER_BYTES {
                self.refill();
            }
            let missing = dice - self.at_most[runs - 1];
            let length = missing.min((BUFFER_BYTES - self.used) as u64) as usize;
            count::at_most(
                self.level,
                &self.bytes[self.used..],
                length,
                &self.bounds[..runs],
                &mut self.at_most[..runs],
            );
            self.used += length;
        }

        let mut in_lower_runs = 0;
        for (&bound, &at_most) in self.bounds.iter().zip(&self.at_most[..runs]) {
            if at_most > in_lower_runs {
                let last_face = (u32::from(bound) + 1) / values_per_face;
                each(last_face, at_most - in_lower_runs);
            }
            in_lower_runs = at_most;
        }
    }

    /// Rolls `dice` dice, and counts those that show one of the lowest `faces`.
    ///
    /// Each die is a number from 0 to 1, which is low if it is under `faces / sides`. The two are
    /// compared a binary digit at a time: the die's digits are coin tosses, and the fraction's come
    /// by long division. The first digit in which they differ decides the die, so each round
    /// decides half of the dice that are left.
    pub fn count_lowest_faces(&mut self, sides: u32, faces: u32, dice: u64) -> u64 {
        if faces == sides {
            return dice;
        }
        let mut low = 0;
        let mut undecided = dice;
        let mut remainder = faces;
        while undecided > 0 && (1..sides).contains(&remainder) {
            let ones = self.heads(undecided);
            let zeros = undecided - ones;
            remainder *= 2;
            if remainder >= sides {
                // The fraction's digit is 1, so a die with a 0 is under it.
                remainder -= sides;
                low += zeros;
                undecided = ones;
            } else {
                // Its digit is 0, so a die with a 1 is over it.
                undecided = zeros;
            }
        }
        low
    }

    /// Tosses so many coins, a bit for each, and counts the heads.
    fn heads(&mut self, coins: u64) -> u64 {
        let part_word = self.generators[0].next_u64() & ((1 << (coins % 64)) - 1);
        let mut heads = u64::from(part_word.count_ones());
        let mut words_left = (coins / 64) as usize;
        while words_left > 0 {
            if BUFFER_BYTES - self.used < 8 {
                self.refill();
            }
            let (ready, _) = self.bytes[self.used..BUFFER_BYTES].as_chunks();
            let taken = &ready[..words_left.min(ready.len())];
            heads += count::ones(self.level, taken);
            words_left -= taken.len();
            self.used += 8 * taken.len();
        }
        heads
    }

    fn refill(&mut self) {
        // A local copy stays in registers.
        let mut generators = self.generators.clone();
        let (words, _) = self.bytes[..BUFFER_BYTES].as_chunks_mut::<8>();
        let (turns, _) = words.as_chunks_mut::<GENERATORS>();
        for turn in turns {
            for (word, generator) in turn.iter_mut().zip(&mut generators) {
                *word = generator.next_u64().to_le_bytes();
            }
        }
        self.generators = generators;
        self.used = 0;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{instruction_sets, seeded};

    /// How often each face comes up when the bytes are read one at a time.
    fn counted_one_by_one(seed: Seed, sides: u32, dice: u64) -> Vec<u64> {
        let mut stream = Stream::new(seed);
        let mut counts = vec![0; sides as usize + 1];
        let mut left = dice;
        while left > 0 {
            stream.refill();
            for &byte in &stream.bytes[..BUFFER_BYTES] {
                let face = u32::from(byte) / (256 / sides) + 1;
                if face <= sides && left > 0 {
                    counts[face as usize] += 1;
                    left -= 1;
                }
            }
        }
        counts
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_handful_equals_its_dice_read_one_by_one(
            seed: u64,
            sides in 2..=100_u32,
            dice in 0..20_000_u64,
        ) {
            let seed = Seed::new(seed);
            let expected = counted_one_by_one(seed, sides, dice);
            for level in instruction_sets() {
                let mut counts = vec![0; sides as usize + 1];
                let mut stream = Stream::with_level(seed, level);
                stream.roll(sides, dice, u128::MAX, |face, count| counts[face as usize] = count);
                prop_assert_eq!(&counts, &expected, "{:?}", level);
            }
        }
    }
}
