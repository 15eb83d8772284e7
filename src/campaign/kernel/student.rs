//! One member of the party in each lane: what they have, and how they pay for a skill and gain it.

use fearless_simd::Simd;

use super::lanes::{LaneSet, Lanes, Mask, Vector};
use crate::campaign::offer::{Bill, Ending};
use crate::rules::Price;

#[derive(Clone)]
pub struct StudentLanes {
    /// It stops at 65,535, which pays for all that anyone [may want](crate::campaign::party::MOST_WANTED).
    pub in_hand: Lanes<u16>,
    /// The possibilities paid so far.
    pub paid: Lanes<u16>,
    /// The skills gained from a successful session so far.
    pub taught: Lanes<u16>,
    pub days_spent: Lanes<u32>,
    /// By want: the adventures played without it. Until it is gained, that is all of them.
    pub waited: Vec<Lanes<u16>>,
}

/// One of the member's wants, in the downtime before some adventure.
#[derive(Clone, Copy)]
pub struct WantInDowntime {
    pub want: usize,
    pub price: Price,
    pub adventure: usize,
}

impl StudentLanes {
    pub fn new(wants: usize) -> Self {
        Self {
            in_hand: Lanes::all(0),
            paid: Lanes::all(0),
            taught: Lanes::all(0),
            days_spent: Lanes::all(0),
            waited: vec![Lanes::all(0); wants],
        }
    }

    /// The lanes that have this `price` in hand.
    #[inline(always)]
    pub fn can_pay<S: Simd>(&self, simd: S, price: i32) -> LaneSet {
        self.in_hand.load(simd).at_least(price as u16).lanes()
    }

    /// Some `lanes` pay the self-taught price.
    #[inline(always)]
    pub fn buy<S: Simd>(&mut self, simd: S, wanted: WantInDowntime, lanes: LaneSet) {
        let buying = Mask::of(simd, lanes);
        self.pay(simd, buying.value_or_zero(wanted.price.self_taught as u16));
        self.note_wait(simd, wanted, buying);
    }

    /// Pays for the sessions just rolled, and returns the lanes that gain the want. Each lane of the
    /// `endings` has an [`Ending`] as a number, which is that of a failure where it had no session.
    #[inline(always)]
    pub fn settle<S: Simd>(
        &mut self,
        simd: S,
        wanted: WantInDowntime,
        endings: Vector<S>,
    ) -> LaneSet {
        let bill = Bill::if_committed(wanted.price);
        let failed_committed = endings.equal_to(Ending::CommittedFailure as u16);
        let succeeded = endings.at_least(Ending::Success as u16);
        let mut owed = failed_committed.value_or_zero(bill.on_failure as u16)
            + succeeded.value_or_zero(bill.on_success as u16);
        if wanted.price.discount() != 0 {
            let outstanding = endings.equal_to(Ending::Outstanding as u16);
            owed = outstanding.select(Vector::all(simd, bill.on_outstanding as u16), owed);
        }
        self.pay(simd, owed);
        self.taught
            .store(self.taught.load(simd) + succeeded.value_or_zero(1));

        // Every ending but a plain failure gains the skill.
        let gaining = endings.at_least(Ending::CommittedFailure as u16);
        self.note_wait(simd, wanted, gaining);
        gaining.lanes()
    }

    #[inline(always)]
    fn pay<S: Simd>(&mut self, simd: S, owed: Vector<S>) {
        self.in_hand.store(self.in_hand.load(simd) - owed);
        self.paid.store(self.paid.load(simd) + owed);
    }

    #[inline(always)]
    fn note_wait<S: Simd>(&mut self, simd: S, wanted: WantInDowntime, gaining: Mask<S>) {
        let waited = &mut self.waited[wanted.want];
        let so_far = Vector::all(simd, wanted.adventure as u16);
        waited.store(gaining.select(so_far, waited.load(simd)));
    }
}
