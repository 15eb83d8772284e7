//! How one member may stand after the sessions that are planned for them, and what that costs.
//!
//! A forecast is a few *paths*, each a way in which the rolls so far can have gone. On each path the
//! member takes a planned session committed, uncommitted or not at all, whichever is cheapest if
//! nothing more follows. So a second session for one skill counts only where the first has failed.
//!
//! Paths double with each session. Only the likeliest are kept, and the others are taken to gain as
//! much from later sessions as the likeliest does.

use arrayvec::ArrayVec;

use super::closing::{ClosingCosts, Holdings};
use crate::campaign::menu::Menu;
use crate::campaign::offer::{Bill, Offer};
use crate::campaign::party::WantId;
use crate::campaign::party_state::{PartyState, Student};
use crate::engine::tolerance;
use crate::rules::SessionResult;

const MOST_PATHS: usize = 6;
/// A session can leave a path as it is, and add one for each result.
const MOST_PATHS_AFTER_A_SESSION: usize = MOST_PATHS * (1 + SessionResult::ALL.len());

/// Days that a student and a tutor keep for one want.
#[derive(Clone, Copy)]
pub struct Booking {
    pub id: WantId,
    /// The tutor's position among the want's tutors.
    pub tutor: usize,
    pub days: u32,
    /// The chance that the tutor has the skill by then.
    pub tutor_is_ready: f64,
}

#[derive(Clone)]
pub struct Forecast {
    paths: ArrayVec<Path, MOST_PATHS>,
    /// The expected total cost from now on: what the sessions take, and the paths' closing costs.
    pub cost: f64,
}

#[derive(Clone, Copy)]
struct Path {
    chance: f64,
    student: Student,
    closing_cost: f64,
}

/// A session that is worth taking on some path.
pub struct Worthwhile<'a> {
    pub offer: &'a Offer,
    pub saving: f64,
}

/// What a session for one want with one tutor may lead to on one path. Its length changes only the
/// chances, so this serves for them all.
struct Prospect<'a> {
    /// The path's.
    chance: f64,
    in_hand: i32,
    closing_cost: f64,
    menu: &'a Menu,
    /// Each is the price of the skill after such a session, and the closing cost then.
    after_success: f64,
    after_outstanding: f64,
    after_failure: f64,
    after_committed_failure: f64,
}

/// Those of the paths on which the student could take such a session.
pub struct Prospects<'a>(ArrayVec<Prospect<'a>, MOST_PATHS>);

/// What a forecast is made from.
#[derive(Clone, Copy)]
pub struct Forecaster<'a> {
    pub state: &'a PartyState<'a>,
    pub closing: &'a ClosingCosts<'a>,
}

impl Forecast {
    /// The chance that the member ends with this want met.
    pub fn chance_to_have(&self, id: WantId) -> f64 {
        let paths = self.paths.iter().filter(|path| !path.student.misses(id));
        paths.map(|path| path.chance).sum()
    }
}

impl Prospects<'_> {
    /// What one more `booking`, for their want and tutor, takes off the forecast's cost.
    pub fn saving(&self, booking: Booking) -> f64 {
        let mut saving = 0.0;
        for prospect in &self.0 {
            if let Some(session) = prospect.best_session(booking) {
                saving += prospect.chance * session.saving;
            }
        }
        saving * booking.tutor_is_ready
    }
}

impl<'a> Prospect<'a> {
    #[inline]
    fn best_session(&self, booking: Booking) -> Option<Worthwhile<'a>> {
        let mut best = None;
        let mut least_cost = self.closing_cost;
        for committed in [false, true] {
            let offer = self.menu.at_length(booking.tutor, committed, booking.days);
            let Some(offer) = offer.filter(|offer| offer.least_in_hand <= self.in_hand) else {
                continue;
            };
            let cost = f64::from(offer.fee) + self.cost_of_ending(offer);
            if tolerance::less(cost, least_cost) {
                least_cost = cost;
                let saving = self.closing_cost - cost;
                best = Some(Worthwhile { offer, saving });
            }
        }
        best
    }

    #[inline]
    fn cost_of_ending(&self, offer: &Offer) -> f64 {
        let mut cost = 0.0;
        for result in offer.results() {
            let after = match result {
                SessionResult::Success => self.after_success,
                SessionResult::Outstanding => self.after_outstanding,
                SessionResult::Failure if offer.committed => self.after_committed_failure,
                SessionResult::Failure => self.after_failure,
            };
            cost += offer.chance_of(result) * after;
        }
        cost
    }
}

impl<'a> Forecaster<'a> {
    /// With nothing planned but the session that the member may be in.
    pub fn as_things_stand(self, member: usize) -> Forecast {
        let student = self.state.students[member];
        let mut running = self.state.running.iter().map(|session| session.offer);
        let Some(offer) = running.find(|offer| offer.id.member == member) else {
            return self.certain(member, student, 0);
        };
        let mut paths = ArrayVec::new();
        let mut cost = 0.0;
        for result in offer.results() {
            let path = self.path_after(student, offer, result, 1.0);
            let paid = f64::from(student.in_hand - path.student.in_hand);
            cost += path.chance * (paid + path.closing_cost);
            paths.push(path);
        }
        Forecast { paths, cost }
    }

    /// For a member who is free, and buys a want that they can pay for.
    pub fn after_buying(self, id: WantId) -> Forecast {
        let price = self.state.party.want(id).price.self_taught;
        let mut student = self.state.students[id.member];
        student.gain(id, price);
        self.certain(id.member, student, price)
    }

    /// For a session after those of a forecast, with the want's `tutor` at this position.
    #[inline(always)]
    pub fn prospects(self, before: &Forecast, id: WantId, tutor: usize) -> Prospects<'a> {
        let mut prospects = Prospects(ArrayVec::new());
        for path in &before.paths {
            if let Some(prospect) = self.prospect(path, id, tutor) {
                prospects.0.push(prospect);
            }
        }
        prospects
    }

    /// Carries a `forecast` on through one more `booking`.
    fn add_booking(self, forecast: &mut Forecast, booking: Booking) {
        let mut paths = ArrayVec::<Path, MOST_PATHS_AFTER_A_SESSION>::new();
        for &path in &forecast.paths {
            let Some(Worthwhile { offer, saving }) = self.best_session(&path, booking) else {
                paths.push(path);
                continue;
            };
            let is_held = path.chance * booking.tutor_is_ready;
            forecast.cost -= is_held * saving;
            for result in offer.results() {
                paths.push(self.path_after(after_fee(path.student, offer), offer, result, is_held));
            }
            if is_held < path.chance {
                let chance = path.chance - is_held;
                paths.push(Path { chance, ..path });
            }
        }
        if paths.len() > MOST_PATHS {
            paths.sort_by(|a, b| b.chance.total_cmp(&a.chance));
            let dropped: f64 = paths.drain(MOST_PATHS..).map(|path| path.chance).sum();
            paths[0].chance += dropped;
        }
        forecast.paths.clear();
        forecast.paths.extend(paths.iter().copied());
    }

    pub fn after_all(self, start: &Forecast, bookings: &[Booking]) -> Forecast {
        let mut forecast = start.clone();
        for &booking in bookings {
            self.add_booking(&mut forecast, booking);
        }
        forecast
    }

    /// The session to take for a `booking` that comes first, in a forecast of one path.
    pub fn first_session(self, now: &Forecast, booking: Booking) -> Option<&'a Offer> {
        Some(self.best_session(&now.paths[0], booking)?.offer)
    }

    fn best_session(self, path: &Path, booking: Booking) -> Option<Worthwhile<'a>> {
        self.prospect(path, booking.id, booking.tutor)?
            .best_session(booking)
    }

    /// None if the student has the want, has no attempt left, or cannot pay for any session.
    #[inline(always)]
    fn prospect(self, path: &Path, id: WantId, tutor: usize) -> Option<Prospect<'a>> {
        let student = &path.student;
        let want = self.state.party.want(id);
        let fee = want.tutors[tutor].fee;
        if !student.misses(id) || student.in_hand < want.price.needed_with_fee(false, fee) {
            return None;
        }
        let menu = self.state.menus.after(id, student.failures(id))?;
        let after_fee = Holdings {
            in_hand: student.in_hand - fee,
            ..Holdings::of(id.member, student)
        };
        let gaining_for =
            |price| f64::from(price) + self.closing.cost(after_fee.after_buying(id, price));
        let bill = Bill::if_committed(want.price);
        let after_success = gaining_for(bill.on_success);
        let can_commit = student.in_hand >= want.price.needed_with_fee(true, fee);
        Some(Prospect {
            chance: path.chance,
            in_hand: student.in_hand,
            closing_cost: path.closing_cost,
            menu,
            after_success,
            after_outstanding: if bill.on_outstanding == bill.on_success {
                after_success
            } else {
                gaining_for(bill.on_outstanding)
            },
            after_failure: if fee == 0 {
                path.closing_cost
            } else {
                self.closing.cost(after_fee)
            },
            after_committed_failure: if can_commit {
                gaining_for(bill.on_failure)
            } else {
                f64::INFINITY
            },
        })
    }

    /// The path on which a session has this `result`, if a `student` is in it with this `chance`.
    fn path_after(
        self,
        mut student: Student,
        offer: &Offer,
        result: SessionResult,
        chance: f64,
    ) -> Path {
        student.settle(offer, result);
        self.path(offer.id.member, student, chance * offer.chance_of(result))
    }

    fn certain(self, member: usize, student: Student, paid: i32) -> Forecast {
        let path = self.path(member, student, 1.0);
        Forecast {
            paths: [path].into_iter().collect(),
            cost: f64::from(paid) + path.closing_cost,
        }
    }

    fn path(self, member: usize, student: Student, chance: f64) -> Path {
        Path {
            chance,
            student,
            closing_cost: self.closing.cost(Holdings::of(member, &student)),
        }
    }
}

fn after_fee(student: Student, offer: &Offer) -> Student {
    Student {
        in_hand: student.in_hand - offer.fee,
        ..student
    }
}
