//! `init`, `rules`, `completions` and `planner`. The planner's page is tried in `tests/browser`.

use crate::desk::*;

#[test]
fn init_writes_a_scenario_that_runs_and_never_overwrites() {
    let desk = Desk::new();
    desk.ok("init campaign");
    desk.ok("run campaign/scenario.toml --trials 100 --no-plots");
    desk.write("campaign/scenario.toml", "mine");
    desk.refuses("init campaign", &["already exists"]);
    assert_eq!(desk.read("campaign/scenario.toml"), "mine");
}

#[test]
fn the_printed_rules_read_back_as_themselves() {
    let desk = Desk::new();
    let printed = desk
        .run("rules --set chart.committed=-2 --set chart.house.manual=-1")
        .out;
    says(
        &printed,
        &["committed = -2", "manual = -1", "# The student agrees"],
    );
    desk.write("r.toml", &printed);
    assert_eq!(desk.run("rules --rules r.toml").out, printed);
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    for command in ["rules", "completions bash", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Desk::new()
            .command(command)
            .stdout(writer)
            .output()
            .unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{command}: {output:?}"
        );
    }
}

#[test]
fn completions_know_the_keys() {
    says(
        &Desk::new().ok("completions zsh"),
        &["--teacher-adds", "ord-unskilled"],
    );
}

#[test]
fn the_planner_replaces_only_a_planner() {
    let desk = Desk::with("[[training]]");
    desk.ok("planner");
    desk.ok("planner --set chart.house.good_manual=-2");
    says(&desk.read("output/planner.html"), &["house.good_manual"]);
    desk.refuses("planner s.toml", &["not a planner page"]);
    assert_eq!(desk.read("s.toml"), "[[training]]");
}
