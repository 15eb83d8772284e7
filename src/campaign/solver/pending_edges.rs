//! The edges that leave one state, as the rules of play give them.

use super::graph::Edge;
use crate::campaign::habit::HabitMove;
use crate::campaign::offer::Offer;
use crate::campaign::party::WantId;
use crate::campaign::party_state::{Move, PartyState};
use crate::campaign::strategy::Habit;
use crate::rules::SessionResult;

/// An edge whose branches are still states.
pub struct PendingEdge<'a> {
    pub edge: Edge,
    pub branches: Vec<PendingBranch<'a>>,
}

pub struct PendingBranch<'a> {
    pub result: Option<SessionResult>,
    pub chance: f64,
    pub state: PartyState<'a>,
}

/// Every legal move, with waiting last. Or else the roll that is due.
pub fn every_edge<'a>(state: &PartyState<'a>) -> Vec<PendingEdge<'a>> {
    if let Some(due) = state.due_session() {
        return vec![PendingEdge {
            edge: Edge::costless(due.id.member),
            branches: rolled(state.clone()),
        }];
    }
    let moves = state.legal_moves().into_iter().chain([Move::Wait]);
    moves.map(|chosen| edge_of(state, chosen)).collect()
}

/// A move, and with it the next roll if that follows at once and is for the same purse. Joining
/// the two saves a node, and an edge can change only one member's purse.
fn edge_of<'a>(state: &PartyState<'a>, chosen: Move) -> PendingEdge<'a> {
    let mut after = state.clone();
    after.make(chosen);
    let next_to_roll = after.running.first().map(|session| session.offer.id.member);
    let edge = match chosen {
        Move::Buy(id) => Edge::buying(state, id),
        Move::Train(id, rank) => Edge::training(state.offer(id, rank)),
        Move::Wait => Edge::costless(next_to_roll.unwrap_or(0)),
    };
    let nobody_can_move = !after.open_wants().any(|id| after.is_free(id.member));
    let branches = if chosen == Move::Wait && next_to_roll.is_some() {
        rolled(after)
    } else if nobody_can_move && next_to_roll == Some(edge.member) {
        after.make(Move::Wait);
        rolled(after)
    } else {
        certain(after)
    };
    PendingEdge {
        edge: Edge {
            first_move: Some(chosen),
            ..edge
        },
        branches,
    }
}

/// What a `habit` does about the next want. That depends on the purse, and can change only at a
/// price. So each price is tried, rising, and there is an edge wherever the choice changes. An edge
/// holds from its `least_in_hand` up to that of the next.
pub fn edges_of_habit<'a>(habit: Habit, state: &PartyState<'a>) -> Vec<PendingEdge<'a>> {
    let id = state.next_open_want().expect("the downtime is not over");
    let price = state.party.want(id).price;
    let mut purses = vec![0, price.self_taught];
    for tutor in &state.party.want(id).tutors {
        purses.extend([false, true].map(|committed| price.needed_with_fee(committed, tutor.fee)));
    }
    purses.sort_unstable();
    purses.dedup();

    let mut with_purse = state.clone();
    let mut pending_edges = Vec::new();
    let mut last_move = None;
    for in_hand in purses {
        with_purse.students[id.member].in_hand = in_hand;
        let chosen = habit.choose(&with_purse, id);
        if last_move == Some(chosen) {
            continue;
        }
        last_move = Some(chosen);
        let mut pending = edge_of_habit(state, id, chosen);
        pending.edge.least_in_hand = in_hand as usize;
        pending_edges.push(pending);
    }
    pending_edges
}

fn edge_of_habit<'a>(state: &PartyState<'a>, id: WantId, chosen: HabitMove) -> PendingEdge<'a> {
    let mut after = state.clone();
    match chosen {
        HabitMove::Train(rank) => {
            let offer = state.offer(id, rank);
            after.book(offer);
            PendingEdge {
                edge: Edge::training(offer),
                branches: each_result(&after, offer, |state, result| state.settle(offer, result)),
            }
        }
        HabitMove::Buy => {
            after.make(Move::Buy(id));
            PendingEdge {
                edge: Edge::buying(state, id),
                branches: certain(after),
            }
        }
        HabitMove::Postpone => {
            after.postpone(id);
            PendingEdge {
                edge: Edge::costless(id.member),
                branches: certain(after),
            }
        }
    }
}

fn certain(state: PartyState<'_>) -> Vec<PendingBranch<'_>> {
    vec![PendingBranch {
        result: None,
        chance: 1.0,
        state,
    }]
}

/// The ways in which the session that is due can end.
fn rolled(state: PartyState<'_>) -> Vec<PendingBranch<'_>> {
    let offer = state.due_session().expect("a session is due");
    each_result(&state, offer, PartyState::finish_session)
}

fn each_result<'a>(
    state: &PartyState<'a>,
    offer: &Offer,
    end: impl Fn(&mut PartyState<'a>, SessionResult),
) -> Vec<PendingBranch<'a>> {
    let outcome = |result| {
        let mut state = state.clone();
        end(&mut state, result);
        PendingBranch {
            result: Some(result),
            chance: offer.chance_of(result),
            state,
        }
    };
    offer.results().map(outcome).collect()
}

impl Edge {
    /// One that needs nothing in hand, and has no branch yet.
    fn costless(member: usize) -> Self {
        Self {
            first_move: None,
            member,
            least_in_hand: 0,
            days: 0,
            commits: false,
            branches: 0..0,
        }
    }

    fn buying(state: &PartyState<'_>, id: WantId) -> Self {
        Self {
            least_in_hand: state.party.want(id).price.self_taught as usize,
            ..Self::costless(id.member)
        }
    }

    fn training(offer: &Offer) -> Self {
        Self {
            least_in_hand: offer.least_in_hand as usize,
            days: offer.days,
            commits: offer.committed,
            ..Self::costless(offer.id.member)
        }
    }
}
