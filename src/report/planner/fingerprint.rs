//! The mark by which a shared link tells which rules it was made under.
//!
//! It is a hash of a description of the house rules. Players keep their links, so that description
//! is a stored format, though it reads as a sentence. Nobody sees it, and it must never be reworded:
//! every link made under house rules would then be said to come from other rules.

use crate::learning::setup::StudyKind;
use crate::rules::Rules;
use crate::rules::print::{ChangedEntry, RuleChange};
use crate::words;

/// Past this many changed entries of one list, the rest are only counted.
const MOST_ENTRIES: usize = 16;

pub fn fingerprint(rules: &Rules) -> String {
    let built_in = Rules::default();
    if !StudyKind::Training.rules_differ(rules, &built_in) {
        return "standard".to_owned();
    }
    let changes = words::list(built_in.changes(rules).iter().map(describe), "and");
    let mut hash = 0_u32;
    for byte in format!("the built-in rules, but {changes}").bytes() {
        hash = hash.wrapping_mul(31).wrapping_add(byte.into());
    }
    format!("{hash:x}")
}

fn describe(change: &RuleChange) -> String {
    let key = &change.key;
    if !change.entries.is_empty() {
        let mut entries = describe_entries(change);
        if entries.len() > MOST_ENTRIES {
            let others = entries.split_off(MOST_ENTRIES).len();
            entries.push(format!("{} more", words::count(others as u128)));
        }
        return format!("{key} changes ({})", words::list(entries, "and"));
    }
    match (&change.before, &change.after) {
        (Some(before), Some(after)) => format!("{key} goes from {before} to {after}"),
        (None, Some(after)) => format!("{key} is added, at {after}"),
        (_, None) => format!("{key} is dropped"),
    }
}

fn describe_entries(change: &RuleChange) -> Vec<String> {
    let is_time = change.key == "time.values";
    let mut descriptions = Vec::new();
    let mut entries = change.entries.iter().peekable();
    while let Some(entry) = entries.next() {
        let moved = entries.peek().and_then(|next| describe_move(entry, next));
        if is_time && let Some(moved) = moved {
            descriptions.push(moved);
            entries.next();
            continue;
        }
        let place = if is_time {
            format!("up to {}", words::plural(entry.at, "day"))
        } else {
            format!("a total of {}", entry.at)
        };
        descriptions.push(match (entry.before, entry.after) {
            (Some(before), Some(after)) => format!("{place}: {before} becomes {after}"),
            (None, Some(after)) => format!("{place}: {after} is added"),
            (before, None) => format!("{place}: {} is dropped", before.unwrap_or_default()),
        });
    }
    descriptions
}

/// `Some` if one of two entries drops the time value that the other adds.
fn describe_move(first: &ChangedEntry, second: &ChangedEntry) -> Option<String> {
    let value = first.before.xor(first.after)?;
    if first.before != second.after || first.after != second.before {
        return None;
    }
    let moved = |from: u32, to: u32| format!("{value} lasts to {to} days in place of {from}");
    Some(if first.before.is_some() {
        moved(first.at, second.at)
    } else {
        moved(second.at, first.at)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The marks are those that released pages put in their links.
    #[test]
    fn links_that_players_have_kept_still_match_their_rules() {
        for (rules, mark) in [
            ("", "standard"),
            ("percentile.points = 2", "standard"),
            ("chart.committed = -1\npercentile.points = 2", "e55f2c81"),
            (
                "chart.house.good_manual = -2\ndice.mishap = [1]",
                "f8d12d83",
            ),
            ("dice.bonus = [-12, -9, -8]", "beadcd98"),
            (
                "time.values = [[7, 29], [9, 30], [20, 31], [30, 33]]",
                "ec5f2975",
            ),
        ] {
            let found = fingerprint(&Rules::from_toml(rules).unwrap());
            assert_eq!(found, mark, "{rules}");
        }
    }
}
