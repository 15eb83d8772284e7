//! The rules in force as a GM's handout: a page for each game.

mod grid;
mod horizons;
mod pages;
mod torg;

pub use pages::handout;
