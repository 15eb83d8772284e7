//! The scenarios that travel inside the program.

use super::field::Field;
use super::group::{Group, NamedRow};
use super::setup_grid::Axis;
use super::{Scenario, ScenarioSource};
use crate::error::Result;
use crate::input::form::Value;
use crate::rules::Rules;

pub const STARTER: &str = include_str!("../../scenarios/starter.toml");

const HOUSE: Group = Group {
    key: "house rows",
    column: "house_row",
    noun: "house row",
};
/// How much more usual a session with no house row is than one with any given row.
const NO_HOUSE_ROW: f64 = 3.0;

pub fn tour() -> ScenarioSource {
    ScenarioSource::built_in("tour", include_str!("../../scenarios/tour.toml"))
}

/// Typical teachers and students, who also meet each of the rules' house rows in turn.
pub fn population(rules: Rules) -> Result<Scenario> {
    let mut scenario = ScenarioSource::built_in(
        "population",
        include_str!("../../scenarios/population.toml"),
    )
    .load_under(rules)?;
    for study in &mut scenario.studies {
        let mut rows = Vec::new();
        for (position, field) in study.fields.iter().enumerate() {
            if matches!(field, Field::House(_)) {
                rows.push(NamedRow::new(
                    field.label(),
                    1.0,
                    vec![(position, Value::Flag(true))],
                ));
            }
        }
        if !rows.is_empty() {
            rows.insert(
                0,
                NamedRow::new("no house row".to_owned(), NO_HOUSE_ROW, Vec::new()),
            );
            study.axes.push(Axis::Rows(HOUSE, rows));
        }
    }
    Ok(scenario)
}

/// A file that travels inside the program.
pub struct ShippedFile {
    /// Its path within `scenarios/`.
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! files {
    ($($name:literal),*) => {
        &[$(ShippedFile { name: $name, text: include_str!(concat!("../../scenarios/", $name)) }),*]
    };
}

pub const SCENARIOS: &[ShippedFile] = files!(
    "balance.toml",
    "starter.toml",
    "session-length.toml",
    "party.toml",
    "campaign.toml",
    "no-surgeon.toml",
    "when-training-pays.toml",
    "conditions.toml",
    "over-time.toml",
    "use-or-lessons.toml",
    "party-balance.toml",
    "real-stakes.toml",
    "same-feel.toml",
    "faster-lessons.toml",
    "population.toml",
    "worked-example.toml",
    "tour.toml"
);
pub const ROSTERS: &[ShippedFile] = files!(
    "party.csv",
    "cast/party.csv",
    "cast/skills.csv",
    "cast/teachers.csv"
);
pub const RULES: &[ShippedFile] = files!(
    "rules/2d10.toml",
    "rules/eternity.toml",
    "rules/good-manual.toml",
    "rules/seconds.toml"
);
