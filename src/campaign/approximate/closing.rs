//! What it costs the party from here on, if a member takes no more sessions in this downtime.
//!
//! They may still buy skills before it ends. The best purchases are taken to be those found by making
//! the best single one, for as long as any helps.

use std::cell::Cell;

use super::fellows::FellowSavings;
use super::future::FutureCosts;
use crate::campaign::check::MOST_WANTS;
use crate::campaign::party::{Party, WantBits, WantId};
use crate::campaign::party_state::{PartyState, Student};
use crate::engine::tolerance;

/// How many costs are remembered. A search asks for the same few again and again.
const MEMO_SLOTS: usize = 128;

pub struct ClosingCosts<'a> {
    party: &'a Party<'a>,
    futures: &'a [FutureCosts],
    /// The downtimes after this one.
    to_come: usize,
    /// By member, then want: what its being missing [means to the party](FellowSavings::visit_stakes).
    stakes: Vec<[f64; MOST_WANTS]>,
    memo: [Cell<Option<(Holdings, f64)>>; MEMO_SLOTS],
}

/// All of a member's state that outlasts a downtime.
#[derive(Clone, Copy, PartialEq)]
pub struct Holdings {
    pub member: usize,
    pub missing: WantBits,
    pub in_hand: i32,
}

pub struct Purchase {
    pub id: WantId,
    /// What it saves on going without, which may be 0.
    pub saving: f64,
    price: i32,
}

impl<'a> ClosingCosts<'a> {
    pub fn new(
        state: &PartyState<'a>,
        futures: &'a [FutureCosts],
        fellow_savings: &FellowSavings,
    ) -> Self {
        let party = state.party;
        let to_come = party.adventures() - 1 - state.adventure;
        let mut stakes = vec![[0.0; MOST_WANTS]; party.members()];
        fellow_savings.visit_stakes(state, to_come, |id, stake| {
            stakes[id.member][id.want] += stake;
        });
        Self {
            party,
            futures,
            to_come,
            stakes,
            memo: [const { Cell::new(None) }; MEMO_SLOTS],
        }
    }

    /// What it [means to the others](FellowSavings::visit_stakes) that a want stays missing.
    pub fn stake(&self, id: WantId) -> f64 {
        self.stakes[id.member][id.want]
    }

    /// With the best purchases.
    #[inline]
    pub fn cost(&self, holdings: Holdings) -> f64 {
        let slot = &self.memo[holdings.memo_slot()];
        if let Some((_, cost)) = slot.get().filter(|&(known, _)| known == holdings) {
            return cost;
        }
        let cost = self.work_out_cost(holdings);
        slot.set(Some((holdings, cost)));
        cost
    }

    #[inline(never)]
    fn work_out_cost(&self, holdings: Holdings) -> f64 {
        let going_without = self.without_purchases(holdings);
        match self.best_purchase_against(holdings, going_without) {
            Some(Purchase { id, price, .. }) => {
                f64::from(price) + self.cost(holdings.after_buying(id, price))
            }
            None => going_without,
        }
    }

    /// None if every purchase would cost more than it saves. Where it is all the same, it is better
    /// to have the skill.
    pub fn best_purchase(&self, holdings: Holdings) -> Option<Purchase> {
        self.best_purchase_against(holdings, self.without_purchases(holdings))
    }

    fn best_purchase_against(&self, holdings: Holdings, going_without: f64) -> Option<Purchase> {
        let mut best: Option<Purchase> = None;
        for id in WantId::each(holdings.member, holdings.missing) {
            let price = self.party.want(id).price.self_taught;
            if holdings.in_hand < price {
                continue;
            }
            let cost = f64::from(price) + self.without_purchases(holdings.after_buying(id, price));
            let saving = tolerance::difference(going_without, cost);
            if saving >= 0.0 && best.as_ref().is_none_or(|best| saving > best.saving) {
                best = Some(Purchase { id, saving, price });
            }
        }
        best
    }

    fn without_purchases(&self, holdings: Holdings) -> f64 {
        let member = holdings.member;
        let missing = WantId::each(member, holdings.missing);
        let stakes: f64 = missing.map(|id| self.stakes[member][id.want]).sum();
        stakes + self.futures[member].cost(self.to_come, holdings.missing, holdings.in_hand)
    }
}

impl Holdings {
    pub fn of(member: usize, student: &Student) -> Self {
        Self {
            member,
            missing: student.missing,
            in_hand: student.in_hand,
        }
    }

    pub fn after_buying(self, id: WantId, price: i32) -> Self {
        Self {
            missing: self.missing & !id.bit(),
            in_hand: self.in_hand - price,
            ..self
        }
    }

    /// Odd multipliers, so that neighbouring holdings seldom share a slot.
    fn memo_slot(self) -> usize {
        let mixed =
            self.member * 53 + usize::from(self.missing) * 0x9e37 / 64 + self.in_hand as usize * 7;
        mixed % MEMO_SLOTS
    }
}
