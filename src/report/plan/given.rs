//! Which keys a player gave, and which were left at their defaults.

use crate::input::form::Value;
use crate::learning::key::Key;
use crate::learning::training::KEYS;
use crate::plan::DECIDED;
use crate::plan::counsel::Counsel;
use crate::scenario::field::Field;
use crate::words;

/// The parts of a request for a plan that the player gave.
pub struct Given<'a> {
    pub keys: &'a [(&'static Key, Value)],
    pub has_downtime: bool,
}

impl Given<'_> {
    fn has(&self, column: &str) -> bool {
        self.keys.iter().any(|(key, _)| key.column == column)
    }

    /// Says what the keys that were not given were taken to be. `None` if all were given.
    pub(super) fn defaults(&self, counsel: &Counsel<'_>) -> Option<String> {
        let mut sentences = Vec::new();
        // This key has a sentence of its own, since it sets the price as well as the difficulty.
        if !self.has("unskilled_use") {
            let price = counsel.training.price(counsel.rules);
            sentences.push(format!(
                "Assumed: the skill can be used unskilled, so it costs {} taught and {} \
                 self-taught. If not, add --unskilled-use penalty or --unskilled-use barred.",
                price.taught, price.self_taught
            ));
        }
        let mut others = Vec::new();
        if !self.has_downtime {
            let downtime = words::length(counsel.options.downtime_days);
            others.push(format!("a downtime of {downtime}"));
        }
        for key in KEYS {
            let is_listed =
                !DECIDED.contains(&key.column) && !["unskilled_use", "worth"].contains(&key.column);
            if is_listed && !self.has(key.column) {
                others.push(Field::Key(key).phrase(counsel.training.get(key)));
            }
        }
        if !others.is_empty() {
            let opening = if sentences.is_empty() {
                "Assumed"
            } else {
                "Also assumed"
            };
            sentences.push(format!("{opening}: {}.", others.join(", ")));
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// The keys that were given, as a note under the plot.
    pub(super) fn plot_note(&self, counsel: &Counsel<'_>) -> String {
        let mut held = Vec::new();
        for &(key, value) in self.keys {
            held.push(Field::Key(key).phrase(value));
        }
        for house_row in &counsel.training.house {
            held.push(house_row.replace('_', " "));
        }
        held.push("other keys at their defaults".to_owned());
        format!("Held fixed: {}.", words::list(held, "and"))
    }
}
