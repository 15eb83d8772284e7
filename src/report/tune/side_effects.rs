//! What an edit does beside meeting the targets.

use serde_json::{Value, json};

use crate::analysis::side_effects::SideEffect;
use crate::document::table::{Cell, Table};
use crate::input::choice::Choice;
use crate::words;

const MOST_ROWS: usize = 12;

/// Percentiles move with their means, and would crowd the other figures out.
fn shown<'e, 'a>(effects: &'e [SideEffect<'a>]) -> Vec<&'e SideEffect<'a>> {
    effects
        .iter()
        .filter(|effect| !effect.figure.is_percentile())
        .collect()
}

fn label(effect: &SideEffect<'_>) -> String {
    match effect.kind {
        Some(kind) => kind.label(effect.figure).to_owned(),
        None if effect.is_simulated => "best habit's total cost, simulated".to_owned(),
        None => "best habit's total cost".to_owned(),
    }
}

/// "+12%" of the figure before.
fn relative_change(effect: &SideEffect<'_>) -> Cell {
    let change = effect.relative_change();
    if !change.is_finite() {
        return Cell::default();
    }
    let sign = if change > 0.0 { "+" } else { "" };
    let percent = 100.0 * change;
    let shown = if percent.abs() >= 10.0 {
        percent.round()
    } else {
        percent
    };
    Cell::number(change, format!("{sign}{}%", words::amount(shown)))
}

/// None if there are none.
pub fn table(effects: &[SideEffect<'_>]) -> Option<Table> {
    let shown = shown(effects);
    if shown.is_empty() {
        return None;
    }
    let mut caption =
        "Side effects: figures that no target holds, as means over each study".to_owned();
    let rows = words::how_many_shown(shown.len(), MOST_ROWS);
    if shown.len() > rows {
        caption += &format!(
            ". These are the {rows} that change most, of {}",
            shown.len()
        );
    }
    let row = |effect: &&SideEffect<'_>| {
        vec![
            effect.study.into(),
            label(effect).into(),
            Cell::figure(effect.figure, Some(effect.before)),
            Cell::figure(effect.figure, Some(effect.after)),
            relative_change(effect),
        ]
    };
    let heads = ["study", "figure", "before", "after", "relative change"];
    Some(Table::new(
        &caption,
        heads,
        shown.iter().take(rows).map(row),
    ))
}

/// A sentence on the one that changes most, if there are any.
pub fn largest(effects: &[SideEffect<'_>]) -> Option<String> {
    let effect = *shown(effects).first()?;
    Some(format!(
        "In {}, {}: from {} to {}.",
        words::quoted(effect.study),
        label(effect),
        effect.figure.say(effect.before),
        effect.figure.say(effect.after)
    ))
}

pub fn json(effects: &[SideEffect<'_>]) -> Value {
    let as_json = |effect: &SideEffect<'_>| {
        json!({
            "study": effect.study,
            "figure": effect.figure.word(),
            "before": effect.before,
            "after": effect.after,
        })
    };
    effects.iter().map(as_json).collect()
}
