//! A party that learns its skills over many adventures, under one strategy or another.
//!
//! In the order in which to read them:
//!
//! | files | hold |
//! | --- | --- |
//! | `setup`, `cast`, `known_skill`, `strategy`, `check` | what the user gives, and what must hold of it |
//! | `log` | what has been played already, and the campaign that is left |
//! | `party`, `offer`, `menu` | that resolved against the rules: prices, tutors, and every session on offer |
//! | `party_state` | the rules of play: a state, its legal moves, and what each leads to |
//! | `habit`, `solver/`, `approximate/` | three ways to choose among those moves; the solver also gives exact figures |
//! | `policy`, `prepare`, `play` | a strategy as one of those three, how it is made, and one downtime played by it |
//! | `streams`, `trial`, `story` | the dice, and one trial played move by move |
//! | `kernel/` | the same for 64 trials at a time |
//! | `figures`, `fate`, `ranking`, `solved_side`, `outcome` | what all that comes to for each strategy |
//! | `joint` | figures of several parties from the same trials, for targets |
//! | `timetable`, `onward`, `advice` | look-ahead's plan for the next downtime, and its cost |

pub mod advice;
mod approximate;
pub mod cast;
pub mod check;
pub mod fate;
pub mod figures;
mod habit;
pub mod joint;
mod kernel;
pub mod known_skill;
pub mod log;
mod menu;
mod offer;
mod onward;
pub mod outcome;
pub mod party;
pub mod party_state;
mod play;
mod policy;
mod prepare;
pub mod ranking;
mod setup;
mod solved_side;
mod solver;
pub mod story;
pub mod strategy;
mod streams;
pub mod timetable;
mod trial;

#[cfg(test)]
mod calibration;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use policy::DEFAULT_TRIALS;
pub use setup::{Campaign, KEYS, Start, WAIT_COST};
