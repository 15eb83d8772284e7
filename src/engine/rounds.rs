//! Running a kernel in fixed chunks, so that the threads cannot change the dice.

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

pub trait Kernel: Sync {
    /// Whole numbers only, so that merging is exact in any order.
    type Tally: Default + Send;

    /// Enough trials to be worth a thread's while. It must not depend on the machine.
    fn chunk_trials(&self) -> u64;
    fn play(&self, stream: &mut Stream, trials: u64, tally: &mut Self::Tally);
    fn merge(tally: &mut Self::Tally, other: &Self::Tally);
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
        false => Err(Error::past_limit("trials per setup", trials, u128::from(MOST_TRIALS))),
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
            (trials, _) => (trials.unwrap_or(DEFAULT_TRIALS), trials.unwrap_or(DEFAULT_TRIALS)),
        };
        let in_all = u128::from(foreseen) * setups as u128;
        if in_all > MOST_IN_A_RUN {
            return Err(Error::past_limit("trials in one run", in_all, MOST_IN_A_RUN));
        }
        Ok(Self { seed, trials, precision })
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
        if self.precision.is_some() { MOST_ROUNDS } else { 1 }
    }

    /// Plays rounds until the `width` of the tally's widest interval is within the precision, or the
    /// trials run out.
    pub fn run<K: Kernel>(
        &self,
        kernel: &K,
        seed: Seed,
        width: impl Fn(&K::Tally) -> f64,
        progress: &(dyn Fn(u64) + Sync),
    ) -> (K::Tally, u64, Stop) {
        let Some(precision) = self.precision else {
            return (round(kernel, seed.with(0), self.trials, progress), self.trials, Stop::Trials);
        };
        let (mut tally, mut done, mut told) = (K::Tally::default(), 0, 0);
        while done < self.trials {
            let trials =
                (done / 8).max(if done == 0 { FIRST_ROUND } else { 1 }).min(self.trials - done);
            K::merge(&mut tally, &round(kernel, seed.with(done), trials, &|_| ()));
            done += trials;
            // An interval narrows with the root of the trials.
            let width = width(&tally);
            let share = (precision / width).powi(2).max(done as f64 / self.trials as f64).min(1.0);
            let parts = told.max((share * PARTS as f64) as u64);
            progress(parts - std::mem::replace(&mut told, parts));
            if width <= precision {
                return (tally, done, Stop::Precision);
            }
        }
        (tally, done, Stop::Trials)
    }
}

fn round<K: Kernel>(
    kernel: &K,
    seed: Seed,
    trials: u64,
    progress: &(dyn Fn(u64) + Sync),
) -> K::Tally {
    let size = kernel.chunk_trials();
    let chunk = |mut tally, index: u64| {
        let trials = size.min(trials - index * size);
        kernel.play(&mut Stream::new(seed.with(index)), trials, &mut tally);
        progress(trials);
        tally
    };
    if trials <= size {
        return chunk(K::Tally::default(), 0);
    }
    (0..trials.div_ceil(size)).into_par_iter().fold(K::Tally::default, chunk).reduce(
        K::Tally::default,
        |mut tally, other| {
            K::merge(&mut tally, &other);
            tally
        },
    )
}
