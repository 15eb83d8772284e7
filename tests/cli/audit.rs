use serde_json::Value;

use crate::desk::*;

fn row<'a>(audit: &'a Value, key: &str) -> &'a Value {
    audit["rows"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["row"] == key)
        .unwrap()
}

#[test]
fn a_rows_worth_is_the_weighted_change_where_it_applies() {
    let desk = Desk::with(
        "[[training]]\ncases = [{ teacher_adds = 1, weight = 3 }, { teacher_adds = 1, training_value = 8 }, { modifier = 40, weight = 4 }]",
    );
    let rate = |flags: &str| {
        desk.json(&format!("odds training {flags}"))["success_rate"]
            .as_f64()
            .unwrap()
    };
    let gain = |value: i32| {
        rate(&format!("--training-value {value}"))
            - rate(&format!("--training-value {value} --teacher-adds 1"))
    };
    let audit = desk.json("audit s.toml --no-plots");
    is(
        &row(&audit, "one_add")["success_rate"]["removed"],
        (3.0 * gain(10) + gain(8)) / 4.0,
    );
    is(
        &row(&audit, "one_add")["eventual_cost"]["removed"],
        -3.0 * (3.0 * gain(10) + gain(8)) / 4.0,
    );
    is(&audit["hopeless_share"], 0.5);
    says(
        &desk.ok("audit s.toml --no-plots"),
        &["No setup uses \"one distracted\""],
    );
}

#[test]
fn other_rules_give_other_findings() {
    let desk = Desk::new();
    says(
        &desk.ok("audit --no-plots"),
        &["Committing is never worse", "The bonus chart has gaps"],
    );
    says(
        &desk.ok("audit --no-plots --set chart.committed=2"),
        &["Committing is never better"],
    );
    let without_gaps = desk.ok("audit --no-plots --set dice.bonus=[-2,-1,0,1,2]");
    says(&without_gaps, &["Dead steps"]);
    assert!(!without_gaps.contains("gaps"));
}

#[test]
fn a_lever_that_helps_few_setups_is_not_called_a_real_decision() {
    // A stake of 1 turns only the rare, hard setup against committing, and a stake of 2 turns both.
    let desk = Desk::with("[[training]]\ncases = [{ weight = 9 }, { modifier = 8 }]");
    says(
        &desk.ok("audit s.toml --no-plots"),
        &["makes it a real decision. The nearest is"],
    );
}

#[test]
fn a_house_row_counts_as_a_row() {
    let desk = Desk::new();
    let audit = desk.json("audit --set chart.house.good_manual=-2");
    assert!(
        row(&audit, "house.good_manual")["success_rate"]["removed"]
            .as_f64()
            .unwrap()
            < 0.0
    );
    for plot in ["tornado-success", "tornado-cost", "by-teacher", "by-row"] {
        says(
            &svg_text(&desk.read(&format!("output/audit/audit-{plot}.svg"))),
            &["good manual"],
        );
    }
}

#[test]
fn there_must_be_training_to_audit() {
    Desk::with("[[lessons]]").refuses("audit s.toml", &["[[training]]"]);
    Desk::with("[[training]]\nlength = \"1d\"").refuses("audit s.toml", &["nothing to audit"]);
}
