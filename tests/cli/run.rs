use crate::desk::*;

const ALL_THREE: &str = r#"
[[training]]
training_value = [8, 11]
attempts = [1, 3]
teacher_spends = [false, true]
modifier = 6
[[practice]]
[[lessons]]
"#;

#[test]
fn the_tour_simulates_100_million_trials_and_draws_both_games() {
    let desk = Desk::new();
    says(
        &desk.ok("run"),
        &["Self-check passed", "106,405,000 trials", "report.html"],
    );
    let files = desk.files("output/tour");
    for plot in [
        "session-length-success-rate-lines",
        "party-success-rate-heatmap",
        "conditions-success-rate-bars",
        "practice-uses-cumulative",
        "lessons-hours-cumulative",
    ] {
        assert!(
            ["svg", "png", "csv"]
                .iter()
                .all(|kind| files.contains_key(&format!("{plot}.{kind}"))),
            "{plot}"
        );
    }
    says(
        &svg_text(&desk.read("output/tour/session-length-eventual-cost-lines.svg")),
        &["taught: 5", "self-taught: 10", "2 weeks", "novice"],
    );
}

#[test]
fn every_shipped_scenario_and_rules_file_runs() {
    let desk = Desk::copy_of("scenarios");
    for name in desk
        .files(".")
        .into_keys()
        .filter(|name| name.ends_with(".toml"))
    {
        let said = desk.ok(&format!("run {name} --trials 200"));
        // A party of four has no exact odds to check against.
        let has_exact_odds = !["campaign.toml", "no-surgeon.toml"].contains(&name.as_str());
        assert_eq!(said.contains("Self-check"), has_exact_odds, "{said}");
        assert_eq!(said.contains("Self-check passed"), has_exact_odds, "{said}");
    }
    for name in desk.files("rules").into_keys() {
        says(
            &desk.ok(&format!(
                "run party.toml --trials 2000 --no-plots --rules rules/{name}"
            )),
            &["Self-check passed"],
        );
    }
    let example = &desk.rows("output/worked-example/worked-example.csv")[0];
    assert_eq!(example["difficulty"], "13");
    assert!(
        close(number(example, "success_rate_exact"), 0.34)
            && close(number(example, "cost_exact"), 8.3)
    );
}

#[test]
fn a_run_with_no_allowed_setup_says_nothing_of_a_self_check() {
    let desk = Desk::with("[[training]]\nlength = '1d'");
    let said = desk.ok("run s.toml --out o");
    says(&said, &["No setup has figures"]);
    assert!(!said.contains("Self-check"), "{said}");
    assert!(!desk.read("o/report.html").contains("Self-check"));
}

#[test]
fn the_threads_never_change_a_byte() {
    let desk = Desk::with(ALL_THREE);
    for (effort, folder) in [("", "fixed"), ("--precision 0.5%", "precise")] {
        let files = [1, 2, 7].map(|threads| {
            desk.ok(&format!(
                "run s.toml --trials 100003 {effort} --threads {threads} --no-plots --out {folder}"
            ));
            desk.files(folder)
        });
        assert!(files[0] == files[1] && files[0] == files[2]);
    }
    assert!(
        desk.rows("fixed/training.csv")
            .iter()
            .all(|row| row["trials"] == "100003")
    );
}

#[test]
fn the_threads_never_change_a_mean_in_a_plot() {
    // Polars groups more than 1,000 rows in parallel.
    let desk = Desk::with(
        "[[training]]
        teachers = [{ training_value = 9, weight = 0.3 }, { weight = 0 }, { training_value = 14 }]
        modifier = '-9..10'
        length = '5d..40d'
        plots = [{ kind = 'bars', x = 'teacher' }, { kind = 'lines', x = 'modifier' }]",
    );
    let files_with = |threads: usize, polars_threads: usize| {
        let mut run = desk.command(&format!(
            "run s.toml --trials 10 --threads {threads} --out o"
        ));
        run.env("POLARS_MAX_THREADS", polars_threads.to_string());
        assert!(run.output().unwrap().status.success());
        ["bars", "lines"].map(|kind| desk.read(&format!("o/training-success-rate-{kind}.csv")))
    };
    let on_one_thread = files_with(1, 1);
    assert_eq!(files_with(1, 7), on_one_thread);
    assert_eq!(files_with(7, 7), on_one_thread);
}

#[test]
fn one_large_setup_is_split_without_changing_a_byte() {
    let desk = Desk::with("trials = 9_000_001\n[[training]]");
    let files = [1, 3].map(|threads| {
        (
            desk.ok(&format!(
                "run s.toml --threads {threads} --no-plots --out o"
            )),
            desk.read("o/training.csv"),
        )
    });
    assert_eq!(files[0], files[1]);
}

#[test]
fn seed_0_is_a_seed_like_any_other() {
    let desk = Desk::with("[[training]]\nmodifier = \"0..9\"");
    let [zero, again, one, two] = [0, 0, 1, 2].map(|seed| {
        desk.ok(&format!("run s.toml --seed {seed} --no-plots --out o"));
        desk.rows("o/training.csv")
            .iter()
            .map(|row| number(row, "success_rate"))
            .collect::<Vec<_>>()
    });
    assert_eq!(zero, again);
    assert!(one.iter().zip(&two).filter(|(one, two)| one == two).count() <= 1 && zero != one);
}

#[test]
fn a_setups_figures_do_not_depend_on_its_neighbours() {
    let [alone, among] = [("11", 0), ("[14, 9, 11]", 2)].map(|(values, row)| {
        let desk = Desk::with(&format!("[[training]]\ntraining_value = {values}"));
        desk.ok("run s.toml --no-plots --out o");
        desk.rows("o/training.csv").remove(row)
    });
    assert_eq!(alone, among);
}

#[test]
fn trials_that_were_all_alike_have_no_margin() {
    let desk = Desk::with("[[training]]\ncommitted = true\nmodifier = [-60, 60]");
    let said = desk.ok("run s.toml --trials 100000 --no-plots");
    says(
        &said,
        &[
            "100% always, in 100,000 trials 2.0 2.0",
            "never, in 100,000 trials 5.0 5.0",
        ],
    );
    assert!(!said.contains('±'), "{said}");
}

#[test]
fn no_success_still_has_an_interval() {
    let desk = Desk::with("[[training]]\nmodifier = 60");
    desk.ok("run s.toml --trials 1000 --no-plots --out o");
    let row = &desk.rows("o/training.csv")[0];
    assert_eq!(
        [number(row, "success_rate"), number(row, "success_rate_low")],
        [0.0, 0.0]
    );
    assert!((number(row, "success_rate_high") - 0.00383).abs() < 5e-6);
    assert!(number(row, "cost_low") < number(row, "cost_high"));
    assert_eq!(number(row, "learned_rate_low"), 1.0);
}

#[test]
fn rows_come_in_file_order_with_the_last_key_fastest_every_time() {
    let desk = Desk::with(
        "[[training]]\ncases = [{ label = \"b\", committed = true }, { label = \"a\", attempts = 2 }]\nmodifier = [3, -1]",
    );
    desk.ok("run s.toml --trials 100 --out o");
    let first = desk.files("o");
    let order: Vec<String> = desk
        .rows("o/training.csv")
        .iter()
        .map(|row| format!("{}{} {}", row["label"], row["modifier"], row["attempts"]))
        .collect();
    assert_eq!(order, ["b3 1", "b-1 1", "a3 2", "a-1 2"]);
    for _ in 0..9 {
        desk.ok("run s.toml --trials 100 --out o");
        assert!(desk.files("o") == first);
    }
}

#[test]
fn exact_fills_only_the_exact_figures_and_a_forbidden_setup_keeps_its_row() {
    let desk = Desk::with("[[training]]\nlength = [\"3d\", \"1w\"]");
    assert_eq!(desk.ok("run s.toml --exact --quiet --no-plots --out o"), "");
    let rows = desk.rows("o/training.csv");
    assert_eq!(
        ["status", "difficulty", "success_rate_exact"].map(|column| rows[0][column].as_str()),
        ["too-short", "", ""]
    );
    assert_eq!(
        ["status", "success_rate", "trials"].map(|column| rows[1][column].as_str()),
        ["ok", "", "0"]
    );
    assert!(close(number(&rows[1], "success_rate_exact"), 0.7));
    assert_eq!(
        desk.files("o").into_keys().collect::<Vec<_>>(),
        [".tutelage-run", "run.toml", "training.csv"]
    );
}

#[test]
fn rule_keys_and_house_rows_are_axes_too() {
    let desk = Desk::with(
        "[rules.chart.house]\nmanual = -2\n[[training]]\ncommitted = true\nchart.committed = [-2, -4]\nhouse.manual = [false, true]",
    );
    desk.ok("run s.toml --exact --no-plots --out o");
    let found: Vec<String> = desk
        .rows("o/training.csv")
        .iter()
        .map(|row| {
            format!(
                "{} {} {}",
                row["chart.committed"], row["house.manual"], row["difficulty"]
            )
        })
        .collect();
    assert_eq!(
        found,
        ["-2 false 6", "-2 true 4", "-4 false 4", "-4 true 2"]
    );
    desk.refuses(
        "run s.toml --set chart.committed=-1",
        &["chart.committed is swept"],
    );
    desk.write("house.toml", "chart = { committed = -1, base = 9 }");
    desk.ok("run s.toml --rules house.toml --exact --no-plots --out house");
    let difficulties = desk
        .rows("house/training.csv")
        .into_iter()
        .map(|row| row["difficulty"].clone());
    assert_eq!(Vec::from_iter(difficulties), ["7", "5", "5", "3"]);
}

#[test]
fn swept_dice_give_the_odds_of_the_same_dice_set_alone() {
    let desk = Desk::with(
        "[[training]]\nteacher_spends = true\nmodifier = 9\ndice.sides = [12, 20]\ndice.possibility_minimum = [0, 10]",
    );
    desk.ok("run s.toml --exact --no-plots --out o");
    for row in desk.rows("o/training.csv") {
        let flags = ["dice.sides", "dice.possibility_minimum"]
            .map(|key| format!("--set {key}={}", row[key]))
            .join(" ");
        is(
            &desk.json(&format!(
                "odds training --teacher-spends --modifier 9 {flags}"
            ))["success_rate"],
            number(&row, "success_rate_exact"),
        );
    }
}

#[test]
fn later_rules_win() {
    let desk = Desk::with("rules = \"named.toml\"\n[[training]]");
    desk.write("named.toml", "chart.base = 9");
    desk.write("flag.toml", "chart.base = 10");
    for (flags, difficulty) in [
        ("", "9"),
        ("--rules flag.toml", "10"),
        ("--set chart.base=11 --rules flag.toml", "11"),
    ] {
        desk.ok(&format!("run s.toml --exact --no-plots --out o {flags}"));
        assert_eq!(desk.rows("o/training.csv")[0]["difficulty"], difficulty);
    }
}

#[test]
fn run_toml_repeats_the_run_wherever_it_is_moved() {
    let desk = Desk::copy_of("scenarios");
    desk.ok("run party.toml --seed 9 --trials 5k --rules rules/eternity.toml --set chart.base=7 --out first");
    let elsewhere = Desk::new();
    for (name, bytes) in desk.files("first") {
        elsewhere.write(&format!("moved/{name}"), bytes);
    }
    elsewhere.ok("run moved/run.toml --out again");
    assert!(elsewhere.results("again") == desk.results("first"));
}

#[test]
fn precision_stops_each_setup_once_its_intervals_are_narrow_enough() {
    let desk = Desk::with(&format!("precision = \"1%\"\n{ALL_THREE}"));
    desk.ok("run s.toml --no-plots --out o");
    let half = |row: &Row, figure: &str| {
        (number(row, &format!("{figure}_high")) - number(row, &format!("{figure}_low"))) / 2.0
    };
    for row in desk.rows("o/training.csv") {
        assert_eq!(row["stopped_by"], "precision");
        assert!(
            half(&row, "success_rate") <= 0.01 && half(&row, "cost") <= 0.01 * number(&row, "cost")
        );
    }
    assert!(half(&desk.rows("o/practice.csv")[0], "uses") <= 4.1);

    says(
        &desk.ok("run s.toml --precision 0.001% --trials 20000 --no-plots --out o"),
        &["stopped at the cap"],
    );
    let capped = &desk.rows("o/lessons.csv")[0];
    assert_eq!(
        [&capped["stopped_by"], &capped["trials"]],
        ["trials", "20000"]
    );
}

#[test]
fn precision_does_not_stop_because_a_rare_event_has_not_shown() {
    // The student pays only after a success, which comes about once in 27,000 sessions.
    let desk =
        Desk::with("[[training]]\ntraining_value = 8\nmodifier = 20\non_failure = \"give-up\"");
    desk.ok("run s.toml --precision 10% --no-plots --out o");
    let row = &desk.rows("o/training.csv")[0];
    assert!(
        (number(row, "cost") / number(row, "cost_exact") - 1.0).abs() < 0.25,
        "{row:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_trials() {
    let desk = Desk::with("[[training]]");
    // The run's peak is read while it waits to print into a full pipe.
    let peak = |trials: &str| {
        let (reader, mut writer) = std::io::pipe().unwrap();
        std::io::Write::write_all(&mut writer, &[0; 1 << 16]).unwrap();
        let mut child = desk
            .command(&format!(
                "run s.toml --trials {trials} --threads 2 --no-plots --out {trials}"
            ))
            .stdout(writer)
            .spawn()
            .unwrap();
        while !desk.path(&format!("{trials}/training.csv")).exists() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        drop(reader);
        assert!(child.wait().unwrap().success());
        status
            .lines()
            .find_map(|line| {
                line.strip_prefix("VmHWM:")?
                    .trim()
                    .strip_suffix(" kB")?
                    .parse::<f64>()
                    .ok()
            })
            .unwrap()
    };
    assert!(peak("1e9") < 1.2 * peak("1e5"));
}

#[test]
fn means_that_leave_out_setups_say_so() {
    let desk = Desk::with(
        "[[lessons]]\nteachers = [{ teacher_level = 85 }, { teacher_level = 95 }]\nteaching = [70, 80]",
    );
    says(
        &desk.ok("run s.toml --exact --out o"),
        &["two means may be over different setups"],
    );
    says(
        &svg_text(&desk.read("o/lessons-hours-bars.svg")),
        &["two means may be over different setups"],
    );
}

#[test]
fn with_too_few_trials_an_interval_is_left_open() {
    let desk = Desk::with("[[practice]]");
    for trials in [1, 2, 5, 10] {
        let printed = desk.ok(&format!("run s.toml --trials {trials} --out o"));
        let row = &desk.rows("o/practice.csv")[0];
        assert!(
            number(row, "uses_p90_low") <= 667.0 && row["uses_p90_high"].is_empty(),
            "{row:?}"
        );
        assert_eq!(row["uses_high"].is_empty(), trials < 5);
        assert_eq!(printed.contains("too few trials"), trials < 5);
    }
}

#[test]
fn what_matters_most_is_found_among_all_the_teachers() {
    let desk = Desk::copy_of("tests/cases");
    says(
        &desk.ok("run thirteen-teachers.toml --exact --out o"),
        &["Grandmaster 100%"],
    );
    says(
        &desk.read("o/report.html"),
        &["Teacher matters most", "100% for Grandmaster"],
    );
}

#[test]
fn a_report_stays_under_5_mb_and_links_to_what_it_leaves_out() {
    let cases: String = (0..300)
        .map(|case| format!("{{ label = '{}{case}' }},", "<&".repeat(60)))
        .collect();
    let desk = Desk::with(&format!("[[training]]\nplots = []\ncases = [{cases}]\n").repeat(40));
    desk.ok("run s.toml --exact --out o");
    let page = desk.read("o/report.html");
    assert!(
        (500_000..5_000_000).contains(&page.len()),
        "{} bytes",
        page.len()
    );
    says(&page, &["training-40.csv"]);
}
