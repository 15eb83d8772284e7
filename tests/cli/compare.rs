use crate::desk::*;

#[test]
fn rules_compared_with_themselves_differ_by_exactly_0() {
    let desk = Desk::copy_of("scenarios");
    says(
        &desk.ok("compare rules/eternity.toml rules/eternity.toml --out o"),
        &["A and B are the same"],
    );
    for study in ["training", "practice", "lessons"] {
        let rows = desk.rows(&format!("o/compare-{study}.csv"));
        let differences: Vec<&String> = rows
            .iter()
            .flatten()
            .filter(|(head, cell)| head.ends_with("_difference") && !cell.is_empty())
            .map(|(_, cell)| cell)
            .collect();
        assert!(
            differences.len() >= rows.len()
                && differences.iter().all(|cell| cell.parse() == Ok(0.0))
        );
    }
}

#[test]
fn each_setup_stands_beside_itself_and_the_scenarios_own_rules_are_set_aside() {
    let desk = Desk::with(
        "rules = { chart.base = 30 }\n[[training]]\ncommitted = [true, false]\ntraining_value = [8, 10]\n[[lessons]]\nteaching = [80, 90]",
    );
    desk.write(
        "b.toml",
        "chart.committed = 0\npercentile.minimum_teaching = 85",
    );
    let compared = desk.json("compare default b.toml --scenario s.toml");
    let rows = desk.rows("output/s/compare/compare-training.csv");
    assert_eq!(
        [&rows[0]["difficulty_a"], &rows[0]["difficulty_b"]],
        ["5", "8"]
    );
    let differences: Vec<f64> = rows
        .iter()
        .map(|row| number(row, "success_rate_difference"))
        .collect();
    assert!(
        close(
            differences[0],
            number(&rows[2], "success_rate_a") - number(&rows[0], "success_rate_a")
        ) && differences[2..] == [0.0, 0.0]
    );
    is(
        &compared["studies"][0]["means"]["success_rate"]["difference"],
        differences.iter().sum::<f64>() / 4.0,
    );
    assert!(
        compared["studies"][0]["losses"][0]["setup"]
            .as_str()
            .unwrap()
            .starts_with("committed")
    );
    says(
        &desk.ok("compare default b.toml --scenario s.toml"),
        &["from ok to teacher-unqualified in 1 setup"],
    );
    assert_eq!(compared["studies"][1]["status_changes"], 1);
    says(
        &svg_text(&desk.read("output/s/compare/compare-training-success-rate-heatmap.svg")),
        &["Change in chance of success", "-10"],
    );
}

#[test]
fn a_house_row_on_one_side_is_worth_0_on_the_other() {
    let desk = Desk::copy_of("scenarios");
    says(
        &desk.ok("compare default rules/good-manual.toml --no-plots"),
        &["chart.house.good_manual is added, at -2", "Nobody loses"],
    );
}

#[test]
fn a_swept_rule_cannot_be_compared() {
    let desk = Desk::with("[[training]]\nchart.base = [7, 8]");
    desk.write("b.toml", "chart.base = 9");
    desk.refuses(
        "compare default b.toml --scenario s.toml",
        &["chart.base is swept", "compared"],
    );
}

#[test]
fn a_changed_list_is_told_by_its_entries() {
    let desk = Desk::with("[[training]]");
    desk.write("a.toml", "time.values = [[7, 29], [10, 30], [17, 31]]");
    desk.write("b.toml", "time.values = [[7, 29], [12, 30], [17, 32]]");
    says(
        &desk.ok("compare a.toml b.toml --scenario s.toml --no-plots"),
        &["30 lasts to 12 days in place of 10 and up to 17 days: 31 becomes 32"],
    );
}

#[test]
fn a_changed_bonus_chart_is_a_table() {
    let desk = Desk::with("[[training]]");
    desk.write("a.toml", "dice.bonus = [-2, -2, 0, 1]");
    desk.write("b.toml", "dice.bonus = [-3, -3, 0, 2, 2, 3]");
    let said = desk.ok("compare a.toml b.toml --scenario s.toml --no-plots");
    says(
        &said,
        &[
            "the bonus chart (dice.bonus) changes.",
            "Changes in the bonus chart die total A B",
            // Past its list A gives +2, so a total of 5 does not change.
            "- 1 to 2 -2 -3 4 +1 +2 6 +2 +3 ",
        ],
    );
    desk.ok("run s.toml --rules b.toml --exact --out o");
    says(&desk.read("o/report.html"), &["Changes in the bonus chart"]);
}

#[test]
fn a_setup_with_no_cost_is_ranked_by_its_chance() {
    let said = Desk::copy_of("tests/cases")
        .ok("compare default harder-evenings.toml --scenario two-methods.toml --no-plots");
    says(&said, &["6 setups lose", "evenings, from 55% to 34%"]);
    assert!(!said.contains("Nobody loses"));
}

#[test]
fn being_shut_out_is_a_loss_and_being_let_in_a_gain() {
    let desk = Desk::copy_of("tests/cases");
    desk.write(
        "s.toml",
        std::fs::read(in_project("scenarios/balance.toml")).unwrap(),
    );
    let compare = |sides| desk.ok(&format!("compare {sides} --scenario s.toml --no-plots"));
    says(
        &compare("default longer-minimum.toml"),
        &["972 setups lose by being shut out"],
    );
    says(
        &compare("longer-minimum.toml default"),
        &["972 setups gain by being let in"],
    );
}
