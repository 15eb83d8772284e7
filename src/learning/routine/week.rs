//! The order of a routine's rolls: each week has its hours first, and then its uses.

use super::divisor::Divisor;

/// The rolls that every week has room for.
#[derive(Debug, Clone, Copy)]
pub struct Week {
    pub hours: u32,
    pub uses: u32,
    per_hours: Divisor,
    per_uses: Divisor,
}

/// A point in a routine, by the hours and the uses that have gone by, whether they were taken or not.
///
/// With 2 hours and 10 uses a week, the first hour of the third week is 5 hours and 20 uses.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Moment {
    pub hours: u32,
    pub uses: u32,
    /// The number of its week, from 1. It is 0 before the first roll.
    pub week: u32,
}

impl Week {
    pub fn new(hours: u32, uses: u32) -> Self {
        Self {
            hours,
            uses,
            per_hours: Divisor::new(hours.max(1)),
            per_uses: Divisor::new(uses.max(1)),
        }
    }

    /// The end of the hour with this number, from 1. The week must have hours.
    #[inline(always)]
    pub fn after_hour(self, hour: u32) -> Moment {
        let earlier_weeks = self.per_hours.divide(hour - 1);
        Moment {
            hours: hour,
            uses: earlier_weeks * self.uses,
            week: earlier_weeks + 1,
        }
    }

    /// The end of the use with this number, from 1. The week must have uses.
    #[inline(always)]
    pub fn after_use(self, use_number: u32) -> Moment {
        let week = self.per_uses.divide(use_number - 1) + 1;
        Moment {
            hours: week * self.hours,
            uses: use_number,
            week,
        }
    }
}

impl Moment {
    /// Whether this hour comes before that use.
    #[inline(always)]
    pub fn is_before_use(self, that_use: Self) -> bool {
        self.week <= that_use.week
    }
}
