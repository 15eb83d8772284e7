//! How many trials a study of any kind has played, and how far they fell from its exact figures.

use crate::engine::rounds::Stop;

/// What the self-check needs to know of a study's simulation.
#[derive(Debug, Clone, Copy, Default)]
pub struct TrialCounts {
    /// The setups whose trials were held against exact figures.
    pub checked_setups: usize,
    pub checked_trials: u128,
    /// The trials of the setups that have no exact figures.
    pub unchecked_trials: u128,
    /// How many setups stopped because they had played all their trials.
    pub capped: usize,
    /// The largest among the setups. None if none was checked.
    pub surprise: Option<Surprise>,
}

/// How far one setup's trials fell from its exact odds.
#[derive(Debug, Clone, Copy)]
pub struct Surprise {
    pub setup: usize,
    /// On the scale of [`bounds`](crate::engine::bounds): the larger, the less likely by chance.
    pub size: f64,
}

impl TrialCounts {
    /// Counts one simulated setup. It has a `surprise` if it has exact figures to be held against.
    pub fn add(&mut self, setup: usize, trials: u128, stop: Stop, surprise: Option<f64>) {
        self.capped += usize::from(stop == Stop::Trials);
        match surprise {
            Some(size) => {
                self.checked_setups += 1;
                self.checked_trials += trials;
                self.keep_if_largest(Surprise { setup, size });
            }
            None => self.unchecked_trials += trials,
        }
    }

    /// Takes in the counts of some `later` setups.
    pub fn merge(&mut self, later: Self) {
        self.checked_setups += later.checked_setups;
        self.checked_trials += later.checked_trials;
        self.unchecked_trials += later.unchecked_trials;
        self.capped += later.capped;
        if let Some(surprise) = later.surprise {
            self.keep_if_largest(surprise);
        }
    }

    fn keep_if_largest(&mut self, surprise: Surprise) {
        let is_larger = |largest: Surprise| surprise.size.total_cmp(&largest.size).is_ge();
        if self.surprise.is_none_or(is_larger) {
            self.surprise = Some(surprise);
        }
    }
}
