//! A page with a script of its own.

use serde_json::Value;

pub struct App {
    /// A template that extends `page.html`.
    pub template: &'static str,
    /// What the template's names stand for.
    pub context: Value,
}
