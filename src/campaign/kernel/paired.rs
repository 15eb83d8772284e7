//! Several policies played on the same luck, with their differences taken trial by trial.
//!
//! Each adventure's downtime, teachers and awards are drawn once, and every policy's batch plays
//! them. Most of a trial's luck then cancels out of a difference, whose interval is far narrower
//! than those of the two figures.

use fearless_simd::{Level, Simd, dispatch};

use super::batch::Batch;
use super::draws::AdventureDraws;
use super::lanes::LANES;
use super::scores::{self, Scores};
use super::sums::Sums;
use super::tally::{Sample, StrategyTally};
use crate::campaign::figures::Measured;
use crate::campaign::policy::Policy;
use crate::campaign::streams::CampaignStreams;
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
    /// One or more. Their campaigns may differ in nothing but the rules.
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
    by_gap: Vec<Sums>,
}

impl PairedTrials<'_> {
    /// With a precision, all stop together once every total cost has reached it.
    pub fn run(&self, effort: Effort) -> (PairedTally, Stop) {
        let widest_interval = |tally: &PairedTally| {
            (0..self.policies.len())
                .map(|policy| self.sample(tally, policy).estimate(Figure::TotalCost))
                .filter(|cost| cost.value > 0.0)
                .map(|cost| cost.half_width() / cost.value)
                .fold(0.0, f64::max)
        };
        let played = effort.run(self, Seed::new(self.seed), widest_interval, self.progress);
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
        let value = sample.estimate(gap.figure).value - baseline.estimate(gap.figure).value;

        let mut variance = tally.by_gap[position].variance(tally.trials);
        if gap.figure == Figure::TotalCost {
            variance /= self.common_cost_scale().powi(2);
        }
        let largest_unseen_step = f64::max(
            sample.most_added_by_one_want(gap.figure),
            baseline.most_added_by_one_want(gap.figure),
        );
        let margin = interval::margin_at(z, variance, tally.trials, largest_unseen_step);
        Measured {
            estimate: Estimate {
                value,
                low: value - margin,
                high: value + margin,
            },
            trials_if_all_equal: tally.by_gap[position].trials_if_all_equal(tally.trials),
        }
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

    #[inline(always)]
    fn play<S: Simd>(&self, simd: S, chunk: Chunk, tally: &mut PairedTally) {
        let party = self.policies[0].party;
        let streams = CampaignStreams::new(party.campaign, self.seed);
        let mut draws = AdventureDraws::new(party, &streams);
        let mut batches: Vec<Batch<'_>> = self.policies.iter().copied().map(Batch::new).collect();
        let mut party_scores: Vec<Scores> = vec![scores::zero(); batches.len()];
        let scales: Vec<f64> = self.cost_scales().collect();
        let common_scale = self.common_cost_scale();
        let mut heartbeat = Heartbeat::start(self.progress);
        let steps_per_adventure = LANES * party.want_ids().count() * party.attempts();

        for done in (0..chunk.trials).step_by(LANES) {
            let trials = LANES.min((chunk.trials - done) as usize);
            for batch in &mut batches {
                batch.start(trials);
            }
            for adventure in 0..party.adventures() {
                if batches.iter().all(Batch::is_over) {
                    break;
                }
                draws.roll(chunk.first + done, adventure);
                for batch in &mut batches {
                    heartbeat.count(steps_per_adventure);
                    batch.play(simd, &draws);
                }
            }

            for (policy, scores) in party_scores.iter_mut().enumerate() {
                tally.by_policy[policy].add(&batches[policy], trials, scales[policy], scores);
                if scales[policy] > common_scale {
                    let divisor = (scales[policy] / common_scale) as u64;
                    scores.total_cost = scores.total_cost.map(|cost| cost / divisor);
                }
            }
            for (gap, sums) in self.gaps.iter().zip(&mut tally.by_gap) {
                let scores = &party_scores[gap.policy][gap.figure][..trials];
                let baseline = &party_scores[gap.baseline][gap.figure][..trials];
                let pairs = scores.iter().zip(baseline);
                sums.add(pairs.map(|(&score, &baseline)| score as i64 - baseline as i64));
            }
        }
    }
}

impl Chunked for PairedTrials<'_> {
    type Sums = PairedTally;

    fn chunk_size(&self) -> u64 {
        4096
    }

    fn play_chunk(&self, chunk: Chunk, tally: &mut PairedTally) {
        if tally.trials == 0 {
            let parties = self.policies.iter().map(|policy| policy.party);
            tally.by_policy = parties.map(StrategyTally::blank).collect();
            tally.by_gap = vec![Sums::default(); self.gaps.len()];
        }
        tally.trials += chunk.trials;
        dispatch!(self.level, simd => self.play(simd, chunk, tally));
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
            sums.merge(*other_sums);
        }
    }
}
