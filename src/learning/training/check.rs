//! A training setup resolved against the rules. The kernel, the solver and the trace all start here.

use std::sync::Arc;

use super::commitment::{Commitment, Harder};
use super::terms::{Bills, Terms};
use super::{Method, Training};
use crate::learning::figure::Status;
use crate::rules::chart::Row;
use crate::rules::dice::{Dice, TeacherType};
use crate::rules::time::PartTime;
use crate::rules::{Price, Rules};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Check {
    pub dice: Arc<Dice>,
    pub teacher: TeacherType,
    /// The teacher can and will spend a possibility on a failed roll.
    pub spends: bool,
    /// The Training value, with any specialization.
    pub value: i32,
    /// The difficulty of every attempt but the last.
    pub early: i32,
    /// The difficulty of the last attempt.
    pub last: i32,
    pub commitment: Commitment,
    pub attempts: u32,
    pub days: u32,
    pub bills: Bills,
}

impl Training {
    /// The chart's rows that apply to the last attempt, and how many times each counts.
    pub(crate) fn rows(&self, rules: &Rules) -> impl Iterator<Item = (Row, i32)> {
        let over_time = self.method == Method::Time;
        let part_time = over_time
            && (self.hours_per_day < rules.time.full_time_hours.into()
                || self.days_per_month < rules.time.full_time_days.into());
        let teacher_distracted = self.teacher_distracted
            || part_time && rules.time.part_time_distracts == PartTime::Both;
        let worse_of = |[milder, worse]: [Row; 2], conditions: usize| {
            (
                if conditions == 2 { worse } else { milder },
                (conditions > 0).into(),
            )
        };
        let of_two = |a: bool, b: bool| usize::from(a) + usize::from(b);
        let book = [
            (Row::BASE, 1),
            (Row::ONE_ADD, (self.teacher_adds == 1).into()),
            worse_of(
                [Row::ONE_DISTRACTED, Row::BOTH_DISTRACTED],
                of_two(teacher_distracted, self.student_distracted || part_time),
            ),
            (Row::COMMITTED, Commitment::of(self).counts()[1]),
            worse_of(
                [Row::UNSKILLED_PENALTY, Row::UNSKILLED_BARRED],
                self.unskilled_use as usize,
            ),
            worse_of(
                [Row::ONE_FOREIGN, Row::BOTH_FOREIGN],
                of_two(self.teacher_foreign, self.student_foreign),
            ),
            (
                Row::PER_TIME_VALUE,
                if over_time {
                    0
                } else {
                    rules.time.steps(self.days())
                },
            ),
        ];
        let house = self
            .house
            .iter()
            .filter_map(|name| Some((rules.chart.house_row(name)?, 1)));
        book.into_iter()
            .chain(house)
            .filter(|&(_, times)| times != 0)
    }

    /// The teacher can and will spend a possibility on a failed roll.
    pub(crate) fn spends(&self) -> bool {
        self.teacher_spends && self.teacher_type.has_possibilities()
    }

    pub(crate) fn price(&self, rules: &Rules) -> Price {
        rules.price(self.unskilled_use, self.student_foreign)
    }

    pub(crate) fn terms(&self, rules: &Rules) -> Terms {
        Terms::of(self.price(rules), self.possibilities).valuing(self.worth)
    }

    pub(crate) fn resolve(&self, rules: &Rules) -> Result<Check, Status> {
        let bills = match self.method {
            Method::Time => Bills::OVER_TIME,
            _ if rules.time.is_too_short(self.days()) => return Err(Status::TooShort),
            Method::Possibilities => {
                let terms = self.terms(rules);
                terms.allow(self.committed)?;
                terms.bills(self.committed, self.on_failure)
            }
        };
        let last = self
            .rows(rules)
            .map(|(row, times)| rules.chart[row] * times)
            .sum::<i32>()
            + self.modifier;
        let commitment = Commitment::of(self);
        let [in_early, in_last] = commitment.counts();
        Ok(Check {
            dice: Arc::clone(&rules.dice),
            commitment,
            teacher: self.teacher_type,
            spends: self.spends(),
            value: self.training_value
                + if self.specialized {
                    rules.dice.specialization
                } else {
                    0
                },
            early: last - (in_last - in_early) * rules.chart[Row::COMMITTED],
            last,
            attempts: self.attempts as u32,
            days: self.days(),
            bills,
        })
    }
}

impl Check {
    /// The difficulty of an attempt, counting from 1.
    pub fn difficulty(&self, attempt: u32) -> i32 {
        if attempt == self.attempts {
            self.last
        } else {
            self.early
        }
    }

    /// The die total that meets `difficulty`.
    pub fn need(&self, difficulty: i32) -> u32 {
        self.dice.total_for(difficulty - self.value)
    }

    /// The difficulties of an early attempt and of the last, after a change.
    pub fn difficulties(&self, by: Harder) -> [i32; 2] {
        let [in_early, in_last] = self.commitment.counts();
        [
            self.early + by.all + in_early * by.committed,
            self.last + by.all + in_last * by.committed,
        ]
    }

    pub fn harder(&self, by: Harder) -> Self {
        let [early, last] = self.difficulties(by);
        Self {
            early,
            last,
            ..self.clone()
        }
    }

    /// How many times the committed row counts, if that is the same in every attempt made.
    pub fn committed_throughout(&self) -> Option<i32> {
        let [in_early, in_last] = self.commitment.counts();
        (self.attempts == 1 || in_early == in_last).then_some(in_last)
    }

    /// The check with only how far the teacher's value falls short, so that alike checks are equal.
    pub fn levelled(self) -> Self {
        Self {
            value: 0,
            early: self.early - self.value,
            last: self.last - self.value,
            ..self
        }
    }
}
