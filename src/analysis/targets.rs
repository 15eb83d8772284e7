//! Design targets judged on exact figures.

use crate::error::Result;
use crate::frames::mean::Mean;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::field::Case;
use crate::scenario::target::{Of, Target};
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
    let slack = |bound: f64| {
        bound.abs() * tolerance::RELATIVE + if target.is_difference() { 1e-14 } else { 0.0 }
    };
    (
        target.min.map_or(f64::NEG_INFINITY, |min| min - slack(min)),
        target.max.map_or(f64::INFINITY, |max| max + slack(max)),
    )
}

/// Calls `each` for every setup that counts towards the target, with its twin and its value.
pub fn visit<'a>(
    target: &Target,
    scenario: &Scenario,
    rules: &'a Rules,
    mut each: impl FnMut(Case<'a>, Option<Case<'a>>, f64),
) -> Result<()> {
    let study = &scenario.studies[target.study];
    for index in 0..study.setups() {
        let Some((case, twin)) = target.cases(study, index, rules)? else { continue };
        let figure = |case: &Case<'_>| case.solve().exact(target.figure);
        if let (Some(value), Some(minus)) = (figure(&case), twin.as_ref().map_or(Some(0.0), figure))
        {
            each(case, twin, tolerance::difference(value, minus));
        }
    }
    Ok(())
}

pub fn judge_all<'a>(scenario: &'a Scenario, rules: &Rules) -> Result<Vec<Verdict<'a>>> {
    use rayon::prelude::*;
    let verdicts: Vec<Result<Verdict<'a>>> =
        scenario.targets.par_iter().map(|target| judge(target, scenario, rules)).collect();
    verdicts.into_iter().collect()
}

fn judge<'a>(target: &'a Target, scenario: &Scenario, rules: &Rules) -> Result<Verdict<'a>> {
    let (mut mean, mut lowest, mut highest, mut setups) =
        (Mean::default(), f64::INFINITY, f64::NEG_INFINITY, 0);
    visit(target, scenario, rules, |case, _, value| {
        mean.add(case.weight, value);
        (lowest, highest) = (lowest.min(value), highest.max(value));
        setups += 1;
    })?;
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
