//! Turns a plan into today's moves.
//!
//! A plan says who spends how many days with whom, and not when. Its sessions start as soon as both
//! people are free, and the member with the fewest days to spare goes first; of two, the one from whom
//! the others could learn more. Skills are bought last of
//! all, when every roll is known, unless they are to be taught.

use super::closing::{ClosingCosts, Holdings};
use super::forecast::Forecaster;
use super::plan::{MemberPlan, Plan};
use crate::campaign::party_state::{Move, PartyState};

/// A booking may go before its turn if it then keeps this share of what it saves.
const SHARE_TO_KEEP: f64 = 0.5;

/// They end with waiting, unless they are a purchase, after which the party must plan again.
pub fn todays_moves(forecaster: Forecaster<'_>, plan: &Plan) -> Vec<Move> {
    let Forecaster { state, closing } = forecaster;
    if let Some(id) = plan.members.iter().find_map(|member| member.purchase) {
        return vec![Move::Buy(id)];
    }
    let mut moves = sessions_to_start(forecaster, plan);
    if moves.is_empty()
        && state.running.is_empty()
        && let Some(purchase) = best_purchase(state, closing)
    {
        return vec![purchase];
    }
    moves.push(Move::Wait);
    moves
}

fn sessions_to_start(forecaster: Forecaster<'_>, plan: &Plan) -> Vec<Move> {
    let party = forecaster.state.party;
    let mut members: Vec<usize> = (0..party.members())
        .filter(|&member| !plan.members[member].bookings.is_empty())
        .collect();
    if members.is_empty() {
        return Vec::new();
    }
    let stake = |member: usize| {
        forecaster
            .closing
            .stake(plan.members[member].bookings[0].id)
    };
    let spare_days = |member: usize| plan.spare_days[party.person(member)];
    members.sort_by(|&a, &b| {
        let by_days = spare_days(a).cmp(&spare_days(b));
        by_days.then(stake(b).total_cmp(&stake(a)))
    });

    let mut state = forecaster.state.clone();
    let mut moves = Vec::new();
    // Everybody's first booking comes before anybody's later one.
    for in_order in [true, false] {
        for &member in &members {
            let bookings = plan.members[member].bookings.len();
            let mut positions = if in_order { 0..1 } else { 1..bookings };
            let start = positions
                .find_map(|position| start(forecaster, &state, &plan.members[member], position));
            if let Some(start) = start {
                state.make(start);
                moves.push(start);
            }
        }
    }
    moves
}

/// The move that starts the booking at this `position`, if its people are free in the `state`, and if
/// to hold it first takes little from those that were to come before it.
fn start(
    forecaster: Forecaster<'_>,
    state: &PartyState<'_>,
    plan: &MemberPlan,
    position: usize,
) -> Option<Move> {
    let booking = plan.bookings[position];
    let tutor = &state.party.want(booking.id).tutors[booking.tutor];
    if state.days_together(booking.id.member, tutor) != state.today {
        return None;
    }
    let offer = forecaster.first_session(&plan.start, booking)?;
    if position > 0 {
        let mut bookings = plan.bookings.clone();
        bookings.remove(position);
        let if_dropped = forecaster.after_all(&plan.start, &bookings).cost;
        bookings.insert(0, booking);
        let if_first = forecaster.after_all(&plan.start, &bookings).cost;
        if if_dropped - if_first < SHARE_TO_KEEP * (if_dropped - plan.forecast.cost) {
            return None;
        }
    }
    Some(Move::Train(booking.id, offer.rank))
}

/// Of equals, the first member's.
fn best_purchase(state: &PartyState<'_>, closing: &ClosingCosts<'_>) -> Option<Move> {
    let students = state.students.iter().enumerate().rev();
    students
        .filter_map(|(member, student)| closing.best_purchase(Holdings::of(member, student)))
        .max_by(|a, b| a.saving.total_cmp(&b.saving))
        .map(|purchase| Move::Buy(purchase.id))
}
