//! A value for each of the trials that are played side by side, and vector operations on them.

use std::ops::{Add, Deref, DerefMut, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32};

/// The trials in a batch. Each is a *lane*.
pub const LANES: usize = 64;
/// The lanes in one `u16x32`.
const HALF: usize = 32;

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
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vector<S> {
        let (low, high) = self.0.split_at(HALF);
        Vector {
            low: u16x32::from_slice(simd, low),
            high: u16x32::from_slice(simd, high),
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: Vector<S>) {
        let (low, high) = self.0.split_at_mut(HALF);
        vector.low.store_slice(low);
        vector.high.store_slice(high);
    }
}

/// A number for each lane, in the processor's registers.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd> {
    low: u16x32<S>,
    high: u16x32<S>,
}

/// Some of the lanes, in the form that a [`Vector`] is compared into and chosen by.
#[derive(Clone, Copy)]
pub struct Mask<S: Simd> {
    low: mask16x32<S>,
    high: mask16x32<S>,
}

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub fn all(simd: S, value: u16) -> Self {
        let half = u16x32::splat(simd, value);
        Self {
            low: half,
            high: half,
        }
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.min(other.high),
        }
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self {
            low: self.low.max(other.low),
            high: self.high.max(other.high),
        }
    }

    #[inline(always)]
    pub fn equal_to(self, value: u16) -> Mask<S> {
        Mask {
            low: self.low.simd_eq(value),
            high: self.high.simd_eq(value),
        }
    }

    #[inline(always)]
    pub fn at_least(self, least: u16) -> Mask<S> {
        Mask {
            low: self.low.simd_ge(least),
            high: self.high.simd_ge(least),
        }
    }
}

impl<S: Simd> Add for Vector<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            low: self.low + other.low,
            high: self.high + other.high,
        }
    }
}

impl<S: Simd> Sub for Vector<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self {
            low: self.low - other.low,
            high: self.high - other.high,
        }
    }
}

impl<S: Simd> Mask<S> {
    #[inline(always)]
    pub fn of(simd: S, lanes: LaneSet) -> Self {
        Self {
            low: mask16x32::from_bitmask(simd, lanes & 0xffff_ffff),
            high: mask16x32::from_bitmask(simd, lanes >> HALF),
        }
    }

    #[inline(always)]
    pub fn lanes(self) -> LaneSet {
        self.low.to_bitmask() | self.high.to_bitmask() << HALF
    }

    /// Takes `inside` in its lanes, and `outside` in the others.
    #[inline(always)]
    pub fn select(self, inside: Vector<S>, outside: Vector<S>) -> Vector<S> {
        Vector {
            low: self.low.select(inside.low, outside.low),
            high: self.high.select(inside.high, outside.high),
        }
    }

    /// This `value` in its lanes, and 0 in the others.
    #[inline(always)]
    pub fn value_or_zero(self, value: u16) -> Vector<S> {
        let simd = self.low.token();
        self.select(Vector::all(simd, value), Vector::all(simd, 0))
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
