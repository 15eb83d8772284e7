//! Every session that a strategy might take for one want, worked out once and ranked.
//!
//! An *offer* is a session with one tutor, of one length, committed or not. A want's offers are
//! sorted from the likeliest down, and each is known by its *rank* in that order. So of two offers
//! the better is simply the one of lower rank, and no chance is worked out during play.

use super::party::{Party, Want, WantId};
use crate::engine::tolerance;
use crate::learning::training::OnFailure;
use crate::learning::training::terms::Affordability;
use crate::rules::Price;
use crate::rules::throw::FirstDie;

/// An offer's position on its menu. 0 is the likeliest.
pub type Rank = u16;
/// Where there is no offer. It is worse than every rank.
pub const NO_OFFER: Rank = Rank::MAX;

/// One session with one tutor.
pub struct Offer {
    pub rank: Rank,
    /// The tutor's position among the want's tutors.
    pub tutor: u8,
    /// The tutor's position among all the people.
    pub person: u8,
    pub days: u32,
    pub committed: bool,
    pub difficulty: i32,
    /// The die total that the tutor must reach.
    pub need: u32,
    /// The chance of success.
    pub chance: f64,
    pub bill: Bill,
    /// Which faces of the first die settle the roll.
    pub first_die: FirstDie,
}

/// The possibilities that a student pays when a session ends.
#[derive(Debug, Clone, Copy)]
pub struct Bill {
    pub on_success: i32,
    pub on_failure: i32,
}

/// An offer on a tutor's ladder. A *ladder* holds the offers that are [worth their
/// time](worth_their_time), shortest first, so each rung is longer and likelier than the last.
#[derive(Clone, Copy)]
pub struct Rung {
    pub days: u16,
    pub rank: Rank,
}

/// The offers for one want.
pub struct Menu {
    /// By rank: the likeliest first, then the shortest, then in the order of the tutors.
    pub offers: Vec<Offer>,
    uncommitted: Vec<TutorOffers>,
    committed: Vec<TutorOffers>,
}

/// One tutor's offers for one want, either all committed or all not.
pub struct TutorOffers {
    /// The offer at each of the [`Menus::lengths`], or [`NO_OFFER`].
    pub by_length: Vec<Rank>,
    pub ladder: Vec<Rung>,
}

/// A strategy's menus for the whole party.
pub struct Menus {
    /// The strategy's lengths of session that can ever fit a downtime, in days, rising.
    pub lengths: Vec<u32>,
    /// By member, then want.
    menus: Vec<Vec<Menu>>,
}

impl Bill {
    #[inline(always)]
    pub fn of(price: Price, committed: bool) -> Self {
        // To buy after an uncommitted failure is a move of its own, and no part of the session.
        let bills = Affordability::of(price, None).bills(committed, OnFailure::GiveUp);
        let paid = bills.paid();
        Self {
            on_success: paid.after_success,
            on_failure: paid.after_failure,
        }
    }
}

impl Menus {
    /// The sessions of these `lengths` that have at least `min_chance`, and some chance at all.
    pub fn new(party: &Party<'_>, mut lengths: Vec<u32>, min_chance: f64) -> Self {
        let longest_downtime = party.campaign.downtime.most();
        lengths.retain(|&days| days <= longest_downtime);
        let menu = |want| Menu::new(party, want, &lengths, min_chance);
        let members = party.wants.iter();
        let menus = members
            .map(|wants| wants.iter().map(menu).collect())
            .collect();
        Self { lengths, menus }
    }

    #[inline(always)]
    pub fn of(&self, id: WantId) -> &Menu {
        &self.menus[id.member][id.want]
    }

    /// By want.
    pub fn of_member(&self, member: usize) -> &[Menu] {
        &self.menus[member]
    }
}

impl Menu {
    fn new(party: &Party<'_>, want: &Want, lengths: &[u32], min_chance: f64) -> Self {
        let mut offers = Vec::new();
        for tutor in 0..want.tutors.len() {
            for &days in lengths {
                for committed in [false, true] {
                    offers.extend(Offer::unranked(party, want, tutor, days, committed));
                }
            }
        }
        offers.retain(|offer| offer.chance > 0.0 && tolerance::reaches(offer.chance, min_chance));

        offers.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        for tied in offers.chunk_by_mut(|a, b| tolerance::equal(a.chance, b.chance)) {
            tied.sort_by_key(|offer| (offer.days, offer.tutor));
        }
        for (rank, offer) in offers.iter_mut().enumerate() {
            offer.rank = rank as Rank;
        }

        let tutors = want.tutors.len();
        Self {
            uncommitted: TutorOffers::sort_out(&offers, false, tutors, lengths),
            committed: TutorOffers::sort_out(&offers, true, tutors, lengths),
            offers,
        }
    }

    #[inline(always)]
    pub fn offer(&self, rank: Rank) -> &Offer {
        &self.offers[usize::from(rank)]
    }

    /// In the order of the want's tutors.
    #[inline(always)]
    pub fn by_tutor(&self, committed: bool) -> &[TutorOffers] {
        if committed {
            &self.committed
        } else {
            &self.uncommitted
        }
    }
}

impl Offer {
    /// None if the rules forbid such a session.
    fn unranked(
        party: &Party<'_>,
        want: &Want,
        tutor: usize,
        days: u32,
        committed: bool,
    ) -> Option<Self> {
        let check = want.tutors[tutor].check(days, committed, party.rules)?;
        let difficulty = check.last;
        let need = check.need(difficulty);
        Some(Self {
            rank: NO_OFFER,
            tutor: tutor as u8,
            person: want.tutors[tutor].person as u8,
            days,
            committed,
            difficulty,
            need,
            chance: check.attempt(difficulty).success,
            bill: Bill::of(want.price, committed),
            first_die: check.dice.roll(check.teacher).first_die(need, check.spends),
        })
    }
}

impl TutorOffers {
    /// Sorts the `offers` that are `committed`, or those that are not, out among so many `tutors`.
    fn sort_out(offers: &[Offer], committed: bool, tutors: usize, lengths: &[u32]) -> Vec<Self> {
        let mut ranks = vec![vec![NO_OFFER; lengths.len()]; tutors];
        for offer in offers.iter().filter(|offer| offer.committed == committed) {
            let length = lengths.partition_point(|&days| days < offer.days);
            ranks[usize::from(offer.tutor)][length] = offer.rank;
        }
        let rung = |rank: Rank| Rung {
            days: offers[usize::from(rank)].days as u16,
            rank,
        };
        let with_ladder = |by_length: Vec<Rank>| Self {
            ladder: worth_their_time(&by_length).map(rung).collect(),
            by_length,
        };
        ranks.into_iter().map(with_ladder).collect()
    }
}

/// Of some offers by rising length, those that are likelier than every shorter one.
pub fn worth_their_time(by_length: &[Rank]) -> impl Iterator<Item = Rank> {
    let mut best = NO_OFFER;
    by_length.iter().copied().filter(move |&rank| {
        let is_better = rank < best;
        best = best.min(rank);
        is_better
    })
}
