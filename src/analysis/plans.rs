//! The best plan for every setup of a study, and each student's best teacher.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use polars::prelude::DataFrame;

use rayon::prelude::*;

use crate::engine::progress::Progress;
use crate::error::{Error, Result};
use crate::frames::column::{self, failed};
use crate::frames::setups::{self, Batch};
use crate::frames::sink::Sink;
use crate::learning::figure::Figure;
use crate::plan::assumptions::Assumption;
use crate::plan::{Advice, PlanOptions};
use crate::rules::Rules;
use crate::scenario::dimension::Dimension;
use crate::scenario::field::Case;
use crate::scenario::study::Study;

/// The most setups, and students, whose plans are kept. The sink gets them all.
const MOST_KEPT: usize = 10_000;

pub struct Plans<'a> {
    pub study: &'a Study,
    pub options: PlanOptions,
    /// By setup.
    pub advice: Vec<Advice>,
    /// The axis of the teachers, if students have several to choose among.
    pub teachers: Option<usize>,
    /// For each student, the best of all their teachers. With no choice of teacher, each setup.
    pub picks: Vec<StudentPlan>,
    /// A row a setup: `weight`, and the `eventual_cost` of a plan that meets the aim.
    pub costs: DataFrame,
    /// What any of the plans rests on.
    pub assumptions: BTreeSet<Assumption>,
}

pub struct StudentPlan {
    pub setup: usize,
    pub advice: Advice,
    /// How many other teachers are as good.
    pub ties: usize,
}

/// Refuses, before any work, a study with a setup whose plan would be past the limit.
pub fn check(study: &Study, rules: &Rules, options: &PlanOptions) -> Result<()> {
    let dimension = Dimension::named(study, "attempts", rules)?;
    let attempts =
        (0..dimension.len(study)).filter_map(|level| dimension.value(study, level).number());
    options.check(attempts.fold(1.0, f64::max) as i32)
}

impl<'a> Plans<'a> {
    /// The study must be [checked](check). The sink gets each batch as `rows` sets it out.
    pub fn of(
        study: &'a Study,
        rules: &Rules,
        options: PlanOptions,
        rows: impl Fn(&Batch<'_>, &[Advice], &PlanOptions) -> Result<DataFrame> + Sync,
        sink: &dyn Sink,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let advise = |case: &Case<'_>| {
            let training = case
                .setup
                .training()
                .ok_or_else(|| Error::input("only training can be planned"))?;
            let advice = Advice::of(training, &case.rules, &options);
            progress.advance(1);
            Ok(advice)
        };
        let plan = |batch: Batch<'_>| {
            let advice: Vec<Advice> = batch.cases.par_iter().map(advise).collect::<Result<_>>()?;
            let cost = |advice: &Advice| {
                if let Advice::Best(plan) = advice {
                    Some(plan.eventual_cost)
                } else {
                    None
                }
            };
            let costs = vec![
                column::numbers(&Figure::EventualCost.to_string(), advice.iter().map(cost)),
                batch.weights(),
            ];
            let trained = batch
                .cases
                .iter()
                .zip(&advice)
                .filter_map(|(case, advice)| Some((case, advice.plan()?)));
            let assumptions: BTreeSet<Assumption> = trained
                .flat_map(|(case, plan)| Assumption::behind(plan, &case.rules))
                .collect();
            Ok((
                sink.prepare(&rows(&batch, &advice, &options)?, batch.is_first())?,
                column::frame(costs)?,
                assumptions,
                batch.numbers.zip(advice),
            ))
        };
        let teachers = Dimension::group(study, "teachers")
            .filter(|&axis| (2..study.setups()).contains(&study.axes[axis].len()));
        let mut plans = Self {
            study,
            options,
            advice: Vec::new(),
            teachers,
            picks: Vec::new(),
            costs: DataFrame::empty(),
            assumptions: BTreeSet::new(),
        };
        setups::in_batches(
            study,
            rules,
            plan,
            |(deliver, costs, assumptions, advice)| {
                plans.costs.vstack_mut_owned(costs).map_err(failed)?;
                plans.assumptions.extend(assumptions);
                advice.for_each(|(setup, advice)| plans.keep(setup, advice));
                deliver()
            },
        )?;
        Ok(plans)
    }

    /// How many picks there would be, if all were kept.
    pub fn students(&self) -> usize {
        self.study.setups() / self.teachers.map_or(1, |axis| self.study.axes[axis].len())
    }

    /// Setups must come in order.
    fn keep(&mut self, setup: usize, advice: Advice) {
        self.advice
            .extend((setup < MOST_KEPT).then(|| advice.clone()));
        let student = self.teachers.map_or(setup, |axis| {
            let stride = self.study.stride(axis);
            setup / stride / self.study.axes[axis].len() * stride + setup % stride
        });
        let Some(best) = self.picks.get_mut(student) else {
            return self
                .picks
                .extend((student < MOST_KEPT).then_some(StudentPlan {
                    setup,
                    advice,
                    ties: 0,
                }));
        };
        let order = match (advice.plan(), best.advice.plan()) {
            (Some(this), Some(best)) => self.options.rank(this, best),
            (this, best) => best.is_some().cmp(&this.is_some()),
        };
        match order {
            Ordering::Less => {
                *best = StudentPlan {
                    setup,
                    advice,
                    ties: 0,
                }
            }
            Ordering::Equal => best.ties += 1,
            Ordering::Greater => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::scenario;
    use crate::engine::progress::Silent;
    use crate::frames::sink::Nowhere;

    #[test]
    fn each_student_gets_the_first_of_their_best_teachers() {
        let scenario = scenario("[[training]]
            student_foreign = [false, true]
            teachers = [{ training_value = 8 }, { training_value = 12, teacher_foreign = true }, { training_value = 8 }]
            student_distracted = [false, true]");
        let (study, rows) = (
            &scenario.studies[0],
            |_: &Batch<'_>, _: &[Advice], _: &PlanOptions| Ok(DataFrame::empty()),
        );
        let plans = Plans::of(
            study,
            &scenario.rules,
            PlanOptions::default(),
            rows,
            &Nowhere,
            &Silent,
        )
        .unwrap();
        let picks: Vec<_> = plans
            .picks
            .iter()
            .map(|pick| (pick.setup, pick.ties))
            .collect();
        assert_eq!(picks[1..], [(1, 1), (8, 0), (9, 0)]);
    }
}
