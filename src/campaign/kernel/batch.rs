//! The kernel: 64 trials of a campaign under one strategy, played in step.
//!
//! It plays by the rules of the [model](crate::campaign::model), but keeps each number of the state
//! as an array with a *lane* for each trial, so that one vector instruction serves many trials.
//!
//! That works because every trial takes its turns in the same order: member by member, and want by
//! want. For each want, a bit mask picks the lanes that still miss it and could pay for it. Those
//! lanes choose their moves together. The ones that train roll their dice one lane at a time, and
//! then all pay and gain together. Lanes whose session failed go round again, until none is left.
//!
//! Playing in step changes no result, since no lane takes dice from another: each die is
//! [named](crate::campaign::streams) by its trial and its purpose. So a lane comes out exactly as
//! the [story](crate::campaign::story) of its trial does, which the tests check.

use std::convert::Infallible;
use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::draws::AdventureDraws;
use super::lanes::{LANES, LaneSet, Lanes, set_bits};
use super::moves::{self, BUY, MoveCode, SharedTurn, WAIT};
use crate::campaign::model::{self, Student, Turn};
use crate::campaign::offer::Bill;
use crate::campaign::party::{Tutor, WantBits, WantId};
use crate::campaign::policy::{Chooser, Policy};
use crate::rules::Price;
use crate::rules::throw::AfterFirstDie;

/// One member in each lane.
#[derive(Clone)]
pub struct StudentLanes {
    /// It stops at 65,535, which pays for all that anyone [may want](crate::campaign::party::MOST_WANTED).
    in_hand: Lanes<u16>,
    pub missing: Lanes<WantBits>,
    /// The possibilities paid so far.
    pub paid: Lanes<u16>,
    /// The skills gained from a successful session so far.
    pub taught: Lanes<u16>,
    pub days_spent: Lanes<u32>,
    /// By want: the adventures played without it. Until it is gained, that is all of them.
    pub waited: Vec<Lanes<u16>>,
}

/// The whole party in each lane.
pub struct Batch<'a> {
    pub policy: &'a Policy<'a>,
    /// By member.
    pub students: Vec<StudentLanes>,
    /// By person: the days of this downtime that are left once they are free.
    days_left: Vec<Lanes<u16>>,
}

/// How the sessions of one turn went.
#[derive(Clone, Copy, Default)]
struct SessionResults {
    succeeded: LaneSet,
    /// These get the skill whether they succeeded or not.
    committed: LaneSet,
}

impl<'a> Batch<'a> {
    /// Room for [`Self::start`] to fill.
    pub fn new(policy: &'a Policy<'a>) -> Self {
        let party = policy.party;
        let members = party.wants.iter();
        Self {
            policy,
            students: members
                .map(|wants| StudentLanes::new(wants.len()))
                .collect(),
            days_left: vec![Lanes::all(0); party.teachers() + party.members()],
        }
    }

    /// Starts so many `trials`, in the first lanes. The other lanes want nothing, and so do nothing.
    #[inline(always)]
    pub fn start(&mut self, trials: usize) {
        let party = self.policy.party;
        for (member, student) in self.students.iter_mut().enumerate() {
            let at_start = Student::new(party, member);
            student.in_hand.fill(at_start.in_hand as u16);
            student.missing.fill(0);
            student.missing[..trials].fill(at_start.missing);
            student.paid.fill(0);
            student.taught.fill(0);
            student.days_spent.fill(0);
            student.waited.fill(Lanes::all(party.adventures() as u16));
        }
    }

    /// Nobody misses anything in any lane.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        let mut students = self.students.iter();
        students.all(|student| *student.missing == [0; LANES])
    }

    /// Plays a downtime and its adventure, and hands out the awards.
    #[inline(always)]
    pub fn play<S: Simd>(&mut self, simd: S, draws: &AdventureDraws<'_>) {
        self.days_left.copy_from_slice(&draws.days);
        for (member, wants) in self.policy.party.wants.iter().enumerate() {
            for want in set_bits(self.students[member].missing_in_any_lane().into()) {
                let id = WantId { member, want };
                let student = &self.students[member];
                let price = wants[want].price;
                let cheapest = price.taught.min(price.self_taught) as u16;
                let lanes = student.missing.with_bit(simd, id.bit())
                    & student.in_hand.at_least(simd, cheapest);
                if lanes != 0 {
                    self.take_turns(simd, id, lanes, draws);
                }
            }
        }
        for (student, awards) in self.students.iter_mut().zip(&draws.awards) {
            for (in_hand, &award) in student.in_hand.iter_mut().zip(awards.iter()) {
                *in_hand = in_hand.saturating_add(award);
            }
        }
    }

    /// Makes moves about one want in some `lanes`, until each has gained it or waits.
    #[inline(always)]
    fn take_turns<S: Simd>(
        &mut self,
        simd: S,
        id: WantId,
        mut lanes: LaneSet,
        draws: &AdventureDraws<'_>,
    ) {
        let party = self.policy.party;
        let price = party.want(id).price;
        let mut turn = SharedTurn { id, failures: 0 };
        while lanes != 0 {
            let moves = self.choose_moves(turn, lanes, draws);
            let buying = lanes & moves.equal_to(simd, BUY);
            let training = lanes & !buying & !moves.equal_to(simd, WAIT);
            let mut results = SessionResults::default();
            if training != 0 {
                results = self.hold_sessions(turn, training, &moves, draws);
            }

            let student = &mut self.students[id.member];
            let gaining = buying | results.succeeded | results.committed;
            student.pay(simd, price, buying, results);
            student.gain(simd, id, gaining, results.succeeded, draws.adventure);

            lanes = training & !gaining;
            turn.failures += 1;
            // Only buying is left now. Few lanes can, so this mostly saves a whole round.
            if !model::has_attempt_left(party, turn.failures) {
                match &self.policy.chooser {
                    Chooser::Habit(habit) if !habit.buys_after(turn.failures) => break,
                    _ => lanes &= student.in_hand.at_least(simd, price.self_taught as u16),
                }
            }
        }
    }

    /// The policy's move in each of the `lanes`. What the other lanes hold means nothing.
    #[inline(always)]
    fn choose_moves(
        &self,
        turn: SharedTurn,
        lanes: LaneSet,
        draws: &AdventureDraws<'_>,
    ) -> Lanes<MoveCode> {
        let member = turn.id.member;
        if let Chooser::Habit(habit) = &self.policy.chooser {
            return moves::by_habit(
                self.policy,
                habit,
                turn,
                &self.students[member].in_hand,
                #[inline(always)]
                |tutor| self.pairing(member, tutor).days_in_each_lane(),
            );
        }

        // Look-ahead reads its tables at another place for each lane, so it goes one by one.
        let student = &self.students[member];
        let days_left = &self.days_left[self.policy.party.person(member)];
        let mut moves = Lanes::all(WAIT);
        for lane in set_bits(lanes) {
            let lane_turn = Turn {
                adventure: draws.adventure,
                teachers_present: draws.teachers_present[lane],
                id: turn.id,
                failures: turn.failures,
                student: Student {
                    missing: student.missing[lane],
                    in_hand: student.in_hand[lane].into(),
                    days_left: days_left[lane].into(),
                },
            };
            let days_with = |tutor: &Tutor| self.pairing(member, tutor).days(lane).into();
            moves[lane] = moves::code_of(self.policy.choose(lane_turn, days_with));
        }
        moves
    }

    #[inline(always)]
    fn pairing(&self, member: usize, tutor: &Tutor) -> Pairing<'_> {
        Pairing {
            student_days: &self.days_left[self.policy.party.person(member)],
            tutor_days: &self.days_left[tutor.person],
            // With no bit to look for, anybody's wants will do.
            tutor_missing: &self.students[tutor.must_learn.map_or(member, |id| id.member)].missing,
            must_learn: tutor.must_learn.map_or(0, WantId::bit),
        }
    }

    /// Books and rolls the session that each of the `lanes` has as its move.
    #[inline(always)]
    fn hold_sessions(
        &mut self,
        turn: SharedTurn,
        lanes: LaneSet,
        moves: &Lanes<MoveCode>,
        draws: &AdventureDraws<'_>,
    ) -> SessionResults {
        let party = self.policy.party;
        let offers = &self.policy.menus.first(turn.id).offers[..];
        let student = party.person(turn.id.member);
        let days_left = &mut self.days_left[..];
        let days_spent = &mut self.students[turn.id.member].days_spent;
        let stream = draws
            .streams
            .session(turn.id, draws.adventure, turn.failures);
        let dice_of = |lane: usize| stream.in_trial(draws.first_trial + lane as u64);
        let sides = party.rules.dice.sides as u32;

        // Most rolls are settled by their first die. This loop rolls only that, and so has no branch
        // for the processor to guess wrong.
        let mut results = SessionResults::default();
        let mut unsettled = 0;
        for lane in set_bits(lanes) {
            let offer = &offers[usize::from(moves[lane])];
            let tutor = usize::from(offer.person);
            let at_start = days_left[student][lane].min(days_left[tutor][lane]);
            days_left[student][lane] = at_start - offer.days as u16;
            days_left[tutor][lane] = at_start - offer.days as u16;
            days_spent[lane] += offer.days;

            let AfterFirstDie { succeeds, goes_on } =
                offer.first_die.with(dice_of(lane).face(sides));
            results.succeeded |= u64::from(succeeds) << lane;
            results.committed |= u64::from(offer.committed) << lane;
            unsettled |= u64::from(goes_on) << lane;
        }

        // The rest are rolled in full. Their dice are named, so the first shows the same face again.
        for lane in set_bits(unsettled) {
            let offer = &offers[usize::from(moves[lane])];
            let tutor = &party.want(turn.id).tutors[usize::from(offer.tutor)];
            let mut dice = dice_of(lane);
            let next_face = |_| Ok::<_, Infallible>(dice.face(sides));
            let Ok(throw) = tutor
                .roll
                .throw(offer.need, tutor.training.spends(), next_face);
            results.succeeded |= u64::from(throw.success) << lane;
        }
        results
    }
}

/// A student and a tutor in each lane.
struct Pairing<'a> {
    student_days: &'a Lanes<u16>,
    tutor_days: &'a Lanes<u16>,
    tutor_missing: &'a Lanes<WantBits>,
    /// The bit that must be clear in `tutor_missing`, or 0 for a tutor who knows the skill anyway.
    must_learn: WantBits,
}

impl Pairing<'_> {
    /// The days left once both are free, or 0 if the tutor has yet to learn the skill.
    #[inline(always)]
    fn days(&self, lane: usize) -> u16 {
        let can_teach = self.tutor_missing[lane] & self.must_learn == 0;
        let days = self.student_days[lane].min(self.tutor_days[lane]);
        select_unpredictable(can_teach, days, 0)
    }

    #[inline(always)]
    fn days_in_each_lane(&self) -> Lanes<u16> {
        let mut days = Lanes::all(0);
        for (lane, days) in days.iter_mut().enumerate() {
            *days = self.days(lane);
        }
        days
    }
}

impl StudentLanes {
    fn new(wants: usize) -> Self {
        Self {
            in_hand: Lanes::all(0),
            missing: Lanes::all(0),
            paid: Lanes::all(0),
            taught: Lanes::all(0),
            days_spent: Lanes::all(0),
            waited: vec![Lanes::all(0); wants],
        }
    }

    #[inline(always)]
    fn missing_in_any_lane(&self) -> WantBits {
        self.missing.iter().fold(0, |any, missing| any | missing)
    }

    /// The lanes that are `buying`, and those whose sessions had these `results`, pay for a want.
    #[inline(always)]
    fn pay<S: Simd>(&mut self, simd: S, price: Price, buying: LaneSet, results: SessionResults) {
        let bill = Bill::if_committed(price);
        let mut owed = Lanes::all(0);
        owed.set(simd, buying, price.self_taught as u16);
        owed.set(simd, results.committed, bill.on_failure as u16);
        // Last, since a committed session that succeeded costs no more than any other success.
        owed.set(simd, results.succeeded, bill.on_success as u16);
        for lane in 0..LANES {
            self.in_hand[lane] -= owed[lane];
            self.paid[lane] += owed[lane];
        }
    }

    /// Some `lanes` have a want from this `adventure` on. Those of them that are `taught` count it.
    #[inline(always)]
    fn gain<S: Simd>(
        &mut self,
        simd: S,
        id: WantId,
        lanes: LaneSet,
        taught: LaneSet,
        adventure: usize,
    ) {
        self.missing.update(
            simd,
            lanes,
            #[inline(always)]
            |missing| missing & !id.bit(),
        );
        self.taught.update(
            simd,
            taught,
            #[inline(always)]
            |skills| skills + 1,
        );
        self.waited[id.want].set(simd, lanes, adventure as u16);
    }
}
