//! Strategies played on the same luck, with their differences taken trial by trial.

use fearless_simd::{Level, Simd, dispatch};

use super::batch::Batch;
use super::lanes::LANES;
use super::tally::{self, Scores, StrategyTally, Sums};
use crate::campaign::figures::TOTAL_COST;
use crate::campaign::policy::Policy;
use crate::campaign::streams::CampaignStreams;
use crate::dice::seed::Seed;
use crate::engine::interval::{self, Estimate};
use crate::engine::rounds::{Chunk, Chunked, Effort, Stop};

/// One figure of one player, less that of another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gap {
    pub figure: usize,
    pub policies: [usize; 2],
}

pub struct PairedTrials<'a> {
    /// One or more. Their campaigns may differ in nothing but the rules.
    pub policies: Vec<&'a Policy<'a>>,
    pub gaps: Vec<Gap>,
    pub seed: u64,
    pub level: Level,
}

#[derive(Debug, Default, PartialEq)]
pub struct PairedTally {
    pub trials: u64,
    /// By player.
    pub records: Vec<StrategyTally>,
    gaps: Vec<Sums>,
}

impl PairedTrials<'_> {
    /// With a precision, all stop once every total cost has reached it.
    pub fn run(&self, effort: Effort, progress: &(dyn Fn(u64) + Sync)) -> (PairedTally, Stop) {
        let width = |tally: &PairedTally| {
            let costs = self
                .policies
                .iter()
                .zip(&tally.records)
                .map(|(policy, record)| record.of_party(policy, TOTAL_COST, tally.trials));
            costs
                .filter(|cost| cost.value > 0.0)
                .map(|cost| cost.half_width() / cost.value)
                .fold(0.0, f64::max)
        };
        let (tally, _, stop) = effort.run(self, Seed::new(self.seed), width, progress);
        (tally, stop)
    }

    /// One of the gaps, with its interval at the normal quantile `z`.
    pub fn estimate(&self, tally: &PairedTally, gap: usize, z: f64) -> Estimate {
        let Gap { figure, policies } = self.gaps[gap];
        let [this, other] = policies.map(|policy| (self.policies[policy], &tally.records[policy]));
        if this.0.is_same_as(other.0) {
            return Estimate::fixed(0.0);
        }
        let [own, less] = [this, other]
            .map(|(policy, record)| record.of_party(policy, figure, tally.trials).value);
        let unit = if figure == TOTAL_COST {
            self.gap_parts()
        } else {
            1.0
        };
        let reach = this
            .1
            .reach(this.0, figure)
            .max(other.1.reach(other.0, figure));
        let margin = interval::margin_at(
            z,
            tally.gaps[gap].variance(tally.trials) / (unit * unit),
            tally.trials,
            reach,
        );
        Estimate {
            value: own - less,
            low: own - less - margin,
            high: own - less + margin,
        }
    }

    /// Dearer rules may count in coarser parts, and a gap is taken in the coarsest.
    fn gap_parts(&self) -> f64 {
        self.policies
            .iter()
            .map(|policy| tally::parts(policy.party))
            .fold(f64::INFINITY, f64::min)
    }

    #[inline(always)]
    fn play<S: Simd>(&self, simd: S, chunk: Chunk, tally: &mut PairedTally) {
        let party = self.policies[0].party;
        let streams = CampaignStreams::new(party.campaign, self.seed);
        let (mut luck, mut batches) = (
            streams.blank(),
            Vec::from_iter(self.policies.iter().map(|policy| Batch::new(policy))),
        );
        let mut scores: Vec<Scores> = vec![[[0; LANES]; 8]; batches.len()];
        let (parts, coarsest) = (
            Vec::from_iter(
                self.policies
                    .iter()
                    .map(|policy| tally::parts(policy.party)),
            ),
            self.gap_parts(),
        );
        for done in (0..chunk.trials).step_by(LANES) {
            let lanes = LANES.min((chunk.trials - done) as usize);
            for batch in &mut batches {
                batch.start(lanes);
            }
            for adventure in 0..party.adventures() {
                if batches.iter().all(Batch::is_over) {
                    break;
                }
                streams.draw(chunk.first + done, adventure, &mut luck);
                for batch in &mut batches {
                    batch.play(simd, &streams, &luck, &mut ());
                }
            }
            for (policy, scores) in scores.iter_mut().enumerate() {
                tally.records[policy].add(&batches[policy], lanes, parts[policy], scores);
                if parts[policy] > coarsest {
                    scores[TOTAL_COST] =
                        scores[TOTAL_COST].map(|cost| cost / (parts[policy] / coarsest) as u64);
                }
            }
            for (gap, sums) in self.gaps.iter().zip(&mut tally.gaps) {
                let [this, other] = gap
                    .policies
                    .map(|policy| &scores[policy][gap.figure][..lanes]);
                sums.add(
                    this.iter()
                        .zip(other)
                        .map(|(&this, &other)| this as i64 - other as i64),
                );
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
            tally.records = self
                .policies
                .iter()
                .map(|policy| StrategyTally::blank(policy.party))
                .collect();
            tally.gaps = vec![Sums::default(); self.gaps.len()];
        }
        tally.trials += chunk.trials;
        dispatch!(self.level, simd => self.play(simd, chunk, tally));
    }

    fn add_up(tally: &mut PairedTally, other: &PairedTally) {
        if tally.trials == 0 {
            (tally.records, tally.gaps) = (other.records.clone(), other.gaps.clone());
        } else {
            tally
                .records
                .iter_mut()
                .zip(&other.records)
                .for_each(|(own, other)| own.merge(other));
            tally
                .gaps
                .iter_mut()
                .zip(&other.gaps)
                .for_each(|(own, other)| own.merge(*other));
        }
        tally.trials += other.trials;
    }
}
