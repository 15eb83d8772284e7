//! `compare` on two scenarios: what pairs, what is left over, and the same luck for different casts.

use serde_json::{Value, json};

use crate::desk::*;

fn with(a: &str, b: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.toml", a);
    desk.write("b.toml", b);
    desk
}

fn compared(desk: &Desk) -> Value {
    desk.json("compare a.toml b.toml --no-plots --out o")
}

/// Each as "study: kind name".
fn parts(list: &Value) -> Vec<String> {
    let say = |part: &Value| {
        let [study, kind, name] =
            ["study", "kind", "name"].map(|field| part[field].as_str().unwrap());
        format!("{study}: {kind} {name}")
    };
    list.as_array().unwrap().iter().map(say).collect()
}

#[test]
fn setups_pair_by_labels_and_keys_whatever_their_order() {
    let desk = with(
        "rules.chart.base = 7
        [[training]]
        name = 'both'
        length = ['1w', '2w', '1mo']
        teachers = 'a.csv'
        committed = [false, true]
        modifier = 1
        [[practice]]",
        "[[lessons]]
        [[training]]
        name = 'Both'
        teacher_adds = [1, 2]
        teachers = [{ label = 'cy', training_value = 15 }, { label = 'Di' }, { label = 'Ada', training_value = 9 }]
        length = ['30d', '3d', '7d']",
    );
    desk.write(
        "a.csv",
        "Name,Training value,Class\nAda,9,mage\nBo,11,thief\nCy,13,bard",
    );
    let answer = compared(&desk);
    assert_eq!(
        parts(&answer["only_a"]),
        [
            "practice: study practice",
            "both: length 2 weeks",
            "both: teacher Bo",
            "both: committed yes"
        ]
    );
    assert_eq!(
        parts(&answer["only_b"]),
        [
            "lessons: study lessons",
            "Both: length 3 days",
            "Both: teacher Di",
            "Both: teacher_adds 1"
        ]
    );
    assert_eq!(parts(&answer["changed_rows"]), ["both: teacher Cy"]);
    assert_eq!(
        answer["changed_keys"],
        json!([{ "study": "both", "key": "modifier", "a": "1", "b": "0" }])
    );
    assert_eq!(answer["changes"][0]["key"], "chart.base");

    // Each side's figures are those that its own run gives for that setup.
    desk.ok("run a.toml --exact --no-plots --out a");
    desk.ok("run b.toml --exact --no-plots --out b");
    let rows = desk.rows("o/compare-both.csv");
    assert_eq!(rows.len(), 4);
    for row in &rows {
        for (side, file) in [("a", "a/both.csv"), ("b", "b/Both.csv")] {
            let keys = ["teacher", "length_days", "committed", "teacher_adds"];
            let is_same = |run: &Row| {
                keys.iter()
                    .all(|&key| run[key].eq_ignore_ascii_case(&row[key]))
            };
            let run = desk.rows(file).into_iter().find(is_same).unwrap();
            assert_eq!(
                row[&format!("success_rate_{side}")],
                run["success_rate_exact"]
            );
        }
    }
    let last = &rows[3];
    assert_eq!(
        [
            "teacher",
            "teacher.Class",
            "training_value",
            "training_value_b"
        ]
        .map(|column| &last[column]),
        ["Cy", "bard", "13", "15"]
    );
}

#[test]
fn scenarios_with_nothing_in_common_say_so() {
    let desk = with(
        "[[training]]\nmodifier = [1, 2]",
        "[[training]]\nmodifier = [3, 4]",
    );
    says(
        &desk.ok("compare a.toml b.toml --out o"),
        &[
            "no setup in common",
            "Only in B: In \"training\", modifier 3 and modifier 4.",
        ],
    );
    assert_eq!(compared(&desk)["studies"], json!([]));
    says(
        &desk.ok("compare a.toml a.toml --no-plots --out o"),
        &["A and B are the same."],
    );
}

#[test]
fn what_cannot_be_compared_is_refused_with_its_cause() {
    let desk = with(
        "[[training]]\ntraining_value = [9, 11]",
        "[[training]]\nteachers = [{ training_value = 9 }]",
    );
    desk.refuses(
        "compare a.toml b.toml",
        &["b.toml", "training_value, which the other scenario sweeps"],
    );
    desk.refuses(
        "compare default a.toml",
        &["a.toml is a scenario", "--scenario a.toml"],
    );
    desk.refuses(
        "compare a.toml a.toml --scenario a.toml",
        &["leave out --scenario"],
    );
}

#[test]
fn targets_pair_by_name_and_bounds_and_set_reaches_both_sides() {
    let target =
        |name: &str| format!("[[target]]\nname = '{name}'\nfigure = 'success_rate'\nmin = '50%'\n");
    let desk = with(
        &format!("[[training]]\n{}{}", target("ours"), target("even")),
        &format!("[[training]]\nmodifier = 9\n{}", target("even")),
    );
    let text = desk.ok("compare a.toml b.toml --no-plots --out o");
    says(&text, &["Targets only in A", "MISSED"]);
    let easier = desk.json("compare a.toml b.toml --set chart.base=-20 --no-plots --out o");
    assert_eq!(easier["changes"], json!([]));
    assert_eq!(easier["targets"]["b"][0]["passed"], true);
}

/// Too many wants for the solver, so it is simulated.
pub fn party_with(top: &str, teachers: &str, more_members: &str) -> String {
    let skills: Vec<String> = (1..=11).map(|skill| format!("s{skill}")).collect();
    let rows: Vec<String> = skills
        .iter()
        .map(|skill| format!("{{ label = '{skill}' }}"))
        .collect();
    format!(
        "{top}
        [[campaign]]
        name = 'c'
        adventures = 2
        award = '2d6'
        downtime = '1d2 weeks'
        skills = [{}]
        party = [{more_members} {{ label = 'soldier', wants = {skills:?} }}, {{ label = 'mage', wants = {skills:?} }}]
        teachers = [{teachers} {{ label = 'sergeant', training_value = 12, available = '60%' }}]",
        rows.join(", ")
    )
}

#[test]
fn different_casts_meet_the_same_luck_under_the_seed_and_trials_of_a() {
    // The hermit teaches nothing, so nobody else's trial may change.
    let desk = with(
        &party_with("seed = 5\ntrials = 20", "", ""),
        &party_with(
            "seed = 6\ntrials = 9",
            "{ label = 'hermit', teaches = 'none', available = '50%' },",
            "",
        ),
    );
    let answer = compared(&desk);
    assert_eq!(parts(&answer["only_b"]), ["c: teacher hermit"]);
    let setup = &answer["campaigns"][0]["setups"][0];
    assert_eq!(setup["trials"], 20);
    for strategy in setup["strategies"].as_array().unwrap() {
        assert_eq!(strategy["difference"], 0.0, "{strategy}");
    }

    desk.write(
        "b.toml",
        party_with(
            "",
            "{ label = 'master', training_value = 25 },",
            "{ label = 'thief', wants = 's1' },",
        ),
    );
    let answer = compared(&desk);
    assert_eq!(
        parts(&answer["only_b"]),
        ["c: character thief", "c: teacher master"]
    );
    says(
        answer["campaigns"][0]["finding"].as_str().unwrap(),
        &["different members"],
    );
    desk.ok("run b.toml --seed 5 --trials 20 --no-plots --out b");
    let alone = desk.rows("b/c-characters.csv");
    let rows = desk.rows("o/compare-c-characters.csv");
    assert_eq!(rows.len(), 5 * 2);
    for row in rows {
        let is_same =
            |run: &&Row| run["strategy"] == row["strategy"] && run["character"] == row["character"];
        assert_eq!(
            row["total_cost_b"],
            alone.iter().find(is_same).unwrap()["total_cost"]
        );
        if row["strategy"] == "self-taught" {
            assert_eq!(number(&row, "total_cost_difference"), 0.0);
        }
    }
}

#[test]
fn strategies_pair_by_label_and_each_side_plays_its_own() {
    let campaign = |strategies: &str| {
        format!(
            "[[campaign]]
            adventures = 2
            award = 3
            downtime = '1w'
            skills = [{{ label = 'stealth' }}]
            party = [{{ label = 'soldier', wants = 'stealth', possibilities = 5 }}]
            teachers = [{{ label = 'sergeant', training_value = 12 }}]
            strategies = [{strategies}]"
        )
    };
    let desk = with(
        &campaign("{ label = 'old' }, { label = 'mine', committed = true }"),
        &campaign("{ label = 'mine', min_chance = '100%' }"),
    );
    let answer = compared(&desk);
    assert_eq!(parts(&answer["only_a"]), ["campaign: strategy old"]);
    let strategies = &answer["campaigns"][0]["setups"][0]["strategies"];
    let [self_taught, _, thorough, _, _, mine] = &strategies.as_array().unwrap()[..] else {
        panic!("{strategies}");
    };
    assert_eq!(mine["a"], thorough["a"]);
    assert_eq!(mine["b"], self_taught["b"]);
    assert_ne!(mine["a"], mine["b"]);
}

#[test]
fn the_page_holds_both_scenarios_with_their_own_rosters_and_no_notes() {
    let desk = Desk::new();
    for (folder, value) in [("old", 9), ("new", 13)] {
        std::fs::create_dir(desk.path(folder)).unwrap();
        desk.write(
            &format!("{folder}/s.toml"),
            "[[training]]\nteachers = 'r.csv'",
        );
        desk.write(
            &format!("{folder}/r.csv"),
            format!("Name,Training value,Story\nAda,{value},SECRET"),
        );
    }
    desk.ok("compare old/s.toml new/s.toml --out o");
    let page = desk.read("o/report.html");
    assert!(!page.contains("SECRET"));

    let elsewhere = Desk::new();
    for (name, bytes) in crate::secrets::downloads(&page) {
        elsewhere.write(&name, bytes);
    }
    let again = elsewhere.json("compare scenario-a.toml scenario-b.toml --no-plots");
    let first = desk.json("compare old/s.toml new/s.toml --no-plots --out o");
    assert_eq!(again["studies"], first["studies"]);
    assert_eq!(first["studies"][0]["gainers"], 1);
}

#[test]
fn logs_that_reach_different_adventures_are_said_to() {
    let campaign = "[[campaign]]
        adventures = 2
        award = 3
        downtime = '1w'
        skills = [{ label = 'stealth' }]
        party = [{ label = 'soldier', wants = 'stealth' }]";
    let desk = with(&format!("{campaign}\nlog = 'log.csv'"), campaign);
    let finding = |adventure: u32| {
        desk.write(
            "log.csv",
            format!("adventure,character,award\n{adventure},soldier,1"),
        );
        let campaign = compared(&desk)["campaigns"][0].clone();
        assert_eq!(campaign["leader_changes"], 0);
        campaign["finding"].as_str().unwrap().to_owned()
    };
    says(
        &finding(1),
        &["A's figures count from adventure 2, and B's from adventure 1."],
    );
    says(&finding(2), &["nothing to compare"]);
}

#[test]
fn a_best_habit_that_only_shares_first_place_is_not_said_to_stay() {
    let campaign = |downtime: &str| {
        format!(
            "[[campaign]]\nadventures = 2\naward = 0\ndowntime = '{downtime}'\nwait_cost = 9\n\
             skills = [{{ label = 's' }}]\nteachers = [{{ label = 't' }}]\n\
             party = [{{ label = 'p', possibilities = 5, wants = ['s'] }}]"
        )
    };
    says(
        &with(&campaign("3w"), &campaign("1w")).ok("compare a.toml b.toml --no-plots"),
        &["Under A the best habit is thorough. Under B it is a tie of quick and thorough."],
    );
}

#[test]
fn house_rules_that_count_on_both_sides_are_named() {
    let desk = with(
        "[[training]]",
        "rules.chart.house.manual = -2\n[[training]]",
    );
    let compare = "compare a.toml b.toml --no-plots";
    assert!(!desk.ok(compare).contains("Neither side"));
    says(
        &desk.ok(&format!("{compare} --set chart.base=5")),
        &["Neither side plays by the book. In both, chart.base goes from 8 to 5."],
    );
}

#[test]
fn one_setup_is_told_without_means_or_rankings() {
    let teacher = |value: i32| {
        format!("[[training]]\nteachers = [{{ label = 'Ada', training_value = {value} }}]")
    };
    let text = with(&teacher(10), &teacher(13)).ok("compare a.toml b.toml --no-plots");
    says(
        &text,
        &[
            "the values differ for the teacher \"Ada\".",
            "The chance of success goes from 70% to 80%",
            "The student gains.",
        ],
    );
    assert!(!text.contains("On average"), "{text}");
}
