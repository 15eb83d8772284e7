//! The kernel: 64 trials of a campaign under one habit, played in step.
//!
//! It plays by the rules of the [model](crate::campaign::party_state), but keeps each number of the state
//! as an array with a *lane* for each trial, so that one vector instruction serves many trials.
//!
//! That works because every trial takes its turns in the same order: member by member, and want by
//! want. For each want, a bit mask picks the lanes that still miss it and could pay for it. Those
//! lanes take its [turn](super::turn) together.
//!
//! Playing in step changes no result, since no lane takes dice from another: each die is
//! [named](crate::campaign::streams) by its trial and its purpose. So a lane comes out exactly as
//! the [story](crate::campaign::story) of its trial does, which the tests check.

use fearless_simd::Simd;

use super::draws::AdventureDraws;
use super::lanes::{LANES, LaneSet, Lanes};
use super::student::StudentLanes;
use super::turn::{MissingLanes, Turn};
use crate::campaign::check::MOST_WANTS;
use crate::campaign::party::WantId;
use crate::campaign::policy::Policy;
use crate::campaign::strategy::Habit;
use crate::campaign::trial::Trial;

/// The whole party in each lane.
pub struct Batch<'a> {
    pub policy: &'a Policy<'a>,
    /// By member.
    pub students: Vec<StudentLanes>,
    /// By member.
    missing: Vec<MissingLanes>,
    /// By person: the days of this downtime that are left once they are free.
    days_left: Vec<Lanes<u16>>,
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
            missing: vec![[0; MOST_WANTS]; party.members()],
            days_left: vec![Lanes::all(0); party.teachers() + party.members()],
        }
    }

    /// Starts so many `trials`, in the first lanes. The other lanes want nothing, and so do nothing.
    /// The `draws` hold the opening awards.
    #[inline(always)]
    pub fn start(&mut self, trials: usize, draws: &AdventureDraws<'_>) {
        let party = self.policy.party;
        let playing = LaneSet::MAX.unbounded_shr((LANES - trials) as u32);
        for (member, student) in self.students.iter_mut().enumerate() {
            let in_hand = party.campaign.party[member].possibilities;
            student
                .in_hand
                .fill(u16::try_from(in_hand).unwrap_or(u16::MAX));
            self.missing[member][..party.wants[member].len()].fill(playing);
            student.paid.fill(0);
            student.taught.fill(0);
            student.days_spent.fill(0);
            student.waited.fill(Lanes::all(party.adventures() as u16));
        }
        self.hand_out_awards(draws);
    }

    /// Puts a finished `trial` in a `lane`, as far as it is scored. Look-ahead plays its trials one by one.
    pub fn record_trial(&mut self, lane: usize, trial: &Trial<'_>) {
        for (member, student) in self.students.iter_mut().enumerate() {
            let record = &trial.records[member];
            student.paid[lane] = record.paid as u16;
            student.taught[lane] = record.taught;
            student.days_spent[lane] = record.days_spent;
            for (lanes, &waited) in student.waited.iter_mut().zip(&record.waited) {
                lanes[lane] = waited as u16;
            }
        }
    }

    /// Nobody misses anything in any lane.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.missing.iter().flatten().all(|&lanes| lanes == 0)
    }

    /// Plays a downtime and its adventure, and hands out the awards.
    #[inline(always)]
    pub fn play<S: Simd>(&mut self, simd: S, habit: &Habit, draws: &AdventureDraws<'_>) {
        self.days_left.copy_from_slice(&draws.days);
        let party = self.policy.party;
        for (member, (student, wants)) in self.students.iter_mut().zip(&party.wants).enumerate() {
            for (position, want) in wants.iter().enumerate() {
                if self.missing[member][position] == 0 {
                    continue;
                }
                let id = WantId {
                    member,
                    want: position,
                };
                let mut cheapest = want.price.self_taught;
                if !self.policy.menus.lengths.is_empty() {
                    cheapest = cheapest.min(want.price.taught);
                }
                let lanes = self.missing[member][position] & student.can_pay(simd, cheapest);
                if lanes != 0 {
                    let turn = Turn {
                        policy: self.policy,
                        habit,
                        draws,
                        id,
                        want,
                        student,
                        missing: &mut self.missing,
                        days_left: &mut self.days_left,
                    };
                    turn.take(simd, lanes);
                }
            }
        }
        self.hand_out_awards(draws);
    }

    #[inline(always)]
    fn hand_out_awards(&mut self, draws: &AdventureDraws<'_>) {
        for (student, awards) in self.students.iter_mut().zip(&draws.awards) {
            for (in_hand, &award) in student.in_hand.iter_mut().zip(awards.iter()) {
                *in_hand = in_hand.saturating_add(award);
            }
        }
    }
}
