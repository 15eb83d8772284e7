//! A point at which one character decides about one skill.

#[derive(Debug, Clone, Copy)]
pub struct Turn {
    pub adventure: usize,
    pub member: usize,
    pub want: usize,
    /// The sessions for this skill that have failed in this downtime.
    pub failed: usize,
    /// A bit for each want that the character still lacks.
    pub missing: u16,
    pub in_hand: i32,
    /// The days from the character's first free one to the end of the downtime.
    pub days: u32,
    /// A bit for each teacher who is there.
    pub there: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// The offer with this number on the menu.
    Train(u16),
    Buy,
    /// Goes on to the next skill.
    Wait,
}

/// A step as a number, so that many can be worked out at once. Any less than these is an offer's.
pub const BUY: u16 = u16::MAX - 1;
pub const WAIT: u16 = u16::MAX;

impl Step {
    pub fn of(code: u16) -> Self {
        match code {
            BUY => Self::Buy,
            WAIT => Self::Wait,
            offer => Self::Train(offer),
        }
    }

    pub fn code(self) -> u16 {
        match self {
            Self::Train(offer) => offer,
            Self::Buy => BUY,
            Self::Wait => WAIT,
        }
    }
}
