//! One setup, as a request gives it.

use crate::error::Result;
use crate::input::form::Value;
use crate::learning::key::Key;
use crate::learning::setup::{Setup, StudyKind};
use crate::rules::Rules;

pub struct SetupKeys {
    pub kind: StudyKind,
    /// The keys that were given. The others keep their defaults.
    pub given: Vec<(&'static Key, Value)>,
    /// The house rows of the chart that apply, in training.
    pub house: Vec<String>,
}

impl SetupKeys {
    pub(super) fn setup(&self, rules: &Rules) -> Result<Setup> {
        let mut setup = self.kind.default_setup();
        for &(key, value) in &self.given {
            setup.set(key, value);
        }
        if let Setup::Training(training) = &mut setup {
            training.house.clone_from(&self.house);
        }
        setup.complete(rules)?;
        Ok(setup)
    }
}
