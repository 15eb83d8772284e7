//! The planner page. Its script fills in and looks up what is worked out and worded here.

mod glance;
mod page;

pub use page::{SIGNATURE, page};
