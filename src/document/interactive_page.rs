//! A page with a script of its own.

use serde_json::Value;

/// An interactive page, such as the planner.
pub struct InteractivePage {
    /// A template that extends `page.html`.
    pub template: &'static str,
    /// The values of the template's variables.
    pub context: Value,
}
