//! Random streams and the dice drawn from them. Knows no game.

mod count;
pub mod named;
pub mod roller;
pub mod seed;
pub mod stream;
pub mod wait;
