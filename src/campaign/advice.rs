//! What look-ahead would have each character do in the first downtime, as if they were alone.
//!
//! Every length of downtime with every set of teachers is a case. Cases with the same plan are then
//! merged: first those of one length that can be told by who is there and who is away, and then
//! those of neighbouring lengths.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::menu::Menus;
use super::model::{Move, MoveResult, Student, Turn};
use super::party::{Party, TeacherBits, WantId};
use super::solver::cost_to_go::CostToGo;
use super::solver::state_space::{StateSpace, TooLarge};
use crate::engine::tolerance;

/// One character's advice, for downtimes of some lengths with some teachers.
#[derive(Clone)]
pub struct AdviceCase {
    pub member: usize,
    /// The shortest and the longest of the downtimes that it is for.
    pub days: RangeInclusive<u32>,
    pub teachers: TeacherCondition,
    /// How likely such a first downtime is.
    pub chance: f64,
    /// The expected total cost of the whole campaign, given such a start.
    pub total_cost: f64,
    /// By want. Each assumes that the first sessions of those before it succeeded.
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
    pub sessions: Vec<PlannedSession>,
    /// Whether to buy the skill if there is no session, or all fail.
    pub buys: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlannedSession {
    /// The tutor's position among all the people.
    pub person: usize,
    pub days: u32,
    pub committed: bool,
    pub chance: f64,
}

/// The best play of each member, solved as if they were alone.
struct LonePolicy<'a> {
    party: &'a Party<'a>,
    menus: Menus,
    members: Vec<CostToGo>,
}

impl<'a> LonePolicy<'a> {
    fn of(party: &'a Party<'a>, progress: &(dyn Fn(u64) + Sync)) -> Result<Self, TooLarge> {
        let menus = Menus::of_every_session(party, None);
        let members = StateSpace::of_party(party, &menus)?
            .into_par_iter()
            .map(|space| CostToGo::solve(party, &menus, space, progress))
            .collect();
        Ok(Self {
            party,
            menus,
            members,
        })
    }

    fn choose_alone(&self, turn: Turn) -> Move<'_> {
        let moves = turn.legal_moves(self.party, &self.menus, |tutor| {
            turn.days_alone_with(self.party, tutor)
        });
        self.members[turn.id.member].best_move(turn, &moves)
    }
}

impl AdviceCase {
    /// Member by member, each with the likeliest case first. The `progress` gets a
    /// [heartbeat](crate::engine::heartbeat).
    pub fn of_party(
        party: &Party<'_>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Self>, TooLarge> {
        let policy = LonePolicy::of(party, progress)?;
        let cases = policy
            .members
            .iter()
            .flat_map(|costs| member_cases(&policy, costs, progress));
        Ok(cases.collect())
    }

    /// Widens this case to take in an `other` with the same plans, whose downtimes are no shorter.
    fn absorb(&mut self, other: &Self) {
        self.chance += other.chance;
        let extra_cost = other.total_cost - self.total_cost;
        self.total_cost += extra_cost * other.chance / self.chance.max(f64::MIN_POSITIVE);
        self.days = *self.days.start()..=*other.days.end();
        self.teachers.there &= other.teachers.there;
        self.teachers.away &= other.teachers.away;
    }
}

impl TeacherCondition {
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

fn member_cases(
    policy: &LonePolicy<'_>,
    costs: &CostToGo,
    progress: &(dyn Fn(u64) + Sync),
) -> Vec<AdviceCase> {
    let mut cases: Vec<AdviceCase> = Vec::new();
    let mut previous_days = None;
    for (days, days_chance) in policy.party.campaign.downtime.chances() {
        progress(0);
        let of_length = cases_of_length(policy, costs, days, days_chance);
        for case in merge_teachers(of_length, days_chance, policy.party) {
            let is_continued = |shorter: &&mut AdviceCase| {
                Some(*shorter.days.end()) == previous_days
                    && shorter.teachers == case.teachers
                    && shorter.plans == case.plans
            };
            match cases.iter_mut().find(is_continued) {
                Some(shorter) => shorter.absorb(&case),
                None => cases.push(case),
            }
        }
        previous_days = Some(days);
    }
    cases.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    cases
}

/// A case for each set of teachers, in a downtime of so many `days`.
fn cases_of_length(
    policy: &LonePolicy<'_>,
    costs: &CostToGo,
    days: u32,
    days_chance: f64,
) -> Vec<AdviceCase> {
    let party = policy.party;
    let member = costs.space.member;
    let teacher_sets = &costs.space.teacher_sets;
    let mut cases = Vec::new();
    for (number, set) in teacher_sets.all.iter().enumerate() {
        let first_turn = Turn {
            adventure: 0,
            teachers_present: set.present,
            id: WantId { member, want: 0 },
            failures: 0,
            student: Student {
                days_left: days,
                ..Student::new(party, member)
            },
        };
        cases.push(AdviceCase {
            member,
            days: days..=days,
            teachers: TeacherCondition {
                there: set.present & teacher_sets.occasional_teachers(),
                away: teacher_sets.must_be_away(number),
            },
            chance: days_chance * set.chance,
            total_cost: costs.cost(first_turn),
            plans: skill_plans(policy, first_turn),
        });
    }
    cases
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

/// A plan for each want, from the downtime's first `turn` on.
fn skill_plans(policy: &LonePolicy<'_>, mut turn: Turn) -> Vec<SkillPlan> {
    let mut plans = Vec::new();
    for (position, want) in policy.party.wants[turn.id.member].iter().enumerate() {
        turn.id.want = position;
        plans.push(skill_plan(policy, turn));
        let first_move = policy.choose_alone(turn);
        let consequences = first_move.consequences(want.price, turn.student.days_left);
        turn.student = turn.student.after(turn.id, consequences.success);
    }
    plans
}

/// The moves about one want, for as long as every session fails.
fn skill_plan(policy: &LonePolicy<'_>, mut turn: Turn) -> SkillPlan {
    let want = policy.party.want(turn.id);
    let mut plan = SkillPlan {
        skill: want.skill,
        sessions: Vec::new(),
        buys: false,
    };
    loop {
        let chosen = policy.choose_alone(turn);
        match chosen {
            Move::Wait => {}
            Move::Buy => plan.buys = true,
            Move::Train(session) => plan.sessions.push(PlannedSession {
                person: session.offer.person.into(),
                days: session.offer.days,
                committed: session.offer.committed,
                chance: session.offer.chance,
            }),
        }
        let consequences = chosen.consequences(want.price, turn.student.days_left);
        match consequences.failure {
            Some(failure) if failure.result == MoveResult::Failed && failure.chance > 0.0 => {
                turn.student = turn.student.after(turn.id, failure);
                turn.failures += 1;
            }
            _ => return plan,
        }
    }
}
