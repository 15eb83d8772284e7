//! What a spreadsheet makes of the cells in the results.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};

use crate::desk::*;

const NUMBERS: [&str; 11] = [
    "-2", "+3", "-1.5", "-20%", "-1,5", "+.5", "-20 %", "-1,000.5", "-1e3", "+2.5E-07", "-0",
];
const FORMULAS: [&str; 14] = [
    "=2", "@2", "-2+3", "+1-1", "--2", "-A1", "-E1", "-1e", "-1e3+1", "-2%+1", "-inf", "-1d6",
    "-2*3", "－2",
];

/// Runs a roster with each text as a label and as a note, and checks that both come out after `prefix`.
fn assert_written_after(prefix: &str, texts: &[&str]) {
    let desk = Desk::with("[[training]]\ntraining_value = 10\nteachers = 'r.csv'");
    let mut roster = "name,modifier,Remark\n".to_owned();
    for text in texts {
        roster += &format!("\"{text}\",1,\"{text}\"\n");
    }
    desk.write("r.csv", roster);
    for (style, separator) in [("standard", b','), ("excel", b','), ("excel-eu", b';')] {
        desk.ok(&format!(
            "run s.toml --exact --no-plots --csv-style {style} --out {style}"
        ));
        let file = desk.read(&format!("{style}/training.csv"));
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .from_reader(file.as_bytes());
        let rows: Vec<Row> = reader.deserialize().map(Result::unwrap).collect();
        assert_eq!(rows.len(), texts.len());
        for (row, text) in rows.iter().zip(texts) {
            let wanted = format!("{prefix}{text}");
            assert_eq!(row["teacher"], wanted, "{style}");
            assert_eq!(row["teacher.Remark"], wanted, "{style}");
        }
    }
}

#[test]
fn a_label_or_note_that_is_only_a_number_has_no_apostrophe() {
    assert_written_after("", &NUMBERS);
}

#[test]
fn a_formula_that_starts_like_a_number_is_still_guarded() {
    assert_written_after("'", &FORMULAS);
}

/// The format codes that the numbers on a workbook's first sheet have, each with those numbers.
fn numbers_by_format(workbook: &[u8]) -> BTreeMap<String, Vec<f64>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut read = |name: &str| {
        let mut text = String::new();
        let mut part = archive.by_name(name).unwrap();
        part.read_to_string(&mut text).unwrap();
        text
    };
    let styles = read("xl/styles.xml");
    let styles = roxmltree::Document::parse(&styles).unwrap();
    let sheet = read("xl/worksheets/sheet1.xml");
    let sheet = roxmltree::Document::parse(&sheet).unwrap();

    // Excel has this one built in.
    let mut codes = BTreeMap::from([("10", "0.00%")]);
    for node in styles.descendants() {
        if let Some(code) = node.attribute("formatCode") {
            codes.insert(node.attribute("numFmtId").unwrap(), code);
        }
    }
    let cell_styles = styles.descendants().find(|n| n.has_tag_name("cellXfs"));
    let format_ids: Vec<&str> = cell_styles
        .unwrap()
        .children()
        .filter_map(|style| style.attribute("numFmtId"))
        .collect();

    let mut numbers: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    for cell in sheet.descendants().filter(|node| node.has_tag_name("c")) {
        let style: usize = cell.attribute("s").unwrap_or("0").parse().unwrap();
        if let Some(&code) = codes.get(format_ids[style]) {
            let value = cell.first_child().unwrap().text().unwrap().parse().unwrap();
            numbers.entry(code.to_owned()).or_default().push(value);
        }
    }
    numbers
}

#[test]
fn a_rate_near_zero_or_one_has_a_format_that_libreoffice_takes() {
    let desk = Desk::with("[[lessons]]\nwithin = '1..400'");
    desk.ok("run s.toml --exact --no-plots --xlsx --out o");
    let numbers = numbers_by_format(&desk.files("o")["results.xlsx"]);

    // LibreOffice was seen to take each of these. It refuses `0.0E+00%`.
    let taken = ["0.00%", "0.00########%", "0.0E+00", "\">99.999999999%\""];
    let used: BTreeSet<&str> = numbers.keys().map(String::as_str).collect();
    assert_eq!(used, BTreeSet::from(taken));
    for (code, last_place) in [("0.00%", 1e-4), ("0.00########%", 1e-12)] {
        for &rate in &numbers[code] {
            let gap = rate.min(1.0 - rate);
            assert!(gap == 0.0 || gap >= last_place / 2.0, "{rate} as {code}");
        }
    }
    assert!(numbers["0.0E+00"].iter().all(|&rate| rate < 1e-9));
    assert!(numbers[taken[3]].iter().all(|&rate| rate > 0.99999999999));
}
