//! What each of the targets' measures reads on each setup of a study.

use std::cell::LazyCell;

use crate::engine::progress::Progress;
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::setups::{self, BATCH, Batch};
use crate::learning::outcome::Outcome;
use crate::plan::Advice;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::field::Case;
use crate::scenario::scope::About;
use crate::scenario::study::Study;
use crate::scenario::target_measure::TargetMeasure;

/// One setup that a measure is about, if its difficulty is right.
pub struct Counted<'a> {
    pub measure: &'a TargetMeasure,
    pub case: &'a Case<'a>,
    pub twin: Option<Case<'a>>,
    /// The setup's figure, less its twin's.
    pub value: f64,
}

fn figure(
    measure: &TargetMeasure,
    case: &Case<'_>,
    outcome: impl FnOnce() -> Option<f64>,
) -> Result<Option<f64>> {
    let Some(training) = case
        .setup
        .training()
        .filter(|_| measure.figure.is_planned())
    else {
        return Ok(outcome());
    };
    measure.plan.check(training.attempts)?;
    Ok(Advice::of(training, &case.rules, &measure.plan)
        .plan()
        .and_then(|plan| plan.get(measure.figure)))
}

impl<'a> Counted<'a> {
    /// Of the setup numbered `index`. The `outcome` is its own.
    pub fn of<'o>(
        measure: &'a TargetMeasure,
        study: &Study,
        index: usize,
        case: &'a Case<'a>,
        rules: &'a Rules,
        outcome: impl FnOnce() -> &'o Outcome,
    ) -> Result<Option<Self>> {
        if !measure.matches(study, index, |field| field.get(case)) {
            return Ok(None);
        }
        let twin = measure.twin(study, index, case, rules)?;
        let minus = match &twin {
            Some(twin) => figure(measure, twin, || twin.solve().exact(measure.figure))?,
            // A setup that is its own twin would only water the mean down.
            None => (!measure.has_minus()).then_some(0.0),
        };
        let own = figure(measure, case, || outcome().exact(measure.figure))?;
        Ok(own.zip(minus).map(|(own, minus)| Self {
            measure,
            case,
            twin,
            value: tolerance::difference(own, minus),
        }))
    }

    /// What it adds to the measure's mean, unless its difficulty leaves it out.
    pub fn score(&self) -> Option<f64> {
        let is_admitted = self.measure.difficulties.is_none()
            || self
                .case
                .difficulty()
                .is_some_and(|own| self.measure.admits(own));
        is_admitted.then(|| self.measure.score(self.value))
    }
}

/// Sums up each batch of the studies that have measures, and hands the sums to `gather` in order.
/// `add` gets each measure's [number](Scenario::measures). A setup is solved once for all its measures.
pub fn in_batches<T: Send>(
    scenario: &Scenario,
    rules: &Rules,
    progress: &dyn Progress,
    start: impl Fn() -> T + Sync,
    add: impl Fn(&mut T, usize, Counted<'_>) + Sync,
    mut gather: impl FnMut(T) + Send,
) -> Result<()> {
    for (study, measures) in measured(scenario) {
        let sum_up = |batch: Batch<'_>| {
            let mut sum = start();
            for (index, case) in batch.numbers.clone().zip(&batch.cases) {
                let outcome = LazyCell::new(|| case.solve());
                for &(number, measure) in &measures {
                    let counted = Counted::of(measure, study, index, case, rules, || &outcome)
                        .map_err(|error| error.at(&scenario.targets[number / 2].place))?;
                    counted
                        .into_iter()
                        .for_each(|counted| add(&mut sum, number, counted));
                }
            }
            progress.advance(batch.cases.len() as u64);
            Ok(sum)
        };
        setups::in_batches_of(BATCH / measures.len(), study, rules, sum_up, |sum| {
            gather(sum);
            Ok(())
        })?;
    }
    Ok(())
}

fn measured(scenario: &Scenario) -> impl Iterator<Item = (&Study, Vec<(usize, &TargetMeasure)>)> {
    let own = |position| {
        scenario
            .measures()
            .filter(|(_, measure)| measure.about == About::Study(position))
            .collect::<Vec<_>>()
    };
    scenario
        .studies
        .iter()
        .enumerate()
        .map(move |(position, study)| (study, own(position)))
        .filter(|(_, measures)| !measures.is_empty())
}

/// How many setups [`in_batches`] goes through.
pub fn work(scenario: &Scenario) -> u64 {
    measured(scenario)
        .map(|(study, _)| study.setups() as u64)
        .sum()
}
