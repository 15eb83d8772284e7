//! How many rolls miss before one of some faces comes up, drawn in one step.
//!
//! With `q` the chance that one roll misses and `U` uniform on (0, 1], the number of misses is
//! `floor(ln U / ln q)`. The first 16 bits of `U` and a rough logarithm, taken a vector at a time,
//! nearly always settle it. For the one wait in sixty that they leave in doubt, more bits are drawn
//! and the logarithm is exact. Those bits depend on the learner's place alone, so instruction sets
//! that round differently, and doubt other waits, still give the same misses.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16};
use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::seed::{GAMMA, mix};
use super::stream::Stream;

/// The most waits in one draw, all of which stay in the first-level cache.
pub const BLOCK: usize = 1024;
const LANES: usize = 16;
/// Bits are drawn so many vectors before their use, so that the processor does both jobs at once.
const AHEAD: usize = 4;
const CELLS: f64 = 65_536.0;
/// log2(1 + x) from 0 to 1, to within 1.3e-5, from the lowest power up.
const LOGARITHM: [f32; 6] = [
    1.253_878e-5,
    1.441_684_6,
    -0.707_992_6,
    0.413_630_07,
    -0.192_195_58,
    0.044_873_588,
];
/// A rough wait is a whole number of 4,096ths of a miss. Adding `FIXED` leaves it in a float's low bits.
const PART_BITS: u32 = 12;
const FIXED: f32 = 2049.0;
/// More parts than the polynomial and rounding can be off by, on a die of up to 100 sides.
const DOUBT: i32 = 6;

/// The first 16 bits of `U`, for a vector of learners.
type Cells = [u8; 2 * LANES];

/// Room for a draw. It is kept between draws, since clearing it would take a tenth of their time.
pub struct Scratch {
    cells: [Cells; BLOCK / LANES],
    doubted: [u16; BLOCK + 1],
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            cells: [[0; 2 * LANES]; BLOCK / LANES],
            doubted: [0; BLOCK + 1],
        }
    }
}

#[derive(Clone, Copy)]
pub struct Wait {
    ln_miss: f64,
    /// The misses for each halving of `U`, and [`LOGARITHM`] turned into misses above `FIXED`.
    misses_per_halving: f32,
    terms: [f32; 6],
    /// The parts of a miss for each fall of `U` by a factor of e.
    parts_per_e: i32,
}

impl Wait {
    /// For any of so many `faces` of a die.
    pub fn of(faces: u32, sides: u32) -> Self {
        let ln_miss = (-f64::from(faces) / f64::from(sides)).ln_1p();
        let misses_per_halving = (-std::f64::consts::LN_2 / ln_miss) as f32;
        let mut terms = LOGARITHM.map(|term| -term * misses_per_halving);
        terms[0] += FIXED + 16.0 * misses_per_halving;
        let parts_per_e = (-f64::from(1 << PART_BITS) / ln_miss).ceil() as i32;
        Self {
            ln_miss,
            misses_per_halving,
            terms,
            parts_per_e,
        }
    }

    fn misses_at(&self, position: f64) -> i32 {
        ((position / CELLS).ln() / self.ln_miss) as i32
    }

    /// The misses throughout each cell, or 0 where they are in doubt; and a bit for each doubt.
    #[inline(always)]
    fn rough_misses<S: Simd>(self, simd: S, cells: &Cells) -> (i32x16<S>, u16) {
        let cells = i32x16::from_fn(simd, |lane| {
            u16::from_le_bytes(cells.as_chunks().0[lane]).into()
        });
        let bits: i32x16<S> = f32x16::float_from(cells).bitcast();
        let x = ((bits & 0x007f_ffff) | 0x3f80_0000).bitcast::<f32x16<S>>() - 1.0;
        let ([a, b, c, d, e, f], square) = (self.terms, x * x);
        let whole = f32x16::float_from((bits >> 23) - 127).mul_add(-self.misses_per_halving, a);
        let higher = square.mul_add(x.mul_add(f, e), x.mul_add(d, c));
        let rough = square.mul_add(higher, x.mul_add(b, whole));
        let most = rough.bitcast::<i32x16<S>>() - (FIXED.to_bits() as i32 - DOUBT);
        let room = (most & ((1 << PART_BITS) - 1)) - 2 * DOUBT;
        // Across a cell, the parts fall by at most `parts_per_e / cell`.
        let is_doubted = (room * cells).simd_lt(self.parts_per_e);
        let misses = is_doubted.select(i32x16::splat(simd, 0), most >> PART_BITS);
        (misses, is_doubted.to_bitmask() as u16)
    }

    /// Adds a wait's misses to each of up to a [`BLOCK`] of `totals`, and returns their sum.
    pub fn add_to(&self, totals: &mut [i32], stream: &mut Stream, scratch: &mut Scratch) -> u64 {
        let (level, key) = (stream.level(), stream.generator().next_u64());
        let cells = &mut scratch.cells[..totals.len().div_ceil(LANES)];
        let (mut doubts, generator) = ([[0; 2]; BLOCK / LANES], stream.generator());
        let (vectors, rest) = totals.as_chunks_mut();
        if !rest.is_empty() {
            doubts[vectors.len()] = ((1_u16 << rest.len()) - 1).to_le_bytes();
        }
        let mut sum = dispatch!(level, simd => {
            self.add_sure_misses(simd, generator, cells, vectors, &mut doubts)
        });
        for &learner in set_bits(doubts.as_flattened().as_chunks().0, &mut scratch.doubted) {
            let cell = cells.as_flattened().as_chunks().0[usize::from(learner)];
            let more = mix(key.wrapping_add(GAMMA.wrapping_mul(learner.into())));
            let within = ((more >> 11) + 1) as f64 / (1_u64 << 53) as f64;
            let misses = self.misses_at(f64::from(u16::from_le_bytes(cell)) + within);
            totals[usize::from(learner)] += misses;
            sum += misses;
        }
        sum as u64
    }

    /// Draws the `cells`, adds the misses that are sure and returns their sum, and marks the `doubts`.
    #[inline(always)]
    fn add_sure_misses<S: Simd>(
        self,
        simd: S,
        generator: &mut Pcg64Mcg,
        cells: &mut [Cells],
        totals: &mut [[i32; LANES]],
        doubts: &mut [[u8; 2]],
    ) -> i32 {
        // A copy stays in registers.
        let (mut own, mut sum) = (generator.clone(), i32x16::splat(simd, 0));
        for first in cells.iter_mut().take(AHEAD) {
            draw_cells(first, &mut own);
        }
        for (index, (totals, doubts)) in totals.iter_mut().zip(doubts).enumerate() {
            if let Some(later) = cells.get_mut(index + AHEAD) {
                draw_cells(later, &mut own);
            }
            let (misses, doubted) = self.rough_misses(simd, &cells[index]);
            *totals = (i32x16::from_slice(simd, totals) + misses).into();
            *doubts = doubted.to_le_bytes();
            sum += misses;
        }
        *generator = own;
        sum.as_slice().iter().sum()
    }
}

#[inline(always)]
fn draw_cells(cells: &mut Cells, generator: &mut Pcg64Mcg) {
    for word in cells.as_chunks_mut().0 {
        *word = generator.next_u64().to_le_bytes();
    }
}

/// The places of the bits that are set, listed in `room`.
fn set_bits<'a>(words: &[[u8; 8]], room: &'a mut [u16; BLOCK + 1]) -> &'a [u16] {
    let mut found = 0;
    for (start, word) in (0..).step_by(64).zip(words) {
        let mut bits = u64::from_le_bytes(*word);
        // Three at a time, set or not, since a branch for each would be mispredicted.
        loop {
            for _ in 0..3 {
                room[found] = start + bits.trailing_zeros() as u16;
                found += usize::from(bits != 0);
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                break;
            }
        }
    }
    &room[..found]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::seed::Seed;
    use crate::testing::instruction_sets;

    #[test]
    fn a_cell_that_is_not_doubted_has_the_same_misses_throughout() {
        let all: Vec<u8> = (0..=u16::MAX).flat_map(u16::to_le_bytes).collect();
        for (faces, sides) in (2..=100)
            .map(|sides| (1, sides))
            .chain((2..100).map(|faces| (faces, 100)))
        {
            let wait = Wait::of(faces, sides);
            let edges: Vec<i32> = (0..=1 << 16)
                .map(|edge| wait.misses_at(edge.into()))
                .collect();
            for level in instruction_sets() {
                let mut doubted = 0;
                for (first, cells) in (0..).step_by(LANES).zip(all.as_chunks().0) {
                    let (misses, doubts): ([i32; LANES], u16) = dispatch!(level, simd => {
                        let (misses, doubts) = wait.rough_misses(simd, cells);
                        (misses.into(), doubts)
                    });
                    doubted += doubts.count_ones();
                    for lane in (0..LANES).filter(|lane| doubts >> lane & 1 == 0) {
                        let cell = first + lane;
                        assert_eq!(
                            edges[cell..][..2],
                            [misses[lane]; 2],
                            "{faces} of {sides}, {cell}"
                        );
                    }
                }
                assert!(doubted < 1100, "{faces} of {sides}");
            }
        }
    }

    #[test]
    fn any_number_of_learners_each_get_one_wait() {
        for learners in [1, 15, 16, 17, 100, BLOCK - 1, BLOCK] {
            let (mut totals, mut stream) = (vec![0; learners], Stream::new(Seed::new(1)));
            let mut draw_cells =
                || Wait::of(1, 100).add_to(&mut totals, &mut stream, &mut Scratch::new());
            let sum: u64 = (0..400).map(|_| draw_cells()).sum();
            assert_eq!(sum, totals.iter().sum::<i32>() as u64);
            // 99 misses a wait, give or take five standard errors.
            assert!(
                totals
                    .iter()
                    .all(|total| (74..124).contains(&(total / 400))),
                "{learners}"
            );
        }
    }
}
