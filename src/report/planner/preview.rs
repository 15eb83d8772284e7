//! Advice that needs no script, for a preview that runs none.

use serde_json::{Value, json};

use crate::learning::training::Training;
use crate::plan::{Advice, PlanOptions};
use crate::report::plan::phrases::sessions;
use crate::rules::chart::Row;
use crate::rules::{Rules, UnskilledUse};
use crate::words;

const DOWNTIMES: [u32; 3] = [14, 28, 56];
const VALUES: std::ops::RangeInclusive<i32> = 0..=18;

/// For each kind of skill, the advice by Training value and downtime; and what other conditions count as.
pub fn tables(rules: &Rules) -> Value {
    let shortest = rules.time.ladder(false)[0];
    let downtimes = DOWNTIMES.map(|days| days.max(days / 14 * shortest));
    let skills = [
        (UnskilledUse::Normal, "A skill that can be used unskilled"),
        (
            UnskilledUse::Penalty,
            "A skill that can be used only at a penalty",
        ),
        (
            UnskilledUse::Barred,
            "A skill that cannot be used unskilled",
        ),
    ];
    let table = |(unskilled_use, title)| {
        let pair = |training_value| Training {
            training_value,
            unskilled_use,
            ..Training::default()
        };
        let cell = |value, downtime_days| {
            let advice = Advice::of(
                &pair(value),
                rules,
                &PlanOptions {
                    downtime_days,
                    ..PlanOptions::default()
                },
            );
            match advice
                .plan()
                .filter(|plan| !plan.sessions().is_empty() && !plan.saves_too_little())
            {
                Some(plan) => [
                    sessions(plan),
                    format!(
                        "{}, costs {}",
                        words::percent(plan.success_rate),
                        words::expected(plan.eventual_cost)
                    ),
                ],
                None => ["buy it".to_owned(), String::new()],
            }
        };
        let rows = VALUES.map(|value| json!([value, downtimes.map(|days| cell(value, days))]));
        json!({ "title": title, "self_taught": pair(0).price(rules).self_taught, "rows": Vec::from_iter(rows) })
    };
    let chart = &rules.chart;
    let is_counted = |row: &Row| {
        [
            Row::BASE,
            Row::COMMITTED,
            Row::PER_TIME_VALUE,
            Row::UNSKILLED_PENALTY,
            Row::UNSKILLED_BARRED,
        ]
        .contains(row)
    };
    let conditions = chart
        .rows()
        .filter(|row| !is_counted(row))
        .map(|row| (chart.label(row), -chart[row]));
    let conditions = conditions.chain([("specialized".to_owned(), rules.dice.specialization)]);
    json!({
        "downtimes": downtimes.map(words::length),
        "skills": skills.map(table),
        "conditions": conditions.map(|(label, value)| format!("{label} {}", words::signed(value.into()))).collect::<Value>(),
        "foreign_factor": rules.foreign_factor,
    })
}
