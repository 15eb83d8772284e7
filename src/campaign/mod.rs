//! A party that learns its skills over many adventures, under one strategy or another.

pub mod advice;
pub mod cast;
pub mod check;
mod contest;
mod exact;
pub mod fate;
pub mod figures;
mod foresight;
mod lanes;
mod luck;
mod menu;
pub mod outcome;
pub mod party;
mod play;
mod player;
pub mod ranking;
mod setup;
mod spots;
pub mod story;
pub mod strategy;
mod tally;
mod turn;
mod turnouts;

#[cfg(test)]
mod calibration;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use foresight::{MOST_STATES, TooLarge};
pub use setup::{Campaign, KEYS, WAIT_COST};
