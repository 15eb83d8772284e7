//! Who may turn up to teach one character, with the cases that offer the same sessions taken together.

use std::collections::HashMap;

use crate::campaign::menu::{Menu, Menus, NONE};
use crate::campaign::party::{Party, Tutor};

pub const MOST_TURNOUTS: usize = 4096;

pub struct TeacherSet {
    pub chance: f64,
    /// A bit for each teacher who makes one of the best offers.
    pub there: u64,
    /// By want, committed or not, and length: the best offer.
    offers: Vec<u16>,
}

pub struct TeacherSets {
    pub all: Vec<TeacherSet>,
    /// Each teacher who comes and goes, with the turnout that their coming makes of each one that
    /// the teachers before them can bring about.
    comings: Vec<(usize, Vec<u16>)>,
    lengths: usize,
}

/// By want, committed or not, and length: the best offer of these `tutors`.
fn offers(
    party: &Party<'_>,
    menus: &Menus,
    member: usize,
    tutors: impl Fn(&Tutor) -> bool,
) -> Vec<u16> {
    let mut offers = Vec::new();
    for (want, menu) in party.wants[member].iter().zip(&menus.of[member]) {
        for committed in [false, true] {
            let own = want
                .tutors
                .iter()
                .enumerate()
                .filter(|(_, tutor)| tutors(tutor));
            let each = own.map(|(tutor, _)| menu.of_tutor(tutor, committed));
            offers.extend(each.fold(vec![NONE; menus.lengths.len()], |best, own| {
                better(&best, own)
            }));
        }
    }
    offers
}

fn better(these: &[u16], those: &[u16]) -> Vec<u16> {
    these
        .iter()
        .zip(those)
        .map(|(this, that)| *this.min(that))
        .collect()
}

impl TeacherSets {
    /// Members who know a skill at the start are always there. None if there are too many turnouts.
    pub fn new(party: &Party<'_>, menus: &Menus, member: usize) -> Option<Self> {
        let teachers = &party.campaign.teachers;
        let is_sure = |tutor: &Tutor| {
            tutor.learns.is_none()
                && teachers
                    .get(tutor.person)
                    .is_none_or(|teacher| teacher.available == 1.0)
        };
        let sure = TeacherSet {
            chance: 1.0,
            there: 0,
            offers: offers(party, menus, member, is_sure),
        };
        let mut numbers = HashMap::from([(sure.offers.clone(), 0)]);
        let (mut all, mut comings) = (vec![sure], Vec::new());
        for (person, teacher) in teachers
            .iter()
            .enumerate()
            .filter(|(_, teacher)| teacher.available < 1.0)
        {
            let own = offers(party, menus, member, |tutor| tutor.person == person);
            let coming: Vec<f64> = all
                .iter()
                .map(|turnout| turnout.chance * teacher.available)
                .collect();
            all.iter_mut()
                .for_each(|turnout| turnout.chance *= 1.0 - teacher.available);
            let mut becomes = Vec::new();
            for (before, chance) in coming.into_iter().enumerate() {
                let after = *numbers
                    .entry(better(&all[before].offers, &own))
                    .or_insert_with_key(|offers| {
                        all.push(TeacherSet {
                            chance: 0.0,
                            there: 0,
                            offers: offers.clone(),
                        });
                        all.len() - 1
                    });
                all[after].chance += chance;
                becomes.push(after as u16);
            }
            if all.len() > MOST_TURNOUTS {
                return None;
            }
            comings.push((person, becomes));
        }
        let mut teacher_sets = Self {
            all,
            comings,
            lengths: menus.lengths.len(),
        };
        for turnout in 0..teacher_sets.all.len() {
            teacher_sets.all[turnout].there =
                teacher_sets.best_teachers(turnout, &menus.of[member], teachers.len());
        }
        Some(teacher_sets)
    }

    fn best_teachers(&self, turnout: usize, menus: &[Menu], teachers: usize) -> u64 {
        let offers = menus.iter().enumerate().flat_map(|(want, menu)| {
            let numbers = [false, true]
                .into_iter()
                .flat_map(move |committed| self.offers(turnout, want, committed));
            numbers.filter_map(|&offer| menu.offers.get(usize::from(offer)))
        });
        offers
            .filter(|offer| usize::from(offer.person) < teachers)
            .fold(0, |there, offer| there | 1 << offer.person)
    }

    /// The best offer at each length.
    pub fn offers(&self, turnout: usize, want: usize, committed: bool) -> &[u16] {
        &self.all[turnout].offers[(2 * want + usize::from(committed)) * self.lengths..]
            [..self.lengths]
    }

    /// The turnout when these teachers are `there`.
    pub fn number(&self, there: u64) -> usize {
        self.comings.iter().fold(0, |turnout, (teacher, becomes)| {
            if there >> teacher & 1 == 1 {
                becomes[turnout].into()
            } else {
                turnout
            }
        })
    }

    /// A bit for each teacher whose coming would make it another turnout.
    pub fn away(&self, turnout: usize) -> u64 {
        let changes =
            |teacher: &usize| self.number(self.all[turnout].there | 1 << teacher) != turnout;
        self.comings
            .iter()
            .map(|(teacher, _)| *teacher)
            .filter(changes)
            .fold(0, |away, teacher| away | 1 << teacher)
    }
}

impl Tutor {
    /// Whether they can teach a character who is as if alone, when these teachers are `there`.
    pub fn serves_alone(&self, party: &Party<'_>, there: u64) -> bool {
        if self.person < party.person(0) {
            there >> self.person & 1 == 1
        } else {
            self.learns.is_none()
        }
    }
}
