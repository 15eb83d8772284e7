//! The party's best play: in every state, the move with the least expected total cost to the end of
//! the campaign.
//!
//! The costs are worked out backwards, from the last adventure to the first:
//!
//! 1. After the last adventure, a state costs the self-taught price of each want still missing.
//! 2. At the end of a downtime, it costs the `wait_cost` of each want still missing, plus the mean,
//!    over the awards, of its cost at the start of the next downtime.
//! 3. Within a downtime, it costs the least, over the moves that its purses allow, of
//!    `Σ chance × (possibilities paid + cost of the state that the branch leads to)`.
//!    Branches lead to lower nodes, so one pass from the lowest up finds them all.
//! 4. At the start of a downtime, before its dice, a state costs the mean of (3) over the lengths
//!    and the sets of teachers. That feeds (2) of the adventure before.
//!
//! Of moves that cost the same, it takes the one with fewer expected days in this downtime's
//! sessions, then with fewer commitments, and then the first in the graph.

use super::graph::{Choice, Destination, Edge, Graph, Node};
use crate::campaign::party::{Party, Want};
use crate::engine::heartbeat::Heartbeat;
use crate::engine::tolerance;

/// What a commitment weighs in a tie, in days. It is so little that it decides only between moves
/// whose days are equal.
const DAYS_PER_COMMITMENT: f64 = 1e-7;

/// `choices[adventure][state]` is the best edge.
pub type Choices = Vec<Vec<Choice>>;

/// What is to be expected from a state on.
#[derive(Clone, Copy, Default)]
struct Prospect {
    /// The total cost to the end of the campaign.
    cost: f64,
    /// The days in sessions to the end of this downtime, with [`DAYS_PER_COMMITMENT`].
    days: f64,
}

impl Prospect {
    const NO_MOVE: Self = Self {
        cost: f64::INFINITY,
        days: 0.0,
    };

    #[inline(always)]
    fn is_better_than(self, other: Self) -> bool {
        if tolerance::equal(self.cost, other.cost) {
            tolerance::less(self.days, other.days)
        } else {
            self.cost < other.cost
        }
    }
}

/// The `graph` must hold every legal move. The `progress` gets a [`Heartbeat`].
pub fn best_choices(party: &Party<'_>, graph: &Graph, progress: &(dyn Fn(u64) + Sync)) -> Choices {
    let mut pass = BackwardPass {
        party,
        graph,
        prospects: vec![Prospect::default(); graph.states()],
        heartbeat: Heartbeat::start(progress),
    };
    let mut choices = Vec::new();
    let mut at_next_start = pass.after_the_campaign();
    for _ in 0..party.adventures() {
        pass.set_ends(at_next_start);
        choices.push(pass.within_downtime());
        at_next_start = pass.at_start_of_downtime();
    }
    choices.reverse();
    choices
}

/// Its methods are the four steps above.
struct BackwardPass<'a> {
    party: &'a Party<'a>,
    graph: &'a Graph,
    /// By state, in the downtime that is being worked out.
    prospects: Vec<Prospect>,
    heartbeat: Heartbeat<'a>,
}

impl BackwardPass<'_> {
    /// By state between downtimes.
    fn after_the_campaign(&self) -> Vec<f64> {
        let mut costs = vec![0.0; self.graph.end_states()];
        for end in self.graph.ends() {
            let owed = self.sum_over_missing(end, |want| want.price.self_taught.into());
            costs[end.states.clone()].fill(owed);
        }
        costs
    }

    fn set_ends(&mut self, at_next_start: Vec<f64>) {
        let awards = self.party.campaign.award.chances();
        for end in self.graph.ends() {
            let purses = &self.graph.purses[end.missing_set];
            let mut costs = at_next_start[end.states.clone()].to_vec();
            // The members' awards are independent, so the mean is taken over one at a time.
            for member in 0..self.party.members() {
                self.heartbeat.count(costs.len() * awards.len());
                let size = purses.size(member);
                let mut before_award = vec![0.0; costs.len()];
                purses.visit_runs(member, 0, |run| {
                    let means = &mut before_award[run.start(size)..][..run.length];
                    for &(award, chance) in &awards {
                        let after_award = &costs[run.after_award(award).start(size)..];
                        for (mean, cost) in means.iter_mut().zip(after_award) {
                            *mean += chance * cost;
                        }
                    }
                });
                costs = before_award;
            }
            let waiting = self.sum_over_missing(end, |want| want.wait_cost);
            for (prospect, cost) in self.prospects[end.states.clone()].iter_mut().zip(costs) {
                prospect.cost = waiting + cost;
            }
        }
    }

    fn within_downtime(&mut self) -> Vec<Choice> {
        let graph = self.graph;
        let mut choices = vec![0; graph.states()];
        let mut destinations = Vec::new();
        for node in &graph.nodes[graph.ends().len()..] {
            self.heartbeat.count(node.states.len() * node.edges.len());
            let (solved, unsolved) = self.prospects.split_at_mut(node.states.start);
            let best = &mut unsolved[..node.states.len()];
            let chosen = &mut choices[node.states.clone()];
            best.fill(Prospect::NO_MOVE);

            let purses = &graph.purses[node.missing_set];
            for (choice, edge) in (0..).zip(graph.edges_of(node)) {
                destinations.clear();
                destinations.extend(graph.destinations(edge));
                purses.visit_runs(edge.member, edge.least_in_hand, |run| {
                    let first = run.start(purses.size(edge.member));
                    for offset in 0..run.length {
                        let onward = |destination: &Destination<'_>| {
                            solved[destination.first_state_after(run) + offset]
                        };
                        let prospect = prospect_of(edge, &destinations, onward);
                        if prospect.is_better_than(best[first + offset]) {
                            best[first + offset] = prospect;
                            chosen[first + offset] = choice;
                        }
                    }
                });
            }
        }
        choices
    }

    /// By state between downtimes.
    fn at_start_of_downtime(&mut self) -> Vec<f64> {
        let graph = self.graph;
        let mut costs = vec![0.0; graph.end_states()];
        for (end, roots) in graph.ends().iter().zip(&graph.roots) {
            self.heartbeat.count(end.states.len() * roots.len());
            for (possible, &root) in graph.downtimes.iter().zip(roots) {
                let at_root = &self.prospects[graph.nodes[root].states.clone()];
                for (mean, prospect) in costs[end.states.clone()].iter_mut().zip(at_root) {
                    *mean += possible.chance * prospect.cost;
                }
            }
        }
        costs
    }

    fn sum_over_missing(&self, end: &Node, value: impl Fn(&Want) -> f64) -> f64 {
        let members = self
            .graph
            .missing_sets
            .by_member(end.missing_set)
            .enumerate();
        members
            .flat_map(|(member, missing)| self.party.missing(member, missing))
            .map(value)
            .sum()
    }
}

/// What an `edge` leads one to expect, given the prospect `onward` of each of its `destinations`.
#[inline(always)]
fn prospect_of(
    edge: &Edge,
    destinations: &[Destination<'_>],
    onward: impl Fn(&Destination<'_>) -> Prospect,
) -> Prospect {
    let mut prospect = Prospect {
        cost: 0.0,
        days: f64::from(edge.days) + f64::from(edge.commits) * DAYS_PER_COMMITMENT,
    };
    for destination in destinations {
        let after = onward(destination);
        prospect.cost += destination.branch.chance * (destination.branch.paid as f64 + after.cost);
        prospect.days += destination.branch.chance * after.days;
    }
    prospect
}
