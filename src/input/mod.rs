//! Text as people type and save it, turned into values. Knows no game.

#[macro_use]
pub mod choice;

pub mod amount;
pub mod csv_style;
pub mod form;
pub mod formula_guard;
pub mod length;
pub mod name;
mod number;
mod quantity;
mod range;
pub mod sweep;
mod syntax;
pub mod tree;
pub mod typed;
