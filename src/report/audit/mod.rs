//! What `audit` says.

mod campaigns;
mod document;
mod files;
mod findings;
mod plots;

pub use document::{SessionsAudit, document};
