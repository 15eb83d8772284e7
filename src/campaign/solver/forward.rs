//! A party's exact figures, under a habit or under the best play.
//!
//! It carries the chance of every state forwards. At first the party is in one state for certain.
//! For each adventure, the chances are spread over the downtime's lengths and teachers. Then the
//! nodes are gone through from the highest down: each state hands its chance on along its edge, to
//! states that all come later. What reaches an end is spread over the awards, and starts the next
//! downtime. Each payment and each day in a session is added up on the way, times its chance.

use arrayvec::ArrayVec;

use super::backward::Choices;
use super::graph::{Choice, Destination, Graph, Node};
use super::summary;
use crate::campaign::figures::{PerFigure, StrategyFigures};
use crate::campaign::party::Party;
use crate::engine::heartbeat::Heartbeat;
use crate::rules::SessionResult;

/// A way of choosing among a graph's moves, whose exact figures are wanted.
pub struct PolicyEvaluation<'a> {
    pub party: &'a Party<'a>,
    pub graph: &'a Graph,
    /// None in a habit's graph, where a state takes the last edge that its purse allows.
    pub choices: Option<&'a Choices>,
    /// The node at which the first downtime starts. None to leave that to the dice.
    pub first_root: Option<usize>,
}

impl PolicyEvaluation<'_> {
    /// The `progress` gets a [`Heartbeat`].
    pub fn figures(&self, progress: &(dyn Fn(u64) + Sync)) -> StrategyFigures<f64> {
        let party = self.party;
        let graph = self.graph;
        let mut pass = ForwardPass {
            graph,
            chances: vec![0.0; graph.states()],
            is_reached: vec![false; graph.nodes.len()],
            characters: vec![PerFigure::default(); party.members()],
            heartbeat: Heartbeat::start(progress),
        };
        // This is also the number of the end node from which the campaign starts.
        let all_wants = graph.missing_sets.of_all_wants();
        let in_hand = party
            .campaign
            .party
            .iter()
            .map(|character| character.possibilities);
        let first_state =
            graph.nodes[all_wants].states.start + graph.purses[all_wants].number(in_hand);
        pass.chances[first_state] = 1.0;
        pass.is_reached[all_wants] = true;
        pass.hand_out_awards(&party.opening_awards());

        let awards = party.campaign.award.chances();
        let mut set_chances = Vec::new();
        for adventure in 0..party.adventures() {
            pass.begin_downtime(self.first_root.filter(|_| adventure == 0));
            pass.make_moves(self.choices.map(|choices| &choices[adventure][..]));
            let chance_of = |end: &Node| pass.chances[end.states.clone()].iter().sum();
            set_chances.push(graph.ends().iter().map(chance_of).collect());
            pass.hand_out_awards(&awards);
        }
        summary::figures(party, &graph.missing_sets, pass.characters, &set_chances)
    }
}

struct ForwardPass<'a> {
    graph: &'a Graph,
    /// By state. Between two downtimes, only the ends have any.
    chances: Vec<f64>,
    /// By node: whether any of its states may have a chance.
    is_reached: Vec<bool>,
    /// By member: the `cost`, `skills_taught` and `days_spent` so far.
    characters: Vec<PerFigure<f64>>,
    heartbeat: Heartbeat<'a>,
}

impl ForwardPass<'_> {
    /// Moves the chances from the ends to the roots, or to the one that is `given`.
    fn begin_downtime(&mut self, given: Option<usize>) {
        let graph = self.graph;
        for (end, roots) in graph.ends().iter().zip(&graph.roots) {
            if !self.is_reached[end.missing_set] {
                continue;
            }
            self.is_reached[end.missing_set] = false;
            let before = self.take(end);
            self.heartbeat.count(before.len() * roots.len());
            if let Some(root) = given {
                self.add(root, &before, 1.0);
                continue;
            }
            for (possible, &root) in graph.downtimes.iter().zip(roots) {
                self.add(root, &before, possible.chance);
            }
        }
    }

    /// Hands every state's chance on, until all of it is at the ends.
    fn make_moves(&mut self, choices: Option<&[Choice]>) {
        let graph = self.graph;
        for number in (graph.ends().len()..graph.nodes.len()).rev() {
            if self.is_reached[number] {
                self.is_reached[number] = false;
                self.leave(&graph.nodes[number], choices);
            }
        }
    }

    fn leave(&mut self, node: &Node, choices: Option<&[Choice]>) {
        let graph = self.graph;
        let purses = &graph.purses[node.missing_set];
        self.heartbeat.count(node.states.len() * node.edges.len());
        // A habit takes the last edge that its purse allows. So the edges go last first, and a state
        // whose chance has been handed on is skipped by the earlier ones.
        for (choice, edge) in graph.edges_of(node).iter().enumerate().rev() {
            let destinations: ArrayVec<Destination<'_>, { SessionResult::ALL.len() }> =
                graph.destinations(edge).collect();
            let size = purses.size(edge.member);
            // A local copy can stay in registers, where a field of `self` would not.
            let mut figures = self.characters[edge.member];
            let chances = &mut self.chances[..];
            let mut is_taken = false;
            purses.visit_runs(edge.member, edge.least_in_hand, |run| {
                let first = node.states.start + run.start(size);
                for offset in 0..run.length {
                    let state = first + offset;
                    let is_chosen = choices.is_none_or(|best| usize::from(best[state]) == choice);
                    if !is_chosen || chances[state] == 0.0 {
                        continue;
                    }
                    is_taken = true;
                    let state_chance = std::mem::take(&mut chances[state]);
                    figures.days_spent += state_chance * f64::from(edge.days);
                    for destination in &destinations {
                        let branch = destination.branch;
                        let chance = state_chance * branch.chance;
                        chances[destination.first_state_after(run) + offset] += chance;
                        figures.cost += chance * branch.paid as f64;
                        if branch.result.is_some_and(SessionResult::is_success) {
                            figures.skills_taught += chance;
                        }
                    }
                }
            });
            self.characters[edge.member] = figures;
            for destination in &destinations {
                self.is_reached[destination.branch.to] |= is_taken;
            }
        }
    }

    /// Spreads the chances at the ends over each member's `awards`.
    fn hand_out_awards(&mut self, awards: &[(u32, f64)]) {
        let graph = self.graph;
        for end in graph.ends() {
            if !self.is_reached[end.missing_set] {
                continue;
            }
            let purses = &graph.purses[end.missing_set];
            for member in 0..self.characters.len() {
                let before = self.take(end);
                self.heartbeat.count(before.len() * awards.len());
                let after = &mut self.chances[end.states.clone()];
                let size = purses.size(member);
                purses.visit_runs(member, 0, |run| {
                    let chances = &before[run.start(size)..][..run.length];
                    for &(award, award_chance) in awards {
                        let totals = &mut after[run.after_award(award).start(size)..];
                        for (total, chance) in totals.iter_mut().zip(chances) {
                            *total += award_chance * chance;
                        }
                    }
                });
            }
        }
    }

    /// The chances of a `node`'s states, which are left at 0.
    fn take(&mut self, node: &Node) -> Vec<f64> {
        let chances = self.chances[node.states.clone()].iter_mut();
        chances.map(std::mem::take).collect()
    }

    /// Adds a `share` of some `chances` to the states of a `node`.
    fn add(&mut self, node: usize, chances: &[f64], share: f64) {
        self.is_reached[node] = true;
        let totals = &mut self.chances[self.graph.nodes[node].states.clone()];
        for (total, chance) in totals.iter_mut().zip(chances) {
            *total += share * chance;
        }
    }
}
