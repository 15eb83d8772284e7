//! Keys, edits and their bounds in words.

use crate::analysis::tune::{Edit, FreeKeys, KeyChange, TunableKey};
use crate::report::rules::row_value;
use crate::rules::Rules;
use crate::words;

const MOST_KEYS_NAMED: usize = 12;

/// "base, one_add and dice.count".
pub fn key_names(keys: &[TunableKey], rules: &Rules) -> String {
    words::list_first(keys.iter().map(|key| key.name(rules)), MOST_KEYS_NAMED)
}

/// "base from 8 to 7 and one_add from +2 to +3".
pub fn edit(edit: &Edit, rules: &Rules) -> String {
    let changes = edit.changes().iter();
    words::list(changes.map(|change| key_change(change, rules)), "and")
}

fn key_change(change: &KeyChange, rules: &Rules) -> String {
    let written = |value: i32| match change.key {
        TunableKey::Row(row) => row_value(row, value).text,
        TunableKey::Other(_) => value.to_string(),
    };
    let name = change.key.name(rules);
    let before = written(change.key.value(rules));
    let after = written(change.new_value(rules));
    format!("{name} from {before} to {after}")
}

/// "base and one_add may move by up to 4; dice.count may be 1 to 3".
pub fn bounds(free_keys: &FreeKeys, rules: &Rules) -> String {
    let mut without_range = Vec::new();
    let mut clauses = Vec::new();
    for free in &free_keys.keys {
        match &free.range {
            None => without_range.push(free.key.clone()),
            Some(range) => {
                let name = free.key.name(rules);
                clauses.push(format!(
                    "{name} may be {} to {}",
                    range.start(),
                    range.end()
                ));
            }
        }
    }
    if !without_range.is_empty() {
        let names = key_names(&without_range, rules);
        let max_change = free_keys.max_change;
        clauses.insert(0, format!("{names} may move by up to {max_change}"));
    }
    clauses.join("; ")
}
