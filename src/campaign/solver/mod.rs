//! Exact answers about a character who is alone, by dynamic programming on the [model](super::model).
//!
//! [`cost_to_go`] goes backwards through the campaign, and finds the best move in every state.
//! [`exact`] goes forwards under any one strategy, and finds its figures. Both keep a number for
//! each state of a downtime: [`state_index`] says where, and [`best_offers`] which downtimes there
//! are to tell apart. [`state_space`] holds the two to the solver's limit.

mod backward;
pub mod best_offers;
mod build;
pub mod cost_to_go;
pub mod forward;
pub mod graph;
mod pending_edges;
mod purses;
pub mod solution;
mod state_index;
mod state_key;
pub mod state_space;
mod summary;
pub mod teacher_sets;
