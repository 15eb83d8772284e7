//! The best play found the slow way: every move of the rules, tried from every state, with nothing
//! merged or left out. It shares no code with the solver or the model, but for a session's odds.

use std::collections::HashMap;

use crate::campaign::party::{Downtime, Party, WantId};
use crate::campaign::strategy::Length;

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    adventure: usize,
    downtime: Downtime,
    day: u32,
    members: Vec<Member>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Member {
    in_hand: i32,
    /// By want.
    has: Vec<bool>,
    sessions_held: Vec<usize>,
    session: Option<Session>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Session {
    want: usize,
    tutor: usize,
    days: u32,
    committed: bool,
    end_day: u32,
}

struct BruteForce<'a> {
    party: &'a Party<'a>,
    lengths: Vec<u32>,
    costs: HashMap<State, f64>,
}

pub fn least_total_cost(party: &Party<'_>) -> f64 {
    let members = party.campaign.party.iter().zip(&party.wants);
    let members = members.map(|(character, wants)| Member {
        in_hand: character.possibilities,
        has: vec![false; wants.len()],
        sessions_held: vec![0; wants.len()],
        session: None,
    });
    let mut search = BruteForce {
        party,
        lengths: Length::Longest.days(party.rules, u32::MAX),
        costs: HashMap::new(),
    };
    search.before_awards(0, members.collect(), &party.opening_awards(), 0)
}

/// Every length with every set of teachers, and its chance.
pub fn every_downtime(party: &Party<'_>) -> Vec<(Downtime, f64)> {
    let mut downtimes = Vec::new();
    for (days, days_chance) in party.campaign.downtime.chances() {
        for teachers_present in 0..1 << party.teachers() {
            let downtime = Downtime {
                days,
                teachers_present,
            };
            let mut chance = days_chance;
            for (position, teacher) in party.campaign.teachers.iter().enumerate() {
                let is_there = downtime.has_teacher(position);
                chance *= if is_there {
                    teacher.available
                } else {
                    1.0 - teacher.available
                };
            }
            if chance > 0.0 {
                downtimes.push((downtime, chance));
            }
        }
    }
    downtimes
}

impl BruteForce<'_> {
    /// The members from `next` on have yet to roll their award.
    fn before_awards(
        &mut self,
        adventure: usize,
        members: Vec<Member>,
        awards: &[(u32, f64)],
        next: usize,
    ) -> f64 {
        let mut mean = 0.0;
        if next == members.len() {
            for (downtime, chance) in every_downtime(self.party) {
                let members = members.clone();
                mean += chance
                    * self.cost(State {
                        adventure,
                        downtime,
                        day: 0,
                        members,
                    });
            }
            return mean;
        }
        for &(award, chance) in awards {
            let mut members = members.clone();
            members[next].in_hand += award as i32;
            mean += chance * self.before_awards(adventure, members, awards, next + 1);
        }
        mean
    }

    fn cost(&mut self, state: State) -> f64 {
        if let Some(&cost) = self.costs.get(&state) {
            return cost;
        }
        let ends_today = |member: &Member| {
            member
                .session
                .is_some_and(|session| session.end_day == state.day)
        };
        let cost = match state.members.iter().position(ends_today) {
            Some(member) => self.roll(&state, member),
            None => self.best_move(&state),
        };
        self.costs.insert(state, cost);
        cost
    }

    fn roll(&mut self, state: &State, member: usize) -> f64 {
        let session = state.members[member].session.unwrap();
        let id = WantId {
            member,
            want: session.want,
        };
        let price = self.party.want(id).price;
        let tutor = self.party.tutor(id, session.tutor);
        let check = tutor
            .check(session.days, session.committed, self.party.rules)
            .unwrap();
        let failures = state.members[member].sessions_held[id.want] as i32;
        let odds = check.attempt(check.last + failures * self.party.rules.per_failure);
        let failed_price = session.committed.then_some(price.failed_commitment);

        let mut mean = 0.0;
        for (chance, price) in [
            (odds.success - odds.outstanding, Some(price.taught)),
            (odds.outstanding, Some(price.outstanding)),
            (1.0 - odds.success, failed_price),
        ] {
            let mut after = state.clone();
            let student = &mut after.members[member];
            student.session = None;
            student.sessions_held[id.want] += 1;
            student.has[id.want] = price.is_some();
            student.in_hand -= price.unwrap_or(0);
            mean += chance * (f64::from(price.unwrap_or(0)) + self.cost(after));
        }
        mean
    }

    fn best_move(&mut self, state: &State) -> f64 {
        let party = self.party;
        let mut least = self.wait(state);
        for id in party.want_ids() {
            let student = &state.members[id.member];
            if student.has[id.want] || self.is_busy(state, party.person(id.member)) {
                continue;
            }
            let price = party.want(id).price.self_taught;
            if student.in_hand >= price {
                let mut after = state.clone();
                after.members[id.member].has[id.want] = true;
                after.members[id.member].in_hand -= price;
                least = least.min(f64::from(price) + self.cost(after));
            }
            for session in self.sessions(state, id) {
                let fee = party.tutor(id, session.tutor).fee;
                let mut after = state.clone();
                after.members[id.member].session = Some(session);
                after.members[id.member].in_hand -= fee;
                least = least.min(f64::from(fee) + self.cost(after));
            }
        }
        least
    }

    fn sessions(&self, state: &State, id: WantId) -> Vec<Session> {
        let party = self.party;
        let student = &state.members[id.member];
        let price = party.want(id).price;
        let mut sessions = Vec::new();
        for (position, tutor) in party.want(id).tutors.iter().enumerate() {
            let is_there =
                tutor.person >= party.teachers() || state.downtime.has_teacher(tutor.person);
            let knows = tutor
                .must_learn
                .is_none_or(|own| state.members[own.member].has[own.want]);
            let has_attempt = student.sessions_held[id.want] < party.attempts();
            if !is_there || !knows || !has_attempt || self.is_busy(state, tutor.person) {
                continue;
            }
            for &days in &self.lengths {
                for committed in [false, true] {
                    let end_day = state.day + days;
                    let can_pay = student.in_hand >= tutor.fee + price.needed(committed);
                    if can_pay && end_day <= state.downtime.days {
                        sessions.push(Session {
                            want: id.want,
                            tutor: position,
                            days,
                            committed,
                            end_day,
                        });
                    }
                }
            }
        }
        sessions
    }

    fn is_busy(&self, state: &State, person: usize) -> bool {
        state.members.iter().enumerate().any(|(member, student)| {
            student.session.is_some_and(|session| {
                let id = WantId {
                    member,
                    want: session.want,
                };
                person == self.party.person(member)
                    || person == self.party.tutor(id, session.tutor).person
            })
        })
    }

    /// Until the next session ends, or else until the next downtime.
    fn wait(&mut self, state: &State) -> f64 {
        let party = self.party;
        let sessions = state.members.iter().filter_map(|member| member.session);
        if let Some(day) = sessions.map(|session| session.end_day).min() {
            return self.cost(State {
                day,
                ..state.clone()
            });
        }
        let missing = party
            .want_ids()
            .filter(|id| !state.members[id.member].has[id.want]);
        let missing: Vec<_> = missing.map(|id| party.want(id)).collect();
        let waiting: f64 = missing.iter().map(|want| want.wait_cost).sum();
        if state.adventure + 1 == party.adventures() {
            let owed: i32 = missing.iter().map(|want| want.price.self_taught).sum();
            return waiting + f64::from(owed);
        }
        let mut members = state.members.clone();
        for member in &mut members {
            member.sessions_held.fill(0);
        }
        let awards = party.campaign.award.chances();
        waiting + self.before_awards(state.adventure + 1, members, &awards, 0)
    }
}
