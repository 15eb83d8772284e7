//! Lengths as role-players write them, in every place that takes one.

use crate::desk::*;

const TEN_DAYS: [&str; 4] = [
    "1 week 3 days",
    "1w3d",
    "1 week and 3 days",
    "1 week, 3 days",
];

/// The `length_days` column of the training study in `s.toml`.
fn lengths_run(desk: &Desk) -> Vec<String> {
    desk.ok("run s.toml --trials 10 --out out");
    let rows = desk.rows("out/training.csv");
    rows.iter().map(|row| row["length_days"].clone()).collect()
}

#[test]
fn a_key_takes_sums_words_and_ranges_of_them() {
    let desk = Desk::with(
        r#"[[training]]
        plots = []
        length = ["1 week, 3 days", "half a month", "1½ weeks", "a fortnight..2 fortnights"]"#,
    );
    assert_eq!(lengths_run(&desk), ["10", "15", "11", "14", "28"]);
}

#[test]
fn a_roster_cell_takes_them() {
    let desk = Desk::with("[[training]]\nplots = []\ncases = \"cases.csv\"");
    desk.write(
        "cases.csv",
        "label,length\nA,\"1 week, 3 days\"\nB,a week\nC,two weeks\n",
    );
    assert_eq!(lengths_run(&desk), ["10", "7", "14"]);

    desk.write("cases.csv", "label,length\nA,72:00\n");
    desk.refuses("run s.toml", &["cases.csv:2", "\"3 days\"", "\"9 days\""]);
}

#[test]
fn a_flag_takes_them() {
    let desk = Desk::new();
    let expected = desk.ok("odds training --length 10d");
    for length in TEN_DAYS {
        let length = length.replace(' ', "~");
        assert_eq!(
            desk.ok(&format!("odds training --length {length}")),
            expected
        );
    }
    assert_eq!(
        desk.ok("plan --downtime a~fortnight"),
        desk.ok("plan --downtime 14d")
    );
    desk.refuses(
        "odds training --length 72~hours",
        &["\"3 days\"", "\"9 days\""],
    );
}
