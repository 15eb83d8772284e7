//! One strategy's trials, side by side.
//!
//! A habit takes each decision for all the lanes at once, in vector instructions. Only the lanes
//! that then train are gone through one by one.

use std::convert::Infallible;
use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::lanes::{LANES, Lanes, at_least, each, equal, update};
use crate::campaign::menu::Offer;
use crate::campaign::model::{BUY, Turn, WAIT};
use crate::campaign::party::Tutor;
use crate::campaign::policy::{Chooser, Policy};
use crate::campaign::strategy::{Fallback, Habit};
use crate::campaign::streams::{AdventureDraws, CampaignStreams};

/// Hears what happens in a trial.
pub trait Witness {
    /// A member trains for a want that has failed so often, with so many days left.
    fn trains(&mut self, _at: [usize; 3], _offer: &Offer, _days: u32) {}
    fn buys(&mut self, _member: usize, _want: usize, _lanes: u64) {}
}

impl Witness for () {}

/// One character in each lane.
#[derive(Clone)]
pub struct StudentLanes {
    /// It stops at a sum that pays for all that anyone [may want](crate::campaign::party::MOST_WANTED).
    pub in_hand: Lanes<u16>,
    /// A bit for each want.
    pub missing: Lanes<u16>,
    pub paid: Lanes<u16>,
    pub taught: Lanes<u16>,
    pub days_spent: Lanes<u32>,
    /// By want: the adventures that pass before it is learned.
    pub waited: Vec<Lanes<u16>>,
}

pub struct Batch<'a> {
    pub policy: &'a Policy<'a>,
    pub students: Vec<StudentLanes>,
    /// By person: the days from their first free one to the end of the downtime.
    days: Vec<Lanes<u16>>,
}

impl StudentLanes {
    /// The lanes that lack a `want`, and have the `least` in hand that could buy anything.
    #[inline(always)]
    fn able<S: Simd>(&self, simd: S, want: usize, least: u16) -> u64 {
        at_least(simd, &self.in_hand, least) & !equal(simd, &self.missing, 1 << want, 0)
    }

    /// Each set of lanes pays its price. A lane in several pays the last.
    #[inline(always)]
    fn pay<S: Simd>(&mut self, simd: S, prices: [(u64, i32); 3]) {
        let mut bills = Lanes::all(0);
        for (lanes, price) in prices {
            update(
                simd,
                &mut bills,
                lanes,
                #[inline(always)]
                |_| u16x32::splat(simd, price as u16),
            );
        }
        for lane in 0..LANES {
            self.in_hand[lane] -= bills[lane];
            self.paid[lane] += bills[lane];
        }
    }

    /// The `lanes` have a want from this `adventure` on.
    #[inline(always)]
    fn gain<S: Simd>(&mut self, simd: S, lanes: u64, want: usize, adventure: usize) {
        update(
            simd,
            &mut self.missing,
            lanes,
            #[inline(always)]
            |missing| missing & !(1 << want),
        );
        update(
            simd,
            &mut self.waited[want],
            lanes,
            #[inline(always)]
            |_| u16x32::splat(simd, adventure as u16),
        );
    }
}

impl<'a> Batch<'a> {
    pub fn new(policy: &'a Policy<'a>) -> Self {
        let party = policy.party;
        let sheet = |wants: &Vec<_>| StudentLanes {
            in_hand: Lanes::all(0),
            missing: Lanes::all(0),
            paid: Lanes::all(0),
            taught: Lanes::all(0),
            days_spent: Lanes::all(0),
            waited: vec![Lanes::all(0); wants.len()],
        };
        Self {
            policy,
            students: party.wants.iter().map(sheet).collect(),
            days: vec![Lanes::all(0); party.person(party.wants.len())],
        }
    }

    /// Starts a trial in each of the first so many `lanes`. The others want nothing.
    #[inline(always)]
    pub fn start(&mut self, lanes: usize) {
        let party = self.policy.party;
        for (member, sheet) in self.students.iter_mut().enumerate() {
            sheet
                .in_hand
                .fill(party.campaign.party[member].possibilities as u16);
            sheet.missing.fill(0);
            sheet.missing[..lanes].fill(party.all_wants(member));
            (sheet.paid, sheet.taught, sheet.days_spent) =
                (Lanes::all(0), Lanes::all(0), Lanes::all(0));
            sheet.waited.fill(Lanes::all(party.adventures() as u16));
        }
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.students
            .iter()
            .all(|sheet| *sheet.missing == [0; LANES])
    }

    /// A downtime, its adventure and the award.
    #[inline(always)]
    pub fn play<S: Simd>(
        &mut self,
        simd: S,
        streams: &CampaignStreams<'_>,
        luck: &AdventureDraws,
        witness: &mut impl Witness,
    ) {
        self.days.copy_from_slice(&luck.days);
        for (member, wants) in self.policy.party.wants.iter().enumerate() {
            let lacking = self.students[member]
                .missing
                .iter()
                .fold(0, |any, missing| any | missing);
            for index in each(lacking.into()) {
                let want = &wants[index];
                let lanes = self.students[member].able(
                    simd,
                    index,
                    want.price.taught.min(want.price.self_taught) as u16,
                );
                if lanes != 0 {
                    self.see_to(simd, [member, index], lanes, streams, luck, witness);
                }
            }
        }
        for (sheet, awards) in self.students.iter_mut().zip(&luck.awards) {
            sheet
                .in_hand
                .iter_mut()
                .zip(awards.iter())
                .for_each(|(in_hand, &award)| *in_hand = in_hand.saturating_add(award));
        }
    }

    /// One character deals with one missing skill, in some `lanes`.
    #[inline(always)]
    fn see_to<S: Simd>(
        &mut self,
        simd: S,
        [member, want]: [usize; 2],
        mut lanes: u64,
        streams: &CampaignStreams<'_>,
        luck: &AdventureDraws,
        witness: &mut impl Witness,
    ) {
        let (wanted, mut failed) = (&self.policy.party.wants[member][want], 0);
        while lanes != 0 {
            let steps = self.steps([member, want, failed], lanes, luck);
            let buying = lanes & equal(simd, &steps, u16::MAX, BUY);
            let training = lanes & !buying & !equal(simd, &steps, u16::MAX, WAIT);
            let [taught, committed] = if training == 0 {
                [0, 0]
            } else {
                self.train(
                    [member, want, failed],
                    training,
                    &steps,
                    streams,
                    luck,
                    witness,
                )
            };
            let sheet = &mut self.students[member];
            witness.buys(member, want, buying);
            let [failure, success] = wanted.bills(true);
            sheet.pay(
                simd,
                [
                    (buying, wanted.price.self_taught),
                    (committed, failure),
                    (taught, success),
                ],
            );
            update(
                simd,
                &mut sheet.taught,
                taught,
                #[inline(always)]
                |skills| skills + 1,
            );
            sheet.gain(simd, buying | taught | committed, want, luck.adventure);
            (lanes, failed) = (training & !taught & !committed, failed + 1);
            if failed == self.policy.party.attempts() {
                // Only buying is left, and few of those who did not commit can.
                let may_buy = !matches!(
                    self.policy.chooser,
                    Chooser::Habit(Habit {
                        on_failure: Fallback::Wait,
                        ..
                    })
                );
                lanes &= if may_buy {
                    at_least(simd, &sheet.in_hand, wanted.price.self_taught as u16)
                } else {
                    0
                };
            }
        }
    }

    /// Holds the session of each lane's step. Returns the lanes that succeed, and those that are committed.
    #[inline(always)]
    fn train(
        &mut self,
        at @ [member, want, failed]: [usize; 3],
        lanes: u64,
        steps: &Lanes<u16>,
        streams: &CampaignStreams<'_>,
        luck: &AdventureDraws,
        witness: &mut impl Witness,
    ) -> [u64; 2] {
        let (party, offers) = (
            self.policy.party,
            &self.policy.menus.of[member][want].offers[..],
        );
        let (student, days, days_spent) = (
            party.person(member),
            &mut self.days[..],
            &mut self.students[member].days_spent,
        );
        let (dice, sides) = (
            streams.session(member, want, luck.adventure, failed),
            party.rules.dice.sides as u32,
        );
        let (mut taught, mut committed, mut going_on) = (0, 0, 0);
        // Most rolls end with their first die, and a loop that asks nothing else never stalls.
        for lane in each(lanes) {
            let (offer, face) = (
                &offers[usize::from(steps[lane])],
                dice(luck.first + lane as u64).face(sides),
            );
            let (tutor, length) = (usize::from(offer.person), offer.days as u16);
            let left = days[student][lane].min(days[tutor][lane]);
            witness.trains(at, offer, left.into());
            (days[student][lane], days[tutor][lane]) = (left - length, left - length);
            days_spent[lane] += offer.days;
            let [succeeds, goes_on] = offer.first_die.with(face);
            taught |= u64::from(succeeds) << lane;
            going_on |= u64::from(goes_on) << lane;
            committed |= u64::from(offer.committed) << lane;
        }
        for lane in each(going_on) {
            let (offer, mut draws) = (
                &offers[usize::from(steps[lane])],
                dice(luck.first + lane as u64),
            );
            let Tutor { roll, training, .. } =
                &party.wants[member][want].tutors[usize::from(offer.tutor)];
            let Ok(throw) = roll.throw(offer.need, training.spends(), |_| {
                Ok::<_, Infallible>(draws.face(sides))
            });
            taught |= u64::from(throw.success) << lane;
        }
        [taught, committed]
    }

    /// The step in each of the `lanes`. What the others hold means nothing.
    #[inline(always)]
    fn steps(
        &self,
        at @ [member, want, failed]: [usize; 3],
        lanes: u64,
        luck: &AdventureDraws,
    ) -> Lanes<u16> {
        let (policy, sheet) = (self.policy, &self.students[member]);
        let own = &self.days[policy.party.person(member)];
        // A tutor who has nothing to learn first is asked about no skill.
        let learns = |tutor: &Tutor| {
            tutor.learns.map_or((&sheet.missing, 0), |(member, want)| {
                (&self.students[member].missing, want)
            })
        };
        let together = |own: u16, theirs: u16, lacking: u16| {
            select_unpredictable(lacking == 0, own.min(theirs), 0)
        };
        match &policy.chooser {
            Chooser::Habit(habit) => Lanes(policy.by_habit(
                habit,
                at,
                &sheet.in_hand,
                #[inline(always)]
                |tutor| {
                    let ((missing, want), mut days) = (learns(tutor), self.days[tutor.person]);
                    for lane in 0..LANES {
                        days[lane] = together(own[lane], days[lane], missing[lane] & want);
                    }
                    days.0
                },
            )),
            Chooser::LookAhead(members) => {
                let mut steps = Lanes::all(WAIT);
                for lane in each(lanes) {
                    let turn = Turn {
                        adventure: luck.adventure,
                        member,
                        want,
                        failed,
                        missing: sheet.missing[lane],
                        in_hand: sheet.in_hand[lane].into(),
                        days: own[lane].into(),
                        there: luck.there[lane],
                    };
                    let days = |tutor: &Tutor| {
                        let (missing, want) = learns(tutor);
                        together(
                            own[lane],
                            self.days[tutor.person][lane],
                            missing[lane] & want,
                        )
                        .into()
                    };
                    steps[lane] = members[member]
                        .step(policy.party, &policy.menus, turn, days)
                        .code();
                }
                steps
            }
        }
    }
}
