//! Parties: their runs, downtimes and targets.

use crate::measure::{best_of_three, once};

/// A shipped scenario that finds its cast from any folder.
fn with_cast(scenario: &str) -> String {
    let project = env!("CARGO_MANIFEST_DIR").replace('\\', "/");
    scenario.replace("cast/", &format!("{project}/scenarios/cast/"))
}

pub fn party_of_four() -> String {
    with_cast(include_str!("../../scenarios/campaign.toml"))
}

/// Targets on the party of four, which has to be simulated.
pub fn party_targets() {
    let scenario = with_cast(include_str!("../../scenarios/party-balance.toml"));
    let any_saving = scenario.replace("min = 0.65", "min = 0");
    println!(
        "check, a party of four: {:.2} s",
        best_of_three(&any_saving, "check s.toml --trials 1e5")
    );

    let run = once(&scenario, "tune s.toml --no-plots --trials 1e5");
    assert_eq!(run.status, Some(0), "a chart is found within the budget");
    println!(
        "tune, a party of four, two rows to change: {:.2} s, {:.0} MiB",
        run.seconds, run.mebibytes
    );

    let out_of_reach = scenario
        .replace("min = 0.65", "min = 0.1")
        .replace("max = 0.68", "max = 0.11");
    let run = once(&out_of_reach, "tune s.toml --no-plots --budget 5");
    assert_eq!(run.status, Some(1), "no chart is found");
    println!(
        "tune, out of reach, with a budget of 5 s: {:.2} s",
        run.seconds
    );
}

pub fn campaign() {
    let party = party_of_four();
    let (five, _) = party
        .split_once("strategies = ")
        .expect("a strategy of its own");
    println!(
        "a party of four, five strategies, with plots: {:.2} s",
        best_of_three(five, "run s.toml")
    );
    // With no awards nobody ever finishes, so no trial ends early.
    let poor = five.replace("\"1d4-1\"", "0");
    let sizes = [
        ("20", "1e5", five),
        ("20", "1e6", five),
        ("20", "1e5", &poor),
        ("200", "1e5", &poor),
    ];
    for (adventures, trials, scenario) in sizes {
        let awards = if scenario == five { "" } else { ", no awards" };
        let scenario = scenario.replace("adventures = 20", &format!("adventures = {adventures}"));
        let run = once(
            &scenario,
            &format!("run s.toml --trials {trials} --threads 1 --no-plots"),
        );
        println!(
            "{adventures} adventures{awards}, {trials} trials, one thread: {:.2} s, {:.0} MiB",
            run.seconds, run.mebibytes
        );
    }
}

/// So many characters who each want some of twelve skills, and six teachers who each teach four.
pub fn party_of(characters: usize, wants_each: usize) -> String {
    let skills_from = |first: usize, count: usize| -> Vec<String> {
        (first..first + count)
            .map(|skill| format!("s{}", skill % 12))
            .collect()
    };
    let mut scenario =
        "[[campaign]]\nadventures = 30\naward = '1d4'\ndowntime = '1d6 weeks'\n".to_owned();
    for skill in 0..12 {
        let unskilled_use = ["normal", "penalty", "barred"][skill % 3];
        scenario += &format!(
            "[[campaign.skills]]\nlabel = 's{skill}'\nunskilled_use = '{unskilled_use}'\n"
        );
    }
    for number in 0..characters {
        let wants = skills_from(2 * number, wants_each);
        let knows = skills_from(2 * number + 8, 2);
        let value = 9 + number % 6;
        scenario += &format!(
            "[[campaign.party]]\nlabel = 'm{number}'\npossibilities = 6\ntraining_value = {value}\n\
             wants = {wants:?}\nknows = {knows:?}\n"
        );
    }
    for number in 0..6 {
        let teaches = skills_from(2 * number, 4);
        let value = 9 + number;
        scenario += &format!(
            "[[campaign.teachers]]\nlabel = 't{number}'\navailable = 0.5\ntraining_value = {value}\n\
             teaches = {teaches:?}\n"
        );
    }
    scenario
}

pub fn downtime() {
    for (name, scenario) in [
        ("the party of four", party_of_four()),
        ("six with eight wants each", party_of(6, 8)),
    ] {
        let timetable = once(&scenario, "downtime s.toml --length 3w");
        let run = once(&scenario, "run s.toml --no-plots");
        println!(
            "{name}: a downtime {:.2} s and {:.0} MiB, a run {:.2} s",
            timetable.seconds, timetable.mebibytes, run.seconds
        );
    }
}

/// What `--xlsx` adds where there is little to work out and much to write: a timeline of 300,000 rows.
pub fn workbook() {
    let scenario = "[[campaign]]
adventures = 50
award = '1..6'
downtime = '1w..10w'
wait_cost = '0.1..1 by 0.1'
skills = [{ label = 'a' }, { label = 'b', unskilled_use = 'barred' }]
teachers = [{ label = 'x', training_value = 10 }]
party = [{ label = 'p', wants = 'a, b' }]";
    let without = best_of_three(scenario, "run s.toml --exact --no-plots");
    let with = best_of_three(scenario, "run s.toml --exact --no-plots --xlsx");
    println!(
        "600 campaigns with --xlsx: {with:.2} s, {:.2} times as long as without",
        with / without
    );
}
