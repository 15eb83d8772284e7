//! Keys, edits and their bounds in words.

use crate::analysis::tune::{Edit, FreeKeys, KeyChange, TunableKey};
use crate::report::rule_labels::full_label;
use crate::report::rules::row_value;
use crate::rules::Rules;
use crate::words::{self, Audience};

const MOST_KEYS_NAMED: usize = 12;

/// Words the changes to some rules for one audience.
#[derive(Clone, Copy)]
pub struct Phrases<'a> {
    /// As they are before any edit.
    pub rules: &'a Rules,
    pub audience: Audience,
}

impl Phrases<'_> {
    /// The key that a terminal's user would type, or the label that a form's user sees.
    pub fn key_name(self, key: &TunableKey) -> String {
        match self.audience {
            Audience::Terminal => key.name(self.rules),
            Audience::Forms => words::quoted(&full_label(&key.full_key(self.rules), self.rules)),
        }
    }

    /// "base, one_add and dice.count".
    pub fn key_names(self, keys: &[TunableKey]) -> String {
        words::list_first(keys.iter().map(|key| self.key_name(key)), MOST_KEYS_NAMED)
    }

    /// "base from 8 to 7 and one_add from +2 to +3".
    pub fn edit(self, edit: &Edit) -> String {
        let changes = edit.changes().iter();
        words::list(changes.map(|change| self.key_change(change)), "and")
    }

    fn key_change(self, change: &KeyChange) -> String {
        let written = |value: i32| match change.key {
            TunableKey::Row(row) => row_value(row, value).text,
            TunableKey::Other(_) => value.to_string(),
        };
        let name = self.key_name(&change.key);
        let before = written(change.key.value(self.rules));
        let after = written(change.new_value(self.rules));
        format!("{name} from {before} to {after}")
    }

    /// "base and one_add may move by up to 4; dice.count may be 1 to 3".
    pub fn bounds(self, free_keys: &FreeKeys) -> String {
        let mut without_range = Vec::new();
        let mut clauses = Vec::new();
        for free in &free_keys.keys {
            match &free.range {
                None => without_range.push(free.key.clone()),
                Some(range) => {
                    let name = self.key_name(&free.key);
                    clauses.push(format!(
                        "{name} may be {} to {}",
                        range.start(),
                        range.end()
                    ));
                }
            }
        }
        if !without_range.is_empty() {
            let names = self.key_names(&without_range);
            let max_change = free_keys.max_change;
            clauses.insert(0, format!("{names} may move by up to {max_change}"));
        }
        clauses.join("; ")
    }
}
