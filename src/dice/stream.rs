//! A chunk's own supply of random bytes, read as handfuls of dice.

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

pub struct Stream {
    generators: [Pcg64Mcg; GENERATORS],
    level: Level,
    bytes: [u8; BUFFER_BYTES + LANES],
    used: usize,
    bounds: [u8; MOST_SIDES],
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

    /// Rolls `dice` dice and counts them in runs of faces.
    ///
    /// A run ends at each face whose bit is set in `ends`, and at the top face. `each` gets the
    /// last face and the count of every run that came up.
    ///
    /// A die is one byte. Every face owns the same number of byte values, and a byte that no face
    /// owns is drawn again, so there is no bias.
    pub fn roll(&mut self, sides: u32, dice: u64, ends: u128, mut each: impl FnMut(u32, u64)) {
        if dice == 0 {
            return;
        }
        let width = 256 / sides;
        let mut ends = ends & ((1 << sides) - 2) | 1 << sides;
        let mut runs = 0;
        while ends != 0 {
            self.bounds[runs] = (ends.trailing_zeros() * width - 1) as u8;
            self.at_most[runs] = 0;
            ends &= ends - 1;
            runs += 1;
        }
        while self.at_most[runs - 1] < dice {
            if self.used == BUFFER_BYTES {
                self.refill();
            }
            let length =
                (dice - self.at_most[runs - 1]).min((BUFFER_BYTES - self.used) as u64) as usize;
            count::at_most(
                self.level,
                &self.bytes[self.used..],
                length,
                &self.bounds[..runs],
                &mut self.at_most[..runs],
            );
            self.used += length;
        }
        let mut below = 0;
        for (&bound, &at_most) in self.bounds.iter().zip(&self.at_most[..runs]) {
            if at_most > below {
                each((u32::from(bound) + 1) / width, at_most - below);
            }
            below = at_most;
        }
    }

    /// Rolls `dice` dice, and counts those that show one of the lowest `faces`.
    ///
    /// Each die is a number from 0 to 1, drawn a bit at a time until it differs from `faces / sides`.
    /// That is exact, and takes two bits a die on average in place of a byte.
    pub fn count_lowest_faces(&mut self, sides: u32, faces: u32, dice: u64) -> u64 {
        let (mut under, mut undecided, mut remainder) = (0, dice, faces);
        while undecided > 0 && (1..sides).contains(&remainder) {
            let (ones, bit) = (self.heads(undecided), 2 * remainder >= sides);
            under += if bit { undecided - ones } else { 0 };
            undecided = if bit { ones } else { undecided - ones };
            remainder = 2 * remainder - if bit { sides } else { 0 };
        }
        if faces == sides { dice } else { under }
    }

    /// Tosses so many coins.
    fn heads(&mut self, coins: u64) -> u64 {
        let odd = self.generators[0].next_u64() & ((1 << (coins % 64)) - 1);
        let (mut heads, mut words) = (u64::from(odd.count_ones()), (coins / 64) as usize);
        while words > 0 {
            if BUFFER_BYTES - self.used < 8 {
                self.refill();
            }
            let ready = self.bytes[self.used..BUFFER_BYTES].as_chunks().0;
            let taken = &ready[..words.min(ready.len())];
            heads += count::ones(self.level, taken);
            (words, self.used) = (words - taken.len(), self.used + 8 * taken.len());
        }
        heads
    }

    fn refill(&mut self) {
        let mut generators = self.generators.clone();
        for words in self.bytes[..BUFFER_BYTES]
            .as_chunks_mut::<8>()
            .0
            .as_chunks_mut::<GENERATORS>()
            .0
        {
            for (word, generator) in words.iter_mut().zip(&mut generators) {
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

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_handful_equals_its_dice_read_one_by_one(seed: u64, sides in 2..=100_u32, dice in 0..20_000_u64) {
            let mut plain = Stream::new(Seed::new(seed));
            let mut expected = vec![0; sides as usize + 1];
            let mut left = dice;
            while left > 0 {
                plain.refill();
                for face in plain.bytes[..BUFFER_BYTES].iter().map(|&byte| u32::from(byte) / (256 / sides) + 1) {
                    if face <= sides && left > 0 {
                        expected[face as usize] += 1;
                        left -= 1;
                    }
                }
            }
            for level in instruction_sets() {
                let mut counts = vec![0; sides as usize + 1];
                Stream::with_level(Seed::new(seed), level).roll(sides, dice, u128::MAX, |face, count| counts[face as usize] = count);
                prop_assert_eq!(&counts, &expected, "{:?}", level);
            }
        }
    }
}
