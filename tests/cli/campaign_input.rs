//! A campaign as people write it, rightly and wrongly.

use crate::campaign::PAIR;
use crate::desk::*;

#[test]
fn a_mistake_is_refused_at_its_line_with_what_to_write() {
    let thirteen: String = (0..11)
        .map(|member| format!("{{ label = 'm{member}' }},"))
        .collect();
    let mistakes = [
        (
            "\"medicine\", \"divination\"]",
            "\"medicine\", \"divinaton\"]",
            ":12:",
            "did you mean \"divination\"",
        ),
        (
            "knows = [\"stealth\"]",
            "knows = [\"medicine\"]",
            ":12:",
            "both wanted and known",
        ),
        (
            "\"mage\"",
            "\"Soldier\"",
            ":13:",
            "another character has this label",
        ),
        ("\"1d4\"", "\"1d4+\"", ":4:", "\"2d4-1\""),
        ("\"1d4\"", "\"11d4\"", ":4:", "the limit is 10"),
        ("\"1d4\"", "\"1d4..1d6\"", ":4:", "list them"),
        ("\"1d6 weeks\"", "\"1d6\"", ":5:", "\"1d6 weeks\""),
        ("adventures = 10", "adventures = 1001", ":3:", "1 to 1,000"),
        ("adventures = 10", "", ":1:", "needs adventures"),
        (
            "adventures = 10",
            "adventures = '1..1000'\nattempts = '1..11'",
            ":1:",
            "the limit is 10,000",
        ),
        (
            "adventures = 10",
            "training_value = 10",
            ":3:",
            "belongs in a row of party or teachers",
        ),
        ("\"40%\"", "40", ":15:", "\"40%\""),
        ("label = \"surgeon\",", "", ":15:", "needs a label"),
        (
            "wait_cost = 1",
            "wait_cots = 1",
            ":8:",
            "did you mean \"wait_cost\"",
        ),
        (
            "party = [",
            &format!("party = [{thirteen}"),
            ":11:",
            "the limit is 12",
        ),
        (
            "name = \"c\"",
            "strategies = [{ label = 'Quick' }]",
            ":2:",
            "is built in",
        ),
    ];
    for (right, wrong, line, advice) in mistakes {
        let desk = Desk::with(&PAIR.replacen(right, wrong, 1));
        desk.refuses("run s.toml --out o", &[&format!("s.toml{line}"), advice]);
        assert!(!desk.path("o").exists());
    }
}

#[test]
fn rosters_give_what_the_rows_give() {
    let desk = Desk::with(PAIR);
    desk.ok("run s.toml --trials 500 --no-plots --out a");
    let keys = PAIR.split("party = ").next().unwrap();
    desk.write(
        "s.toml",
        format!("{keys}party = 'p.csv'\nteachers = 't.csv'"),
    );
    let party = "Name,Possibilities,Reality,Wants,Knows,Training Value\nsoldier,4,Core Earth,\"Medicine, divination\",stealth,10\nmage,,aysle,stealth; medicine;,divination,12";
    desk.write("p.csv", party);
    desk.write(
        "t.csv",
        "\u{feff}Teacher;training_value;teaches;available\r\nsurgeon;13;medicine;0,4\r\n",
    );
    desk.ok("run s.toml --trials 500 --no-plots --out b");
    assert_eq!(desk.read("a/c-timeline.csv"), desk.read("b/c-timeline.csv"));
    desk.write("p.csv", party.replace("stealth; ", "stelth; "));
    desk.refuses("run s.toml", &["p.csv:3:", "did you mean \"stealth\""]);
}

#[test]
fn a_hostile_label_stays_text() {
    let desk = Desk::with(&PAIR.replace("\"mage\"", &format!("'={HOSTILE}'")));
    desk.ok("run s.toml --trials 100 --out o");
    assert_eq!(
        desk.rows("o/c-characters.csv")[1]["character"],
        format!("'={HOSTILE}")
    );
    says(&svg_text(&desk.read("o/c-timeline-heatmap.svg")), &["<B>"]);
    assert!(!desk.read("o/report.html").contains("<B>"));
}
