//! The planner page. Its script looks up, and fills in, what is worked out and worded here.

mod fingerprint;
mod page;
mod preview;
mod rules;
mod script_data;
mod sentences;

pub use page::{SIGNATURE, page};
