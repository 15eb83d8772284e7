//! What every format of workbook offers.

use calamine::{SheetType, SheetVisible};

use super::transcript::{Extent, Transcript};
use crate::error::Result;

pub trait Workbook {
    fn tabs(&self) -> Vec<Tab>;

    /// The sheet at this position among the [tabs](Self::tabs). None if it is too large to open.
    fn read(&mut self, position: usize, extent: Extent) -> Result<Option<Transcript>>;
}

/// A sheet, as the workbook lists it.
#[derive(Clone)]
pub struct Tab {
    pub name: String,
    /// It holds cells, and is not hidden.
    pub is_shown: bool,
}

impl From<&calamine::Sheet> for Tab {
    fn from(sheet: &calamine::Sheet) -> Self {
        Self {
            name: sheet.name.clone(),
            is_shown: sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet,
        }
    }
}
