//! The forms' fields, made from the keys' own definitions. There is a file for each form.

mod field;
mod plan;
mod rules;
mod scenario;
mod target;

pub use field::FormField;
pub use plan::plan;
pub use rules::{rule_labels, rules};
pub use scenario::{labels, scenario};
