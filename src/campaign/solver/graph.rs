//! All that can happen in a downtime, as a graph.
//!
//! A *node* is a state of the party but for the purses, and an *edge* is a move, with a *branch* for
//! each way in which it can go. Every branch leads to a node of a lower number. The lowest are the
//! *ends*, at which the downtime is over.
//!
//! A *missing set* is all the wants that the party misses, as one number with a bit for each. If the
//! first member has two wants and the second has one, `0b101` says that each misses their first.
//! There is an end for each missing set, and the set is also the number of that node.

use std::ops::Range;

use super::purses::{PurseRun, Purses};
use super::teacher_sets::TeacherSets;
use crate::campaign::party::{Downtime, Party, WantBits, WantId};
use crate::campaign::party_state::{Move, PartyState};
use crate::rules::SessionResult;

/// A position among a node's edges.
pub type Choice = u16;

pub struct Graph {
    pub missing_sets: MissingSets,
    /// By missing set.
    pub purses: Vec<Purses>,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub branches: Vec<Branch>,
    pub teacher_sets: TeacherSets,
    /// Those that the dice can bring, with their chances. Sorted by days, and then by teachers.
    pub downtimes: Vec<PossibleDowntime>,
    /// `roots[missing_set][downtime]` is the node at which such a downtime starts.
    pub roots: Vec<Vec<usize>>,
    /// The node at which the first downtime starts, if the caller gave that downtime. It need not be
    /// one that the dice can bring.
    pub given_root: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct PossibleDowntime {
    pub downtime: Downtime,
    pub chance: f64,
}

pub struct Node {
    pub missing_set: usize,
    /// The numbers of its states, one for each way in which the purses can be.
    pub states: Range<usize>,
    /// Positions in [`Graph::edges`]. An end has none.
    pub edges: Range<usize>,
}

pub struct Edge {
    /// None where a session is due, so that there is only its roll. A habit's edges have none.
    pub first_move: Option<Move>,
    /// The one whose purse it needs and changes.
    pub member: usize,
    pub least_in_hand: usize,
    /// The length of the session that it starts, or 0.
    pub days: u32,
    pub commits: bool,
    /// Positions in [`Graph::branches`].
    pub branches: Range<usize>,
}

pub struct Branch {
    /// None on an edge without a roll.
    pub result: Option<SessionResult>,
    pub chance: f64,
    /// The possibilities that the edge's member pays.
    pub paid: usize,
    /// The number of the node that it leads to.
    pub to: usize,
}

/// Where in a missing set each member's wants are.
pub struct MissingSets {
    /// By member: the bit of their first want. A last entry holds the number of all the wants.
    first_bits: Vec<usize>,
}

impl MissingSets {
    pub fn new(party: &Party<'_>) -> Self {
        let mut first_bits = vec![0];
        for (member, wants) in party.wants.iter().enumerate() {
            first_bits.push(first_bits[member] + wants.len());
        }
        Self { first_bits }
    }

    /// The set at the start of the campaign, which is the highest.
    pub fn of_all_wants(&self) -> usize {
        (1 << self.first_bits[self.first_bits.len() - 1]) - 1
    }

    pub fn of_state(&self, state: &PartyState<'_>) -> usize {
        let students = state.students.iter().zip(&self.first_bits);
        students
            .map(|(student, first_bit)| usize::from(student.missing) << first_bit)
            .sum()
    }

    pub fn of_want(&self, id: WantId) -> usize {
        1 << (self.first_bits[id.member] + id.want)
    }

    /// By member: the wants that they miss in this `missing_set`.
    pub fn by_member(&self, missing_set: usize) -> impl Iterator<Item = WantBits> {
        let members = self.first_bits.windows(2);
        members.map(move |bits| {
            let without_later_members = missing_set % (1 << bits[1]);
            (without_later_members >> bits[0]) as WantBits
        })
    }
}

impl Graph {
    pub fn ends(&self) -> &[Node] {
        &self.nodes[..self.purses.len()]
    }

    /// The ends have the lowest states, so these are also all the states between two downtimes.
    pub fn end_states(&self) -> usize {
        self.ends().last().map_or(0, |end| end.states.end)
    }

    pub fn states(&self) -> usize {
        self.nodes.last().map_or(0, |node| node.states.end)
    }

    pub fn edges_of(&self, node: &Node) -> &[Edge] {
        &self.edges[node.edges.clone()]
    }

    pub fn branches_of(&self, edge: &Edge) -> &[Branch] {
        &self.branches[edge.branches.clone()]
    }

    /// The node at which a `downtime` starts, which must be one that the dice can bring.
    pub fn root(&self, missing_set: usize, downtime: Downtime) -> usize {
        let teachers = self.teacher_sets.needed(downtime.teachers_present);
        let position = self
            .downtimes
            .binary_search_by_key(&(downtime.days, teachers), |possible| {
                (possible.downtime.days, possible.downtime.teachers_present)
            })
            .expect("every downtime that can be rolled has a root");
        self.roots[missing_set][position]
    }

    /// The number of the state at a `node` in which the purses are as in `state`.
    pub fn state_number(&self, node: usize, state: &PartyState<'_>) -> usize {
        let node = &self.nodes[node];
        let in_hand = state.students.iter().map(|student| student.in_hand);
        node.states.start + self.purses[node.missing_set].number(in_hand)
    }

    /// Where each of an `edge`'s branches leads.
    #[inline(always)]
    pub fn destinations<'a>(&'a self, edge: &'a Edge) -> impl Iterator<Item = Destination<'a>> {
        self.branches_of(edge).iter().map(|branch| {
            let node = &self.nodes[branch.to];
            Destination {
                branch,
                first_state: node.states.start,
                purse_size: self.purses[node.missing_set].size(edge.member),
            }
        })
    }
}

/// A branch, with what is needed to find the states that it leads to.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub branch: &'a Branch,
    first_state: usize,
    purse_size: usize,
}

impl Destination<'_> {
    /// The state that the first of a `run` leads to. The others follow it.
    #[inline(always)]
    pub fn first_state_after(&self, run: PurseRun) -> usize {
        self.first_state + run.after_paying(self.branch.paid).start(self.purse_size)
    }
}
