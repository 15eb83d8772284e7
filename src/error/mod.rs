//! The one error type, and the place in a user's file that it points at.

mod message;
pub mod panics;
mod place;

pub use message::{Error, Result, UnknownName};
pub use place::{Place, Source};
