//! The books' rules, read from the default file.

use std::sync::{Arc, LazyLock};

use super::Rules;
use super::chart::Chart;
use super::default_file::default_entries;
use super::percentile::Percentile;
use crate::error::Error;

/// The numbers are written only in the default file, so this starts blank and reads every one.
static BUILT_IN: LazyLock<Rules> = LazyLock::new(|| {
    let mut rules = Rules {
        chart: Chart::blank(),
        per_failure: 0,
        dice: Arc::default(),
        time: Arc::default(),
        prices: Default::default(),
        foreign_factor: 0,
        failed_commitment: 0,
        outstanding_discount: 0,
        outstanding_margin: 0,
        percentile: Percentile::default(),
    };
    for entry in default_entries() {
        rules.read(&entry).expect("the built-in rules are valid");
    }
    rules
});

impl Default for Rules {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl Rules {
    /// Checks what no single key can: that the keys fit together.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.dice.check(&BUILT_IN.dice)?;
        self.dice.check_fit(&BUILT_IN.dice)
    }

    /// Keeps a fitted bonus chart in step with the dice, after a change to `key`.
    pub(super) fn refit_after(&mut self, key: &str) {
        if self.dice.is_fitted && key.starts_with("dice.") {
            Arc::make_mut(&mut self.dice).refit(&BUILT_IN.dice);
        }
    }

    /// Whether the dice are changed while the bonus chart is still the book's.
    pub(crate) fn dice_misfit_the_chart(&self) -> bool {
        self.dice.misfit_the_chart_of(&BUILT_IN.dice)
    }
}
