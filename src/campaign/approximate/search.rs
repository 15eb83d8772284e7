//! Shares out the rest of a downtime's days.
//!
//! A plan starts empty, and grows by one change at a time: each time the one that saves most for the
//! days that it takes, among those that leave nobody with more days booked than they have.
//!
//! Who gets the first booking matters most, since they may teach the others afterwards. So a second
//! plan starts with the runner-up, and the cheaper of the two is kept.

use super::changes::{ChangeFinder, LEAST_SAVING, TutorsByMerit};
use super::forecast::Forecaster;
use super::plan::{Change, ExtraDays, Plan};
use crate::campaign::party::WantId;

/// What a day counts for that takes no session away from anybody.
const WEIGHT_OF_A_DAY: f64 = 0.2;
/// What a change counts for that takes no days, or gives some back.
const FEWEST_DAYS_COUNTED: f64 = 0.1;

#[derive(Clone)]
struct Search<'a> {
    forecaster: Forecaster<'a>,
    tutors: &'a TutorsByMerit,
    plan: Plan,
    /// Those that save something. Some may no longer fit.
    changes: Vec<Change>,
}

pub fn best_plan(forecaster: Forecaster<'_>, tutors: &TutorsByMerit) -> Plan {
    let mut search = Search {
        forecaster,
        tutors,
        plan: Plan::empty(forecaster),
        changes: Vec::new(),
    };
    search.find_changes_anew(|_| true);
    let Some(first) = search.best_change(|_| true) else {
        return search.plan;
    };
    let first_student = first.booking.id.member;
    let Some(runner_up) = search.best_change(|id| id.member != first_student) else {
        return search.starting_with(first);
    };
    let plan = search.clone().starting_with(first);
    let other = search.starting_with(runner_up);
    if other.cost() < plan.cost() - LEAST_SAVING {
        other
    } else {
        plan
    }
}

impl Search<'_> {
    /// It ends, since a member has only a few bookings for each want, and one is replaced only by one
    /// that saves [`LEAST_SAVING`] more in its place.
    fn starting_with(mut self, first: Change) -> Plan {
        self.make(first);
        while let Some(change) = self.best_change(|_| true) {
            self.make(change);
        }
        self.plan
    }

    /// Among those about the wants that `take_part`. Of equals, the first.
    fn best_change(&self, take_part: impl Fn(WantId) -> bool) -> Option<Change> {
        let mut best = None;
        let mut best_saving_per_day = 0.0;
        for change in &self.changes {
            if !take_part(change.booking.id) || !self.plan.has_room_for(change) {
                continue;
            }
            let days = self.days_lost(change.student) + self.days_lost(change.tutor);
            let saving_per_day = change.saving / days.max(FEWEST_DAYS_COUNTED);
            if saving_per_day > best_saving_per_day {
                best = Some(*change);
                best_saving_per_day = saving_per_day;
            }
        }
        best
    }

    /// What it costs a person to book some `extra` days. Mostly that is the shortest sessions that
    /// they no longer have room for: of 14 spare days, an eighth takes away 7.
    #[inline(always)]
    fn days_lost(&self, extra: ExtraDays) -> f64 {
        let shortest = self.shortest_session() as i32;
        let spare = self.plan.spare_days[extra.person] as i32;
        let sessions_lost = spare / shortest - (spare - extra.days) / shortest;
        f64::from(sessions_lost * shortest) + WEIGHT_OF_A_DAY * f64::from(extra.days)
    }

    /// There is one, once there is a change.
    fn shortest_session(&self) -> u32 {
        self.forecaster.state.menus.lengths[0]
    }

    fn make(&mut self, change: Change) {
        self.plan.make(change, self.forecaster);

        // A change is out of date if it rests on a forecast that is new. Those who want the same
        // skill may have found a tutor, and those who counted on a tutor who is now full need another.
        let party = self.forecaster.state.party;
        let has_new_forecast = |member: usize| {
            member == change.booking.id.member
                || change.purchase.is_some_and(|id| id.member == member)
        };
        let tutor_is_full = self.plan.spare_days[change.tutor.person] < self.shortest_session();
        let mut out_of_date = vec![0; party.members()];
        for other in &self.changes {
            let needs_purchase = other.purchase.is_some_and(|id| has_new_forecast(id.member));
            if needs_purchase || (tutor_is_full && other.tutor.person == change.tutor.person) {
                out_of_date[other.booking.id.member] |= other.booking.id.bit();
            }
        }
        let skill = party.want(change.booking.id).skill;
        self.find_changes_anew(|id| {
            has_new_forecast(id.member)
                || party.want(id).skill == skill
                || out_of_date[id.member] & id.bit() != 0
        });
    }

    fn find_changes_anew(&mut self, is_out_of_date: impl Fn(WantId) -> bool) {
        self.changes
            .retain(|change| !is_out_of_date(change.booking.id));
        let finder = ChangeFinder {
            forecaster: self.forecaster,
            tutors: self.tutors,
            plan: &self.plan,
        };
        let wants = self.forecaster.state.open_wants();
        for id in wants.filter(|&id| is_out_of_date(id)) {
            finder.find(id, &mut self.changes);
        }
    }
}
