//! The sets of teachers that one character may meet in a downtime, and how likely each is.
//!
//! Twenty teachers who come and go can turn up in a million ways. But a character alone cares only
//! for the best offer of each length for each want, so all the ways that give the same best offers
//! count as one set. The sets are built up a teacher at a time: starting from those who are always
//! there, each set either stays as it is (the teacher is away), or takes in the teacher's offers.

use std::collections::HashMap;

use crate::campaign::menu::Menus;
use crate::campaign::offer::{NO_OFFER, Rank};
use crate::campaign::party::{Party, TeacherBits, Tutor};

pub const MOST_TEACHER_SETS: usize = 4096;

/// All the ways for teachers to turn up that give the same best offers.
pub struct TeacherSet {
    pub chance: f64,
    /// The teachers who make one of those offers.
    pub present: TeacherBits,
    /// By want.
    pub best_offers: Vec<BestOffers>,
}

/// For one want: the best offer at each of the menus' lengths, or [`NO_OFFER`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct BestOffers {
    pub uncommitted: Vec<Rank>,
    pub committed: Vec<Rank>,
}

/// Every set that one member can meet. A set's *number* is its position in `all`.
pub struct TeacherSets {
    /// The first is the one in which only those are present who always are.
    pub all: Vec<TeacherSet>,
    /// In the order of the teachers.
    arrivals: Vec<Arrival>,
}

/// What it does to a set that one teacher who comes and goes is there too.
struct Arrival {
    teacher: usize,
    /// For each set that the earlier teachers can make: the number of the set that it becomes.
    becomes: Vec<u16>,
}

impl TeacherSets {
    /// None if there are more than [`MOST_TEACHER_SETS`].
    pub fn new(party: &Party<'_>, menus: &Menus, member: usize) -> Option<Self> {
        let teachers = &party.campaign.teachers;
        let is_always_there = |tutor: &Tutor| match teachers.get(tutor.person) {
            Some(teacher) => teacher.available == 1.0,
            None => tutor.must_learn.is_none(),
        };
        let set_with = |chance, best_offers: Vec<BestOffers>| TeacherSet {
            chance,
            present: teachers_making(&best_offers, party, menus, member),
            best_offers,
        };
        let sure_offers = best_offers(party, menus, member, is_always_there);
        let mut numbers = HashMap::from([(sure_offers.clone(), 0)]);
        let mut all = vec![set_with(1.0, sure_offers)];

        let mut arrivals = Vec::new();
        for (teacher, available) in teachers.iter().map(|teacher| teacher.available).enumerate() {
            if available == 1.0 {
                continue;
            }
            let offers = best_offers(party, menus, member, |tutor| tutor.person == teacher);
            let chances_before: Vec<f64> = all.iter().map(|set| set.chance).collect();
            for set in &mut all {
                set.chance *= 1.0 - available;
            }
            let mut becomes = Vec::new();
            for (before, chance) in chances_before.into_iter().enumerate() {
                let mut joined = all[before].best_offers.clone();
                for (best, offers) in joined.iter_mut().zip(&offers) {
                    best.improve(&offers.uncommitted, &offers.committed);
                }
                let after = *numbers.entry(joined).or_insert_with_key(|joined| {
                    all.push(set_with(0.0, joined.clone()));
                    all.len() - 1
                });
                all[after].chance += chance * available;
                becomes.push(after as u16);
            }
            if all.len() > MOST_TEACHER_SETS {
                return None;
            }
            arrivals.push(Arrival { teacher, becomes });
        }
        Some(Self { all, arrivals })
    }

    /// The number of the set that the teachers who are `present` make.
    #[inline]
    pub fn number(&self, present: TeacherBits) -> usize {
        let mut number = 0;
        for arrival in &self.arrivals {
            if present >> arrival.teacher & 1 == 1 {
                number = arrival.becomes[number].into();
            }
        }
        number
    }

    /// The teachers who are not always there.
    pub fn occasional_teachers(&self) -> TeacherBits {
        let arrivals = self.arrivals.iter();
        arrivals.map(|arrival| 1 << arrival.teacher).sum()
    }

    /// The teachers whose coming would turn the set of this `number` into another.
    pub fn must_be_away(&self, number: usize) -> TeacherBits {
        let mut away = 0;
        for arrival in &self.arrivals {
            let teacher = 1 << arrival.teacher;
            if self.number(self.all[number].present | teacher) != number {
                away |= teacher;
            }
        }
        away
    }
}

impl BestOffers {
    /// Takes each of these offers, given by length, that is better than the best so far.
    fn improve(&mut self, uncommitted: &[Rank], committed: &[Rank]) {
        for (best, &rank) in self.uncommitted.iter_mut().zip(uncommitted) {
            *best = rank.min(*best);
        }
        for (best, &rank) in self.committed.iter_mut().zip(committed) {
            *best = rank.min(*best);
        }
    }
}

/// By want: the best offers of the tutors who `take_part`.
fn best_offers(
    party: &Party<'_>,
    menus: &Menus,
    member: usize,
    take_part: impl Fn(&Tutor) -> bool,
) -> Vec<BestOffers> {
    let mut by_want = Vec::new();
    for (want, menu) in party.wants[member].iter().zip(menus.of_member(member)) {
        let mut best = BestOffers {
            uncommitted: vec![NO_OFFER; menus.lengths.len()],
            committed: vec![NO_OFFER; menus.lengths.len()],
        };
        for (position, tutor) in want.tutors.iter().enumerate() {
            if take_part(tutor) {
                best.improve(
                    &menu.by_tutor(false)[position].by_length,
                    &menu.by_tutor(true)[position].by_length,
                );
            }
        }
        by_want.push(best);
    }
    by_want
}

/// The teachers from outside who make any of a member's `best_offers`.
fn teachers_making(
    best_offers: &[BestOffers],
    party: &Party<'_>,
    menus: &Menus,
    member: usize,
) -> TeacherBits {
    let mut teachers = 0;
    for (best, menu) in best_offers.iter().zip(menus.of_member(member)) {
        let ranks = best.uncommitted.iter().chain(&best.committed);
        for &rank in ranks.filter(|&&rank| rank != NO_OFFER) {
            let person = usize::from(menu.offer(rank).person);
            if person < party.teachers() {
                teachers |= 1 << person;
            }
        }
    }
    teachers
}
