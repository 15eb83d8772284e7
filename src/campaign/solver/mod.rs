//! Exact answers about a character who is alone.

pub mod cost_to_go;
pub mod exact;
pub mod state_index;
pub mod teacher_sets;
