//! How a party fares under one strategy.

use super::figures::{self, Row, StrategyFigures, TOTAL_COST};
use crate::engine::interval::Estimate;
use crate::learning::figure::{Figure, Status};

/// How a party fares under one strategy. [`Campaign`](super::Campaign) has an example.
#[derive(Debug, Clone)]
pub struct Fate {
    pub(crate) label: String,
    pub(crate) status: Status,
    pub(crate) exact: Option<StrategyFigures<f64>>,
    pub(crate) simulated: Option<StrategyFigures<Estimate>>,
    pub(crate) rank: Option<usize>,
    pub(crate) behind: Option<Estimate>,
}

impl Fate {
    /// The strategy's label.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Only a strategy that is `Ok` has figures.
    pub fn status(&self) -> Status {
        self.status
    }

    /// An exact figure, which only a party of one has.
    pub fn exact(&self, figure: Figure) -> Option<f64> {
        Some(self.exact.as_ref()?.party[figures::position(figure)?])
    }

    /// A simulated figure of the whole party.
    pub fn estimate(&self, figure: Figure) -> Option<Estimate> {
        Some(self.simulated.as_ref()?.party[figures::position(figure)?])
    }

    /// A simulated figure of the character at this position in the party.
    pub fn estimate_for(&self, character: usize, figure: Figure) -> Option<Estimate> {
        Some(self.simulated.as_ref()?.characters.get(character)?[figures::position(figure)?])
    }

    /// 1, and one more for each strategy that is known to have a lower total cost.
    pub fn rank(&self) -> Option<usize> {
        self.rank
    }

    /// The simulated total cost less the leader's, with the interval of that paired difference.
    pub fn behind(&self) -> Option<Estimate> {
        self.behind
    }

    /// The party's figures: exact if they can be, and otherwise as simulated.
    pub(crate) fn best_known(&self) -> Option<Row<Estimate>> {
        let exact = self
            .exact
            .as_ref()
            .map(|exact| exact.party.map(Estimate::fixed));
        exact.or(self.simulated.as_ref().map(|simulated| simulated.party))
    }

    /// The chance that a member has a want in an adventure: as simulated, and exact.
    pub(crate) fn has_skill(
        &self,
        [member, want, adventure]: [usize; 3],
    ) -> (Option<Estimate>, Option<f64>) {
        (
            self.simulated
                .as_ref()
                .map(|own| own.timeline[member][want][adventure]),
            self.exact
                .as_ref()
                .map(|own| own.timeline[member][want][adventure]),
        )
    }

    pub(crate) fn total_cost(&self) -> Option<f64> {
        self.best_known().map(|figures| figures[TOTAL_COST].value)
    }
}
