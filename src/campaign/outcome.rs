//! One setup of a campaign under all its strategies: solved, simulated, checked and ranked.

use fearless_simd::Level;

use rayon::prelude::*;

use super::fate::Fate;
use super::figures::{FIGURES, Row, TOTAL_COST};
use super::kernel::paired::{Gap, PairedTrials};
use super::party::Party;
use super::policy::Policy;
use super::ranking::Ranking;
use super::solver::cost_to_go::{StateSpace, TooLarge};
use super::strategy::Strategy;
use crate::engine::interval::{self, Estimate, Z};
use crate::engine::rounds::{Effort, Stop};
use crate::engine::tolerance;
use crate::learning::figure::Status;

pub const DEFAULT_TRIALS: u64 = 100_000;

#[derive(Debug, Clone)]
pub struct CampaignOutcome {
    /// By strategy.
    pub fates: Vec<Fate>,
    pub too_large: Option<TooLarge>,
    /// The trials of each strategy, and what ended them.
    pub played: Option<(u64, Stop)>,
    /// How far the trials stray from the exact figures, if there are both.
    pub surprise: Option<f64>,
    /// By one strategy and then another: its simulated total cost less the other's.
    gaps: Vec<Vec<Option<Estimate>>>,
}

/// How much to simulate, and who hears of the [work](Effort::work) as it is done.
pub type Simulation<'a> = Option<(Effort, &'a (dyn Fn(u64) + Sync))>;

/// By strategy: the party's simulated figures under one set of rules, less those under another.
pub type Shifts = Vec<Option<Row<Estimate>>>;

type Players<'a> = Vec<Result<Policy<'a>, Status>>;

fn policies<'a>(party: &'a Party<'a>, strategies: &[Strategy]) -> Players<'a> {
    strategies
        .par_iter()
        .map(|strategy| Policy::of(party, strategy))
        .collect()
}

impl CampaignOutcome {
    pub fn of(party: &Party<'_>, strategies: &[Strategy], simulation: Simulation<'_>) -> Self {
        let ([outcome], _) = Self::of_sides([party], strategies, simulation);
        outcome
    }

    /// One campaign under several sets of rules, on the same luck. The shifts are from the first
    /// side to the last.
    pub fn of_sides<const SIDES: usize>(
        parties: [&Party<'_>; SIDES],
        strategies: &[Strategy],
        simulation: Simulation<'_>,
    ) -> ([Self; SIDES], Shifts) {
        let sides = parties.map(|party| policies(party, strategies));
        let mut outcomes =
            std::array::from_fn(|side| Self::solved(parties[side], &sides[side], strategies));
        let shifts = simulation.map_or(vec![None; strategies.len()], |(effort, progress)| {
            simulate(&sides, &mut outcomes, effort, progress)
        });
        outcomes.iter_mut().for_each(Self::rank);
        (outcomes, shifts)
    }

    fn solved(party: &Party<'_>, policies: &Players<'_>, strategies: &[Strategy]) -> Self {
        let grounds = StateSpace::of_party(party, &party.every_session());
        let teacher_sets = grounds
            .as_ref()
            .ok()
            .filter(|_| party.is_alone())
            .map(|(grounds, _)| &grounds[0].teacher_sets);
        // One at a time, since each takes as much memory as a downtime has states.
        let fate = |(policy, strategy): (&Result<Policy<'_>, Status>, &Strategy)| Fate {
            label: strategy.label().to_owned(),
            status: policy.as_ref().err().copied().unwrap_or(Status::Ok),
            exact: policy
                .as_ref()
                .ok()
                .zip(teacher_sets)
                .map(|(policy, teacher_sets)| policy.solve(teacher_sets)),
            simulated: None,
            rank: None,
            behind: None,
        };
        let fates = policies.iter().zip(strategies).map(fate).collect();
        Self {
            fates,
            too_large: grounds.err(),
            played: None,
            surprise: None,
            gaps: vec![vec![None; policies.len()]; policies.len()],
        }
    }

    fn rank(&mut self) {
        let Some(ranking) = self.ranking(|_| true) else {
            return;
        };
        for (strategy, fate) in self.fates.iter_mut().enumerate() {
            (fate.rank, fate.behind) = (ranking.ranks[strategy], self.gaps[strategy][ranking.best]);
        }
    }

    pub fn is_exact(&self) -> bool {
        self.fates.iter().any(|fate| fate.exact.is_some())
    }

    /// One strategy's total cost less another's: exact if it can be, and otherwise as simulated.
    pub fn gap(&self, this: usize, other: usize) -> Option<Estimate> {
        match [this, other].map(|strategy| self.fates[strategy].exact.as_ref()) {
            [Some(this), Some(other)] => Some(Estimate::fixed(tolerance::difference(
                this.party[TOTAL_COST],
                other.party[TOTAL_COST],
            ))),
            _ => self.simulated_gap(this, other),
        }
    }

    pub fn simulated_gap(&self, this: usize, other: usize) -> Option<Estimate> {
        self.gaps[this][other]
    }

    /// Of the strategies that are `among` those wanted, and have figures.
    pub fn ranking(&self, among: impl Fn(usize) -> bool) -> Option<Ranking> {
        let costs: Vec<_> = self
            .fates
            .iter()
            .enumerate()
            .map(|(strategy, fate)| fate.total_cost().filter(|_| among(strategy)))
            .collect();
        Ranking::of(&costs, |this, other| {
            self.gap(this, other).is_some_and(|gap| gap.low > 0.0)
        })
    }
}

fn simulate(
    sides: &[Players<'_>],
    outcomes: &mut [CampaignOutcome],
    effort: Effort,
    progress: &(dyn Fn(u64) + Sync),
) -> Shifts {
    // Each player's side and strategy.
    let seats: Vec<(usize, usize)> = sides
        .iter()
        .enumerate()
        .flat_map(|(side, policies)| {
            (0..policies.len())
                .filter(|&own| policies[own].is_ok())
                .map(move |own| (side, own))
        })
        .collect();
    let mut shifts = vec![None; sides[0].len()];
    if seats.is_empty() {
        progress(effort.work());
        return shifts;
    }
    let pairs = (0..seats.len()).flat_map(|this| (0..this).map(move |other| [this, other]));
    let gaps = pairs.flat_map(|policies| {
        let [(side, strategy), (other_side, other)] = policies.map(|policy| seats[policy]);
        let figures = (0..FIGURES.len())
            .filter(move |&figure| strategy == other || side == other_side && figure == TOTAL_COST);
        figures.map(move |figure| Gap { figure, policies })
    });
    let contest = PairedTrials {
        policies: sides.iter().flatten().flatten().collect(),
        gaps: gaps.collect(),
        seed: effort.seed,
        level: Level::new(),
    };
    let (tally, stop) = contest.run(effort, progress);
    for ((&(side, strategy), policy), record) in
        seats.iter().zip(&contest.policies).zip(&tally.records)
    {
        let outcome = &mut outcomes[side];
        let surprise = outcome.fates[strategy]
            .exact
            .as_ref()
            .map(|exact| record.surprise(policy, tally.trials, exact));
        outcome.surprise = outcome
            .surprise
            .into_iter()
            .chain(surprise)
            .reduce(f64::max);
        outcome.fates[strategy].simulated = Some(record.figures(policy, tally.trials));
        (outcome.played, outcome.gaps[strategy][strategy]) =
            (Some((tally.trials, stop)), Some(Estimate::fixed(0.0)));
    }
    for (number, &Gap { figure, policies }) in contest.gaps.iter().enumerate() {
        let [(side, this), (_, other)] = policies.map(|policy| seats[policy]);
        if this == other {
            shifts[this].get_or_insert([Estimate::fixed(0.0); FIGURES.len()])[figure] =
                contest.estimate(&tally, number, Z);
        } else {
            let gap = contest.estimate(
                &tally,
                number,
                interval::quantile_for_pairs(sides[side].iter().flatten().count()),
            );
            (
                outcomes[side].gaps[this][other],
                outcomes[side].gaps[other][this],
            ) = (Some(gap), Some(gap.map(|gap| 0.0 - gap)));
        }
    }
    shifts
}
