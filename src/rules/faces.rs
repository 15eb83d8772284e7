//! Some of a die's faces, or of the sums of several.

/// A set of faces: bit `n` stands for face `n`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Faces(pub u128);

impl Faces {
    /// Every face of a die with so many `sides`.
    pub fn of_die(sides: u32) -> Self {
        let zero_to_sides = (1 << (sides + 1)) - 1;
        Self(zero_to_sides & !1)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn lowest(self) -> Option<u32> {
        (self.0 != 0).then(|| self.0.trailing_zeros())
    }

    pub fn has(self, face: u32) -> bool {
        self.0.unbounded_shr(face) & 1 == 1
    }

    pub fn list(self) -> Vec<u32> {
        (1..u128::BITS).filter(|&face| self.has(face)).collect()
    }
}
