//! How a document looks: in the terminal, as pages, pictures and CSV, and in its folder. Knows no game.

pub mod csv;
pub mod folder;
pub mod handout;
pub mod html;
pub mod in_place;
pub mod kept_edit;
mod manifest;
pub mod meter;
pub mod output;
pub mod plot;
mod route;
pub mod single;
pub mod staging;
mod swap;
pub mod terminal;
pub mod workbook;
pub mod written;
