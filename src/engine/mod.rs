//! Chunks, threads, tallies and intervals. Knows no game.

pub mod bounds;
pub mod heartbeat;
pub mod histogram;
pub mod interval;
pub mod memo;
pub mod progress;
pub mod rounds;
pub mod sums;
pub mod tolerance;
