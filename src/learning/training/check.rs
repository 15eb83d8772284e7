//! A training setup resolved against the rules. The kernel, the solver and the trace all start
//! from this.

use std::sync::Arc;

use super::commitment::{Commitment, DifficultyChange};
use super::terms::{Affordability, EndCosts};
use super::{Method, Training};
use crate::learning::figure::Status;
use crate::rules::chart::Row;
use crate::rules::dice::{Dice, TeacherType};
use crate::rules::time::PartTime;
use crate::rules::{Price, Rules, SessionResult, UnskilledUse};

/// All that decides how a training setup turns out.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Check {
    pub dice: Arc<Dice>,
    pub teacher: TeacherType,
    /// The teacher can and will spend a possibility on a failed roll.
    pub spends: bool,
    /// The Training value, with any specialization.
    pub value: i32,
    /// The difficulty of the first of several attempts.
    pub early: i32,
    /// The difficulty of the last attempt, with all the failures before it counted in.
    pub last: i32,
    /// What each failed attempt adds to the difficulty of those after it.
    pub per_failure: i32,
    /// By how much an outstanding success beats the difficulty. `None` if it would earn nothing.
    pub outstanding_margin: Option<i32>,
    pub commitment: Commitment,
    /// The most attempts that the student can pay for. They stop at the first success.
    pub attempts: u32,
    /// The length of each attempt.
    pub days: u32,
    /// What the student pays as each attempt starts.
    pub fee: i32,
    pub bills: EndCosts,
}

/// A row of the chart that applies to a setup.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AppliedRow {
    pub row: Row,
    /// How many times it counts: 1, except for the row of a longer session.
    pub times: i32,
}

impl AppliedRow {
    /// What it adds to the difficulty.
    pub fn value(self, rules: &Rules) -> i32 {
        rules.chart[self.row] * self.times
    }
}

impl Training {
    /// The chart's rows that apply to the last attempt.
    pub(crate) fn rows(&self, rules: &Rules) -> impl Iterator<Item = AppliedRow> {
        let part_time = self.is_part_time(rules);
        let distracts_teacher = part_time && rules.time.part_time_distracts == PartTime::Both;
        let teacher_distracted = self.teacher_distracted || distracts_teacher;
        let student_distracted = self.student_distracted || part_time;
        let one_distracted = teacher_distracted != student_distracted;
        let both_distracted = teacher_distracted && student_distracted;
        let one_foreign = self.teacher_foreign != self.student_foreign;
        let both_foreign = self.teacher_foreign && self.student_foreign;
        let at_penalty = self.unskilled_use == UnskilledUse::Penalty;
        let barred = self.unskilled_use == UnskilledUse::Barred;
        let time_steps = match self.method {
            Method::Possibilities => rules.time.steps(self.days()),
            Method::Time => 0,
        };
        let book = [
            (Row::BASE, 1),
            (Row::ONE_ADD, (self.teacher_adds == 1).into()),
            (Row::ONE_DISTRACTED, one_distracted.into()),
            (Row::BOTH_DISTRACTED, both_distracted.into()),
            (Row::COMMITTED, Commitment::of(self).times_last()),
            (Row::UNSKILLED_PENALTY, at_penalty.into()),
            (Row::UNSKILLED_BARRED, barred.into()),
            (Row::ONE_FOREIGN, one_foreign.into()),
            (Row::BOTH_FOREIGN, both_foreign.into()),
            (Row::PER_TIME_VALUE, time_steps),
        ];
        let house_rows = self
            .house
            .iter()
            .filter_map(|name| rules.chart.house_row(name));
        book.into_iter()
            .filter(|&(_, times)| times != 0)
            .chain(house_rows.map(|row| (row, 1)))
            .map(|(row, times)| AppliedRow { row, times })
    }

    fn is_part_time(&self, rules: &Rules) -> bool {
        let has_short_days = self.hours_per_day < rules.time.full_time_hours.into();
        let has_few_days = self.days_per_month < rules.time.full_time_days.into();
        self.method == Method::Time && (has_short_days || has_few_days)
    }

    /// The teacher can and will spend a possibility on a failed roll.
    pub(crate) fn spends(&self) -> bool {
        self.teacher_spends && self.teacher_type.has_possibilities()
    }

    pub(crate) fn price(&self, rules: &Rules) -> Price {
        rules.price(self.unskilled_use, self.student_foreign)
    }

    /// What this student can afford.
    pub(crate) fn terms(&self, rules: &Rules) -> Affordability {
        Affordability::with_fee(self.price(rules), self.fee, self.possibilities)
            .with_worth(self.worth)
    }

    /// The check to be made, or why the game does not allow one.
    pub(crate) fn resolve(&self, rules: &Rules) -> Result<Check, Status> {
        let mut attempts = self.attempts as u32;
        let mut fee = 0;
        let mut bills = EndCosts::OVER_TIME;
        if self.method == Method::Possibilities {
            if rules.time.is_too_short(self.days()) {
                return Err(Status::TooShort);
            }
            let terms = self.terms(rules);
            attempts = terms.attempts_paid_for(attempts, self.committed)?;
            fee = terms.fee;
            bills = terms
                .after_sessions(attempts)
                .bills(self.committed, self.on_failure);
        }
        let from_chart: i32 = self.rows(rules).map(|applied| applied.value(rules)).sum();
        let before_failures = from_chart + self.modifier;
        let commitment = Commitment::of(self);
        let early = match commitment {
            Commitment::LastAttempt => before_failures - rules.chart[Row::COMMITTED],
            Commitment::None | Commitment::AsIf => before_failures,
        };
        let mut value = self.training_value;
        if self.specialized {
            value += rules.dice.specialization;
        }
        Ok(Check {
            dice: Arc::clone(&rules.dice),
            commitment,
            teacher: self.teacher_type,
            spends: self.spends(),
            value,
            early,
            last: before_failures + added_by_failures(rules.per_failure, attempts - 1),
            per_failure: rules.per_failure,
            outstanding_margin: (bills.discount() > 0).then_some(rules.outstanding_margin),
            attempts,
            days: self.days(),
            fee,
            bills,
        })
    }
}

/// The rule for harder retries.
fn added_by_failures(per_failure: i32, failures: u32) -> i32 {
    per_failure * failures as i32
}

impl Check {
    /// The difficulty of an attempt, counting from 1.
    pub fn difficulty(&self, attempt: u32) -> i32 {
        if attempt == self.attempts {
            self.last
        } else {
            self.early + self.added_by(attempt - 1)
        }
    }

    /// What so many earlier `failures` add to the difficulty.
    pub fn added_by(&self, failures: u32) -> i32 {
        added_by_failures(self.per_failure, failures)
    }

    /// The same check, for a student who has failed so many times before its first attempt.
    pub fn after_failures(&self, failures: u32) -> Self {
        self.harder(DifficultyChange::by(self.added_by(failures)))
    }

    /// The die total that meets `difficulty`.
    pub fn need(&self, difficulty: i32) -> u32 {
        self.dice.total_for(difficulty - self.value)
    }

    /// The die total for an outstanding success at `difficulty`. `None` if that would earn nothing.
    pub fn outstanding_need(&self, difficulty: i32) -> Option<u32> {
        Some(self.need(difficulty + self.outstanding_margin?))
    }

    /// The fees of so many `attempts`.
    pub fn fees(&self, attempts: u32) -> i32 {
        self.fee * attempts as i32
    }

    /// All that the student pays, if the attempts end after so many with this `result`.
    pub fn paid(&self, attempts: u32, result: SessionResult) -> i32 {
        self.fees(attempts) + self.bills.paid_after(result)
    }

    /// The difficulty of the first of several attempts, after a change.
    pub fn early_after(&self, change: DifficultyChange) -> i32 {
        self.early + change.all + self.commitment.times_early() * change.committed
    }

    /// The difficulty of the last attempt, after a change.
    pub fn last_after(&self, change: DifficultyChange) -> i32 {
        self.last + change.all + self.commitment.times_last() * change.committed
    }

    /// The same check, after a change in difficulty.
    pub fn harder(&self, change: DifficultyChange) -> Self {
        Self {
            early: self.early_after(change),
            last: self.last_after(change),
            ..self.clone()
        }
    }

    /// The same check, if each failure added so much `more` to the difficulty.
    pub fn with_harder_retries(&self, more: i32) -> Self {
        Self {
            per_failure: self.per_failure + more,
            last: self.last + added_by_failures(more, self.attempts - 1),
            ..self.clone()
        }
    }

    /// How many times the committed row counts, if that is the same in every attempt made.
    pub fn committed_throughout(&self) -> Option<i32> {
        let times = self.commitment.times_last();
        (self.attempts == 1 || self.commitment.times_early() == times).then_some(times)
    }

    /// The same odds, with the teacher's value taken off the difficulties. So a value of 10 against
    /// 8 becomes equal to 12 against 10, and the two can share their work.
    pub fn relative_to_value(self) -> Self {
        Self {
            value: 0,
            early: self.early - self.value,
            last: self.last - self.value,
            ..self
        }
    }
}
