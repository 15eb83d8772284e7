//! Answers that were worked out apart from Tutelage, in exact fractions. An empty input is the default.

use crate::desk::*;

fn reference(name: &str) -> (Vec<String>, Vec<Row>) {
    let text = std::fs::read_to_string(in_project(&format!("tests/reference/{name}.csv"))).unwrap();
    let header = text.lines().next().unwrap();
    let heads = header.split(',').map(str::to_owned).collect();
    (heads, rows(&text))
}

fn matches_the_reference(name: &str, kind: &str) {
    let (heads, wanted) = reference(name);
    let (inputs, answers) = heads.split_at(heads.iter().position(|head| head == "status").unwrap());
    let mut cases = format!("label,{}\n", inputs.join(","));
    for (index, row) in wanted.iter().enumerate() {
        let cells: Vec<&str> = inputs.iter().map(|head| row[head].as_str()).collect();
        cases += &format!("{index},{}\n", cells.join(","));
    }
    let desk = Desk::with(&format!("[[{kind}]]\ncases = \"cases.csv\""));
    desk.write("cases.csv", cases);
    desk.ok("run s.toml --trials 2000 --no-plots --out o");

    let found = desk.rows(&format!("o/{kind}.csv"));
    assert_eq!(found.len(), wanted.len());
    for (found, wanted) in found.iter().zip(&wanted) {
        for answer in answers {
            let column = if ["status", "difficulty"].contains(&answer.as_str()) {
                answer.clone()
            } else {
                format!("{answer}_exact")
            };
            match wanted[answer].parse() {
                Ok(figure) => assert!(
                    // The routines have no digits past the fourteenth decimal.
                    close(number(found, &column), figure)
                        || kind == "routine" && (number(found, &column) - figure).abs() < 1e-12,
                    "{answer}: {found:?} against {wanted:?}"
                ),
                Err(_) => assert_eq!(found[&column], wanted[answer], "{answer}: {wanted:?}"),
            }
        }
    }
}

#[test]
fn training() {
    matches_the_reference("training", "training");
}

#[test]
fn practice() {
    matches_the_reference("practice", "practice");
}

#[test]
fn lessons() {
    matches_the_reference("lessons", "lessons");
}

#[test]
fn routine() {
    matches_the_reference("routine", "routine");
}

#[test]
fn plans() {
    let (heads, wanted) = reference("plan");
    let desk = Desk::new();
    for row in &wanted {
        let flag = |head: &String| match (head.as_str(), row[head].as_str()) {
            (_, "") | ("whole_weeks", "false") => String::new(),
            ("whole_weeks", _) => " --whole-weeks".to_owned(),
            ("downtime", days) => format!(" --downtime {days}d"),
            (_, value) => format!(" --{} {value}", head.replace('_', "-")),
        };
        let flags: String = heads
            .iter()
            .take_while(|head| *head != "eventual_cost")
            .map(flag)
            .collect();
        let best = &desk.json(&format!("plan{flags}"))["best"];
        for figure in ["eventual_cost", "days_spent"] {
            assert!(
                close(best[figure].as_f64().unwrap(), number(row, figure)),
                "{flags}: {best}"
            );
        }
    }
}

#[test]
fn campaigns_match_the_reference() {
    let desk = Desk::copy_of("tests/reference");
    let (heads, wanted) = reference("campaigns");
    desk.ok("run campaigns.toml --trials 30000 --no-plots --out o");
    for wanted in &wanted {
        let rows = desk.rows(&format!("o/{}-characters.csv", wanted["name"]));
        let found = rows
            .iter()
            .find(|row| {
                ["strategy", "character"]
                    .iter()
                    .all(|key| row[*key] == wanted[*key])
            })
            .unwrap();
        for figure in heads[3..]
            .iter()
            .filter(|figure| !wanted[*figure].is_empty())
        {
            let [low, high, exact] = ["low", "high", "exact"]
                .map(|part| found[&format!("{figure}_{part}")].parse::<f64>());
            let miss = (number(found, figure) - number(wanted, figure)).abs();
            let width = high.unwrap() - low.unwrap();
            // Of a thousand 95% intervals some miss, but not by their own width.
            assert!(miss <= width + 1e-9, "{figure} of {wanted:?}");
            let is_alone = rows.iter().all(|row| row["character"] == "soldier");
            match exact {
                Ok(exact) if is_alone => assert!(close(exact, number(wanted, figure))),
                // The answers for a party of several were simulated.
                Ok(exact) => assert!((exact - number(wanted, figure)).abs() <= width + 1e-9),
                Err(_) => assert!(!is_alone, "{figure} of {wanted:?}"),
            }
        }
    }
}

#[test]
fn look_ahead_is_the_best_play_of_a_small_party_and_near_it_for_a_large_one() {
    let desk = Desk::copy_of("tests/reference");
    desk.ok("run parties.toml --trials 1000 --no-plots --out o");
    for wanted in reference("parties").1 {
        let rows = desk.rows(&format!("o/{}.csv", wanted["name"]));
        let look_ahead = rows.iter().find(|row| row["strategy"] == "look-ahead");
        let look_ahead = look_ahead.unwrap();
        let best = number(&wanted, "total_cost");
        if wanted["best_is"] == "exactly" {
            assert!(
                close(number(look_ahead, "total_cost_exact"), best),
                "{wanted:?}"
            );
            assert!(rows.iter().all(|row| !row["days_spent_exact"].is_empty()));
        } else {
            assert!(
                number(look_ahead, "total_cost_high") <= 1.04 * best,
                "{wanted:?}"
            );
            assert_eq!(look_ahead["rank"], "1");
        }
    }
}

#[test]
fn a_wider_window_and_more_points() {
    matches_the_reference("window", "practice");
    matches_the_reference("points", "lessons");
}

#[test]
fn other_dice() {
    let desk = Desk::new();
    for row in reference("dice").1 {
        let rules = row.iter().filter(|(key, _)| key.starts_with("dice."));
        desk.write(
            "r.toml",
            rules
                .map(|(key, value)| format!("{key} = {value}\n"))
                .collect::<String>(),
        );
        let odds = desk.json(&format!(
            "odds training --rules r.toml --modifier {} --teacher-spends {}",
            row["modifier"], row["teacher_spends"]
        ));
        for figure in ["success_rate", "teacher_cost"] {
            is(&odds[figure], number(&row, figure));
        }
    }
}

#[test]
fn stakes() {
    let (heads, wanted) = reference("stakes");
    for row in &wanted {
        let keys = heads[..6].iter().filter(|key| !row[*key].is_empty());
        let keys: String = keys
            .map(|key| format!("{key} = '{}'\n", row[key]))
            .collect();
        let target = |figure: &String| {
            let downtime = if figure.starts_with("best") {
                format!("downtime = '{}d'", row["downtime"])
            } else {
                String::new()
            };
            format!("[[target]]\nfigure = '{figure}'\nmin = 0\n{downtime}\n")
        };
        let desk = Desk::with(&format!(
            "[[training]]\n{keys}{}",
            heads[8..].iter().map(target).collect::<String>()
        ));
        let checked = desk.json("check s.toml");
        for (index, figure) in heads[8..].iter().enumerate() {
            is(&checked["targets"][index]["value"], number(row, figure));
        }
    }
}

#[test]
fn fees_harder_retries_and_discounts() {
    matches_the_reference("levers", "training");
}

#[test]
fn bonus_charts_fitted_to_other_dice() {
    let desk = Desk::new();
    for row in reference("fit").1 {
        let mut rules = "dice.bonus = 'fit'\n".to_owned();
        for key in ["dice.count", "dice.sides", "dice.roll_again.rated"] {
            rules += &format!("{key} = {}\n", row[key]);
        }
        desk.write("r.toml", rules);
        let command = format!(
            "odds training --rules r.toml --modifier {}",
            row["modifier"]
        );
        is(
            &desk.json(&command)["success_rate"],
            number(&row, "success_rate"),
        );
    }
}
