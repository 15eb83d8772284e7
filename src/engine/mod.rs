//! Chunks, threads, tallies and intervals. Knows no game.

pub mod bounds;
pub mod histogram;
pub mod interval;
pub mod rounds;
