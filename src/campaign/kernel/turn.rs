//! What a habit does about one want in one downtime, in every lane at once.
//!
//! The lanes choose their sessions together. A lower [rank](crate::campaign::menu) is a likelier
//! session, so a habit's choice is the least rank among the offers that fit the lane's days. That is a
//! few vector instructions for each offer, with no branch.
//!
//! Only a few lanes have a session, so those are booked and rolled one by one. Then all pay together,
//! and the lanes that are still without the skill go round again.

use fearless_simd::Simd;

use super::draws::AdventureDraws;
use super::lanes::{LANES, LaneSet, Lanes, Mask, Vector, set_bits};
use super::student::{StudentLanes, WantInDowntime};
use crate::campaign::check::MOST_WANTS;
use crate::campaign::menu::{Menu, Rung};
use crate::campaign::offer::{Ending, NO_OFFER, Rank};
use crate::campaign::party::{Want, WantId};
use crate::campaign::policy::Policy;
use crate::campaign::strategy::Habit;

/// By want of one member: the lanes that miss it.
pub type MissingLanes = [LaneSet; MOST_WANTS];

/// One want's turn, with the parts of a batch that it reads or changes.
pub struct Turn<'a> {
    pub policy: &'a Policy<'a>,
    pub habit: &'a Habit,
    pub draws: &'a AdventureDraws<'a>,
    pub id: WantId,
    pub want: &'a Want,
    pub student: &'a mut StudentLanes,
    /// By member.
    pub missing: &'a mut [MissingLanes],
    /// By person.
    pub days_left: &'a mut [Lanes<u16>],
}

/// The lanes that can pay for a session with a tutor who takes some fee.
struct AffordableLanes<S: Simd> {
    fee: i32,
    can_train: Mask<S>,
    can_commit: Mask<S>,
}

impl Turn<'_> {
    /// Makes moves in some `lanes`, until each has gained the want or waits.
    #[inline(always)]
    pub fn take<S: Simd>(mut self, simd: S, mut lanes: LaneSet) {
        let wanted = WantInDowntime {
            want: self.id.want,
            price: self.want.price,
            adventure: self.draws.adventure,
        };
        let mut gained = 0;
        // A purchase changes nothing for another lane, so they are all made together at the end.
        let mut would_buy = 0;
        let mut failures = 0;
        while let Some(menu) = self.policy.menus.after(self.id, failures)
            && !menu.offers.is_empty()
            && lanes != 0
        {
            let mut ranks = Lanes::all(NO_OFFER);
            ranks.store(self.choose_sessions(simd, menu, lanes));
            let training = lanes & !ranks.load(simd).equal_to(NO_OFFER).lanes();
            if self.habit.buys_after(failures) {
                would_buy |= lanes & !training;
            }
            let endings = self.hold_sessions(menu, &ranks, training, failures);
            gained |= self.student.settle(simd, wanted, endings.load(simd));
            lanes = training & !gained;
            failures += 1;
        }
        if self.habit.buys_after(failures) {
            would_buy |= lanes;
        }
        if would_buy != 0 {
            let buying = would_buy & self.student.can_pay(simd, self.want.price.self_taught);
            self.student.buy(simd, wanted, buying);
            gained |= buying;
        }
        self.missing[self.id.member][self.id.want] &= !gained;
    }

    /// The rank on the `menu` of each lane's session. It is [`NO_OFFER`] for a lane that takes none,
    /// and means nothing outside these `lanes`.
    #[inline(always)]
    fn choose_sessions<S: Simd>(&self, simd: S, menu: &Menu, lanes: LaneSet) -> Vector<S> {
        let student_days = &self.days_left[self.policy.party.person(self.id.member)];
        // Ranks are counted down from `NO_OFFER` here, since a mask makes zeros in one instruction.
        let zero = Vector::all(simd, 0);
        let mut best = zero;
        let mut affordable = self.affordable_lanes(simd, 0);
        for (position, tutor) in self.want.tutors.iter().enumerate() {
            if tutor.fee != affordable.fee {
                affordable = self.affordable_lanes(simd, tutor.fee);
            }
            let tutor_days = &self.days_left[tutor.person];
            let mut days = student_days.load(simd).min(tutor_days.load(simd));
            if let Some(id) = tutor.must_learn {
                let has_learned = lanes & !self.missing[id.member][id.want];
                if has_learned == 0 {
                    continue;
                }
                days = Mask::of(simd, has_learned).select(days, zero);
            }
            days = affordable.can_train.select(days, zero);
            if self.habit.committed {
                best = take_likelier(
                    best,
                    menu.rungs(position, true),
                    affordable.can_commit.select(days, zero),
                );
                days = affordable.can_commit.select(zero, days);
            }
            best = take_likelier(best, menu.rungs(position, false), days);
        }
        Vector::all(simd, NO_OFFER) - best
    }

    #[inline(always)]
    fn affordable_lanes<S: Simd>(&self, simd: S, fee: i32) -> AffordableLanes<S> {
        let price = self.want.price;
        let in_hand = self.student.in_hand.load(simd);
        AffordableLanes {
            fee,
            can_train: in_hand.at_least(price.needed_with_fee(false, fee) as u16),
            can_commit: in_hand.at_least(price.needed_with_fee(true, fee) as u16),
        }
    }

    /// Books and rolls a session in each of the `lanes`, and gives their [`Ending`]s as numbers.
    #[inline(always)]
    fn hold_sessions(
        &mut self,
        menu: &Menu,
        ranks: &Lanes<Rank>,
        lanes: LaneSet,
        failures: usize,
    ) -> Lanes<u16> {
        let party = self.policy.party;
        let offers = &menu.offers[..];
        let student = party.person(self.id.member);
        let streams = self.draws.streams;
        let stream = streams.session(self.id, self.draws.adventure, failures);
        let dice = stream.in_trials::<LANES>(self.draws.first_trial);

        let mut endings = Lanes::all(Ending::Failure as u16);
        for lane in set_bits(lanes) {
            let offer = &offers[usize::from(ranks[lane])];
            let tutor = usize::from(offer.person);
            let at_start = self.days_left[student][lane].min(self.days_left[tutor][lane]);
            self.days_left[student][lane] = at_start - offer.days as u16;
            self.days_left[tutor][lane] = at_start - offer.days as u16;
            self.student.days_spent[lane] += offer.days;
            if offer.fee > 0 {
                self.student.in_hand[lane] -= offer.fee as u16;
                self.student.paid[lane] += offer.fee as u16;
            }
            endings[lane] = offer.ending(party, dice.of_one(lane)) as u16;
        }
        endings
    }
}

/// Takes each offer of a `ladder` wherever it fits a lane's `days`, and is better than the `best` so
/// far, which is a rank counted down from [`NO_OFFER`].
#[inline(always)]
fn take_likelier<S: Simd>(mut best: Vector<S>, ladder: &[Rung], days: Vector<S>) -> Vector<S> {
    for rung in ladder {
        best = best.max(days.at_least(rung.days).value_or_zero(NO_OFFER - rung.rank));
    }
    best
}
