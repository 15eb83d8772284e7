//! The party of `scenarios/campaign.toml` under the four built-in habits, on one thread.
//!
//! It prints their total costs after so many trials, for `benches/peers` to time.

use std::collections::HashMap;

use tutelage::{
    Amount, Campaign, Character, Figure, Rules, Skill, Strategy, Teacher, TeacherType, Teaching,
    UnskilledUse,
};

type Row = HashMap<String, String>;

fn rows(roster: &str) -> impl Iterator<Item = Row> {
    csv::Reader::from_reader(roster.as_bytes())
        .into_deserialize()
        .map(|row| row.expect("a roster"))
}

fn list(cell: &str) -> Vec<String> {
    cell.split("; ")
        .filter(|name| !name.is_empty())
        .map(str::to_owned)
        .collect()
}

fn teaching(row: &Row) -> Option<Teaching> {
    let mut teaching = Teaching::default();
    teaching.training_value = row["training_value"].parse().ok()?;
    teaching.teacher_distracted = row
        .get("teacher_distracted")
        .is_some_and(|cell| cell == "yes");
    if row.get("teacher_type").is_some_and(|cell| cell == "ord") {
        teaching.teacher_type = TeacherType::Ord;
    }
    Some(teaching)
}

fn campaign() -> Campaign {
    let mut campaign = Campaign::default();
    (campaign.adventures, campaign.award) = (20, Amount::award("1d4-1").expect("valid dice"));
    for row in rows(include_str!("../scenarios/cast/skills.csv")) {
        let mut skill = Skill::new(&row["label"]);
        let uses = [
            UnskilledUse::Normal,
            UnskilledUse::Penalty,
            UnskilledUse::Barred,
        ];
        skill.unskilled_use = uses
            .into_iter()
            .find(|own| own.to_string() == row["unskilled_use"])
            .expect("a use");
        (skill.wait_cost, skill.native_to) =
            (row["wait_cost"].parse().ok(), list(&row["native_to"]));
        campaign.skills.push(skill);
    }
    for row in rows(include_str!("../scenarios/cast/party.csv")) {
        let mut character = Character::new(&row["label"]);
        character.possibilities = row["possibilities"].parse().expect("a number");
        (character.wants, character.knows) = (list(&row["wants"]), list(&row["knows"]));
        (character.reality, character.teaching) = (Some(row["reality"].clone()), teaching(&row));
        character.student_distracted = row["student_distracted"] == "yes";
        campaign.party.push(character);
    }
    for row in rows(include_str!("../scenarios/cast/teachers.csv")) {
        let mut teacher = Teacher::new(&row["label"]);
        (teacher.teaching, teacher.teaches) = (
            teaching(&row).expect("a value"),
            Some(list(&row["teaches"])),
        );
        teacher.available = row["available"]
            .trim_end_matches('%')
            .parse::<f64>()
            .expect("a share")
            / 100.0;
        campaign.teachers.push(teacher);
    }
    campaign
}

fn main() {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()
        .expect("no pool yet");
    let trials = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(1_000_000);
    let fates = tutelage::simulate_campaign(
        &campaign(),
        &Strategy::built_in()[..4],
        &Rules::default(),
        trials,
        1,
    );
    let costs = fates
        .expect("a valid campaign")
        .into_iter()
        .map(|fate| fate.estimate(Figure::TotalCost).expect("a figure").value);
    println!("{:?}", Vec::from_iter(costs));
}
