//! What a study measures, and why it may have nothing to measure.

use crate::words;

choice! {
    /// A figure that a study gives. It prints as its CSV column's name.
    ///
    /// ```
    /// assert_eq!(tutelage::Figure::EventualCost.to_string(), "eventual_cost");
    /// ```
    pub enum Figure {
        /// Training: the chance that a check succeeds, in any attempt. Otherwise, the share of
        /// uses or hours that succeed.
        SuccessRate = "success_rate",
        /// Training: the chance to end with the skill, taught or bought.
        LearnedRate = "learned_rate",
        /// Training: the possibilities that the student pays.
        Cost = "cost",
        /// Training: the cost, with a student who went without charged the self-taught price.
        EventualCost = "eventual_cost",
        /// Training: the possibilities that the teacher spends.
        TeacherCost = "teacher_cost",
        /// Training: the days of all attempts made.
        DaysSpent = "days_spent",
        /// Practice: the mean number of uses until the skill is known.
        Uses = "uses",
        /// Practice: the uses within which half know it.
        UsesP50 = "uses_p50",
        /// Practice: the uses within which nine in ten know it.
        UsesP90 = "uses_p90",
        /// Lessons: the mean number of hours until the skill is known.
        Hours = "hours",
        /// Lessons: the hours within which half know it.
        HoursP50 = "hours_p50",
        /// Lessons: the hours within which nine in ten know it.
        HoursP90 = "hours_p90",
        /// The chance to know the skill in at most `within` uses or hours.
        KnownRate = "known_rate",
        /// The mean uses or hours over `per_week`.
        Weeks = "weeks",
    }
}

/// How many figures each study gives.
pub const FIGURES: usize = 6;
/// A study's figures, in the order of [`Kind::figures`](super::setup::Kind::figures).
pub type Figures<T> = [Option<T>; FIGURES];

impl Figure {
    pub(crate) fn is_rate(self) -> bool {
        matches!(self, Self::SuccessRate | Self::LearnedRate | Self::KnownRate)
    }

    pub(crate) fn is_percentile(self) -> bool {
        matches!(self, Self::UsesP50 | Self::UsesP90 | Self::HoursP50 | Self::HoursP90)
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::SuccessRate => "chance of success",
            Self::LearnedRate => "chance to end with the skill",
            Self::Cost => "possibilities paid",
            Self::EventualCost => "expected cost",
            Self::TeacherCost => "teacher's possibilities",
            Self::DaysSpent => "days spent",
            Self::Uses => "mean uses",
            Self::UsesP50 => "uses for half",
            Self::UsesP90 => "uses for 9 in 10",
            Self::Hours => "mean hours",
            Self::HoursP50 => "hours for half",
            Self::HoursP90 => "hours for 9 in 10",
            Self::KnownRate => "known in time",
            Self::Weeks => "mean weeks",
        }
    }

    /// The label as it stands after "the" in a sentence.
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::EventualCost => "expected cost in possibilities",
            Self::Uses => "mean number of uses",
            Self::Hours => "mean number of hours",
            Self::KnownRate => "chance of knowing the skill in time",
            _ => self.label(),
        }
    }

    pub(crate) fn say(self, value: f64) -> String {
        match self {
            _ if self.is_rate() => words::percent(value),
            Self::Cost | Self::EventualCost | Self::TeacherCost => words::expected(value),
            _ if value.abs() < 10.0 => words::amount(value),
            _ => words::trimmed(value, 1),
        }
    }

    /// A change in this figure, with its sign.
    pub(crate) fn say_change(self, change: f64) -> String {
        match (self.is_rate(), change) {
            (false, _) | (_, 0.0) => words::signed(change),
            _ => format!("{}{}", if change < 0.0 { '-' } else { '+' }, words::points(change)),
        }
    }
}

choice! {
    /// Whether the game allows a setup. Only `Ok` has figures.
    ///
    /// ```
    /// let mut setup = tutelage::Lessons::default();
    /// setup.teaching = 60;
    /// let odds = tutelage::odds(setup, &Default::default())?;
    /// assert_eq!(odds.status(), tutelage::Status::TeacherUnqualified);
    /// # Ok::<(), tutelage::Error>(())
    /// ```
    pub enum Status {
        /// The game allows it.
        Ok = "ok",
        /// The session is under the minimum length.
        TooShort = "too-short",
        /// The student cannot pay even the taught cost.
        CannotAfford = "cannot-afford",
        /// The student commits without the self-taught cost in hand.
        CannotCommit = "cannot-commit",
        /// The skill cannot be used unknown.
        Unusable = "unusable",
        /// The learner can never finish.
        Never = "never",
        /// The teacher lacks the skill or the Teaching.
        TeacherUnqualified = "teacher-unqualified",
        /// The student is already at the goal.
        AlreadyKnown = "already-known",
        /// No plan within the downtime reaches the chance asked for.
        OutOfReach = "out-of-reach",
    }
}
