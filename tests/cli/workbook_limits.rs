//! A small workbook that would unpack to gigabytes is refused by its limit, before the memory is spent.

use std::io::{Cursor, Read, Write};
use std::process::Command;

use crate::desk::*;

/// Each of these files would take over twice as much if it were read whole.
const MOST_KIB: u64 = 1 << 20;
const MOST_SECONDS: u64 = 300;
const LONG: usize = 8000;
const CELLS: usize = 300_000;

/// A zipped workbook with some of its parts changed.
pub fn with_parts(book: &[u8], change: impl Fn(&str, Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(Cursor::new(book)).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for index in 0..old.len() {
        let mut part = old.by_index(index).unwrap();
        let name = String::from_utf8(part.name_raw().to_vec()).unwrap();
        let mut bytes = Vec::new();
        part.read_to_end(&mut bytes).unwrap();
        new.start_file(&name, stored).unwrap();
        new.write_all(&change(&name, bytes)).unwrap();
    }
    new.finish().unwrap().into_inner()
}

fn with_text(book: &str, change: impl Fn(&str, String) -> String) -> Vec<u8> {
    let book = std::fs::read(in_project("tests/workbooks").join(book)).unwrap();
    with_parts(&book, |name, bytes| match String::from_utf8(bytes) {
        Ok(text) => change(name, text).into_bytes(),
        Err(binary) => binary.into_bytes(),
    })
}

/// Runs on one of a workbook's sheets, under a cap on memory and on processor time where there are such.
fn run_capped(book: &[u8], sheet: &str) -> Ran {
    let desk = Desk::with(&format!(
        "[[training]]\nteachers = {{ file = 'book'{sheet} }}"
    ));
    desk.write("book", book);
    let arguments = "run s.toml --exact --no-plots --threads 1";
    if !cfg!(target_os = "linux") {
        return desk.run(arguments);
    }
    let capped = format!("ulimit -d {MOST_KIB}; ulimit -t {MOST_SECONDS}; exec \"$0\" {arguments}");
    let mut command = Command::new("sh");
    command.args(["-c", &capped, env!("CARGO_BIN_EXE_tutelage")]);
    let output = command.current_dir(desk.path("")).output().unwrap();
    Ran {
        status: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The sheet "Loot" is enormous, and "Teachers" is as it was.
#[track_caller]
fn only_the_enormous_sheet_is_refused(book: &[u8]) {
    let ran = run_capped(book, ", sheet = 'Loot'");
    assert_eq!(ran.status, Some(2), "{}", ran.err);
    says(&ran.err, &["too large", "64 MiB"]);
    let ran = run_capped(book, "");
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    says(&ran.out, &["Ada"]);
}

#[test]
fn an_ods_row_that_repeats() {
    for text in ["&amp;".repeat(LONG), "<text:s text:c='30000'/>x".to_owned()] {
        let row = format!(
            "<table:table-row table:number-rows-repeated='50000'><table:table-cell \
             table:number-columns-repeated='50' office:value-type='string'><text:p>{text}</text:p>\
             </table:table-cell></table:table-row><table:table-row"
        );
        let book = with_text("formats.ods", |_, xml| {
            xml.replacen("<table:table-row", &row, 1)
        });
        only_the_enormous_sheet_is_refused(&book);
    }
}

#[test]
fn xlsx_cells_that_share_one_long_text() {
    let row = format!("<row>{}</row>", "<c t='s'><v>0</v></c>".repeat(100));
    let book = with_text("formats.xlsx", |name, xml| match name {
        "xl/sharedStrings.xml" => xml.replacen(
            "</t></si>",
            &format!("{}</t></si>", " ".repeat(4 * LONG)),
            1,
        ),
        "xl/worksheets/sheet1.xml" => xml.replace(
            "</sheetData>",
            &format!("{}</sheetData>", row.repeat(CELLS / 400)),
        ),
        _ => xml,
    });
    let ran = run_capped(&book, ", sheet = 'Loot'");
    assert_eq!(ran.status, Some(2), "{}", ran.err);
    says(&ran.err, &["too large", "64 MiB"]);
    assert_eq!(run_capped(&book, "").status, Some(0));
}

#[test]
fn an_xlsx_sheet_that_says_it_is_too_large_is_never_unpacked() {
    let mut book = with_text("formats.xlsx", |_, xml| xml);
    // The list of parts comes last. An entry there has its size 22 bytes before its name.
    let name = b"xl/worksheets/sheet1.xml";
    let entry = book
        .windows(name.len())
        .rposition(|bytes| bytes == name)
        .unwrap();
    book[entry - 22..entry - 18].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    only_the_enormous_sheet_is_refused(&book);
}

#[test]
fn xlsb_cells_that_share_one_long_text() {
    const END_OF_CELLS: [u8; 3] = [0x92, 0x01, 0x00];
    let book = std::fs::read(in_project("tests/workbooks/formats.xlsb")).unwrap();
    let book = with_parts(&book, |name, mut bytes| {
        if name == "xl/sharedStrings.bin" {
            // After the record that opens the table, its first text, "Name", gets trailing spaces.
            let text: Vec<u16> = format!("Name{}", " ".repeat(LONG)).encode_utf16().collect();
            let length = 5 + 2 * text.len();
            let mut record = vec![0x13, length as u8 | 0x80, (length >> 7) as u8, 0];
            record.extend((text.len() as u32).to_le_bytes());
            record.extend(text.iter().flat_map(|letter| letter.to_le_bytes()));
            bytes.splice(11..11 + 15, record);
        } else if name == "xl/worksheets/sheet1.bin" {
            let end = bytes
                .windows(3)
                .position(|bytes| bytes == END_OF_CELLS)
                .unwrap();
            let mut cells = Vec::new();
            for row in 2..CELLS as u32 {
                cells.extend([0x00, 4].into_iter().chain(row.to_le_bytes()));
                cells.extend([0x07, 12].into_iter().chain([0; 12]));
            }
            bytes.splice(end..end, cells);
        }
        bytes
    });
    only_the_enormous_sheet_is_refused(&book);
}

#[test]
fn xls_cells_that_share_one_long_text() {
    let record = |kind: u16, data: &[&[u8]]| {
        let data = data.concat();
        [
            &kind.to_le_bytes()[..],
            &(data.len() as u16).to_le_bytes(),
            &data,
        ]
        .concat()
    };
    let beginning = |kind: u8| record(0x809, &[&[0, 6, kind, 0], &[0; 12]]);
    let end = record(0x0a, &[]);
    let text = |text: &str| {
        [
            &(text.len() as u16).to_le_bytes()[..],
            &[0],
            text.as_bytes(),
        ]
        .concat()
    };
    let cell = |row: usize, column: u16, text: u32| {
        record(
            0xfd,
            &[
                &(row as u16).to_le_bytes(),
                &column.to_le_bytes(),
                &[0, 0],
                &text.to_le_bytes(),
            ],
        )
    };
    let texts = [&"x".repeat(LONG), "Name", "Training value", "Ada", "11"]
        .map(text)
        .concat();
    let roster = [
        beginning(0x10),
        cell(0, 0, 1),
        cell(0, 1, 2),
        cell(1, 0, 3),
        cell(1, 1, 4),
        cell(2, 0, 3),
        cell(2, 1, 4),
        end.clone(),
    ]
    .concat();
    let mut loot = beginning(0x10);
    for number in 0..CELLS {
        loot.extend(cell(number / 10, (number % 10) as u16, 0));
    }
    loot.extend(&end);
    let globals = |start: usize| {
        let entry = |start: usize, name: &str| {
            record(
                0x85,
                &[
                    &(start as u32).to_le_bytes(),
                    &[0, 0, name.len() as u8, 0],
                    name.as_bytes(),
                ],
            )
        };
        let table = record(0xfc, &[&5_u32.to_le_bytes(), &5_u32.to_le_bytes(), &texts]);
        [
            beginning(5),
            entry(start, "NPCs"),
            entry(start + roster.len(), "Loot"),
            table,
            end.clone(),
        ]
        .concat()
    };
    let stream = [globals(globals(0).len()), roster.clone(), loot].concat();
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook")
        .unwrap()
        .write_all(&stream)
        .unwrap();
    file.flush().unwrap();
    only_the_enormous_sheet_is_refused(&file.into_inner().into_inner());
}
