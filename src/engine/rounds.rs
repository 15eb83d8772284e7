//! Running a simulation in fixed chunks, so that the threads cannot change the dice.
//!
//! The trials are cut into *chunks*, whose size depends only on the setup. Each chunk has its own
//! seed and counts into whole numbers, so any thread may play it and the sums merge exactly in any
//! order.
//!
//! With a number of trials, all the chunks make one *round*. With a precision, rounds go on until
//! the intervals are narrow enough. Each adds an eighth to the trials so far, so the run goes at
//! most that far past what it needed, and it stops at the same place on every machine.

use std::ops::Range;

use rayon::prelude::*;

use super::interval::Z;
use crate::dice::seed::Seed;
use crate::dice::stream::Stream;
use crate::error::{Error, Result};

/// The limit on one setup's trials.
pub const MOST_TRIALS: u64 = 10_u64.pow(13);
const MOST_TRIALS_IN_A_RUN: u128 = 10_u128.pow(15);
const DEFAULT_TRIALS: u64 = 1_000_000;
/// The trials in the first round towards a precision.
const FIRST_ROUND: u64 = 10_000;
/// How many such rounds it takes to reach [`MOST_TRIALS`], rounded up.
const MOST_ROUNDS: u32 = 200;
/// The trials towards a precision are not known beforehand, so progress is told in thousandths.
const PROGRESS_PARTS: u64 = 1000;

/// The fast way to play a study's trials: many at once, from one stream of dice.
pub trait Kernel: Sync {
    /// Whole numbers only, so that merging is exact in any order.
    type Tally: Default + Send;

    /// Enough trials to be worth a thread's while. It must not depend on the machine.
    fn chunk_trials(&self) -> u64;
    /// Plays so many `trials`, and adds them to the `tally`.
    fn play(&self, stream: &mut Stream, trials: u64, tally: &mut Self::Tally);
    fn merge(tally: &mut Self::Tally, other: &Self::Tally);
}

/// Some trials in a row.
#[derive(Clone, Copy)]
pub struct Chunk {
    /// For a stream of the chunk's own.
    pub seed: Seed,
    /// The number of its first trial, from 0.
    pub first: u64,
    pub trials: u64,
}

/// Trials that can be played a chunk at a time, in any order. Every [`Kernel`] can be. So can a
/// campaign, which draws its dice by the number of the trial and needs no stream.
pub trait Chunked: Sync {
    type Sums: Default + Send;

    fn chunk_size(&self) -> u64;

    fn play_chunk(&self, chunk: Chunk, sums: &mut Self::Sums);

    fn add_up(sums: &mut Self::Sums, other: &Self::Sums);
}

impl<K: Kernel> Chunked for K {
    type Sums = K::Tally;

    fn chunk_size(&self) -> u64 {
        self.chunk_trials()
    }

    fn play_chunk(&self, chunk: Chunk, tally: &mut K::Tally) {
        self.play(&mut Stream::new(chunk.seed), chunk.trials, tally);
    }

    fn add_up(tally: &mut K::Tally, other: &K::Tally) {
        K::merge(tally, other);
    }
}

/// How much to simulate for each setup.
#[derive(Debug, Clone, Copy)]
pub struct Effort {
    pub seed: u64,
    /// The trials to run, or with a precision the most to run.
    pub trials: u64,
    /// Half the widest interval allowed: in points for a rate, and as a share of a mean. 0.001 is
    /// 0.1%.
    pub precision: Option<f64>,
}

choice! {
    /// What ended a setup's simulation.
    pub enum Stop {
        Precision = "precision",
        Trials = "trials",
    }
}

/// What all the rounds of one setup came to.
#[derive(Debug, PartialEq)]
pub struct PlayedRounds<Sums> {
    pub sums: Sums,
    pub trials: u64,
    pub stop: Stop,
}

/// Refuses more trials than one setup may have.
pub fn trials_allowed(trials: u128) -> Result<u64> {
    let limit = u128::from(MOST_TRIALS);
    if trials > limit {
        return Err(Error::past_limit("trials per setup", trials, limit));
    }
    Ok(trials as u64)
}

impl Effort {
    /// Fills in the trials if none are given, and refuses a run of `setups` that needs too many.
    pub fn new(
        seed: u64,
        trials: Option<u64>,
        precision: Option<f64>,
        setups: usize,
    ) -> Result<Self> {
        let likely_trials = match (trials, precision) {
            (Some(trials), _) => trials,
            (None, None) => DEFAULT_TRIALS,
            (None, Some(precision)) => {
                // Of all rates, an even chance needs the most trials.
                let for_even_chance = ((Z / precision).powi(2) / 4.0) as u128;
                trials_allowed(for_even_chance)
                    .map_err(|error| error.about("that precision is too fine"))?
            }
        };
        let in_all = u128::from(likely_trials) * setups as u128;
        if in_all > MOST_TRIALS_IN_A_RUN {
            return Err(Error::past_limit(
                "trials in one run",
                in_all,
                MOST_TRIALS_IN_A_RUN,
            ));
        }
        let trials = if trials.is_none() && precision.is_some() {
            // A mean that hangs on a very rare event would never settle, so there is always a cap.
            (40 * likely_trials).clamp(10_000_000_000, MOST_TRIALS)
        } else {
            likely_trials
        };
        Ok(Self {
            seed,
            trials,
            precision,
        })
    }

    /// The trials of every setup, unless a precision decides them.
    pub fn fixed_trials(self) -> Option<u64> {
        self.precision.is_none().then_some(self.trials)
    }

    /// The work that one setup reports in all.
    pub fn work(self) -> u64 {
        self.fixed_trials().unwrap_or(PROGRESS_PARTS)
    }

    /// At how many points a setup could stop. The self-check allows for a false alarm at each.
    pub fn stopping_points(&self) -> u32 {
        if self.precision.is_some() {
            MOST_ROUNDS
        } else {
            1
        }
    }

    /// Plays the trials, or with a precision plays rounds until the `width` of the widest interval
    /// is within it.
    pub fn run<K: Chunked>(
        &self,
        kernel: &K,
        seed: Seed,
        width: impl Fn(&K::Sums) -> f64,
        progress: &(dyn Fn(u64) + Sync),
    ) -> PlayedRounds<K::Sums> {
        let Some(precision) = self.precision else {
            let sums = play_round(kernel, seed, 0..self.trials, progress);
            return PlayedRounds {
                sums,
                trials: self.trials,
                stop: Stop::Trials,
            };
        };
        let mut sums = K::Sums::default();
        let mut played = 0;
        let mut parts_reported = 0;
        while played < self.trials {
            let more = if played == 0 { FIRST_ROUND } else { played / 8 };
            let end = self.trials.min(played + more);
            // A chunk has no progress to report, but it gives the caller a chance to stop the work.
            let round = play_round(kernel, seed, played..end, &|_| progress(0));
            K::add_up(&mut sums, &round);
            played = end;

            // An interval narrows with the square root of the trials.
            let width = width(&sums);
            let towards_precision = (precision / width).powi(2);
            let towards_cap = played as f64 / self.trials as f64;
            let share_done = towards_precision.max(towards_cap).min(1.0);
            let parts_done = parts_reported.max((share_done * PROGRESS_PARTS as f64) as u64);
            progress(parts_done - parts_reported);
            parts_reported = parts_done;

            if width <= precision {
                return PlayedRounds {
                    sums,
                    trials: played,
                    stop: Stop::Precision,
                };
            }
        }
        PlayedRounds {
            sums,
            trials: played,
            stop: Stop::Trials,
        }
    }
}

/// Plays the trials with these `numbers`, and tells `progress` the trials of each chunk.
pub fn play_round<K: Chunked>(
    kernel: &K,
    seed: Seed,
    numbers: Range<u64>,
    progress: &(dyn Fn(u64) + Sync),
) -> K::Sums {
    // After a stop, the other setups of a batch end here, before they roll a die.
    progress(0);
    let round_seed = seed.with(numbers.start);
    let chunk_size = kernel.chunk_size();
    let add_chunk = |mut sums, index: u64| {
        let first = numbers.start + index * chunk_size;
        let chunk = Chunk {
            seed: round_seed.with(index),
            first,
            trials: chunk_size.min(numbers.end - first),
        };
        kernel.play_chunk(chunk, &mut sums);
        progress(chunk.trials);
        sums
    };
    let chunks = (numbers.end - numbers.start).div_ceil(chunk_size);
    if chunks <= 1 {
        // A sweep has many small setups, which are not worth handing to other threads.
        return add_chunk(K::Sums::default(), 0);
    }
    (0..chunks)
        .into_par_iter()
        // Without it, rayon would play every other chunk after a stop has unwound one.
        .panic_fuse()
        .fold(K::Sums::default, add_chunk)
        .reduce(K::Sums::default, |mut sums, other| {
            K::add_up(&mut sums, &other);
            sums
        })
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    /// Counts its trials, a thousand to a chunk.
    struct Counter;

    impl Chunked for Counter {
        type Sums = u64;

        fn chunk_size(&self) -> u64 {
            1000
        }

        fn play_chunk(&self, chunk: Chunk, trials: &mut u64) {
            *trials += chunk.trials;
        }

        fn add_up(trials: &mut u64, other: &u64) {
            *trials += other;
        }
    }

    #[test]
    fn a_round_towards_a_precision_can_be_stopped_after_any_chunk() {
        let effort = Effort::new(1, None, Some(0.01), 1).unwrap();
        let reports = Mutex::new(Vec::new());
        let report = |work| reports.lock().unwrap().push(work);
        let run = effort.run(&Counter, Seed::new(1), |_| 0.01, &report);
        assert_eq!(run.sums, FIRST_ROUND);
        assert_eq!(run.trials, FIRST_ROUND);
        assert_eq!(run.stop, Stop::Precision);

        // One report before the round, and one for each of its ten chunks.
        let mut expected = vec![0; 11];
        expected.push(effort.work());
        assert_eq!(reports.into_inner().unwrap(), expected);
    }
}
