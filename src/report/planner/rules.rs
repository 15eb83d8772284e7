//! The rules behind a planner page, in a player's words. A player has no rules file, so no key of
//! one is named.

use crate::input::choice::Choice;
use crate::report::odds::training::{skill_label, teacher_label};
use crate::rules::chart::Row;
use crate::rules::dice::TeacherType;
use crate::rules::print::RuleChange;
use crate::rules::{Rules, UnskilledUse};
use crate::words;

/// The keys that bear only on Infinite Horizons, or on learning over time, start with these.
const UNUSED_KEYS: [&str; 3] = ["percentile.", "time.full_time_", "time.part_time_"];

/// Each house rule that bears on the page, such as "Student committed: -1 (normally -3)".
pub fn house_rules(rules: &Rules) -> Vec<String> {
    let is_used = |change: &&RuleChange| !UNUSED_KEYS.iter().any(|key| change.key.starts_with(key));
    Rules::default()
        .changes(rules)
        .iter()
        .filter(is_used)
        .map(|change| words::capitalised(&house_rule(change, rules)))
        .collect()
}

/// What the page's figures take for granted.
pub fn assumptions(rules: &Rules) -> Vec<&'static str> {
    let mut assumptions = vec![
        "Where the chart has a row for one and a row for both, only one of the two applies.",
        "The teacher may spend a possibility on a failed roll, but not on a mishap.",
        "The dice, and the price of a skill that can be used unskilled, come from fans' summaries \
         and not from the book.",
    ];
    if rules.time.values == Rules::default().time.values {
        assumptions.push("We had to assume which lengths make training easier.");
    }
    assumptions
}

fn house_rule(change: &RuleChange, rules: &Rules) -> String {
    let topic = topic(&change.key, rules);
    if change.is_to_fitted_chart() {
        return format!("{topic}: fitted to the dice");
    }
    // A whole chart is too long to print, and the page's figures show its effect.
    if !change.entries.is_empty() {
        return format!("{topic}: changed");
    }
    let value = plain_value(change.after.as_deref().unwrap_or_default());
    match &change.before {
        Some(before) => format!("{topic}: {value} (normally {})", plain_value(before)),
        None => format!("{topic}: {value}"),
    }
}

/// A number or a list from a rules file, without the list's brackets.
fn plain_value(toml: &str) -> &str {
    match toml.trim_matches(['[', ']']) {
        "" => "none",
        value => value,
    }
}

/// What the rule with this key sets.
fn topic(key: &str, rules: &Rules) -> String {
    let chart_row = key.strip_prefix("chart.");
    match chart_row.and_then(|name| rules.chart.find(name)) {
        Some(Row::PER_TIME_VALUE) => return "each step up in length".to_owned(),
        Some(row) => return rules.chart.label(row),
        None => {}
    }
    for &teacher in TeacherType::ALL {
        if key == format!("dice.roll_again.{}", teacher.word().replace('-', "_")) {
            return format!("faces that roll again ({})", teacher_label(teacher));
        }
    }
    for &skill in UnskilledUse::ALL {
        if let Some(price) = key.strip_prefix(&format!("cost.{}.", skill.word())) {
            let price = price.replace('_', "-");
            return format!("{price} price of a skill {} unskilled", skill_label(skill));
        }
    }
    let topic = match key {
        "dice.count" => "dice in a roll",
        "dice.sides" => "sides of a die",
        "dice.bonus" => "the bonus chart",
        "dice.then_every" => "die total for each +1 past the bonus chart",
        "dice.mishap" => "rolls that fail outright",
        "dice.possibility_minimum" => "least that a possibility adds to the roll",
        "dice.specialization" => "bonus for a specialization",
        "time.minimum_days" => "days in the shortest session",
        "time.reference_value" => "time value past which training gets easier",
        "time.values" => "the lengths that make training easier",
        "cost.foreign_factor" => "price multiplier for a foreign skill",
        "cost.failed_commitment" => "extra price of a failed commitment",
        "cost.outstanding_discount" => "discount for an outstanding success",
        "cost.outstanding_margin" => "margin of an outstanding success",
        "chart.per_failure" => "GM's modifier to enter for each earlier failure",
        _ => return key.to_owned(),
    };
    topic.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn house_rules_are_told_with_their_usual_values() {
        let rules = "chart.committed = -1
            chart.house.good_manual = -2
            dice.mishap = [1, 2]
            cost.barred.self_taught = 12
            percentile.points = 3";
        assert_eq!(
            house_rules(&Rules::from_toml(rules).unwrap()),
            [
                "Student committed: -1 (normally -3)",
                "Good manual: -2",
                "Rolls that fail outright: 1, 2 (normally none)",
                "Self-taught price of a skill not usable unskilled: 12 (normally 10)",
            ]
        );
    }

    #[test]
    fn every_rule_that_the_page_uses_has_words() {
        let rules = Rules::default();
        for key in rules.keys() {
            let is_unused = UNUSED_KEYS.iter().any(|unused| key.starts_with(unused));
            assert!(is_unused || topic(&key, &rules) != key, "{key}");
        }
    }
}
