//! The best play of a party that has been solved, and a way to follow it move by move.

use super::backward::{self, Choices};
use super::forward::PolicyEvaluation;
use super::graph::{Edge, Graph};
use crate::campaign::figures::StrategyFigures;
use crate::campaign::menu::Menus;
use crate::campaign::party::{Downtime, Party};
use crate::campaign::party_state::{Move, PartyState};
use crate::rules::SessionResult;

pub struct Solution {
    graph: Graph,
    choices: Choices,
    /// The first downtime, if it was given.
    first: Option<Downtime>,
}

/// Where in the graph a downtime that is being played has got to.
pub struct Cursor<'a> {
    solution: &'a Solution,
    node: usize,
    /// The edge that has been taken, while its roll is still to come.
    awaiting_roll: Option<&'a Edge>,
}

impl Solution {
    /// None if the party is past the solver's limits. The `menus` must hold every session, and the
    /// `first` downtime may be one that the dice cannot bring.
    pub fn find<'a>(
        party: &'a Party<'a>,
        menus: &'a Menus,
        first: Option<Downtime>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Option<Self> {
        let graph = Graph::build(party, menus, None, first, progress)?;
        Some(Self {
            choices: backward::best_choices(party, &graph, progress),
            graph,
            first,
        })
    }

    /// The exact figures, if the `first` downtime is this one. None leaves that to the dice.
    pub fn figures(
        &self,
        party: &Party<'_>,
        first: Option<Downtime>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> StrategyFigures<f64> {
        let all_wants = self.graph.missing_sets.of_all_wants();
        let evaluation = PolicyEvaluation {
            party,
            graph: &self.graph,
            choices: Some(&self.choices),
            first_root: first.map(|downtime| self.root(all_wants, downtime)),
        };
        evaluation.figures(progress)
    }

    /// For a `downtime` that has just begun, in this `state`.
    pub fn cursor(&self, state: &PartyState<'_>, downtime: Downtime) -> Cursor<'_> {
        Cursor {
            solution: self,
            node: self.root(self.graph.missing_sets.of_state(state), downtime),
            awaiting_roll: None,
        }
    }

    fn root(&self, missing_set: usize, downtime: Downtime) -> usize {
        let is_given =
            self.first == Some(downtime) && missing_set == self.graph.missing_sets.of_all_wants();
        match self.graph.given_root {
            Some(root) if is_given => root,
            _ => self.graph.root(missing_set, downtime),
        }
    }
}

impl Cursor<'_> {
    /// The best move in a `state` in which no session is due. The party must then make it.
    pub fn next_move(&mut self, state: &PartyState<'_>) -> Move {
        // Where nobody else can move, the edge of a session holds the wait for its end too.
        if self.awaiting_roll.is_some() {
            return Move::Wait;
        }
        let graph = &self.solution.graph;
        let choice = self.solution.choices[state.adventure][graph.state_number(self.node, state)];
        let edge = &graph.edges_of(&graph.nodes[self.node])[usize::from(choice)];
        let first_branch = &graph.branches_of(edge)[0];
        if first_branch.result.is_some() {
            self.awaiting_roll = Some(edge);
        } else {
            self.node = first_branch.to;
        }
        edge.first_move.expect("no session is due")
    }

    /// Goes on after the session that was due has ended with this `result`.
    pub fn follow(&mut self, result: SessionResult) {
        let graph = &self.solution.graph;
        // The second session to end on one day has a node of its own, with the roll as its one edge.
        let only_edge = || &graph.edges_of(&graph.nodes[self.node])[0];
        let edge = self.awaiting_roll.take().unwrap_or_else(only_edge);
        let mut branches = graph.branches_of(edge).iter();
        let branch = branches.find(|branch| branch.result == Some(result));
        self.node = branch.expect("the result can happen").to;
    }
}
