//! One downtime at the table: the party's timetable, and what would change if a roll failed.

use crate::campaign::Campaign;
use crate::campaign::log::LogRow;
use crate::campaign::party::{Downtime, Party};
use crate::campaign::timetable::{NextDowntime, Step, Timetable};
use crate::engine::interval::Estimate;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::rules::SessionResult;
use crate::scenario::campaign::CampaignCase;

/// What the GM has said, and what has been rolled so far.
pub struct TableFacts {
    pub downtime: Downtime,
    /// By member.
    pub awards: Vec<i32>,
    /// In the order in which the sessions end.
    pub results: Vec<SessionResult>,
    pub rolls: Rolls,
}

/// Which of the sessions that have no result are rolled here, and from what seed.
#[derive(Clone, Copy)]
pub enum Rolls {
    None,
    Next(u64),
    All(u64),
}

/// The party's best play in one downtime.
pub struct DowntimePlan<'a> {
    /// The campaign before this downtime's awards.
    pub case: CampaignCase<'a>,
    pub facts: TableFacts,
    /// Expected, from before this downtime's first roll to the campaign's end.
    pub total_cost: Estimate,
    pub is_exact: bool,
    /// In the order taken, if every session that is still to roll succeeds.
    pub steps: Vec<Step>,
    /// In the order in which their results are asked for.
    pub to_roll: Vec<OpenSession>,
}

/// A session that is still to roll.
pub struct OpenSession {
    /// Its position among the steps.
    pub step: usize,
    /// None if it cannot fail.
    pub if_it_fails: Option<Replanning>,
}

/// How the timetable changes if one session fails, and all the others succeed.
pub struct Replanning {
    /// The positions of the steps that are then not taken.
    pub dropped: Vec<usize>,
    pub added: Vec<Step>,
}

/// A row for the log, with the step that it tells of.
pub struct LoggedStep<'a> {
    pub row: LogRow,
    /// None for a member who did nothing.
    pub step: Option<&'a Step>,
}

impl<'a> DowntimePlan<'a> {
    /// Fails if one of the results cannot happen, or has no session.
    pub fn of(
        case: CampaignCase<'a>,
        mut facts: TableFacts,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let campaign = case.setup.with_awards(&facts.awards);
        let party = Party::of(&campaign, &case.rules);
        let heartbeat = |_| progress.advance(0);
        let next_downtime = NextDowntime::of(&party, facts.downtime, &heartbeat);
        let timetable = match facts.rolls {
            Rolls::None => next_downtime.timetable(&facts.results, None)?,
            Rolls::Next(seed) => roll_next(&next_downtime, &mut facts.results, seed)?,
            Rolls::All(seed) => next_downtime.timetable(&facts.results, Some(seed))?,
        };
        let after_failures = next_downtime.after_each_failure(&timetable);
        let mut to_roll = Vec::new();
        for (&step, after_failure) in timetable.to_roll.iter().zip(after_failures) {
            let if_it_fails =
                after_failure.map(|after| Replanning::between(&timetable.steps, &after.steps));
            to_roll.push(OpenSession { step, if_it_fails });
        }
        Ok(Self {
            total_cost: next_downtime.total_cost(&heartbeat),
            is_exact: next_downtime.is_exact(),
            steps: timetable.steps,
            to_roll,
            case,
            facts,
        })
    }

    /// The adventure that this downtime comes before, from 1.
    pub fn adventure(&self) -> usize {
        self.case.setup.adventure_number(0)
    }

    /// The step that the next result is for.
    pub fn next_step(&self) -> Option<usize> {
        self.to_roll.first().map(|open| open.step)
    }

    /// The results that the next session can have.
    pub fn possible_results(&self) -> Vec<SessionResult> {
        let Some(open) = self.to_roll.first() else {
            return Vec::new();
        };
        let mut results = Vec::new();
        if let Some(session) = self.steps[open.step].session {
            if session.chance > session.outstanding_chance {
                results.push(SessionResult::Success);
            }
            if session.outstanding_chance > 0.0 {
                results.push(SessionResult::Outstanding);
            }
        }
        if open.if_it_fails.is_some() {
            results.push(SessionResult::Failure);
        }
        results
    }

    /// What the log is to hold of this downtime: member by member, and at least a row for each.
    /// None until every session has been rolled.
    pub fn log_rows(&self) -> Option<Vec<LoggedStep<'_>>> {
        if !self.to_roll.is_empty() {
            return None;
        }
        let party = self.case.party();
        let mut rows = Vec::new();
        for (member, &award) in self.facts.awards.iter().enumerate() {
            let idle = LogRow {
                adventure: self.adventure() as u32,
                member,
                award: 0,
                skill: None,
                learned: false,
                paid: 0,
            };
            let first = rows.len();
            for step in self.steps.iter().filter(|step| step.id.member == member) {
                let is_committed = step.session.is_some_and(|session| session.committed);
                let row = LogRow {
                    skill: Some(party.want(step.id).skill),
                    learned: is_committed || step.result != Some(SessionResult::Failure),
                    paid: step.paid?,
                    ..idle
                };
                let step = Some(step);
                rows.push(LoggedStep { row, step });
            }
            if rows.len() == first {
                rows.push(LoggedStep {
                    row: idle,
                    step: None,
                });
            }
            rows[first].row.award = award;
        }
        Some(rows)
    }

    /// The campaign once this downtime is over. None until every session has been rolled.
    pub fn campaign_after(&self) -> Option<Campaign> {
        let rows: Vec<LogRow> = self.log_rows()?.iter().map(|logged| logged.row).collect();
        let after = self.case.setup.after_log(&rows);
        Some(after.expect("a timetable has only wanted skills, at prices that are in hand"))
    }
}

/// Adds one more to the `results`, if a session is still to roll, and returns the timetable with its dice.
fn roll_next(
    next_downtime: &NextDowntime<'_>,
    results: &mut Vec<SessionResult>,
    seed: u64,
) -> Result<Timetable> {
    let before = next_downtime.timetable(results, None)?;
    let Some(&next) = before.to_roll.first() else {
        return Ok(before);
    };
    // No roll changes a step that was taken before it, so that step keeps its position.
    let rolled = next_downtime
        .timetable(results, Some(seed))?
        .steps
        .swap_remove(next);
    results.extend(rolled.result);
    let mut after = next_downtime.timetable(results, None)?;
    after.steps[next].dice = rolled.dice;
    Ok(after)
}

impl Replanning {
    fn between(planned: &[Step], after_failure: &[Step]) -> Self {
        let is_among =
            |step: &Step, others: &[Step]| others.iter().any(|other| is_same_move(step, other));
        let dropped = (0..planned.len()).filter(|&step| !is_among(&planned[step], after_failure));
        let added = after_failure.iter().filter(|step| !is_among(step, planned));
        Self {
            dropped: dropped.collect(),
            added: added.cloned().collect(),
        }
    }
}

/// Whatever their results.
fn is_same_move(a: &Step, b: &Step) -> bool {
    a.id == b.id && a.start_day == b.start_day && a.session == b.session
}
