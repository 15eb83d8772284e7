//! Text and tables for a terminal.

use comfy_table::{CellAlignment, LineStyle, TableStyle};

use crate::document::table::Table;
use crate::words;

/// The table without its caption, for a terminal.
impl std::fmt::Display for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut table = comfy_table::Table::new();
        table.load_style(
            TableStyle::new().header_separator(LineStyle::none().fill('-').junction('-')),
        );
        if self.heads.iter().any(|head| !head.is_empty()) {
            table.set_header(&self.heads);
        }
        table.add_rows(self.rows.iter().map(|row| row.iter().map(|cell| &cell.text)));
        for (column, numeric) in table.column_iter_mut().zip(self.numeric()) {
            column.set_cell_alignment(if numeric {
                CellAlignment::Right
            } else {
                CellAlignment::Left
            });
        }
        writeln!(f, "{}", textwrap::indent(&table.trim_fmt(), " "))
    }
}

/// Sentences wrapped for a terminal.
pub fn paragraph(text: &str) -> String {
    let options = textwrap::Options::new(96)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let indent = if text.starts_with("- ") { "  " } else { "" };
    textwrap::fill(&words::printable(text), options.subsequent_indent(indent)) + "\n"
}
