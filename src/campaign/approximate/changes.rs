//! The changes to a plan that are worth thinking about, for one want.
//!
//! A change is a tutor, a length, and a place among the student's bookings: at their end, or that of
//! one which they have for this want. It saves what its booking saves the student, less what the old
//! one did, and less what the tutor loses if they must first buy the skill.

use arrayvec::ArrayVec;

use super::forecast::{Booking, Forecast, Forecaster};
use super::outlook::Outlook;
use super::plan::{Change, ExtraDays, Plan};
use crate::campaign::party::WantId;

/// A change must save more than this, in possibilities. Less is not worth a longer session.
pub const LEAST_SAVING: f64 = 0.002;
/// Only the best few of those who have time and the skill.
const MOST_TUTORS_TRIED: usize = 4;
/// A further attempt is booked only once one has failed.
const MOST_BOOKINGS_FOR_A_WANT: usize = 2;

/// By member, then want: the positions of its tutors, the best first.
pub struct TutorsByMerit(Vec<Vec<Vec<usize>>>);

pub struct ChangeFinder<'a> {
    pub forecaster: Forecaster<'a>,
    pub tutors: &'a TutorsByMerit,
    pub plan: &'a Plan,
}

/// Where among a student's bookings a new one would go.
struct Place<'a> {
    /// After the bookings that come before it.
    before: &'a Forecast,
    /// The position of the booking that is there now, and what that saves.
    replaces: Option<usize>,
    old_saving: f64,
}

/// A tutor who can have the skill in time.
struct ReadyTutor {
    /// Among the want's tutors.
    position: usize,
    person: usize,
    /// The chance that they have it.
    chance: f64,
    /// Their want, if they must buy it.
    purchase: Option<WantId>,
    /// What that purchase adds to their own cost.
    loss: f64,
}

impl TutorsByMerit {
    pub fn of(outlook: &Outlook<'_>) -> Self {
        let mut by_member = vec![Vec::new(); outlook.party.members()];
        for id in outlook.party.want_ids() {
            by_member[id.member].push(outlook.tutors_by_merit(id));
        }
        Self(by_member)
    }
}

impl ChangeFinder<'_> {
    /// Adds those for a missing want that fit, and that save something.
    pub fn find(&self, id: WantId, changes: &mut Vec<Change>) {
        let state = self.forecaster.state;
        let can_pay = state.students[id.member].in_hand >= state.party.want(id).price.taught;
        if !can_pay || state.menu(id).is_none() {
            return;
        }
        let plan = &self.plan.members[id.member];
        let is_booked = plan.bookings.iter().any(|booking| booking.id == id);
        if !is_booked && !self.has_time(state.party.person(id.member)) {
            return;
        }
        let positions = self.tutors.0[id.member][id.want].iter();
        let ready = positions.filter_map(|&position| self.ready_tutor(id, position));
        let tutors: ArrayVec<ReadyTutor, MOST_TUTORS_TRIED> =
            ready.take(MOST_TUTORS_TRIED).collect();

        let mut booked = 0;
        for (position, &old) in plan
            .bookings
            .iter()
            .enumerate()
            .filter(|(_, old)| old.id == id)
        {
            booked += 1;
            // To spare a forecast of all that follows, old and new are each weighed as if last.
            let before = self
                .forecaster
                .after_all(&plan.start, &plan.bookings[..position]);
            let place = Place {
                before: &before,
                replaces: Some(position),
                old_saving: self
                    .forecaster
                    .prospects(&before, id, old.tutor)
                    .saving(old),
            };
            for tutor in &tutors {
                self.find_lengths(id, tutor, &place, changes);
            }
        }
        if booked < MOST_BOOKINGS_FOR_A_WANT {
            let place = Place {
                before: &plan.forecast,
                replaces: None,
                old_saving: 0.0,
            };
            for tutor in &tutors {
                self.find_lengths(id, tutor, &place, changes);
            }
        }
    }

    /// Whether a `person` has the spare days for another session.
    fn has_time(&self, person: usize) -> bool {
        let shortest = self.forecaster.state.menus.lengths.first();
        shortest.is_some_and(|&days| days <= self.plan.spare_days[person])
    }

    /// None for a tutor who has no time for the student, or will not have the skill.
    fn ready_tutor(&self, id: WantId, position: usize) -> Option<ReadyTutor> {
        let state = self.forecaster.state;
        let tutor = state.party.tutor(id, position);
        let mut bookings = self.plan.members[id.member].bookings.iter();
        let is_booked = bookings.any(|booking| booking.id == id && booking.tutor == position);
        if !is_booked && !self.has_time(tutor.person) {
            return None;
        }

        let mut ready = ReadyTutor {
            position,
            person: tutor.person,
            chance: 1.0,
            purchase: None,
            loss: 0.0,
        };
        let Some(their_want) = tutor.must_learn else {
            return Some(ready);
        };
        if self.is_passed_on(id, their_want) {
            return None;
        }
        let theirs = &self.plan.members[their_want.member];
        ready.chance = theirs.forecast.chance_to_have(their_want);
        if ready.chance > 0.0 {
            return Some(ready);
        }
        let can_buy_now = state.is_free(their_want.member) && state.can_buy(their_want);
        if !can_buy_now || theirs.purchase.is_some() {
            return None;
        }
        let bought = self.forecaster.after_buying(their_want);
        Some(ReadyTutor {
            chance: 1.0,
            purchase: Some(their_want),
            loss: self.forecaster.after_all(&bought, &theirs.bookings).cost - theirs.forecast.cost,
            ..ready
        })
    }

    /// Whether the plan has a `pupil` learn from the `source` of a skill, at first hand or through others.
    /// The source must not then count on that pupil, or each would wait for the other for ever.
    /// So no plan holds a circle, and this ends.
    fn is_passed_on(&self, source: WantId, pupil: WantId) -> bool {
        let party = self.forecaster.state.party;
        let bookings = self.plan.members[pupil.member].bookings.iter();
        bookings
            .filter(|booking| booking.id == pupil)
            .filter_map(|booking| party.tutor(pupil, booking.tutor).must_learn)
            .any(|tutor| tutor == source || self.is_passed_on(source, tutor))
    }

    /// Adds a change for each length that is worth it.
    fn find_lengths(
        &self,
        id: WantId,
        tutor: &ReadyTutor,
        place: &Place<'_>,
        changes: &mut Vec<Change>,
    ) {
        let state = self.forecaster.state;
        let old = place
            .replaces
            .map(|old| self.plan.members[id.member].bookings[old]);
        let days_freed = old.map_or(0, |old| old.days as i32);
        let is_same_tutor = old.is_some_and(|old| old.tutor == tutor.position);
        let prospects = self.forecaster.prospects(place.before, id, tutor.position);
        for &days in &state.menus.lengths {
            let more_days = days as i32 - days_freed;
            if is_same_tutor && more_days <= 0 {
                continue;
            }
            let mut change = Change {
                booking: Booking {
                    id,
                    tutor: tutor.position,
                    days,
                    tutor_is_ready: tutor.chance,
                },
                replaces: place.replaces,
                purchase: tutor.purchase,
                saving: 0.0,
                student: ExtraDays {
                    person: state.party.person(id.member),
                    days: more_days,
                },
                tutor: ExtraDays {
                    person: tutor.person,
                    days: if is_same_tutor {
                        more_days
                    } else {
                        days as i32
                    },
                },
            };
            if !self.plan.has_room_for(&change) {
                break;
            }
            let new_saving = prospects.saving(change.booking);
            change.saving = new_saving - place.old_saving - tutor.loss;
            if change.saving > LEAST_SAVING {
                changes.push(change);
            }
        }
    }
}
