//! A campaign resolved against the rules: what each member wants, and who could ever teach it.
//!
//! A *member* is a position in the party, and a *want* a position in a member's list of wanted
//! skills. A *person* is a position among all who can be in a session: first the teachers from
//! outside, and then the members.

mod tutor;
mod want_id;

pub use tutor::{ADDS_WHEN_LEARNED, Tutor};
pub use want_id::{WantBits, WantId};

use super::Campaign;
use crate::error::{Error, Result};
use crate::rules::{Price, Rules};
use tutor::{fellow_tutors, outside_tutors, student_training};

/// The most possibilities that one character's wanted skills may cost together. It fits 16 bits.
pub const MOST_WANTED: usize = 60_000;

/// Each has its odds worked out for every length. Only `chart.per_failure` can make so many.
const MOST_TUTORED_ATTEMPTS: usize = 20_000;

/// Some of the teachers from outside the party, as a bit for each.
pub type TeacherBits = u64;

/// The time before one adventure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Downtime {
    pub days: u32,
    pub teachers_present: TeacherBits,
}

/// All that is known of a campaign before any strategy is chosen or any die is rolled.
pub struct Party<'a> {
    pub campaign: &'a Campaign,
    pub rules: &'a Rules,
    /// By member, in the order in which they were listed.
    pub wants: Vec<Vec<Want>>,
}

/// A skill that one member wants, with what it costs them.
pub struct Want {
    /// Its position among the campaign's skills.
    pub skill: usize,
    pub is_foreign: bool,
    pub price: Price,
    /// What one adventure without it is worth, in possibilities.
    pub wait_cost: f64,
    /// Teachers before members, each in their listed order.
    pub tutors: Vec<Tutor>,
}

impl Downtime {
    pub fn has_teacher(self, teacher: usize) -> bool {
        self.teachers_present >> teacher & 1 == 1
    }
}

impl<'a> Party<'a> {
    /// The campaign must be [checked](Campaign::check).
    pub fn of(campaign: &'a Campaign, rules: &'a Rules) -> Self {
        let mut wants = Vec::new();
        for (member, character) in campaign.party.iter().enumerate() {
            let names = character.wants.iter();
            let skills = names.filter_map(|name| campaign.skill(name).ok());
            let resolved = skills.map(|skill| Want::of(member, skill, campaign, rules));
            wants.push(resolved.collect());
        }
        Self {
            campaign,
            rules,
            wants,
        }
    }

    /// Refuses prices that no game has, and more sessions than can be held, which the rules alone
    /// cannot rule out.
    pub fn check(&self) -> Result<()> {
        let dearest = (0..self.members())
            .map(|member| {
                let wants = self.all_wants(member);
                self.most_needed(member, wants)
                    .max(self.most_to_spend(member, wants))
            })
            .max()
            .unwrap_or(0);
        if dearest > MOST_WANTED {
            return Err(Error::past_limit(
                "possibilities for one character's wanted skills",
                dearest as u128,
                MOST_WANTED as u128,
            ));
        }
        let tutors: usize = self
            .wants
            .iter()
            .flatten()
            .map(|want| want.tutors.len())
            .sum();
        let sessions = tutors * self.menus_per_want();
        if sessions > MOST_TUTORED_ATTEMPTS {
            let what = "attempts with each tutor of each want, under chart.per_failure";
            return Err(Error::past_limit(
                what,
                sessions as u128,
                MOST_TUTORED_ATTEMPTS as u128,
            ));
        }
        Ok(())
    }

    pub fn members(&self) -> usize {
        self.wants.len()
    }

    pub fn is_alone(&self) -> bool {
        self.members() == 1
    }

    /// How many teachers from outside there are.
    #[inline(always)]
    pub fn teachers(&self) -> usize {
        self.campaign.teachers.len()
    }

    /// The person that a member is.
    #[inline(always)]
    pub fn person(&self, member: usize) -> usize {
        self.teachers() + member
    }

    /// Those that are still to come. Everywhere else an `adventure` counts among these, from 0.
    #[inline(always)]
    pub fn adventures(&self) -> usize {
        self.campaign.adventures_left()
    }

    /// The awards that come before the first downtime, with their chances: only 0, if none is due.
    pub fn opening_awards(&self) -> Vec<(u32, f64)> {
        if self.campaign.start.awards_are_due {
            self.campaign.award.chances()
        } else {
            vec![(0, 1.0)]
        }
    }

    /// The most sessions for one want in one downtime.
    #[inline(always)]
    pub fn attempts(&self) -> usize {
        self.campaign.attempts as usize
    }

    #[inline(always)]
    pub fn want(&self, id: WantId) -> &Want {
        &self.wants[id.member][id.want]
    }

    /// How many of a want's attempts in one downtime have odds of their own.
    pub fn menus_per_want(&self) -> usize {
        if self.rules.per_failure == 0 {
            1
        } else {
            self.attempts()
        }
    }

    /// The tutor at this `position` among a want's.
    #[inline(always)]
    pub fn tutor(&self, id: WantId, position: usize) -> &Tutor {
        &self.want(id).tutors[position]
    }

    /// Every want, member by member.
    pub fn want_ids(&self) -> impl Iterator<Item = WantId> {
        let members = self.wants.iter().enumerate();
        members
            .flat_map(|(member, wants)| (0..wants.len()).map(move |want| WantId { member, want }))
    }

    pub fn all_wants(&self, member: usize) -> WantBits {
        ((1_u32 << self.wants[member].len()) - 1) as WantBits
    }

    /// Those of a member's wants that are `missing`.
    pub fn missing(&self, member: usize, missing: WantBits) -> impl Iterator<Item = &Want> {
        let wants = self.wants[member].iter().enumerate();
        wants.filter_map(move |(position, want)| (missing >> position & 1 == 1).then_some(want))
    }

    /// The most that the `missing` wants of a member can take in one downtime.
    pub fn most_needed(&self, member: usize, missing: WantBits) -> usize {
        let wants = self.missing(member, missing);
        wants.map(|want| want.dearest(self.attempts())).sum()
    }

    /// The most that a member can still spend on the `missing` wants. More in hand buys nothing.
    pub fn most_to_spend(&self, member: usize, missing: WantBits) -> usize {
        self.dearest(member, missing).min(self.income(member))
    }

    /// The most that the `missing` wants of a member can take to the end of the campaign.
    fn dearest(&self, member: usize, missing: WantBits) -> usize {
        let sessions = self.attempts() * self.adventures();
        let wants = self.missing(member, missing);
        wants.map(|want| want.dearest(sessions)).sum()
    }

    /// The most that a member can have had by the last downtime.
    pub fn income(&self, member: usize) -> usize {
        let campaign = self.campaign;
        let awards =
            self.adventures().saturating_sub(1) + usize::from(campaign.start.awards_are_due);
        campaign.party[member].possibilities as usize + campaign.award.most() as usize * awards
    }

    /// In days: the longest that the dice can bring, or the `first` if that is longer.
    pub fn longest_downtime(&self, first: Option<Downtime>) -> u32 {
        let first_days = first.map_or(0, |downtime| downtime.days);
        self.campaign.downtime.most().max(first_days)
    }
}

impl Want {
    /// The most that it can take, with so many `sessions`.
    pub fn dearest(&self, sessions: usize) -> usize {
        let highest_fee = self.tutors.iter().map(|tutor| tutor.fee).max().unwrap_or(0);
        self.price.dearest() as usize + highest_fee as usize * sessions
    }

    fn of(member: usize, position: usize, campaign: &Campaign, rules: &Rules) -> Self {
        let skill = &campaign.skills[position];
        let student = student_training(&campaign.party[member], skill, rules);
        let mut tutors = outside_tutors(position, &student, campaign, rules);
        tutors.extend(fellow_tutors(member, position, &student, campaign, rules));
        Self {
            skill: position,
            is_foreign: student.student_foreign,
            price: student.price(rules),
            wait_cost: skill.wait_cost.unwrap_or(campaign.wait_cost),
            tutors,
        }
    }
}

impl Campaign {
    /// The label of a teacher or a member.
    pub(crate) fn person(&self, person: usize) -> &str {
        match self.teachers.get(person) {
            Some(teacher) => &teacher.label,
            None => &self.party[person - self.teachers.len()].label,
        }
    }
}
