//! Several policies played on the same luck, with their differences taken trial by trial.
//!
//! Each adventure's downtime, teachers and awards are drawn once, and every policy's batch plays
//! them. Most of a trial's luck then cancels out of a difference, whose interval is far narrower
//! than those of the two figures.
//!
//! The policies may be of different campaigns, such as one with a teacher and one without. Each
//! campaign then draws for itself. Dice are named by labels, so whoever is in both gets the same.
//!
//! Look-ahead plays only some of the trials, spread evenly over the batches and first in each. Its
//! difference from another policy is taken over just the trials that both have played.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::batch::Batch;
use super::draws::AdventureDraws;
use super::lanes::LANES;
use super::scores::{self, Scores};
use super::sums::Sums;
use super::tally::{Sample, StrategyTally};
use crate::campaign::figures::Measured;
use crate::campaign::party::Party;
use crate::campaign::policy::{Chooser, Policy};
use crate::campaign::streams::CampaignStreams;
use crate::campaign::trial::Trial;
use crate::dice::seed::Seed;
use crate::engine::heartbeat::Heartbeat;
use crate::engine::interval::{self, Estimate};
use crate::engine::rounds::{Chunk, Chunked, Effort, Stop};
use crate::learning::figure::Figure;

/// A figure of the party under one policy, less the same figure under another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gap {
    pub figure: Figure,
    /// Positions among the [`PairedTrials::policies`].
    pub policy: usize,
    pub baseline: usize,
}

/// What to simulate.
pub struct PairedTrials<'a> {
    /// One or more. Those of one campaign should stand together, to share the work of drawing.
    pub policies: Vec<&'a Policy<'a>>,
    /// The differences to keep sums of.
    pub gaps: Vec<Gap>,
    pub seed: u64,
    /// The vector instructions to use, which change no result.
    pub level: Level,
    /// Hears of the effort's work as it is done, and gets a [`Heartbeat`] in between.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

/// The sums over all the trials so far. It is empty until the first.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct PairedTally {
    pub trials: u64,
    pub by_policy: Vec<StrategyTally>,
    by_gap: Vec<GapTally>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
struct GapTally {
    /// Those that both policies have played.
    trials: u64,
    differences: Sums,
}

/// The trials of some [`PairedTrials`], once it is known how many there are to be.
struct PairedRun<'a> {
    paired: &'a PairedTrials<'a>,
    /// By policy: it plays one trial in so many.
    one_in: Vec<u64>,
}

/// Some policies that stand together and are of one campaign, whatever their rules.
struct CampaignPolicies<'a> {
    /// The first one's.
    party: &'a Party<'a>,
    streams: CampaignStreams,
    /// Their positions among the [`PairedTrials::policies`].
    policies: Range<usize>,
}

/// A policy's batch, with its scores once it is played.
pub(super) struct PolicyBatch<'a> {
    pub batch: Batch<'a>,
    /// How many of the batch's lanes it plays.
    pub trials: usize,
    /// The whole party's, with the total cost at the common scale.
    pub party_scores: Scores,
}

impl PairedTrials<'_> {
    /// With a precision, all stop together once every total cost has reached it.
    pub fn run(&self, effort: Effort) -> (PairedTally, Stop) {
        let policies = self.policies.iter();
        let run = PairedRun {
            paired: self,
            one_in: policies
                .map(|policy| policy.plays_one_trial_in(effort.trials))
                .collect(),
        };
        let widest_interval = |tally: &PairedTally| {
            (0..self.policies.len())
                .map(|policy| self.sample(tally, policy).estimate(Figure::TotalCost))
                .filter(|cost| cost.value > 0.0)
                .map(|cost| cost.half_width() / cost.value)
                .fold(0.0, f64::max)
        };
        let played = effort.run(&run, Seed::new(self.seed), widest_interval, self.progress);
        (played.sums, played.stop)
    }

    /// The gap at this position, with its interval at the normal quantile `z`.
    pub fn measure(&self, tally: &PairedTally, position: usize, z: f64) -> Measured {
        let gap = self.gaps[position];
        if self.policies[gap.policy].is_same_as(self.policies[gap.baseline]) {
            return Measured::exact(0.0);
        }
        let sample = self.sample(tally, gap.policy);
        let baseline = self.sample(tally, gap.baseline);
        let GapTally {
            trials,
            differences,
        } = tally.by_gap[position];
        let scale = if gap.figure == Figure::TotalCost {
            self.common_cost_scale()
        } else {
            1.0
        };
        let played_same_trials = tally.by_policy[gap.policy].trials == trials
            && tally.by_policy[gap.baseline].trials == trials;
        // The two means are free of the scale's rounding, but only pair up over the same trials.
        let value = if played_same_trials {
            sample.estimate(gap.figure).value - baseline.estimate(gap.figure).value
        } else {
            differences.mean(trials) / scale
        };
        let variance = differences.variance(trials) / scale.powi(2);
        let largest_unseen_step = f64::max(
            sample.most_added_by_one_want(gap.figure),
            baseline.most_added_by_one_want(gap.figure),
        );
        let margin = interval::margin_at(z, variance, trials, largest_unseen_step);
        Measured {
            estimate: Estimate {
                value,
                low: value - margin,
                high: value + margin,
            },
            trials_if_all_equal: differences.trials_if_all_equal(trials),
        }
    }

    fn by_campaign(&self) -> Vec<CampaignPolicies<'_>> {
        let mut campaigns = Vec::new();
        let mut start = 0;
        for policies in self
            .policies
            .chunk_by(|a, b| a.party.campaign == b.party.campaign)
        {
            let party = policies[0].party;
            campaigns.push(CampaignPolicies {
                party,
                streams: CampaignStreams::new(party.campaign, self.seed),
                policies: start..start + policies.len(),
            });
            start += policies.len();
        }
        campaigns
    }

    fn sample<'a>(&'a self, tally: &'a PairedTally, policy: usize) -> Sample<'a> {
        tally.by_policy[policy].of_party(self.policies[policy])
    }

    fn cost_scales(&self) -> impl Iterator<Item = f64> {
        let policies = self.policies.iter();
        policies.map(|policy| scores::cost_scale(policy.party))
    }

    /// Rules with higher prices may have a smaller scale, and gaps are taken at the smallest.
    fn common_cost_scale(&self) -> f64 {
        self.cost_scales().fold(f64::INFINITY, f64::min)
    }
}

impl PairedRun<'_> {
    #[inline(always)]
    fn play<S: Simd>(&self, simd: S, chunk: Chunk, tally: &mut PairedTally) {
        let paired = self.paired;
        let campaigns = paired.by_campaign();
        let mut all_draws: Vec<AdventureDraws<'_>> = campaigns
            .iter()
            .map(|campaign| AdventureDraws::new(campaign.party, &campaign.streams))
            .collect();
        let mut batches: Vec<PolicyBatch<'_>> = paired
            .policies
            .iter()
            .copied()
            .map(PolicyBatch::new)
            .collect();
        let scales: Vec<f64> = paired.cost_scales().collect();
        let common_scale = paired.common_cost_scale();
        let mut heartbeat = Heartbeat::start(paired.progress);

        for first in (chunk.first..chunk.first + chunk.trials).step_by(LANES) {
            let end = (first + LANES as u64).min(chunk.first + chunk.trials);
            for (played, &one_in) in batches.iter_mut().zip(&self.one_in) {
                // The multiples of `one_in` in `first..end` only say how many trials it plays. Those are
                // the batch's first lanes, so that each has the same luck as a habit's trial.
                played.trials = (end.div_ceil(one_in) - first.div_ceil(one_in)) as usize;
            }
            for (campaign, draws) in campaigns.iter().zip(&mut all_draws) {
                let batches = &mut batches[campaign.policies.clone()];
                draws.roll_opening_awards(first);
                for played in batches.iter_mut() {
                    played.batch.start(played.trials, draws);
                    played.play_look_ahead(&campaign.streams, first, paired.progress);
                }
                play_habits(simd, batches, draws, first, &mut heartbeat);
            }

            for (policy, played) in batches.iter_mut().enumerate() {
                let scores = &mut played.party_scores;
                tally.by_policy[policy].add(&played.batch, played.trials, scales[policy], scores);
                if scales[policy] > common_scale {
                    let divisor = (scales[policy] / common_scale) as u64;
                    scores.total_cost = scores.total_cost.map(|cost| cost / divisor);
                }
            }
            for (gap, sums) in paired.gaps.iter().zip(&mut tally.by_gap) {
                sums.add(gap.figure, &batches[gap.policy], &batches[gap.baseline]);
            }
        }
    }
}

/// Plays the habits among the `batches` to the campaign's end. Lane 0 has the trial `first`. An
/// adventure's luck is rolled once for them all, and only if some batch still misses a want.
#[inline(always)]
pub(super) fn play_habits<S: Simd>(
    simd: S,
    batches: &mut [PolicyBatch<'_>],
    draws: &mut AdventureDraws<'_>,
    first: u64,
    heartbeat: &mut Heartbeat<'_>,
) {
    let party = batches[0].batch.policy.party;
    let steps_per_adventure = LANES * party.want_ids().count() * party.attempts();
    for adventure in 0..party.adventures() {
        let mut is_rolled = false;
        for PolicyBatch { batch, .. } in batches.iter_mut() {
            let Chooser::Habit(habit) = &batch.policy.chooser else {
                continue;
            };
            if batch.is_over() {
                continue;
            }
            if !is_rolled {
                draws.roll(first, adventure);
                is_rolled = true;
            }
            heartbeat.count(steps_per_adventure);
            batch.play(simd, habit, draws);
        }
        if !is_rolled {
            return;
        }
    }
}

impl<'a> PolicyBatch<'a> {
    pub fn new(policy: &'a Policy<'a>) -> Self {
        Self {
            batch: Batch::new(policy),
            trials: 0,
            party_scores: scores::zero(),
        }
    }

    /// Plays its trials from the `first` on, unless it is a habit.
    pub fn play_look_ahead(
        &mut self,
        streams: &CampaignStreams,
        first: u64,
        progress: &dyn Fn(u64),
    ) {
        let policy = self.batch.policy;
        if matches!(policy.chooser, Chooser::Habit(_)) {
            return;
        }
        for lane in 0..self.trials {
            let mut trial = Trial::new(policy, streams, first + lane as u64);
            trial.play_to_the_end(|| progress(0));
            self.batch.record_trial(lane, &trial);
        }
    }
}

impl GapTally {
    /// Adds a `figure` of one finished batch, less that of the `baseline`'s.
    #[inline(always)]
    fn add(&mut self, figure: Figure, batch: &PolicyBatch<'_>, baseline: &PolicyBatch<'_>) {
        let trials = batch.trials.min(baseline.trials);
        let scores = batch.party_scores[figure][..trials].iter();
        let pairs = scores.zip(&baseline.party_scores[figure]);
        self.trials += trials as u64;
        self.differences
            .add(pairs.map(|(&score, &baseline)| score as i64 - baseline as i64));
    }
}

impl Chunked for PairedRun<'_> {
    type Sums = PairedTally;

    fn chunk_size(&self) -> u64 {
        4096
    }

    fn play_chunk(&self, chunk: Chunk, tally: &mut PairedTally) {
        if tally.trials == 0 {
            let parties = self.paired.policies.iter().map(|policy| policy.party);
            tally.by_policy = parties.map(StrategyTally::blank).collect();
            tally.by_gap = vec![GapTally::default(); self.paired.gaps.len()];
        }
        tally.trials += chunk.trials;
        dispatch!(self.paired.level, simd => self.play(simd, chunk, tally));
    }

    fn add_up(tally: &mut PairedTally, other: &PairedTally) {
        if tally.trials == 0 {
            tally.clone_from(other);
            return;
        }
        tally.trials += other.trials;
        for (sums, other_sums) in tally.by_policy.iter_mut().zip(&other.by_policy) {
            sums.merge(other_sums);
        }
        for (sums, other_sums) in tally.by_gap.iter_mut().zip(&other.by_gap) {
            sums.trials += other_sums.trials;
            sums.differences.merge(other_sums.differences);
        }
    }
}
