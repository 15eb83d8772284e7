//! `tutelage sheet`, in each of its formats.

use crate::desk::*;

#[test]
fn each_form_holds_the_rules_in_force() {
    let desk = Desk::copy_of("scenarios");
    let rules =
        "--rules rules/2d10.toml --rules rules/good-manual.toml --set cost.failed_commitment=2";
    for (flags, file) in [
        ("", "output/sheet.html"),
        ("--format markdown", "output/sheet.md"),
        ("ours.CSV", "ours.CSV"),
    ] {
        let command = format!("sheet {flags} {rules}");
        says(&desk.ok(&command), &[file]);
        // The second sheet replaces the first.
        says(&desk.ok(&command), &[file]);
        says(
            &desk.read(file),
            &["good manual (house rule)", "2d10", "Infinite Horizons"],
        );
    }
    says(
        &desk.read("output/sheet.md"),
        &["| not usable | 5 | 10 | 12 |"],
    );
    let odds = format!("odds training --training-value 7 --modifier -5 {rules}");
    let chance = desk.json(&odds)["success_rate"].as_f64().unwrap();
    says(
        &desk.read("ours.CSV"),
        &[&format!("\n7,{:.0},", 100.0 * chance)],
    );
}

#[test]
fn a_sheet_replaces_only_a_sheet() {
    let desk = Desk::with("[[training]]");
    desk.refuses("sheet s.toml", &["is not a sheet"]);
    assert_eq!(desk.read("s.toml"), "[[training]]");
}
