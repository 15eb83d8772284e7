//! Past a limit, the answer is a refusal that names it and the size asked for.

use crate::desk::*;

#[test]
fn a_scenario_past_a_limit_is_refused() {
    for (lines, saying) in [
        (
            "[[training]]\ntraining_value = \"1..1000\"\nmodifier = \"1..1000\"\nattempts = \"1..6\"",
            ["6,000,000", "5,000,000"],
        ),
        (
            "trials = 2e13\n[[training]]",
            ["20,000,000,000,000", "10,000,000,000,000"],
        ),
        (
            "trials = 1e13\n[[training]]\nmodifier = \"1..101\"",
            ["1,010,000,000,000,000", "1,000,000,000,000,000"],
        ),
        (
            "[[training]]\nmodifier = -1001",
            ["-1001", "-1,000 to 1,000"],
        ),
        (
            "[[training]]\nmodifier = \"1..9999999999999\"",
            ["9999999999999", "1,000"],
        ),
        ("[[training]]\nlength = \"101y\"", ["36,865", "100 years"]),
        ("[[training]]\nattempts = 1001", ["1001", "1,000"]),
        ("[[lessons]]\nwithin = 1_000_001", ["1000001", "1,000,000"]),
        (
            "rules = { dice.sides = 101 }\n[[training]]",
            ["101", "2 to 100"],
        ),
        (
            "rules = { percentile.sides = 1 }\n[[training]]",
            ["percentile.sides", "2 to 100"],
        ),
        (
            "precision = 1e-9\n[[training]]",
            ["too fine", "10,000,000,000,000"],
        ),
    ] {
        let desk = Desk::with(lines);
        desk.refuses("run s.toml", &saying);
        assert!(!desk.path("output").exists());
    }
}

#[test]
fn a_file_past_64_mib_is_refused_unread() {
    let desk = Desk::new();
    std::fs::File::create(desk.path("s.toml"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    desk.refuses("run s.toml", &["67,108,865", "64 MiB"]);
}

#[test]
fn deeply_nested_toml_is_refused() {
    for (open, close) in [("[", "]"), ("{a=", "}")] {
        Desk::with(&format!(
            "x = {}1{}",
            open.repeat(100_000),
            close.repeat(100_000)
        ))
        .refuses("run s.toml", &["nest"]);
    }
    Desk::with(&format!("{}b = 1", "a.".repeat(100_000))).refuses("run s.toml", &["nest"]);
    let both = format!(
        "{}1{}",
        format!("{{{}b=", "a.".repeat(49)).repeat(50),
        "}".repeat(50)
    );
    Desk::with(&format!("x = {both}")).refuses("run s.toml", &["nested too deeply", "80"]);
    Desk::new().refuses(
        &format!("rules --set dice.bonus=[{both}]"),
        &["nested too deeply"],
    );
}

#[test]
fn a_plan_or_a_planner_past_its_limit_is_refused() {
    let desk = Desk::with("[[training]]\nattempts = [1, 1000]");
    desk.refuses(
        "plan --downtime 10y --attempts 1000",
        &["3,650,000", "1,000,000"],
    );
    desk.refuses(
        "plan --downtime 10y --scenario s.toml",
        &["3,650,000", "1,000,000"],
    );
    desk.refuses(
        "planner --set chart.per_time_value=-1000",
        &["planner page", "1,000"],
    );
}
