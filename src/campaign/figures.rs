//! What a campaign measures.

use super::party::{Party, Want};
use crate::learning::figure::Figure;

pub const FIGURES: [Figure; 8] = [
    Figure::SkillsLearned,
    Figure::SkillsTaught,
    Figure::LearnedRate,
    Figure::Cost,
    Figure::EventualCost,
    Figure::AdventuresWaited,
    Figure::TotalCost,
    Figure::DaysSpent,
];
pub const LEARNED_RATE: usize = 2;
pub const EVENTUAL_COST: usize = 4;
pub const TOTAL_COST: usize = 6;

/// In the order of [`FIGURES`].
pub type Row<T> = [T; FIGURES.len()];

pub fn position(figure: Figure) -> Option<usize> {
    FIGURES.iter().position(|&own| own == figure)
}

/// One strategy's figures: exact numbers, or estimates.
#[derive(Debug, Clone)]
pub struct StrategyFigures<T> {
    pub party: Row<T>,
    pub characters: Vec<Row<T>>,
    /// By character, want and adventure: the chance of having the skill in it.
    pub timeline: Vec<Vec<Vec<T>>>,
}

impl Party<'_> {
    /// The most that one want can add to each figure, where no session is longer than `longest`.
    pub fn stakes(&self, want: &Want, longest: u32) -> Row<f64> {
        let (price, adventures) = (f64::from(want.price.dearest()), self.adventures() as f64);
        let days = (longest * self.attempts() as u32).min(self.campaign.downtime.most());
        [
            1.0,
            (longest > 0).into(),
            1.0,
            price,
            price,
            adventures,
            price + want.wait_cost * adventures,
            adventures * f64::from(days),
        ]
    }
}
