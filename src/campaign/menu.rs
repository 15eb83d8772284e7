//! Every session that a strategy might take for one want, worked out once and put in order of preference.

use super::party::{Party, Want};
use crate::learning::training::check::Check;
use crate::learning::training::terms::Terms;
use crate::learning::training::{OnFailure, Training};
use crate::rules::reach::Roll;
use crate::tolerance;

/// In place of an offer's number, and after them all.
pub const NONE: u16 = u16::MAX;

/// One session with one tutor.
pub struct Offer {
    pub person: usize,
    pub days: u32,
    pub committed: bool,
    pub chance: f64,
    /// What the student pays after a failure, and after a success.
    pub bills: [i32; 2],
    pub roll: Roll,
    pub need: u32,
    pub check: Check,
}

pub struct Menu {
    /// The likeliest first, then the shortest, then by the order of the tutors.
    pub offers: Vec<Offer>,
    /// By committed or not, then tutor, then length: the offer, if there is one.
    exactly: [Vec<u16>; 2],
    /// The same, but by how many of the lengths fit: the best of those.
    best: [Vec<u16>; 2],
    lengths: usize,
}

/// A strategy's menus for the whole party.
pub struct Menus {
    /// Those of its lengths that can ever fit, rising.
    pub lengths: Vec<u32>,
    /// By days: how many of the lengths fit.
    fitting: Vec<u8>,
    /// By member, then want.
    pub of: Vec<Vec<Menu>>,
}

impl Menus {
    pub fn new(party: &Party<'_>, mut lengths: Vec<u32>, min_chance: f64) -> Self {
        let longest = party.campaign.downtime.most();
        lengths.retain(|&days| days <= longest);
        let fitting = (0..=longest)
            .map(|days| lengths.partition_point(|&length| length <= days) as u8)
            .collect();
        let menu = |want| Menu::new(party, want, &lengths, min_chance);
        Self {
            of: party.wants.iter().map(|wants| wants.iter().map(menu).collect()).collect(),
            lengths,
            fitting,
        }
    }

    #[inline(always)]
    pub fn fitting(&self, days: u32) -> usize {
        self.fitting[days as usize].into()
    }
}

impl Offer {
    fn of(party: &Party<'_>, person: usize, session: &Training) -> Option<Self> {
        let (check, committed) = (session.resolve(party.rules).ok()?, session.committed);
        let (taught, failed) =
            Terms::of(session.price(party.rules), None).bills(committed, OnFailure::GiveUp).paid();
        Some(Self {
            person,
            days: check.days,
            committed,
            chance: check.attempt(check.last).success,
            bills: [failed, taught],
            roll: check.dice.roll(check.teacher),
            need: check.need(check.last),
            check,
        })
    }
}

impl Menu {
    fn new(party: &Party<'_>, want: &Want, lengths: &[u32], min_chance: f64) -> Self {
        let (mut found, slots) = (Vec::new(), want.tutors.len() * lengths.len());
        for slot in 0..slots {
            let (tutor, days) = (&want.tutors[slot / lengths.len()], lengths[slot % lengths.len()]);
            let offers = [false, true].into_iter().filter_map(|committed| {
                Offer::of(
                    party,
                    tutor.person,
                    &Training { length_days: Some(days), committed, ..tutor.training.clone() },
                )
            });
            let is_taken =
                |offer: &Offer| offer.chance > 0.0 && tolerance::reaches(offer.chance, min_chance);
            found.extend(offers.filter(is_taken).map(|offer| (slot, offer)));
        }
        found.sort_by(|a, b| b.1.chance.total_cmp(&a.1.chance));
        for tied in found.chunk_by_mut(|a, b| tolerance::equal(a.1.chance, b.1.chance)) {
            tied.sort_by_key(|(slot, offer)| (offer.days, *slot));
        }
        let mut exactly = [vec![NONE; slots], vec![NONE; slots]];
        for (number, (slot, offer)) in found.iter().enumerate() {
            exactly[usize::from(offer.committed)][*slot] = number as u16;
        }
        let best = exactly.each_ref().map(|exactly| {
            let up_to = |tutor: usize, fitting: usize| {
                exactly[tutor * lengths.len()..][..fitting].iter().copied().min().unwrap_or(NONE)
            };
            (0..want.tutors.len())
                .flat_map(|tutor| (0..=lengths.len()).map(move |fitting| up_to(tutor, fitting)))
                .collect()
        });
        Self {
            offers: found.into_iter().map(|(_, offer)| offer).collect(),
            exactly,
            best,
            lengths: lengths.len(),
        }
    }

    /// A tutor's offer at each length.
    pub fn of_tutor(&self, tutor: usize, committed: bool) -> &[u16] {
        &self.exactly[usize::from(committed)][tutor * self.lengths..][..self.lengths]
    }

    /// A tutor's best offer, where so many of the lengths are `fitting`.
    #[inline(always)]
    pub fn best(&self, tutor: usize, committed: bool, fitting: usize) -> u16 {
        self.best[usize::from(committed)][tutor * (self.lengths + 1) + fitting]
    }
}

/// Of some offers by rising length, those that are likelier than every shorter one.
pub fn worth_their_time(offers: &[u16]) -> impl Iterator<Item = u16> {
    let mut best = NONE;
    offers.iter().copied().filter(move |&offer| {
        let is_better = offer < best;
        best = best.min(offer);
        is_better
    })
}
