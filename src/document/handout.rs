//! Pages to print and hand round.

use serde::Serialize;

use super::table::Table;

/// Tables to use at the gaming table, on a few sheets of paper. `sheet --json` prints it as it is,
/// so the names of its fields must stay.
#[derive(Serialize)]
pub struct Handout {
    pub title: String,
    pub pages: Vec<HandoutPage>,
}

/// What must fit on one sheet of paper.
#[derive(Serialize)]
pub struct HandoutPage {
    pub title: String,
    pub intro: String,
    pub panels: Vec<Panel>,
    pub footer: String,
}

/// A table on a handout.
#[derive(Serialize)]
pub struct Panel {
    pub table: Table,
    /// What stands under the table.
    pub note: String,
    pub form: PanelLayout,
}

/// How a panel is laid out in print.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PanelLayout {
    /// A few columns, which can stand beside other such panels.
    List,
    /// Pairs of a heading and a value, which can run along a line.
    Strip,
    /// As wide as the page.
    Grid,
    /// A grid of chances from 0 to 1, in which a likelier cell is darker.
    Shares,
}
