//! Numbers all the ways in which the members' purses can be, while some wants are missing.
//!
//! A purse matters only up to the most that its owner can still spend, so each member's has a
//! *size*: with a size of 6 it holds 0, 1, 2, 3, 4, or "5 or more". The ways are numbered like an
//! odometer, with the last member's purse turning fastest:
//!
//! ```text
//! sizes 2 and 3     number   0  1  2  3  4  5
//!                   first    0  0  0  1  1  1    stride 3
//!                   second   0  1  2  0  1  2    stride 1
//! ```
//!
//! A move changes one member's purse. A *run* is some consecutive numbers that differ only in the
//! purses of later members: above, the first member's runs are 0 to 2 and 3 to 5. A move takes a
//! whole run to another, in the same order, so it is worked out a run at a time.

use crate::campaign::party::{Party, WantBits};

/// The numbering for one set of missing wants. It holds no amounts itself.
pub struct Purses {
    /// By member.
    sizes: Vec<usize>,
    ways: usize,
}

/// Some ways in a row, in which one member's purse is the same.
#[derive(Clone, Copy)]
pub struct PurseRun {
    /// The number of the way in which the purses of the earlier members are.
    earlier: usize,
    pub in_hand: usize,
    pub length: usize,
}

impl Purses {
    /// For members who miss these wants.
    pub fn new(party: &Party<'_>, missing: impl Iterator<Item = WantBits>) -> Self {
        let members = missing.enumerate();
        let sizes: Vec<usize> = members
            .map(|(member, missing)| 1 + party.most_to_spend(member, missing))
            .collect();
        Self {
            ways: sizes.iter().copied().fold(1, usize::saturating_mul),
            sizes,
        }
    }

    pub fn ways(&self) -> usize {
        self.ways
    }

    pub fn size(&self, member: usize) -> usize {
        self.sizes[member]
    }

    /// The number of the way in which the members have so much `in_hand`.
    pub fn number(&self, in_hand: impl Iterator<Item = i32>) -> usize {
        let purses = self.sizes.iter().zip(in_hand);
        purses.fold(0, |number, (&size, in_hand)| {
            number * size + (in_hand as usize).min(size - 1)
        })
    }

    /// Visits each run in which a `member` has at least so much in hand.
    #[inline(always)]
    pub fn visit_runs(&self, member: usize, least_in_hand: usize, mut visit: impl FnMut(PurseRun)) {
        let length = self.sizes[member + 1..].iter().product();
        for earlier in 0..self.sizes[..member].iter().product() {
            for in_hand in least_in_hand..self.sizes[member] {
                visit(PurseRun {
                    earlier,
                    in_hand,
                    length,
                });
            }
        }
    }
}

impl PurseRun {
    /// The number of its first way, where the member's purse has this `size`.
    #[inline(always)]
    pub fn start(self, size: usize) -> usize {
        (self.earlier * size + self.in_hand.min(size - 1)) * self.length
    }

    /// The run that it becomes when the member pays. One who could not have started the session
    /// that is paid for is in a state that no play reaches, so that may go anywhere.
    #[inline(always)]
    pub fn after_paying(self, paid: usize) -> Self {
        Self {
            in_hand: self.in_hand.saturating_sub(paid),
            ..self
        }
    }

    #[inline(always)]
    pub fn after_award(self, award: u32) -> Self {
        Self {
            in_hand: self.in_hand + award as usize,
            ..self
        }
    }
}
