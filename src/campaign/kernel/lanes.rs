//! A value for each of the trials that are played side by side, and vector operations on them.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32};

/// The trials in a batch. Each is a *lane*.
pub const LANES: usize = 64;
/// The lanes in one `u16x32`.
const VECTOR: usize = 32;

/// Some of the lanes, as a bit for each.
pub type LaneSet = u64;

/// A value for each lane. It is aligned, since a vector that straddles two cache lines takes several
/// times as long.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lanes<T>(pub [T; LANES]);

impl<T: Copy> Lanes<T> {
    #[inline(always)]
    pub fn all(value: T) -> Self {
        Self([value; LANES])
    }
}

impl<T> Deref for Lanes<T> {
    type Target = [T; LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Lanes<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl Lanes<u16> {
    /// The lanes that hold this `value`.
    #[inline(always)]
    pub fn equal_to<S: Simd>(&self, simd: S, value: u16) -> LaneSet {
        let mut lanes = 0;
        for start in (0..LANES).step_by(VECTOR) {
            lanes |= self.vector(simd, start).simd_eq(value).to_bitmask() << start;
        }
        lanes
    }

    /// The lanes that hold `least` or more.
    #[inline(always)]
    pub fn at_least<S: Simd>(&self, simd: S, least: u16) -> LaneSet {
        let mut lanes = 0;
        for start in (0..LANES).step_by(VECTOR) {
            lanes |= self.vector(simd, start).simd_ge(least).to_bitmask() << start;
        }
        lanes
    }

    /// The lanes whose value has this `bit` set.
    #[inline(always)]
    pub fn with_bit<S: Simd>(&self, simd: S, bit: u16) -> LaneSet {
        let mut without = 0;
        for start in (0..LANES).step_by(VECTOR) {
            without |= (self.vector(simd, start) & bit).simd_eq(0_u16).to_bitmask() << start;
        }
        !without
    }

    /// Gives some `lanes` this `value`.
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, simd: S, lanes: LaneSet, value: u16) {
        self.update(
            simd,
            lanes,
            #[inline(always)]
            |_| u16x32::splat(simd, value),
        );
    }

    /// Applies a `change` to some `lanes`, and leaves the others as they are.
    #[inline(always)]
    pub fn update<S: Simd>(
        &mut self,
        simd: S,
        lanes: LaneSet,
        change: impl Fn(u16x32<S>) -> u16x32<S>,
    ) {
        let (vectors, _) = self.0.as_chunks_mut::<VECTOR>();
        for (index, values) in vectors.iter_mut().enumerate() {
            let before = u16x32::from_slice(simd, values);
            let chosen = mask16x32::from_bitmask(simd, lanes >> (VECTOR * index) & 0xffff_ffff);
            *values = chosen.select(change(before), before).into();
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, start: usize) -> u16x32<S> {
        u16x32::from_slice(simd, &self.0[start..][..VECTOR])
    }
}

/// The positions of the bits that are set, rising.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        // The remainder changes nothing, but shows the compiler that a lane needs no bounds check.
        let position = (bits != 0).then_some(bits.trailing_zeros() as usize % LANES);
        bits &= bits.wrapping_sub(1);
        position
    })
}
