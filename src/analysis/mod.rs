//! Every ranking, verdict and mean, as a typed answer over all the data. They rest on the exact
//! figures, so that noise never picks a winner.

pub mod audit;
pub mod best_teachers;
pub mod campaign;
pub mod compare;
pub mod distribution;
pub mod downtime;
pub mod handout;
pub mod pace;
pub mod planner;
pub mod plans;
pub mod ranking;
mod readings;
pub mod routine;
pub mod self_check;
pub mod side_effects;
pub mod summary;
pub mod targets;
#[cfg(test)]
mod testing;
pub mod tune;
pub mod variants;
