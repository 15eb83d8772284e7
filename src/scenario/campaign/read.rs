//! One `[[campaign]]` table into a [`CampaignStudy`].

use std::sync::Arc;

use super::keys::keys;
use super::read_cast::Cast;
use super::study::CampaignStudy;
use crate::campaign::KEYS;
use crate::campaign::check::CastList;
use crate::error::{Error, Place, Result};
use crate::input::choice::Choice;
use crate::input::tree::Entry;
use crate::rules::Rules;
use crate::scenario::field::Field;
use crate::scenario::roster::LABEL;
use crate::scenario::rosters::Rosters;
use crate::scenario::settings;
use crate::scenario::setup_grid::SetupGrid;
use crate::words;

pub const TABLE: &str = "campaign";

/// What a campaign cannot do without, each with an example.
const REQUIRED: [(&str, &str); 5] = [
    ("adventures", "10"),
    ("award", "\"1d4\""),
    ("downtime", "\"1d6 weeks\""),
    ("skills", "[{ label = \"stealth\" }]"),
    ("party", "[{ label = \"soldier\", wants = [\"stealth\"] }]"),
];

impl CampaignStudy {
    /// It has no name yet, and its setups are neither counted nor checked.
    pub(in crate::scenario) fn read(
        place: &Place,
        entries: &[Entry],
        rosters: &mut Rosters,
        rules: &Rules,
    ) -> Result<Self> {
        let mut setup_grid = SetupGrid::new(KEYS.iter().map(Field::Key).collect(), place);
        let mut has_plots = true;
        for entry in entries {
            match entry.key.as_str() {
                "name" => {}
                "plots" if entry.node.items().is_empty() => has_plots = false,
                "plots" => {
                    let why = "a campaign chooses its own plots; leave this out, or write plots = [] for none";
                    return Err(entry.place.error(why));
                }
                key if CastList::WORDS.contains(&key) => {}
                key => {
                    let (field, form) =
                        Self::field(key, rules).ok_or_else(|| unknown_key(entry, rules))?;
                    let field = setup_grid.column_for(field, &entry.place);
                    let axis = setup_grid.read_values(field, form, entry)?;
                    setup_grid.axes.extend(axis);
                }
            }
        }
        for (key, example) in REQUIRED {
            if !entries.iter().any(|entry| entry.key == key) {
                return Err(place.error(format!("a campaign needs {key}, as in {key} = {example}")));
            }
        }
        let cast = Cast::read(place, entries, rosters, rules)?;
        setup_grid.notes = cast.notes.into_iter().map(Arc::new).collect();
        Ok(Self {
            setup_grid,
            cast: cast.campaign,
            strategies: cast.strategies,
            has_plots,
        })
    }
}

fn unknown_key(entry: &Entry, rules: &Rules) -> Error {
    let key = entry.key.as_str();
    let roles = CastList::ALL
        .iter()
        .filter(|&&role| keys(role).contains(&key));
    let groups: Vec<&str> = roles.map(|role| role.word()).collect();
    if key != LABEL && !groups.is_empty() {
        return entry.place.error(format!(
            "{key} belongs in a row of {}",
            words::list(groups, "or")
        ));
    }
    if let Some(error) = settings::out_of_place(entry, rules) {
        return error;
    }
    let mut known: Vec<String> = KEYS.iter().map(|key| key.column.to_owned()).collect();
    known.extend(
        ["name"]
            .iter()
            .chain(CastList::WORDS)
            .map(|&word| word.to_owned()),
    );
    if key.contains('.') {
        known.extend(Field::of_rules(rules).iter().map(Field::name));
    }
    entry.unknown(known)
}
