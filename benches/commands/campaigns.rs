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
