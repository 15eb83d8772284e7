//! Exact answers, by dynamic programming on the [rules of play](super::party_state).
//!
//! Every downtime of a campaign offers the same moves, so they are worked out once, as a [`graph`].
//! Its nodes leave out what the members have in hand: each stands for a block of states, one for
//! every way in which the [`purses`] can be. [`build`] makes the graph from the [`pending_edges`]
//! that the rules allow, and [`state_key`] and [`teacher_sets`] keep it small by merging states that
//! are alike.
//!
//! [`backward`] goes through the graph from the last adventure to the first, and finds the best move
//! in every state. [`forward`] carries the chances from the first adventure to the last, under a
//! habit or under those best moves, and [`summary`] turns them into the figures. A [`solution`] keeps
//! the graph with its best moves, so that a trial can follow them.

mod backward;
mod build;
pub mod forward;
pub mod graph;
mod pending_edges;
mod purses;
pub mod solution;
mod state_key;
mod summary;
pub mod teacher_sets;
