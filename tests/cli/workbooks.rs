//! Workbooks in, as other programs saved them, and a workbook out.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};

use crate::desk::*;
use crate::rosters::setups;
use crate::workbook_limits::with_parts;

const BOOKS: [&str; 4] = [
    "openpyxl.xlsx",
    "libreoffice.xlsx",
    "libreoffice.xls",
    "libreoffice.ods",
];
const COLUMNS: &str = "columns = { NPC = 'label', Training = 'training_value' }";

fn with(kind: &str, roster: &str) -> Desk {
    let desk = Desk::copy_of("tests/workbooks");
    desk.write("s.toml", format!("[[{kind}]]\nteachers = {{ {roster} }}"));
    desk
}

#[test]
fn a_workbook_gives_what_its_export_gives_and_the_run_repeats() {
    let export = with("training", &format!("file = 'libreoffice.csv', {COLUMNS}"));
    let wanted = setups(&export, "training");
    assert_eq!(
        Vec::from_iter(wanted.iter().map(|row| [
            &row["teacher"],
            &row["training_value"],
            &row["weight"]
        ])),
        [
            ["Ada", "11", "0.5"],
            ["Bo", "9", "1.0"],
            ["Zoë", "12", "2.0"]
        ]
    );
    for book in BOOKS {
        let desk = with(
            "training",
            &format!("file = '{book}', sheet = 'teachers', {COLUMNS}"),
        );
        desk.ok("run s.toml --exact --no-plots --out o");
        assert_eq!(
            desk.read("o/training.csv"),
            export.read("o/training.csv"),
            "{book}"
        );
        std::fs::remove_file(desk.path(book)).unwrap();
        desk.ok("run o/run.toml --no-plots --out again");
        assert_eq!(desk.read("o/training.csv"), desk.read("again/training.csv"));
    }
}

#[test]
fn a_percentage_is_what_it_shows() {
    for book in BOOKS {
        let desk = with("lessons", &format!("file = '{book}', sheet = 'Tutors'"));
        desk.ok("run s.toml --exact --no-plots --out o");
        let rows = desk.rows("o/lessons.csv");
        let read = rows.iter().map(|row| {
            [
                &row["teaching"],
                &row["teacher_level"],
                &row["teacher.Luck"],
            ]
        });
        assert_eq!(
            Vec::from_iter(read),
            [["84", "100", "7%"], ["110", "80", "1"]],
            "{book}"
        );
    }
}

#[test]
fn what_is_unsure_is_refused_by_sheet_and_cell() {
    for book in BOOKS {
        let error = if book.starts_with("openpyxl") {
            "no stored value"
        } else {
            "gives an error"
        };
        for (kind, sheet, saying) in [
            (
                "training",
                ", sheet = 'Errors'",
                ["cell C3 (Modifier)", error],
            ),
            (
                "training",
                ", sheet = 'Merged'",
                ["sheet \"Merged\", cell B2", "unmerge"],
            ),
            (
                "practice",
                ", sheet = 'Dates'",
                ["cell B2", "turned into a date"],
            ),
            (
                "training",
                ", sheet = 'Teacher'",
                ["unknown sheet", "\"Teachers\"?"],
            ),
            (
                "training",
                "",
                [
                    "\"Teachers\", \"Errors\" and \"Merged\"",
                    "sheet = \"Teachers\"",
                ],
            ),
        ] {
            let desk = with(kind, &format!("file = '{book}'{sheet}"));
            desk.write("s.toml", desk.read("s.toml").replace("teachers", "cases"));
            desk.refuses("run s.toml", &saying);
        }
    }
    with("training", "file = 'encrypted.xlsx'")
        .refuses("run s.toml", &["encrypted", "no password"]);
    with("training", "").refuses("run openpyxl.xlsx", &["is a workbook", "students = "]);
}

#[test]
fn a_far_off_cell_is_passed_over_or_named() {
    for book in ["far-off.xlsx", "far-off.ods"] {
        let desk = with("training", &format!("file = '{book}'"));
        desk.write("s.toml", desk.read("s.toml") + "\ntraining_value = 10");
        assert_eq!(setups(&desk, "training").len(), 2);
    }
    with("training", "file = 'far-off.xls'").refuses("run s.toml", &["far-off cell", "5,000,000"]);
}

#[test]
fn a_damaged_or_enormous_workbook_is_refused() {
    let desk = with(
        "training",
        &format!("file = 'b.xlsx', sheet = 'Teachers', {COLUMNS}"),
    );
    let books = desk.files("");
    for book in BOOKS.map(|book| &books[book]) {
        for length in [2, 100, book.len() / 2] {
            desk.write("b.xlsx", [&book[..length], b"\0"].concat());
            desk.refuses("run s.toml", &["b.xlsx", "damaged"]);
        }
        for at in (0..book.len()).step_by(book.len() / 12) {
            desk.write(
                "b.xlsx",
                [
                    &book[..at],
                    &[0xff; 4],
                    book.get(at + 4..).unwrap_or_default(),
                ]
                .concat(),
            );
            let ran = desk.run("run s.toml --exact --no-plots");
            assert!(
                matches!(ran.status, Some(0 | 2)) && !ran.err.contains("panicked"),
                "{}",
                ran.err
            );
        }
    }
    let with_large_styles = with_parts(&books["openpyxl.xlsx"], |name, mut bytes| {
        if name == "xl/styles.xml" {
            bytes.resize(9 << 20, b' ');
        }
        bytes
    });
    desk.write("b.xlsx", with_large_styles);
    desk.refuses("run s.toml", &["too large", "8 MiB"]);
}

#[test]
fn every_format_gives_what_its_cells_show() {
    for book in ["formats.xlsx", "formats.xlsb", "formats.xls", "formats.ods"] {
        let read = |kind: &str, sheet: &str, columns: [&str; 3]| -> Vec<String> {
            let rows = setups(&with(kind, &format!("file = '{book}'{sheet}")), kind);
            rows.iter()
                .map(|row| columns.map(|column| &*row[column]).join(" "))
                .collect()
        };
        let teachers = read("training", "", ["teacher", "training_value", "length_days"]);
        assert_eq!(teachers, ["Ada 11 21", "Bo 9 14"], "{book}");
        let tutors = read(
            "lessons",
            ", sheet = 'Tutors'",
            ["teaching", "teacher_level", "weight"],
        );
        assert_eq!(tutors, ["84 80 0.5"], "{book}");
        with("training", &format!("file = '{book}', sheet = 'Sideways'"))
            .refuses("run s.toml", &["cell C2", "several columns"]);
    }
    with("training", "file = 'xlwt.xls'").refuses("run s.toml", &["cell C2", "never calculated"]);
}

#[test]
fn the_results_workbook_has_every_table_with_its_types() {
    let desk = Desk::with(
        "[[training]]\nname = 'A name of more than thirty-one letters [1]'\nmodifier = '1..300'\ntraining_value = '1..8'\ncases = [{ label = '=1+1' }, { label = '007' }]\n[[target]]\nfigure = 'success_rate'\nmin = 0",
    );
    desk.ok("run s.toml --exact --no-plots --xlsx --out o");
    let mut book = Xlsx::new(Cursor::new(desk.files("o")["results.xlsx"].clone())).unwrap();
    let names = book.sheet_names();
    assert_eq!(names, ["A name of more than thirty-one…", "targets"]);
    let sheet = book.worksheet_range(&names[0]).unwrap();
    let rows = desk.rows("o/A name of more than thirty-one letters [1].csv");
    let heads = sheet.headers().unwrap();
    assert_eq!((sheet.height(), heads.len()), (4801, rows[0].len()));
    for (cells, row) in sheet.rows().skip(1).zip(&rows) {
        for (cell, head) in cells.iter().zip(&heads) {
            let wanted = match (row[head].as_str(), row[head].parse()) {
                ("", _) => Data::Empty,
                (text, _) if head == "label" => {
                    Data::String(text.trim_start_matches('\'').to_owned())
                }
                (_, Ok(number)) => Data::Float(number),
                (text, _) => text
                    .parse()
                    .map_or_else(|_| Data::String(text.to_owned()), Data::Bool),
            };
            assert_eq!(*cell, wanted, "{head}");
        }
    }
    desk.write(
        "back.toml",
        "[[training]]\ncases = { file = 'o/results.xlsx', sheet = 'targets', columns = { min = 'note', value = 'note', passed = 'note', is_rate = 'note', low = 'note', high = 'note', undecided = 'note' } }",
    );
    desk.ok("run back.toml --exact --no-plots --out back");
    assert_eq!(desk.rows("back/training.csv")[0]["case.min"], "0%");
}

#[test]
fn every_command_with_results_writes_a_workbook_that_fits() {
    let desk = Desk::copy_of("scenarios");
    for command in [
        "plan",
        "audit balance.toml",
        "tune balance.toml",
        "compare default rules/eternity.toml",
        "plan --scenario party.toml",
        "run campaign.toml --trials 100",
    ] {
        let folder = command.replace([' ', '/'], "");
        desk.ok(&format!("{command} --xlsx --no-plots --out {folder}"));
        let files = desk.files(&folder);
        let tables = files
            .keys()
            .filter(|name| name.ends_with(".csv") && !desk.path("cast").join(name).exists());
        assert_eq!(
            Xlsx::new(Cursor::new(&files["results.xlsx"]))
                .unwrap()
                .sheet_names()
                .len(),
            tables.count(),
            "{command}"
        );
    }
    desk.write(
        "s.toml",
        "[[training]]\nmodifier = '1..1000'\ntraining_value = '1..550'\ncommitted = [true, false]",
    );
    desk.refuses("run s.toml --xlsx --out big", &["1,100,000", "1,048,575"]);
    assert!(!desk.path("big").exists());
}
