//! Every superlative and every "nobody", worked out again from the CSV files.
//!
//! The studies are larger than any table, plot or batch, learn by both methods, and hold setups
//! that the rules forbid.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::desk::*;

const CASES: &str = r#"cases = [
  { label = "paying", length = "2w" },
  { label = "barred", unskilled_use = "barred", student_distracted = true, weight = 2 },
  { label = "evenings", method = "time", length = "3mo", hours_per_day = 3 },
  { label = "hasty", length = "5d" },
  { label = "poor", possibilities = 3, student_foreign = FOREIGN },
]"#;

prop_compose! {
    fn any_town()(
        teachers in vec((9..13, any::<bool>(), 0..4), 31..40),
        (odd_one, odd_value) in (0..31_usize, 2..24),
        (lowest, foreign) in (-4..3, any::<bool>()),
        step in prop_oneof![Just(1), Just(2)],
    ) -> String {
        let teacher = |(index, &(value, busy, weight)): (usize, &(i32, bool, i32))| {
            let (value, weight) = if index == odd_one { (odd_value, 1) } else { (value, weight) };
            format!("{{ label = 't{index}', training_value = {value}, teacher_distracted = {busy}, weight = {weight} }},")
        };
        let teachers: String = teachers.iter().enumerate().map(teacher).collect();
        let (cases, highest) = (CASES.replace("FOREIGN", &foreign.to_string()), lowest + 13 * step);
        format!("[[training]]\nname = 'town'\nplots = []\nteachers = [{teachers}]\n{cases}\nmodifier = '{lowest}..{highest} by {step}'\ncommitted = [true, false]\n")
    }
}

prop_compose! {
    fn any_rules()(
        committed in -5..2,
        both in prop_oneof![Just(5), 4..10],
        minimum in prop_oneof![Just(7), Just(5), Just(10)],
        taught in prop_oneof![Just(2), 1..7],
    ) -> String {
        format!("chart = {{ committed = {committed}, both_distracted = {both} }}\ntime.minimum_days = {minimum}\ncost.normal.taught = {taught}")
    }
}

fn seeded() -> Config {
    let rng_seed = RngSeed::Fixed(1);
    Config {
        cases: 6,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

fn tied(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-12 * a.abs().max(b.abs())
}

/// A setup's level of one key, as a sentence names it.
fn level(row: &Row, column: &str) -> String {
    match (column, row[column].as_str()) {
        ("modifier", value) => format!("modifier {value}"),
        ("committed", "true") => "committed".to_owned(),
        ("committed", _) => "not committed".to_owned(),
        (_, label) => label.to_owned(),
    }
}

fn name(row: &Row) -> String {
    ["teacher", "label", "modifier", "committed"]
        .map(|column| level(row, column))
        .join(", ")
}

/// The lowest and the highest: each one's value, and the names that share it.
fn ends(values: &[(String, f64)]) -> [(f64, Vec<&str>); 2] {
    [f64::min, f64::max].map(|pick| {
        let end = values.iter().map(|own| own.1).reduce(pick).unwrap();
        (
            end,
            values
                .iter()
                .filter(|own| tied(own.1, end))
                .map(|own| own.0.as_str())
                .collect(),
        )
    })
}

fn first_of(names: &[&str]) -> String {
    match names.len() - 1 {
        0 => names[0].to_owned(),
        more => format!("{}, and {more} more", names[0]),
    }
}

fn figures(rows: &[Row], column: &str) -> Vec<(String, f64)> {
    rows.iter()
        .filter_map(|row| Some((name(row), row[column].parse().ok()?)))
        .collect()
}

fn means(rows: &[Row], by: &str) -> Vec<(String, f64)> {
    let mut sums: Vec<(String, f64, f64)> = Vec::new();
    for row in rows.iter().filter(|row| row["status"] == "ok") {
        let (level, weight) = (level(row, by), number(row, "weight"));
        let at = sums
            .iter()
            .position(|sum| sum.0 == level)
            .unwrap_or_else(|| {
                sums.push((level, 0.0, 0.0));
                sums.len() - 1
            });
        sums[at].1 += weight * number(row, "success_rate_exact");
        sums[at].2 += weight;
    }
    sums.into_iter()
        .filter(|sum| sum.2 > 0.0)
        .map(|(level, sum, weight)| (level, sum / weight))
        .collect()
}

/// How a setup fares under B: 1 for a gain and -1 for a loss, with the figure that says so.
fn fate(row: &Row) -> Option<(i32, &'static str)> {
    match [&row["status_a"], &row["status_b"]].map(|status| status == "ok") {
        [true, false] => return Some((-1, "status")),
        [false, true] => return Some((1, "status")),
        _ => {}
    }
    let figures = [
        "eventual_cost",
        "success_rate",
        "learned_rate",
        "cost",
        "teacher_cost",
        "days_spent",
    ];
    figures.into_iter().find_map(|figure| {
        let change: f64 = row[&format!("{figure}_difference")]
            .parse()
            .ok()
            .filter(|&by| by != 0.0)?;
        Some((
            if (change > 0.0) == figure.ends_with("rate") {
                1
            } else {
                -1
            },
            figure,
        ))
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_runs_extremes_and_what_matters_most(town in any_town()) {
        let desk = Desk::with(&town);
        let printed = desk.ok("run s.toml --exact --out o");
        let (rows, page) = (desk.rows("o/town.csv"), desk.read("o/report.html").replace(",0", "0"));
        for figure in ["success_rate_exact", "eventual_cost_exact"] {
            for (_, names) in ends(&figures(&rows, figure)) {
                says(&page, &[&format!("({})", first_of(&names))]);
            }
        }
        let keys = [("teacher", "Teacher"), ("label", "Case"), ("modifier", "Modifier"), ("committed", "Committed")];
        let effects = keys.map(|(column, title)| (means(&rows, column), title));
        let size = |means| ends(means)[1].0 - ends(means)[0].0;
        let (means, title) = effects.iter().max_by(|a, b| size(&a.0).total_cmp(&size(&b.0))).unwrap();
        says(&page, &[&format!("{title} matters most")]);
        for (_, names) in ends(means) {
            says(&page, &[&format!("% for {}", names[0])]);
            says(&printed, &[&format!(" {} ", names[0].trim_start_matches("modifier "))]);
        }
    }

    #[test]
    fn who_gains_and_loses_most_or_that_nobody_does(town in any_town(), rules in any_rules()) {
        let desk = Desk::with(&town);
        desk.write("b.toml", rules);
        let study = &desk.json("compare default b.toml --scenario s.toml --no-plots --out o")["studies"][0];
        let (rows, finding) = (desk.rows("o/compare-town.csv"), study["finding"].as_str().unwrap());
        let is_still = rows.iter().all(|row| fate(row).is_none());
        for (way, count, verb) in [(1, "gainers", "Gains"), (-1, "losers", "Loses")] {
            let own: Vec<(&Row, &str)> = rows.iter().filter_map(|row| Some((row, fate(row).filter(|fate| fate.0 == way)?.1))).collect();
            prop_assert_eq!(&study[count], own.len());
            prop_assert_eq!(finding.contains(&format!("Nobody {}", verb.to_lowercase())), own.is_empty() && !is_still);
            for (figure, label) in [("eventual_cost", "expected cost"), ("success_rate", "chance of success")] {
                let size = |row| (name(row), number(row, &format!("{figure}_difference")).abs());
                let sizes: Vec<_> = own.iter().filter(|own| own.1 == figure).map(|own| size(own.0)).collect();
                let said = finding.split_once(&format!("{verb} most in {label}")).map(|(_, rest)| rest.split_once(": ").unwrap().1);
                prop_assert_eq!(said.is_some(), !sizes.is_empty());
                if let Some(said) = said {
                    prop_assert!(ends(&sizes)[1].1.iter().any(|name| said.starts_with(&format!("{name}, from"))), "{}", finding);
                }
            }
        }
    }

    #[test]
    fn an_audits_strongest_row_and_whether_committing_is_ever_worse(town in any_town(), rules in any_rules()) {
        let desk = Desk::with(&town);
        desk.write("b.toml", rules);
        let audit = desk.ok("audit s.toml --rules b.toml --no-plots --out o");
        let rows = desk.rows("o/audit-rows.csv");
        let label = |key: &str| match key {
            "committed" => "student committed".to_owned(),
            "unskilled_barred" => "not usable unskilled".to_owned(),
            "one_foreign" => "foreign to one".to_owned(),
            "per_time_value" => "longer session".to_owned(),
            _ => key.replace('_', " "),
        };
        let worth = |row: &Row| Some((label(&row["row"]), row["success_rate_removed"].parse::<f64>().ok()?.abs()));
        let worths: Vec<_> = rows.iter().filter(|row| row["row"] != "base").filter_map(worth).collect();
        let [weakest, strongest] = ends(&worths).map(|(_, names)| names[0]);
        says(&audit, &[&format!("strongest condition is \"{strongest}\""), &format!("weakest is \"{weakest}\"")]);
        prop_assert_eq!(audit.contains("setup uses"), rows.iter().any(|row| row["setups"] == "0"));

        desk.ok("run s.toml --rules b.toml --exact --no-plots --out o");
        let costs = |pair: &[Row]| Some([pair[0]["eventual_cost_exact"].parse::<f64>().ok()?, pair[1]["eventual_cost_exact"].parse().ok()?]);
        let pairs: Vec<[f64; 2]> = desk.rows("o/town.csv").chunks(2).filter_map(costs).filter(|[a, b]| !tied(*a, *b)).collect();
        let verdict = match (pairs.iter().any(|[committed, free]| committed < free), pairs.iter().any(|[committed, free]| committed > free)) {
            (true, true) => "Committing beats",
            (true, false) => "Committing is never worse",
            (false, true) => "Committing is never better",
            (false, false) => "Committing never makes a difference",
        };
        says(&audit, &[verdict]);
    }

    #[test]
    fn each_students_best_teacher(town in any_town()) {
        let desk = Desk::with(&town);
        let planned = desk.json("plan --scenario s.toml --no-plots --out o");
        let mut students: BTreeMap<String, Vec<(String, f64)>> = BTreeMap::new();
        for row in desk.rows("o/plan-town.csv").iter().filter(|row| row["status"] == "ok") {
            let student = format!("{}, {}", row["label"], level(row, "modifier"));
            students.entry(student).or_default().push((row["teacher"].clone(), number(row, "eventual_cost")));
        }
        let picks = planned["studies"][0]["best_teachers"].as_array().unwrap();
        prop_assert_eq!(picks.iter().filter(|pick| pick["status"] == "ok").count(), students.len());
        for pick in picks.iter().filter(|pick| pick["status"] == "ok") {
            let (teacher, student) = pick["setup"].as_str().unwrap().split_once(", ").unwrap();
            let [(cheapest, teachers), _] = ends(&students[student]);
            is(&pick["best"]["eventual_cost"], cheapest);
            prop_assert!(teachers.contains(&teacher));
        }
    }

    #[test]
    fn the_worst_setup_of_a_target(town in any_town()) {
        let desk = Desk::with(&format!("{town}[[target]]\nfigure = 'success_rate'\nof = 'every'\nmin = 1"));
        desk.ok("run s.toml --exact --no-plots --out o");
        let rates = figures(&desk.rows("o/town.csv"), "success_rate_exact");
        let verdict = &desk.json_exiting(1, "check s.toml")["targets"][0];
        is(&verdict["value"], ends(&rates)[0].0);
        prop_assert_eq!(&verdict["setups"], rates.len());
    }
}

#[test]
fn no_table_is_cut_to_save_a_row_or_two() {
    let rows_printed = |scenario: String| {
        let desk = Desk::with(&scenario);
        let text = desk.run("run s.toml --exact --no-plots --out o").out;
        let under_rule = text.lines().skip_while(|line| !line.contains("-----"));
        under_rule
            .skip(1)
            .take_while(|line| !line.is_empty())
            .count()
    };
    for (values, rows) in [(13, 13), (14, 14), (15, 12)] {
        let sweep = format!("[[training]]\ntraining_value = '1..{values}'");
        assert_eq!(rows_printed(sweep.clone()), rows);
        assert_eq!(rows_printed(sweep + "\nmodifier = [0, 1]"), rows);
        let campaign = format!(
            "[[campaign]]\nadventures = '1..{values}'\naward = 1\ndowntime = '1w'\n\
             skills = [{{ label = 'a' }}]\nparty = [{{ label = 'p', wants = 'a' }}]"
        );
        assert_eq!(rows_printed(campaign), rows);
    }
}

#[test]
fn a_campaign_says_for_whom_the_best_habit_is_not_the_best() {
    let campaign = |adventures: &str| {
        Desk::with(&format!(
            "[[campaign]]\nname = 'c'\nadventures = {adventures}\naward = 5\ndowntime = '3w'\n\
             skills = [{{ label = 'a', wait_cost = 0.05 }}, {{ label = 'b', wait_cost = 3 }}]\n\
             teachers = [{{ label = 'x', available = 0.5 }}]\n\
             party = [{{ label = 'calm', wants = 'a' }}, {{ label = 'eager', wants = 'b' }}]"
        ))
    };
    let desk = campaign("6");
    let text = desk.ok("run s.toml --exact --out o");
    let habits = |file: &str, character: Option<&str>| {
        let mut rows = desk.rows(file);
        rows.retain(|row| row["strategy"] != "look-ahead");
        rows.retain(|row| row.get("character").map(String::as_str) == character);
        rows
    };
    let cost = |row: &Row| number(row, "total_cost_exact");
    let cheapest = |rows: Vec<Row>| {
        let by_cost = |a: &Row, b: &Row| cost(a).total_cmp(&cost(b));
        rows.into_iter().min_by(by_cost).unwrap()
    };
    let best = cheapest(habits("o/c.csv", None))["strategy"].clone();
    let of_calm = habits("o/c-characters.csv", Some("calm"));
    let under_best = cost(of_calm.iter().find(|row| row["strategy"] == best).unwrap());
    let preferred = cheapest(of_calm);
    let sentence = format!(
        "Against {best}, calm would save {:.1} if all played {}",
        under_best - cost(&preferred),
        preferred["strategy"]
    );
    says(&text, &[&sentence]);
    let cost_in_table = format!("data-value=\"{}\"", preferred["total_cost_exact"]);
    says(&desk.read("o/report.html"), &[&sentence, &cost_in_table]);

    let sweep = campaign("[6, 7]").ok("run s.toml --exact --no-plots --out o");
    says(&sweep, &["would be cheaper for calm in 2 setups"]);
}
