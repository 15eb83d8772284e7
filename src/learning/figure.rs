//! What a study measures, and why it may have nothing to measure.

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
        /// Training: the expected cost. It is the possibilities paid, and a student who goes
        /// without the skill is charged the self-taught price.
        EventualCost = "eventual_cost",
        /// Training: the possibilities that the teacher spends.
        TeacherCost = "teacher_cost",
        /// Training: the days of all attempts made.
        DaysSpent = "days_spent",
        /// The mean number of uses until the skill is known, or a routine's goal is reached.
        Uses = "uses",
        /// Practice: the uses within which half know it.
        UsesP50 = "uses_p50",
        /// Practice: the uses within which nine in ten know it.
        UsesP90 = "uses_p90",
        /// The mean number of hours until the skill is known, or a routine's goal is reached.
        Hours = "hours",
        /// Lessons: the hours within which half know it.
        HoursP50 = "hours_p50",
        /// Lessons: the hours within which nine in ten know it.
        HoursP90 = "hours_p90",
        /// The chance to know the skill in at most `within` uses or hours, or to reach a routine's
        /// goal in at most `within` weeks.
        KnownRate = "known_rate",
        /// The mean number of weeks until the skill is known, at `per_week` uses or hours. In a
        /// routine, it and its percentiles are of the week in which the goal is reached.
        Weeks = "weeks",
        /// Practice: the uses within which one in ten knows it.
        UsesP10 = "uses_p10",
        /// Lessons: the hours within which one in ten knows it.
        HoursP10 = "hours_p10",
        /// The weeks within which one in ten knows it.
        WeeksP10 = "weeks_p10",
        /// The weeks within which half know it.
        WeeksP50 = "weeks_p50",
        /// The weeks within which nine in ten know it.
        WeeksP90 = "weeks_p90",
        /// The expected cost of the best plan.
        BestCost = "best_cost",
        /// The days that the best plan takes if every session is needed.
        BestDays = "best_days",
        /// 1 if the best plan commits, and otherwise 0.
        BestCommits = "best_commits",
        /// A campaign: the wanted skills that are gained in any way.
        SkillsLearned = "skills_learned",
        /// A campaign: the wanted skills that a successful session gives.
        SkillsTaught = "skills_taught",
        /// A campaign: for each wanted skill, the adventures played without it.
        AdventuresWaited = "adventures_waited",
        /// A campaign: the total cost, which is the expected cost and the cost of waiting.
        TotalCost = "total_cost",
        /// A routine: the chance that the skill becomes known by use, and not by lessons.
        ByUseRate = "by_use_rate",
    }
}

/// The most figures that a study gives.
pub const FIGURES: usize = 10;
/// A study's figures, in the order of [`StudyKind::figures`](super::setup::StudyKind::figures).
pub type Figures<T> = [Option<T>; FIGURES];

/// The figures of a study that has fewer than the most.
pub fn padded<T: Copy, const GIVEN: usize>(given: [Option<T>; GIVEN]) -> Figures<T> {
    std::array::from_fn(|index| given.get(index).copied().flatten())
}

impl Figure {
    /// The figures of the best plan. Only a target asks for these.
    pub(crate) const PLANNED: [Self; 3] = [Self::BestCost, Self::BestDays, Self::BestCommits];

    pub(crate) fn is_planned(self) -> bool {
        Self::PLANNED.contains(&self)
    }

    pub(crate) fn is_rate(self) -> bool {
        matches!(
            self,
            Self::SuccessRate
                | Self::LearnedRate
                | Self::KnownRate
                | Self::BestCommits
                | Self::ByUseRate
        )
    }

    pub(crate) fn is_in_weeks(self) -> bool {
        matches!(
            self,
            Self::Weeks | Self::WeeksP10 | Self::WeeksP50 | Self::WeeksP90
        )
    }

    pub(crate) fn is_percentile(self) -> bool {
        use Figure::*;
        matches!(
            self,
            UsesP10
                | UsesP50
                | UsesP90
                | HoursP10
                | HoursP50
                | HoursP90
                | WeeksP10
                | WeeksP50
                | WeeksP90
        )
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
        /// The student cannot pay even the taught price.
        CannotAfford = "cannot-afford",
        /// The student commits without the self-taught price in hand.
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
        /// The campaign is past the solver's limits, and no trials were asked for.
        TooLarge = "too-large",
        /// Every downtime of the campaign has been played.
        Finished = "finished",
    }
}
