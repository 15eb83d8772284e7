//! Targets on a party that has to be simulated, through `check`, `run` and `tune`; and side effects.

use serde_json::Value;

use crate::desk::*;

/// The shipped party of four over a short campaign, which is still past the solver.
fn party(targets: &str) -> Desk {
    let desk = Desk::copy_of("scenarios");
    let campaign = "trials = 1000
        [[campaign]]
        name = 'party'
        adventures = 6
        award = '1d4'
        downtime = '1d6 weeks'
        skills = 'cast/skills.csv'
        party = 'cast/party.csv'
        teachers = 'cast/teachers.csv'";
    desk.write("s.toml", format!("{campaign}\n{targets}"));
    desk
}

fn saving(bounds: &str) -> String {
    format!(
        "[[target]]
        name = 'saves'
        figure = 'total_cost'
        where = {{ strategy = 'best-habit' }}
        against = {{ where = {{ strategy = 'self-taught' }} }}
        {bounds}\n"
    )
}

fn field(object: &Value, name: &str) -> f64 {
    object[name].as_f64().unwrap()
}

fn saving_with(flags: &str) -> Value {
    party(&saving("max = 1")).json(&format!("check s.toml {flags}"))["targets"][0].clone()
}

#[test]
fn a_simulated_target_has_the_figures_of_the_run_and_an_interval() {
    let desk = party(&saving("max = 1"));
    let printed = desk.ok("run s.toml --trials 200 --seed 5 --no-plots --out o");
    says(
        &printed,
        &[
            "95% interval of a simulated value, from 200 trials",
            "The target is met.",
        ],
    );
    let rows = desk.rows("o/party.csv");
    let habits = rows.iter().filter(|row| row["strategy"] != "look-ahead");
    let costs: Vec<f64> = habits.map(|row| number(row, "total_cost")).collect();
    let least = costs.iter().copied().fold(f64::INFINITY, f64::min);

    let checked = saving_with("--trials 200 --seed 5");
    is(&checked["value"], least / costs[0]);
    assert!(field(&checked, "low") < field(&checked, "value"));
    assert!(field(&checked, "value") < field(&checked, "high"));
    let written = &desk.rows("o/targets.csv")[0];
    is(&checked["low"], number(written, "low"));
    is(&checked["high"], number(written, "high"));
    assert_eq!(written["undecided"], "false");
}

#[test]
fn a_bound_inside_the_interval_is_undecided_and_no_pass() {
    let desk = party(&saving(&format!("max = {}", saving_with("")["value"])));
    let checked = desk.json_exiting(1, "check s.toml");
    assert_eq!(checked["targets"][0]["undecided"], true);
    assert_eq!(checked["targets"][0]["passed"], false);
    says(
        &desk.exits(1, "check s.toml"),
        &["UNDECIDED", "1 of 1 target undecided"],
    );
}

#[test]
fn a_target_may_subtract_the_same_party_with_other_values() {
    let target = "[[target]]
        figure = 'adventures_waited'
        where = { strategy = 'best-habit' }
        minus = { award = '1d4+1' }
        min = 0";
    let checked = party(target).json("check s.toml");
    assert!(field(&checked["targets"][0], "low") > 1.0);
}
