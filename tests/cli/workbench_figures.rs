//! The workbench's live answers: all that the commands say, as it is ready.

use serde_json::{Value, json};

use crate::bench::*;
use crate::desk::*;

const EVERY_KIND: &str = "trials = 2000
[[practice]]
per_week = 20
[[routine]]
[[campaign]]
adventures = 3
award = '1d4'
downtime = '1d3 weeks'
skills = [{ label = 'stealth' }]
party = [{ label = 'soldier', wants = 'stealth' }]
teachers = [{ label = 'sergeant' }]
[[target]]
study = 'routine'
figure = 'weeks'
max = 40
[[target]]
study = 'campaign'
figure = 'total_cost'
where.strategy = 'thorough'
max = 9";

/// A page's words, without its tags.
fn words_in(html: &Value) -> String {
    let pieces = html.as_str().unwrap().split('<');
    let texts = pieces.map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    let text = Vec::from_iter(texts)
        .join(" ")
        .replace("&#x27;", "'")
        .replace("&quot;", "\"");
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn weeks_routines_and_campaigns_come_as_they_are_ready_and_as_the_commands_give_them() {
    let desk = Desk::with(EVERY_KIND);
    let bench = Bench::on(&desk, "s.toml");
    bench.change(set("rules", "chart.base", "10", "one"));
    let (parts, ending) = bench.live("figures");
    assert_eq!(ending["state"], "done");
    let kinds: Vec<&Value> = parts.iter().map(|part| &part["kind"]).collect();
    assert_eq!(
        json!(kinds),
        json!([
            "remarks", "targets", "study", "study", "campaign", "targets", "campaign"
        ])
    );
    assert_eq!(parts[1]["waiting"], 1);
    says(&words_in(&parts[2]["table"]), &["mean weeks 20"]);
    let checked = desk.json("check s.toml --set chart.base=10");
    assert_eq!(parts[5]["json"], checked["targets"]);

    let run = desk.ok("run s.toml --set chart.base=10 --no-plots --out o");
    says(&run, &[parts[3]["answer"].as_str().unwrap()]);
    let cost = checked["targets"][1]["value"].as_f64().unwrap();
    says(
        &words_in(&parts[4]["table"]),
        &["habit start now", &format!("{cost:.2} (+")],
    );
    let campaign = words_in(&parts[6]["text"]);
    let (_, finding) = campaign.split_once("Which strategy: ").unwrap();
    says(&run, &[&finding[..150]]);

    let advice = words_in(&bench.live("advice").0[0]["text"]);
    let planned = desk.ok("plan --scenario s.toml --set chart.base=10 --out p");
    says(&planned.replace("- ", ""), &[&advice[..250]]);
}

#[test]
fn slow_figures_hold_up_nothing_and_end_at_a_change_or_a_stop() {
    let desk = Desk::with(&EVERY_KIND.replace("trials = 2000", "trials = 1e11"));
    let bench = Bench::on(&desk, "s.toml");
    let ask = |asking: Value| bench.post("figures", asking);
    let working = wait_for(|| {
        let answer = ask(json!({ "asker": "a" }));
        let status = &answer["status"];
        (status["doing"] == "Playing the campaigns" && status["share"].as_f64() > Some(0.0))
            .then_some(answer)
    });
    assert_eq!(working["parts"].as_array().unwrap().len(), 4);
    assert_eq!(
        ask(json!({ "asker": "a", "stop": true }))["status"]["state"],
        "stopped"
    );
    assert_eq!(
        ask(json!({ "asker": "a", "restart": true }))["status"]["state"],
        "working"
    );
    bench.change(set("scenario", "trials", "100", "one"));
    assert_eq!(bench.live("figures").1["state"], "done");
}
