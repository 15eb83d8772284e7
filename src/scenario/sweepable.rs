//! What a kind of study must say of itself to be swept, checked, batched and measured by targets.
//!
//! There are two implementations. [`StudyKind`] stands for every way in which one learner learns one
//! skill, and `CampaignKind` for a party's campaign.

use super::field::{Case, Field, KeyedSetup};
use crate::error::Result;
use crate::input::form::Form;
use crate::learning::figure::Figure;
use crate::learning::key::Key;
use crate::learning::setup::{Setup, StudyKind};
use crate::learning::training::Training;
use crate::rules::Rules;

pub trait Sweepable: Clone + Sync {
    type Setup: KeyedSetup;

    /// The most setups in all of a scenario's studies of this type, and what the limit calls them.
    const MOST_SETUPS: usize;
    const SETUPS_NOUN: &'static str;
    /// How many setups are worth handing to a thread at once.
    const SETUPS_IN_A_BATCH: usize;
    /// One setup may take so much memory that [`Self::memory_share`] must be asked.
    const HAS_LARGE_SETUPS: bool = false;

    fn keys(&self) -> &'static [Key];

    /// Whether `house.NAME` is a key, which applies that row of the chart.
    fn has_house_keys(&self) -> bool;

    /// The figures that a target may be about.
    fn target_figures(&self) -> Vec<Figure>;

    /// A setup with every key at its default.
    fn blank_setup(&self) -> Self::Setup;

    /// Checks that a setup's keys fit together, and fills in those that follow from others.
    fn complete(&self, setup: &mut Self::Setup, rules: &Rules) -> Result<()>;

    /// How much of the memory that may be in use at once it takes to work on a setup, from 0 to 1.
    fn memory_share(&self, _case: &Case<'_, Self::Setup>) -> f64 {
        0.0
    }

    /// The columns that every study of this kind has.
    fn usual_fields(&self, rules: &Rules) -> Vec<Field> {
        let mut fields: Vec<Field> = self.keys().iter().map(Field::Key).collect();
        if self.has_house_keys() {
            fields.extend(rules.chart.house().iter().cloned().map(Field::House));
        }
        fields
    }

    /// The field that a key in its normal spelling names, and the form that its values then take.
    fn find_field(&self, key: &str, rules: &Rules) -> Result<Option<(Field, Form)>> {
        for known in self.keys() {
            if key == known.name() {
                return Ok(Some((Field::Key(known), known.form)));
            }
            // Only a length has another name as a column, and under that it needs no unit.
            if key == known.column {
                return Ok(Some((Field::Key(known), Form::Days)));
            }
        }
        if self.has_house_keys() && key.starts_with("house.") {
            let row = Training::house_row(key, rules)?;
            return Ok(Some((Field::House(row), Form::Flag)));
        }
        let number = rules.number(key);
        Ok(number.map(|rule| (Field::Rule(key.to_owned(), rule.form), rule.form)))
    }

    /// The names to offer when `typed` is none of them.
    fn field_names(&self, typed: &str, rules: &Rules) -> Vec<String> {
        let mut names: Vec<String> = self.usual_fields(rules).iter().map(Field::name).collect();
        if typed.contains('.') {
            names.extend(Field::of_rules(rules).iter().map(Field::name));
        }
        names
    }
}

impl Sweepable for StudyKind {
    type Setup = Setup;

    const MOST_SETUPS: usize = 5_000_000;
    const SETUPS_NOUN: &'static str = "setups";
    const SETUPS_IN_A_BATCH: usize = 4096;

    fn keys(&self) -> &'static [Key] {
        StudyKind::keys(*self)
    }

    fn has_house_keys(&self) -> bool {
        *self == Self::Training
    }

    fn target_figures(&self) -> Vec<Figure> {
        let mut figures: Vec<Figure> = self.figures().collect();
        if *self == Self::Training {
            figures.extend(Figure::PLANNED);
        }
        figures
    }

    fn blank_setup(&self) -> Setup {
        self.default_setup()
    }

    fn complete(&self, setup: &mut Setup, rules: &Rules) -> Result<()> {
        setup.complete(rules)
    }
}
