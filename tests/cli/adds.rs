//! Adds in each skill, as people type them in a cast.

use crate::desk::*;

const CAMPAIGN: &str = "[[campaign]]\nadventures = 1\naward = 0\ndowntime = '3w'\n\
    skills = [{ label = 'stealth' }, { label = 'lore, ancient' }, { label = 'sword' }, { label = 'sword +1' }]\n\
    party = [{ label = 'a', possibilities = 50, wants = ['stealth', 'lore, ancient', 'sword'] }]\n";

fn with_roster(roster: &str) -> Desk {
    let desk = Desk::with(&format!("{CAMPAIGN}teachers = 'r.csv'"));
    desk.write("r.csv", roster);
    desk
}

/// The difficulty of each session, for a student who takes a week for every skill.
#[track_caller]
fn difficulties(desk: &Desk) -> Vec<i64> {
    let story = desk.json("trace campaign s.toml --strategy quick");
    let events = story["adventures"][0]["events"].as_array().unwrap();
    let difficulty = |event: &serde_json::Value| event["session"]["check"]["difficulty"].as_i64();
    events.iter().filter_map(difficulty).collect()
}

#[test]
fn each_skill_has_its_own_adds_however_they_are_typed() {
    let inline =
        "teachers = [{ label = 't', teaches = ['stealth +1', 'lore, ancient +3', 'sword'] }]";
    let wanted = difficulties(&Desk::with(&format!("{CAMPAIGN}{inline}")));
    assert_eq!(wanted, [7, 5, 5]);
    for roster in [
        "Name,Training value,Skills\nt,10,\"Stealth+1, Lore, ancient (+3), Sword\"",
        "Name;Training value;Teaches\nt;10;stealth (+1) / lore ancient + 3 / sword [+2]",
        "Name,Training value,Stealth,Lore ancient,Sword\nt,10,+1,3,x",
        "Name,Training value,Teaches,Stealth\nt,10,stealth; lore ancient; sword,1",
        "Name,Training value,Teacher adds,Teaches\nt,10,1,stealth; lore ancient +2; sword +2",
    ] {
        assert_eq!(difficulties(&with_roster(roster)), wanted, "{roster}");
    }
}

#[test]
fn a_label_that_ends_in_adds_is_matched_first() {
    let listed = with_roster("Name,Training value,Teaches\nt,10,sword +1");
    assert_eq!(difficulties(&listed), [0; 0]);
    let in_a_column = with_roster("Name,Training value,Sword\nt,10,1");
    assert_eq!(difficulties(&in_a_column), [7]);
}

#[test]
fn adds_that_are_in_doubt_are_refused_with_their_place() {
    for (cell, saying) in [
        ("Stealth 12", "the adds or the skill's value"),
        ("Stealth (2)", "\"Stealth +2\""),
        ("stealth +0", "the adds in stealth"),
        ("stealht +2", "did you mean \"stealth\"?"),
        ("stealth +1; stealth +2", "different adds"),
    ] {
        with_roster(&format!("Name,Training value,Teaches\nt,10,{cell}"))
            .refuses("run s.toml", &["r.csv:2:6", saying]);
    }
    Desk::with(&CAMPAIGN.replace("['stealth',", "['stealth +2',"))
        .refuses("run s.toml", &["s.toml:6:", "write \"stealth\""]);
}
