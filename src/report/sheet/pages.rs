//! The handout's two pages, each with a footer that says what the house rules change.

use indexmap::IndexSet;

use super::{horizons, torg};
use crate::analysis::handout::HandoutFigures;
use crate::document::handout::{Handout, HandoutPage};
use crate::rules::Rules;
use crate::words;

pub fn handout(rules: &Rules) -> Handout {
    let figures = HandoutFigures::of(rules);
    let mut torg_changes = IndexSet::new();
    let mut horizons_changes = IndexSet::new();
    for change in Rules::default().changes(rules) {
        match change.key.strip_prefix("percentile.") {
            Some(name) => horizons_changes.insert(horizons_topic(name)),
            None => torg_changes.insert(torg_topic(&change.key)),
        };
    }
    let torg = HandoutPage {
        title: "Torg: training a new skill".to_owned(),
        intro: torg::intro(rules),
        panels: torg::panels(rules, &figures),
        footer: footer(&torg_changes),
    };
    let horizons = HandoutPage {
        title: "Infinite Horizons: learning an unknown skill".to_owned(),
        intro: horizons::intro(rules),
        panels: horizons::panels(rules, &figures),
        footer: footer(&horizons_changes),
    };
    Handout {
        title: "Learning a new skill".to_owned(),
        pages: vec![torg, horizons],
    }
}

/// The part of Torg's page that a rule's key bears on.
fn torg_topic(key: &str) -> &'static str {
    match key.split_once('.').unwrap_or_default() {
        ("chart", "per_time_value") | ("time", _) => "the lengths",
        ("chart", _) => "the difficulty",
        ("cost", _) => "the prices",
        ("dice", "bonus" | "then_every") => "the bonus",
        _ => "the roll",
    }
}

/// The same for Infinite Horizons, by a key's name within `percentile`.
fn horizons_topic(name: &str) -> &'static str {
    match name {
        "window" => "the exact roll",
        "points" => "the points for an hour",
        "minimum_teaching" => "the Teaching needed",
        _ => "the die",
    }
}

/// Names only the topics that are changed, since the page itself has the numbers.
fn footer(changed_topics: &IndexSet<&str>) -> String {
    let house_rules = if changed_topics.is_empty() {
        "No house rules".to_owned()
    } else {
        format!("House rules change {}", words::list(changed_topics, "and"))
    };
    format!("{house_rules}. An unofficial aid, with assumptions where the books are silent.")
}
