//! A training setup resolved against the rules. The kernel, the solver and the trace all start here.

use super::{Method, OnFailure, Training};
use crate::learning::figure::Status;
use crate::rules::chart::Row;
use crate::rules::dice::{Dice, TeacherType};
use crate::rules::time::PartTime;
use crate::rules::{Price, Rules};

#[derive(Debug, Clone, Copy)]
pub struct Check<'a> {
    pub dice: &'a Dice,
    pub teacher: TeacherType,
    /// The teacher can and will spend a possibility on a failed roll.
    pub spends: bool,
    /// The Training value, with any specialization.
    pub value: i32,
    /// The difficulty of every attempt but the last.
    pub early: i32,
    /// The difficulty of the last attempt.
    pub last: i32,
    pub attempts: u32,
    pub days: u32,
    /// None when learning over time.
    pub price: Option<Price>,
    /// The student pays the self-taught cost if every attempt fails.
    pub buys: bool,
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
            (if conditions == 2 { worse } else { milder }, (conditions > 0).into())
        };
        let of_two = |a: bool, b: bool| usize::from(a) + usize::from(b);
        let book = [
            (Row::BASE, 1),
            (Row::ONE_ADD, (self.teacher_adds == 1).into()),
            worse_of(
                [Row::ONE_DISTRACTED, Row::BOTH_DISTRACTED],
                of_two(teacher_distracted, self.student_distracted || part_time),
            ),
            (Row::COMMITTED, (self.committed || over_time).into()),
            worse_of([Row::UNSKILLED_PENALTY, Row::UNSKILLED_BARRED], self.unskilled_use as usize),
            worse_of(
                [Row::ONE_FOREIGN, Row::BOTH_FOREIGN],
                of_two(self.teacher_foreign, self.student_foreign),
            ),
            (Row::PER_TIME_VALUE, if over_time { 0 } else { rules.time.steps(self.days()) }),
        ];
        let house = self.house.iter().filter_map(|name| Some((rules.chart.house_row(name)?, 1)));
        book.into_iter().chain(house).filter(|&(_, times)| times != 0)
    }

    /// The last attempt's difficulty, before the GM's modifier.
    pub(crate) fn chart_total(&self, rules: &Rules) -> i32 {
        self.rows(rules).map(|(row, times)| rules.chart[row] * times).sum()
    }

    pub(crate) fn price(&self, rules: &Rules) -> Price {
        rules.price(self.unskilled_use, self.student_foreign)
    }

    pub(crate) fn affords(&self, cost: i32) -> bool {
        self.possibilities.is_none_or(|in_hand| in_hand >= cost)
    }

    pub(crate) fn resolve<'a>(&self, rules: &'a Rules) -> Result<Check<'a>, Status> {
        let price = (self.method == Method::Possibilities).then(|| self.price(rules));
        match price {
            Some(_) if self.days() < rules.time.minimum_days as u32 => {
                return Err(Status::TooShort);
            }
            Some(price) if !self.affords(price.taught) => return Err(Status::CannotAfford),
            Some(price) if self.committed && !self.affords(price.self_taught) => {
                return Err(Status::CannotCommit);
            }
            _ => {}
        }
        let last = self.chart_total(rules) + self.modifier;
        Ok(Check {
            dice: &rules.dice,
            teacher: self.teacher_type,
            spends: self.teacher_spends && self.teacher_type.has_possibilities(),
            value: self.training_value
                + if self.specialized { rules.dice.specialization } else { 0 },
            early: last - if self.commits_last() { rules.chart[Row::COMMITTED] } else { 0 },
            last,
            attempts: self.attempts as u32,
            days: self.days(),
            price,
            buys: price.is_some_and(|price| {
                self.affords(price.self_taught)
                    && (self.committed || self.on_failure == OnFailure::Buy)
            }),
        })
    }

    /// The committed row applies to the last attempt and no other.
    pub(crate) fn commits_last(&self) -> bool {
        self.committed && self.method == Method::Possibilities
    }
}

impl Check<'_> {
    /// The difficulty of an attempt, counting from 1.
    pub fn difficulty(&self, attempt: u32) -> i32 {
        if attempt == self.attempts { self.last } else { self.early }
    }

    /// The die total that meets `difficulty`.
    pub fn need(&self, difficulty: i32) -> u32 {
        self.dice.total_for(difficulty - self.value)
    }

    /// The same check, harder by so much in the early attempts and in the last.
    pub fn harder(&self, early: i32, last: i32) -> Self {
        Self { early: self.early + early, last: self.last + last, ..*self }
    }

    /// What the student pays after a success, and after a failure.
    pub fn bills(&self) -> (i32, i32) {
        self.price
            .map_or((0, 0), |price| (price.taught, if self.buys { price.self_taught } else { 0 }))
    }
}
