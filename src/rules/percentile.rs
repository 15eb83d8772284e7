//! The die of Infinite Horizons.

use std::ops::RangeInclusive;

/// The `[percentile]` table of the rules.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Percentile {
    pub sides: i32,
    /// The lowest face: 0 for a die that reads 00 to 99.
    pub lowest: i32,
    /// The Teaching level needed to give lessons.
    pub minimum_teaching: i32,
    /// How many faces count as an exact roll: the effective level, and those just under it.
    pub window: i32,
    /// The points that a successful hour of lessons gives.
    pub points: i32,
}

impl Percentile {
    /// The faces that count as rolling this `effective` level exactly.
    pub fn exact(self, effective: i32) -> RangeInclusive<i32> {
        let lowest = (effective - self.window + 1).max(self.lowest);
        let highest = effective.min(*self.faces().end());
        lowest..=highest
    }

    /// How many faces that is.
    pub fn exact_faces(self, effective: i32) -> u32 {
        self.exact(effective).count() as u32
    }

    /// How many faces succeed at this `effective` level.
    pub fn succeeding(self, effective: i32) -> u32 {
        (effective - self.lowest + 1).clamp(0, self.sides) as u32
    }

    /// Whether a `roll` is one of the die's lowest `faces`, as an hour's must be.
    pub fn is_among_lowest(self, faces: u32, roll: i32) -> bool {
        roll < self.lowest + faces as i32
    }

    pub fn faces(self) -> RangeInclusive<i32> {
        self.lowest..=self.lowest + self.sides - 1
    }
}
