//! How many rolls miss before one of some faces comes up, drawn in one step.
//!
//! With `q` the chance that one roll misses and `U` uniform on (0, 1], the number of misses is
//! `floor(ln U / ln q)`. The first 16 bits of `U` and a rough logarithm, taken a vector at a time,
//! nearly always settle it. For the one wait in seventy that they leave in doubt, more bits are drawn
//! and the logarithm is exact.

use fearless_simd::dispatch;
use rand::RngExt;

use super::stream::Stream;

/// The most waits in one draw, all of which stay in the first-level cache.
pub const BLOCK: usize = 1024;
const CELLS: f32 = 65_536.0;
/// log2(1 + x) from 0 to 1, to within 3e-6, from the highest power down.
const LOGARITHM: [f32; 7] = [
    -0.025_123_77,
    0.119_300_88,
    -0.274_627_57,
    0.455_530_3,
    -0.717_559,
    1.442_475_4,
    2.117_247_7e-6,
];
/// More than the polynomial and rounding can be off by, in misses, on a die of up to 100 sides.
const DOUBT: f32 = 6e-4;
/// Adding this leaves a float's nearest whole number in its low bits.
const WHOLE: f32 = 12_582_912.0;

pub struct Wait {
    ln_miss: f64,
    /// The misses for each halving of `U`, and for each fall by a factor of e.
    per_halving: f32,
    per_e: f32,
}

impl Wait {
    /// For any of so many `faces` of a die.
    pub fn of(faces: u32, sides: u32) -> Self {
        let ln_miss = (-f64::from(faces) / f64::from(sides)).ln_1p();
        Self {
            ln_miss,
            per_halving: (-std::f64::consts::LN_2 / ln_miss) as f32,
            per_e: (-1.0 / ln_miss) as f32,
        }
    }

    fn misses_at(&self, position: f64) -> u32 {
        ((position / f64::from(CELLS)).ln() / self.ln_miss) as u32
    }

    /// The misses at the top of a cell, and whether the rest of it may have others. No step is fused,
    /// so every instruction set doubts the same cells.
    #[inline(always)]
    fn roughly(&self, cell: u16) -> (u32, bool) {
        let bits = (f32::from(cell) + 1.0).to_bits();
        let fraction = f32::from_bits(bits & 0x007f_ffff | 0x3f80_0000) - 1.0;
        let logarithm = LOGARITHM[1..].iter().fold(LOGARITHM[0], |sum, term| sum * fraction + term);
        let misses = ((127 + 16 - (bits >> 23) as i32) as f32 - logarithm) * self.per_halving;
        let floored = misses - 0.5 + WHOLE;
        let part = misses - (floored - WHOLE);
        // Across the cell, the misses rise by at most `per_e / cell`.
        let is_sure = (part > DOUBT) & ((1.0 - DOUBT - part) * f32::from(cell) > self.per_e);
        (floored.to_bits() & 0xffff, !is_sure)
    }

    /// Adds a wait's misses to each of up to a [`BLOCK`] of `totals`, and returns their sum.
    pub fn add_to(&self, totals: &mut [u32], stream: &mut Stream) -> u64 {
        let (mut cells, mut doubts) = ([[0; 2]; BLOCK], [0_u8; BLOCK]);
        let (cells, level) = (&mut cells[..totals.len()], stream.level());
        stream.fill(cells.as_flattened_mut());
        let mut sum = dispatch!(level, _ => self.add_the_sure(cells, totals, &mut doubts));
        for (start, flags) in (0..).step_by(64).zip(doubts.as_chunks::<64>().0) {
            // Eight flags at a time are gathered into a byte, so that there is one branch for each doubt.
            let gathered = |eight: &[u8; 8]| {
                u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            let mut doubted =
                flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gathered(eight));
            while doubted != 0 {
                let learner = start + doubted.trailing_zeros() as usize;
                let within: f64 = stream.generator().random();
                let misses =
                    self.misses_at(f64::from(u16::from_le_bytes(cells[learner])) + (1.0 - within));
                totals[learner] += misses;
                sum += misses;
                doubted &= doubted - 1;
            }
        }
        sum.into()
    }

    #[inline(always)]
    fn add_the_sure(&self, cells: &[[u8; 2]], totals: &mut [u32], doubts: &mut [u8]) -> u32 {
        let mut sum = 0_u32;
        for ((cell, total), doubt) in cells.iter().zip(totals).zip(doubts) {
            let (misses, is_doubted) = self.roughly(u16::from_le_bytes(*cell));
            let misses = if is_doubted { 0 } else { misses };
            *total = total.wrapping_add(misses);
            sum = sum.wrapping_add(misses);
            *doubt = is_doubted.into();
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_that_is_not_doubted_has_the_same_misses_throughout() {
        for (faces, sides) in
            (2..=100).map(|sides| (1, sides)).chain((2..100).map(|faces| (faces, 100)))
        {
            let (wait, mut doubted) = (Wait::of(faces, sides), 0);
            for cell in 0..=u16::MAX {
                match wait.roughly(cell) {
                    (_, true) => doubted += 1,
                    (misses, _) => assert_eq!(
                        [0.0, 1.0].map(|end| wait.misses_at(f64::from(cell) + end)),
                        [misses; 2],
                        "{faces} of {sides}, cell {cell}"
                    ),
                }
            }
            assert!(doubted < 1000, "{faces} of {sides}");
        }
    }
}
