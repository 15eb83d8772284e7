//! The die of Infinite Horizons.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Percentile {
    pub sides: i32,
    pub lowest: i32,
    pub minimum_teaching: i32,
}

impl Percentile {
    pub fn faces(self) -> std::ops::RangeInclusive<i32> {
        self.lowest..=self.lowest + self.sides - 1
    }
}
