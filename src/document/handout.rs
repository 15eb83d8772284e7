//! Pages to print and hand round.

use serde::Serialize;

use super::table::Table;

#[derive(Serialize)]
pub struct Handout {
    pub title: String,
    pub pages: Vec<Leaf>,
}

/// What must fit on one sheet of paper.
#[derive(Serialize)]
pub struct Leaf {
    pub title: String,
    pub intro: String,
    pub panels: Vec<Panel>,
    pub footer: String,
}

#[derive(Serialize)]
pub struct Panel {
    pub table: Table,
    /// What stands under the table.
    pub note: String,
    pub form: PanelForm,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PanelForm {
    /// A few columns, which can stand beside other such panels.
    List,
    /// Pairs of a heading and a value, which can run along a line.
    Strip,
    /// As wide as the page.
    Grid,
    /// The same, with each cell shaded by the share that it holds.
    Shares,
}
