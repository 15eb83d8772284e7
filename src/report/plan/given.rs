//! Which keys a player gave, and which were left at their defaults.

use crate::input::form::Value;
use crate::learning::key::Key;
use crate::plan::pair_advice::PairAdvice;
use crate::report::odds::training::teacher_label;
use crate::scenario::field::Field;
use crate::words;

/// The parts of a request for a plan that the player gave.
pub struct GivenKeys<'a> {
    pub keys: &'a [(&'static Key, Value)],
    pub has_downtime: bool,
}

impl GivenKeys<'_> {
    fn has(&self, column: &str) -> bool {
        self.keys.iter().any(|(key, _)| key.column == column)
    }

    /// Says which defaults were used. A condition that does not apply, such as a distraction, goes
    /// without saying. `None` if there is nothing to say.
    pub(super) fn defaults(&self, pair_advice: &PairAdvice<'_>) -> Option<String> {
        let training = pair_advice.training;
        let mut defaults = Vec::new();
        if !self.has_downtime {
            let downtime = words::length(pair_advice.options.downtime_days);
            defaults.push(format!("{downtime} of downtime"));
        }
        if !self.has("teacher_type") {
            let teacher = teacher_label(training.teacher_type);
            defaults.push(format!("a {teacher} teacher"));
        }
        if !self.has("training_value") {
            defaults.push(format!("Training value {}", training.training_value));
        }
        if !self.has("teacher_adds") {
            let adds = words::plural(training.teacher_adds, "add");
            defaults.push(format!("{adds} in the skill"));
        }
        if !self.has("possibilities") {
            defaults.push("enough possibilities in hand".to_owned());
        }

        let mut sentences = Vec::new();
        if !defaults.is_empty() {
            sentences.push(format!("Defaults used: {}.", words::list(defaults, "and")));
        }
        // This key has sentences of its own, since it sets the price as well as the difficulty.
        if !self.has("unskilled_use") {
            let price = training.price(pair_advice.rules);
            sentences.push(format!(
                "This is for a skill that can be used unskilled, which costs {} taught and {} \
                 self-taught. For any other, add --unskilled-use penalty or --unskilled-use barred.",
                price.taught, price.self_taught
            ));
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// The keys that were given, as a note under the plot.
    pub(super) fn plot_note(&self, pair_advice: &PairAdvice<'_>) -> String {
        let mut held = Vec::new();
        for &(key, value) in self.keys {
            held.push(Field::Key(key).phrase(value));
        }
        for house_row in &pair_advice.training.house {
            held.push(house_row.replace('_', " "));
        }
        held.push("other keys at their defaults".to_owned());
        format!("Held fixed: {}.", words::list(held, "and"))
    }
}
