//! `audit` on campaigns, held against `run` with each row set to 0.

use serde_json::Value;

use crate::desk::*;

const SOLDIER: &str = "[[campaign]]
    name = 'c'
    adventures = 3
    award = 2
    downtime = '2w'
    attempts = 2
    skills = [{ label = 'medicine', unskilled_use = 'barred' }]
    party = [{ label = 'soldier', wants = 'medicine', possibilities = 6 }]
    teachers = [{ label = 'surgeon', training_value = 9, teacher_distracted = true }]
";

fn audit(desk: &Desk, flags: &str) -> Value {
    desk.json(&format!("audit s.toml --no-plots --out audit {flags}"))["campaigns"][0].clone()
}

fn row<'a>(campaign: &'a Value, key: &str) -> &'a Value {
    let mut rows = campaign["rows"].as_array().unwrap().iter();
    rows.find(|row| row["row"] == key).unwrap()
}

/// The cheapest habit of a run with one setup, and its total cost in the `column`.
fn best_habit(desk: &Desk, flags: &str, column: &str) -> (String, f64) {
    desk.ok(&format!("run s.toml --no-plots --out run {flags}"));
    let mut habits = desk.rows("run/c.csv");
    habits.retain(|row| row["strategy"] != "look-ahead");
    let costs = habits
        .iter()
        .map(|row| (row["strategy"].clone(), number(row, column)));
    costs.min_by(|(_, a), (_, b)| a.total_cmp(b)).unwrap()
}

#[test]
fn a_row_is_worth_what_the_best_habit_pays_without_it() {
    let desk = Desk::with(&format!("rules.chart.per_failure = 1\n{SOLDIER}"));
    let campaign = audit(&desk, "");
    let (habit, cost) = best_habit(&desk, "--exact", "total_cost_exact");
    is(&campaign["total_cost"], cost);
    assert_eq!(campaign["trials"], 0);

    let mut habit_changes = 0;
    for row in campaign["rows"].as_array().unwrap() {
        let key = row["row"].as_str().unwrap();
        let (_, new_cost) = best_habit(
            &desk,
            &format!("--exact --set chart.{key}=0"),
            "total_cost_exact",
        );
        for field in ["difference", "low", "high"] {
            is(&row[field], new_cost - cost);
        }
        // A habit that only comes to tie with the best is no change.
        let costs = desk.rows("run/c.csv");
        let old_best = costs.iter().find(|row| row["strategy"] == habit).unwrap();
        let is_beaten = !close(number(old_best, "total_cost_exact"), new_cost);
        assert_eq!(row["habit_changes"], is_beaten, "{key}");
        habit_changes += usize::from(is_beaten);
    }
    assert!(habit_changes > 0);
    assert_eq!(row(&campaign, "per_failure")["value"], 1);
    assert_eq!(row(&campaign, "both_foreign")["difference"], 0.0);
}

#[test]
fn a_sweep_gives_the_mean_of_its_setups_and_a_swept_row_is_removed_too() {
    let with = |value: &str| {
        let desk = Desk::with(&format!("{SOLDIER}chart.one_distracted = {value}"));
        row(&audit(&desk, ""), "one_distracted").clone()
    };
    let mild = with("1")["difference"].as_f64().unwrap();
    let harsh = with("6")["difference"].as_f64().unwrap();
    assert!(harsh < mild && mild < 0.0);
    let swept = with("[1, 6]");
    is(&swept["difference"], (mild + harsh) / 2.0);
    assert_eq!(swept["value"], Value::Null);
}

#[test]
fn a_party_past_the_solver_is_simulated_on_the_luck_of_a_run() {
    let desk = Desk::with(&crate::compare_scenarios::party_with("", "", ""));
    let flags = "--trials 40 --seed 3";
    let campaign = audit(&desk, flags);
    assert_eq!(campaign["trials"], 40);
    let (_, cost) = best_habit(&desk, flags, "total_cost");
    let (_, new_cost) = best_habit(&desk, &format!("{flags} --set chart.base=0"), "total_cost");
    let base = row(&campaign, "base");
    is(&base["difference"], new_cost - cost);
    let [low, high] = ["low", "high"].map(|end| base[end].as_f64().unwrap());
    assert!(low < new_cost - cost && new_cost - cost < high, "{base}");
    let surer = audit(&desk, "--trials 1000");
    assert!(row(&surer, "base")["high"].as_f64().unwrap() < 0.0);

    // No session meets this row, which is known without a trial.
    for field in ["difference", "low", "high"] {
        assert_eq!(row(&campaign, "both_foreign")[field], 0.0);
    }
}

#[test]
fn the_text_the_file_and_the_plot_tell_it_beside_the_single_sessions() {
    let desk = Desk::with(&format!("{SOLDIER}[[training]]"));
    let text = desk.ok("audit s.toml --out o");
    says(
        &text,
        &[
            "Overall:",
            "c: The best habit's total cost is",
            "The strongest condition is",
            "No session of this party ever has",
            "best habit's total cost, exact",
        ],
    );
    let rows = desk.rows("o/audit-campaigns.csv");
    let campaign = audit(&desk, "");
    assert_eq!(rows.len(), campaign["rows"].as_array().unwrap().len());
    for line in &rows {
        is(
            &row(&campaign, &line["row"])["difference"],
            number(line, "difference"),
        );
    }
    says(
        &svg_text(&desk.read("o/audit-campaign-c.svg")),
        &["not usable unskilled"],
    );
}

#[test]
fn noise_does_not_pick_the_strongest_condition() {
    let text = Desk::copy_of("scenarios").ok("audit campaign.toml --trials 300 --no-plots");
    says(
        &text,
        &["The trials cannot tell it from \"not usable unskilled\""],
    );
}
