//! Makes the [graph](super::graph) of a downtime, by trying every move from every start.
//!
//! The states that it walks have purses that pay for anything. Each edge notes what it needs in hand
//! and what it takes, and the passes apply that to the real purses. The work of a pass is added up as
//! the graph grows, so that a party which is too large is given up early.

use std::collections::HashMap;

use super::graph::{Branch, Choice, Edge, Graph, MissingSets, Node, PossibleDowntime};
use super::pending_edges::{PendingEdge, edges_of_habit, every_edge};
use super::purses::Purses;
use super::state_key::{StateKey, StateKeys};
use super::teacher_sets::TeacherSets;
use crate::campaign::menu::Menus;
use crate::campaign::party::{Downtime, Party};
use crate::campaign::party_state::PartyState;
use crate::campaign::strategy::Habit;
use crate::engine::heartbeat::Heartbeat;

/// The most moves in a downtime, whatever the purses.
const MOST_EDGES: usize = 1_000_000;
/// The most moves to weigh, over all the purses and all the adventures.
const MOST_WORK: usize = 1_000_000_000;
/// A state counts as so many moves at least, and a campaign as so many adventures. That holds the
/// memory too: a downtime has at most [`MOST_WORK`] / 8 / 10 states.
const LEAST_MOVES_COUNTED: usize = 8;
const LEAST_ADVENTURES_COUNTED: usize = 10;
/// Each missing set has an end and a start, so more wants than this cannot be within the limits.
const MOST_WANTS_IN_A_PARTY: usize = 20;
/// The walk goes down a level for each move of one downtime, and the stack has an end.
const MOST_MOVES_IN_A_ROW: usize = 400;

/// A guess, which only decides how many setups of a sweep are worked on at once.
const USUAL_NODES_PER_END: f64 = 200.0;
/// A party that is not solved has the tables of the approximation, which take far less memory.
const APPROXIMATIONS_SHARE: f64 = 0.1;

/// Enough to pay for anything.
const BOTTOMLESS_PURSE: i32 = i32::MAX / 2;
/// Making an edge takes about so many of a heartbeat's steps.
const STEPS_PER_EDGE: usize = 128;

/// The graph would be past a limit.
struct TooLarge;

struct Builder<'a> {
    graph: Graph,
    /// None for the graph of every legal move.
    habit: Option<Habit>,
    keys: StateKeys,
    nodes_by_key: HashMap<StateKey, usize>,
    /// Of [`MOST_WORK`], in one downtime.
    work_left: usize,
    depth: usize,
    heartbeat: Heartbeat<'a>,
}

impl Graph {
    /// The moves that a `habit` makes, or without one every legal move. The `first` downtime may be
    /// any that the `menus` have the lengths for. None if the graph would be past a limit.
    pub fn build<'a>(
        party: &'a Party<'a>,
        menus: &'a Menus,
        habit: Option<Habit>,
        first: Option<Downtime>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Option<Self> {
        if party.want_ids().count() > MOST_WANTS_IN_A_PARTY {
            return None;
        }
        let teacher_sets = TeacherSets::new(party, menus);
        let most_days = party.longest_downtime(first);
        let mut builder = Builder {
            graph: Self {
                missing_sets: MissingSets::new(party),
                purses: Vec::new(),
                nodes: Vec::new(),
                edges: Vec::new(),
                branches: Vec::new(),
                downtimes: possible_downtimes(party, &teacher_sets)?,
                teacher_sets,
                roots: Vec::new(),
                given_root: None,
            },
            habit,
            keys: StateKeys::new(&menus.lengths, most_days, habit.is_some()),
            nodes_by_key: HashMap::new(),
            work_left: MOST_WORK / party.adventures().max(LEAST_ADVENTURES_COUNTED),
            depth: 0,
            heartbeat: Heartbeat::start(progress),
        };
        builder.add_ends(party).ok()?;
        builder
            .add_roots(PartyState::new(party, menus), first)
            .ok()?;
        Some(builder.graph)
    }
}

impl Party<'_> {
    /// About how much of the solver's limit on memory the party takes, from 0 to 1. That is known
    /// only once the graph is made, so this goes by the states between two downtimes.
    pub fn share_of_solver_memory(&self) -> f64 {
        let mut end_states = 1.0;
        for member in 0..self.members() {
            let mean_purse = self.most_to_spend(member, self.all_wants(member)) as f64 / 2.0;
            end_states *= 2_f64.powi(self.wants[member].len() as i32) * (1.0 + mean_purse);
        }
        let adventures = self.adventures().max(LEAST_ADVENTURES_COUNTED);
        let most_states = (MOST_WORK / LEAST_MOVES_COUNTED / adventures) as f64;
        if end_states > most_states {
            return APPROXIMATIONS_SHARE;
        }
        (end_states * USUAL_NODES_PER_END / most_states).min(1.0)
    }
}

fn possible_downtimes(party: &Party<'_>, sets: &TeacherSets) -> Option<Vec<PossibleDowntime>> {
    let lengths = party.campaign.downtime.chances();
    let sets = sets.all(party)?;
    if lengths.len() * sets.len() > MOST_EDGES {
        return None;
    }
    let mut downtimes = Vec::new();
    for (days, days_chance) in lengths {
        for (&teachers_present, teachers_chance) in &sets {
            downtimes.push(PossibleDowntime {
                downtime: Downtime {
                    days,
                    teachers_present,
                },
                chance: days_chance * teachers_chance,
            });
        }
    }
    Some(downtimes)
}

impl Builder<'_> {
    fn add_ends(&mut self, party: &Party<'_>) -> Result<(), TooLarge> {
        let missing_sets = self.graph.missing_sets.of_all_wants() + 1;
        if missing_sets * self.graph.downtimes.len() > MOST_EDGES {
            return Err(TooLarge);
        }
        // From an end, a pass takes the mean over each member's awards and over the next downtime.
        let awards = party.campaign.award.chances().len() * party.members();
        let moves = awards + self.graph.downtimes.len();
        for missing_set in 0..missing_sets {
            let purses = Purses::new(party, self.graph.missing_sets.by_member(missing_set));
            self.graph.purses.push(purses);
            self.spend_work(missing_set, moves)?;
            self.add_node(missing_set, Vec::new());
        }
        Ok(())
    }

    fn add_roots(
        &mut self,
        mut state: PartyState<'_>,
        first: Option<Downtime>,
    ) -> Result<(), TooLarge> {
        // The highest sets have the most states, so a party that is too large shows it soonest there.
        let all_wants = self.graph.missing_sets.of_all_wants();
        for missing_set in (0..=all_wants).rev() {
            let missing = self.graph.missing_sets.by_member(missing_set);
            for (student, missing) in state.students.iter_mut().zip(missing) {
                student.missing = missing;
                student.in_hand = BOTTOMLESS_PURSE;
            }
            let mut roots = Vec::new();
            for position in 0..self.graph.downtimes.len() {
                state.begin_downtime(self.graph.downtimes[position].downtime);
                roots.push(self.node_for(&state)?);
            }
            self.graph.roots.push(roots);
            if let Some(first) = first.filter(|_| missing_set == all_wants) {
                let teachers_present = self.graph.teacher_sets.needed(first.teachers_present);
                state.begin_downtime(Downtime {
                    teachers_present,
                    ..first
                });
                self.graph.given_root = Some(self.node_for(&state)?);
            }
        }
        self.graph.roots.reverse();
        Ok(())
    }

    /// Adds the node of a `state` if it is new, after all that it leads to.
    fn node_for(&mut self, state: &PartyState<'_>) -> Result<usize, TooLarge> {
        let missing_set = self.graph.missing_sets.of_state(state);
        if state.is_downtime_over() {
            return Ok(missing_set);
        }
        let key = self.keys.of(state);
        if let Some(&node) = self.nodes_by_key.get(&key) {
            return Ok(node);
        }

        let mut pending_edges = match self.habit {
            Some(habit) => edges_of_habit(habit, state),
            None => every_edge(state),
        };
        // No purse can hold what the dropped edges need.
        let purses = &self.graph.purses[missing_set];
        pending_edges
            .retain(|pending| pending.edge.least_in_hand < purses.size(pending.edge.member));
        self.heartbeat.count(pending_edges.len() * STEPS_PER_EDGE);
        self.spend_work(missing_set, pending_edges.len())?;
        if self.graph.edges.len() > MOST_EDGES
            || pending_edges.len() > Choice::MAX.into()
            || self.depth > MOST_MOVES_IN_A_ROW
        {
            return Err(TooLarge);
        }

        self.depth += 1;
        let mut edges = Vec::with_capacity(pending_edges.len());
        for pending in pending_edges {
            edges.push(self.follow(state, pending)?);
        }
        self.depth -= 1;

        let node = self.add_node(missing_set, edges);
        self.nodes_by_key.insert(key, node);
        Ok(node)
    }

    /// Makes an edge of a `pending` one that leaves the state `from`, adding the nodes that it leads to.
    fn follow(
        &mut self,
        from: &PartyState<'_>,
        pending: PendingEdge<'_>,
    ) -> Result<Edge, TooLarge> {
        let member = pending.edge.member;
        let mut branches = Vec::with_capacity(pending.branches.len());
        for outcome in pending.branches {
            let paid = from.students[member].in_hand - outcome.state.students[member].in_hand;
            branches.push(Branch {
                result: outcome.result,
                chance: outcome.chance,
                paid: paid as usize,
                to: self.node_for(&outcome.state)?,
            });
        }
        let first = self.graph.branches.len();
        self.graph.branches.extend(branches);
        Ok(Edge {
            branches: first..self.graph.branches.len(),
            ..pending.edge
        })
    }

    fn add_node(&mut self, missing_set: usize, edges: Vec<Edge>) -> usize {
        let graph = &mut self.graph;
        let first_state = graph.states();
        let first_edge = graph.edges.len();
        graph.edges.extend(edges);
        graph.nodes.push(Node {
            missing_set,
            states: first_state..first_state + graph.purses[missing_set].ways(),
            edges: first_edge..graph.edges.len(),
        });
        graph.nodes.len() - 1
    }

    /// Counts a node of this `missing_set` with so many `moves` against the limit.
    fn spend_work(&mut self, missing_set: usize, moves: usize) -> Result<(), TooLarge> {
        let ways = self.graph.purses[missing_set].ways();
        let work = ways.saturating_mul(moves.max(LEAST_MOVES_COUNTED));
        self.work_left = self.work_left.checked_sub(work).ok_or(TooLarge)?;
        Ok(())
    }
}
