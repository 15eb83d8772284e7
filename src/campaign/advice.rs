//! What look-ahead would have each character do in the first downtime, as if they were alone.

use std::ops::RangeInclusive;

use super::model::{Step, Turn};
use super::party::Party;
use super::policy::{Chooser, Policy};
use super::solver::cost_to_go::{CostToGo, TooLarge};
use crate::engine::tolerance;

/// One character's advice, for downtimes of some lengths with some teachers.
pub struct AdviceCase {
    pub member: usize,
    /// The shortest and the longest of the downtimes that can come up.
    pub days: RangeInclusive<u32>,
    pub teachers: Teachers,
    /// How likely such a first downtime is.
    pub chance: f64,
    /// The expected total cost of the whole campaign, given such a start.
    pub total_cost: f64,
    /// By want. Each goes on from the success of the first session of the one before.
    pub courses: Vec<Course>,
}

/// A bit for each teacher who must be there, and for each who must be away. The others make no difference.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Teachers {
    pub there: u64,
    pub away: u64,
}

/// Sessions to try in order, and what to do if there are none or all fail.
#[derive(Debug, Clone, PartialEq)]
pub struct Course {
    pub skill: usize,
    pub sessions: Vec<PlannedSession>,
    pub buys: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlannedSession {
    pub person: usize,
    pub days: u32,
    pub committed: bool,
    pub chance: f64,
}

impl AdviceCase {
    /// By member, the likeliest case first.
    pub fn of_party(party: &Party<'_>) -> Result<Vec<Self>, TooLarge> {
        let policy = Policy::looking_ahead(party)?;
        let Chooser::LookAhead(members) = &policy.chooser else {
            return Ok(Vec::new());
        };
        Ok(members
            .iter()
            .enumerate()
            .flat_map(|(member, own)| Self::of_member(&policy, member, own))
            .collect())
    }

    fn of_member(policy: &Policy<'_>, member: usize, foresight: &CostToGo) -> Vec<Self> {
        let (party, teacher_sets) = (policy.party, &foresight.ground.teacher_sets);
        let (mut all, mut shorter): (Vec<Self>, _) = (Vec::new(), None);
        for (days, share) in party.campaign.downtime.chances() {
            let cases = teacher_sets
                .all
                .iter()
                .enumerate()
                .map(|(number, turnout)| {
                    let in_hand = party.campaign.party[member].possibilities;
                    let turn = Turn {
                        adventure: 0,
                        member,
                        want: 0,
                        failed: 0,
                        missing: party.all_wants(member),
                        in_hand,
                        days,
                        there: turnout.there,
                    };
                    let teachers = Teachers {
                        there: turnout.there & party.unsure_teachers(),
                        away: teacher_sets.away(number),
                    };
                    Self {
                        member,
                        days: days..=days,
                        teachers,
                        chance: share * turnout.chance,
                        total_cost: foresight.cost(turn),
                        courses: courses(policy, turn),
                    }
                });
            for case in merged(party, cases.collect(), share) {
                let goes_on = |own: &&mut Self| {
                    Some(*own.days.end()) == shorter
                        && (own.teachers, &own.courses) == (case.teachers, &case.courses)
                };
                match all.iter_mut().find(goes_on) {
                    Some(own) => own.absorb(&case),
                    None => all.push(case),
                }
            }
            shorter = Some(days);
        }
        all.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        all
    }

    fn absorb(&mut self, other: &Self) {
        self.chance += other.chance;
        self.total_cost += (other.total_cost - self.total_cost) * other.chance
            / self.chance.max(f64::MIN_POSITIVE);
        self.days = *self.days.start()..=*other.days.end();
        self.teachers = Teachers {
            there: self.teachers.there & other.teachers.there,
            away: self.teachers.away & other.teachers.away,
        };
    }
}

/// Cases with the same advice become one, if what they have in common is true of no other case.
/// Together they have this `share` of all downtimes.
fn merged(party: &Party<'_>, mut cases: Vec<AdviceCase>, share: f64) -> Vec<AdviceCase> {
    let mut merged = Vec::new();
    while let Some(last) = cases.last() {
        let courses = last.courses.clone();
        let alike: Vec<AdviceCase> = cases
            .extract_if(.., |case| case.courses == courses)
            .collect();
        let mut whole = AdviceCase {
            days: alike[0].days.clone(),
            courses,
            ..alike[0]
        };
        alike[1..].iter().for_each(|other| whole.absorb(other));
        let odds = party
            .campaign
            .teachers
            .iter()
            .enumerate()
            .map(|(number, teacher)| {
                match [whole.teachers.there, whole.teachers.away].map(|set| set >> number & 1) {
                    [1, _] => teacher.available,
                    [_, 1] => 1.0 - teacher.available,
                    _ => 1.0,
                }
            });
        if tolerance::equal(whole.chance, share * odds.product::<f64>()) {
            merged.push(whole)
        } else {
            merged.extend(alike)
        }
    }
    merged
}

fn courses(policy: &Policy<'_>, mut turn: Turn) -> Vec<Course> {
    let wants = policy.party.wants[turn.member].iter().enumerate();
    let course = |(index, want): (usize, &super::party::Want)| {
        let (mut course, mut failing) = (
            Course {
                skill: want.skill,
                sessions: Vec::new(),
                buys: false,
            },
            Turn {
                want: index,
                ..turn
            },
        );
        let mut gain = |days: u32, price: i32| {
            turn = Turn {
                missing: turn.missing & !(1 << index),
                in_hand: turn.in_hand - price,
                days: turn.days - days,
                ..turn
            };
        };
        loop {
            let step = policy.step_alone(failing);
            let Step::Train(offer) = step else {
                course.buys = step == Step::Buy;
                if course.buys && failing.failed == 0 {
                    gain(0, want.price.self_taught);
                }
                return course;
            };
            let offer = &policy.menus.of[failing.member][index].offers[usize::from(offer)];
            course.sessions.push(PlannedSession {
                person: offer.person.into(),
                days: offer.days,
                committed: offer.committed,
                chance: offer.chance,
            });
            if failing.failed == 0 {
                gain(offer.days, want.price.taught);
            }
            if offer.committed || offer.chance == 1.0 {
                return course;
            }
            failing = Turn {
                failed: failing.failed + 1,
                days: failing.days - offer.days,
                ..failing
            };
        }
    };
    wants.map(course).collect()
}

impl Party<'_> {
    /// A bit for each teacher who is not always there.
    fn unsure_teachers(&self) -> u64 {
        let teachers = self.campaign.teachers.iter().enumerate();
        teachers.fold(0, |unsure, (number, teacher)| {
            unsure | u64::from(teacher.available < 1.0) << number
        })
    }
}
