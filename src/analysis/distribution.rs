//! How single setups' trials fell, beside their exact chances.
//!
//! A distribution is never averaged over setups. Each series of its plot shows one setup: that
//! which has the series' level, and is otherwise like the first setup that the game allows.

use crate::engine::interval::{self, Estimate};
use crate::engine::tolerance;
use crate::frames::means::Levels;
use crate::frames::results::StudyResults;
use crate::learning::figure::Figure;
use crate::learning::model::ValueChance;
use crate::rules::Rules;
use crate::scenario::dimension::Dimension;
use crate::scenario::study::Study;

/// The share at each end that may fall off the plot.
const TAIL: f64 = 0.002;

/// The setups behind one plot of distributions.
pub struct PlottedSetups {
    /// The setup that the others are like, but for their panel and series.
    pub base: usize,
    /// By panel, then series. None where no setup has both levels.
    pub by_series: Vec<Option<usize>>,
}

/// A level that a plotted setup must be on.
struct WantedLevel<'a> {
    dimension: &'a Dimension,
    level: usize,
}

impl WantedLevel<'_> {
    fn holds(&self, study: &Study, setup: usize) -> bool {
        self.dimension.level(study, setup) == self.level
    }
}

pub fn setups(
    study: &Study,
    panels: &Levels<'_>,
    series: &Levels<'_>,
    rules: &Rules,
) -> PlottedSetups {
    let is_allowed = |&setup: &usize| {
        let case = study.case(setup, rules);
        case.is_ok_and(|case| case.setup.is_allowed(&case.rules))
    };
    let base = (0..study.setups()).find(is_allowed).unwrap_or(0);
    let mut by_series = Vec::new();
    for &panel_level in &panels.kept {
        for &series_level in &series.kept {
            let mut wanted = Vec::new();
            for (levels, level) in [(panels, panel_level), (series, series_level)] {
                if let Some(dimension) = levels.dimension {
                    wanted.push(WantedLevel { dimension, level });
                }
            }
            by_series.push(nearest_setup(study, base, &wanted));
        }
    }
    PlottedSetups { base, by_series }
}

/// The setup on the `wanted` levels that differs least from the `base`.
fn nearest_setup(study: &Study, base: usize, wanted: &[WantedLevel<'_>]) -> Option<usize> {
    if wanted.iter().any(|level| level.dimension.is_difficulty) {
        // A difficulty follows from every key, so there is no one axis to move along.
        return (0..study.setups())
            .find(|&setup| wanted.iter().all(|level| level.holds(study, setup)));
    }
    let mut setup = base;
    for axis in wanted.iter().filter_map(|level| level.dimension.axis) {
        let fits = |&candidate: &usize| {
            let mut on_axis = wanted
                .iter()
                .filter(|level| level.dimension.axis == Some(axis));
            on_axis.all(|level| level.holds(study, candidate))
        };
        let positions = 0..study.axes[axis].len();
        setup = positions
            .map(|position| study.moved(setup, axis, position))
            .find(fits)?;
    }
    Some(setup)
}

/// The values that one figure can take in one setup.
#[derive(Clone, Copy)]
pub struct Distribution<'a> {
    /// In rising order of value.
    shares: &'a [ValueChance],
    /// None if the setup was not simulated.
    trials: Option<u64>,
}

/// The chance that a figure falls in some range.
pub struct RangeChance {
    pub exact: f64,
    pub simulated: Option<Estimate>,
}

impl<'a> Distribution<'a> {
    /// None unless the setup's outcome was kept for a plot, and has the figure.
    pub fn of(results: &'a StudyResults, setup: usize, figure: Figure) -> Option<Self> {
        let outcome = results.outcomes.get(&setup)?;
        let spread = outcome
            .spreads
            .iter()
            .find(|spread| spread.figure == figure)?;
        Some(Self {
            shares: &spread.shares,
            trials: outcome.simulated.as_ref().map(|simulated| simulated.trials),
        })
    }

    /// The chance of a value above `low` and up to `high`.
    pub fn between(self, low: f64, high: f64) -> RangeChance {
        let start = self.shares.partition_point(|share| share.value <= low);
        let end = self.shares.partition_point(|share| share.value <= high);
        let within = &self.shares[start..end];

        // Not `sum`, which gives -0 for no shares.
        let chance = within.iter().fold(0.0, |sum, share| sum + share.exact);
        let may_be_certain =
            within.len() == self.shares.len() || within.iter().any(|share| share.exact == 1.0);
        let exact = if may_be_certain {
            chance.min(1.0)
        } else {
            tolerance::short_of_certain(chance)
        };
        let hits = within.iter().filter_map(|share| share.trials).sum();
        RangeChance {
            exact,
            simulated: self.trials.map(|trials| interval::rate(hits, trials)),
        }
    }

    /// The values that can happen, but for those in the two tails.
    pub fn likely_values(self) -> Vec<f64> {
        let mut values = Vec::new();
        let mut chance_so_far = 0.0;
        for share in self.shares {
            chance_so_far += share.exact;
            let is_in_lower_tail = chance_so_far <= TAIL;
            let is_in_upper_tail = chance_so_far - share.exact >= 1.0 - TAIL;
            if share.exact > 0.0 && !is_in_lower_tail && !is_in_upper_tail {
                values.push(share.value);
            }
        }
        values
    }
}
