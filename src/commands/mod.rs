//! The commands, which the terminal and the workbench both call.
//!
//! Each has a file with a plain request, and a function `answer` from it to a document. As far as it
//! needs them, that function is handed the [`Files`] to read, the [`Destination`] for its results and a
//! `Progress`, through which it can be stopped. Nothing here reads arguments or prints.

mod answer;
pub mod audit;
pub mod check;
pub mod compare;
mod destination;
pub mod downtime;
pub mod figures;
mod files;
pub mod init;
pub mod log_update;
pub mod odds;
pub mod plan;
pub mod plan_scenario;
pub mod planner;
pub mod rules;
pub mod run;
mod setup_keys;
pub mod sheet;
mod stoppable;
pub mod trace;
pub mod trace_campaign;
pub mod tune;

pub use answer::Answer;
pub use destination::Destination;
pub use files::Files;
pub use setup_keys::SetupKeys;
pub use stoppable::Stoppable;
