//! Every session that a strategy might take for one want, worked out once and ranked.
//!
//! An *offer* is a session with one tutor, of one length, committed or not. A want's offers are
//! sorted from the likeliest down, and each is known by its *rank* in that order. So of two offers
//! the better is simply the one of lower rank, and no chance is worked out during play.

use super::offer::{NO_OFFER, Offer, Rank};
use super::party::{Downtime, Party, WantId};
use super::strategy::Length;
use crate::engine::tolerance;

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
    attempts: usize,
}

impl Menus {
    /// A habit's: the sessions of these `lengths` that have at least `min_chance`, and some chance.
    pub fn new(party: &Party<'_>, lengths: Vec<u32>, min_chance: f64) -> Self {
        Self::with_chances(party, lengths, |chance| {
            chance > 0.0 && tolerance::reaches(chance, min_chance)
        })
    }

    /// All that look-ahead chooses among. The `first` downtime may be longer than the dice allow.
    pub fn of_every_session(party: &Party<'_>, first: Option<Downtime>) -> Self {
        let lengths = Length::Longest.days(party.rules, party.longest_downtime(first));
        Self::with_chances(party, lengths, |chance| chance > 0.0)
    }

    fn with_chances(party: &Party<'_>, lengths: Vec<u32>, is_enough: impl Fn(f64) -> bool) -> Self {
        let mut menus: Vec<Vec<Menu>> = party.wants.iter().map(|_| Vec::new()).collect();
        for id in party.want_ids() {
            menus[id.member].push(Menu::new(party, id, &lengths, &is_enough));
        }
        Self {
            lengths,
            menus,
            attempts: party.attempts(),
        }
    }

    /// A want's offers after so many `failures` in one downtime. None if it has no attempt left.
    #[inline(always)]
    pub fn after(&self, id: WantId, failures: usize) -> Option<&Menu> {
        (failures < self.attempts).then(|| self.first(id))
    }

    /// A want's offers for its first session in a downtime.
    pub fn first(&self, id: WantId) -> &Menu {
        &self.menus[id.member][id.want]
    }

    /// Whether the want's tutor at this `position` ever has a session to offer.
    pub fn has_offer(&self, id: WantId, position: usize) -> bool {
        let mut offers = self.first(id).offers.iter();
        offers.any(|offer| usize::from(offer.tutor) == position)
    }

    /// By want.
    pub fn of_member(&self, member: usize) -> &[Menu] {
        &self.menus[member]
    }
}

impl Menu {
    fn new(
        party: &Party<'_>,
        id: WantId,
        lengths: &[u32],
        is_enough: impl Fn(f64) -> bool,
    ) -> Self {
        let tutors = party.want(id).tutors.len();
        let mut offers = Vec::new();
        for tutor in 0..tutors {
            for &days in lengths {
                for committed in [false, true] {
                    offers.extend(Offer::unranked(party, id, tutor, days, committed));
                }
            }
        }
        offers.retain(|offer| is_enough(offer.chance));

        offers.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        for tied in offers.chunk_by_mut(|a, b| tolerance::equal(a.chance, b.chance)) {
            tied.sort_by_key(|offer| (offer.days, offer.tutor));
        }
        for (rank, offer) in offers.iter_mut().enumerate() {
            offer.rank = rank as Rank;
        }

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

    /// The ladder of the want's tutor at this `position`.
    #[inline(always)]
    pub fn rungs(&self, position: usize, committed: bool) -> &[Rung] {
        &self.by_tutor(committed)[position].ladder
    }

    /// The offers on those [rungs](Self::rungs).
    #[inline]
    pub fn ladder(&self, position: usize, committed: bool) -> impl Iterator<Item = &Offer> {
        let rungs = self.rungs(position, committed).iter();
        rungs.map(|rung| self.offer(rung.rank))
    }

    /// The one of them that takes so many `days`, if there is one.
    #[inline]
    pub fn at_length(&self, position: usize, committed: bool, days: u32) -> Option<&Offer> {
        let mut rungs = self.rungs(position, committed).iter();
        let rung = rungs.find(|rung| u32::from(rung.days) == days)?;
        Some(self.offer(rung.rank))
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
