//! Every session that a strategy might take for one want, worked out once and put in order of preference.

use super::party::{Party, Tutor, Want};
use crate::engine::tolerance;
use crate::learning::training::Training;
use crate::rules::throw::FirstDie;

/// In place of an offer's number, and after them all.
pub const NONE: u16 = u16::MAX;

/// One session with one tutor.
pub struct Offer {
    /// The tutor's position among the want's, and their number among all the people.
    pub tutor: u8,
    pub person: u8,
    pub days: u32,
    pub committed: bool,
    pub difficulty: i32,
    pub need: u32,
    pub chance: f64,
    /// What the student pays after a failure, and after a success.
    pub bills: [i32; 2],
    pub first_die: FirstDie,
}

pub struct Menu {
    /// The likeliest first, then the shortest, then by the order of the tutors.
    pub offers: Vec<Offer>,
    /// By committed or not, then tutor, then length: the offer, if there is one.
    exactly: [Vec<u16>; 2],
    /// By committed or not, then tutor: the offers [worth their time](worth_their_time), each after its days.
    pub ladders: [Vec<Vec<(u16, u16)>>; 2],
    lengths: usize,
}

/// A strategy's menus for the whole party.
pub struct Menus {
    /// Those of its lengths that can ever fit, rising.
    pub lengths: Vec<u32>,
    /// By member, then want.
    pub of: Vec<Vec<Menu>>,
}

impl Menus {
    pub fn new(party: &Party<'_>, mut lengths: Vec<u32>, min_chance: f64) -> Self {
        let longest = party.campaign.downtime.most();
        lengths.retain(|&days| days <= longest);
        let menu = |want| Menu::new(party, want, &lengths, min_chance);
        Self {
            of: party
                .wants
                .iter()
                .map(|wants| wants.iter().map(menu).collect())
                .collect(),
            lengths,
        }
    }
}

impl Offer {
    fn of(
        party: &Party<'_>,
        want: &Want,
        tutor: usize,
        days: u32,
        committed: bool,
    ) -> Option<Self> {
        let Tutor {
            person, training, ..
        } = &want.tutors[tutor];
        let check = Training {
            length_days: Some(days),
            committed,
            ..training.clone()
        }
        .resolve(party.rules)
        .ok()?;
        let (difficulty, need) = (check.last, check.need(check.last));
        Some(Self {
            tutor: tutor as u8,
            person: *person as u8,
            days,
            committed,
            difficulty,
            need,
            chance: check.attempt(difficulty).success,
            bills: want.bills(committed),
            first_die: check.dice.roll(check.teacher).first_die(need, check.spends),
        })
    }
}

impl Menu {
    fn new(party: &Party<'_>, want: &Want, lengths: &[u32], min_chance: f64) -> Self {
        let (mut found, slots) = (Vec::new(), want.tutors.len() * lengths.len());
        for slot in 0..slots {
            let (tutor, days) = (slot / lengths.len(), lengths[slot % lengths.len()]);
            let offers = [false, true]
                .into_iter()
                .filter_map(|committed| Offer::of(party, want, tutor, days, committed));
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
        let mut menu = Self {
            offers: found.into_iter().map(|(_, offer)| offer).collect(),
            exactly,
            ladders: Default::default(),
            lengths: lengths.len(),
        };
        let ladder = |tutor: usize, committed: bool| {
            worth_their_time(menu.of_tutor(tutor, committed))
                .map(|offer| (menu.offers[usize::from(offer)].days as u16, offer))
                .collect()
        };
        menu.ladders = [false, true].map(|committed| {
            (0..want.tutors.len())
                .map(|tutor| ladder(tutor, committed))
                .collect()
        });
        menu
    }

    /// A tutor's offer at each length.
    pub fn of_tutor(&self, tutor: usize, committed: bool) -> &[u16] {
        &self.exactly[usize::from(committed)][tutor * self.lengths..][..self.lengths]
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
