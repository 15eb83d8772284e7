//! The kinds of CSV that spreadsheets read.

choice! {
    pub enum CsvStyle {
        Standard = "standard",
        Excel = "excel",
        ExcelEu = "excel-eu",
    }
}
