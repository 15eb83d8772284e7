//! How a scenario is run, as its top lines or the flags say.

use crate::campaign::DEFAULT_TRIALS;
use crate::engine::rounds::{self, Effort};
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::input::csv_style::CsvStyle;
use crate::input::tree::Entry;
use crate::input::{name, typed};
use crate::rules::Rules;

/// The keys that hold for a whole scenario.
pub const TOP_KEYS: [&str; 9] = [
    "format",
    "version",
    "title",
    "trials",
    "seed",
    "precision",
    "exact",
    "csv_style",
    "rules",
];

#[derive(Debug, Clone, Copy, Default)]
pub struct Settings {
    pub trials: Option<u64>,
    pub seed: Option<u64>,
    pub precision: Option<f64>,
    pub exact: Option<bool>,
    pub csv_style: Option<CsvStyle>,
}

impl Settings {
    /// These settings, with `others` where they are silent.
    pub fn over(self, others: Self) -> Self {
        // Asking for trials overrules the other's wish to skip them.
        let simulates = self.trials.is_some() || self.precision.is_some();
        Self {
            trials: self.trials.or(others.trials),
            seed: self.seed.or(others.seed),
            precision: self.precision.or(others.precision),
            exact: self.exact.or(others.exact.filter(|_| !simulates)),
            csv_style: self.csv_style.or(others.csv_style),
        }
    }

    pub fn effort(self, setups: usize) -> Result<Effort> {
        Effort::new(self.seed(), self.trials, self.precision, setups)
    }

    /// A campaign's trials are longer, so by default they are fewer.
    pub fn campaign_effort(self, setups: usize) -> Result<Effort> {
        let mut settings = self;
        if self.trials.is_none() && self.precision.is_none() {
            settings.trials = Some(DEFAULT_TRIALS);
        }
        settings.effort(setups)
    }

    /// The most trials for a target on a campaign. A precision plays no part, since the trials end
    /// when the target is decided.
    pub fn target_trials(self) -> u64 {
        self.trials.unwrap_or(DEFAULT_TRIALS)
    }

    pub fn seed(self) -> u64 {
        self.seed.unwrap_or(1)
    }
}

pub fn trials(text: &str) -> Result<u64> {
    rounds::trials_allowed(typed::count(text)?)
}

/// The case of `T` that the user typed.
pub fn choice<T: Choice>(text: &str) -> Result<T> {
    name::position(text, T::WORDS)
        .map(|index| T::ALL[index])
        .ok_or_else(|| name::unknown("value", text, T::WORDS))
}

/// The error for a key that exists, but cannot stand in a study or a campaign.
pub(super) fn out_of_place(Entry { key, place, .. }: &Entry, rules: &Rules) -> Option<Error> {
    if TOP_KEYS.contains(&key.as_str()) {
        let error = place.error(format!(
            "{key} holds for the whole scenario; move it to the top"
        ));
        return Some(error.ending(", above the first [[ ]] line", ", under Text"));
    }
    rules.written(key).map(|_| {
        let error = place.error(format!(
            "{key} is not one number, so a study cannot set it; "
        ));
        error.ending("put it under [rules]", "set it under Rules")
    })
}
