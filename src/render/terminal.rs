//! Text and tables for a terminal.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use comfy_table::{CellAlignment, LineStyle, TableStyle};

use crate::document::table::Table;
use crate::document::text::{Block, Text};
use crate::error::Error;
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
        table.add_rows(
            self.rows
                .iter()
                .map(|row| row.iter().map(|cell| &cell.text)),
        );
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

pub fn text(text: &Text) -> String {
    let block = |block: &Block| match block {
        Block::Paragraph(text) => wrapped(text, "", ""),
        Block::Item(text) => wrapped(text, "- ", "  "),
        Block::Table(table) => table.to_string(),
    };
    text.0
        .iter()
        .map(|passage| passage.iter().map(block).collect::<String>())
        .collect::<Vec<_>>()
        .join("\n")
}

fn wrapped(text: &str, first: &str, later: &str) -> String {
    let options = textwrap::Options::new(96)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(
        &words::printable(text),
        options.initial_indent(first).subsequent_indent(later),
    ) + "\n"
}

/// The message above the line at fault, underlined.
pub fn error(error: &Error) -> String {
    let message = words::printable(&error.message);
    let Some(place) = &error.place else {
        return format!("error: {message}");
    };
    let (number, line) = place.line();
    let span = place.span.start - line.start..place.span.end.min(line.end) - line.start;
    let snippet = Snippet::source(&place.source.text[line])
        .line_start(number)
        .path(words::printable(&place.source.name))
        .annotation(AnnotationKind::Primary.span(span));
    Renderer::plain().render(&[Level::ERROR.primary_title(message).element(snippet)])
}
