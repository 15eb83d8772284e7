//! A lone character's exact figures under any strategy.
//!
//! It carries the chance of every state forwards. At first the character is in one state for
//! certain. For each adventure and each set of teachers, the chances are spread over the downtime's
//! lengths. Then the states are gone through from the highest [number](super::state_index) down: each
//! asks the strategy for its move, and hands its chance on to the states that the move leads to,
//! which all come later. What reaches the end of the downtime is spread over the awards, and starts
//! the next. Each payment and each day in a session is added up on the way, times its chance.

use super::best_offers::TeacherSets;
use super::state_index::{BetweenDowntimes, Decision, NextRows, StateIndex, place_in};
use crate::campaign::figures::{PerFigure, StrategyFigures};
use crate::campaign::model::{Effect, Move, MoveResult, Student, Turn};
use crate::campaign::party::{Party, TeacherBits, WantId};
use crate::campaign::policy::Policy;
use crate::engine::heartbeat::Heartbeat;
use crate::engine::tolerance;

/// Asking a policy for its move takes about so many of a heartbeat's steps.
const STEPS_PER_MOVE: usize = 32;

/// The party must be of one, within the solver's limit, and the `best_offers` its member's. The
/// `progress` gets a [`Heartbeat`].
pub fn figures(
    policy: &Policy<'_>,
    teacher_sets: &TeacherSets,
    progress: &(dyn Fn(u64) + Sync),
) -> StrategyFigures<f64> {
    let party = policy.party;
    let index = StateIndex::new(party, 0, &policy.menus.lengths, usize::MAX)
        .expect("no number is past the limit");
    let mut pass = ForwardPass {
        policy,
        index: &index,
        chances: vec![0.0; index.len()],
        figures: PerFigure::default(),
        heartbeat: Heartbeat::start(progress),
    };
    let awards = party.campaign.award.chances();
    let downtimes = party.campaign.downtime.chances();

    let student = Student::new(party, 0);
    let mut at_start = index.between_downtimes();
    add(
        &mut at_start[usize::from(student.missing)],
        student.in_hand,
        1.0,
    );

    // By adventure, then the wants missing in it: the chance.
    let mut missing_chances: Vec<Vec<f64>> = Vec::new();
    for adventure in 0..party.adventures() {
        let mut at_end = index.between_downtimes();
        for teachers in &teacher_sets.all {
            for &(days, days_chance) in &downtimes {
                pass.enter(&at_start, days, teachers.chance * days_chance);
            }
            pass.make_moves(adventure, teachers.present);
            pass.leave(&mut at_end);
        }
        missing_chances.push(at_end.iter().map(|row| row.iter().sum()).collect());
        at_start = pass.with_awards(&at_end, &awards);
    }
    summary(party, pass.figures, &missing_chances)
}

/// The chances while they are carried through a downtime.
struct ForwardPass<'a> {
    policy: &'a Policy<'a>,
    index: &'a StateIndex,
    /// By state. All are 0 between downtimes.
    chances: Vec<f64>,
    /// The `cost`, `skills_taught` and `days_spent` so far.
    figures: PerFigure<f64>,
    heartbeat: Heartbeat<'a>,
}

impl ForwardPass<'_> {
    /// Starts a downtime of so many `days`, which has this `share` of the chances.
    fn enter(&mut self, at_start: &BetweenDowntimes, days: u32, share: f64) {
        for (missing, row) in self.index.missing_sets().zip(at_start) {
            self.heartbeat.count(row.len());
            let states = self.index.row(self.index.start(missing), days);
            for (chance, before) in self.chances[states].iter_mut().zip(row) {
                *chance += share * before;
            }
        }
    }

    /// Hands every state's chance on, until all of it is at the end of the downtime.
    fn make_moves(&mut self, adventure: usize, teachers_present: TeacherBits) {
        let index = self.index;
        for position in index.positions().rev() {
            let Decision { want, failures } = index.decision(position);
            let next_rows = index.next_rows(position, want);
            for &days_left in index.days(position) {
                let states = index.row(position, days_left);
                self.heartbeat.count(states.len());
                for (in_hand, state) in (0..).zip(states) {
                    let chance = std::mem::take(&mut self.chances[state]);
                    if chance == 0.0 {
                        continue;
                    }
                    let turn = Turn {
                        adventure,
                        teachers_present,
                        id: WantId { member: 0, want },
                        failures,
                        student: Student {
                            missing: position.missing,
                            in_hand,
                            days_left,
                        },
                    };
                    self.make_move(turn, chance, &next_rows);
                }
            }
        }
    }

    /// Makes the policy's move in a `turn` that has this `chance`.
    #[inline(always)]
    fn make_move(&mut self, turn: Turn, chance: f64, next_rows: &NextRows<'_>) {
        self.heartbeat.count(STEPS_PER_MOVE);
        let chosen = self.policy.choose_alone(turn);
        if let Move::Train(session) = chosen {
            self.figures.days_spent += chance * f64::from(session.offer.days);
        }
        let price = self.policy.party.want(turn.id).price;
        let consequences = chosen.consequences(price, turn.student.days_left);
        self.follow(consequences.success, turn, chance, next_rows);
        if let Some(failure) = consequences.failure {
            self.follow(failure, turn, chance, next_rows);
        }
    }

    #[inline(always)]
    fn follow(&mut self, effect: Effect, turn: Turn, turn_chance: f64, next_rows: &NextRows<'_>) {
        let chance = turn_chance * effect.chance;
        let next = turn.student.after(turn.id, effect);
        let states = next_rows.after(effect.result, next.days_left);
        add(&mut self.chances[states], next.in_hand, chance);
        self.figures.cost += chance * f64::from(effect.paid);
        if effect.result == MoveResult::Taught {
            self.figures.skills_taught += chance;
        }
    }

    /// Moves what has reached the end of the downtime over to `at_end`.
    fn leave(&mut self, at_end: &mut BetweenDowntimes) {
        for (missing, row) in self.index.missing_sets().zip(at_end) {
            let states = self.index.row(self.index.end(missing), 0);
            for (total, chance) in row.iter_mut().zip(&mut self.chances[states]) {
                *total += std::mem::take(chance);
            }
        }
    }

    fn with_awards(
        &mut self,
        at_end: &BetweenDowntimes,
        awards: &[(u32, f64)],
    ) -> BetweenDowntimes {
        let mut awarded = self.index.between_downtimes();
        for (row, awarded_row) in at_end.iter().zip(&mut awarded) {
            for (in_hand, &chance) in (0..).zip(row).filter(|&(_, &chance)| chance > 0.0) {
                self.heartbeat.count(awards.len());
                for &(award, award_chance) in awards {
                    add(awarded_row, in_hand + award as i32, chance * award_chance);
                }
            }
        }
        awarded
    }
}

#[inline(always)]
fn add(row: &mut [f64], in_hand: i32, chance: f64) {
    row[place_in(row, in_hand)] += chance;
}

/// The chances for and against something, each added up by itself.
#[derive(Clone, Copy, Default)]
struct Split {
    has: f64,
    lacks: f64,
}

impl Split {
    /// Of having every one of some `wants`, given the chance of each set that can be missing.
    fn of(wants: usize, missing_chances: &[f64]) -> Self {
        let mut split = Self::default();
        for (missing, chance) in missing_chances.iter().enumerate() {
            if missing & wants == 0 {
                split.has += chance;
            } else {
                split.lacks += chance;
            }
        }
        split
    }

    /// From the smaller of the two, which is the more precise. Only a certainty comes out as 1.
    fn chance(self) -> f64 {
        if self.lacks == 0.0 {
            1.0
        } else if self.lacks < 0.5 {
            tolerance::short_of_certain(1.0 - self.lacks)
        } else {
            self.has
        }
    }
}

/// Completes the `figures` of the forward pass with those that follow from what is missing when.
fn summary(
    party: &Party<'_>,
    mut figures: PerFigure<f64>,
    missing_chances: &[Vec<f64>],
) -> StrategyFigures<f64> {
    let last = party.adventures() - 1;
    let mut owed = 0.0;
    let mut waiting = 0.0;
    let mut waits = Vec::new();
    let mut timeline = Vec::new();
    for (position, want) in party.wants[0].iter().enumerate() {
        let splits: Vec<Split> = missing_chances
            .iter()
            .map(|chances| Split::of(1 << position, chances))
            .collect();
        let waited: f64 = splits.iter().map(|split| split.lacks).sum();
        figures.skills_learned += splits[last].chance();
        figures.adventures_waited += waited;
        owed += splits[last].lacks * f64::from(want.price.self_taught);
        waiting += waited * want.wait_cost;
        waits.push(waited);
        timeline.push(splits.into_iter().map(Split::chance).collect());
    }
    figures.learned_rate = Split::of(party.all_wants(0).into(), &missing_chances[last]).chance();
    figures.eventual_cost = figures.cost + owed;
    figures.total_cost = figures.eventual_cost + waiting;
    StrategyFigures {
        party: figures,
        characters: vec![figures],
        timeline: vec![timeline],
        waits: vec![waits],
    }
}
