//! What the whole party should do in one downtime that the GM has announced.
//!
//! It is look-ahead's play, for the results that are known and with every later session a success.

use rayon::prelude::*;

use super::offer::Offer;
use super::onward;
use super::party::{Downtime, Party, WantId};
use super::party_state::PartyState;
use super::play::{self, Attempt};
use super::policy::Policy;
use super::streams::CampaignStreams;
use super::trial::TrialDice;
use crate::engine::interval::Estimate;
use crate::error::{Error, Result};
use crate::learning::training::play::PlayedSession;
use crate::rules::SessionResult;
use crate::words::plural;

/// Look-ahead, made ready for the next downtime.
pub struct NextDowntime<'a> {
    policy: Policy<'a>,
    downtime: Downtime,
}

pub struct Timetable {
    /// In the order in which they are taken.
    pub steps: Vec<Step>,
    /// The positions of the steps whose sessions are still to roll, in the order in which they end.
    pub to_roll: Vec<usize>,
    /// Every session's result in that order, those that are only assumed too.
    results: Vec<SessionResult>,
}

/// A skill is bought, or a session is held.
#[derive(Clone)]
pub struct Step {
    pub id: WantId,
    /// Counted from 0.
    pub start_day: u32,
    /// How many of the downtime's sessions are rolled before this step is taken.
    pub rolls_before: usize,
    /// None where the skill is bought.
    pub session: Option<PlannedSession>,
    /// None for a purchase, and for a session that is still to roll.
    pub result: Option<SessionResult>,
    /// The possibilities paid, a fee among them. None for a session that is still to roll.
    pub paid: Option<i32>,
    /// The roll, if it was made from a seed.
    pub dice: Option<PlayedSession>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlannedSession {
    /// The tutor's position among all the people.
    pub person: usize,
    pub days: u32,
    pub committed: bool,
    pub difficulty: i32,
    /// The chance of success, outstanding or not.
    pub chance: f64,
    pub outstanding_chance: f64,
    pub fee: i32,
    /// What the skill costs after each result, besides the fee. None where the student goes without.
    pub price_on_success: i32,
    pub price_on_outstanding: i32,
    pub price_on_failure: Option<i32>,
}

impl<'a> NextDowntime<'a> {
    /// The party must have an adventure to come, and no awards due. The `progress` gets a
    /// [heartbeat](crate::engine::heartbeat).
    pub fn of(party: &'a Party<'a>, downtime: Downtime, progress: &(dyn Fn(u64) + Sync)) -> Self {
        Self {
            policy: Policy::look_ahead(party, Some(downtime), progress),
            downtime,
        }
    }

    /// Otherwise it is an approximation.
    pub fn is_exact(&self) -> bool {
        !self.policy.is_approximate()
    }

    /// The party's expected total cost from the start of this downtime, before any of its rolls.
    pub fn total_cost(&self, progress: &(dyn Fn(u64) + Sync)) -> Estimate {
        let trials = 0..onward::usual_trials(&self.policy);
        onward::total_costs(&self.policy, self.downtime, trials, progress).party
    }

    /// With these `results`, in the order in which sessions end. A `seed` rolls the rest.
    pub fn timetable(&self, results: &[SessionResult], seed: Option<u64>) -> Result<Timetable> {
        Timetable::of(&self.policy, self.downtime, results, seed)
    }

    /// For each session that a `timetable` has [still to roll](Timetable::to_roll): the timetable if
    /// that is the one to fail. None for a session that cannot.
    pub fn after_each_failure(&self, timetable: &Timetable) -> Vec<Option<Timetable>> {
        (timetable.rolls_made()..timetable.results.len())
            .into_par_iter()
            .map(|roll| timetable.if_roll_fails(roll, &self.policy, self.downtime))
            .collect()
    }
}

impl Timetable {
    pub(super) fn of(
        policy: &Policy<'_>,
        downtime: Downtime,
        given: &[SessionResult],
        seed: Option<u64>,
    ) -> Result<Self> {
        let party = policy.party;
        let streams = seed.map(|seed| CampaignStreams::new(party.campaign, seed));
        let dice = streams.as_ref().map(|streams| TrialDice {
            party,
            streams,
            trial: 0,
        });

        let mut results = Vec::new();
        let mut impossible = None;
        let roll = |attempt: Attempt<'_>| {
            let offer = attempt.offer;
            let result = match (given.get(results.len()), dice) {
                (Some(&result), _) if offer.chance_of(result) > 0.0 => result,
                (Some(&result), _) => {
                    impossible.get_or_insert(cannot_happen(party, offer, result, results.len()));
                    assumed_result(offer)
                }
                (None, Some(dice)) => dice.result(attempt, 0),
                (None, None) => assumed_result(offer),
            };
            results.push(result);
            result
        };
        let mut state = PartyState::new(party, &policy.menus);
        let played = policy.play_downtime(&mut state, downtime, roll);
        if let Some(error) = impossible {
            return Err(error);
        }
        if given.len() > results.len() {
            return Err(no_session_for(results.len()));
        }

        let mut timetable = Self {
            steps: played.iter().map(Step::as_planned).collect(),
            to_roll: Vec::new(),
            results,
        };
        let mut sessions: Vec<_> = (0..)
            .zip(&played)
            .filter_map(|(position, step)| Some((position, step.session?)))
            .collect();
        sessions.sort_by_key(|(_, session)| session.roll_number);
        for (position, session) in sessions {
            let is_given = session.roll_number < given.len();
            if !is_given && dice.is_none() {
                timetable.to_roll.push(position);
                continue;
            }
            let step = &mut timetable.steps[position];
            step.result = Some(session.result);
            step.paid = Some(played[position].paid);
            step.dice = dice
                .filter(|_| !is_given)
                .map(|dice| dice.session(session.attempt, 0));
        }
        Ok(timetable)
    }

    /// How many sessions have a result.
    pub fn rolls_made(&self) -> usize {
        self.results.len() - self.to_roll.len()
    }

    /// The timetable if the rolls go as in this one up to that number, and that one fails.
    pub(super) fn if_roll_fails(
        &self,
        roll: usize,
        policy: &Policy<'_>,
        downtime: Downtime,
    ) -> Option<Self> {
        let mut results = self.results[..roll].to_vec();
        results.push(SessionResult::Failure);
        Self::of(policy, downtime, &results, None).ok()
    }
}

impl Step {
    /// Before its roll, if it has one.
    fn as_planned(step: &play::PlayedStep<'_>) -> Self {
        Self {
            id: step.id,
            start_day: step.start_day,
            rolls_before: step.rolls_before,
            session: step
                .session
                .map(|held| PlannedSession::of(held.attempt.offer)),
            result: None,
            paid: step.session.is_none().then_some(step.paid),
            dice: None,
        }
    }
}

impl PlannedSession {
    fn of(offer: &Offer) -> Self {
        let price = |result| {
            offer
                .price_after(result)
                .expect("a success gives the skill")
        };
        Self {
            person: offer.person.into(),
            days: offer.days,
            committed: offer.committed,
            difficulty: offer.difficulty,
            chance: offer.chance,
            outstanding_chance: offer.outstanding_chance,
            fee: offer.fee,
            price_on_success: price(SessionResult::Success),
            price_on_outstanding: price(SessionResult::Outstanding),
            price_on_failure: offer.price_after(SessionResult::Failure),
        }
    }
}

/// A plain success, unless that cannot happen.
fn assumed_result(offer: &Offer) -> SessionResult {
    offer.results().next().expect("a roll has some result")
}

/// For the result at this `position`, from 0.
fn cannot_happen(
    party: &Party<'_>,
    offer: &Offer,
    result: SessionResult,
    position: usize,
) -> Error {
    let campaign = party.campaign;
    let student = &campaign.party[offer.id.member].label;
    let skill = &campaign.skills[party.want(offer.id).skill].label;
    let tutor = campaign.person(offer.person.into());
    let why = match result {
        SessionResult::Failure => "cannot fail",
        _ if offer.chance == 0.0 => "cannot succeed",
        SessionResult::Success => "can only succeed outstandingly; give \"outstanding\"",
        SessionResult::Outstanding => "has no outstanding success that lowers the price",
    };
    Error::input(format!(
        "result {} cannot happen: {student}'s session in {skill} with {tutor} {why}",
        position + 1
    ))
}

fn no_session_for(sessions: usize) -> Error {
    let held = if sessions == 0 {
        "this downtime has none".to_owned()
    } else {
        format!(
            "with the results before it, the downtime is over after {}",
            plural(sessions, "session")
        )
    };
    Error::input(format!("result {} has no session: {held}", sessions + 1))
}
