//! Each student's best teacher, among plans that come a batch at a time.
//!
//! Plans are ordered by several figures in turn, and those that differ only by rounding tie, which
//! no sort can express. So one query narrows each student's plans down, figure by figure, to those
//! within rounding of the least. It runs whenever enough plans are waiting, and only the winners go
//! on to meet the later ones, so memory does not grow with the teachers.

use polars::prelude::*;

use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::{column, query};
use crate::plan::{Advice, PlanOptions};

const MOST_WAITING: usize = 65_536;

const STUDENT: &str = "student";
/// The column with a plan's position among those that are waiting.
const POSITION: &str = "position";
/// The column with the number of teachers whom a plan stands for.
const TEACHERS: &str = "teachers";

/// One student's plan with their best teacher. Of teachers who tie, the first listed is taken.
#[derive(Clone)]
pub struct StudentPlan {
    pub student: usize,
    /// The number of the setup that pairs the two.
    pub setup: usize,
    pub advice: Advice,
    /// How many other teachers are as good.
    pub ties: usize,
}

pub struct BestTeachers {
    options: PlanOptions,
    /// The winners so far, and then the later plans.
    waiting: Vec<StudentPlan>,
}

impl BestTeachers {
    pub fn new(options: PlanOptions) -> Self {
        Self {
            options,
            waiting: Vec::new(),
        }
    }

    /// Plans must come in the order of their setups.
    pub fn add(&mut self, plan: StudentPlan) -> Result<()> {
        self.waiting.push(plan);
        if self.waiting.len() >= MOST_WAITING {
            self.waiting = self.winners()?;
        }
        Ok(())
    }

    /// One for each student, in their order.
    pub fn winners(&self) -> Result<Vec<StudentPlan>> {
        let mut best = self.frame()?.lazy().with_row_index(POSITION, None);
        for figure in ["no_plan", "misses_aim", "first", "second"] {
            // Each step has a query of its own, so that its least is among what the last one left.
            best = query::collect(best.filter(is_least(figure)?))?.lazy();
        }
        let by_student = best
            .group_by([col(STUDENT)])
            .agg([col(POSITION).min(), col(TEACHERS).sum()])
            .sort([STUDENT], SortMultipleOptions::default());
        let by_student = query::collect(by_student)?;
        let positions = column::read_indexes(&by_student, POSITION)?;
        let teachers = column::read_indexes(&by_student, TEACHERS)?;
        let winner = |(position, teachers): (usize, usize)| StudentPlan {
            ties: teachers - 1,
            ..self.waiting[position].clone()
        };
        Ok(positions.into_iter().zip(teachers).map(winner).collect())
    }

    fn frame(&self) -> Result<DataFrame> {
        let plans = || self.waiting.iter();
        let keys: Vec<_> = plans()
            .map(|plan| Some(self.options.rank_key(plan.advice.plan()?)))
            .collect();
        let keys_or_default = || keys.iter().map(|key| key.unwrap_or_default());
        column::frame(vec![
            column::indexes(STUDENT, plans().map(|plan| plan.student as u32)),
            column::indexes(TEACHERS, plans().map(|plan| plan.ties as u32 + 1)),
            column::numbers("no_plan", keys.iter().map(|key| f64::from(key.is_none()))),
            column::numbers(
                "misses_aim",
                keys_or_default().map(|key| f64::from(key.misses_aim)),
            ),
            column::numbers("first", keys_or_default().map(|key| key.first)),
            column::numbers("second", keys_or_default().map(|key| key.second)),
        ])
    }
}

/// Whether a plan's `figure` is the least among its student's, but for rounding.
fn is_least(figure: &str) -> Result<Expr> {
    let least = col(figure)
        .min()
        .over([col(STUDENT)])
        .map_err(column::failed)?;
    // The least may be of either sign.
    let within = |share: f64| col(figure).lt_eq(least.clone() * lit(1.0 + share));
    Ok(within(tolerance::RELATIVE).or(within(-tolerance::RELATIVE)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_are_counted_across_queries() {
        let mut best = BestTeachers::new(PlanOptions::default());
        let teachers = MOST_WAITING / 2 + 10;
        for setup in 0..2 * teachers {
            let plan = StudentPlan {
                student: setup % 2,
                setup,
                advice: Advice::CannotAfford,
                ties: 0,
            };
            best.add(plan).unwrap();
        }
        let winners = best.winners().unwrap();
        assert_eq!(winners.len(), 2);
        assert_eq!(winners[1].setup, 1);
        assert_eq!(winners[1].ties, teachers - 1);
    }
}
