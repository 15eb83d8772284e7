//! The die of Infinite Horizons.

use std::ops::RangeInclusive;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Percentile {
    pub sides: i32,
    pub lowest: i32,
    pub minimum_teaching: i32,
    pub window: i32,
    pub points: i32,
}

impl Percentile {
    /// The faces that count as rolling this `effective` level exactly.
    pub fn exact(self, effective: i32) -> RangeInclusive<i32> {
        (effective - self.window + 1).max(self.lowest)..=effective.min(*self.faces().end())
    }

    /// How many faces succeed at this `effective` level.
    pub fn succeeding(self, effective: i32) -> u32 {
        (effective - self.lowest + 1).clamp(0, self.sides) as u32
    }

    pub fn faces(self) -> RangeInclusive<i32> {
        self.lowest..=self.lowest + self.sides - 1
    }
}
