//! One downtime, played move by move under a policy.

use super::habit::HabitMove;
use super::offer::Offer;
use super::party::{Downtime, WantId};
use super::party_state::{Move, PartyState};
use super::policy::{Chooser, Policy};
use super::strategy::Habit;
use crate::rules::SessionResult;

/// A skill is bought, or a session is held.
#[derive(Clone, Copy)]
pub struct PlayedStep<'a> {
    pub id: WantId,
    /// Counted from 0.
    pub start_day: u32,
    /// How many of the downtime's sessions were rolled before it was taken.
    pub rolls_before: usize,
    /// None where the skill is bought.
    pub session: Option<HeldSession<'a>>,
    /// The possibilities paid, a fee among them.
    pub paid: i32,
    pub gains_skill: bool,
}

/// One session as it went.
#[derive(Clone, Copy)]
pub struct HeldSession<'a> {
    pub attempt: Attempt<'a>,
    pub result: SessionResult,
    /// How many of the downtime's sessions were rolled before it.
    pub roll_number: usize,
}

/// A session that is to be rolled.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub offer: &'a Offer,
    /// The sessions for its want that have failed before it in this downtime.
    pub failures: usize,
}

/// Gives each session its result, which must be one that can happen.
pub trait Roll<'a>: FnMut(Attempt<'a>) -> SessionResult {}
impl<'a, F: FnMut(Attempt<'a>) -> SessionResult> Roll<'a> for F {}

impl<'a> Policy<'a> {
    /// Plays a `downtime` from a `state` that has this policy's menus. The steps are in the order in
    /// which they were taken.
    pub fn play_downtime(
        &'a self,
        state: &mut PartyState<'a>,
        downtime: Downtime,
        roll: impl Roll<'a>,
    ) -> Vec<PlayedStep<'a>> {
        state.begin_downtime(downtime);
        let mut table = DowntimePlay {
            state,
            days: downtime.days,
            roll,
            rolls: 0,
            steps: Vec::new(),
        };
        match &self.chooser {
            Chooser::Habit(habit) => table.play_by(habit),
            Chooser::BestPlay(solution) => {
                let mut cursor = solution.cursor(table.state, downtime);
                while !table.state.is_downtime_over() {
                    match table.roll_what_is_due() {
                        Some(result) => cursor.follow(result),
                        None => table.make(cursor.next_move(table.state)),
                    }
                }
            }
            Chooser::Approximate(approximation) => {
                while !table.state.is_downtime_over() {
                    if table.roll_what_is_due().is_none() {
                        for next in approximation.next_moves(table.state) {
                            table.make(next);
                        }
                    }
                }
            }
        }
        table.steps
    }
}

/// A downtime while it is played.
struct DowntimePlay<'a, 'state, R> {
    state: &'state mut PartyState<'a>,
    days: u32,
    roll: R,
    rolls: usize,
    steps: Vec<PlayedStep<'a>>,
}

impl<'a, R: Roll<'a>> DowntimePlay<'a, '_, R> {
    fn play_by(&mut self, habit: &Habit) {
        while let Some(id) = self.state.next_open_want() {
            match habit.choose(self.state, id) {
                HabitMove::Train(rank) => {
                    let offer = self.state.offer(id, rank);
                    let session = self.state.book(offer);
                    self.note_start(id, session.days_left_after + offer.days);
                    let result = self.roll_and_note(offer);
                    self.state.settle(offer, result);
                }
                HabitMove::Buy => {
                    let days_left = self.state.days_left[self.state.party.person(id.member)];
                    self.note_start(id, days_left);
                    self.state.make(Move::Buy(id));
                }
                HabitMove::Postpone => self.state.postpone(id),
            }
        }
    }

    fn make(&mut self, chosen: Move) {
        if let Move::Buy(id) | Move::Train(id, _) = chosen {
            self.note_start(id, self.state.today);
        }
        self.state.make(chosen);
    }

    fn roll_what_is_due(&mut self) -> Option<SessionResult> {
        let result = self.roll_and_note(self.state.due_session()?);
        self.state.finish_session(result);
        Some(result)
    }

    /// Notes a step as a purchase. A session's is put right when it is rolled.
    fn note_start(&mut self, id: WantId, days_left: u32) {
        self.steps.push(PlayedStep {
            id,
            start_day: self.days - days_left,
            rolls_before: self.rolls,
            session: None,
            paid: self.state.party.want(id).price.self_taught,
            gains_skill: true,
        });
    }

    fn roll_and_note(&mut self, offer: &'a Offer) -> SessionResult {
        let failures = self.state.students[offer.id.member].failures(offer.id);
        let attempt = Attempt { offer, failures };
        let result = (self.roll)(attempt);
        let price = offer.price_after(result);
        let step = self.steps.iter_mut().rfind(|step| step.id == offer.id);
        let step = step.expect("the session was started");
        step.session = Some(HeldSession {
            attempt,
            result,
            roll_number: self.rolls,
        });
        step.paid = offer.fee + price.unwrap_or(0);
        step.gains_skill = price.is_some();
        self.rolls += 1;
        result
    }
}
