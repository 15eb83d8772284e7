//! What to say: each command's answer as sentences, tables and plots, all of it plain data.

pub mod about;
pub mod audit;
pub mod campaign;
pub mod compare;
pub mod downtime;
mod figures;
mod forbidden;
pub mod odds;
pub mod plan;
pub mod planner;
mod plots;
pub mod rates;
pub mod routine;
pub mod rule_labels;
pub mod rules;
pub mod run;
pub mod sheet;
mod target_values;
pub mod targets;
pub mod trace;
pub mod tune;
pub mod variants;
