//! One setup of a campaign under all its strategies: solved, simulated, checked and ranked.

use fearless_simd::Level;
use rayon::prelude::*;

use super::fate::Fate;
use super::figures::{FIGURES, Measured, PerFigure};
use super::kernel::paired::{Gap, PairedTally, PairedTrials};
use super::party::Party;
use super::policy::Policy;
use super::ranking::Ranking;
use super::solver::exact;
use super::solver::state_space::{StateSpace, TooLarge};
use super::strategy::Strategy;
use crate::engine::interval::{self, Z};
use crate::engine::rounds::{Effort, Stop};
use crate::engine::tolerance;
use crate::learning::figure::{Figure, Status};

pub const DEFAULT_TRIALS: u64 = 100_000;

/// How one setup of a campaign goes under each strategy.
#[derive(Debug, Clone)]
pub struct CampaignOutcome {
    /// By strategy.
    pub fates: Vec<Fate>,
    pub too_large: Option<TooLarge>,
    /// None if nothing was simulated.
    pub played: Option<TrialsPlayed>,
    /// How far the trials stray from the exact figures, if there are both.
    pub surprise: Option<f64>,
    /// `gaps[a][b]` is the simulated total cost of strategy `a`, less that of `b`.
    gaps: Vec<Vec<Option<Measured>>>,
}

/// The trials that each strategy had, and what ended them.
#[derive(Debug, Clone, Copy)]
pub struct TrialsPlayed {
    pub trials: u64,
    pub stop: Stop,
}

/// One setup under two sets of rules, played on the same luck.
pub struct PairedOutcomes {
    pub a: CampaignOutcome,
    pub b: CampaignOutcome,
    /// By strategy: the party's simulated figures under B, less those under A.
    pub changes: Vec<Option<PerFigure<Measured>>>,
}

/// One set of rules while it is worked out.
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
    /// Solves a party of one, and simulates any party if there is an `effort`. The `progress` hears
    /// of the effort's [work](Effort::work) as it is done, and gets a [heartbeat](crate::engine::heartbeat)
    /// in between.
    pub fn of(
        party: &Party<'_>,
        strategies: &[Strategy],
        effort: Option<Effort>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let mut sides = [Side::solved(party, strategies, progress)];
        if let Some(effort) = effort {
            simulate(&mut sides, effort, progress);
        }
        let [side] = sides;
        side.outcome.ranked()
    }

    pub fn is_exact(&self) -> bool {
        self.fates.iter().any(|fate| fate.exact.is_some())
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
        let fates = self.fates.iter().enumerate();
        let costs: Vec<Option<f64>> = fates
            .map(|(strategy, fate)| fate.total_cost().filter(|_| take_part(strategy)))
            .collect();
        Ranking::of(&costs, |strategy, other| {
            self.gap(strategy, other)
                .is_some_and(|gap| gap.estimate.low > 0.0)
        })
    }

    fn ranked(mut self) -> Self {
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
    /// The parties `a` and `b` are of one campaign. The rest is as for [`CampaignOutcome::of`].
    pub fn of(
        a: &Party<'_>,
        b: &Party<'_>,
        strategies: &[Strategy],
        effort: Option<Effort>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let mut sides = [a, b].map(|party| Side::solved(party, strategies, progress));
        let changes = match effort {
            Some(effort) => simulate(&mut sides, effort, progress),
            None => vec![None; strategies.len()],
        };
        let [a, b] = sides.map(|side| side.outcome.ranked());
        Self { a, b, changes }
    }
}

impl<'a> Side<'a> {
    /// With the exact figures, where the party is of one and within the solver's limit.
    fn solved(
        party: &'a Party<'a>,
        strategies: &[Strategy],
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let policies: Vec<_> = strategies
            .par_iter()
            .map(|strategy| Policy::of(party, strategy, progress))
            .collect();
        let spaces = StateSpace::of_party(party, &party.every_session());

        // One at a time, since each takes as much memory as a downtime has states.
        let mut fates = Vec::new();
        for (strategy, policy) in strategies.iter().zip(&policies) {
            let status = policy.as_ref().err().copied().unwrap_or(Status::Ok);
            let mut fate = Fate::without_figures(strategy.label(), status);
            if let (Ok(policy), Ok(spaces)) = (policy, &spaces)
                && party.is_alone()
            {
                fate.exact = Some(exact::figures(policy, &spaces[0].teacher_sets, progress));
            }
            fates.push(fate);
        }
        let outcome = CampaignOutcome {
            fates,
            too_large: spaces.err(),
            played: None,
            surprise: None,
            gaps: vec![vec![None; strategies.len()]; strategies.len()],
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
    if let Some(exact) = &fate.exact {
        let surprise = sums.surprise(policy, exact);
        outcome.surprise = Some(outcome.surprise.map_or(surprise, |most| most.max(surprise)));
    }
    outcome.gaps[strategy][strategy] = Some(Measured::exact(0.0));
}
