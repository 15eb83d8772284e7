//! A log's rows into the campaign that is still to come.

use std::ops::RangeInclusive;

use super::LOG;
use super::columns::{self, ADVENTURE, AWARD, AWARD_FORM, CHARACTER, LEARNED, PAID, SKILL};
use super::file::{LogFile, allow_rows};
use crate::campaign::Campaign;
use crate::campaign::log::{LogError, LogRow};
use crate::campaign::party::MOST_WANTED;
use crate::error::{Error, Place, Result};
use crate::input::form::{Form, MOST};
use crate::input::tree::Entry;
use crate::input::{name, typed};
use crate::rules::Rules;
use crate::scenario::campaign::names::find;
use crate::scenario::campaign::rows::{CastRow, NO_SKILLS};
use crate::scenario::roster::{self, Mapping, Notes, Roster, RosterReference, Vocabulary};
use crate::scenario::rosters::Rosters;
use crate::words::quoted;

/// What people write in a column of their own for a session that failed.
const FAILURES: [&str; 4] = ["fail", "fails", "failed", "failure"];

#[derive(Debug, Clone, Default)]
pub struct Log {
    pub source: LogSource,
    /// The cell with the highest `adventure`. None for an empty log.
    last_adventure: Option<Place>,
    /// The adventures with no row between its last two downtimes. A mistyped number looks like that.
    pub skipped: Option<RangeInclusive<u32>>,
}

#[derive(Debug, Clone, Default)]
pub enum LogSource {
    /// The campaign names no log.
    #[default]
    None,
    /// Its rows are written in the scenario.
    Inline,
    File(LogFile),
}

impl Log {
    /// Reads the log that a `[[campaign]]`'s `entries` name, if any, and moves the `campaign` on by
    /// its rows. Its columns that are not used are added to the `notes`.
    pub(in crate::scenario) fn read(
        entries: &[Entry],
        rosters: &mut Rosters,
        rules: &Rules,
        campaign: &mut Campaign,
        notes: &mut Vec<Notes>,
    ) -> Result<Self> {
        let Some(entry) = entries.iter().find(|entry| entry.key == LOG) else {
            return Ok(Self::default());
        };
        let mut rows = LogRows::for_cast_of(campaign);
        let Some(reference) = RosterReference::of(entry)? else {
            allow_rows(entry.node.items().len()).map_err(|error| error.at(&entry.place))?;
            for row in CastRow::inline(&entry.node, &columns::vocabulary(), rules)? {
                rows.add(&row);
            }
            return Self::replay(LogSource::Inline, rows, campaign);
        };

        let file = LogFile::open(reference, rosters)?;
        if let Some(roster) = &file.roster {
            let unused = roster.read(|cells| {
                rows.add(&CastRow::of_cells(roster, cells));
                Ok(())
            })?;
            if let Some(unused) = unused {
                refuse_keys_among(&unused, roster, &file.reference)?;
                notes.push(unused);
            }
        }
        Self::replay(LogSource::File(file), rows, campaign)
    }

    fn replay(source: LogSource, rows: LogRows, campaign: &mut Campaign) -> Result<Self> {
        if let Some(error) = rows.first_error {
            return Err(error);
        }
        let point_at_cell =
            |LogError { error, row, column }: LogError| error.at(rows.places[row].of(column));
        *campaign = campaign.after_log(&rows.read).map_err(point_at_cell)?;

        let is_last = |row: &LogRow| row.adventure == campaign.start.downtimes_played;
        let last = rows.read.iter().position(is_last);
        Ok(Self {
            source,
            skipped: skipped_before(campaign.start.downtimes_played, &rows.read),
            last_adventure: last.map(|row| rows.places[row].adventure.clone()),
        })
    }

    /// Refuses a setup of the `campaign` that ends before its log does.
    pub fn check_within(&self, campaign: &Campaign) -> Result<()> {
        let played = campaign.start.downtimes_played;
        match &self.last_adventure {
            Some(place) if played > campaign.adventures as u32 => Err(place.error(format!(
                "adventure {played} is past the campaign's last, which is {}; \
                 raise adventures, or mend this row",
                campaign.adventures
            ))),
            _ => Ok(()),
        }
    }
}

/// None if the log has the downtime before its `last`, or no earlier one at all.
fn skipped_before(last: u32, rows: &[LogRow]) -> Option<RangeInclusive<u32>> {
    let adventures = rows.iter().map(|row| row.adventure);
    let earlier = adventures.filter(|&adventure| adventure < last).max()?;
    Some(earlier + 1..=last - 1).filter(|skipped| !skipped.is_empty())
}

/// A log's rows, each read as it comes, since its cells take ten times the room of what they say.
struct LogRows {
    cast: CastLabels,
    read: Vec<LogRow>,
    /// For each row that was `read`.
    places: Vec<RowPlaces>,
    /// Kept for last, since a column that was misread may be its cause.
    first_error: Option<Error>,
}

impl LogRows {
    fn for_cast_of(campaign: &Campaign) -> Self {
        Self {
            cast: CastLabels::of(campaign),
            read: Vec::new(),
            places: Vec::new(),
            first_error: None,
        }
    }

    fn add(&mut self, row: &CastRow) {
        if self.first_error.is_some() || !says_something(row) {
            return;
        }
        match self.cast.log_row(row) {
            Ok(read) => {
                self.read.push(read);
                self.places.push(RowPlaces {
                    adventure: row.place_of(ADVENTURE).clone(),
                    skill: row.place_of(SKILL).clone(),
                    paid: row.place_of(PAID).clone(),
                });
            }
            Err(error) => self.first_error = Some(error),
        }
    }
}

/// The cells of a row that an error may still point at once it has been read.
struct RowPlaces {
    adventure: Place,
    skill: Place,
    paid: Place,
}

impl RowPlaces {
    fn of(&self, column: &str) -> &Place {
        match column {
            SKILL => &self.skill,
            PAID => &self.paid,
            _ => &self.adventure,
        }
    }
}

/// A spreadsheet's checkboxes run on below its rows, and a line may hold only a note.
fn says_something(row: &CastRow) -> bool {
    let is_ticked = matches!(row.parse(LEARNED, typed::yes_no), Ok(Some(true)));
    let keys = [ADVENTURE, CHARACTER, AWARD, SKILL, PAID];
    is_ticked || keys.iter().any(|key| row.get(key).is_some())
}

/// Refuses a column of `notes` that may say what a default would otherwise stand in for: that a
/// session failed, or that something was awarded.
fn refuse_keys_among(notes: &Notes, roster: &Roster, reference: &RosterReference) -> Result<()> {
    let says_no = |text: &str| {
        name::position(text, FAILURES).is_some()
            || !roster::is_number(text) && roster::is_unticked(text)
            || roster::is_mark(text)
    };
    for (note, heading) in notes.headings.iter().enumerate() {
        if reference.maps(&Vocabulary::spelling(heading)) {
            continue;
        }
        let cells = || (0..roster.rows).filter_map(|row| notes.get(row, note));
        let are_numbers = cells().next().is_some() && cells().all(roster::is_number);
        let key = if !roster.has_key(LEARNED) && cells().any(says_no) {
            LEARNED
        } else if !roster.has_key(AWARD) && are_numbers {
            AWARD
        } else {
            continue;
        };
        let line_for = |meaning: &str| {
            let mapping = Mapping {
                heading: heading.clone(),
                meaning: meaning.to_owned(),
            };
            reference.with_mappings(&[mapping]).line()
        };
        let why = format!(
            "the column {} has an unknown heading, but may be \"{key}\", which the log lacks. Rename it",
            quoted(heading)
        );
        let in_scenario = format!(
            ", or say so in the scenario: {} or, if it is only a note: {}",
            line_for(key),
            line_for(roster::NOTE)
        );
        return Err(roster
            .place(0)
            .error(why)
            .ending(&in_scenario, " in a spreadsheet"));
    }
    Ok(())
}

/// The names that a log's rows may use.
struct CastLabels {
    party: Vec<String>,
    skills: Vec<String>,
}

impl CastLabels {
    fn of(campaign: &Campaign) -> Self {
        let party = campaign.party.iter().map(|member| member.label.clone());
        let skills = campaign.skills.iter().map(|skill| skill.label.clone());
        Self {
            party: party.collect(),
            skills: skills.collect(),
        }
    }

    fn log_row(&self, row: &CastRow) -> Result<LogRow> {
        let whole = |key, form| Ok(row.number(key, form)?.map(|number| number as i32));
        let lacks = |what: &str| {
            let skip = "If it is no row, remove it or start it with #";
            row.place.error(format!("this row has no {what}. {skip}"))
        };
        let adventure: Result<_> = whole(ADVENTURE, Form::Whole(1, MOST));
        let adventure = adventure?.ok_or_else(|| {
            lacks("adventure; write the number of the one that its downtime came before")
        })?;
        let member = row.parse(CHARACTER, |text| find(CHARACTER, text, &self.party))?;
        let member = member.ok_or_else(|| lacks("character; say who it is about"))?;
        let skill = row.parse(SKILL, |text| self.skill(text))?.flatten();
        let learned = row.parse(LEARNED, typed::yes_no)?;
        let paid = whole(PAID, Form::Whole(0, MOST_WANTED as i32))?;
        if skill.is_some() && paid.is_none() {
            let why = "this row has a skill, so it needs paid: what that cost them, even if 0";
            return Err(row.place_of(SKILL).error(why));
        }
        if skill.is_none() && learned == Some(true) {
            let why = "this row says that a skill was learned, but not which; name it";
            return Err(row.place_of(LEARNED).error(why));
        }
        Ok(LogRow {
            adventure: adventure as u32,
            member,
            award: whole(AWARD, AWARD_FORM)?.unwrap_or(0),
            skill,
            learned: skill.is_some() && learned.unwrap_or(true),
            paid: paid.unwrap_or(0),
        })
    }

    /// None for a dash and the like, unless a skill is called that.
    fn skill(&self, text: &str) -> Result<Option<usize>> {
        let means_none =
            !roster::has_content(text.trim()) || name::position(text, NO_SKILLS).is_some();
        match find(SKILL, text, &self.skills) {
            Ok(skill) => Ok(Some(skill)),
            Err(_) if means_none => Ok(None),
            Err(error) => Err(error),
        }
    }
}
