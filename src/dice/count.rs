//! Counting set bits, and bytes under some bounds, a vector at a time.
//!
//! To count the bytes that are at most a bound, 64 are compared at once, and each of the 64 lanes
//! keeps its own count in one byte. The lanes are added up once, at the end. The counts are exact,
//! so every instruction set gives the same ones.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// The bytes in one vector.
pub const LANES: usize = 64;
/// The most bytes in one call. A lane counts up to 255, and the last vector may add one more.
pub const MOST_BYTES: usize = 254 * LANES;

/// Adds to each count how many of the first `length` bytes are at most its bound.
///
/// `bytes` must run on for a whole vector past `length`, so that the last load needs no branch.
pub fn at_most(level: Level, bytes: &[u8], length: usize, bounds: &[u8], counts: &mut [u64]) {
    debug_assert!(length <= MOST_BYTES);
    dispatch!(level, simd => count_in_passes(simd, bytes, length, bounds, counts));
}

/// How many bits are set.
pub fn ones(level: Level, words: &[[u8; 8]]) -> u64 {
    dispatch!(level, _ => {
        let ones_in = |&word| u64::from(u64::from_le_bytes(word).count_ones());
        words.iter().map(ones_in).sum()
    })
}

/// Takes the bounds five at a time, so that they and their counters stay in registers.
#[inline(always)]
fn count_in_passes<S: Simd>(
    simd: S,
    bytes: &[u8],
    length: usize,
    bounds: &[u8],
    counts: &mut [u64],
) {
    for (bounds, counts) in bounds.chunks(5).zip(counts.chunks_mut(5)) {
        match bounds.len() {
            1 => count_pass::<S, 1>(simd, bytes, length, bounds, counts),
            2 => count_pass::<S, 2>(simd, bytes, length, bounds, counts),
            3 => count_pass::<S, 3>(simd, bytes, length, bounds, counts),
            4 => count_pass::<S, 4>(simd, bytes, length, bounds, counts),
            _ => count_pass::<S, 5>(simd, bytes, length, bounds, counts),
        }
    }
}

/// One pass over the bytes with `N` bounds and their counters in registers.
#[inline(always)]
fn count_pass<S: Simd, const N: usize>(
    simd: S,
    bytes: &[u8],
    length: usize,
    bounds: &[u8],
    counts: &mut [u64],
) {
    let zero = u8x64::splat(simd, 0);
    let one = u8x64::splat(simd, 1);
    let mut limits = [zero; N];
    for (limit, &bound) in limits.iter_mut().zip(bounds) {
        *limit = u8x64::splat(simd, bound);
    }
    let mut sums = [zero; N];
    let (blocks, rest) = bytes[..length].as_chunks::<LANES>();
    for block in blocks {
        let block = u8x64::from_slice(simd, block);
        for (sum, limit) in sums.iter_mut().zip(limits) {
            *sum += block.simd_le(limit).select(one, zero);
        }
    }
    // The last vector runs past `length`, so only its first lanes may add a 1.
    let last = u8x64::from_slice(simd, &bytes[blocks.len() * LANES..][..LANES]);
    let wanted = u8x64::from_slice(simd, &ONES_THEN_ZEROS[LANES - rest.len()..][..LANES]);
    for ((sum, limit), count) in sums.into_iter().zip(limits).zip(counts) {
        let lanes: [u8; LANES] = (sum + last.simd_le(limit).select(wanted, zero)).into();
        let mut total = 0_u32;
        for lane in lanes {
            total += u32::from(lane);
        }
        *count += u64::from(total);
    }
}

/// A window into this is a vector that starts with any number of ones.
const ONES_THEN_ZEROS: [u8; 2 * LANES] = {
    let mut bytes = [0; 2 * LANES];
    let mut lane = 0;
    while lane < LANES {
        bytes[lane] = 1;
        lane += 1;
    }
    bytes
};
