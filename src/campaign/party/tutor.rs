//! Who could ever teach a want, and the training that each of them would give.

use super::want_id::WantId;
use crate::campaign::Campaign;
use crate::campaign::cast::{Character, Skill};
use crate::input::name;
use crate::learning::training::Training;
use crate::learning::training::check::Check;
use crate::rules::Rules;
use crate::rules::reach::Roll;

/// Whoever gains a skill, in any way, has so many adds in it.
pub const ADDS_WHEN_LEARNED: i32 = 1;

/// A teacher or a member, as one who might teach a want.
pub struct Tutor {
    pub person: usize,
    /// For a member who does not know the skill at the start: their want of it.
    pub must_learn: Option<WantId>,
    /// The student's training with this tutor, but for its length and whether it is committed.
    pub training: Training,
    pub roll: Roll,
    /// The possibilities that a student pays them as a session starts.
    pub fee: i32,
}

impl Tutor {
    fn new(person: usize, training: Training, rules: &Rules) -> Self {
        Self {
            person,
            must_learn: None,
            fee: 0,
            roll: rules.dice.roll(training.teacher_type),
            training,
        }
    }

    /// The check that ends a session with this tutor. None if the rules forbid such a session.
    pub fn check(&self, days: u32, committed: bool, rules: &Rules) -> Option<Check> {
        let training = Training {
            length_days: Some(days),
            committed,
            ..self.training.clone()
        };
        training.resolve(rules).ok()
    }
}

fn is_foreign(skill: &Skill, reality: Option<&str>) -> bool {
    !skill.native_to.is_empty()
        && reality
            .is_some_and(|reality| name::position_by_letters(reality, &skill.native_to).is_none())
}

/// The part of a training that is the same with every tutor.
pub(super) fn student_training(student: &Character, skill: &Skill, rules: &Rules) -> Training {
    let mut house: Vec<String> = skill
        .house
        .iter()
        .filter_map(|row| Training::house_row(row, rules).ok())
        .collect();
    house.sort();
    house.dedup();
    Training {
        unskilled_use: skill.unskilled_use,
        modifier: skill.modifier,
        house,
        student_distracted: student.student_distracted,
        student_foreign: is_foreign(skill, student.reality.as_deref()),
        ..Training::default()
    }
}

/// The teachers from outside who teach the skill at this `position`.
pub(super) fn outside_tutors(
    position: usize,
    student: &Training,
    campaign: &Campaign,
    rules: &Rules,
) -> Vec<Tutor> {
    let skill = &campaign.skills[position];
    let mut tutors = Vec::new();
    for (person, teacher) in campaign.teachers.iter().enumerate() {
        let adds = match &teacher.teaches {
            Some(entries) => match campaign.entry_for(position, entries) {
                Some(known) => known.adds,
                None => continue,
            },
            None => None,
        };
        let training = teacher.teaching.with_adds(adds).given_to(Training {
            teacher_foreign: is_foreign(skill, teacher.reality.as_deref()),
            teacher_spends: teacher.teacher_spends,
            ..student.clone()
        });
        tutors.push(Tutor {
            fee: teacher.fee,
            ..Tutor::new(person, training, rules)
        });
    }
    tutors
}

/// The other members who teach, and who know the skill or want it.
pub(super) fn fellow_tutors(
    member: usize,
    position: usize,
    student: &Training,
    campaign: &Campaign,
    rules: &Rules,
) -> Vec<Tutor> {
    let skill = &campaign.skills[position];
    let mut tutors = Vec::new();
    for (other, fellow) in campaign.party.iter().enumerate() {
        let Some(teaching) = fellow.teaching.filter(|_| other != member) else {
            continue;
        };
        let mut must_learn = None;
        let adds = if let Some(known) = campaign.entry_for(position, &fellow.knows) {
            known.adds
        } else if let Some(want) = name::position(&skill.label, &fellow.wants) {
            must_learn = Some(WantId {
                member: other,
                want,
            });
            Some(ADDS_WHEN_LEARNED)
        } else {
            continue;
        };
        let training = teaching.with_adds(adds).given_to(Training {
            teacher_foreign: is_foreign(skill, fellow.reality.as_deref()),
            teacher_spends: false,
            ..student.clone()
        });
        tutors.push(Tutor {
            must_learn,
            ..Tutor::new(campaign.teachers.len() + other, training, rules)
        });
    }
    tutors
}
