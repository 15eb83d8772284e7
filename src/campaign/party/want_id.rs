//! Naming one member's want, or a set of them.

/// Some of one member's wants, as a bit for each: 0b101 is the first and the third.
pub type WantBits = u16;

/// Names one want of one member.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct WantId {
    pub member: usize,
    pub want: usize,
}

impl WantId {
    #[inline(always)]
    pub fn bit(self) -> WantBits {
        1 << self.want
    }

    /// Each of some `wants` of a member, in their listed order.
    #[inline]
    pub fn each(member: usize, mut wants: WantBits) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let want = wants.trailing_zeros() as usize;
            let id = (wants != 0).then_some(Self { member, want });
            wants &= wants.wrapping_sub(1);
            id
        })
    }
}
