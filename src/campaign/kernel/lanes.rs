//! A value for each of the trials that are played side by side. A set of lanes is a bit for each.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32};

pub const LANES: usize = 64;

/// Aligned, since a vector that straddles two cache lines takes several times as long.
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

/// The positions of the bits that are set.
#[inline(always)]
pub fn each(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize % LANES);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

/// The lanes whose values have just this `value` in these `bits`.
#[inline(always)]
pub fn equal<S: Simd>(simd: S, values: &Lanes<u16>, bits: u16, value: u16) -> u64 {
    let mut lanes = 0;
    for start in (0..LANES).step_by(32) {
        lanes |= (u16x32::from_slice(simd, &values[start..][..32]) & bits)
            .simd_eq(value)
            .to_bitmask()
            << start;
    }
    lanes
}

#[inline(always)]
pub fn at_least<S: Simd>(simd: S, values: &Lanes<u16>, least: u16) -> u64 {
    let mut lanes = 0;
    for start in (0..LANES).step_by(32) {
        lanes |= u16x32::from_slice(simd, &values[start..][..32])
            .simd_ge(least)
            .to_bitmask()
            << start;
    }
    lanes
}

#[inline(always)]
pub fn update<S: Simd>(
    simd: S,
    values: &mut Lanes<u16>,
    lanes: u64,
    change: impl Fn(u16x32<S>) -> u16x32<S>,
) {
    for (index, values) in values.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        let before = u16x32::from_slice(simd, values);
        *values = mask16x32::from_bitmask(simd, lanes >> (32 * index) & 0xffff_ffff)
            .select(change(before), before)
            .into();
    }
}
