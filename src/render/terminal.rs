//! Text, tables and errors for a terminal.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use comfy_table::{CellAlignment, LineStyle, TableStyle};

use crate::document::table::Table;
use crate::document::text::{Block, Text};
use crate::error::Error;
use crate::words;

/// Prose is wrapped at this many letters, whatever the terminal's width.
const LINE_WIDTH: usize = 96;

/// The table without its caption, with a rule under its headings and no other lines.
impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = comfy_table::Table::new();
        let rule = LineStyle::none().fill('-').junction('-');
        table.load_style(TableStyle::new().header_separator(rule));
        if self.heads.iter().any(|heading| !heading.is_empty()) {
            table.set_header(&self.heads);
        }
        for row in &self.rows {
            table.add_row(row.iter().map(|cell| &cell.text));
        }
        for (column, is_numeric) in table.column_iter_mut().zip(self.numeric_columns()) {
            if is_numeric {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(formatter, "{}", textwrap::indent(&table.trim_fmt(), " "))
    }
}

/// The passages, with an empty line between them.
pub fn text(text: &Text) -> String {
    let passages: Vec<String> = text
        .passages()
        .map(|blocks| blocks.iter().map(block).collect())
        .collect();
    passages.join("\n")
}

fn block(block: &Block) -> String {
    match block {
        Block::Paragraph(text) => wrapped(text, "", ""),
        Block::Item(text) => wrapped(text, "- ", "  "),
        Block::Numbered {
            number,
            text,
            remark,
        } => {
            let label = format!("{number}. ");
            let indent = " ".repeat(label.len());
            let mut lines = wrapped(text, &label, &indent);
            if let Some(remark) = remark {
                lines += &wrapped(remark, &indent, &indent);
            }
            lines
        }
        Block::Table(table) => table.to_string(),
    }
}

/// Lines break only at spaces, so that a flag or a path can be copied whole.
fn wrapped(text: &str, first_indent: &str, later_indent: &str) -> String {
    let options = textwrap::Options::new(LINE_WIDTH)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .initial_indent(first_indent)
        .subsequent_indent(later_indent);
    textwrap::fill(&words::printable(text), options) + "\n"
}

/// The message, above the line at fault if there is one.
pub fn error(error: &Error) -> String {
    let message = words::printable(&error.message);
    let Some(place) = &error.place else {
        return format!("error: {message}");
    };
    let line_number = place.line_number();
    let line = place.line_span();
    // Of a fault that spans several lines, the part on the first is underlined.
    let start = place.span.start - line.start;
    let end = place.span.end.min(line.end) - line.start;
    let snippet = Snippet::source(&place.source.text[line])
        .line_start(line_number)
        .path(words::printable(&place.source.name))
        .annotation(AnnotationKind::Primary.span(start..end));
    Renderer::plain().render(&[Level::ERROR.primary_title(message).element(snippet)])
}
