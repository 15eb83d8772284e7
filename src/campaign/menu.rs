//! Every session that a strategy might take for one want, worked out once and ranked.
//!
//! An *offer* is a session with one tutor, of one length, committed or not. A want's offers are
//! sorted from the likeliest down, and each is known by its *rank* in that order. So of two offers
//! the better is simply the one of lower rank, and no chance is worked out during play.

use super::offer::{Offer, Rank};
use super::party::{Downtime, Party, WantId};
use super::strategy::Length;
use crate::engine::tolerance;

/// An offer on a tutor's ladder. A *ladder* holds the offers that are worth their time, shortest
/// first: each rung is longer than the last, and likelier to succeed or to earn a discount.
#[derive(Clone, Copy)]
pub struct Rung {
    pub days: u16,
    pub rank: Rank,
}

/// The offers for one session of one want.
pub struct Menu {
    /// By rank: the likeliest first, then the shortest, then in the order of the tutors.
    pub offers: Vec<Offer>,
    /// By tutor.
    uncommitted: Vec<Vec<Rung>>,
    committed: Vec<Vec<Rung>>,
}

/// A strategy's menus for the whole party.
pub struct Menus {
    /// The strategy's lengths of session that can ever fit a downtime, in days, rising.
    pub lengths: Vec<u32>,
    /// By member, then want, then the failures so far. If those change nothing, there is only the first.
    menus: Vec<Vec<Vec<Menu>>>,
    attempts: usize,
    /// A failure changes the difficulty of the next session.
    pub change_after_failures: bool,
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
        // Where a failure makes the next session easier, even a hopeless one has its use.
        Self::with_chances(party, lengths, |chance| {
            chance > 0.0 || party.rules.per_failure < 0
        })
    }

    fn with_chances(party: &Party<'_>, lengths: Vec<u32>, is_enough: impl Fn(f64) -> bool) -> Self {
        let mut menus: Vec<Vec<Vec<Menu>>> = party.wants.iter().map(|_| Vec::new()).collect();
        for id in party.want_ids() {
            let menu = |failures| Menu::new(party, id, failures, &lengths, &is_enough);
            menus[id.member].push((0..party.menus_per_want()).map(menu).collect());
        }
        Self {
            lengths,
            menus,
            attempts: party.attempts(),
            change_after_failures: party.menus_per_want() > 1,
        }
    }

    /// A want's offers after so many `failures` in one downtime. None if it has no attempt left.
    #[inline(always)]
    pub fn after(&self, id: WantId, failures: usize) -> Option<&Menu> {
        let menus = &self.menus[id.member][id.want];
        (failures < self.attempts).then(|| &menus[failures.min(menus.len() - 1)])
    }

    /// A want's offers for its first session in a downtime.
    pub fn first(&self, id: WantId) -> &Menu {
        &self.menus[id.member][id.want][0]
    }

    /// Whether the want's tutor at this `position` ever has a session to offer.
    pub fn has_offer(&self, id: WantId, position: usize) -> bool {
        let menus = self.menus[id.member][id.want].iter();
        let mut offers = menus.flat_map(|menu| &menu.offers);
        offers.any(|offer| usize::from(offer.tutor) == position)
    }
}

impl Menu {
    fn new(
        party: &Party<'_>,
        id: WantId,
        failures: usize,
        lengths: &[u32],
        is_enough: impl Fn(f64) -> bool,
    ) -> Self {
        let tutors = party.want(id).tutors.len();
        let mut offers = Vec::new();
        for tutor in 0..tutors {
            for &days in lengths {
                for committed in [false, true] {
                    offers.extend(Offer::unranked(party, id, tutor, days, committed, failures));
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
            uncommitted: ladders(&offers, false, tutors),
            committed: ladders(&offers, true, tutors),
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
        if committed {
            &self.committed[position]
        } else {
            &self.uncommitted[position]
        }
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
}

/// For each of so many `tutors`, the ladder of their `offers` that are `committed`, or are not.
fn ladders(offers: &[Offer], committed: bool, tutors: usize) -> Vec<Vec<Rung>> {
    let mut by_length: Vec<&Offer> = offers.iter().collect();
    by_length.retain(|offer| offer.committed == committed);
    by_length.sort_by_key(|offer| offer.days);

    let mut ladders = vec![Vec::new(); tutors];
    for offer in by_length {
        let ladder: &mut Vec<Rung> = &mut ladders[usize::from(offer.tutor)];
        let is_as_good = |rung: &Rung| {
            let shorter = &offers[usize::from(rung.rank)];
            shorter.rank < offer.rank && shorter.outstanding_chance >= offer.outstanding_chance
        };
        if !ladder.iter().any(is_as_good) {
            ladder.push(Rung {
                days: offer.days as u16,
                rank: offer.rank,
            });
        }
    }
    ladders
}
