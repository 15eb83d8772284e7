//! What look-ahead would have each character do in the first downtime, whatever that turns out to be.
//!
//! Every length of downtime with every set of teachers has a [timetable](super::timetable), and a
//! character's part of it is a case. Cases with the same plan are then merged: first those of one
//! length that can be told by who is there and who is away, and then those of neighbouring lengths.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::onward;
use super::party::{Downtime, Party, TeacherBits, WantId};

use super::policy::Policy;
use super::solver::teacher_sets::TeacherSets;
use super::timetable::{PlannedSession, Timetable};
use super::{Campaign, Start};
use crate::engine::interval::Estimate;
use crate::engine::tolerance;
use crate::learning::figure::Status;

/// The most downtimes that get a timetable. They are the likeliest.
const MOST_DOWNTIMES: usize = 2048;
/// The same for an approximation, whose every downtime is played onward so many times at least.
const MOST_SIMULATED_DOWNTIMES: usize = 128;
const LEAST_TRIALS: u64 = 8;

pub struct FirstDowntime {
    /// Member by member, each with the likeliest case first.
    pub cases: Vec<AdviceCase>,
    /// Otherwise the advice is an approximation, and its costs are simulated.
    pub is_exact: bool,
    /// The chance of a downtime that is too unlikely to have a case. Mostly 0.
    pub chance_left_out: f64,
    /// If awards are due: the one that everybody is taken to get, which is the least there can be.
    pub assumed_award: Option<u32>,
}

/// One character's advice, for downtimes of some lengths with some teachers.
#[derive(Clone)]
pub struct AdviceCase {
    pub member: usize,
    /// The shortest and the longest of the downtimes that it is for.
    pub days: RangeInclusive<u32>,
    pub teachers: TeacherCondition,
    /// How likely such a first downtime is.
    pub chance: f64,
    /// The character's expected total cost of the whole campaign, given such a start.
    pub total_cost: Estimate,
    /// One for each want: first those that they see to, in that order, if every session succeeds.
    pub plans: Vec<SkillPlan>,
}

/// The teachers who must be there, and those who must be away. The others make no difference.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TeacherCondition {
    pub there: TeacherBits,
    pub away: TeacherBits,
}

/// What to do about one skill.
#[derive(Debug, Clone, PartialEq)]
pub struct SkillPlan {
    /// Its position among the campaign's skills.
    pub skill: usize,
    /// To try in order, until one gives the skill.
    pub sessions: Vec<TimedSession>,
    /// Whether to buy the skill if there is no session, or all fail.
    pub buys: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TimedSession {
    /// Counted from 0.
    pub start_day: u32,
    pub session: PlannedSession,
}

/// A first downtime that stands for all those that meet its condition.
#[derive(Clone, Copy)]
struct Opening {
    downtime: Downtime,
    teachers: TeacherCondition,
    /// The chance of its length, and of its length with its teachers.
    days_chance: f64,
    chance: f64,
}

impl FirstDowntime {
    /// The error is why there is no downtime to come. The `progress` gets a
    /// [heartbeat](crate::engine::heartbeat).
    pub fn of(party: &Party<'_>, progress: &(dyn Fn(u64) + Sync)) -> Result<Self, Status> {
        if party.adventures() == 0 {
            return Err(Status::Finished);
        }
        let least_award = party.opening_awards()[0].0;
        let awarded = with_award(party.campaign, least_award);
        let awarded_party = Party::of(&awarded, party.rules);
        let policy = Policy::look_ahead(&awarded_party, None, progress);

        let openings = likeliest_openings(&policy);
        let chance_covered: f64 = openings.iter().map(|opening| opening.chance).sum();
        let by_opening: Vec<Vec<AdviceCase>> = (0..openings.len())
            .into_par_iter()
            .panic_fuse()
            .map(|number| cases_of(&policy, openings[number], number as u64, progress))
            .collect();
        let mut cases = Vec::new();
        for member in 0..party.members() {
            let of_member = by_opening.iter().map(|cases| cases[member].clone());
            cases.extend(merged(&openings, of_member.collect(), party));
        }
        Ok(Self {
            cases,
            is_exact: !policy.is_approximate(),
            chance_left_out: tolerance::difference(1.0, chance_covered),
            assumed_award: party.campaign.start.awards_are_due.then_some(least_award),
        })
    }
}

fn with_award(campaign: &Campaign, award: u32) -> Campaign {
    let mut awarded = campaign.clone();
    awarded.start = Start {
        awards_are_due: false,
        ..campaign.start
    };
    for character in &mut awarded.party {
        character.possibilities += award as i32;
    }
    awarded
}

/// By rising length.
fn likeliest_openings(policy: &Policy<'_>) -> Vec<Opening> {
    let party = policy.party;
    let most = if policy.is_approximate() {
        MOST_SIMULATED_DOWNTIMES
    } else {
        MOST_DOWNTIMES
    };
    let teacher_sets = TeacherSets::new(party, &policy.menus);
    let mut openings = Vec::new();
    let lengths = party.campaign.downtime.chances();
    for teachers_present in teacher_sets.likeliest(party, most) {
        let teachers = TeacherCondition::of(teachers_present, &teacher_sets, party);
        let teachers_chance = teachers.chance(party);
        openings.extend(lengths.iter().map(|&(days, days_chance)| Opening {
            downtime: Downtime {
                days,
                teachers_present,
            },
            teachers,
            days_chance,
            chance: days_chance * teachers_chance,
        }));
        openings.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        openings.truncate(most);
    }
    openings.sort_by_key(|opening| (opening.downtime.days, opening.downtime.teachers_present));
    openings
}

/// By member. Each opening has a `number`, which gives it trials of its own.
fn cases_of(
    policy: &Policy<'_>,
    opening: Opening,
    number: u64,
    progress: &(dyn Fn(u64) + Sync),
) -> Vec<AdviceCase> {
    let party = policy.party;
    let downtime = opening.downtime;
    let all_trials = policy.usual_trials();
    let trials = LEAST_TRIALS.max((all_trials as f64 * opening.chance) as u64);
    let first_trial = number * all_trials.max(LEAST_TRIALS);
    let costs = onward::total_costs(
        policy,
        downtime,
        first_trial..first_trial + trials,
        progress,
    );
    let timetable = Timetable::of(policy, downtime, &[], None).expect("no result is given");

    let case = |member: usize| {
        let mut wants: Vec<WantId> = WantId::each(member, party.all_wants(member)).collect();
        let first_step = |id: WantId| timetable.steps.iter().position(|step| step.id == id);
        wants.sort_by_key(|&id| first_step(id).unwrap_or(usize::MAX));
        let plan = |id| {
            progress(0);
            SkillPlan::of(id, &timetable, policy, downtime)
        };
        AdviceCase {
            member,
            days: downtime.days..=downtime.days,
            teachers: opening.teachers,
            chance: opening.chance,
            total_cost: costs.characters[member],
            plans: wants.into_iter().map(plan).collect(),
        }
    };
    (0..party.members()).map(case).collect()
}

impl SkillPlan {
    /// The steps about one want, for as long as its every session fails and all the others succeed.
    fn of(id: WantId, first: &Timetable, policy: &Policy<'_>, downtime: Downtime) -> Self {
        let mut plan = Self {
            skill: policy.party.want(id).skill,
            sessions: Vec::new(),
            buys: false,
        };
        let mut after_failure = None;
        loop {
            let timetable = after_failure.as_ref().unwrap_or(first);
            let mut steps = timetable
                .steps
                .iter()
                .enumerate()
                .filter(|(_, step)| step.id == id);
            let Some((position, step)) = steps.nth(plan.sessions.len()) else {
                return plan;
            };
            let Some(session) = step.session else {
                plan.buys = true;
                return plan;
            };
            plan.sessions.push(TimedSession {
                start_day: step.start_day,
                session,
            });
            let rolls_to_come = timetable
                .to_roll
                .iter()
                .take_while(|&&other| other != position);
            let roll = timetable.rolls_made() + rolls_to_come.count();
            after_failure = timetable.if_roll_fails(roll, policy, downtime);
            if after_failure.is_none() {
                return plan;
            }
        }
    }
}

impl AdviceCase {
    /// Widens this case to take in an `other` with the same plans, whose downtimes are no shorter.
    fn absorb(&mut self, other: &Self) {
        self.chance += other.chance;
        let share = other.chance / self.chance.max(f64::MIN_POSITIVE);
        let value =
            self.total_cost.value + share * (other.total_cost.value - self.total_cost.value);
        // The two were simulated on different dice, so their errors partly cancel.
        let margin = f64::hypot(
            (1.0 - share) * self.total_cost.reach(),
            share * other.total_cost.reach(),
        );
        self.total_cost = Estimate {
            value,
            low: (value - margin).max(0.0),
            high: value + margin,
        };
        self.days = *self.days.start()..=*other.days.end();
        self.teachers.there &= other.teachers.there;
        self.teachers.away &= other.teachers.away;
    }
}

impl TeacherCondition {
    /// What holds whenever the teachers who are `needed` are just these.
    fn of(needed: TeacherBits, sets: &TeacherSets, party: &Party<'_>) -> Self {
        let mut condition = Self { there: 0, away: 0 };
        for (position, teacher) in party.campaign.teachers.iter().enumerate() {
            let bit = 1 << position;
            if teacher.available == 0.0 || teacher.available == 1.0 {
                continue;
            }
            if needed & bit != 0 {
                condition.there |= bit;
            } else if sets.needed(needed | bit) != needed {
                condition.away |= bit;
            }
        }
        condition
    }

    /// The chance that it holds in a downtime.
    fn chance(self, party: &Party<'_>) -> f64 {
        let mut chance = 1.0;
        for (position, teacher) in party.campaign.teachers.iter().enumerate() {
            if self.there >> position & 1 == 1 {
                chance *= teacher.available;
            } else if self.away >> position & 1 == 1 {
                chance *= 1.0 - teacher.available;
            }
        }
        chance
    }
}

/// One member's `cases`, one for each of the `openings`, as few cases with the likeliest first.
fn merged(openings: &[Opening], mut cases: Vec<AdviceCase>, party: &Party<'_>) -> Vec<AdviceCase> {
    let lengths = party.campaign.downtime.chances();
    let mut merged: Vec<AdviceCase> = Vec::new();
    for alike in openings.chunk_by(|a, b| a.downtime.days == b.downtime.days) {
        let shorter_lengths = lengths.partition_point(|&(days, _)| days < alike[0].downtime.days);
        let previous_days = lengths[..shorter_lengths].last().map(|&(days, _)| days);
        let of_length = cases.drain(..alike.len()).collect();
        for case in merge_teachers(of_length, alike[0].days_chance, party) {
            let is_continued = |shorter: &&mut AdviceCase| {
                Some(*shorter.days.end()) == previous_days
                    && shorter.teachers == case.teachers
                    && shorter.plans == case.plans
            };
            match merged.iter_mut().find(is_continued) {
                Some(shorter) => shorter.absorb(&case),
                None => merged.push(case),
            }
        }
    }
    merged.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    merged
}

/// Merges the `cases` of one length that have the same plans, if what their teachers have in common
/// is true of no other case. That is so when the merged condition is as likely as they are together.
fn merge_teachers(
    mut cases: Vec<AdviceCase>,
    days_chance: f64,
    party: &Party<'_>,
) -> Vec<AdviceCase> {
    let mut merged = Vec::new();
    while let Some(last) = cases.last() {
        let plans = last.plans.clone();
        let alike: Vec<AdviceCase> = cases.extract_if(.., |case| case.plans == plans).collect();
        let mut union = alike[0].clone();
        for case in &alike[1..] {
            union.absorb(case);
        }
        if tolerance::equal(union.chance, days_chance * union.teachers.chance(party)) {
            merged.push(union);
        } else {
            merged.extend(alike);
        }
    }
    merged
}
