//! The least expected total cost from every state, for a character alone, by dynamic programming.
//!
//! It goes backwards from the last adventure. Within a downtime, each state takes the best of its
//! choices, all of which lead to states that are already known.

use rayon::prelude::*;

use super::state_index::{Position, Rows, StateIndex, among};
use super::teacher_sets::{MOST_TURNOUTS, TeacherSets};
use crate::campaign::menu::{Menu, Menus, Offer, worth_their_time};
use crate::campaign::model::{Step, Turn};
use crate::campaign::party::{Party, Tutor, Want};
use crate::engine::tolerance;
use crate::learning::training::terms::Terms;

/// For a whole party, at eight bytes each.
pub const MOST_STATES: usize = 50_000_000;
/// A state with more choices than this, or more awards to come, counts as several.
const USUAL_CHOICES: usize = 24;

/// Why a campaign is past the solver.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TooLarge {
    States(usize),
    /// This member can meet more sets of teachers than so many.
    TeacherSets(usize, usize),
}

/// One character's states, before they are solved.
pub struct StateSpace {
    pub spots: StateIndex,
    pub teacher_sets: TeacherSets,
}

pub struct CostToGo {
    pub ground: StateSpace,
    /// By adventure, then turnout, then state.
    costs: Vec<Vec<Vec<f64>>>,
}

impl StateSpace {
    /// Every member's, and their states in all. The `menus` must be look-ahead's.
    pub fn of_party(party: &Party<'_>, menus: &Menus) -> Result<(Vec<Self>, usize), TooLarge> {
        let (mut grounds, mut states) = (Vec::new(), 0_usize);
        let choices = 2 * menus.lengths.len() + party.campaign.award.chances().len() / 8;
        for member in 0..party.wants.len() {
            let teacher_sets = TeacherSets::new(party, menus, member)
                .ok_or(TooLarge::TeacherSets(member, MOST_TURNOUTS))?;
            let times = party.adventures()
                * teacher_sets.all.len()
                * choices.div_ceil(USUAL_CHOICES).max(1);
            let spots = StateIndex::new(
                party,
                member,
                &menus.lengths,
                MOST_STATES.saturating_sub(states) / times,
            );
            states = states.saturating_add(
                spots
                    .as_ref()
                    .map_or_else(|len| *len, StateIndex::len)
                    .saturating_mul(times),
            );
            grounds.extend(spots.map(|spots| Self {
                spots,
                teacher_sets,
            }));
        }
        if states > MOST_STATES {
            Err(TooLarge::States(states))
        } else {
            Ok((grounds, states))
        }
    }
}

/// The costs that lie beyond one decision.
struct Beyond<'a> {
    costs: &'a [f64],
    again: Rows<'a>,
    passed: Rows<'a>,
    gained: Rows<'a>,
}

/// A price, and then the cost of a `row` with what is left in hand.
#[inline(always)]
fn paying(price: i32, row: &[f64], in_hand: i32) -> f64 {
    f64::from(price) + row[((in_hand - price) as usize).min(row.len() - 1)]
}

impl<'a> Beyond<'a> {
    #[inline(always)]
    fn of(spots: &'a StateIndex, costs: &'a [f64], spot: Position, want: usize) -> Self {
        let [passed, gained] = spots.next(spot.missing, want);
        Self {
            costs,
            again: spots.rows(spot.again()),
            passed: spots.rows(passed),
            gained: spots.rows(gained),
        }
    }

    /// Each of these gives the expected cost by the possibilities in hand, which must be enough.
    fn waiting(&self, days: u32) -> impl Fn(i32) -> f64 + use<'a> {
        let row = &self.costs[self.passed.with(days)];
        move |in_hand| paying(0, row, in_hand)
    }

    fn buying(&self, want: &Want, days: u32) -> impl Fn(i32) -> f64 + use<'a> {
        let (row, price) = (&self.costs[self.gained.with(days)], want.price.self_taught);
        move |in_hand| paying(price, row, in_hand)
    }

    #[inline(always)]
    fn training(&self, offer: &Offer, days: u32) -> impl Fn(i32) -> f64 + use<'a> {
        let &Offer {
            chance,
            bills: [failed, taught],
            committed,
            ..
        } = offer;
        let success = &self.costs[self.gained.with(days - offer.days)];
        let failure = if committed {
            success
        } else {
            &self.costs[self.again.with(days - offer.days)]
        };
        move |in_hand| {
            chance * paying(taught, success, in_hand)
                + (1.0 - chance) * paying(failed, failure, in_hand)
        }
    }
}

impl CostToGo {
    pub fn solve(party: &Party<'_>, menus: &Menus, member: usize, ground: StateSpace) -> Self {
        let (wants, spots) = (&party.wants[member], &ground.spots);
        let (awards, downtimes) = (
            party.campaign.award.chances(),
            party.campaign.downtime.chances(),
        );
        let for_each_hand = |cost: &dyn Fn(u16, usize) -> f64| -> Vec<Vec<f64>> {
            spots
                .sets()
                .map(|missing| {
                    (0..spots.hands(missing))
                        .map(|in_hand| cost(missing, in_hand))
                        .collect()
                })
                .collect()
        };
        // By the skills missing and what is in hand: the cost from the start of the next downtime.
        let mut later = for_each_hand(&|missing, _| {
            among(wants, missing)
                .map(|want| f64::from(want.price.self_taught))
                .sum()
        });
        let mut costs = Vec::new();
        for _ in 0..party.adventures() {
            let ends = for_each_hand(&|missing, in_hand| {
                let row = &later[usize::from(missing)];
                let awarded = awards.iter().map(|&(award, chance)| {
                    chance * row[(in_hand + award as usize).min(row.len() - 1)]
                });
                among(wants, missing)
                    .map(|want| want.wait_cost)
                    .chain(awarded)
                    .sum()
            });
            let solve = |turnout| ground.downtime(party, &menus.of[member], wants, turnout, &ends);
            let own: Vec<Vec<f64>> = (0..ground.teacher_sets.all.len())
                .into_par_iter()
                .map(solve)
                .collect();
            later = for_each_hand(&|_, _| 0.0);
            for (turnout, costs) in ground.teacher_sets.all.iter().zip(&own) {
                for (missing, later) in spots.sets().zip(&mut later) {
                    for &(days, chance) in &downtimes {
                        let row = &costs[spots.row(spots.first(missing), days)];
                        later
                            .iter_mut()
                            .zip(row)
                            .for_each(|(later, cost)| *later += turnout.chance * chance * cost);
                    }
                }
            }
            costs.push(own);
        }
        costs.reverse();
        Self { ground, costs }
    }

    /// The cheapest choice, where a session with a tutor must end within the days that they have `together`.
    pub fn step(
        &self,
        party: &Party<'_>,
        menus: &Menus,
        turn: Turn,
        together: impl Fn(&Tutor) -> u32,
    ) -> Step {
        let (
            StateSpace {
                spots,
                teacher_sets,
            },
            want,
        ) = (&self.ground, &party.wants[turn.member][turn.want]);
        let (costs, menu) = (
            &self.costs[turn.adventure][teacher_sets.number(turn.there)],
            &menus.of[turn.member][turn.want],
        );
        let beyond = Beyond::of(
            spots,
            costs,
            spots.at(turn.missing, turn.want, turn.failed),
            turn.want,
        );
        let terms = Terms::of(want.price, Some(turn.in_hand));
        // What settles a tie: the days, committing, and the chance of going without for now.
        let mut best = (
            Step::Wait,
            beyond.waiting(turn.days)(turn.in_hand),
            (0, false, 1.0),
        );
        let mut consider = |step: Step, cost: f64, tie: (u32, bool, f64)| {
            if if tolerance::equal(cost, best.1) {
                tie < best.2
            } else {
                cost < best.1
            } {
                best = (step, cost, tie);
            }
        };
        if terms.can_buy {
            consider(
                Step::Buy,
                beyond.buying(want, turn.days)(turn.in_hand),
                (0, false, 0.0),
            );
        }
        for (number, tutor) in want
            .tutors
            .iter()
            .enumerate()
            .filter(|_| turn.failed < party.attempts() && terms.can_train)
        {
            let days = together(tutor);
            for ladders in &menu.ladders[..1 + usize::from(terms.can_commit)] {
                for &(_, number) in ladders[number]
                    .iter()
                    .take_while(|rung| u32::from(rung.0) <= days)
                {
                    let offer = &menu.offers[usize::from(number)];
                    let without = if offer.committed {
                        0.0
                    } else {
                        1.0 - offer.chance
                    };
                    consider(
                        Step::Train(number),
                        beyond.training(offer, days)(turn.in_hand),
                        (offer.days, offer.committed, without),
                    );
                }
            }
        }
        best.0
    }

    /// The expected total cost from a turn on.
    pub fn cost(&self, turn: Turn) -> f64 {
        let StateSpace {
            spots,
            teacher_sets,
        } = &self.ground;
        let row = spots.row(spots.at(turn.missing, turn.want, turn.failed), turn.days);
        paying(
            0,
            &self.costs[turn.adventure][teacher_sets.number(turn.there)][row],
            turn.in_hand,
        )
    }
}

impl StateSpace {
    /// Every state's cost in one downtime, given the costs at which it `ends`.
    fn downtime(
        &self,
        party: &Party<'_>,
        menus: &[Menu],
        wants: &[Want],
        turnout: usize,
        ends: &[Vec<f64>],
    ) -> Vec<f64> {
        let (spots, mut costs) = (&self.spots, vec![0.0; self.spots.len()]);
        spots.sets().zip(ends).for_each(|(missing, end)| {
            costs[spots.row(Position::last(missing), 0)].copy_from_slice(end)
        });
        for spot in spots.in_order() {
            let (index, failed) = spots.decision(spot);
            let offers = [false, true]
                .into_iter()
                .filter(|_| failed < party.attempts())
                .flat_map(|committed| {
                    worth_their_time(self.teacher_sets.offers(turnout, index, committed))
                });
            let (offers, want): (Vec<&Offer>, _) = (
                offers
                    .map(|offer| &menus[index].offers[usize::from(offer)])
                    .collect(),
                &wants[index],
            );
            for &days in spots.days(spot) {
                let row = spots.row(spot, days);
                let (known, rest) = costs.split_at_mut(row.start);
                let (beyond, row) = (
                    Beyond::of(spots, known, spot, index),
                    &mut rest[..row.len()],
                );
                row.fill(f64::INFINITY);
                lower(row, 0, beyond.waiting(days));
                lower(row, want.price.self_taught, beyond.buying(want, days));
                for offer in offers.iter().filter(|offer| offer.days <= days) {
                    lower(
                        row,
                        want.price.needed(offer.committed),
                        beyond.training(offer, days),
                    );
                }
            }
        }
        costs
    }
}

/// Takes a choice wherever it is cheaper, from the `least` in hand that allows it.
#[inline(always)]
fn lower(row: &mut [f64], least: i32, cost: impl Fn(i32) -> f64) {
    for (in_hand, best) in row.iter_mut().enumerate().skip(least as usize) {
        let cost = cost(in_hand as i32);
        *best = if cost < *best { cost } else { *best };
    }
}
