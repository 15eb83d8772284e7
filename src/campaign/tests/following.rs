//! What it costs to follow a policy's timetables, over every way in which the dice can fall.

use std::collections::HashMap;

use super::brute_force::every_downtime;
use crate::campaign::party::{Downtime, WantBits};
use crate::campaign::party_state::PartyState;
use crate::campaign::play::{Attempt, PlayedStep};
use crate::campaign::policy::Policy;
use crate::rules::SessionResult;

/// One way in which a downtime can go.
pub struct Course<'a> {
    pub chance: f64,
    /// In the order in which they were rolled.
    pub results: Vec<SessionResult>,
    pub steps: Vec<PlayedStep<'a>>,
    pub end: PartyState<'a>,
}

/// Plays a `downtime` once for each list of results that it can have.
pub fn every_course<'a>(
    policy: &'a Policy<'a>,
    start: &PartyState<'a>,
    downtime: Downtime,
) -> Vec<Course<'a>> {
    let mut courses = Vec::new();
    let mut untried = vec![Vec::new()];
    while let Some(mut results) = untried.pop() {
        let mut chance = 1.0;
        let mut rolls = 0;
        let roll = |attempt: Attempt<'_>| {
            if rolls == results.len() {
                let mut possible = attempt.offer.results();
                let first = possible.next().unwrap();
                untried.extend(possible.map(|other| [&results[..], &[other]].concat()));
                results.push(first);
            }
            chance *= attempt.offer.chance_of(results[rolls]);
            rolls += 1;
            results[rolls - 1]
        };
        let mut end = start.clone();
        let steps = policy.play_downtime(&mut end, downtime, roll);
        courses.push(Course {
            chance,
            results,
            steps,
            end,
        });
    }
    courses
}

/// The expected total cost, if the `first` downtime is this one. None leaves that to the dice.
pub fn expected_cost<'a>(policy: &'a Policy<'a>, first: Option<Downtime>) -> f64 {
    let mut follower = Follower {
        policy,
        costs: HashMap::new(),
    };
    let state = PartyState::new(policy.party, &policy.menus);
    match first {
        Some(downtime) => follower.in_downtime(&state, downtime),
        None => follower.before_awards(state, &policy.party.opening_awards(), 0),
    }
}

struct Follower<'a> {
    policy: &'a Policy<'a>,
    /// Before a downtime: by its adventure, and what each member misses and has in hand.
    costs: HashMap<(usize, Vec<(WantBits, i32)>), f64>,
}

impl<'a> Follower<'a> {
    /// The members from `next` on have yet to roll their award.
    fn before_awards(&mut self, state: PartyState<'a>, awards: &[(u32, f64)], next: usize) -> f64 {
        if next == state.students.len() {
            return self.before_downtime(&state);
        }
        let mut mean = 0.0;
        for &(award, chance) in awards {
            let mut state = state.clone();
            state.students[next].in_hand += award as i32;
            mean += chance * self.before_awards(state, awards, next + 1);
        }
        mean
    }

    fn before_downtime(&mut self, state: &PartyState<'a>) -> f64 {
        let students = state.students.iter();
        let holdings = students.map(|student| (student.missing, student.in_hand));
        let key = (state.adventure, holdings.collect());
        if let Some(&cost) = self.costs.get(&key) {
            return cost;
        }
        let mut mean = 0.0;
        for (downtime, chance) in every_downtime(state.party) {
            mean += chance * self.in_downtime(state, downtime);
        }
        self.costs.insert(key, mean);
        mean
    }

    fn in_downtime(&mut self, state: &PartyState<'a>, downtime: Downtime) -> f64 {
        let party = state.party;
        let mut mean = 0.0;
        for Course {
            chance,
            steps,
            mut end,
            ..
        } in every_course(self.policy, state, downtime)
        {
            let mut cost: f64 = steps.iter().map(|step| f64::from(step.paid)).sum();
            end.adventure += 1;
            let is_last = end.adventure == party.adventures();
            for (member, student) in end.students.iter().enumerate() {
                for want in party.missing(member, student.missing) {
                    let owed = if is_last { want.price.self_taught } else { 0 };
                    cost += want.wait_cost + f64::from(owed);
                }
            }
            if !is_last {
                cost += self.before_awards(end, &party.campaign.award.chances(), 0);
            }
            mean += chance * cost;
        }
        mean
    }
}
