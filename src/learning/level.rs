//! Infinite Horizons: a character's proper level in a skill, and the sheet that shows it.

use serde::Serialize;

use crate::error::{Error, Result};

/// The proper level of a setup that gives neither a level nor attributes.
pub const DEFAULT: i32 = 41;

/// The proper level: as given, or from the attributes.
pub fn proper(level: Option<i32>, primary: Option<i32>, secondary: Option<i32>) -> Result<i32> {
    match (level, primary, secondary) {
        (level, None, None) => Ok(level.unwrap_or(DEFAULT)),
        // Half of one and a third of the other, rounded down once.
        (None, Some(primary), secondary) => {
            Ok((3 * primary + 2 * secondary.unwrap_or(0)).div_euclid(6))
        }
        (None, None, Some(_)) => Err(Error::input(
            "secondary needs a primary attribute; give primary too",
        )),
        (Some(_), ..) => Err(Error::input(
            "give either level or the attributes primary and secondary, not both",
        )),
    }
}

/// A roll that changed the character sheet.
#[derive(Debug, Clone, Serialize)]
pub struct SheetChange {
    /// The use or the hour, from 1.
    pub at: u32,
    pub roll: i32,
    /// The effective level, or the chance in percent.
    pub against: i32,
    /// The skill's three columns on the sheet, after the roll.
    pub sheet: SheetColumns,
}

/// The three columns that a character sheet has for a skill.
pub type SheetColumns = [String; 3];

/// The sheet once the skill is known at its `proper` level, with the points `earned` since.
pub fn known(proper: i32, earned: i32) -> SheetColumns {
    [proper, earned, proper + earned].map(|column| column.to_string())
}

/// The sheet of a student who has `earned` so many points, and does not know the skill yet.
pub fn during_lessons(earned: i32) -> SheetColumns {
    [0, earned, earned].map(|column| column.to_string())
}

/// One learner, from the first roll to knowing the skill.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Learner {
    pub rolls: Vec<i32>,
    pub successes: u32,
    pub changes: Vec<SheetChange>,
}
