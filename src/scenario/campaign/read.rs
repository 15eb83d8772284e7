//! One `[[campaign]]` table into a [`CampaignStudy`].

use std::sync::Arc;

use super::keys::keys;
use super::log::{LOG, Log};
use super::read_cast::Cast;
use super::study::{CampaignKind, CampaignStudy};
use crate::campaign::check::CastList;
use crate::error::{Error, Place, Result};
use crate::input::choice::Choice;
use crate::input::tree::Entry;
use crate::rules::Rules;
use crate::scenario::roster::LABEL;
use crate::scenario::rosters::Rosters;
use crate::scenario::settings;
use crate::scenario::sweepable::Sweepable;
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
        let mut study = Self::blank(CampaignKind::default(), place, rules);
        let mut has_plots = true;
        for entry in entries {
            match entry.key.as_str() {
                "name" | LOG => {}
                "plots" if entry.node.items().is_empty() => has_plots = false,
                "plots" => {
                    let error = entry
                        .place
                        .error("a campaign chooses its own plots; leave this out");
                    return Err(error.ending(", or write plots = [] for none", ""));
                }
                key if CastList::WORDS.contains(&key) => {}
                key => {
                    let Some((field, form)) = study.field(key, &entry.place, rules)? else {
                        return Err(unknown_key(entry, &study.kind, rules));
                    };
                    let axis = study.read_values(field, form, entry)?;
                    study.axes.extend(axis);
                }
            }
        }
        for (key, example) in REQUIRED {
            if !entries.iter().any(|entry| entry.key == key) {
                let error = place.error(format!("a campaign needs {key}"));
                return Err(error.with_example(format!("{key} = {example}")));
            }
        }
        let mut cast = Cast::read(place, entries, rosters, rules)?;
        let log = Log::read(entries, rosters, rules, &mut cast.campaign, &mut cast.notes)?;
        study.notes = cast.notes.into_iter().map(Arc::new).collect();
        study.kind = CampaignKind {
            cast: cast.campaign,
            strategies: cast.strategies,
            log,
            has_plots,
        };
        Ok(study)
    }
}

fn unknown_key(entry: &Entry, kind: &CampaignKind, rules: &Rules) -> Error {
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
    let mut known = kind.field_names(key, rules);
    known.extend(
        ["name", LOG]
            .iter()
            .chain(CastList::WORDS)
            .map(|&word| word.to_owned()),
    );
    entry.unknown(known)
}
