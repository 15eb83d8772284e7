//! What a campaign measures.

use std::ops::{Index, IndexMut};

use super::party::{Party, Want};
use crate::engine::interval::Estimate;
use crate::learning::figure::Figure;

/// In the order of the CSV columns, and of the fields of [`PerFigure`].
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

/// A value for each of a campaign's [`FIGURES`], about one character or a whole party.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct PerFigure<T> {
    pub skills_learned: T,
    /// The skills that came from a successful session.
    pub skills_taught: T,
    /// The chance to end with every wanted skill.
    pub learned_rate: T,
    /// The possibilities paid.
    pub cost: T,
    /// The `cost`, and the self-taught price of each skill that is still missing at the end.
    pub eventual_cost: T,
    /// The adventures played without a wanted skill, summed over the skills.
    pub adventures_waited: T,
    /// The `eventual_cost`, and the `wait_cost` of each adventure waited.
    pub total_cost: T,
    /// The days in sessions as a student.
    pub days_spent: T,
}

impl<T> PerFigure<T> {
    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(Figure) -> T) -> Self {
        Self {
            skills_learned: value(Figure::SkillsLearned),
            skills_taught: value(Figure::SkillsTaught),
            learned_rate: value(Figure::LearnedRate),
            cost: value(Figure::Cost),
            eventual_cost: value(Figure::EventualCost),
            adventures_waited: value(Figure::AdventuresWaited),
            total_cost: value(Figure::TotalCost),
            days_spent: value(Figure::DaysSpent),
        }
    }

    /// None for a figure that campaigns do not have.
    #[inline(always)]
    pub fn get(&self, figure: Figure) -> Option<&T> {
        match figure {
            Figure::SkillsLearned => Some(&self.skills_learned),
            Figure::SkillsTaught => Some(&self.skills_taught),
            Figure::LearnedRate => Some(&self.learned_rate),
            Figure::Cost => Some(&self.cost),
            Figure::EventualCost => Some(&self.eventual_cost),
            Figure::AdventuresWaited => Some(&self.adventures_waited),
            Figure::TotalCost => Some(&self.total_cost),
            Figure::DaysSpent => Some(&self.days_spent),
            _ => None,
        }
    }

    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> PerFigure<U> {
        PerFigure::from_fn(|figure| change(&self[figure]))
    }
}

/// Panics for a figure that is not one of [`FIGURES`].
impl<T> Index<Figure> for PerFigure<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, figure: Figure) -> &T {
        self.get(figure).expect("a figure of campaigns")
    }
}

impl<T> IndexMut<Figure> for PerFigure<T> {
    #[inline(always)]
    fn index_mut(&mut self, figure: Figure) -> &mut T {
        match figure {
            Figure::SkillsLearned => &mut self.skills_learned,
            Figure::SkillsTaught => &mut self.skills_taught,
            Figure::LearnedRate => &mut self.learned_rate,
            Figure::Cost => &mut self.cost,
            Figure::EventualCost => &mut self.eventual_cost,
            Figure::AdventuresWaited => &mut self.adventures_waited,
            Figure::TotalCost => &mut self.total_cost,
            Figure::DaysSpent => &mut self.days_spent,
            _ => panic!("{figure:?} is no figure of campaigns"),
        }
    }
}

/// A figure as it is known: exactly, or from trials.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Measured {
    /// An exact figure has an interval of no width.
    pub estimate: Estimate,
    /// The number of trials, if every one of them gave the same value.
    pub trials_if_all_equal: Option<u64>,
}

impl Measured {
    pub fn exact(value: f64) -> Self {
        Self {
            estimate: Estimate::fixed(value),
            trials_if_all_equal: None,
        }
    }
}

/// One strategy's figures. Exact ones are plain numbers.
#[derive(Debug, Clone)]
pub struct StrategyFigures<T, Chance = T> {
    pub party: PerFigure<T>,
    pub characters: Vec<PerFigure<T>>,
    /// `timeline[member][want][adventure]` is the chance of having that skill in that adventure.
    pub timeline: Vec<Vec<Vec<Chance>>>,
    /// `waits[member][want]` is the mean number of adventures played without that skill.
    pub waits: Vec<Vec<f64>>,
}

impl StrategyFigures<f64> {
    /// Sets the total costs, which alone depend on the waiting costs, to those of this `party`.
    pub fn charge_for_waiting(&mut self, party: &Party<'_>) {
        for (member, figures) in self.characters.iter_mut().enumerate() {
            let waits = self.waits[member].iter().zip(&party.wants[member]);
            let waiting: f64 = waits.map(|(waited, want)| waited * want.wait_cost).sum();
            figures.total_cost = figures.eventual_cost + waiting;
        }
        self.party.total_cost = self
            .characters
            .iter()
            .map(|figures| figures.total_cost)
            .sum();
    }
}

pub type SimulatedFigures = StrategyFigures<Measured, Estimate>;

/// The most that one want can add to each figure, if no session has more than `longest_session` days.
pub fn most_added_by(want: &Want, party: &Party<'_>, longest_session: u32) -> PerFigure<f64> {
    let price = want.dearest(party.attempts() * party.adventures()) as f64;
    let adventures = party.adventures() as f64;
    let days_of_attempts = longest_session * party.attempts() as u32;
    let days_per_downtime = days_of_attempts.min(party.campaign.downtime.most());
    PerFigure {
        skills_learned: 1.0,
        skills_taught: if longest_session > 0 { 1.0 } else { 0.0 },
        learned_rate: 1.0,
        cost: price,
        eventual_cost: price,
        adventures_waited: adventures,
        total_cost: price + want.wait_cost * adventures,
        days_spent: adventures * f64::from(days_per_downtime),
    }
}
