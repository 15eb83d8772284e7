//! Some of a die's faces, or of the sums of several.

/// A set of faces: bit `n` stands for face `n`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Faces(pub u128);

impl Faces {
    pub fn has(self, face: u32) -> bool {
        self.0.unbounded_shr(face) & 1 == 1
    }

    pub fn list(self) -> Vec<u32> {
        (1..u128::BITS).filter(|&face| self.has(face)).collect()
    }
}
