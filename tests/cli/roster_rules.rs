//! A default never stands in for what a roster says: it is read, or refused with its place.

use crate::desk::*;

const CAMPAIGN: &str = "[[campaign]]\nname = 's'\nadventures = 3\naward = 2\ndowntime = '3w'\n";
const SKILLS: &str = "skills = [{ label = 'stealth' }, { label = 'lore, ancient' }, \
    { label = 'Élan', unskilled_use = 'barred', native_to = ['Core Earth'] }]\n";

fn cases() -> Desk {
    Desk::copy_of("tests/cases/spreadsheets")
}

/// A desk whose `s.toml` has a training study with this roster as its `group`.
fn study(group: &str, roster: &str) -> Desk {
    let desk = Desk::with(&format!("[[training]]\nname = 's'\n{group} = 'r.csv'"));
    desk.write("r.csv", roster);
    desk
}

fn campaign(lines: &str, roster: &str) -> Desk {
    let desk = Desk::with(&format!("{CAMPAIGN}{SKILLS}{lines}"));
    desk.write("r.csv", roster);
    desk
}

/// Some columns of a scenario's results, a row as one text.
#[track_caller]
fn results(desk: &Desk, scenario: &str, columns: &[&str]) -> Vec<String> {
    desk.ok(&format!(
        "run {scenario}.toml --trials 200 --no-plots --out o"
    ));
    let joined = |row: &Row| Vec::from_iter(columns.iter().map(|&it| row[it].as_str())).join(" ");
    desk.rows("o/s.csv").iter().map(joined).collect()
}

#[track_caller]
fn campaign_figures(desk: &Desk, scenario: &str) -> Vec<String> {
    results(desk, scenario, &["strategy", "total_cost", "skills_taught"])
}

/// Runs a scenario that must be refused, and puts each line that the refusal suggests in its place in turn.
/// Returns the message, and each line's results.
#[track_caller]
fn follow_advice(
    desk: &Desk,
    scenario: &str,
    group: &str,
    columns: &[&str],
) -> (String, Vec<Vec<String>>) {
    let message = desk.exits(2, &format!("run {scenario}.toml"));
    let opening = format!("{group} = {{ file");
    let text = desk.read(&format!("{scenario}.toml"));
    let others = text.lines().filter(|line| !line.starts_with(group));
    let others = others.collect::<Vec<_>>().join("\n");
    let advice = message.split(" --> ").next().unwrap();
    let mut outcomes = Vec::new();
    for rest in advice.split(&opening).skip(1) {
        let line = &rest[..=rest.rfind('}').unwrap()];
        desk.write("mended.toml", format!("{others}\n{opening}{line}"));
        outcomes.push(results(desk, "mended", columns));
    }
    (message, outcomes)
}

const RATED: [&str; 2] = ["teacher", "training_value"];

#[test]
fn a_teacher_never_gets_the_default_training_value() {
    for scenario in ["training-total", "german-headings"] {
        let (message, outcomes) = follow_advice(&cases(), scenario, "teachers", &RATED);
        says(&message, &[&format!("{scenario}.csv:1:")]);
        assert_eq!(outcomes, [["mentor 14", "novice 7"]]);
    }
    let desk = study("teachers", "Name,Class,Committed,Rank\nAda,Mage,yes,12");
    assert_eq!(
        follow_advice(&desk, "s", "teachers", &RATED).1,
        [["Ada 12"]]
    );
    study("teachers", "Name,Committed\nAda,yes")
        .refuses("run s.toml", &["training_value", "the study"]);

    let desk = study(
        "teachers",
        "Name,Training value,Committed\nAda,12,no\nBo,,yes",
    );
    desk.refuses("run s.toml", &["r.csv:3:4", "no training_value"]);
    desk.write(
        "s.toml",
        "[[training]]\nname = 's'\nteachers = 'r.csv'\ntraining_value = 8",
    );
    assert_eq!(results(&desk, "s", &RATED), ["Ada 12", "Bo 8"]);

    let party = "party = [{ label = 'a', wants = ['stealth'] }]\nteachers = 'r.csv'";
    campaign(party, "Name,Training value,Teaches\nthief,,stealth")
        .refuses("run s.toml", &["r.csv:2:7"]);
    campaign("party = [{ label = 'a', specialized = true }]", "")
        .refuses("run s.toml", &["no training_value"]);
}

#[test]
fn a_teachers_level_is_never_taken_for_the_students_goal() {
    let desk = Desk::with("[[lessons]]\nname = 's'\nteachers = 'r.csv'");
    desk.write("r.csv", "Name,Level,Teaching\nCy,60,90");
    let (_, outcomes) = follow_advice(&desk, "s", "teachers", &["level", "teacher_level"]);
    assert_eq!(outcomes, [["41 60"], ["60 76"]]);
    Desk::with("[[lessons]]\nteachers = [{ level = 60 }]")
        .refuses("run s.toml", &["s.toml:2", "teacher_level"]);
}

#[test]
fn numbers_or_ticks_beside_nothing_but_labels_are_refused() {
    let desk = study("students", "Name,Entschlossen\nAda,x\nBo,");
    let (message, outcomes) = follow_advice(&desk, "s", "students", &["student"]);
    says(&message, &["\"Entschlossen\"", "committed"]);
    assert_eq!(outcomes, [["Ada", "Bo"]]);
    assert_eq!(
        results(
            &study("students", "Name,Class\nAda,Mage"),
            "s",
            &["student"]
        ),
        ["Ada"]
    );
}

#[test]
fn the_sheet_that_is_named_as_the_group_comes_first() {
    let desk = cases();
    let (message, outcomes) = follow_advice(&desk, "two-sheets", "teachers", &RATED);
    says(&message, &["sheet \"Teachers\"", "\"Who\" and \"Rank\""]);
    assert_eq!(outcomes, [["mentor 14"]]);
    desk.write("s.toml", "[[training]]\nstudents = 'two-sheets.xlsx'");
    desk.refuses("run s.toml", &["\"Teachers\" and \"Loot\"", "sheet = "]);
}

#[test]
fn a_weight_that_may_be_a_bodys_is_refused_with_both_readings() {
    let (_, outcomes) = follow_advice(&cases(), "body-weight", "teachers", &["weight"]);
    assert_eq!(outcomes, [["1.0", "1.0"], ["640.0", "4.0"]]);
    study("students", "Name,Class,Committed,Weight\nAda,Mage,no,140")
        .refuses("run s.toml", &["ambiguous"]);
    let desk = study("students", "Name,Committed,Weight\nfarmers,no,140");
    assert_eq!(results(&desk, "s", &["weight"]), ["140.0"]);
}

#[test]
fn a_row_that_sums_up_the_others_is_refused() {
    cases().refuses("run average-row.toml", &["average-row.csv:4:1", "mean"]);
    for (last, line) in [
        ("Party total,29\n", "r.csv:5:1"),
        ("Durchschnitt,\"9,7\"\n", "r.csv:5:1"),
    ] {
        let desk = study(
            "teachers",
            &format!("Name,Training value\na,14\nb,8\nc,7\n{last}"),
        );
        desk.refuses("run s.toml", &[line, "sum or mean"]);
    }
    study("teachers", "Name,Training value\nMean,11\na,14\nb,8")
        .refuses("run s.toml", &["r.csv:2:1"]);
    let desk = study("teachers", "Name,Training value\na,14\nb,8\nAverage,10");
    assert_eq!(results(&desk, "s", &RATED), ["a 14", "b 8", "Average 10"]);
}

#[test]
fn a_sections_title_is_refused_unless_it_says_that_it_is_one() {
    let desk = cases();
    desk.refuses(
        "run section-rows.toml",
        &["section-rows.csv:2:1", "start it with #"],
    );
    desk.write(
        "section-rows.csv",
        desk.read("section-rows.csv").replace("In the", "# In the"),
    );
    assert_eq!(
        results(&desk, "section-rows", &RATED),
        ["mentor 14", "novice 5"]
    );

    study("students", "Name,Modifier\n#1,2\nUpdated in May").refuses("run s.toml", &["r.csv:3:1"]);
    study("students", "Name,Modifier\nAda,2\n,2").refuses("run s.toml", &["r.csv:3:1", "no label"]);
    campaign("party = 'r.csv'", "Name,Wants\nVeterans,\nAda,stealth")
        .refuses("run s.toml", &["r.csv:2:1"]);
    let desk = study(
        "cases",
        "Name,Modifier,Attempts\nusual,,\nhard,2,\ntwice,,2",
    );
    assert_eq!(results(&desk, "s", &["label"]), ["usual", "hard", "twice"]);
    study("cases", "Name,Modifier\nIndoors,\na,1\nb,2").refuses("run s.toml", &["r.csv:2:1"]);
    let desk = study("students", "Name,Modifier\n#1,2\nplain,NA");
    assert_eq!(
        results(&desk, "s", &["student", "modifier"]),
        ["#1 2", "plain 0"]
    );
}

#[test]
fn unticked_boxes_alone_make_no_row() {
    assert_eq!(
        results(&cases(), "unticked-boxes", &RATED),
        ["mentor 14", "novice 12"]
    );
    let desk = study(
        "students",
        "No.;Name;Committed;Modifier\n1;Ada;☑;1\n2;;☐;-\n3;;FALSCH;",
    );
    assert_eq!(results(&desk, "s", &["student", "committed"]), ["Ada true"]);
    study("cases", "Modifier,Committed\n1,TRUE\n,FALSE").refuses("run s.toml", &["r.csv:3"]);
}

#[test]
fn a_workbooks_doubtful_cells_are_refused() {
    cases().refuses(
        "run never-calculated.toml",
        &["cell D2", "never calculated"],
    );
    cases().refuses("run merged-sideways.toml", &["cell C2", "unmerge"]);
}

#[test]
fn a_dot_may_mark_thousands_unless_commas_part_the_cells() {
    cases().refuses(
        "run tab-thousands.toml",
        &["tab-thousands.csv:2:", "1500 or 1.5"],
    );
    study("cases", "sep=|\nName|Weight\na|2.000").refuses("run s.toml", &["2000 or 2"]);
    assert_eq!(
        results(&study("cases", "Name,Weight\na,1.500"), "s", &["weight"]),
        ["1.5"]
    );
}

#[test]
fn skills_are_read_from_a_list_and_from_columns_of_their_own() {
    let desk = cases();
    let scenario = desk
        .read("skill-ticks.toml")
        .replace("skill-ticks", "clean");
    desk.write("clean.toml", scenario);
    desk.write(
        "clean.csv",
        "label,wants,knows,training_value\nsoldier,stealth,,\nthief,,stealth,13",
    );
    let wanted = campaign_figures(&desk, "clean");
    assert!(!wanted[1].ends_with(" 0.0"), "somebody teaches: {wanted:?}");
    assert_eq!(campaign_figures(&desk, "skills-column"), wanted);
    assert_eq!(campaign_figures(&desk, "skill-ticks"), wanted);
    desk.write(
        "skills-column.csv",
        desk.read("skills-column.csv")
            .replace("Skills", "Abilities"),
    );
    let columns = ["strategy", "total_cost", "skills_taught"];
    assert_eq!(
        follow_advice(&desk, "skills-column", "party", &columns).1,
        [wanted]
    );

    let party = "party = [{ label = 'a', wants = ['stealth', 'elan'], possibilities = 20 }]\n";
    let listed = "teachers = [{ label = 't', training_value = 9, teaches = ['stealth'], teacher_adds = 1 }, \
        { label = 'u', training_value = 20, teaches = [] }]";
    let in_columns = format!("{party}teachers = 'r.csv'");
    assert_eq!(
        campaign_figures(
            &campaign(
                &in_columns,
                "Name,Training value,Stealth,Elan\nt,9,+1,0\nu,20,,"
            ),
            "s"
        ),
        campaign_figures(&campaign(&format!("{party}{listed}"), ""), "s")
    );
    campaign(&in_columns, "Name,Training value,Stealht\nt,9,x")
        .refuses("run s.toml", &["\"stealth\"?"]);
}

#[test]
fn a_reality_is_read_under_any_heading_and_in_any_spelling() {
    let desk = cases();
    let foreign = campaign_figures(&desk, "cosm");
    desk.write("cosm.csv", desk.read("cosm.csv").replace("Cosm", "Reality"));
    assert_eq!(campaign_figures(&desk, "cosm"), foreign);
    let native = campaign_figures(&desk, "reality-spelling");
    desk.write(
        "s.toml",
        desk.read("reality-spelling.toml")
            .replace("coreEarth", "Core Earth"),
    );
    assert_eq!(campaign_figures(&desk, "s"), native);
    assert_ne!(native, foreign);

    let with = |reality: &str, skill: &str| {
        let party = format!(
            "party = [{{ label = 'a', reality = '{reality}', wants = ['{skill}'], possibilities = 10 }}]"
        );
        campaign(&format!("{party}\nteachers = [{{ label = 't' }}]"), "")
    };
    let wanted = campaign_figures(&with("Core Earth", "Élan"), "s");
    assert_eq!(
        campaign_figures(&with("CORE.earth", "e\u{301}lan"), "s"),
        wanted
    );
    for near in ["Core Eart", "Earth"] {
        with(near, "Élan").refuses(
            "run s.toml",
            &["s.toml:7", "another reality than \"Core Earth\""],
        );
    }
    campaign("party = 'r.csv'", "Name,Home,Wants\na,Core Earth,elan")
        .refuses("run s.toml", &["\"Home\" = \"reality\""]);
}

#[test]
fn a_dash_is_refused_where_nothing_is_not_the_default() {
    let party = "party = [{ label = 'a', wants = ['stealth'], knows = '-' }]\n";
    let inline = format!("{party}teachers = [{{ label = 't', teaches = '-' }}]");
    campaign(&inline, "").refuses("run s.toml", &["ambiguous", "\"none\" or \"all\""]);
    let in_roster = format!("{party}teachers = 'r.csv'");
    for heading in ["Teaches", "Available"] {
        let desk = campaign(&in_roster, &format!("Name,Training value,{heading}\nt,9,–"));
        desk.refuses("run s.toml", &["r.csv:2:5", "ambiguous"]);
    }
    let taught = |word: &str| {
        let desk = campaign(
            &in_roster,
            &format!("Name,Training value,Teaches\nt,9,{word}"),
        );
        results(&desk, "s", &["skills_taught_exact"])
            .iter()
            .any(|taught| taught != "0.0")
    };
    assert!(taught("all") && !taught("none"));

    study("students", "Name,Possibilities\nAda,-").refuses("run s.toml", &["0 or", "enough"]);
    let desk = study("students", "Name,Modifier\nAda,-\nBo,1");
    assert_eq!(results(&desk, "s", &["modifier"]), ["0", "1"]);
    desk.write("s.toml", "[[training]]\nstudents = 'r.csv'\nmodifier = 2");
    desk.refuses("run s.toml", &["r.csv:2:5", "ambiguous"]);
}

#[test]
fn a_heading_near_a_key_is_a_note_only_if_its_cells_could_not_be_that_keys() {
    let read = results(&cases(), "special", &["specialized", "teacher.Special"]);
    assert_eq!(read, ["false night vision", "false "]);
    let desk = study("teachers", "Name,Training value,Special,Kind\nAda,9,x,ord");
    let (_, outcomes) = follow_advice(&desk, "s", "teachers", &["specialized", "teacher_type"]);
    assert_eq!(outcomes, [["true ord"]]);
    let desk = study("cases", "Name,Weeks,Method of travel\nAda,3,horse");
    assert_eq!(
        follow_advice(&desk, "s", "cases", &["length_days"]).1,
        [["21"]]
    );
}

#[test]
fn a_unit_in_a_format_and_an_error_in_a_note_are_read() {
    assert_eq!(
        results(&cases(), "unit-in-format", &["length_days"]),
        ["21"]
    );
    assert_eq!(results(&cases(), "error-in-a-note", &RATED), ["mentor 11"]);
    study("teachers", "Name,Training value\n#REF!,9")
        .refuses("run s.toml", &["r.csv:2:1", "gives an error"]);
}

#[test]
fn a_file_that_is_no_table_is_called_what_it_is() {
    cases().refuses(
        "run json-roster.toml",
        &["roster.json is JSON", "save it as CSV"],
    );
    study("cases", "<table><tr><td>Name").refuses("run s.toml", &["web page"]);
}

#[test]
fn a_whole_label_is_matched_before_a_list_is_split() {
    let desk = campaign(
        "party = 'r.csv'",
        "Name,Wants\na,\"Lore, ancient, stealth\"\nb,\"lore,ancient\"",
    );
    desk.ok("run s.toml --trials 10 --no-plots --out o");
    let mut wants: Vec<String> = desk
        .rows("o/s-timeline.csv")
        .iter()
        .map(|row| row["skill"].clone())
        .collect();
    wants.dedup();
    assert_eq!(wants[..3], ["lore, ancient", "stealth", "lore, ancient"]);
}

#[test]
fn the_columns_that_are_not_used_are_named_even_when_quiet() {
    let ran = cases().run("run special.toml --exact --no-plots --quiet");
    assert_eq!(ran.out, "");
    says(&ran.err, &["Not used: \"Special\" in special.csv."]);
}

#[test]
fn a_column_that_speaks_of_a_lacking_key_is_never_only_a_note() {
    for (heading, cell, saying) in [
        ("Session length", "2w", "\"Session length\" = \"length"),
        ("Duration", "2 weeks", "\"Duration\" = \"length\""),
        ("Possibilities in hand", "4", "= \"possibilities\""),
        ("Spends possibilities", "yes", "= \"teacher_spends\""),
        ("Ord?", "x", "\"teacher_type\""),
        ("Status", "distracted", "yes or no"),
    ] {
        let desk = study(
            "students",
            &format!("Name,Committed,{heading}\nAda,no,{cell}"),
        );
        desk.refuses("run s.toml", &["r.csv:1:16", saying]);
    }
    let desk = study(
        "students",
        "Name,Length (weeks),Age,Dex modifier\nAda,3,30 years,2",
    );
    assert_eq!(results(&desk, "s", &["length_days", "modifier"]), ["21 0"]);
    desk.write("s.toml", "[[lessons]]\nstudents = 'r.csv'");
    desk.write("r.csv", "Name,Class,Level\nAda,Fighter,3");
    desk.refuses("run s.toml", &["ambiguous", "\"Level\" = \"level\""]);

    for (heading, cell, saying) in [
        ("Stealth (DEX)", "x", "= \"stealth\""),
        ("Known skills", "Stealth +2", "\"knows\""),
        ("Want 2", "stealth", "in one cell"),
        ("Home", "Aysle", "= \"reality\""),
    ] {
        let desk = campaign(
            "party = 'r.csv'",
            &format!("Name,Wants,{heading}\nAda,elan,{cell}"),
        );
        desk.refuses("run s.toml", &["r.csv:1:12", saying]);
    }
}

#[test]
fn a_skill_may_be_native_to_all() {
    let with = |native_to: &str| {
        let skills = format!(
            "skills = [{{ label = 'stealth'{native_to} }}]\nteachers = [{{ label = 't' }}]"
        );
        let party =
            "party = [{ label = 'a', reality = 'Aysle', wants = 'stealth', possibilities = 9 }]";
        campaign_figures(&Desk::with(&format!("{CAMPAIGN}{skills}\n{party}")), "s")
    };
    assert_eq!(with(", native_to = 'All'"), with(""));
    assert_eq!(with(", native_to = 'Orrorsh / Aysle'"), with(""));
    assert_ne!(with(", native_to = 'Orrorsh'"), with(""));
}

/// A study of the students in this roster.
fn of_students(roster: &str) -> Desk {
    let desk = Desk::with("[[training]]\nplots = []\nstudents = 'r.csv'");
    desk.write("r.csv", roster);
    desk
}

/// Their labels, once it is seen that the run repeats from its folder.
fn students_in(roster: &str) -> Vec<String> {
    let desk = of_students(roster);
    desk.ok("run s.toml --exact --no-plots --out o");
    desk.ok("run o/run.toml --no-plots --out again");
    assert_eq!(desk.read("o/training.csv"), desk.read("again/training.csv"));
    let rows = desk.rows("o/training.csv");
    rows.iter().map(|row| row["student"].clone()).collect()
}

#[test]
fn a_maximum_a_minimum_or_a_count_is_refused_and_a_person_of_that_name_is_read() {
    const PARTY: &str =
        "Name,Class,Possibilities,Committed\nAda,mage,12,x\nBo,thief,7,\nCy,bard,9,x\n";
    for (rows, statistic) in [
        ("Max,,12,", "maximum"),
        ("Party MAX:,,12,0", "maximum"),
        ("Min,,7,\nMax,,12,", "minimum"),
        ("Count,3,3,2", "count"),
        ("Max,monk,4,\nAverage,,8,", "sum or mean"),
    ] {
        let cause = format!("a spreadsheet's {statistic} of the other rows, not a student");
        of_students(&format!("{PARTY}{rows}")).refuses("run s.toml --exact", &[&cause]);
    }
    for (row, label) in [
        ("Max,,11,", "Max"),
        ("Max,,13,", "Max"),
        ("Max,monk,12,", "Max"),
        ("Max,,12,x", "Max"),
        ("'Max,,12,", "Max"),
        ("Max Power,,12,", "Max Power"),
        ("Count,,9,", "Count"),
        ("Count Orlok,,3,", "Count Orlok"),
    ] {
        assert_eq!(
            students_in(&format!("{PARTY}{row}")),
            ["Ada", "Bo", "Cy", label]
        );
    }
}

#[test]
fn a_footer_under_ticks_is_refused_and_a_last_row_with_no_tick_is_read() {
    const PARTY: &str =
        "Name,Committed,Class,Story\nAda,x,mage,\nBo,,thief,owes money\nCy,x,bard,\n";
    for footer in [
        "Last updated,,in May,",
        "x = committed,,,",
        "Drawn up by:,,Sam,",
        ",,,\nOur table,,Fridays,",
        "Ask Sam,,,before you change this",
        "Source,,the wiki,\nand the book,,page 12,",
    ] {
        let first_label = footer
            .trim_start_matches([',', '\n'])
            .split(',')
            .next()
            .unwrap();
        let cause = format!("\"{first_label}\" sets nothing, so it could be a footer");
        of_students(&format!("{PARTY}{footer}")).refuses("run s.toml --exact", &[&cause]);
    }
    for row in [
        "Di,,monk,",
        "Di,,monk,a spy",
        "\nDi,x,monk,",
        "\nDi,NA,,a spy",
    ] {
        assert_eq!(
            students_in(&format!("{PARTY}{row}")),
            ["Ada", "Bo", "Cy", "Di"]
        );
    }
}
