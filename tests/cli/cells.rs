//! What a spreadsheet makes of the cells in the results.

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
    let desk = Desk::with("[[training]]\nteachers = 'r.csv'");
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
