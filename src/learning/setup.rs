//! A setup of any kind of study.

use super::figure::Figure;
use super::key::Key;
use super::lessons::{self, Lessons};
use super::level;
use super::practice::{self, Practice};
use super::routine::{self, Routine};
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
    /// An Infinite Horizons skill learned and improved by use and lessons together.
    Routine(Routine),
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

impl From<Routine> for Setup {
    fn from(setup: Routine) -> Self {
        Self::Routine(setup)
    }
}

choice! {
    /// A kind of study.
    pub enum StudyKind {
        Training = "training",
        Practice = "practice",
        Lessons = "lessons",
        Routine = "routine",
    }
}

impl StudyKind {
    pub fn keys(self) -> &'static [Key] {
        match self {
            Self::Training => training::KEYS,
            Self::Practice => practice::KEYS,
            Self::Lessons => lessons::KEYS,
            Self::Routine => routine::KEYS,
        }
    }

    pub fn default_setup(self) -> Setup {
        match self {
            Self::Training => Training::default().into(),
            Self::Practice => Practice::default().into(),
            Self::Lessons => Lessons::default().into(),
            Self::Routine => Routine::default().into(),
        }
    }

    /// The figures that this kind gives, in the order of its columns and of its
    /// [`Figures`](super::figure::Figures).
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
            Self::Routine => &[
                Weeks, WeeksP10, WeeksP50, WeeksP90, KnownRate, Hours, Uses, ByUseRate,
            ],
        };
        figures.iter().copied()
    }

    /// Whether two rule sets differ in anything of this kind's game.
    pub fn rules_differ(self, a: &Rules, b: &Rules) -> bool {
        match self {
            Self::Training => {
                // Everything but the percentile die is Torg's.
                let mut b = b.clone();
                b.percentile = a.percentile;
                *a != b
            }
            Self::Practice | Self::Lessons | Self::Routine => a.percentile != b.percentile,
        }
    }

    /// Where a figure stands among this kind's, if it has it.
    pub fn position(self, figure: Figure) -> Option<usize> {
        self.figures().position(|listed| listed == figure)
    }

    /// Whether a setup's trials keep how this figure is distributed.
    pub fn has_distribution(self, figure: Figure) -> bool {
        match self {
            Self::Training => !figure.is_rate(),
            _ => figure == self.headline().cost,
        }
    }

    /// Whether a teacher has a level of their own, beside the student's `level`.
    pub fn has_teacher_level(self) -> bool {
        self.keys().iter().any(|key| key.column == "teacher_level")
    }

    pub fn headline(self) -> Headline {
        let (cost, rate) = match self {
            Self::Training => (Figure::EventualCost, Figure::SuccessRate),
            Self::Practice => (Figure::Uses, Figure::KnownRate),
            Self::Lessons => (Figure::Hours, Figure::KnownRate),
            Self::Routine => (Figure::Weeks, Figure::KnownRate),
        };
        Headline { cost, rate }
    }
}

/// The two figures that sum up a setup.
#[derive(Debug, Clone, Copy)]
pub struct Headline {
    /// What setups are ranked by, where less is better: possibilities, uses, hours or weeks.
    pub cost: Figure,
    /// The chance that is shown beside it.
    pub rate: Figure,
}

impl Headline {
    /// The cost, then the rate.
    pub fn figures(self) -> Vec<Figure> {
        vec![self.cost, self.rate]
    }

    pub fn has(self, figure: Figure) -> bool {
        figure == self.cost || figure == self.rate
    }
}

impl Setup {
    pub(crate) fn kind(&self) -> StudyKind {
        match self {
            Self::Training(_) => StudyKind::Training,
            Self::Practice(_) => StudyKind::Practice,
            Self::Lessons(_) => StudyKind::Lessons,
            Self::Routine(_) => StudyKind::Routine,
        }
    }

    /// The `key` must be one of this kind's.
    pub(crate) fn get(&self, key: &Key) -> Value {
        match self {
            Self::Training(setup) => setup.get(key),
            Self::Practice(setup) => setup.get(key),
            Self::Lessons(setup) => setup.get(key),
            Self::Routine(setup) => setup.get(key),
        }
    }

    pub(crate) fn set(&mut self, key: &Key, value: Value) {
        match self {
            Self::Training(setup) => setup.set(key, value),
            Self::Practice(setup) => setup.set(key, value),
            Self::Lessons(setup) => setup.set(key, value),
            Self::Routine(setup) => setup.set(key, value),
        }
    }

    pub(crate) fn training(&self) -> Option<&Training> {
        if let Self::Training(training) = self {
            Some(training)
        } else {
            None
        }
    }

    pub(crate) fn routine(&self) -> Option<&Routine> {
        if let Self::Routine(routine) = self {
            Some(routine)
        } else {
            None
        }
    }

    /// Whether the game allows the setup, which must be [complete](Self::complete).
    pub(crate) fn is_allowed(&self, rules: &Rules) -> bool {
        match self {
            Self::Training(setup) => setup.resolve(rules).is_ok(),
            Self::Practice(setup) => setup.resolve(rules).is_ok(),
            Self::Lessons(setup) => setup.resolve(rules).is_ok(),
            Self::Routine(setup) => setup.resolve(rules).is_ok(),
        }
    }

    /// Checks that the keys fit together, and fills in those that follow from others.
    pub(crate) fn complete(&mut self, rules: &Rules) -> Result<()> {
        match self {
            Self::Training(setup) => setup.complete(rules)?,
            Self::Practice(setup) => {
                setup.level = Some(level::proper(setup.level, setup.primary, setup.secondary)?);
            }
            Self::Lessons(setup) => {
                setup.level = Some(level::proper(setup.level, setup.primary, setup.secondary)?);
            }
            Self::Routine(setup) => setup.complete()?,
        }
        Ok(())
    }

    /// Checks the limits of a setup from a caller of the library, which no reader has seen, and
    /// completes it.
    pub(crate) fn checked(mut self, rules: &Rules) -> Result<Self> {
        for key in self.kind().keys() {
            if key.form.is_scale()
                && let Some(number) = self.get(key).number()
            {
                key.form
                    .value(number)
                    .map_err(|error| error.about(key.column))?;
            }
        }
        self.complete(rules)?;
        Ok(self)
    }

    /// Mixes in the setup's own values, so that its dice do not depend on its neighbours.
    pub(crate) fn seed(&self, mut seed: Seed) -> Seed {
        for key in self.kind().keys() {
            let value = self.get(key);
            let is_left_out = match key.column {
                // What a skill is worth has no bearing on the dice.
                "worth" => true,
                // Users have stored figures from before there were fees.
                "fee" => value == Value::Whole(0),
                _ => false,
            };
            if !is_left_out {
                seed = seed.with(as_seed_word(value));
            }
        }
        seed
    }
}

/// A value as one word for a [`Seed`]. Changing this changes the figures that users have stored.
fn as_seed_word(value: Value) -> u64 {
    match value {
        Value::Flag(flag) => flag.into(),
        Value::Word(word) => {
            let add_byte = |hash: u64, byte: u8| hash.rotate_left(7) ^ u64::from(byte);
            word.bytes().fold(0, add_byte)
        }
        _ => value.number().map_or(u64::MAX, f64::to_bits),
    }
}
