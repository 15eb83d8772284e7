//! Who is to spend how many days with whom in the rest of a downtime. It does not say when.

use super::forecast::{Booking, Forecast, Forecaster};
use crate::campaign::party::WantId;

#[derive(Clone)]
pub struct Plan {
    /// By member.
    pub members: Vec<MemberPlan>,
    /// By person: the days that are not booked.
    pub spare_days: Vec<u32>,
}

#[derive(Clone)]
pub struct MemberPlan {
    /// A want that they buy at once, in order to teach it.
    pub purchase: Option<WantId>,
    /// After the `purchase`, and before the `bookings`.
    pub start: Forecast,
    /// As a student, in the order in which they are to be held.
    pub bookings: Vec<Booking>,
    /// After them all.
    pub forecast: Forecast,
}

/// One more booking for a member, or a better one for a want that they have booked.
#[derive(Clone, Copy)]
pub struct Change {
    pub booking: Booking,
    /// The position of the student's booking that it takes the place of.
    pub replaces: Option<usize>,
    /// The tutor's want, if they buy the skill for this.
    pub purchase: Option<WantId>,
    /// What it takes off the plan's cost, in possibilities.
    pub saving: f64,
    pub student: ExtraDays,
    pub tutor: ExtraDays,
}

/// The days that a change adds to one person's bookings. A shorter session gives some back.
#[derive(Clone, Copy)]
pub struct ExtraDays {
    pub person: usize,
    pub days: i32,
}

impl Plan {
    pub fn empty(forecaster: Forecaster<'_>) -> Self {
        let nothing_planned = |member| {
            let start = forecaster.as_things_stand(member);
            MemberPlan {
                purchase: None,
                bookings: Vec::new(),
                forecast: start.clone(),
                start,
            }
        };
        let state = forecaster.state;
        Self {
            members: (0..state.party.members()).map(nothing_planned).collect(),
            spare_days: state.days_left.clone(),
        }
    }

    /// The party's expected total cost from now on.
    pub fn cost(&self) -> f64 {
        self.members.iter().map(|member| member.forecast.cost).sum()
    }

    pub fn has_room_for(&self, change: &Change) -> bool {
        let fits = |extra: ExtraDays| extra.days <= self.spare_days[extra.person] as i32;
        fits(change.student) && fits(change.tutor)
    }

    pub fn make(&mut self, change: Change, forecaster: Forecaster<'_>) {
        let student = &mut self.members[change.booking.id.member];
        if let Some(position) = change.replaces {
            let old = std::mem::replace(&mut student.bookings[position], change.booking);
            let old_tutor = forecaster.state.party.tutor(old.id, old.tutor);
            self.spare_days[change.student.person] += old.days;
            self.spare_days[old_tutor.person] += old.days;
        } else {
            student.bookings.push(change.booking);
        }
        self.spare_days[change.student.person] -= change.booking.days;
        self.spare_days[change.tutor.person] -= change.booking.days;
        student.forecast = forecaster.after_all(&student.start, &student.bookings);

        if let Some(id) = change.purchase {
            let tutor = &mut self.members[id.member];
            tutor.purchase = Some(id);
            tutor.start = forecaster.after_buying(id);
            tutor.forecast = forecaster.after_all(&tutor.start, &tutor.bookings);
        }
    }
}
