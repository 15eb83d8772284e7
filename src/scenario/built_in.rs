//! The scenarios that travel inside the program.

use super::crossing::Axis;
use super::field::Field;
use super::group::{Group, NamedRow};
use super::{Origin, Scenario};
use crate::error::Result;
use crate::input::form::Value;
use crate::rules::Rules;

pub const STARTER: &str = include_str!("../../scenarios/starter.toml");

const HOUSE: Group = Group { key: "house rows", column: "house_row", noun: "house row" };
/// How much more usual a session with no house row is than one with any given row.
const NO_HOUSE_ROW: f64 = 3.0;

pub fn tour() -> Origin {
    Origin::built_in("tour", include_str!("../../scenarios/tour.toml"))
}

/// Typical teachers and students, who also meet each of the rules' house rows in turn.
pub fn population(rules: Rules) -> Result<Scenario> {
    let mut scenario =
        Origin::built_in("population", include_str!("../../scenarios/population.toml"))
            .load_under(rules)?;
    for study in &mut scenario.studies {
        let house =
            study.fields.iter().enumerate().filter(|(_, field)| matches!(field, Field::House(_)));
        let mut rows: Vec<NamedRow> = house
            .map(|(index, field)| {
                NamedRow::new(field.label(), 1.0, vec![(index, Value::Flag(true))])
            })
            .collect();
        if !rows.is_empty() {
            rows.insert(0, NamedRow::new("no house row".to_owned(), NO_HOUSE_ROW, Vec::new()));
            study.axes.push(Axis::Rows(HOUSE, rows));
        }
    }
    Ok(scenario)
}
