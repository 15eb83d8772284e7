//! Rosters in the shapes that people keep them in, with columns of their own.

use crate::desk::*;

fn with(roster: &str) -> Desk {
    let desk = Desk::with("[[training]]\ntraining_value = 10\nteachers = 'r.csv'");
    desk.write("r.csv", roster);
    desk
}

/// The results without their notes.
pub fn setups(desk: &Desk, study: &str) -> Vec<Row> {
    desk.ok("run s.toml --exact --no-plots --out o");
    let mut rows = desk.rows(&format!("o/{study}.csv"));
    for row in &mut rows {
        row.retain(|head, _| !head.starts_with("teacher."));
    }
    rows
}

#[test]
fn every_shape_gives_the_clean_setups() {
    let desk = Desk::copy_of("tests/cases/rosters");
    let name = |file: &str| desk.write("s.toml", format!("[[training]]\nteachers = '{file}'"));
    let files = desk.files("");
    name("clean.csv");
    let wanted = setups(&desk, "training");
    assert_eq!(
        [
            &wanted[0]["teacher"],
            &wanted[0]["difficulty"],
            &wanted[1]["difficulty"]
        ],
        ["Ada", "7", "8"]
    );
    for file in files.keys().filter(|file| *file != "open-quote.csv") {
        name(file);
        assert_eq!(setups(&desk, "training"), wanted, "{file}");
    }
    for roster in [
        "Our teachers,winter\nTeacher,,Student\nName,Training.Value,Committed?,modifier\nAda,11,VRAI,2\nBo,9,FAUX,NA",
        "\"\",\"name\",\"TrainingValue\",\"committed\",\"modifier\"\n\"1\",\"Ada\",11,T,2\n\"2\",\"Bo\",9,F,—",
        "SEP=¦\r\nname¦training_value¦committed¦modifier¦\r\nAda¦11¦☑️¦2¦\r\nBo¦9¦☐¦¦\r\n¦¦¦¦ask about Bo",
        "name, story, training_value, committed, modifier\nAda, \"tall,\nand old\", 11, ИСТИНА, 2\nBo, 6'2\", 9, ЛОЖЬ,",
    ] {
        assert_eq!(setups(&with(roster), "training"), wanted, "{roster}");
    }
}

#[test]
fn a_blank_among_ticks_is_no_and_a_dash_may_still_be_a_label() {
    let desk = with("name,committed,specialized\n-,x,yes\nBo,,");
    desk.write(
        "s.toml",
        "[[training]]\ncommitted = true\nspecialized = true\ntraining_value = 10\nteachers = 'r.csv'",
    );
    let rows = setups(&desk, "training");
    assert_eq!(
        [
            &rows[0]["teacher"],
            &rows[1]["committed"],
            &rows[1]["specialized"]
        ],
        ["'-", "false", "true"]
    );
    with("name,committed\nAda,✓\nBo,x").refuses("run s.toml", &["r.csv:3", "could mean yes or no"]);
}

#[test]
fn a_quote_that_swallows_rows_is_refused_at_its_line() {
    for roster in [
        "\"Bo,yes\nCy,no\n\"Di\",no",
        "\"Bo,yes\nCy,no",
        "Bo,\"yes",
        "\"Bo,yes\nCy\",no",
    ] {
        with(&format!("name,committed\nAda,yes\n{roster}"))
            .refuses("run s.toml", &["r.csv:3", "never closed"]);
    }
}

#[test]
fn notes_reach_every_commands_results_as_text() {
    let desk = with("name,Class,,modifier,Class\nAda,007,\"a\nb\",1,\nBo,,,2,=1+1");
    let notice = [
        "Not used",
        "\"Class\", \"column C\" and \"Class (2)\" in r.csv",
    ];
    for (command, file) in [
        ("run s.toml --exact", "training"),
        ("plan --scenario s.toml", "plan-training"),
        (
            "compare default default --scenario s.toml",
            "compare-training",
        ),
    ] {
        says(&desk.ok(&format!("{command} --out o")), &notice);
        let rows = desk.rows(&format!("o/{file}.csv"));
        assert_eq!(
            [
                &rows[0]["teacher.Class"],
                &rows[0]["teacher.column C"],
                &rows[1]["teacher.Class (2)"]
            ],
            ["007", "a\nb", "'=1+1"]
        );
    }
    says(&desk.read("o/report.html"), &["Not used", "column C"]);
    assert_eq!(
        desk.json("audit s.toml --no-plots")["unused_columns"][0]["columns"][0],
        "Class"
    );
}

#[test]
fn a_casts_rosters_take_notes_and_ticks() {
    let desk = Desk::with(
        "[[campaign]]\nadventures = 2\naward = 3\ndowntime = '1w'\nskills = 'k.csv'\nteachers = 't.csv'\nparty = { file = 'p.csv', columns = { PC = 'label' } }",
    );
    desk.write("k.csv", "Skill,Page\nstealth,p. 12\nmedicine,p. 40");
    desk.write(
        "t.csv",
        "Name,Training value,Available,Teaches\nthief,9,✓,stealth\nsurgeon,9,,medicine",
    );
    desk.write("p.csv", "PC,Wants,Class\nAda,medicine,Mage");
    says(
        &desk.ok("run s.toml --exact --no-plots --out o"),
        &["\"Page\" in k.csv"],
    );
    assert!(
        desk.rows("o/campaign-characters.csv")
            .iter()
            .all(|row| row["character.Class"] == "Mage" && row["skills_taught_exact"] == "0.0")
    );
    assert_eq!(
        desk.rows("o/campaign-timeline.csv")[0]["skill.Page"],
        "p. 40"
    );
}

#[test]
fn one_error_lists_all_that_is_wrong_with_a_header_and_its_advice_works() {
    let desk = with(
        "Our table\nPlayer name,Character name,Training,Adds,Comitted,house.manual,HP\nx,Ada,11,1,yes,yes,9",
    );
    let said = desk.exits(2, "run s.toml");
    says(
        &said,
        &[
            "r.csv:2:1",
            "\"Character name\"",
            "\"training_value\"?",
            "\"teacher_adds\"?",
            "\"committed\"?",
            "no house row",
        ],
    );
    let advised = said[said.find("teachers = ").unwrap()..]
        .split_inclusive("} }")
        .next()
        .unwrap();
    desk.write("s.toml", format!("[[training]]\n{advised}"));
    assert_eq!(setups(&desk, "training")[0]["difficulty"], "7");
    desk.ok("run o/run.toml --out again");
    assert_eq!(desk.read("o/training.csv"), desk.read("again/training.csv"));
    desk.write("s.toml", "[[training]]\nteachers = { file = 'r.csv', columns = { Trainng = 'training_value', Adds = 'ads' } }");
    desk.refuses(
        "run s.toml",
        &[
            "unknown heading \"trainng\"",
            "unknown key \"ads\"",
            "Comitted",
        ],
    );
    with("Who,HP\nAda,9").refuses(
        "run s.toml",
        &["No heading here is a key", "\"Who\" = \"label\""],
    );
}

#[cfg(unix)]
#[test]
fn a_piped_roster_is_kept_as_it_was_read() {
    use std::io::Write;

    let desk = Desk::with("[[training]]\ncases = '/dev/stdin'");
    let mut child = desk
        .command("run s.toml --exact --no-plots --quiet --out o")
        .stdin(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"label,modifier\na,1\n")
        .unwrap();
    assert!(child.wait().unwrap().success());
    desk.ok("run o/run.toml --out again");
    assert_eq!(desk.read("o/training.csv"), desk.read("again/training.csv"));
}

#[test]
fn no_separator_makes_a_formula_of_a_label_or_a_heading() {
    let desk = with(
        "name,\"x;=1\"\n\"a;=2*3\",\"\"\"=1\"\n\"b\t=2\",\"c\n@d\"\n＝1+1,\"e,-f\"\n\"g;\"\"+1\",",
    );
    for style in ["standard", "excel-eu"] {
        desk.ok(&format!(
            "run s.toml --exact --csv-style {style} --out {style}"
        ));
        for (name, bytes) in desk
            .files(style)
            .iter()
            .filter(|(name, _)| name.starts_with("training") && name.ends_with(".csv"))
        {
            for separator in *b",;\t" {
                let mut reader = csv::ReaderBuilder::new()
                    .delimiter(separator)
                    .has_headers(false)
                    .flexible(true)
                    .from_reader(&bytes[..]);
                let live = reader.records().flatten().find(|row| {
                    row.iter()
                        .any(|cell| cell.starts_with(['=', '+', '-', '@', '＝']))
                });
                assert_eq!(live, None, "{name}");
            }
        }
    }
}

#[test]
fn a_table_whose_keys_run_down_a_column_is_refused() {
    with("Name,Ada,Bo\nModifier,1,2\nCommitted,yes,no").refuses("run s.toml", &["turn the table"]);
}
