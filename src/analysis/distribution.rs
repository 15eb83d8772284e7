//! How single setups' trials fell, beside their exact chances.

use crate::engine::interval::{self, Estimate};
use crate::engine::tolerance;
use crate::frames::means::Levels;
use crate::frames::results::Results;
use crate::learning::figure::Figure;
use crate::learning::model::Share;
use crate::rules::Rules;
use crate::scenario::study::Study;

/// The share at each end that may fall off the plot.
const TAIL: f64 = 0.002;

/// The first setup that the game allows, and for each panel and series the setup nearest to it.
pub fn setups(
    study: &Study,
    panels: &Levels<'_>,
    series: &Levels<'_>,
    rules: &Rules,
) -> (usize, Vec<Option<usize>>) {
    let base = (0..study.setups())
        .find(|&index| {
            study
                .case(index, rules)
                .is_ok_and(|case| case.setup.is_allowed(&case.rules))
        })
        .unwrap_or(0);
    let nearest = |panel: usize, line: usize| {
        let wanted: Vec<_> = [(panels.dimension, panel), (series.dimension, line)]
            .into_iter()
            .filter_map(|(dimension, level)| Some((dimension?, level)))
            .collect();
        if wanted.iter().any(|(dimension, _)| dimension.is_difficulty) {
            return (0..study.setups()).find(|&setup| {
                wanted
                    .iter()
                    .all(|(dimension, level)| dimension.level(study, setup) == *level)
            });
        }
        wanted
            .iter()
            .filter_map(|(dimension, _)| dimension.axis)
            .try_fold(base, |setup, axis| {
                let fits = |moved: &usize| {
                    wanted.iter().all(|(dimension, level)| {
                        dimension.axis != Some(axis) || dimension.level(study, *moved) == *level
                    })
                };
                (0..study.axes[axis].len())
                    .map(|position| study.moved(setup, axis, position))
                    .find(fits)
            })
    };
    (
        base,
        panels
            .kept
            .iter()
            .flat_map(|&panel| series.kept.iter().map(move |&line| nearest(panel, line)))
            .collect(),
    )
}

/// One setup's shares, and its trials if it was simulated.
#[derive(Clone, Copy)]
pub struct Distribution<'a>(&'a [Share], Option<u64>);
impl<'a> Distribution<'a> {
    pub fn of(results: &'a Results, setup: usize, figure: Figure) -> Option<Self> {
        let outcome = results.outcomes.get(&setup)?;
        let spread = outcome
            .spreads
            .iter()
            .find(|spread| spread.figure == figure)?;
        Some(Self(
            &spread.shares,
            outcome.simulated.as_ref().map(|run| run.trials),
        ))
    }

    /// The share of values above `low` and up to `high`: exact, and as simulated.
    pub fn between(self, low: f64, high: f64) -> (f64, Option<Estimate>) {
        let shares = &self.0[self.0.partition_point(|share| share.value <= low)
            ..self.0.partition_point(|share| share.value <= high)];
        let is_whole =
            shares.len() == self.0.len() || shares.iter().any(|share| share.exact == 1.0);
        let hits = shares.iter().filter_map(|share| share.trials).sum();
        let exact = shares.iter().fold(0.0, |sum, share| sum + share.exact);
        let exact = if is_whole {
            exact.min(1.0)
        } else {
            tolerance::short_of_certain(exact)
        };
        (exact, self.1.map(|trials| interval::rate(hits, trials)))
    }

    /// The values that matter: all but the two tails.
    pub fn body(self) -> impl Iterator<Item = f64> {
        let mut below = 0.0;
        self.0.iter().filter_map(move |share| {
            below += share.exact;
            (share.exact > 0.0 && below > TAIL && below - share.exact < 1.0 - TAIL)
                .then_some(share.value)
        })
    }
}
