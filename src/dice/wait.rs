//! How many rolls miss before one of some faces comes up, drawn in one step.
//!
//! With `q` the chance that one roll misses and `U` uniform on (0, 1], the number of misses is
//! `floor(ln U / ln q)`. An exact logarithm for every wait would be slow, so there are two steps.
//!
//! 1. Only the first 16 bits of `U` are drawn. They place it in one of 65,536 equal *cells*. A
//!    rough logarithm, taken for 16 learners at once, gives the misses at the cell's lower edge.
//!    If neither its error nor the cell's width could carry that across a whole number, the wait
//!    is *sure*: any further bits would give the same answer.
//! 2. The other waits, about one in sixty, are *doubted*. Each gets 53 more bits and an exact
//!    logarithm, which puts its rough misses right.
//!
//! So every wait is what the exact formula gives. The further bits depend only on the learner's
//! place in the block. Instruction sets that round differently, and so doubt other waits, still
//! give the same misses.
//!
//! Each step is a few short loops. In one long one, the processor could overlap few of the learners.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, i32x16};
use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::seed::{GAMMA, mix};
use super::stream::Stream;

/// The most waits in one draw, all of which stay in the first-level cache.
pub const BLOCK: usize = 1024;
const LANES: usize = 16;
/// Cells are drawn this many vectors before their use, so that the processor can draw and take
/// logarithms at the same time.
const AHEAD: usize = 4;
const CELLS: f64 = 65_536.0;
/// A polynomial within 1.3e-5 of log2(1 + x) - x, for x from 0 to 1. The lowest power comes first.
const LOGARITHM: [f32; 6] = [
    1.253_878e-5,
    0.441_684_6,
    -0.707_992_6,
    0.413_630_07,
    -0.192_195_58,
    0.044_873_588,
];
/// A rough wait is counted in *parts*, of which one miss has 2¹².
const PART_BITS: u32 = 12;
/// Floats from 2,048 to 4,096 lie one part apart. So once this is added to a wait, the float's low
/// bits are the wait in parts, with no conversion.
const OFFSET: f32 = 2049.0;
/// The bits of a float that hold its fraction, which are the lowest.
const FRACTION_BITS: u32 = 23;
/// More parts than the polynomial and rounding can be off by, on a die of up to 100 sides.
const MOST_ERROR: i32 = 6;

/// The first 16 bits of `U`, for a vector of learners.
type Cells = [u8; 2 * LANES];

/// Working space. It is kept between draws, since clearing it would take a tenth of their time.
pub struct Scratch {
    cells: [Cells; BLOCK / LANES],
    /// By learner: the most parts that their wait can have.
    parts: [[i32; LANES]; BLOCK / LANES],
    /// The learners whose waits are doubted, with a spare place for [`set_bits`] to write in.
    doubted: [u16; BLOCK + 1],
    /// For each of those: `U`, and then its logarithm.
    exact: [f64; BLOCK],
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            cells: [[0; 2 * LANES]; BLOCK / LANES],
            parts: [[0; LANES]; BLOCK / LANES],
            doubted: [0; BLOCK + 1],
            exact: [0.0; BLOCK],
        }
    }
}

/// The wait for some faces of one die, with the constants that drawing it needs.
#[derive(Clone, Copy)]
pub struct Wait {
    /// `ln q`.
    ln_miss: f64,
    /// How many more misses there are when `U` is halved.
    misses_per_halving: f32,
    /// [`LOGARITHM`] scaled to give misses, with [`OFFSET`] added.
    terms: [f32; 6],
    /// How many more parts there are when `U` is divided by e.
    parts_per_e: i32,
}

impl Wait {
    /// The wait for any of so many `faces`, on a die of so many `sides`.
    pub fn of(faces: u32, sides: u32) -> Self {
        let ln_miss = (-f64::from(faces) / f64::from(sides)).ln_1p();
        let misses_per_halving = (-std::f64::consts::LN_2 / ln_miss) as f32;
        let mut terms = LOGARITHM.map(|term| -term * misses_per_halving);
        // `U` is its cell's number halved 16 times.
        terms[0] += OFFSET + 16.0 * misses_per_halving;
        let parts_per_e = (-f64::from(1 << PART_BITS) / ln_miss).ceil() as i32;
        Self {
            ln_miss,
            misses_per_halving,
            terms,
            parts_per_e,
        }
    }

    /// The exact misses, given `ln U`.
    fn misses_for(&self, logarithm: f64) -> i32 {
        (logarithm / self.ln_miss) as i32
    }

    /// At least the wait at the lower edge of each cell, where it is longest, in parts.
    #[inline(always)]
    fn most_parts<S: Simd>(self, cells: i32x16<S>) -> i32x16<S> {
        // As a float, a cell's number is (1 + x) * 2^exponent, and its bits hold those two side by
        // side. Read as one number they are exponent + x, which is nearly its logarithm.
        let one = 1_f32.to_bits() as i32;
        let bits: i32x16<S> = f32x16::float_from(cells).bitcast();
        let x = ((bits & ((1 << FRACTION_BITS) - 1)) | one).bitcast::<f32x16<S>>() - 1.0;
        let misses_per_bit = -self.misses_per_halving / (1 << FRACTION_BITS) as f32;

        let [a, b, c, d, e, f] = self.terms;
        let nearly = f32x16::float_from(bits - one).mul_add(misses_per_bit, a);
        let higher_terms = x.mul_add(x.mul_add(x.mul_add(x.mul_add(f, e), d), c), b);
        let rough = x.mul_add(higher_terms, nearly);
        rough.bitcast::<i32x16<S>>() - (OFFSET.to_bits() as i32 - MOST_ERROR)
    }

    /// A bit for each cell whose wait is doubted. A wait falls by at most `parts_per_e / cell` across
    /// its cell. It is sure if it can fall that far and stay above the same whole number.
    #[inline(always)]
    fn doubts<S: Simd>(self, cells: i32x16<S>, most_parts: i32x16<S>) -> u16 {
        let parts_to_spare = (most_parts & ((1 << PART_BITS) - 1)) - 2 * MOST_ERROR;
        let is_doubted = (parts_to_spare * cells).simd_lt(self.parts_per_e);
        is_doubted.to_bitmask() as u16
    }

    /// Draws a wait for each of up to a [`BLOCK`] of learners, and adds its misses to their
    /// `totals`. Returns the sum of the misses drawn.
    pub fn add_to(&self, totals: &mut [i32], stream: &mut Stream, scratch: &mut Scratch) -> u64 {
        let level = stream.level();
        let generator = stream.generator();
        let seed_of_further_bits = generator.next_u64();
        let cells = &mut scratch.cells[..totals.len().div_ceil(LANES)];
        let parts = &mut scratch.parts[..cells.len()];

        // A bit for each learner. Those who do not fill a last vector go the exact way too.
        let mut doubts = [[0; 2]; BLOCK / LANES];
        let (vectors, left_over) = totals.as_chunks_mut();
        if !left_over.is_empty() {
            doubts[vectors.len()] = ((1_u16 << left_over.len()) - 1).to_le_bytes();
            parts[vectors.len()] = [0; LANES];
        }
        let mut sum = dispatch!(level, simd => {
            self.draw_rough_waits(simd, generator, cells, &mut parts[..vectors.len()]);
            self.add_rough_misses(simd, cells, parts, vectors, &mut doubts)
        });

        let (doubt_words, _) = doubts.as_flattened().as_chunks();
        let doubted = set_bits(doubt_words, &mut scratch.doubted);
        let exact = &mut scratch.exact[..doubted.len()];
        for (uniform, &learner) in exact.iter_mut().zip(doubted) {
            *uniform = exact_uniform(cells, learner, seed_of_further_bits);
        }
        for uniform in exact.iter_mut() {
            *uniform = uniform.ln();
        }
        for (&logarithm, &learner) in exact.iter().zip(doubted) {
            let rough_misses = parts.as_flattened()[usize::from(learner)] >> PART_BITS;
            let correction = self.misses_for(logarithm) - rough_misses;
            totals[usize::from(learner)] += correction;
            sum += correction;
        }
        sum as u64
    }

    /// Draws all the `cells`, and works out the `parts` of the first of them.
    #[inline(always)]
    fn draw_rough_waits<S: Simd>(
        self,
        simd: S,
        generator: &mut Pcg64Mcg,
        cells: &mut [Cells],
        parts: &mut [[i32; LANES]],
    ) {
        // A local copy stays in registers.
        let mut local_generator = generator.clone();
        for first in cells.iter_mut().take(AHEAD) {
            draw_cells(first, &mut local_generator);
        }
        for (index, parts) in parts.iter_mut().enumerate() {
            if let Some(later) = cells.get_mut(index + AHEAD) {
                draw_cells(later, &mut local_generator);
            }
            *parts = self.most_parts(numbers_of(simd, &cells[index])).into();
        }
        *generator = local_generator;
    }

    /// Adds the rough misses to the `totals`, and marks the `doubts`. Returns the sum of those misses.
    #[inline(always)]
    fn add_rough_misses<S: Simd>(
        self,
        simd: S,
        cells: &[Cells],
        parts: &[[i32; LANES]],
        totals: &mut [[i32; LANES]],
        doubts: &mut [[u8; 2]],
    ) -> i32 {
        let mut sum = i32x16::splat(simd, 0);
        let waits = cells.iter().zip(parts);
        for ((totals, doubts), (cells, parts)) in totals.iter_mut().zip(doubts).zip(waits) {
            let parts = i32x16::from_slice(simd, parts);
            let misses = parts >> PART_BITS;
            *totals = (i32x16::from_slice(simd, totals) + misses).into();
            *doubts = self.doubts(numbers_of(simd, cells), parts).to_le_bytes();
            sum += misses;
        }
        sum.as_slice().iter().sum()
    }
}

/// A `learner`'s `U`: their cell, and their further bits within it.
fn exact_uniform(cells: &[Cells], learner: u16, seed_of_further_bits: u64) -> f64 {
    let (cell_by_learner, _) = cells.as_flattened().as_chunks();
    let cell = u16::from_le_bytes(cell_by_learner[usize::from(learner)]);
    let offset = GAMMA.wrapping_mul(learner.into());
    let further_bits = mix(seed_of_further_bits.wrapping_add(offset)) >> 11;
    let within_cell = (further_bits + 1) as f64 / (1_u64 << 53) as f64;
    (f64::from(cell) + within_cell) / CELLS
}

#[inline(always)]
fn numbers_of<S: Simd>(simd: S, cells: &Cells) -> i32x16<S> {
    i32x16::from_fn(simd, |lane| {
        u16::from_le_bytes(cells.as_chunks().0[lane]).into()
    })
}

#[inline(always)]
fn draw_cells(cells: &mut Cells, generator: &mut Pcg64Mcg) {
    let (words, _) = cells.as_chunks_mut();
    for word in words {
        *word = generator.next_u64().to_le_bytes();
    }
}

/// The positions of the bits that are set, listed in `positions`.
fn set_bits<'a>(words: &[[u8; 8]], positions: &'a mut [u16; BLOCK + 1]) -> &'a [u16] {
    let mut found = 0;
    for (start, word) in (0..).step_by(64).zip(words) {
        let mut bits = u64::from_le_bytes(*word);
        // A branch for each bit would be mispredicted. So three positions are written whatever
        // the bits are, and one that was not set is overwritten by the next.
        loop {
            for _ in 0..3 {
                positions[found] = start + bits.trailing_zeros() as u16;
                found += usize::from(bits != 0);
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                break;
            }
        }
    }
    &positions[..found]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::seed::Seed;
    use crate::testing::instruction_sets;

    #[test]
    fn a_cell_that_is_not_doubted_has_the_same_misses_throughout() {
        let every_cell: Vec<u8> = (0..=u16::MAX).flat_map(u16::to_le_bytes).collect();
        let one_face = (2..=100).map(|sides| (1, sides));
        let several_faces = (2..100).map(|faces| (faces, 100));
        for (faces, sides) in one_face.chain(several_faces) {
            let wait = Wait::of(faces, sides);
            let edges: Vec<i32> = (0..=1 << 16)
                .map(|edge| wait.misses_for((f64::from(edge) / CELLS).ln()))
                .collect();
            for level in instruction_sets() {
                let mut doubted = 0;
                for (first, cells) in (0..).step_by(LANES).zip(every_cell.as_chunks().0) {
                    let (misses, doubts): ([i32; LANES], u16) = dispatch!(level, simd => {
                        let cells = numbers_of(simd, cells);
                        let parts = wait.most_parts(cells);
                        ((parts >> PART_BITS).into(), wait.doubts(cells, parts))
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
            let mut totals = vec![0; learners];
            let mut stream = Stream::new(Seed::new(1));
            let mut sum = 0;
            for _ in 0..400 {
                sum += Wait::of(1, 100).add_to(&mut totals, &mut stream, &mut Scratch::new());
            }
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
