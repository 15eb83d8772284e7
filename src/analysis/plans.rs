//! The best plan for every setup of a study, and each student's best teacher.
//!
//! The setups are planned in batches, whose rows stream to the CSV file.

use std::collections::BTreeSet;

use polars::prelude::DataFrame;
use rayon::prelude::*;

use super::best_teachers::{BestTeachers, StudentPlan};
use crate::engine::progress::Progress;
use crate::error::{Error, Result};
use crate::frames::column;
use crate::frames::setups::{Batch, Batches};
use crate::frames::sink::Sink;
use crate::learning::figure::Figure;
use crate::plan::assumptions::Assumption;
use crate::plan::{Advice, PlanOptions};
use crate::rules::Rules;
use crate::scenario::dimension::Dimension;
use crate::scenario::field::Case;
use crate::scenario::study::Study;

/// The most setups, and the most students, whose plans are kept. The sink gets them all.
const MOST_KEPT: usize = 10_000;

/// The plans for one study.
pub struct StudyPlans<'a> {
    pub study: &'a Study,
    pub options: PlanOptions,
    /// For each setup, in order.
    pub advice: Vec<Advice>,
    /// Which of the study's axes lists the teachers, if there are students to choose among several.
    pub teacher_axis: Option<usize>,
    /// For each student, the plan with the best of all their teachers. A "student" is one
    /// combination of all the other axes, so with no choice of teacher it is a setup.
    pub students: Vec<StudentPlan>,
    /// A row for every setup: its `weight`, and its `eventual_cost` if a plan meets the aim.
    pub costs: DataFrame,
    /// What any of the plans depends on.
    pub assumptions: BTreeSet<Assumption>,
}

/// What is kept of one batch of setups.
struct PlannedBatch {
    first_setup: usize,
    advice: Vec<Advice>,
    costs: DataFrame,
    assumptions: BTreeSet<Assumption>,
}

/// Refuses, before any work, a study with a setup whose search would be past the limit.
pub fn check(study: &Study, rules: &Rules, options: &PlanOptions) -> Result<()> {
    let attempts = Dimension::named(study, "attempts", rules)?;
    let most_attempts = (0..attempts.len(study))
        .filter_map(|level| attempts.value(study, level).number())
        .fold(1.0, f64::max);
    options.check(most_attempts as i32)
}

impl PlannedBatch {
    fn of(batch: &Batch<'_>, options: &PlanOptions, progress: &dyn Progress) -> Result<Self> {
        let advise = |case: &Case<'_>| {
            let Some(training) = case.setup.training() else {
                return Err(Error::input("only training can be planned"));
            };
            let advice = Advice::with_progress(training, &case.rules, options, progress);
            progress.advance(1);
            Ok(advice)
        };
        let advice: Vec<Advice> = batch.cases.par_iter().map(advise).collect::<Result<_>>()?;

        let costs = advice.iter().map(|advice| match advice {
            Advice::Best(plan) => Some(plan.eventual_cost),
            Advice::OutOfReach(_) | Advice::CannotAfford => None,
        });
        let costs = column::numbers(&Figure::EventualCost.to_string(), costs);

        let mut assumptions = BTreeSet::new();
        for (case, advice) in batch.cases.iter().zip(&advice) {
            if let Some(plan) = advice.plan() {
                assumptions.extend(Assumption::behind(plan, &case.rules));
            }
        }
        Ok(Self {
            first_setup: batch.numbers.start,
            advice,
            costs: column::frame(vec![costs, batch.weights()])?,
            assumptions,
        })
    }
}

impl<'a> StudyPlans<'a> {
    /// The study must have been [checked](check). The sink gets each batch as `rows` sets it out.
    pub fn of(
        study: &'a Study,
        rules: &Rules,
        options: PlanOptions,
        rows: impl Fn(&Batch<'_>, &[Advice], &PlanOptions) -> Result<DataFrame> + Sync,
        sink: &dyn Sink,
        progress: &dyn Progress,
    ) -> Result<Self> {
        // A study of nothing but teachers lists them all, and picks none.
        let teacher_axis = Dimension::group(study, "teachers")
            .filter(|&axis| (2..study.setups()).contains(&study.axes[axis].len()));
        let mut plans = Self {
            study,
            options,
            advice: Vec::new(),
            teacher_axis,
            students: Vec::new(),
            costs: DataFrame::empty(),
            assumptions: BTreeSet::new(),
        };
        let mut best_teachers = BestTeachers::new(options);
        let plan_batch = |batch: Batch<'_>| {
            let planned = PlannedBatch::of(&batch, &options, progress)?;
            let rows = rows(&batch, &planned.advice, &options)?;
            let write_rows = sink.prepare(&rows, batch.is_first())?;
            Ok((planned, write_rows))
        };
        Batches::of(study, rules).run(plan_batch, |(planned, write_rows)| {
            plans.add_batch(planned, &mut best_teachers)?;
            write_rows()
        })?;
        plans.students = best_teachers.winners()?;
        Ok(plans)
    }

    /// How many students the study has, kept or not.
    pub fn student_count(&self) -> usize {
        match self.teacher_axis {
            Some(axis) => self.study.setups() / self.study.axes[axis].len(),
            None => self.study.setups(),
        }
    }

    /// Batches must come in order.
    fn add_batch(&mut self, batch: PlannedBatch, best_teachers: &mut BestTeachers) -> Result<()> {
        column::append_up_to(self.study.setups(), &mut self.costs, batch.costs)?;
        self.assumptions.extend(batch.assumptions);
        for (setup, advice) in (batch.first_setup..).zip(batch.advice) {
            if setup < MOST_KEPT {
                self.advice.push(advice.clone());
            }
            let student = self.student_of(setup);
            if student < MOST_KEPT {
                best_teachers.add(StudentPlan {
                    student,
                    setup,
                    advice,
                    ties: 0,
                })?;
            }
        }
        Ok(())
    }

    /// The number that a setup would have if the study had no axis of teachers.
    fn student_of(&self, setup: usize) -> usize {
        let Some(axis) = self.teacher_axis else {
            return setup;
        };
        let stride = self.study.stride(axis);
        let slower_axes = setup / stride / self.study.axes[axis].len();
        let faster_axes = setup % stride;
        slower_axes * stride + faster_axes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::scenario;
    use crate::engine::progress::Silent;
    use crate::frames::sink::Nowhere;

    fn no_rows(_: &Batch<'_>, _: &[Advice], _: &PlanOptions) -> Result<DataFrame> {
        Ok(DataFrame::empty())
    }

    #[test]
    fn each_student_gets_the_first_of_their_best_teachers() {
        let scenario = scenario(
            "[[training]]
            student_foreign = [false, true]
            teachers = [
                { training_value = 8 },
                { training_value = 12, teacher_foreign = true },
                { training_value = 8 },
            ]
            student_distracted = [false, true]",
        );
        let study = &scenario.studies[0];
        let options = PlanOptions::default();
        let plans =
            StudyPlans::of(study, &scenario.rules, options, no_rows, &Nowhere, &Silent).unwrap();
        let setups_and_ties: Vec<_> = plans
            .students
            .iter()
            .map(|student| (student.setup, student.ties))
            .collect();
        assert_eq!(setups_and_ties[1..], [(1, 1), (8, 0), (9, 0)]);
    }
}
