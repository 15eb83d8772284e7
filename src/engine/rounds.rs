//! Running a kernel in fixed chunks, so that the threads cannot change the dice.

use std::ops::Range;

use rayon::prelude::*;

use super::interval::Z;
use crate::dice::seed::Seed;
use crate::dice::stream::Stream;
use crate::error::{Error, Result};

pub const MOST_TRIALS: u64 = 10_u64.pow(13);
const MOST_IN_A_RUN: u128 = 10_u128.pow(15);
const DEFAULT_TRIALS: u64 = 1_000_000;
/// The first round towards a precision. Each later one adds an eighth to the trials so far.
const FIRST_ROUND: u64 = 10_000;
/// How many such rounds it takes to reach [`MOST_TRIALS`], rounded up.
const MOST_ROUNDS: u32 = 200;

/// The parts in which progress towards a precision is told.
const PARTS: u64 = 1000;

/// Trials that share one stream of dice.
pub trait Kernel: Sync {
    /// Whole numbers only, so that merging is exact in any order.
    type Tally: Default + Send;

    /// Enough trials to be worth a thread's while. It must not depend on the machine.
    fn chunk_trials(&self) -> u64;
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

/// Trials that can be played a chunk at a time, in any order.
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
    pub precision: Option<f64>,
}

choice! {
    /// What ended a setup's simulation.
    pub enum Stop {
        Precision = "precision",
        Trials = "trials",
    }
}

/// Refuses more trials than one setup may have.
pub fn trials_allowed(trials: u128) -> Result<u64> {
    match trials <= u128::from(MOST_TRIALS) {
        true => Ok(trials as u64),
        false => Err(Error::past_limit(
            "trials per setup",
            trials,
            u128::from(MOST_TRIALS),
        )),
    }
}

impl Effort {
    pub fn new(
        seed: u64,
        trials: Option<u64>,
        precision: Option<f64>,
        setups: usize,
    ) -> Result<Self> {
        let (trials, foreseen) = match (trials, precision) {
            (None, Some(precision)) => {
                let even_chance = ((Z / precision).powi(2) / 4.0) as u128;
                let foreseen = trials_allowed(even_chance)
                    .map_err(|error| error.about("that precision is too fine"))?;
                // A mean that hangs on a very rare event would never settle, so there is always a cap.
                ((40 * foreseen).clamp(10_000_000_000, MOST_TRIALS), foreseen)
            }
            (trials, _) => (
                trials.unwrap_or(DEFAULT_TRIALS),
                trials.unwrap_or(DEFAULT_TRIALS),
            ),
        };
        let in_all = u128::from(foreseen) * setups as u128;
        if in_all > MOST_IN_A_RUN {
            return Err(Error::past_limit(
                "trials in one run",
                in_all,
                MOST_IN_A_RUN,
            ));
        }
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
        self.fixed_trials().unwrap_or(PARTS)
    }

    /// At how many points a setup could stop.
    pub fn looks(&self) -> u32 {
        if self.precision.is_some() {
            MOST_ROUNDS
        } else {
            1
        }
    }

    /// Plays rounds until the `width` of the tally's widest interval is within the precision, or the
    /// trials run out.
    pub fn run<K: Chunked>(
        &self,
        kernel: &K,
        seed: Seed,
        width: impl Fn(&K::Sums) -> f64,
        progress: &(dyn Fn(u64) + Sync),
    ) -> (K::Sums, u64, Stop) {
        let Some(precision) = self.precision else {
            return (
                round(kernel, seed, 0..self.trials, progress),
                self.trials,
                Stop::Trials,
            );
        };
        let (mut tally, mut done, mut told) = (K::Sums::default(), 0, 0);
        while done < self.trials {
            let trials = (done / 8)
                .max(if done == 0 { FIRST_ROUND } else { 1 })
                .min(self.trials - done);
            // A chunk has no progress to report, but it gives the caller a chance to stop the work.
            K::add_up(
                &mut tally,
                &round(kernel, seed, done..done + trials, &|_| progress(0)),
            );
            done += trials;
            // An interval narrows with the root of the trials.
            let width = width(&tally);
            let share = (precision / width)
                .powi(2)
                .max(done as f64 / self.trials as f64)
                .min(1.0);
            let parts = told.max((share * PARTS as f64) as u64);
            progress(parts - std::mem::replace(&mut told, parts));
            if width <= precision {
                return (tally, done, Stop::Precision);
            }
        }
        (tally, done, Stop::Trials)
    }
}

fn round<K: Chunked>(
    kernel: &K,
    seed: Seed,
    numbers: Range<u64>,
    progress: &(dyn Fn(u64) + Sync),
) -> K::Sums {
    let (seed, trials) = (seed.with(numbers.start), numbers.end - numbers.start);
    let size = kernel.chunk_size();
    let chunk = |mut tally, index: u64| {
        let trials = size.min(trials - index * size);
        let first = numbers.start + index * size;
        kernel.play_chunk(
            Chunk {
                seed: seed.with(index),
                first,
                trials,
            },
            &mut tally,
        );
        progress(trials);
        tally
    };
    if trials <= size {
        return chunk(K::Sums::default(), 0);
    }
    (0..trials.div_ceil(size))
        .into_par_iter()
        .fold(K::Sums::default, chunk)
        .reduce(K::Sums::default, |mut tally, other| {
            K::add_up(&mut tally, &other);
            tally
        })
}
