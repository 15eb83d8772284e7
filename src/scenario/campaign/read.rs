//! One `[[campaign]]` table into a [`CampaignSweep`].

use std::sync::Arc;

use super::doubts::doubts;
use super::rows::{CastRow, keys, vocabulary};
use super::sweep::CampaignSweep;
use crate::campaign::check::{Fault, Role};
use crate::campaign::strategy::Strategy;
use crate::campaign::{Campaign, KEYS};
use crate::error::{Error, Place, Result};
use crate::input::choice::Choice;
use crate::input::tree::Entry;
use crate::rules::Rules;
use crate::scenario::field::Field;
use crate::scenario::rosters::Rosters;
use crate::scenario::settings;
use crate::scenario::setup_grid::SetupGrid;

pub const TABLE: &str = "campaign";

/// What a campaign cannot do without, each with an example.
const REQUIRED: [(&str, &str); 5] = [
    ("adventures", "10"),
    ("award", "\"1d4\""),
    ("downtime", "\"1d6 weeks\""),
    ("skills", "[{ label = \"stealth\" }]"),
    ("party", "[{ label = \"soldier\", wants = [\"stealth\"] }]"),
];

/// By role.
type Rows = [Vec<CastRow>; 4];

impl CampaignSweep {
    /// It has no name yet, and its setups are neither counted nor checked.
    pub(in crate::scenario) fn read(
        place: &Place,
        entries: &[Entry],
        rosters: &mut Rosters,
        rules: &Rules,
    ) -> Result<Self> {
        let mut setup_grid = SetupGrid::new(KEYS.iter().map(Field::Key).collect(), place);
        let (mut rows, mut has_plots) = (Rows::default(), true);
        for entry in entries {
            match (entry.key.as_str(), Role::from_word(&entry.key)) {
                ("name", _) => {}
                ("plots", _) if entry.node.items().is_empty() => has_plots = false,
                ("plots", _) => return Err(entry.place.error("a campaign chooses its own plots; leave this out, or write plots = [] for none")),
                (_, Some(role)) => {
                    let (own, notes) = match rosters.open(entry, || vocabulary(role, rules))? {
                        Some(roster) => CastRow::roster(role, &roster)?,
                        None => (CastRow::inline(role, &entry.node, rules)?, None),
                    };
                    rows[role as usize] = own;
                    setup_grid.notes.extend(notes.map(Arc::new));
                }
                (key, None) => {
                    let (field, form) = Self::field(key, rules).ok_or_else(|| unknown(entry, rules))?;
                    let field = setup_grid.column_for(field, &entry.place);
                    let axis = setup_grid.read_values(field, form, entry)?;
                    setup_grid.axes.extend(axis);
                }
            }
        }
        if let Some((key, example)) = REQUIRED
            .iter()
            .find(|(key, _)| entries.iter().all(|entry| entry.key != *key))
        {
            return Err(place.error(format!("a campaign needs {key}, as in {key} = {example}")));
        }
        let (cast, strategies) = cast(&rows, rules)?;
        cast.check(&strategies, rules)
            .map_err(|fault| placed(fault, &rows).at(place))?;
        Ok(Self {
            doubts: doubts(&cast, &rows[Role::Party as usize], &setup_grid),
            setup_grid,
            cast,
            strategies,
            has_plots,
        })
    }
}

fn cast(
    [skills, party, teachers, strategies]: &Rows,
    rules: &Rules,
) -> Result<(Campaign, Vec<Strategy>)> {
    let mut cast = Campaign {
        skills: skills
            .iter()
            .map(|row| row.skill(rules))
            .collect::<Result<_>>()?,
        ..Campaign::default()
    };
    cast.party = party
        .iter()
        .map(|row| row.character(&cast))
        .collect::<Result<_>>()?;
    cast.teachers = teachers
        .iter()
        .map(|row| row.teacher(&cast))
        .collect::<Result<_>>()?;
    let strategies = Strategy::built_in()
        .into_iter()
        .map(Ok)
        .chain(strategies.iter().map(CastRow::strategy));
    Ok((cast, strategies.collect::<Result<_>>()?))
}

fn placed(Fault { error, at }: Fault, rows: &Rows) -> Error {
    let Some((role, index, key)) = at else {
        return error;
    };
    let built_in = if role == Role::Strategies {
        Strategy::built_in().len()
    } else {
        0
    };
    let row = &rows[role as usize][index - built_in];
    error.at(row.get(key).map_or(&row.place, |entry| &entry.node.place))
}

fn unknown(entry: &Entry, rules: &Rules) -> Error {
    let key = entry.key.as_str();
    let homes: Vec<&str> = Role::ALL
        .iter()
        .filter(|&&role| keys(role).contains(&key))
        .map(|role| role.word())
        .collect();
    if key != "label" && !homes.is_empty() {
        return entry.place.error(format!(
            "{key} belongs in a row of {}",
            crate::words::list(homes, "or")
        ));
    }
    settings::out_of_place(entry, rules).unwrap_or_else(|| {
        let own = KEYS
            .iter()
            .map(|key| key.column)
            .chain(["name"])
            .chain(Role::WORDS.iter().copied());
        let numbers = rules
            .keys()
            .into_iter()
            .filter(|rule| key.contains('.') && rules.number(rule).is_some());
        entry.unknown(own.map(str::to_owned).chain(numbers))
    })
}
