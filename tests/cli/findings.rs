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
        (first, foreign) in (-4..3, any::<bool>()),
        step in prop_oneof![Just(1), Just(2)],
    ) -> String {
        let mut rows = String::new();
        for (index, (mut value, busy, mut weight)) in teachers.into_iter().enumerate() {
            if index == odd_one {
                value = odd_value;
                weight = 1;
            }
            rows += &format!(
                "{{ label = 't{index}', training_value = {value}, \
                 teacher_distracted = {busy}, weight = {weight} }},"
            );
        }
        let cases = CASES.replace("FOREIGN", &foreign.to_string());
        let last = first + 13 * step;
        format!(
            "[[training]]\nname = 'town'\nplots = []\nteachers = [{rows}]\n{cases}\n\
             modifier = '{first}..{last} by {step}'\ncommitted = [true, false]\n"
        )
    }
}

prop_compose! {
    fn any_rules()(
        committed in -5..2,
        both in prop_oneof![Just(5), 4..10],
        minimum in prop_oneof![Just(7), Just(5), Just(10)],
        taught in prop_oneof![Just(2), 1..7],
    ) -> String {
        format!(
            "chart = {{ committed = {committed}, both_distracted = {both} }}\n\
             time.minimum_days = {minimum}\ncost.normal.taught = {taught}"
        )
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

/// A figure, and the setup, level or row that it is about.
struct NamedValue {
    name: String,
    value: f64,
}

/// The lowest or the highest of some values, and the names that share it.
struct Extreme<'a> {
    value: f64,
    names: Vec<&'a str>,
}

fn extreme(values: &[NamedValue], pick: fn(f64, f64) -> f64) -> Extreme<'_> {
    let value = values.iter().map(|named| named.value).reduce(pick).unwrap();
    let sharing = values.iter().filter(|named| tied(named.value, value));
    let names = sharing.map(|named| named.name.as_str()).collect();
    Extreme { value, names }
}

fn lowest(values: &[NamedValue]) -> Extreme<'_> {
    extreme(values, f64::min)
}

fn highest(values: &[NamedValue]) -> Extreme<'_> {
    extreme(values, f64::max)
}

fn first_of(names: &[&str]) -> String {
    match names.len() - 1 {
        0 => names[0].to_owned(),
        more => format!("{}, and {more} more", names[0]),
    }
}

/// The figure in a `column`, for each setup that has one.
fn figures(rows: &[Row], column: &str) -> Vec<NamedValue> {
    let figure = |row: &Row| {
        let value = row[column].parse().ok()?;
        Some(NamedValue {
            name: name(row),
            value,
        })
    };
    rows.iter().filter_map(figure).collect()
}

/// The weighted mean chance of success at each level of a `column`, in the order of the rows.
fn means(rows: &[Row], column: &str) -> Vec<NamedValue> {
    let allowed: Vec<&Row> = rows.iter().filter(|row| row["status"] == "ok").collect();
    let mut levels = Vec::new();
    for row in &allowed {
        let name = level(row, column);
        if !levels.contains(&name) {
            levels.push(name);
        }
    }
    let mut means = Vec::new();
    for name in levels {
        let mut sum = 0.0;
        let mut weight = 0.0;
        for row in allowed.iter().filter(|row| level(row, column) == name) {
            sum += number(row, "weight") * number(row, "success_rate_exact");
            weight += number(row, "weight");
        }
        if weight > 0.0 {
            means.push(NamedValue {
                name,
                value: sum / weight,
            });
        }
    }
    means
}

/// How a setup fares under B.
struct Shift {
    is_gain: bool,
    /// The figure that says so.
    figure: &'static str,
}

/// None for a setup that fares the same.
fn shift(row: &Row) -> Option<Shift> {
    let was_allowed = row["status_a"] == "ok";
    let is_allowed = row["status_b"] == "ok";
    if was_allowed != is_allowed {
        return Some(Shift {
            is_gain: is_allowed,
            figure: "status",
        });
    }
    for figure in [
        "eventual_cost",
        "success_rate",
        "learned_rate",
        "cost",
        "teacher_cost",
        "days_spent",
    ] {
        let change: f64 = row[&format!("{figure}_difference")].parse().unwrap_or(0.0);
        if change != 0.0 {
            let is_gain = (change > 0.0) == figure.ends_with("rate");
            return Some(Shift { is_gain, figure });
        }
    }
    None
}

fn check_run(town: &str) {
    let desk = Desk::with(town);
    let printed = desk.ok("run s.toml --exact --out o");
    let rows = desk.rows("o/town.csv");
    let page = desk.read("o/report.html").replace(",0", "0");
    for figure in ["success_rate_exact", "eventual_cost_exact"] {
        let values = figures(&rows, figure);
        for end in [lowest(&values), highest(&values)] {
            says(&page, &[&format!("({})", first_of(&end.names))]);
        }
    }
    let keys = [
        ("teacher", "Teacher"),
        ("label", "Case"),
        ("modifier", "Modifier"),
        ("committed", "Committed"),
    ];
    let effects = keys.map(|(column, title)| (means(&rows, column), title));
    let spread = |means| highest(means).value - lowest(means).value;
    let (means, title) = effects
        .iter()
        .max_by(|(a, _), (b, _)| spread(a).total_cmp(&spread(b)))
        .unwrap();
    says(&page, &[&format!("{title} matters most")]);
    for end in [lowest(means), highest(means)] {
        let name = end.names[0];
        says(&page, &[&format!("% for {name}")]);
        says(
            &printed,
            &[&format!(" {} ", name.trim_start_matches("modifier "))],
        );
    }
}

fn check_comparison(town: &str, rules: &str) {
    let desk = Desk::with(town);
    desk.write("b.toml", rules);
    let compared = desk.json("compare default b.toml --scenario s.toml --no-plots --out o");
    let study = &compared["studies"][0];
    let rows = desk.rows("o/compare-town.csv");
    let finding = study["finding"].as_str().unwrap();
    let is_still = rows.iter().all(|row| shift(row).is_none());
    for (is_gain, count, verb) in [(true, "gainers", "Gains"), (false, "losers", "Loses")] {
        let mut moved = rows.clone();
        moved.retain(|row| shift(row).is_some_and(|shift| shift.is_gain == is_gain));
        assert_eq!(study[count], moved.len());
        let says_nobody = finding.contains(&format!("Nobody {}", verb.to_lowercase()));
        assert_eq!(says_nobody, moved.is_empty() && !is_still);
        for (figure, label) in [
            ("eventual_cost", "expected cost"),
            ("success_rate", "chance of success"),
        ] {
            let mut sizes = Vec::new();
            for row in &moved {
                if shift(row).unwrap().figure == figure {
                    let value = number(row, &format!("{figure}_difference")).abs();
                    sizes.push(NamedValue {
                        name: name(row),
                        value,
                    });
                }
            }
            let sentence = finding.split_once(&format!("{verb} most in {label}"));
            assert_eq!(sentence.is_some(), !sizes.is_empty());
            if let Some((_, rest)) = sentence {
                let (_, said) = rest.split_once(": ").unwrap();
                let is_said = |name: &&str| said.starts_with(&format!("{name}, from"));
                assert!(highest(&sizes).names.iter().any(is_said), "{finding}");
            }
        }
    }
}

/// A chart's row as an audit names it.
fn row_label(key: &str) -> String {
    match key {
        "committed" => "student committed".to_owned(),
        "unskilled_barred" => "not usable unskilled".to_owned(),
        "one_foreign" => "foreign to one".to_owned(),
        "per_time_value" => "longer session".to_owned(),
        _ => key.replace('_', " "),
    }
}

/// What an audit must say of a run's `rows`, in which each committed setup comes just before its twin.
fn verdict_on_committing(rows: &[Row]) -> &'static str {
    let cost = |row: &Row| row["eventual_cost_exact"].parse::<f64>();
    let mut is_ever_better = false;
    let mut is_ever_worse = false;
    for twins in rows.chunks(2) {
        if let Ok(committed) = cost(&twins[0])
            && let Ok(uncommitted) = cost(&twins[1])
            && !tied(committed, uncommitted)
        {
            is_ever_better |= committed < uncommitted;
            is_ever_worse |= committed > uncommitted;
        }
    }
    match (is_ever_better, is_ever_worse) {
        (true, true) => "Committing beats",
        (true, false) => "Committing is never worse",
        (false, true) => "Committing is never better",
        (false, false) => "Committing never makes a difference",
    }
}

fn check_audit(town: &str, rules: &str) {
    let desk = Desk::with(town);
    desk.write("b.toml", rules);
    let audit = desk.ok("audit s.toml --rules b.toml --no-plots --out o");
    let rows = desk.rows("o/audit-rows.csv");
    let mut worths = Vec::new();
    for row in rows.iter().filter(|row| row["row"] != "base") {
        if let Ok(change) = row["success_rate_removed"].parse::<f64>() {
            worths.push(NamedValue {
                name: row_label(&row["row"]),
                value: change.abs(),
            });
        }
    }
    let weakest = lowest(&worths).names[0];
    let strongest = highest(&worths).names[0];
    says(
        &audit,
        &[&format!("strongest condition is \"{strongest}\"")],
    );
    says(&audit, &[&format!("weakest is \"{weakest}\"")]);
    let has_unused_row = rows.iter().any(|row| row["setups"] == "0");
    assert_eq!(audit.contains("setup uses"), has_unused_row);

    desk.ok("run s.toml --rules b.toml --exact --no-plots --out o");
    says(&audit, &[verdict_on_committing(&desk.rows("o/town.csv"))]);
}

fn check_plan(town: &str) {
    let desk = Desk::with(town);
    let planned = desk.json("plan --scenario s.toml --no-plots --out o");
    let rows = desk.rows("o/plan-town.csv");
    let mut costs_by_student: BTreeMap<String, Vec<NamedValue>> = BTreeMap::new();
    for row in rows.iter().filter(|row| row["status"] == "ok") {
        let student = format!("{}, {}", row["label"], level(row, "modifier"));
        let cost = NamedValue {
            name: row["teacher"].clone(),
            value: number(row, "eventual_cost"),
        };
        costs_by_student.entry(student).or_default().push(cost);
    }
    let picks = planned["studies"][0]["best_teachers"].as_array().unwrap();
    let picks: Vec<_> = picks.iter().filter(|pick| pick["status"] == "ok").collect();
    assert_eq!(picks.len(), costs_by_student.len());
    for pick in picks {
        let (teacher, student) = pick["setup"].as_str().unwrap().split_once(", ").unwrap();
        let cheapest = lowest(&costs_by_student[student]);
        is(&pick["best"]["eventual_cost"], cheapest.value);
        assert!(cheapest.names.contains(&teacher));
    }
}

fn check_target(town: &str) {
    let target = "[[target]]\nfigure = 'success_rate'\nof = 'every'\nmin = 1";
    let desk = Desk::with(&format!("{town}{target}"));
    desk.ok("run s.toml --exact --no-plots --out o");
    let rates = figures(&desk.rows("o/town.csv"), "success_rate_exact");
    let verdict = &desk.json_exiting(1, "check s.toml")["targets"][0];
    is(&verdict["value"], lowest(&rates).value);
    assert_eq!(verdict["setups"], rates.len());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_runs_extremes_and_what_matters_most(town in any_town()) {
        check_run(&town);
    }

    #[test]
    fn who_gains_and_loses_most_or_that_nobody_does(town in any_town(), rules in any_rules()) {
        check_comparison(&town, &rules);
    }

    #[test]
    fn an_audits_strongest_row_and_whether_committing_is_ever_worse(
        town in any_town(),
        rules in any_rules(),
    ) {
        check_audit(&town, &rules);
    }

    #[test]
    fn each_students_best_teacher(town in any_town()) {
        check_plan(&town);
    }

    #[test]
    fn the_worst_setup_of_a_target(town in any_town()) {
        check_target(&town);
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
