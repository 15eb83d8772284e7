//! Policies of any parties played on the same trials, with sums of their figures' products.
//!
//! A *series* is one figure under one policy, with a value in each trial. The sum of each series, and
//! of the products of each two, give every mean and covariance. From those,
//! [`campaign::joint`](crate::campaign::joint) gets the interval of any weighted sum of the series.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::draws::AdventureDraws;
use super::lanes::LANES;
use super::paired::{PolicyBatch, play_habits};
use super::scores;
use super::tally::StrategyTally;
use crate::campaign::policy::Policy;
use crate::campaign::streams::CampaignStreams;
use crate::dice::seed::Seed;
use crate::engine::heartbeat::Heartbeat;
use crate::engine::rounds::{self, Chunk, Chunked};
use crate::learning::figure::Figure;

/// A figure of the whole party under one policy, which has a value in each trial.
#[derive(Clone, Copy, PartialEq)]
pub struct PolicyFigure {
    /// A position among the [`JointTrials::policies`].
    pub policy: usize,
    pub figure: Figure,
}

/// What to simulate.
pub struct JointTrials<'a> {
    pub policies: Vec<&'a Policy<'a>>,
    pub series: Vec<PolicyFigure>,
    pub seed: u64,
    /// The vector instructions to use, which change no result.
    pub level: Level,
    /// Gets a [`Heartbeat`].
    pub progress: &'a (dyn Fn(u64) + Sync),
}

/// Whole numbers, so that the order in which threads add them up changes nothing.
#[derive(Default, Clone)]
pub struct JointSums {
    pub trials: u64,
    /// By series.
    sums: Vec<u128>,
    /// `products[a][b]`, for each series `b` up to `a`.
    products: Vec<Vec<u128>>,
}

impl<'a> JointTrials<'a> {
    /// The position of a figure's series, which is added unless an equal one is there.
    pub fn series_for(&mut self, policy: &'a Policy<'a>, figure: Figure) -> usize {
        let is_same = |known: &&Policy<'_>| {
            std::ptr::eq(known.party, policy.party) && known.is_same_as(policy)
        };
        let position = self.policies.iter().position(is_same).unwrap_or_else(|| {
            self.policies.push(policy);
            self.policies.len() - 1
        });
        let series = PolicyFigure {
            policy: position,
            figure,
        };
        self.series
            .iter()
            .position(|&known| known == series)
            .unwrap_or_else(|| {
                self.series.push(series);
                self.series.len() - 1
            })
    }

    /// What a series' values are multiplied by, to make them whole.
    pub fn scale(&self, series: PolicyFigure) -> f64 {
        if series.figure == Figure::TotalCost {
            scores::cost_scale(self.policies[series.policy].party)
        } else {
            1.0
        }
    }

    /// Plays the `trials` with these numbers.
    pub fn play(&self, trials: Range<u64>) -> JointSums {
        rounds::play_round(self, Seed::new(self.seed), trials, &|_| (self.progress)(0))
    }

    /// Each series' value in each trial of the `chunk`.
    #[inline(always)]
    fn values<S: Simd>(&self, simd: S, chunk: Chunk) -> Vec<Vec<u64>> {
        let mut values = vec![Vec::new(); self.series.len()];
        let mut heartbeat = Heartbeat::start(self.progress);
        let mut first_policy = 0;
        // Policies of one party share each adventure's draws.
        for policies in self
            .policies
            .chunk_by(|a, b| std::ptr::eq(a.party, b.party))
        {
            let party = policies[0].party;
            let streams = CampaignStreams::new(party.campaign, self.seed);
            let mut draws = AdventureDraws::new(party, &streams);
            let mut batches: Vec<PolicyBatch<'_>> =
                policies.iter().copied().map(PolicyBatch::new).collect();
            let scale = scores::cost_scale(party);
            // Adding a batch to a tally also fills in `party_scores`, which is all that is read here.
            let mut tally = StrategyTally::blank(party);

            for done in (0..chunk.trials).step_by(LANES) {
                let first = chunk.first + done;
                let trials = LANES.min((chunk.trials - done) as usize);
                draws.roll_opening_awards(first);
                for played in &mut batches {
                    played.trials = trials;
                    played.batch.start(trials, &draws);
                    played.play_look_ahead(&streams, first, self.progress);
                }
                play_habits(simd, &mut batches, &mut draws, first, &mut heartbeat);

                for (policy, played) in (first_policy..).zip(&mut batches) {
                    tally.add(&played.batch, trials, scale, &mut played.party_scores);
                    for (series, values) in self.series.iter().zip(&mut values) {
                        if series.policy == policy {
                            values.extend(&played.party_scores[series.figure][..trials]);
                        }
                    }
                }
            }
            first_policy += policies.len();
        }
        values
    }
}

impl Chunked for JointTrials<'_> {
    type Sums = JointSums;

    /// Small, since a tuning drops most edits after a few hundred trials.
    fn chunk_size(&self) -> u64 {
        256
    }

    fn play_chunk(&self, chunk: Chunk, sums: &mut JointSums) {
        if chunk.trials > 0 {
            let values = dispatch!(self.level, simd => self.values(simd, chunk));
            sums.merge(&JointSums::of(&values, chunk.trials));
        }
    }

    fn add_up(sums: &mut JointSums, other: &JointSums) {
        sums.merge(other);
    }
}

impl JointSums {
    /// The `values` are by series, and then by trial.
    fn of(values: &[Vec<u64>], trials: u64) -> Self {
        let mut sums = Self {
            trials,
            ..Self::default()
        };
        for (series, these) in values.iter().enumerate() {
            sums.sums
                .push(these.iter().map(|&value| u128::from(value)).sum());
            let sum_of_products = |others: &Vec<u64>| {
                let pairs = these.iter().zip(others);
                pairs.map(|(&a, &b)| u128::from(a) * u128::from(b)).sum()
            };
            sums.products
                .push(values[..=series].iter().map(sum_of_products).collect());
        }
        sums
    }

    pub fn merge(&mut self, other: &Self) {
        if self.trials == 0 {
            self.clone_from(other);
            return;
        }
        self.trials += other.trials;
        for (sum, more) in self.sums.iter_mut().zip(&other.sums) {
            *sum += more;
        }
        let products = self.products.iter_mut().flatten();
        for (sum, more) in products.zip(other.products.iter().flatten()) {
            *sum += more;
        }
    }

    pub fn mean(&self, series: usize) -> f64 {
        self.sums[series] as f64 / self.trials as f64
    }

    pub fn covariance(&self, a: usize, b: usize) -> f64 {
        let products = self.products[a.max(b)][a.min(b)] as f64;
        (products - self.sums[a] as f64 * self.mean(b)) / (self.trials as f64 - 1.0).max(1.0)
    }
}
