//! What `tune` says.

mod document;
mod files;
mod plots;
