//! A campaign's four groups of rows into its cast. The skills come first, since the others name them.

use super::keys::{KnownNames, vocabulary};
use super::names::Realities;
use super::rows::CastRow;
use crate::campaign::Campaign;
use crate::campaign::check::{CastError, CastList};
use crate::campaign::strategy::Strategy;
use crate::error::{Error, Place, Result};
use crate::input::choice::Choice;
use crate::input::tree::Entry;
use crate::rules::Rules;
use crate::scenario::roster::{Notes, RosterReference};
use crate::scenario::rosters::Rosters;

pub struct Cast {
    /// With its own keys still at their defaults.
    pub campaign: Campaign,
    /// The built-in ones, and then the user's.
    pub strategies: Vec<Strategy>,
    pub notes: Vec<Notes>,
}

struct CastReader<'a> {
    entries: &'a [Entry],
    rosters: &'a mut Rosters,
    rules: &'a Rules,
    known: KnownNames,
    notes: Vec<Notes>,
}

impl CastReader<'_> {
    fn rows(&mut self, role: CastList) -> Result<Vec<CastRow>> {
        let Some(entry) = self.entries.iter().find(|entry| entry.key == role.word()) else {
            return Ok(Vec::new());
        };
        let vocabulary = vocabulary(role, &self.known, self.rules);
        let Some(reference) = RosterReference::of(entry)? else {
            return CastRow::read_inline(role, &entry.node, &vocabulary, self.rules);
        };
        let roster = self.rosters.open(reference, &vocabulary)?;
        let (rows, notes) = CastRow::read_roster(role, &roster)?;
        self.notes.extend(notes);
        Ok(rows)
    }
}

impl Cast {
    /// From the `entries` of the `[[campaign]]` table at `place`.
    pub fn read(
        place: &Place,
        entries: &[Entry],
        rosters: &mut Rosters,
        rules: &Rules,
    ) -> Result<Self> {
        let mut reader = CastReader {
            entries,
            rosters,
            rules,
            known: KnownNames::default(),
            notes: Vec::new(),
        };
        let mut campaign = Campaign::default();
        let mut realities = Realities::default();
        let skill_rows = reader.rows(CastList::Skills)?;
        for row in &skill_rows {
            campaign.skills.push(row.skill(&mut realities, rules)?);
        }
        let skills: Vec<String> = campaign
            .skills
            .iter()
            .map(|skill| skill.label.clone())
            .collect();
        reader.known = KnownNames {
            skills: skills.clone(),
            realities: realities.names.clone(),
        };

        let party_rows = reader.rows(CastList::Party)?;
        for row in &party_rows {
            campaign.party.push(row.character(&skills, &realities)?);
        }
        let teacher_rows = reader.rows(CastList::Teachers)?;
        for row in &teacher_rows {
            campaign.teachers.push(row.teacher(&skills, &realities)?);
        }
        let mut strategies = Strategy::built_in();
        let strategy_rows = reader.rows(CastList::Strategies)?;
        for row in &strategy_rows {
            strategies.push(row.strategy()?);
        }

        let point_at_row = |CastError { error, at }: CastError| -> Error {
            let Some((role, position, key)) = at else {
                return error.at(place);
            };
            let row = match role {
                CastList::Skills => &skill_rows[position],
                CastList::Party => &party_rows[position],
                CastList::Teachers => &teacher_rows[position],
                CastList::Strategies => &strategy_rows[position - Strategy::built_in().len()],
            };
            error.at(row.place_of(key))
        };
        campaign.check(&strategies, rules).map_err(point_at_row)?;
        Ok(Self {
            campaign,
            strategies,
            notes: reader.notes,
        })
    }
}
