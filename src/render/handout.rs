//! A handout as a page to print, as Markdown, or as CSV.

use minijinja::context;
use minijinja::value::Serde;
use polars::prelude::Column;

use super::{csv, html};
use crate::document::handout::{Handout, HandoutPage, Panel, PanelLayout};
use crate::document::table::Cell;
use crate::error::Result;
use crate::frames::column;
use crate::input::csv_style::CsvStyle;
use crate::words;

/// Every format carries this, so that a new sheet replaces an old one and no other file.
pub const SIGNATURE: &str = "A sheet made by Tutelage";

choice! {
    pub enum Format {
        Html = "html",
        Markdown = "markdown",
        Csv = "csv",
    }
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Markdown => "md",
            Self::Csv => "csv",
        }
    }

    pub fn render(self, handout: &Handout) -> Result<String> {
        match self {
            Self::Html => printable_page(handout),
            Self::Markdown => Ok(markdown(handout)),
            Self::Csv => spreadsheet(handout),
        }
    }
}

fn printable_page(handout: &Handout) -> Result<String> {
    let font_sizes: Vec<f64> = handout.pages.iter().map(font_size).collect();
    let context = context! {
        title => &handout.title,
        pages => Serde(&handout.pages),
        font_sizes => Serde(font_sizes),
        signature => SIGNATURE,
    };
    html::render("sheet.html", context)
}

/// The largest font, from 4 to 10 points in halves, at which the page fits both A4 and Letter.
///
/// The browser does the real layout, so the height is an estimate: a line for each row of a table,
/// three for its caption and headings, and for prose as many as its letters fill.
fn font_size(page: &HandoutPage) -> f64 {
    /// The lines on a page, times their font's size: 43 lines at 10 points.
    const PAGE_HEIGHT: f64 = 430.0;
    (8..=20)
        .rev()
        .map(|half_points| f64::from(half_points) / 2.0)
        .find(|&size| estimated_lines(page, size) * size <= PAGE_HEIGHT)
        .unwrap_or(4.0)
}

fn estimated_lines(page: &HandoutPage, font_size: f64) -> f64 {
    /// The letters on a line, times their font's size: 130 letters at 10 points.
    const LINE_OF_PROSE: f64 = 1300.0;
    /// The same for the entries along a strip.
    const LINE_OF_ENTRIES: f64 = 170.0;

    let prose_lines = |letters: usize| letters as f64 * font_size / LINE_OF_PROSE;
    let mut lines = 0.0;
    for panel in &page.panels {
        let rows = panel.table.rows.len() as f64;
        let table_lines = match panel.form {
            // Lists stand two abreast.
            PanelLayout::List => (rows + 3.0) / 2.0,
            // An entry is a heading above a value.
            PanelLayout::Strip => 2.0 + 2.0 * (rows * font_size / LINE_OF_ENTRIES).ceil(),
            PanelLayout::Grid | PanelLayout::Shares => rows + 3.0,
        };
        lines += table_lines + prose_lines(panel.note.len());
    }
    lines + prose_lines(page.intro.len() + page.footer.len())
}

fn markdown(handout: &Handout) -> String {
    let title = escape_markdown(&handout.title);
    let mut blocks = vec![format!("<!-- {SIGNATURE} -->\n# {title}")];
    for page in &handout.pages {
        blocks.push(format!("## {}", escape_markdown(&page.title)));
        blocks.push(escape_markdown(&page.intro));
        for panel in &page.panels {
            blocks.push(format!("### {}", escape_markdown(&panel.table.caption)));
            blocks.push(markdown_table(panel));
            blocks.push(escape_markdown(&panel.note));
        }
        blocks.push(escape_markdown(&page.footer));
    }
    blocks.join("\n\n") + "\n"
}

fn markdown_table(panel: &Panel) -> String {
    let table = &panel.table;
    let alignments = table
        .numeric_columns()
        .into_iter()
        .map(|is_numeric| if is_numeric { "---:" } else { "---" });
    let mut lines = vec![markdown_row(&table.heads), markdown_row(alignments)];
    for row in &table.rows {
        lines.push(markdown_row(row.iter().map(|cell| &cell.text)));
    }
    lines.join("\n")
}

fn markdown_row<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> String {
    let cells: Vec<String> = cells
        .into_iter()
        .map(|cell| escape_markdown(cell.as_ref()))
        .collect();
    format!("| {} |", cells.join(" | "))
}

fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if "\\|*_<>[]`".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

/// The tables one under another, with numbers as numbers.
fn spreadsheet(handout: &Handout) -> Result<String> {
    let mut rows = vec![vec![handout.title.clone(), SIGNATURE.to_owned()]];
    for page in &handout.pages {
        rows.push(Vec::new());
        rows.push(vec![page.title.clone()]);
        rows.push(vec![page.intro.clone()]);
        for panel in &page.panels {
            rows.push(Vec::new());
            rows.push(vec![panel.table.caption.clone()]);
            rows.push(panel.table.heads.clone());
            for row in &panel.table.rows {
                rows.push(spreadsheet_row(row, panel.form));
            }
            rows.push(vec![panel.note.clone()]);
        }
        rows.push(Vec::new());
        rows.push(vec![page.footer.clone()]);
    }

    // The file has no header, so the columns' names are not written.
    let frame = column::frame(columns_of(&rows))?;
    let body = csv::rows_only(&frame, CsvStyle::Standard)?;
    // Without the byte-order mark, Excel does not read the file as UTF-8.
    Ok(format!("\u{feff}{}", String::from_utf8_lossy(&body)))
}

fn spreadsheet_row(row: &[Cell], form: PanelLayout) -> Vec<String> {
    let mut texts = Vec::new();
    for (index, cell) in row.iter().enumerate() {
        // The first cell names the row.
        let is_percentage = form == PanelLayout::Shares && index > 0;
        texts.push(match cell.value {
            Some(share) if is_percentage => words::trimmed(share * 100.0, 4),
            Some(number) => words::trimmed(number, 4),
            None => cell.text.clone(),
        });
    }
    texts
}

/// As many columns as the longest row has cells.
fn columns_of(rows: &[Vec<String>]) -> Vec<Column> {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut columns = Vec::new();
    for index in 0..width {
        let cells = rows.iter().map(|row| row.get(index));
        let filled = cells.map(|cell| cell.filter(|text| !text.is_empty()));
        columns.push(column::texts(&index.to_string(), filled));
    }
    columns
}
