//! A roster's columns that are no keys.

#[derive(Debug)]
pub struct Notes {
    /// What a row is, such as "teacher".
    pub noun: &'static str,
    /// The file as the scenario reaches it, and in a workbook its sheet.
    pub source: String,
    /// The same without the file's folder, for a page that may be sent to others.
    pub source_without_folder: String,
    pub headings: Vec<String>,
    /// By row, then by heading.
    pub(super) cells: Vec<Box<str>>,
}

impl Notes {
    pub fn get(&self, row: usize, note: usize) -> Option<&str> {
        let cell = &*self.cells[row * self.headings.len() + note];
        Some(cell).filter(|cell| !cell.is_empty())
    }
}
