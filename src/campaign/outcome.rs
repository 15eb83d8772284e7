//! One setup of a campaign under all its strategies: solved, simulated, checked and ranked.

use fearless_simd::Level;

use super::fate::Fate;
use super::figures::{FIGURES, Measured, PerFigure};
use super::kernel::paired::{Gap, PairedTally, PairedTrials};
use super::party::Party;
use super::policy::Policy;
use super::ranking::Ranking;
pub use super::solved_side::Contest;
use super::solved_side::SolvedSide;
use super::strategy::Strategy;
use crate::engine::interval::{self, Z};
use crate::engine::rounds::{Effort, Stop};
use crate::engine::tolerance;
use crate::learning::figure::{Figure, Status};

/// How one setup of a campaign goes under each strategy.
#[derive(Debug, Clone)]
pub struct CampaignOutcome {
    /// By strategy.
    pub fates: Vec<Fate>,
    /// None if nothing was simulated.
    pub played: Option<TrialsPlayed>,
    /// How far the trials stray from the exact figures, if there are both.
    pub surprise: Option<f64>,
    /// `gaps[a][b]` is the simulated total cost of strategy `a`, less that of `b`.
    gaps: Vec<Vec<Option<Measured>>>,
}

/// The trials that each habit had, and what ended them. [Look-ahead](Fate::trials) may have had fewer.
#[derive(Debug, Clone, Copy)]
pub struct TrialsPlayed {
    pub trials: u64,
    pub stop: Stop,
}

/// Two setups, or one under two sets of rules, played on the same luck.
pub struct PairedOutcomes {
    pub a: CampaignOutcome,
    pub b: CampaignOutcome,
    /// By strategy: the party's simulated figures under B, less those under A.
    pub changes: Vec<Option<PerFigure<Measured>>>,
}

/// One party while it is worked out.
struct Side<'a> {
    /// By strategy: its policy, or why it cannot be played.
    policies: Vec<Result<Policy<'a>, Status>>,
    outcome: CampaignOutcome,
}

/// Whose a policy in a simulation is.
#[derive(Clone, Copy)]
struct PolicyOwner {
    side: usize,
    strategy: usize,
}

impl CampaignOutcome {
    /// Solves a party that is small enough, and simulates any party if there is an `effort`. The
    /// `progress` hears of the effort's [work](Effort::work) as it is done, and gets a
    /// [heartbeat](crate::engine::heartbeat) in between.
    pub fn of(
        party: &Party<'_>,
        strategies: &[Strategy],
        effort: Option<Effort>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let prepare = if effort.is_some() {
            Policy::of
        } else {
            Policy::to_solve
        };
        let side = SolvedSide::of(Contest { party, strategies }, prepare, progress);
        Self::of_solved(side, effort, progress)
    }

    /// The same as [`Self::of`], for a `party` that differs from this outcome's only in its waiting
    /// costs. It is quicker, since it solves only what they can change.
    pub fn with_other_wait_costs(
        &self,
        party: &Party<'_>,
        strategies: &[Strategy],
        effort: Option<Effort>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let contest = Contest { party, strategies };
        let side = SolvedSide::from_original(&self.fates, contest, effort.is_some(), progress);
        Self::of_solved(side, effort, progress)
    }

    fn of_solved(
        side: SolvedSide<'_>,
        effort: Option<Effort>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let mut sides = [Side::from(side)];
        if let Some(effort) = effort {
            simulate(&mut sides, effort, progress);
        }
        let [side] = sides;
        side.outcome.ranked()
    }

    /// Every strategy that has figures has exact ones, and there is one.
    pub fn is_exact(&self) -> bool {
        let mut fates = self.fates.iter();
        fates.clone().any(|fate| fate.exact.is_some())
            && fates.all(|fate| fate.exact.is_some() || fate.simulated.is_none())
    }

    /// No strategy has figures, since none could be solved and nothing was simulated.
    pub fn is_past_the_solver(&self) -> bool {
        !self.is_exact()
            && self
                .fates
                .iter()
                .any(|fate| fate.status == Status::TooLarge)
    }

    /// One strategy's total cost less another's: exact if it can be, and otherwise as simulated.
    pub fn gap(&self, strategy: usize, baseline: usize) -> Option<Measured> {
        match self.exact_gap(strategy, baseline) {
            Some(gap) => Some(Measured::exact(gap)),
            None => self.simulated_gap(strategy, baseline),
        }
    }

    pub fn exact_gap(&self, strategy: usize, baseline: usize) -> Option<f64> {
        let cost = |strategy: usize| self.fates[strategy].exact(Figure::TotalCost);
        Some(tolerance::difference(cost(strategy)?, cost(baseline)?))
    }

    pub fn simulated_gap(&self, strategy: usize, baseline: usize) -> Option<Measured> {
        self.gaps[strategy][baseline]
    }

    /// Ranks the strategies that `take_part` and have figures. None if there are none.
    pub fn ranking(&self, take_part: impl Fn(usize) -> bool) -> Option<Ranking> {
        let strategies = 0..self.fates.len();
        let mut costs: Vec<Option<f64>> = strategies
            .clone()
            .map(|strategy| {
                self.fates[strategy]
                    .total_cost()
                    .filter(|_| take_part(strategy))
            })
            .collect();
        // A cost from fewer trials has other luck in it, so it is placed by its paired gap instead.
        let has_fewer_trials = |&strategy: &usize| {
            let fate = &self.fates[strategy];
            fate.exact.is_none()
                && self
                    .played
                    .is_some_and(|played| fate.trials < played.trials)
        };
        let others = strategies
            .clone()
            .filter(|strategy| !has_fewer_trials(strategy));
        let cheapest = others
            .filter_map(|strategy| Some((strategy, costs[strategy]?)))
            .min_by(|(_, a), (_, b)| a.total_cmp(b));
        if let Some((cheapest, least_cost)) = cheapest {
            for strategy in strategies.filter(has_fewer_trials) {
                let gap = costs[strategy].and(self.gap(strategy, cheapest));
                costs[strategy] = gap.map(|gap| least_cost + gap.estimate.value);
            }
        }
        Ranking::of(&costs, |strategy, other| {
            self.gap(strategy, other)
                .is_some_and(|gap| gap.estimate.low > 0.0)
        })
    }

    fn ranked(mut self) -> Self {
        for fate in &mut self.fates {
            if fate.status == Status::Ok && fate.best_known().is_none() {
                fate.status = Status::TooLarge;
            }
        }
        if let Some(ranking) = self.ranking(|_| true) {
            for (strategy, fate) in self.fates.iter_mut().enumerate() {
                fate.rank = ranking.ranks[strategy];
                fate.behind = self.gaps[strategy][ranking.best].map(|gap| gap.estimate);
            }
        }
        self
    }
}

impl PairedOutcomes {
    /// Solves and simulates both, even where they have exact figures.
    #[cfg(test)]
    pub fn of(
        a: &Party<'_>,
        b: &Party<'_>,
        strategies: &[Strategy],
        effort: Option<Effort>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let sides = [a, b].map(|party| {
            SolvedSide::of(Contest { party, strategies }, Policy::of, progress).into()
        });
        Self::of_solved(sides, effort, progress)
    }

    /// Both have as many strategies, and those at one position are set against each other. Nothing is
    /// simulated where both have exact figures throughout. The rest is as for [`CampaignOutcome::of`].
    pub fn exact_if_possible(
        a: Contest<'_>,
        b: Contest<'_>,
        effort: Effort,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let sides = [a, b].map(|side| Side::from(SolvedSide::of(side, Policy::of, progress)));
        let mut fates = sides.iter().flat_map(|side| &side.outcome.fates);
        let needs_trials = fates.any(|fate| fate.status == Status::Ok && fate.exact.is_none());
        Self::of_solved(sides, needs_trials.then_some(effort), progress)
    }

    fn of_solved(
        mut sides: [Side<'_>; 2],
        effort: Option<Effort>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let changes = match effort {
            Some(effort) => simulate(&mut sides, effort, progress),
            None => vec![None; sides[0].policies.len()],
        };
        let [a, b] = sides.map(|side| side.outcome.ranked());
        Self { a, b, changes }
    }
}

impl<'a> From<SolvedSide<'a>> for Side<'a> {
    fn from(SolvedSide { policies, fates }: SolvedSide<'a>) -> Self {
        let outcome = CampaignOutcome {
            gaps: vec![vec![None; fates.len()]; fates.len()],
            fates,
            played: None,
            surprise: None,
        };
        Self { policies, outcome }
    }
}

/// Plays every side's policies together, and adds what is found to the sides' outcomes. Returns, by
/// strategy, the second side's figures less the first's.
fn simulate(
    sides: &mut [Side<'_>],
    effort: Effort,
    progress: &(dyn Fn(u64) + Sync),
) -> Vec<Option<PerFigure<Measured>>> {
    let mut changes = vec![None; sides[0].policies.len()];
    let mut owners = Vec::new();
    let mut policies = Vec::new();
    let mut outcomes = Vec::new();
    for (position, side) in sides.iter_mut().enumerate() {
        for (strategy, policy) in side.policies.iter().enumerate() {
            let Ok(policy) = policy else { continue };
            policies.push(policy);
            owners.push(PolicyOwner {
                side: position,
                strategy,
            });
        }
        outcomes.push(&mut side.outcome);
    }
    if owners.is_empty() {
        progress(effort.work());
        return changes;
    }

    let paired = PairedTrials {
        policies,
        gaps: gaps_between(&owners),
        seed: effort.seed,
        level: Level::new(),
        progress,
    };
    let (tally, stop) = paired.run(effort);

    for (position, owner) in owners.iter().enumerate() {
        let outcome = &mut *outcomes[owner.side];
        outcome.played = Some(TrialsPlayed {
            trials: tally.trials,
            stop,
        });
        add_figures(outcome, owner.strategy, &paired, &tally, position);
    }
    for (position, gap) in paired.gaps.iter().enumerate() {
        let PolicyOwner { side, strategy } = owners[gap.policy];
        let baseline = owners[gap.baseline].strategy;
        if strategy == baseline {
            let change = changes[strategy]
                .get_or_insert_with(|| PerFigure::from_fn(|_| Measured::exact(0.0)));
            change[gap.figure] = paired.measure(&tally, position, Z);
        } else {
            // The ranking rests on all of a side's gaps, so their intervals must hold together.
            let rivals = owners.iter().filter(|rival| rival.side == side).count();
            let z = interval::quantile_for_pairs(rivals);
            let measured = paired.measure(&tally, position, z);
            let gaps = &mut outcomes[side].gaps;
            gaps[strategy][baseline] = Some(measured);
            // Not negated, which would make a gap of 0 print as "-0".
            let estimate = measured.estimate.map(|gap| 0.0 - gap);
            gaps[baseline][strategy] = Some(Measured {
                estimate,
                ..measured
            });
        }
    }
    changes
}

/// The total cost between any two strategies of one side, and every figure of one strategy between
/// the sides.
fn gaps_between(owners: &[PolicyOwner]) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for (policy, owner) in owners.iter().enumerate() {
        for (baseline, earlier) in owners[..policy].iter().enumerate() {
            let figures: &[Figure] = if owner.strategy == earlier.strategy {
                &FIGURES
            } else if owner.side == earlier.side {
                &[Figure::TotalCost]
            } else {
                &[]
            };
            gaps.extend(figures.iter().map(|&figure| Gap {
                figure,
                policy,
                baseline,
            }));
        }
    }
    gaps
}

/// Gives a `strategy` the figures of the policy at this `position`, and holds them against the
/// exact ones.
fn add_figures(
    outcome: &mut CampaignOutcome,
    strategy: usize,
    paired: &PairedTrials<'_>,
    tally: &PairedTally,
    position: usize,
) {
    let policy = paired.policies[position];
    let sums = &tally.by_policy[position];
    let fate = &mut outcome.fates[strategy];
    fate.simulated = Some(sums.figures(policy));
    fate.trials = sums.trials;
    if let Some(exact) = &fate.exact {
        let surprise = sums.surprise(policy, exact);
        outcome.surprise = Some(outcome.surprise.map_or(surprise, |most| most.max(surprise)));
    }
    outcome.gaps[strategy][strategy] = Some(Measured::exact(0.0));
}
