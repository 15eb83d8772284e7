//! What has happened at the table so far, and the campaign that is left after it.
//!
//! A character holds the possibilities that they started with, plus every award, less all that they
//! paid. A skill that they learned is no longer wanted, and they teach it with one add.

use super::Campaign;
use super::known_skill::KnownSkill;
use super::party::ADDS_WHEN_LEARNED;
use crate::error::Error;
use crate::words::{plural, quoted};

/// Something that one member did in one downtime.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LogRow {
    /// The adventure that the downtime came before, from 1.
    pub adventure: u32,
    pub member: usize,
    /// The possibilities that they set aside since the downtime before.
    pub award: i32,
    /// The position of the skill that they tried or bought.
    pub skill: Option<usize>,
    /// They have that skill now.
    pub learned: bool,
    pub paid: i32,
}

/// An error with the cell that it is about, by which a file's reader finds its place.
#[derive(Debug)]
pub struct LogError {
    pub error: Error,
    /// A position among the rows, as they were given.
    pub row: usize,
    pub column: &'static str,
}

impl Campaign {
    /// The campaign that is still to come after these `rows`, whose downtimes may be in any order.
    pub(crate) fn after_log(&self, rows: &[LogRow]) -> Result<Self, LogError> {
        let mut campaign = self.clone();
        let mut in_order: Vec<usize> = (0..rows.len()).collect();
        in_order.sort_by_key(|&row| rows[row].adventure);
        for downtime in in_order.chunk_by(|&a, &b| rows[a].adventure == rows[b].adventure) {
            for &row in downtime {
                campaign.apply(rows[row]).map_err(|error| LogError {
                    error,
                    row,
                    column: "skill",
                })?;
            }
            // Only now, since an award may be written below the payment that it allowed.
            for &row in downtime.iter().rev().filter(|&&row| rows[row].paid > 0) {
                campaign.check_purse(rows[row]).map_err(|error| LogError {
                    error,
                    row,
                    column: "paid",
                })?;
            }
            campaign.start.downtimes_played = rows[downtime[0]].adventure;
            campaign.start.awards_are_due = true;
        }
        Ok(campaign)
    }

    /// The campaign as its next downtime starts, once each member has had their award.
    pub(crate) fn with_awards(&self, awards: &[i32]) -> Self {
        let mut campaign = self.clone();
        for (character, award) in campaign.party.iter_mut().zip(awards) {
            character.possibilities += award;
        }
        campaign.start.awards_are_due = false;
        campaign
    }

    fn apply(&mut self, row: LogRow) -> Result<(), Error> {
        let held = &mut self.party[row.member].possibilities;
        *held = held.saturating_add(row.award - row.paid);
        let Some(skill) = row.skill else {
            return Ok(());
        };
        let want = self.want_of(row.member, skill)?;
        if row.learned {
            let labels: Vec<&str> = self.skills.iter().map(|skill| &*skill.label).collect();
            let adds = Some(ADDS_WHEN_LEARNED);
            let character = &mut self.party[row.member];
            character.wants.remove(want);
            character
                .knows
                .push(KnownSkill { skill, adds }.entry(&labels));
        }
        Ok(())
    }

    /// Where the `skill` is among a member's wants.
    fn want_of(&self, member: usize, skill: usize) -> Result<usize, Error> {
        let character = &self.party[member];
        let is_skill = |wanted: &String| self.skill(wanted).is_ok_and(|found| found == skill);
        if let Some(want) = character.wants.iter().position(is_skill) {
            return Ok(want);
        }
        let who = quoted(&character.label);
        let what = quoted(&self.skills[skill].label);
        Err(Error::input(
            match self.entry_for(skill, &character.knows) {
                Some(_) => format!(
                    "{who} already knows {what}. If they learned it here, keep it under their wants, \
                     since the party is written as it was at the start; otherwise remove this row"
                ),
                None => {
                    format!("{who} does not want {what}; add it to their wants, or mend this row")
                }
            },
        ))
    }

    fn check_purse(&self, row: LogRow) -> Result<(), Error> {
        let character = &self.party[row.member];
        if character.possibilities >= 0 {
            return Ok(());
        }
        Err(Error::input(format!(
            "{} is {} short after the downtime before adventure {}; \
             add the award that is missing, or mend what they paid",
            quoted(&character.label),
            plural(character.possibilities.unsigned_abs(), "possibility"),
            row.adventure
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::cast::{Character, Skill};

    fn campaign() -> Campaign {
        let mut soldier = Character::new("soldier");
        soldier.possibilities = 3;
        soldier.wants = vec!["stealth".to_owned(), "medicine".to_owned()];
        Campaign {
            skills: ["medicine", "stealth", "magic"].map(Skill::new).into(),
            party: vec![soldier],
            ..Campaign::default()
        }
    }

    fn award(adventure: u32, award: i32) -> LogRow {
        LogRow {
            adventure,
            member: 0,
            award,
            skill: None,
            learned: false,
            paid: 0,
        }
    }

    fn learns(adventure: u32, skill: usize, paid: i32) -> LogRow {
        LogRow {
            skill: Some(skill),
            learned: true,
            paid,
            ..award(adventure, 0)
        }
    }

    #[test]
    fn an_empty_log_changes_nothing() {
        assert_eq!(campaign().after_log(&[]).unwrap(), campaign());
    }

    #[test]
    fn the_purse_the_skills_and_the_start_follow_the_rows_in_any_order() {
        let failed = LogRow {
            learned: false,
            ..learns(1, 1, 1)
        };
        let rows = [learns(4, 1, 5), award(4, 4), failed];
        let after = campaign().after_log(&rows).unwrap();
        assert_eq!(after.party[0].possibilities, 1);
        assert_eq!(after.party[0].wants, ["medicine"]);
        assert_eq!(after.party[0].knows, ["stealth +1"]);
        assert_eq!(after.start.downtimes_played, 4);
        assert!(after.start.awards_are_due);
    }

    #[test]
    fn what_cannot_have_happened_is_refused_at_its_cell() {
        let fault = |rows: &[LogRow]| {
            let LogError { error, row, column } = campaign().after_log(rows).unwrap_err();
            format!("{row} {column} {error}")
        };
        let twice = [learns(2, 0, 0), learns(1, 0, 0)];
        assert!(fault(&twice).starts_with("0 skill \"soldier\" already knows"));
        assert!(fault(&[learns(1, 2, 0)]).starts_with("0 skill \"soldier\" does not want"));
        // A later award does not pay for an earlier downtime.
        let in_debt = [award(2, 9), learns(1, 0, 5)];
        assert!(fault(&in_debt).starts_with("1 paid \"soldier\" is 2 possibilities short"));
    }
}
