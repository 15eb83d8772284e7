//! What every format of workbook offers.

use calamine::{SheetType, SheetVisible};

use super::errors::damaged;
use super::package::Package;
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

/// A sheet of an .xlsx or .xlsb workbook, where each is a part of the package.
#[derive(Clone)]
pub struct SheetPart {
    pub tab: Tab,
    /// The part's name.
    pub part: String,
}

/// The sheets of such a workbook, in the order of their tabs.
pub struct SheetParts(Vec<SheetPart>);

impl SheetParts {
    /// Pairs the `sheets` that `calamine` found with the names of their `parts`.
    pub fn new(sheets: &[calamine::Sheet], parts: Vec<String>) -> Result<Self> {
        if sheets.len() != parts.len() {
            return Err(damaged("a sheet is missing"));
        }
        let pairs = sheets.iter().map(Tab::from).zip(parts);
        Ok(Self(
            pairs.map(|(tab, part)| SheetPart { tab, part }).collect(),
        ))
    }

    pub fn tabs(&self) -> Vec<Tab> {
        self.0.iter().map(|sheet| sheet.tab.clone()).collect()
    }

    /// The sheet at this `position`, if it fits in what the `package` may still unpack.
    pub fn admit(&self, position: usize, package: &mut Package<'_>) -> Result<Option<SheetPart>> {
        let sheet = &self.0[position];
        Ok(package.admit(&sheet.part)?.then(|| sheet.clone()))
    }
}

impl From<&calamine::Sheet> for Tab {
    fn from(sheet: &calamine::Sheet) -> Self {
        Self {
            name: sheet.name.clone(),
            is_shown: sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet,
        }
    }
}
