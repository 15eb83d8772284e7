//! A campaign's log, from which every command goes on.

use crate::desk::*;

const KEYS: &str = "[[campaign]]\nname = 'c'\naward = 1\ndowntime = '2w'\n\
    skills = [{ label = 'stealth' }, { label = 'medicine' }, { label = 'NA' }]\n";
const PARTY: &str = "party = [\
    { label = 'Mean Joe', possibilities = 3, wants = ['stealth', 'medicine'], training_value = 12 },\
    { label = 'Zoë', wants = ['stealth'], knows = ['medicine'] }]\n";
const CLEAN: &str = "adventure,character,award,skill,learned,paid\n\
    1,Mean Joe,,stealth,no,0\n2,Zoë,2,,,\n2,Mean Joe,2,stealth,,5\n";

fn with_log(log: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::with(&format!("{KEYS}{PARTY}adventures = 4\nlog = 'log.csv'"));
    desk.write("log.csv", log);
    desk
}

/// Where a command says that the campaign stands.
#[track_caller]
fn standing(desk: &Desk, scenario: &str) -> serde_json::Value {
    desk.json(&format!("plan --scenario {scenario} --no-plots"))["logs"][0].clone()
}

#[test]
fn a_character_holds_every_award_less_what_they_paid_and_knows_what_they_learned() {
    let wanted = serde_json::json!({ "campaign": "c", "downtimes_played": 2, "party": [
        { "character": "Mean Joe", "possibilities": 0, "knows": ["stealth"], "wants": ["medicine"] },
        { "character": "Zoë", "possibilities": 2, "knows": ["medicine"], "wants": ["stealth"] },
    ]});
    assert_eq!(standing(&with_log(CLEAN), "s.toml"), wanted);
}

#[test]
fn the_figures_are_those_of_a_shorter_campaign_that_starts_from_there() {
    let teacher = "teachers = [{ label = 't', available = '50%' }]\n";
    let logged = Desk::with(&format!(
        "{KEYS}{teacher}adventures = 7\n\
         party = [{{ label = 'a', possibilities = 4, wants = ['stealth', 'medicine'] }}]\n\
         log = [{{ adventure = 4, character = 'A', award = 2, skill = 'Stealth', paid = 5 }}]"
    ));
    // One in hand, and the award of 1 that is due.
    let shorter = Desk::with(&format!(
        "{KEYS}{teacher}adventures = 3\nparty = [{{ label = 'a', possibilities = 2, wants = ['medicine'] }}]"
    ));
    let run = "run s.toml --exact --no-plots --out o";
    says(&logged.ok(run), &["the one before adventure 5"]);
    assert!(!shorter.ok(run).contains("log"));
    for (row, wanted) in logged.rows("o/c.csv").iter().zip(shorter.rows("o/c.csv")) {
        for figure in ["total_cost_exact", "skills_learned_exact"] {
            assert!(
                close(number(row, figure), number(&wanted, figure)),
                "{row:?}"
            );
        }
    }
    let timeline = logged.rows("o/c-timeline.csv");
    let adventures = Vec::from_iter(timeline[..3].iter().map(|row| &row["adventure"]));
    assert_eq!(adventures, ["5", "6", "7"]);
}

#[test]
fn every_command_says_where_it_starts() {
    let desk = Desk::with(&format!(
        "{KEYS}adventures = 4\nparty = [{{ label = 'a', wants = ['stealth'] }}]\n\
         log = [{{ adventure = 2, character = 'a', award = 3 }}]\n\
         [[target]]\nfigure = 'total_cost'\nwhere = {{ strategy = 'quick' }}\nmax = 99"
    ));
    for command in [
        "run s.toml --exact --no-plots",
        "check s.toml",
        "plan --scenario s.toml --no-plots",
        "compare default default --scenario s.toml --trials 10 --no-plots",
    ] {
        says(&desk.ok(command), &["the one before adventure 3"]);
    }
    let story = desk.ok("trace campaign s.toml");
    says(&story, &["log reaches adventure 2", "Adventure 3, after"]);
}

#[test]
fn a_log_is_read_as_people_save_it() {
    let wanted = standing(&with_log(CLEAN), "s.toml");
    for log in [
        "\u{feff}Our log;;;\r\n\r\nName;Adventure;Awards;Skill;Learned?;Paid;Length;Notes\r\n\
         mean joe;2,0;2;STEALTH;WAHR;5;a while;\"at last;\r\nwell\"\r\nZoe;2;2;-;FALSCH;-;;\r\n\
         # the first evening\r\nMean Joe;1;;stealth;FALSCH;0;;\r\n;;;;FALSCH;;;\r\n;;;;;;;see the wiki",
        "adventure\tcharacter\taward\tskill\tlearned\tpaid\n\
         1\tMean Joe\t\tstealth\t\t0\n2\tZoë\t3\tnone\t\t1\n2\tMean Joe\t\tstealth\tx\t5\n2\tMean Joe\t2",
    ] {
        assert_eq!(standing(&with_log(log), "s.toml"), wanted, "{log}");
    }
}

#[test]
fn a_log_that_is_missing_or_has_no_rows_is_empty() {
    let without = Desk::with(&format!("{KEYS}{PARTY}adventures = 4"));
    let story = without.json("trace campaign s.toml");
    for log in ["", "\u{feff}\r\n", "adventure,character\n"] {
        assert_eq!(with_log(log).json("trace campaign s.toml"), story);
    }
    let desk = with_log("");
    std::fs::remove_file(desk.path("log.csv")).unwrap();
    assert_eq!(desk.json("trace campaign s.toml"), story);
    assert!(standing(&desk, "s.toml").is_null());
    desk.ok("run s.toml --trials 10 --no-plots --out o");
    says(&desk.read("o/run.toml"), &["log = []"]);
    assert!(standing(&desk, "o/run.toml").is_null());
    assert!(!desk.path("log.csv").exists());
}

#[test]
fn run_toml_keeps_a_copy_of_the_log_as_it_was() {
    let desk = with_log(CLEAN.replace("character", "PC"));
    let before = standing(&desk, "s.toml");
    desk.ok("run s.toml --trials 10 --no-plots --out o");
    desk.write("log.csv", "");
    assert_eq!(standing(&desk, "o/run.toml"), before);
}

#[test]
fn every_mistake_in_a_log_is_refused_with_its_place() {
    for (row, place, saying) in [
        ("3,Zeo,1,,,", ":5:3", "unknown character \"Zeo\""),
        ("3,Zoë,9,stelth,,5", ":5:9", "did you mean \"stealth\"?"),
        ("3,Zoë,9,medicine,,5", ":5:9", "already knows \"medicine\""),
        ("3,Mean Joe,9,stealth,no,0", ":5:14", "already knows"),
        ("3,Zoë,9,NA,,5", ":5:9", "does not want \"NA\""),
        ("3,Zoë,2,stealth,,5", ":5:18", "1 possibility short"),
        ("3,Zoë,9,stealth,yes,", ":5:9", "needs paid"),
        ("3,Zoë,9,,yes,5", ":5:10", "but not which"),
        ("3,Zoë,9,stealth,maybe,5", ":5:17", "learned"),
        ("3,Zoë,-1,,,", ":5:7", "award"),
        ("5,Zoë,1,,,", ":5:1", "last, which is 4"),
        ("0,Zoë,1,,,", ":5:1", "from 1"),
        (",Zoë,1,,,", ":5:1", "no adventure"),
        ("3,,1,,,", ":5:1", "no character"),
        ("Total,,4,,,5", ":5:1", "adventure"),
    ] {
        with_log(format!("{CLEAN}{row}"))
            .refuses("run s.toml", &[&format!("log.csv{place}"), saying]);
    }
    with_log("character,award\nZoë,1").refuses("run s.toml", &["log.csv:1:1", "\"adventure\""]);
    Desk::with(&format!(
        "{KEYS}{PARTY}adventures = [1, 4]\nlog = [{{ adventure = 2, character = 'Zoë' }}]"
    ))
    .refuses("run s.toml", &["s.toml:8:22", "last, which is 1"]);
}

#[test]
fn a_default_never_stands_in_for_a_column_under_another_heading() {
    let desk = with_log(CLEAN.replace("learned", "Success").replace(",,5", ",yes,5"));
    desk.refuses("run s.toml", &["\"Success\" = \"learned\""]);
    with_log(CLEAN.replace("award", "XP")).refuses("run s.toml", &["\"XP\" = \"award\""]);
    let mapped = "{ file = 'log.csv', columns = { Success = 'learned' } }";
    desk.write("s.toml", desk.read("s.toml").replace("'log.csv'", mapped));
    assert_eq!(
        standing(&desk, "s.toml"),
        standing(&with_log(CLEAN), "s.toml")
    );
}

#[test]
fn a_party_that_wants_nothing_more_has_nothing_to_pay() {
    let desk = with_log(format!(
        "{CLEAN}3,Zoë,2000,stealth,,5\n3,Mean Joe,5,medicine,,5"
    ));
    desk.ok("run s.toml --trials 10 --out o");
    assert!(
        desk.rows("o/c.csv")
            .iter()
            .all(|row| number(row, "total_cost") == 0.0)
    );
    desk.ok("plan --scenario s.toml");
    desk.ok("trace campaign s.toml --strategy look-ahead");
}

#[test]
fn a_plan_keeps_what_is_in_hand_apart_from_the_award_to_come() {
    says(
        &with_log(CLEAN).ok("plan --scenario s.toml --no-plots"),
        &["Zoë, with 2 possibilities in hand and an award of 1 to come:"],
    );
}

#[test]
fn a_party_that_has_all_its_skills_is_given_no_strategy() {
    let log = format!("{CLEAN}3,Mean Joe,2,medicine,,2\n3,Zoë,,stealth,,2\n");
    let text = with_log(log).ok("run s.toml --exact --no-plots");
    says(&text, &["Nobody wants another skill"]);
    assert!(!text.contains("buying"), "{text}");
}

#[test]
fn a_log_that_jumps_ahead_is_pointed_out_but_one_that_starts_late_is_not() {
    for (rows, jump) in [
        ("1,Zoë\n3,Zoë", Some("from adventure 1 to 3")),
        ("4,Zoë\n1,Zoë", Some("from adventure 1 to 4")),
        ("2,Zoë\n3,Zoë", None),
        ("3,Zoë", None),
    ] {
        let desk = with_log(format!("adventure,character\n{rows}"));
        for command in ["downtime s.toml", "plan --scenario s.toml --no-plots"] {
            let said = desk.ok(command);
            match jump {
                Some(jump) => says(&said, &[jump]),
                None => assert!(!said.contains("jumps"), "{said}"),
            }
        }
    }
}
