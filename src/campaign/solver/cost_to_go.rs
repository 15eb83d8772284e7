//! Look-ahead's solver: the least expected total cost from every state to the campaign's end, for a
//! character alone. That is the state's *cost to go*, and the best move is the one that attains it.
//!
//! The costs are worked out backwards, from the last adventure to the first:
//!
//! 1. After the last adventure, a state costs the self-taught price of each want still missing.
//! 2. At the end of a downtime, it costs the `wait_cost` of each want still missing, plus the mean,
//!    over the awards, of the cost at the start of the next downtime.
//! 3. Within a downtime, it costs the least, over the legal moves, of
//!    `Σ chance × (possibilities paid + cost of the state that the move leads to)`.
//!    A move always leads to a state of a lower [number](super::state_index), so one pass from the
//!    lowest up finds them all. The pass is made once for each [set of teachers](super::teacher_sets).
//! 4. At the start of a downtime, before its dice, a state costs the mean of (3) over the downtime's
//!    lengths and sets of teachers. That feeds (2) of the adventure before.
//!
//! Only the costs are kept, and not the moves. During play [`CostToGo::best_move`] weighs the moves
//! again, so in a party it can choose among those that the other members have left open.

use rayon::prelude::*;

use super::best_offers::TeacherSet;
use super::state_index::{BetweenDowntimes, Decision, NextRows, Position, place_in};
use super::state_space::StateSpace;
use crate::campaign::menu::{Menus, worth_their_time};
use crate::campaign::model::{self, Effect, LegalMoves, Move, Session, Turn};
use crate::campaign::offer::Offer;
use crate::campaign::party::{Party, Tutor};
use crate::engine::heartbeat::Heartbeat;
use crate::engine::tolerance;
use crate::rules::Price;

/// One member's least expected total cost from each state on, in possibilities.
pub struct CostToGo {
    pub space: StateSpace,
    /// `costs[adventure][teacher set][state]`, in the downtime before that adventure.
    costs: Vec<Vec<Vec<f64>>>,
}

impl CostToGo {
    /// The `menus` must be those that the `space` was made with. The `progress` gets a
    /// [`Heartbeat`].
    pub fn solve(
        party: &Party<'_>,
        menus: &Menus,
        space: StateSpace,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Self {
        let solver = Solver {
            party,
            menus,
            space: &space,
            progress,
            awards: party.campaign.award.chances(),
            downtimes: party.campaign.downtime.chances(),
        };
        let mut costs = Vec::new();
        let mut at_next_start = solver.after_the_campaign();
        for _ in 0..party.adventures() {
            let at_end = solver.at_end_of_downtime(&at_next_start);
            let by_teacher_set: Vec<Vec<f64>> = space
                .teacher_sets
                .all
                .par_iter()
                .map(|teachers| solver.within_downtime(teachers, &at_end))
                .collect();
            at_next_start = solver.at_start_of_downtime(&by_teacher_set);
            costs.push(by_teacher_set);
        }
        costs.reverse();
        Self { space, costs }
    }

    /// The expected total cost from a turn on.
    pub fn cost(&self, turn: Turn) -> f64 {
        let index = &self.space.index;
        let states = index.row(self.position(turn), turn.student.days_left);
        let row = &self.in_downtime(turn)[states];
        row[place_in(row, turn.student.in_hand)]
    }

    /// The cheapest of the legal `moves` in a `turn`.
    #[inline]
    pub fn best_move<'a>(
        &self,
        turn: Turn,
        moves: &LegalMoves<'a, impl Fn(&Tutor) -> u32>,
    ) -> Move<'a> {
        let index = &self.space.index;
        let onward = Onward {
            costs: self.in_downtime(turn),
            rows: index.next_rows(self.position(turn), turn.id.want),
            price: moves.terms.price,
            days_left: turn.student.days_left,
        };
        let in_hand = turn.student.in_hand;
        let mut best = onward.weigh(Move::Wait, in_hand);
        moves.visit_all_but_waiting(
            #[inline(always)]
            |choice| best = best.better(onward.weigh(choice, in_hand)),
        );
        best.choice
    }

    #[inline]
    fn in_downtime(&self, turn: Turn) -> &[f64] {
        &self.costs[turn.adventure][self.space.teacher_sets.number(turn.teachers_present)]
    }

    #[inline]
    fn position(&self, turn: Turn) -> Position {
        let decision = Decision {
            want: turn.id.want,
            failures: turn.failures,
        };
        self.space.index.position(turn.student.missing, decision)
    }
}

/// What stays the same while one member is solved. Its methods are the four steps above.
struct Solver<'a> {
    party: &'a Party<'a>,
    menus: &'a Menus,
    space: &'a StateSpace,
    progress: &'a (dyn Fn(u64) + Sync),
    /// Each award in possibilities, and each downtime in days, with its chance.
    awards: Vec<(u32, f64)>,
    downtimes: Vec<(u32, f64)>,
}

impl Solver<'_> {
    fn after_the_campaign(&self) -> BetweenDowntimes {
        let mut costs = self.space.index.between_downtimes();
        for (missing, row) in self.space.index.missing_sets().zip(&mut costs) {
            let wants = self.party.missing(self.space.member, missing);
            row.fill(wants.map(|want| f64::from(want.price.self_taught)).sum());
        }
        costs
    }

    fn at_end_of_downtime(&self, at_next_start: &BetweenDowntimes) -> BetweenDowntimes {
        let mut heartbeat = Heartbeat::start(self.progress);

        let mut costs = self.space.index.between_downtimes();
        for (missing, row) in self.space.index.missing_sets().zip(&mut costs) {
            let wants = self.party.missing(self.space.member, missing);
            let waiting: f64 = wants.map(|want| want.wait_cost).sum();
            let next = &at_next_start[usize::from(missing)];
            for (in_hand, cost) in (0..).zip(row) {
                heartbeat.count(self.awards.len());
                *cost = waiting;
                for &(award, chance) in &self.awards {
                    *cost += chance * next[place_in(next, in_hand + award as i32)];
                }
            }
        }
        costs
    }

    /// Every state's cost in a downtime with these `teachers`.
    fn within_downtime(&self, teachers: &TeacherSet, at_end: &BetweenDowntimes) -> Vec<f64> {
        let index = &self.space.index;
        let mut heartbeat = Heartbeat::start(self.progress);
        let mut costs = vec![0.0; index.len()];
        for (missing, row) in index.missing_sets().zip(at_end) {
            costs[index.row(index.end(missing), 0)].copy_from_slice(row);
        }

        for position in index.positions() {
            let decision = index.decision(position);
            let price = self.party.wants[self.space.member][decision.want].price;
            let offers = self.offers(teachers, &decision);
            for &days_left in index.days(position) {
                let states = index.row(position, days_left);
                heartbeat.count(states.len() * (2 + offers.len()));
                let (solved, unsolved) = costs.split_at_mut(states.start);
                let row = &mut unsolved[..states.len()];
                let onward = Onward {
                    costs: solved,
                    rows: index.next_rows(position, decision.want),
                    price,
                    days_left,
                };
                // A move at a time across the whole row, so that the inner loop is plain arithmetic.
                row.fill(f64::INFINITY);
                onward.take_where_cheaper(Move::Wait, row);
                onward.take_where_cheaper(Move::Buy, row);
                for &offer in offers.iter().filter(|offer| offer.days <= days_left) {
                    onward.take_where_cheaper(Move::Train(Session { offer, days_left }), row);
                }
            }
        }
        costs
    }

    /// The offers of these `teachers` that are worth weighing at a `decision`.
    fn offers(&self, teachers: &TeacherSet, decision: &Decision) -> Vec<&Offer> {
        if !model::has_attempt_left(self.party, decision.failures) {
            return Vec::new();
        }
        let menu = &self.menus.of_member(self.space.member)[decision.want];
        let best = &teachers.best_offers[decision.want];
        worth_their_time(&best.uncommitted)
            .chain(worth_their_time(&best.committed))
            .map(|rank| menu.offer(rank))
            .collect()
    }

    fn at_start_of_downtime(&self, by_teacher_set: &[Vec<f64>]) -> BetweenDowntimes {
        let index = &self.space.index;
        let mut heartbeat = Heartbeat::start(self.progress);
        let mut means = index.between_downtimes();
        for (teachers, costs) in self.space.teacher_sets.all.iter().zip(by_teacher_set) {
            for (missing, row) in index.missing_sets().zip(&mut means) {
                for &(days, days_chance) in &self.downtimes {
                    heartbeat.count(row.len());
                    let at_start = &costs[index.row(index.start(missing), days)];
                    for (mean, cost) in row.iter_mut().zip(at_start) {
                        *mean += teachers.chance * days_chance * cost;
                    }
                }
            }
        }
        means
    }
}

/// All that is needed to cost the moves of one decision with some days left.
struct Onward<'a> {
    /// By state. Those that the moves lead to are known.
    costs: &'a [f64],
    rows: NextRows<'a>,
    /// Of the want that is decided about.
    price: Price,
    days_left: u32,
}

/// One move's expected cost, for any sum in hand.
struct MoveCost<'a> {
    success: Branch<'a>,
    failure: Option<Branch<'a>>,
}

/// One way in which a move can go, and the row of costs that it leads to.
struct Branch<'a> {
    chance: f64,
    paid: i32,
    row: &'a [f64],
}

impl<'a> Onward<'a> {
    #[inline(always)]
    fn weigh<'m>(&self, choice: Move<'m>, in_hand: i32) -> Candidate<'m> {
        let cost = self.cost_of(choice).with(in_hand);
        Candidate { choice, cost }
    }

    #[inline(always)]
    fn cost_of(&self, choice: Move<'_>) -> MoveCost<'a> {
        let consequences = choice.consequences(self.price, self.days_left);
        MoveCost {
            success: self.branch(consequences.success),
            failure: consequences.failure.map(|effect| self.branch(effect)),
        }
    }

    #[inline(always)]
    fn branch(&self, effect: Effect) -> Branch<'a> {
        Branch {
            chance: effect.chance,
            paid: effect.paid,
            row: &self.costs[self.rows.after(effect.result, effect.days_left)],
        }
    }

    /// Lowers each cost of a `row` to that of a move, wherever there is enough in hand to make it.
    #[inline(always)]
    fn take_where_cheaper(&self, choice: Move<'_>, row: &mut [f64]) {
        let move_cost = self.cost_of(choice);
        let least_in_hand = choice.least_in_hand(self.price) as usize;
        for (in_hand, best) in row.iter_mut().enumerate().skip(least_in_hand) {
            let cost = move_cost.with(in_hand as i32);
            *best = if cost < *best { cost } else { *best };
        }
    }
}

impl MoveCost<'_> {
    /// There must be enough `in_hand` for the move.
    #[inline(always)]
    fn with(&self, in_hand: i32) -> f64 {
        match &self.failure {
            Some(failure) => self.success.with(in_hand) + failure.with(in_hand),
            None => self.success.with(in_hand),
        }
    }
}

impl Branch<'_> {
    #[inline(always)]
    fn with(&self, in_hand: i32) -> f64 {
        let onward = self.row[place_in(self.row, in_hand - self.paid)];
        self.chance * (f64::from(self.paid) + onward)
    }
}

/// A move with its expected cost.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    choice: Move<'a>,
    cost: f64,
}

/// What settles a tie between moves: the lower wins, field by field.
#[derive(PartialEq, PartialOrd)]
struct TieBreak {
    days: u32,
    committed: bool,
    chance_of_going_without: f64,
}

impl Candidate<'_> {
    /// Of two that tie in everything, the first.
    #[inline(always)]
    fn better(self, other: Self) -> Self {
        let other_is_better = if tolerance::equal(other.cost, self.cost) {
            other.tie_break() < self.tie_break()
        } else {
            other.cost < self.cost
        };
        if other_is_better { other } else { self }
    }

    #[inline]
    fn tie_break(&self) -> TieBreak {
        let at_once = |chance_of_going_without| TieBreak {
            days: 0,
            committed: false,
            chance_of_going_without,
        };
        match self.choice {
            Move::Wait => at_once(1.0),
            Move::Buy => at_once(0.0),
            Move::Train(Session { offer, .. }) => TieBreak {
                days: offer.days,
                committed: offer.committed,
                chance_of_going_without: if offer.committed {
                    0.0
                } else {
                    1.0 - offer.chance
                },
            },
        }
    }
}
