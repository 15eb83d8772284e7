//! A party that learns its skills over many adventures, under one strategy or another.

pub mod cast;
pub mod check;
mod menu;
pub mod party;
mod setup;
mod spots;
pub mod strategy;
mod turn;
mod turnouts;

pub use setup::{Campaign, KEYS, WAIT_COST};
