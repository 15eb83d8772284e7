//! Design targets judged on exact figures.

use super::{campaign, readings};
use crate::engine::progress::{Phase, Progress};
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::mean::Mean;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::target::{Of, Target};
use crate::scenario::target_measure::TargetMeasure;

#[derive(Debug, Clone)]
pub struct Verdict<'a> {
    pub target: &'a Target,
    /// The weighted mean, one mean over another, or for "every" the setup that fares worst.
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
        false if target.is_rate() && bound == 1.0 => 0.0,
        false => bound.abs() * tolerance::RELATIVE,
    };
    (
        target.min.map_or(f64::NEG_INFINITY, |min| min - slack(min)),
        target.max.map_or(f64::INFINITY, |max| max + slack(max)),
    )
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
        Self {
            mean: Mean::default(),
            lowest: f64::INFINITY,
            highest: f64::NEG_INFINITY,
            setups: 0,
        }
    }

    fn of(weight: f64, value: f64) -> Self {
        let mut mean = Mean::default();
        mean.add(weight, value);
        Self {
            mean,
            lowest: value,
            highest: value,
            setups: 1,
        }
    }

    fn merge(&mut self, other: Self) {
        self.mean.merge(other.mean);
        (self.lowest, self.highest) = (
            self.lowest.min(other.lowest),
            self.highest.max(other.highest),
        );
        self.setups += other.setups;
    }
}

pub fn judge_all<'a>(
    scenario: &'a Scenario,
    rules: &Rules,
    progress: &dyn Progress,
) -> Result<Vec<Verdict<'a>>> {
    progress.begin(
        Phase::Judging,
        readings::work(scenario) + campaign::targets::work(scenario),
    );
    let none = || vec![Values::none(); 2 * scenario.targets.len()];
    let mut all = none();
    readings::in_batches(
        scenario,
        rules,
        progress,
        none,
        |values, measure, counted| {
            counted
                .score()
                .into_iter()
                .for_each(|score| values[measure].merge(Values::of(counted.case.weight, score)))
        },
        |more| {
            all.iter_mut()
                .zip(more)
                .for_each(|(values, more)| values.merge(more))
        },
    )?;
    campaign::targets::each_value(scenario, rules, progress, |measure, score| {
        all[measure].merge(Values::of(1.0, score))
    })?;
    scenario
        .targets
        .iter()
        .zip(all.as_chunks().0)
        .map(|(target, &values)| judge(target, values))
        .collect()
}

fn judge(target: &Target, [own, against]: [Values; 2]) -> Result<Verdict<'_>> {
    let refusal = |why: String| {
        target
            .place
            .error(format!("the target \"{}\" {why}", target.name))
    };
    let matched = |measure: &TargetMeasure, values: Values, whose: &str| match values.setups {
        0 => {
            let twin = if measure.has_minus() {
                ", and that differs from its minus"
            } else {
                ""
            };
            let needs = if measure.figure.is_in_weeks() {
                ", and that the study gives per_week"
            } else {
                ""
            };
            Err(refusal(format!(
                "{whose}matches no ok setup that has {}{twin}; check its where{needs}",
                measure.figure
            )))
        }
        _ => Ok(values
            .mean
            .get()
            .ok_or_else(|| refusal(format!("{whose}matches only setups of weight 0")))),
    };
    let (mean, (min, max)) = (matched(&target.measure, own, "")?, limits(target));
    let over = match target
        .against
        .as_ref()
        .map(|measure| matched(measure, against, "has an against that ")?)
        .transpose()?
    {
        Some(0.0) => {
            return Err(refusal(
                "has an against whose mean is 0, so there is no ratio".to_owned(),
            ));
        }
        over => over.unwrap_or(1.0),
    };
    let value = match target.of {
        Of::Mean => mean? / over,
        Of::Every if own.lowest - min <= max - own.highest => own.lowest,
        Of::Every => own.highest,
    };
    let [a, b] = [own.lowest / over, own.highest / over];
    Ok(Verdict {
        target,
        value,
        lowest: a.min(b),
        highest: a.max(b),
        setups: own.setups,
        passed: (min..=max).contains(&value),
    })
}

pub fn all_met(verdicts: &[Verdict<'_>]) -> bool {
    verdicts.iter().all(|verdict| verdict.passed)
}
