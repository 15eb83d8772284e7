//! The planner page. Its script fills in and looks up what is worked out and worded here.

mod page;
mod preview;

pub use page::{SIGNATURE, page};
