//! What only a designer turns on: other dice, stakes, and targets and tunings that reach them.

use serde_json::json;

use crate::desk::*;

#[test]
fn a_trace_takes_the_first_dice_and_then_the_further_ones() {
    let desk = Desk::new();
    let trace = "trace training --set dice.count=2 --set dice.sides=10 --modifier 12";
    says(
        &desk.ok(&format!("{trace} --teacher-spends --rolls 10,2,3,1,2")),
        &[
            "rolls 10 and 2, rolls again for 3, falls short",
            "rolls 1 and 2 (it counts as 10)",
            "Die total 25",
        ],
    );
    says(
        &desk.ok(&format!("{trace} --set dice.mishap=[11] --rolls 10,1")),
        &["a mishap"],
    );
    desk.refuses(
        &format!("{trace} --set dice.mishap=[1]"),
        &["2d10 cannot add up to 1"],
    );
}

#[test]
fn a_failed_commitment_must_be_in_hand_and_is_not_doubled() {
    let desk = Desk::new();
    let odds = "odds training --committed --student-foreign --set cost.failed_commitment=3 --set cost.foreign_factor=2";
    says(
        &desk.ok(&format!("{odds} --possibilities 12")),
        &["cannot commit", "the 13 that a failed commitment costs"],
    );
    is(&desk.json(odds)["cost"], 0.55 * 4.0 + 0.45 * 13.0);
}

#[test]
fn a_plan_heeds_the_skills_worth_and_the_teachers_possibilities() {
    let desk = Desk::new();
    says(
        &desk.ok("plan --worth 1.5"),
        &["Go without the skill: it is worth 1.5"],
    );
    says(
        &desk.ok("plan --worth 3 --downtime 1w"),
        &["without committing", "After a failure, go without"],
    );
    let spends = "plan --teacher-spends --modifier 6 --downtime 3w";
    says(
        &desk.ok(spends),
        &["The teacher pays", "teacher pays saved"],
    );
    let days = |flags: &str| {
        desk.json(&format!("{spends} {flags}"))["best"]["sessions"][0]["length_days"].clone()
    };
    assert_eq!(
        [
            days(""),
            days("--teacher-weight 1"),
            days("--teacher-weight 20")
        ],
        [json!(8), json!(18), json!(null)]
    );
}

#[test]
fn shares_ratios_and_difficulties_follow_the_csv() {
    let desk = Desk::with(
        r#"[[training]]
        modifier = "-4..9"
        committed = [true, false]
        plots = [{ kind = "lines", x = "difficulty" }, { kind = "distribution", series = "difficulty" }]
        [[target]]
        figure = "success_rate"
        share_below = "70%"
        min = 0
        [[target]]
        figure = "success_rate"
        where = { difficulty = "10..12" }
        against = { where = { committed = true } }
        min = 0"#,
    );
    desk.ok("run s.toml --exact --out o");
    let rows = desk.rows("o/training.csv");
    let targets = desk.rows("o/targets.csv");
    let mean = |counts: &dyn Fn(&Row) -> bool| {
        let rates: Vec<f64> = rows
            .iter()
            .filter(|row| counts(row))
            .map(|row| number(row, "success_rate_exact"))
            .collect();
        rates.iter().sum::<f64>() / rates.len() as f64
    };
    let below = rows
        .iter()
        .filter(|row| number(row, "success_rate_exact") < 0.699)
        .count();
    assert!(close(number(&targets[0], "value"), below as f64 / 28.0));
    let hard = mean(&|row| (10.0..=12.0).contains(&number(row, "difficulty")));
    assert!(close(
        number(&targets[1], "value"),
        hard / mean(&|row| row["committed"] == "true")
    ));
    let points = desk.rows("o/training-success-rate-lines.csv");
    assert_eq!(points.len(), 17);
    assert!(points.iter().all(|point| close(
        number(point, "success_rate_exact"),
        mean(&|row| row["difficulty"] == point["difficulty"])
    )));
}

#[test]
fn a_tuning_moves_other_keys_within_their_ranges() {
    let desk = Desk::copy_of("scenarios");
    let tuned = desk.json("tune real-stakes.toml --free committed=-5..-4,cost.failed_commitment=1..8 --no-plots --out o");
    assert!(
        matches!(tuned["changes"]["committed"].as_i64(), Some(-5..=-4))
            && tuned["changes"]["cost.failed_commitment"].as_i64() >= Some(1)
    );
    desk.ok("check real-stakes.toml --rules o/tuned-rules.toml");
    says(
        &desk.exits(1, "tune faster-lessons.toml --no-plots"),
        &["not free", "percentile.points"],
    );
    let said = desk.exits(
        1,
        "tune faster-lessons.toml --free percentile.points=1..2 --no-plots",
    );
    let advised = said
        .split_once("Or give --free the range ")
        .unwrap()
        .1
        .split_once(':')
        .unwrap()
        .0;
    desk.ok(&format!(
        "tune faster-lessons.toml --free {advised} --no-plots"
    ));
    for (free, saying) in [
        ("dice.bonus", "not one whole number"),
        ("dice.count=3..1", "backwards"),
        ("dice.count=1..11", "1 to 10"),
        ("base=7", "two dots"),
    ] {
        desk.refuses(&format!("tune real-stakes.toml --free {free}"), &[saying]);
    }
}

#[test]
fn the_lever_that_an_audit_names_does_what_it_says() {
    let desk = Desk::copy_of("scenarios");
    let lever = &desk.json("audit balance.toml --no-plots")["levers"][0];
    let pulled = desk.json(&format!(
        "audit balance.toml --no-plots --set {}={}",
        lever["key"].as_str().unwrap(),
        lever["value"]
    ));
    assert!(lever["choice"] == "committing" && lever["loses_share"].as_f64() >= Some(0.25));
    is(
        &pulled["choices"]["committing"]["loses_share"],
        lever["loses_share"].as_f64().unwrap(),
    );
}

#[test]
fn practice_stands_beside_lessons_where_both_have_weeks() {
    let desk =
        Desk::with("[[practice]]\nper_week = 20\n[[lessons]]\nstudent_level = 40\nper_week = 0.5");
    says(
        &desk.ok("run s.toml --exact --out o"),
        &[
            "use takes 20 weeks and lessons take 6.67",
            "3 times as fast",
        ],
    );
    assert!(close(
        number(&desk.rows("o/practice.csv")[0], "weeks_p10_exact"),
        8.8
    ));
    desk.write("s.toml", "[[practice]]\nper_week = 20\n[[lessons]]");
    assert!(!desk.ok("run s.toml --exact --out o").contains("as fast"));
}

#[test]
fn no_chart_is_fitted_to_fewer_dice_than_one() {
    let desk = Desk::with("[[training]]\n[[target]]\nfigure = 'success_rate'\nmin = 0.9");
    desk.write("r.toml", "dice.bonus = 'fit'");
    for count in [-1, 0] {
        desk.write(
            "swept.toml",
            format!("[[training]]\ndice.count = '{count}..2'"),
        );
        desk.write("r.csv", format!("label,dice.count\nfew,{count}"));
        desk.write("listed.toml", "[[training]]\ncases = 'r.csv'");
        for command in [
            format!("odds training --set dice.count={count}"),
            format!("tune s.toml --free dice.count={count}..2"),
            "run swept.toml".to_owned(),
            "run listed.toml".to_owned(),
        ] {
            desk.refuses(&format!("{command} --rules r.toml"), &["dice.count"]);
        }
    }
}

#[test]
fn a_roster_gives_fees_and_a_guilds_fee_stays_a_note() {
    let desk = Desk::with("[[training]]\nteachers = 'r.csv'");
    let run = "run s.toml --exact --no-plots --out o";
    desk.write(
        "r.csv",
        "Name,Training value,Fee,Guild fee\nAda,10,2,50\nBo,10,,50",
    );
    says(&desk.ok(run), &["Guild fee"]);
    let rows = desk.rows("o/training.csv");
    assert!(close(number(&rows[0], "cost_exact"), 2.0 + 2.9));
    assert!(close(number(&rows[1], "cost_exact"), 2.9));
    desk.ok("run o/run.toml --no-plots --out again");
    assert_eq!(desk.rows("again/training.csv"), rows);
}

#[test]
fn a_fee_that_is_not_plainly_in_possibilities_is_a_note_unless_it_is_mapped() {
    let desk = Desk::with("[[training]]\nteachers = 'r.csv'");
    let run = "run s.toml --exact --no-plots --out o";
    // The odd cell comes late, since every cell counts and not only the first few.
    let others: String = (0..70).map(|row| format!("t{row},10,2\n")).collect();
    for (heading, last_cell) in [
        ("Fees", "2"),
        ("Fee per session", "2"),
        ("Fee ($)", "2"),
        ("Fee", "a favour"),
        ("Fee", "2.5"),
        ("Fee", "5000"),
    ] {
        let roster = format!("Name,Training value,{heading}\n{others}Ada,10,{last_cell}");
        desk.write("r.csv", roster);
        says(&desk.ok(run), &["Not used", heading]);
        let rows = desk.rows("o/training.csv");
        assert!(close(number(&rows[0], "cost_exact"), 2.9), "{heading}");
        assert_eq!(rows[70][&format!("teacher.{heading}")], last_cell);
    }

    desk.write(
        "s.toml",
        "[[training]]\nteachers = { file = 'r.csv', columns = { Fees = 'fee' } }",
    );
    desk.write("r.csv", "Name,Training value,Fees\nAda,10,2");
    desk.ok(run);
    let rows = desk.rows("o/training.csv");
    assert!(close(number(&rows[0], "cost_exact"), 2.0 + 2.9));
    desk.write(
        "r.csv",
        "Name,Training value,Fees\nAda,10,2\nBo,10,a favour",
    );
    desk.refuses(run, &["a favour"]);
}

#[test]
fn fees_end_the_attempts_early_and_are_owed_whatever_happens() {
    let desk = Desk::new();
    let setup = "training --fee 2 --attempts 4 --possibilities 7";
    says(
        &desk.ok(&format!("odds {setup}")),
        &["can pay for only 2 of the 4 attempts", "goes without"],
    );
    says(
        &desk.ok(&format!("trace {setup} --rolls 1,1")),
        &["goes without the skill, and has paid 4 possibilities in fees"],
    );
    says(
        &desk.ok(&format!("odds {setup} --committed")),
        &[
            "need 8 for fees on top of the self-taught price of 5",
            "save up to 13",
        ],
    );
    says(
        &desk.ok("odds training --fee 2 --possibilities 3"),
        &["on top of the teacher's fee of 2", "With 4 in hand"],
    );
    says(
        &desk.ok("plan --fee 3"),
        &["Buy the skill", "saves more than the teacher's fee of 3"],
    );
    says(
        &desk.ok("plan --fee 1"),
        &["fee of 1 for each session", "takes no fee saves 1.0"],
    );
}

#[test]
fn learning_over_time_has_harder_retries_but_no_fee_and_no_discount() {
    let odds = Desk::new().json(
        "odds training --method time --length 3mo --attempts 2 --fee 3 --possibilities 0 \
         --set chart.per_failure=3 --set cost.outstanding_discount=2",
    );
    is(&odds["cost"], 0.0);
    is(&odds["success_rate"], 0.8 + 0.2 * 0.7);
    assert_eq!(odds["difficulty"], 8);
    assert_eq!(odds["modifiers"][2]["name"], "per_failure");
}

#[test]
fn the_margin_is_that_of_the_final_total_and_the_discount_comes_off_last() {
    let desk = Desk::new();
    let trace = "trace training --teacher-spends --student-foreign --modifier -5 \
        --set cost.foreign_factor=2 --set cost.outstanding_discount=3";
    // A plain success, on which the teacher spends nothing; then a failure that a possibility lifts.
    for (rolls, cost, is_outstanding) in [
        ("15", 4, false),
        ("16", 1, true),
        ("6,2", 1, true),
        ("5,2", 4, false),
    ] {
        let trial = desk.json(&format!("{trace} --rolls {rolls}"));
        assert_eq!(trial["cost"], cost, "{rolls}");
        assert_eq!(
            trial["attempts"][0]["outstanding"], is_outstanding,
            "{rolls}"
        );
    }
}

#[test]
fn an_audit_says_what_harder_retries_are_worth() {
    let desk = Desk::with("[[training]]\nattempts = [1, 2]");
    let last_row = |flags: &str| {
        let audit = desk.json(&format!("audit s.toml --no-plots --out o {flags}"));
        audit["rows"].as_array().unwrap().last().unwrap().clone()
    };
    assert_eq!(last_row("")["row"], "per_time_value");
    let row = last_row("--set chart.per_failure=2");
    assert_eq!(row["row"], "per_failure");
    is(&row["applies_share"], 0.5);
    is(&row["success_rate"]["removed"], 0.3 * (0.7 - 0.55));
}

#[test]
fn a_tuning_can_free_harder_retries_and_the_discount() {
    let desk = Desk::with(
        "[[training]]\nattempts = 2\nfee = 1
        [[target]]\nfigure = 'success_rate'\nmax = '87%'
        [[target]]\nfigure = 'eventual_cost'\nmax = 3.3",
    );
    let tuned =
        desk.json("tune s.toml --free per_failure,cost.outstanding_discount --no-plots --out o");
    assert_eq!(
        tuned["changes"],
        json!({ "chart.per_failure": 2, "cost.outstanding_discount": 2 })
    );
    desk.ok("check s.toml --rules o/tuned-rules.toml");
}

#[test]
fn other_dice_on_the_books_chart_are_pointed_to_the_fitted_one() {
    let desk = Desk::with("[[training]]\n[[target]]\nfigure = 'success_rate'\nmin = 0");
    let dice = "dice.count = 3\ndice.sides = 6\n";
    for (rules, is_told) in [
        (dice.to_owned(), true),
        (format!("{dice}dice.bonus = 'fit'"), false),
        ("dice.mishap = [1]".to_owned(), false),
    ] {
        desk.write("r.toml", &rules);
        for command in [
            "audit s.toml --rules r.toml",
            "tune s.toml --rules r.toml",
            "compare default r.toml --scenario s.toml",
        ] {
            let said = desk.ok(&format!("{command} --no-plots --out o"));
            let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
            assert_eq!(
                said.contains("set dice.bonus to \"fit\""),
                is_told,
                "{command}: {rules}"
            );
            let has_d6 = rules.starts_with(dice);
            assert_eq!(said.contains("every type of teacher rolls alike"), has_d6);
        }
    }
}

#[test]
fn a_fitted_chart_is_shown_and_follows_a_sweep_of_the_dice() {
    let desk = Desk::with("[[training]]\nmodifier = 3\ndice.count = [2, 3]");
    desk.write("r.toml", "[dice]\ncount = 3\nsides = 6\nbonus = 'fit'");
    let list = "[-12, -12, -12, -12, -12, -10, -8, -5, -2, -1, 1, 2, 4, 6, 8, 9, 11, 13, 15]";
    says(&desk.ok("rules --rules r.toml"), &["bonus = \"fit\"", list]);
    desk.ok("sheet sheet.md --rules r.toml");
    says(&desk.read("sheet.md"), &["The bonus, fitted to 3d6", "+15"]);

    desk.ok("run s.toml --rules r.toml --exact --no-plots --out o");
    let rows = desk.rows("o/training.csv");
    // The book's 44.5% lies nearest to 8 or more on 2d6, and to 11 or more on 3d6.
    assert!(close(number(&rows[0], "success_rate_exact"), 15.0 / 36.0));
    assert!(close(number(&rows[1], "success_rate_exact"), 0.5));
    desk.refuses("odds training --set dice.bonus=fitted", &["write \"fit\""]);
}
