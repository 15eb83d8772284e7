//! How a party fares under one strategy.

use super::figures::{Measured, PerFigure, SimulatedFigures, StrategyFigures};
use super::party::WantId;
use crate::engine::interval::Estimate;
use crate::learning::figure::{Figure, Status};

/// How a party fares under one strategy. [`Campaign`](super::Campaign) has an example.
#[derive(Debug, Clone)]
pub struct Fate {
    pub(crate) label: String,
    pub(crate) status: Status,
    pub(crate) exact: Option<StrategyFigures<f64>>,
    pub(crate) simulated: Option<SimulatedFigures>,
    pub(crate) trials: u64,
    pub(crate) is_approximate: bool,
    pub(crate) rank: Option<usize>,
    pub(crate) behind: Option<Estimate>,
}

impl Fate {
    pub(crate) fn without_figures(label: &str, status: Status) -> Self {
        Self {
            label: label.to_owned(),
            status,
            exact: None,
            simulated: None,
            trials: 0,
            is_approximate: false,
            rank: None,
            behind: None,
        }
    }

    /// The strategy's label.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Only a strategy that is `Ok` has figures.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The strategy is look-ahead, and the party is too large for its best play to be found.
    pub fn is_approximate(&self) -> bool {
        self.is_approximate
    }

    /// The trials that it played. Look-ahead plays only some of those that were asked for.
    pub fn trials(&self) -> u64 {
        self.trials
    }

    /// An exact figure of the whole party, which only a small one has.
    pub fn exact(&self, figure: Figure) -> Option<f64> {
        self.exact.as_ref()?.party.get(figure).copied()
    }

    /// An exact figure of the character at this position in the party.
    pub fn exact_for(&self, character: usize, figure: Figure) -> Option<f64> {
        self.exact
            .as_ref()?
            .characters
            .get(character)?
            .get(figure)
            .copied()
    }

    /// A simulated figure of the whole party.
    pub fn estimate(&self, figure: Figure) -> Option<Estimate> {
        Some(self.simulated.as_ref()?.party.get(figure)?.estimate)
    }

    /// A simulated figure of the character at this position in the party.
    pub fn estimate_for(&self, character: usize, figure: Figure) -> Option<Estimate> {
        let characters = &self.simulated.as_ref()?.characters;
        Some(characters.get(character)?.get(figure)?.estimate)
    }

    /// 1, and one more for each strategy that is known to have a lower total cost.
    pub fn rank(&self) -> Option<usize> {
        self.rank
    }

    /// The simulated total cost less the best strategy's, with the interval of that paired difference.
    pub fn behind(&self) -> Option<Estimate> {
        self.behind
    }

    /// The party's figures: exact if they can be, and otherwise as simulated.
    pub(crate) fn best_known(&self) -> Option<PerFigure<Measured>> {
        match &self.exact {
            Some(exact) => Some(exact.party.map(|&value| Measured::exact(value))),
            None => Some(self.simulated.as_ref()?.party),
        }
    }

    pub(crate) fn total_cost(&self) -> Option<f64> {
        Some(self.best_known()?.total_cost.estimate.value)
    }

    /// The exact chance that a want is met in an adventure.
    pub(crate) fn exact_known_rate(&self, id: WantId, adventure: usize) -> Option<f64> {
        Some(self.exact.as_ref()?.timeline[id.member][id.want][adventure])
    }

    pub(crate) fn simulated_known_rate(&self, id: WantId, adventure: usize) -> Option<Estimate> {
        Some(self.simulated.as_ref()?.timeline[id.member][id.want][adventure])
    }
}
