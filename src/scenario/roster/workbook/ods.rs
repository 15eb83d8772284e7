//! An .ods workbook, whose sheets are tables in one XML file.
//!
//! A cell or a row can say that it repeats a million times. `calamine` makes every copy, of every
//! sheet, before anything can be counted, and tells nothing of formats, merges or hidden columns. So
//! the XML is read here, a row at a time, and repeats go straight to the transcript with its limits.

use std::collections::HashSet;
use std::ops::Range;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use super::errors::{damaged, encrypted, too_large};
use super::format::{Tab, Workbook};
use super::number_format::NumberFormat;
use super::package::{Package, attribute, visit_tags};
use super::transcript::{Content, Extent, Transcript, too_far};
use crate::error::Result;
use crate::scenario::file::MOST_BYTES;
use crate::scenario::roster::layout::{Area, MOST_COLUMNS, Position};

type XmlReader<'a> = quick_xml::Reader<&'a [u8]>;

pub struct OdsWorkbook {
    xml: Vec<u8>,
    tables: Vec<Table>,
}

struct Table {
    tab: Tab,
    /// Where its content lies in the XML.
    span: Range<usize>,
}

/// A cell that holds something.
struct Cell {
    column: usize,
    repeats: usize,
    rows_spanned: usize,
    columns_spanned: usize,
    value: Value,
    /// Its format shows nothing of its value.
    is_hidden: bool,
}

enum Value {
    Text(String),
    Number(f64, NumberFormat),
    Flag(bool),
    Duration { days: f64 },
    Uncalculated,
}

fn xml_reader(xml: &[u8]) -> XmlReader<'_> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    reader
}

/// An attribute that counts repeats or spans.
fn count(tag: &BytesStart<'_>, name: &str) -> usize {
    let count = attribute(tag, name).and_then(|text| text.parse::<usize>().ok());
    count.unwrap_or(1).clamp(1, 1 << 24)
}

impl OdsWorkbook {
    pub fn open(mut package: Package<'_>) -> Result<Self> {
        let mut is_encrypted = false;
        visit_tags(package.reader("META-INF/manifest.xml")?, None, |tag| {
            is_encrypted |= tag.local_name().as_ref() == "encryption-data";
        })?;
        if is_encrypted {
            return Err(encrypted());
        }
        let xml = package.bytes("content.xml")?;
        let tables = find_tables(&xml)?;
        Ok(Self { xml, tables })
    }
}

fn find_tables(xml: &[u8]) -> Result<Vec<Table>> {
    let mut reader = xml_reader(xml);
    let mut tables = Vec::new();
    let mut style = None;
    let mut hiding_styles = HashSet::new();
    loop {
        let tag = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => tag,
            Event::Eof => return Ok(tables),
            _ => continue,
        };
        match tag.name().as_ref() {
            "style:style" => style = attribute(&tag, "style:name"),
            "style:table-properties" if attribute(&tag, "display").as_deref() == Some("false") => {
                hiding_styles.extend(style.take());
            }
            "table:table" => {
                let span = reader.read_to_end(tag.name()).map_err(damaged)?;
                let Some(name) = attribute(&tag, "table:name") else {
                    continue;
                };
                let style = attribute(&tag, "table:style-name").unwrap_or_default();
                let is_shown = !hiding_styles.contains(&style);
                tables.push(Table {
                    tab: Tab { name, is_shown },
                    span: span.start as usize..span.end as usize,
                });
            }
            _ => {}
        }
    }
}

impl Workbook for OdsWorkbook {
    fn tabs(&self) -> Vec<Tab> {
        self.tables.iter().map(|table| table.tab.clone()).collect()
    }

    fn read(&mut self, position: usize, extent: Extent) -> Result<Option<Transcript>> {
        let mut reader = xml_reader(&self.xml[self.tables[position].span.clone()]);
        let mut transcript = Transcript::new(extent);
        let mut column = 0;
        let mut row = 0;
        while transcript.wants(row) {
            match reader.read_event().map_err(damaged)? {
                Event::Start(tag) if tag.name().as_ref() == "table:table-column" => {
                    let next = column + count(&tag, "number-columns-repeated");
                    if attribute(&tag, "visibility").is_some_and(|shown| shown != "visible") {
                        transcript.layout.hide_columns(column..=next - 1);
                    }
                    column = next;
                }
                Event::Start(tag) if tag.name().as_ref() == "table:table-row" => {
                    let next = row + count(&tag, "number-rows-repeated");
                    let cells = read_row(&mut reader)?;
                    if !cells.is_empty() {
                        add_rows(&mut transcript, row..next, &cells)?;
                    }
                    row = next;
                }
                Event::Eof => break,
                _ => {}
            }
        }
        Ok(Some(transcript))
    }
}

fn add_rows(transcript: &mut Transcript, rows: Range<usize>, cells: &[Cell]) -> Result<()> {
    for row in rows {
        for cell in cells {
            for column in cell.column..cell.column + cell.repeats {
                if !transcript.wants(row) {
                    return Ok(());
                }
                let first = Position { row, column };
                transcript.add(first, cell.value.content())?;
                if cell.is_hidden {
                    transcript.layout.hide_cell(first);
                }
                let last = Position {
                    row: row + cell.rows_spanned - 1,
                    column: column + cell.columns_spanned - 1,
                };
                if last != first {
                    transcript.layout.merged.push(Area { first, last });
                }
            }
        }
    }
    Ok(())
}

/// The filled cells of the row that has just been opened.
fn read_row(reader: &mut XmlReader<'_>) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    let mut column = 0;
    let mut bytes_left = MOST_BYTES as usize;
    loop {
        let tag = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => tag,
            Event::End(_) | Event::Eof => return Ok(cells),
            _ => continue,
        };
        let shown = read_text(reader, bytes_left)?;
        bytes_left -= shown.as_ref().map_or(0, String::len);
        let repeats = count(&tag, "number-columns-repeated");
        // A script may leave the paragraph out, but only a format leaves it empty.
        let is_hidden = shown.as_ref().is_some_and(|text| text.trim().is_empty());
        if let Some(value) = Value::of(&tag, shown) {
            if column + repeats > MOST_COLUMNS {
                return Err(too_far());
            }
            cells.push(Cell {
                column,
                repeats,
                rows_spanned: count(&tag, "number-rows-spanned"),
                columns_spanned: count(&tag, "number-columns-spanned"),
                value,
                is_hidden,
            });
        }
        column += repeats;
    }
}

/// What the cell that has just been opened shows, without its comment or any drawing.
/// None if it has no paragraph, not even an empty one.
fn read_text(reader: &mut XmlReader<'_>, most_bytes: usize) -> Result<Option<String>> {
    let mut text = String::new();
    let mut has_paragraph = false;
    let mut depth = 0;
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) if depth == 0 && tag.name().as_ref() != "text:p" => {
                reader.read_to_end(tag.name()).map_err(damaged)?;
            }
            Event::Start(tag) => {
                depth += 1;
                match tag.name().as_ref() {
                    "text:p" if has_paragraph => text.push('\n'),
                    "text:p" => has_paragraph = true,
                    "text:line-break" => text.push('\n'),
                    "text:tab" => text.push('\t'),
                    "text:s" => text.extend(std::iter::repeat_n(' ', count(&tag, "text:c"))),
                    _ => {}
                }
            }
            Event::Text(part) if depth > 0 => text.push_str(&part.xml10_content()),
            Event::GeneralRef(entity) => match entity.resolve_char_ref().map_err(damaged)? {
                Some(letter) => text.push(letter),
                None => text.push_str(resolve_predefined_entity(&entity).unwrap_or_default()),
            },
            Event::End(_) if depth > 0 => depth -= 1,
            Event::End(_) | Event::Eof => return Ok(has_paragraph.then_some(text)),
            _ => {}
        }
        if text.len() > most_bytes {
            return Err(too_large("a sheet of 64 MiB as CSV"));
        }
    }
}

impl Value {
    /// None for an empty cell.
    fn of(cell: &BytesStart<'_>, shown: Option<String>) -> Option<Self> {
        let kind = attribute(cell, "office:value-type");
        if kind.is_none() && shown.is_none() {
            return attribute(cell, "table:formula").map(|_| Self::Uncalculated);
        }
        let shown = shown.unwrap_or_default();
        let stored = |name: &str| attribute(cell, name).filter(|value| !value.is_empty());
        if let Some(number) = stored("office:value").and_then(|text| text.parse().ok())
            && attribute(cell, "calcext:value-type").as_deref() != Some("error")
        {
            let format = if kind.as_deref() == Some("percentage") {
                NumberFormat::Percentage
            } else {
                NumberFormat::from_text_beside(&shown)
            };
            return Some(Self::Number(number, format));
        }
        if let Some(flag) = stored("office:boolean-value") {
            return Some(Self::Flag(flag.eq_ignore_ascii_case("true")));
        }
        if let Some(days) = stored("office:time-value").and_then(|text| duration_in_days(&text)) {
            return Some(Self::Duration { days });
        }
        let text = stored("office:date-value").or_else(|| stored("office:string-value"));
        let text = text.unwrap_or(shown);
        (!text.is_empty()).then_some(Self::Text(text))
    }

    fn content(&self) -> Content<'_> {
        match self {
            Self::Text(text) => Content::Text(text),
            Self::Number(number, format) => Content::Number(*number, format),
            Self::Flag(flag) => Content::Flag(*flag),
            Self::Duration { days } => Content::Duration { days: *days },
            Self::Uncalculated => Content::Uncalculated,
        }
    }
}

/// From ISO 8601, as in `PT504H00M00S` or `P21D`. None for years and months, which have no one length.
fn duration_in_days(text: &str) -> Option<f64> {
    let text = text.strip_prefix('P')?;
    let (date, time) = text.split_once('T').unwrap_or((text, ""));
    let mut days = match date {
        "" => 0.0,
        _ => date.strip_suffix('D')?.parse().ok()?,
    };
    let mut rest = time;
    for (unit, in_a_day) in [('H', 24.0), ('M', 1440.0), ('S', 86_400.0)] {
        if let Some((number, after)) = rest.split_once(unit) {
            days += number.parse::<f64>().ok()? / in_a_day;
            rest = after;
        }
    }
    Some(days)
}
