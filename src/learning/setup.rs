//! A setup of any of the three studies.

use super::figure::Figure;
use super::key::Key;
use super::lessons::{self, Lessons};
use super::level;
use super::practice::{self, Practice};
use super::training::{self, Training};
use crate::dice::seed::Seed;
use crate::error::Result;
use crate::input::form::Value;
use crate::rules::Rules;

/// One way of learning, with everything about the people involved.
///
/// ```
/// use tutelage::{Lessons, Practice, Setup, Status};
///
/// let ways: [Setup; 2] = [Practice::default().into(), Lessons::default().into()];
/// for way in ways {
///     assert_eq!(tutelage::odds(way, &Default::default())?.status(), Status::Ok);
/// }
/// # Ok::<(), tutelage::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Setup {
    /// A Torg training session.
    Training(Training),
    /// An Infinite Horizons skill learned by using it.
    Practice(Practice),
    /// An Infinite Horizons skill learned from a teacher.
    Lessons(Lessons),
}

impl From<Training> for Setup {
    fn from(setup: Training) -> Self {
        Self::Training(setup)
    }
}

impl From<Practice> for Setup {
    fn from(setup: Practice) -> Self {
        Self::Practice(setup)
    }
}

impl From<Lessons> for Setup {
    fn from(setup: Lessons) -> Self {
        Self::Lessons(setup)
    }
}

choice! {
    pub enum Kind {
        Training = "training",
        Practice = "practice",
        Lessons = "lessons",
    }
}

impl Kind {
    pub fn keys(self) -> &'static [Key] {
        match self {
            Self::Training => training::KEYS,
            Self::Practice => practice::KEYS,
            Self::Lessons => lessons::KEYS,
        }
    }

    pub fn default_setup(self) -> Setup {
        match self {
            Self::Training => Training::default().into(),
            Self::Practice => Practice::default().into(),
            Self::Lessons => Lessons::default().into(),
        }
    }

    pub fn figures(self) -> impl Iterator<Item = Figure> + Clone {
        use Figure::*;
        let figures: &[Figure] = match self {
            Self::Training => &[
                SuccessRate,
                LearnedRate,
                Cost,
                EventualCost,
                TeacherCost,
                DaysSpent,
            ],
            Self::Practice => &[
                Uses,
                UsesP50,
                UsesP90,
                KnownRate,
                SuccessRate,
                Weeks,
                UsesP10,
                WeeksP10,
                WeeksP50,
                WeeksP90,
            ],
            Self::Lessons => &[
                Hours,
                HoursP50,
                HoursP90,
                KnownRate,
                SuccessRate,
                Weeks,
                HoursP10,
                WeeksP10,
                WeeksP50,
                WeeksP90,
            ],
        };
        figures.iter().copied()
    }

    /// Whether two rule sets differ in anything of this kind's game.
    pub fn heeds(self, a: &Rules, b: &Rules) -> bool {
        match self {
            Self::Training => {
                *a != Rules {
                    percentile: a.percentile,
                    ..b.clone()
                }
            }
            Self::Practice | Self::Lessons => a.percentile != b.percentile,
        }
    }

    pub fn position(self, figure: Figure) -> Option<usize> {
        self.figures().position(|listed| listed == figure)
    }

    /// The figure to rank setups by, where less is better, and the rate to show beside it.
    pub fn headline(self) -> [Figure; 2] {
        match self {
            Self::Training => [Figure::EventualCost, Figure::SuccessRate],
            Self::Practice => [Figure::Uses, Figure::KnownRate],
            Self::Lessons => [Figure::Hours, Figure::KnownRate],
        }
    }
}

impl Setup {
    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Training(_) => Kind::Training,
            Self::Practice(_) => Kind::Practice,
            Self::Lessons(_) => Kind::Lessons,
        }
    }

    /// The `key` must be one of this kind's.
    pub(crate) fn get(&self, key: &Key) -> Value {
        match self {
            Self::Training(setup) => setup.get(key),
            Self::Practice(setup) => setup.get(key),
            Self::Lessons(setup) => setup.get(key),
        }
    }

    pub(crate) fn set(&mut self, key: &Key, value: Value) {
        match self {
            Self::Training(setup) => setup.set(key, value),
            Self::Practice(setup) => setup.set(key, value),
            Self::Lessons(setup) => setup.set(key, value),
        }
    }

    pub(crate) fn training(&self) -> Option<&Training> {
        if let Self::Training(training) = self {
            Some(training)
        } else {
            None
        }
    }

    /// The setup must be [complete](Self::complete).
    pub(crate) fn is_allowed(&self, rules: &Rules) -> bool {
        match self {
            Self::Training(setup) => setup.resolve(rules).is_ok(),
            Self::Practice(setup) => setup.resolve(rules).is_ok(),
            Self::Lessons(setup) => setup.resolve(rules).is_ok(),
        }
    }

    /// Checks that the keys fit together, and fills in those that follow from others.
    pub(crate) fn complete(&mut self, rules: &Rules) -> Result<()> {
        match self {
            Self::Training(setup) => setup.complete(rules),
            Self::Practice(Practice {
                level,
                primary,
                secondary,
                ..
            })
            | Self::Lessons(Lessons {
                level,
                primary,
                secondary,
                ..
            }) => {
                *level = Some(level::proper(*level, *primary, *secondary)?);
                Ok(())
            }
        }
    }

    /// Completes a setup whose fields a program filled in, so that no reader has checked them.
    pub(crate) fn checked(mut self, rules: &Rules) -> Result<Self> {
        for key in self.kind().keys() {
            if let Some(number) = self.get(key).number().filter(|_| key.form.is_scale()) {
                key.form
                    .value(number)
                    .map_err(|error| error.about(key.column))?;
            }
        }
        self.complete(rules).map(|()| self)
    }

    /// Mixes in the setup's own values, so that its dice do not depend on its neighbours.
    pub(crate) fn seed(&self, seed: Seed) -> Seed {
        // What a skill is worth has no bearing on the dice.
        self.kind()
            .keys()
            .iter()
            .filter(|key| key.column != "worth")
            .fold(seed, |seed, key| match self.get(key) {
                Value::Flag(flag) => seed.with(flag.into()),
                Value::Word(word) => seed.with(
                    word.bytes()
                        .fold(0, |hash: u64, byte| hash.rotate_left(7) ^ u64::from(byte)),
                ),
                value => seed.with(value.number().map_or(u64::MAX, f64::to_bits)),
            })
    }
}
