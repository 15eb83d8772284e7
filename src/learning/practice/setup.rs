//! The keys of a practice study.

use crate::input::form::{Form, Value};
use crate::learning::key::AsValue;

/// The fraction of its proper level at which an unknown skill is used.
///
/// ```
/// let mut setup = tutelage::Practice::default();
/// setup.default_usage = tutelage::Usage::Half;
/// let odds = tutelage::odds(setup, &Default::default())?;
/// assert_eq!(odds.get(tutelage::Figure::Uses), Some(200.0));
/// # Ok::<(), tutelage::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Usage {
    /// It cannot be used.
    None = 0,
    /// 1/8.
    Eighth = 1,
    /// 1/4.
    Quarter = 2,
    /// 1/2.
    Half = 4,
}

impl AsValue for Usage {
    fn to_value(&self) -> Value {
        Value::Eighths(*self as u8)
    }

    fn from_value(value: Value) -> Option<Self> {
        [Self::None, Self::Eighth, Self::Quarter, Self::Half]
            .into_iter()
            .find(|usage| usage.to_value() == value)
    }
}

setup! {
    /// An Infinite Horizons character who learns a skill by using it.
    ///
    /// ```
    /// let mut setup = tutelage::Practice::default();
    /// setup.per_week = Some(20.0);
    /// let odds = tutelage::odds(setup, &Default::default())?;
    /// assert_eq!(odds.get(tutelage::Figure::Weeks), Some(20.0));
    /// # Ok::<(), tutelage::Error>(())
    /// ```
    pub struct Practice {
        /// The proper level in the skill; 41 if neither it nor attributes are given
        level: Option<i32> = None, Form::LEVEL;
        /// The skill's primary attribute, in place of a level
        primary: Option<i32> = None, Form::LEVEL;
        /// The skill's secondary attribute
        secondary: Option<i32> = None, Form::LEVEL;
        /// The fraction of its level at which the skill is used: 1/8, 1/4, 1/2 or none
        default_usage: Usage = Usage::Eighth, Form::Fraction;
        /// The learner knows a related skill
        related: bool = false, Form::Flag;
        /// The first exact roll is already made, and the fraction is the one on the sheet
        partially_known: bool = false, Form::Flag;
        /// Added to the effective level: more is easier
        modifier: i32 = 0, Form::LEVEL;
        /// The number of uses within which to count the skill as known in time
        within: i32 = 200, Form::Whole(0, 1_000_000);
        /// Uses a week
        per_week: Option<f64> = None, Form::Decimal(0.001, 1e6);
    }
}
