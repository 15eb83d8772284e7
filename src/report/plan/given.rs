//! What a player said, and what was taken for granted.

use crate::input::form::Value;
use crate::learning::key::Key;
use crate::learning::training::KEYS;
use crate::plan::DECIDED;
use crate::plan::counsel::Counsel;
use crate::scenario::field::Field;
use crate::words;

pub struct Given<'a> {
    pub keys: &'a [(&'static Key, Value)],
    pub has_downtime: bool,
}

impl Given<'_> {
    /// The keys that were not given, and what they were taken to be.
    pub(super) fn assumed(&self, counsel: &Counsel<'_>) -> Option<String> {
        let is_missing = |key: &&Key| {
            !DECIDED.contains(&key.column)
                && key.column != "worth"
                && self
                    .keys
                    .iter()
                    .all(|(given, _)| given.column != key.column)
        };
        let (skill, others): (Vec<&Key>, Vec<&Key>) = KEYS
            .iter()
            .filter(is_missing)
            .partition(|key| key.column == "unskilled_use");
        let price = counsel.training.price(counsel.rules);
        let skill = (!skill.is_empty()).then(|| format!(
            "Assumed: the skill can be used unskilled, so it costs {} taught and {} self-taught. If not, add --unskilled-use penalty or --unskilled-use barred.", price.taught, price.self_taught));
        let downtime = (!self.has_downtime).then(|| {
            format!(
                "a downtime of {}",
                words::length(counsel.options.downtime_days)
            )
        });
        let others: Vec<String> = downtime
            .into_iter()
            .chain(
                others
                    .into_iter()
                    .map(|key| Field::Key(key).phrase(counsel.training.get(key))),
            )
            .collect();
        match (skill, others.join(", ")) {
            (skill, others) if others.is_empty() => skill,
            (Some(skill), others) => Some(format!("{skill} Also assumed: {others}.")),
            (None, others) => Some(format!("Assumed: {others}.")),
        }
    }

    /// The keys that were given, as a plot's note.
    pub(super) fn held(&self, counsel: &Counsel<'_>) -> String {
        let keys = self
            .keys
            .iter()
            .map(|&(key, value)| Field::Key(key).phrase(value));
        let house = counsel
            .training
            .house
            .iter()
            .map(|row| row.replace('_', " "));
        format!(
            "Held fixed: {}.",
            words::list(
                keys.chain(house)
                    .chain(["other keys at their defaults".to_owned()]),
                "and"
            )
        )
    }
}
