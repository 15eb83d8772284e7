//! A campaign resolved against the rules: what each member wants, and who could ever teach it.

use super::Campaign;
use super::cast::{Character, Skill, Teaching};
use crate::error::{Error, Result};
use crate::input::name;
use crate::learning::training::terms::Terms;
use crate::learning::training::{OnFailure, Training};
use crate::rules::reach::Roll;
use crate::rules::{Price, Rules};

/// The most that one character's wanted skills may cost together.
pub const MOST_WANTED: usize = 60_000;

pub struct Party<'a> {
    pub campaign: &'a Campaign,
    pub rules: &'a Rules,
    /// By member, in the order in which they see to them.
    pub wants: Vec<Vec<Want>>,
}

/// Names one want of one member.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WantId {
    pub member: usize,
    pub want: usize,
}

pub struct Want {
    /// Its position among the campaign's skills.
    pub skill: usize,
    pub is_foreign: bool,
    pub price: Price,
    pub wait_cost: f64,
    /// Teachers before members, each in their listed order.
    pub tutors: Vec<Tutor>,
}

/// A teacher or a member, as the one who might teach one want.
pub struct Tutor {
    /// Teachers are numbered first, and then the members.
    pub person: usize,
    /// For a member who must first learn it: their position, and the bit of their own want.
    pub learns: Option<(usize, u16)>,
    pub training: Training,
    pub roll: Roll,
}

impl Want {
    /// What the student pays after a session fails, and after it succeeds.
    #[inline(always)]
    pub fn bills(&self, committed: bool) -> [i32; 2] {
        let (taught, failed) = Terms::of(self.price, None)
            .bills(committed, OnFailure::GiveUp)
            .paid();
        [failed, taught]
    }
}

fn is_foreign(skill: &Skill, reality: Option<&str>) -> bool {
    !skill.native_to.is_empty()
        && reality.is_some_and(|reality| name::position(reality, &skill.native_to).is_none())
}

impl<'a> Party<'a> {
    /// The campaign must be [checked](Campaign::check).
    pub fn of(campaign: &'a Campaign, rules: &'a Rules) -> Self {
        let mut party = Self {
            campaign,
            rules,
            wants: Vec::new(),
        };
        let wants = |(member, character): (usize, &Character)| {
            let skills = character
                .wants
                .iter()
                .filter_map(|name| campaign.skill(name).ok());
            skills.map(|skill| party.want(member, skill)).collect()
        };
        party.wants = campaign.party.iter().enumerate().map(wants).collect();
        party
    }

    fn want(&self, member: usize, index: usize) -> Want {
        let Campaign {
            skills,
            party,
            teachers,
            ..
        } = self.campaign;
        let skill = &skills[index];
        let mut house: Vec<String> = skill
            .house
            .iter()
            .filter_map(|row| Training::house_row(row, self.rules).ok())
            .collect();
        house.sort();
        house.dedup();
        let student = Training {
            unskilled_use: skill.unskilled_use,
            modifier: skill.modifier,
            house,
            student_distracted: party[member].student_distracted,
            student_foreign: is_foreign(skill, party[member].reality.as_deref()),
            ..Training::default()
        };
        let tutor =
            |person, learns, teaching: Teaching, reality: &Option<String>, teacher_spends| {
                let training = teaching.given_to(Training {
                    teacher_foreign: is_foreign(skill, reality.as_deref()),
                    teacher_spends,
                    ..student.clone()
                });
                Tutor {
                    person,
                    learns,
                    roll: self.rules.dice.roll(training.teacher_type),
                    training,
                }
            };
        let among = |names: &[String]| name::position(&skill.label, names);
        let outsiders = teachers.iter().enumerate().filter(|(_, teacher)| {
            teacher.available > 0.0
                && teacher
                    .teaches
                    .as_deref()
                    .is_none_or(|names| among(names).is_some())
        });
        let outsiders = outsiders.map(|(person, teacher)| {
            tutor(
                person,
                None,
                teacher.teaching,
                &teacher.reality,
                teacher.teacher_spends,
            )
        });
        let fellows = party
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != member)
            .filter_map(|(other, fellow)| {
                let (teaching, learns) = match among(&fellow.knows) {
                    Some(_) => (fellow.teaching?, None),
                    None => (
                        Teaching {
                            teacher_adds: 1,
                            ..fellow.teaching?
                        },
                        Some((other, 1 << among(&fellow.wants)?)),
                    ),
                };
                Some(tutor(
                    self.person(other),
                    learns,
                    teaching,
                    &fellow.reality,
                    false,
                ))
            });
        Want {
            skill: index,
            is_foreign: student.student_foreign,
            price: student.price(self.rules),
            wait_cost: skill.wait_cost.unwrap_or(self.campaign.wait_cost),
            tutors: outsiders.chain(fellows).collect(),
        }
    }

    /// Refuses prices that no game has, which the rules alone cannot rule out.
    pub fn check(&self) -> Result<()> {
        let dearest = self
            .wants
            .iter()
            .map(|wants| wants.iter().map(|want| want.price.dearest() as usize).sum())
            .max();
        match dearest.filter(|&dearest: &usize| dearest > MOST_WANTED) {
            Some(dearest) => Err(Error::past_limit(
                "possibilities for one character's wanted skills",
                dearest as u128,
                MOST_WANTED as u128,
            )),
            None => Ok(()),
        }
    }

    /// A member's number among all the people.
    #[inline(always)]
    pub fn person(&self, member: usize) -> usize {
        self.campaign.teachers.len() + member
    }

    pub fn adventures(&self) -> usize {
        self.campaign.adventures as usize
    }

    pub fn attempts(&self) -> usize {
        self.campaign.attempts as usize
    }

    pub fn is_alone(&self) -> bool {
        self.wants.len() == 1
    }

    /// A bit for each of a member's wants.
    pub fn all_wants(&self, member: usize) -> u16 {
        ((1_u32 << self.wants[member].len()) - 1) as u16
    }
}

impl Campaign {
    /// The label of a teacher or a member, by their number among all the people.
    pub(crate) fn person(&self, person: usize) -> &str {
        self.teachers.get(person).map_or_else(
            || &self.party[person - self.teachers.len()].label,
            |teacher| &teacher.label,
        )
    }
}
