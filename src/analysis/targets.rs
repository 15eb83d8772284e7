//! Design targets judged on exact figures.

use std::cell::LazyCell;

use super::campaign;
use crate::error::Result;
use crate::frames::mean::Mean;
use crate::frames::setups::{self, BATCH, Batch};
use crate::progress::{Phase, Progress};
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::field::Case;
use crate::scenario::target::{About, Of, Target};
use crate::tolerance;

#[derive(Debug, Clone)]
pub struct Verdict<'a> {
    pub target: &'a Target,
    /// The weighted mean, or for "every" the setup that fares worst.
    pub value: f64,
    pub lowest: f64,
    pub highest: f64,
    pub setups: usize,
    pub passed: bool,
}

/// The values that meet a target, with room for rounding at its bounds.
pub fn limits(target: &Target) -> (f64, f64) {
    // Differences that cancel leave rounding behind, which a bound of 0 has no share of.
    let slack = |bound: f64| match target.is_difference() {
        true => bound.abs() * tolerance::RELATIVE + 1e-14,
        // Only a certainty meets a bound of 100%.
        false if target.figure.is_rate() && bound == 1.0 => 0.0,
        false => bound.abs() * tolerance::RELATIVE,
    };
    (
        target.min.map_or(f64::NEG_INFINITY, |min| min - slack(min)),
        target.max.map_or(f64::INFINITY, |max| max + slack(max)),
    )
}

/// One setup that counts towards one target.
pub struct Counted<'a> {
    /// The target's position in the scenario.
    pub target: usize,
    pub case: &'a Case<'a>,
    pub twin: Option<&'a Case<'a>>,
    /// The setup's figure, less its twin's.
    pub value: f64,
}

/// Sums up each batch of the studies that have targets, and hands the sums to `gather` in order.
/// A setup is solved once for all its targets.
pub fn in_batches<T: Send>(
    scenario: &Scenario,
    rules: &Rules,
    progress: &dyn Progress,
    start: impl Fn() -> T + Sync,
    add: impl Fn(&mut T, Counted<'_>) + Sync,
    mut gather: impl FnMut(T) + Send,
) -> Result<()> {
    for (position, study) in scenario.studies.iter().enumerate() {
        let own: Vec<_> = scenario
            .targets
            .iter()
            .enumerate()
            .filter(|(_, target)| target.about == About::Study(position))
            .collect();
        let sum_up = |batch: Batch<'_>| {
            let mut sum = start();
            for (index, case) in batch.numbers.clone().zip(&batch.cases) {
                let outcome = LazyCell::new(|| case.solve());
                for &(number, target) in own
                    .iter()
                    .filter(|(_, target)| target.matches(study, index, |field| field.get(case)))
                {
                    let twin = target.twin(study, index, case, rules)?;
                    let minus = match &twin {
                        Some(twin) => twin.solve().exact(target.figure),
                        // A setup that is its own twin would only water the mean down.
                        None => (!target.is_difference()).then_some(0.0),
                    };
                    if let (Some(value), Some(minus)) = (outcome.exact(target.figure), minus) {
                        let value = tolerance::difference(value, minus);
                        add(&mut sum, Counted { target: number, case, twin: twin.as_ref(), value });
                    }
                }
            }
            progress.advance(batch.cases.len() as u64);
            Ok(sum)
        };
        if !own.is_empty() {
            setups::in_batches_of(BATCH / own.len(), study, rules, sum_up, |sum| {
                gather(sum);
                Ok(())
            })?;
        }
    }
    Ok(())
}

/// How many setups [`in_batches`] goes through.
pub fn work(scenario: &Scenario) -> u64 {
    let studies = scenario.studies.iter().enumerate();
    let targeted = studies.filter(|(position, _)| {
        scenario.targets.iter().any(|target| target.about == About::Study(*position))
    });
    targeted.map(|(_, study)| study.setups() as u64).sum()
}

#[derive(Clone, Copy)]
struct Values {
    mean: Mean,
    lowest: f64,
    highest: f64,
    setups: usize,
}

impl Values {
    fn none() -> Self {
        Self { mean: Mean::default(), lowest: f64::INFINITY, highest: f64::NEG_INFINITY, setups: 0 }
    }

    fn of(weight: f64, value: f64) -> Self {
        let mut mean = Mean::default();
        mean.add(weight, value);
        Self { mean, lowest: value, highest: value, setups: 1 }
    }

    fn merge(&mut self, other: Self) {
        self.mean.merge(other.mean);
        (self.lowest, self.highest) =
            (self.lowest.min(other.lowest), self.highest.max(other.highest));
        self.setups += other.setups;
    }
}

pub fn judge_all<'a>(
    scenario: &'a Scenario,
    rules: &Rules,
    progress: &dyn Progress,
) -> Result<Vec<Verdict<'a>>> {
    progress.begin(Phase::Judging, work(scenario) + campaign::targets::work(scenario));
    let none = || vec![Values::none(); scenario.targets.len()];
    let mut all = none();
    in_batches(
        scenario,
        rules,
        progress,
        none,
        |values, counted| {
            values[counted.target].merge(Values::of(counted.case.weight, counted.value))
        },
        |more| all.iter_mut().zip(more).for_each(|(values, more)| values.merge(more)),
    )?;
    campaign::targets::each_value(scenario, rules, progress, |target, value| {
        all[target].merge(Values::of(1.0, value))
    })?;
    scenario.targets.iter().zip(all).map(|(target, values)| judge(target, values)).collect()
}

fn judge(target: &Target, Values { mean, lowest, highest, setups }: Values) -> Result<Verdict<'_>> {
    let refusal = |why: String| target.place.error(format!("the target \"{}\" {why}", target.name));
    if setups == 0 {
        let twin = if target.is_difference() { ", and that differs from its minus" } else { "" };
        return Err(refusal(format!(
            "matches no ok setup that has {}{twin}; check its where",
            target.figure
        )));
    }
    let (min, max) = limits(target);
    let value = match target.of {
        Of::Mean => {
            mean.get().ok_or_else(|| refusal("matches only setups of weight 0".to_owned()))?
        }
        Of::Every if lowest - min <= max - highest => lowest,
        Of::Every => highest,
    };
    Ok(Verdict { target, value, lowest, highest, setups, passed: (min..=max).contains(&value) })
}

pub fn all_met(verdicts: &[Verdict<'_>]) -> bool {
    verdicts.iter().all(|verdict| verdict.passed)
}
