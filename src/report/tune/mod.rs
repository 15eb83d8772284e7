//! What `tune` says.

mod document;
mod files;
mod findings;
mod phrases;
mod plots;
mod side_effects;
