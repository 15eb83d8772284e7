//! The party of `scenarios/campaign.toml` under the four built-in habits, on one thread.
//!
//! It prints their total costs after so many trials, for `benches/peers` to time. It reads the cast
//! itself, since it uses the library without the program's readers.

use std::collections::HashMap;

use tutelage::{
    Amount, Campaign, Character, Figure, Rules, Skill, Strategy, Teacher, TeacherType, Teaching,
    UnskilledUse,
};

const SKILLS: &str = include_str!("../scenarios/cast/skills.csv");
const PARTY: &str = include_str!("../scenarios/cast/party.csv");
const TEACHERS: &str = include_str!("../scenarios/cast/teachers.csv");

const DEFAULT_TRIALS: u64 = 1_000_000;
const SEED: u64 = 1;

/// A roster's cells, by their headings.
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

fn has(row: &Row, heading: &str, value: &str) -> bool {
    row.get(heading).is_some_and(|cell| cell == value)
}

/// None for a row without a Training value.
fn teaching(row: &Row) -> Option<Teaching> {
    let mut teaching = Teaching::default();
    teaching.training_value = row["training_value"].parse().ok()?;
    teaching.teacher_distracted = has(row, "teacher_distracted", "yes");
    if has(row, "teacher_type", "ord") {
        teaching.teacher_type = TeacherType::Ord;
    }
    Some(teaching)
}

fn skill(row: Row) -> Skill {
    let mut skill = Skill::new(&row["label"]);
    skill.unskilled_use = match row["unskilled_use"].as_str() {
        "normal" => UnskilledUse::Normal,
        "penalty" => UnskilledUse::Penalty,
        "barred" => UnskilledUse::Barred,
        other => panic!("{other} is no unskilled use"),
    };
    skill.wait_cost = row["wait_cost"].parse().ok();
    skill.native_to = list(&row["native_to"]);
    skill
}

fn character(row: Row) -> Character {
    let mut character = Character::new(&row["label"]);
    character.possibilities = row["possibilities"].parse().expect("a number");
    character.wants = list(&row["wants"]);
    character.knows = list(&row["knows"]);
    character.reality = Some(row["reality"].clone());
    character.teaching = teaching(&row);
    character.student_distracted = has(&row, "student_distracted", "yes");
    character
}

fn teacher(row: Row) -> Teacher {
    let percent = row["available"].trim_end_matches('%');
    let mut teacher = Teacher::new(&row["label"]);
    teacher.teaching = teaching(&row).expect("a Training value");
    teacher.teaches = Some(list(&row["teaches"]));
    teacher.available = percent.parse::<f64>().expect("a percentage") / 100.0;
    teacher
}

fn campaign() -> Campaign {
    let mut campaign = Campaign::default();
    campaign.adventures = 20;
    campaign.award = Amount::award("1d4-1").expect("valid dice");
    campaign.skills = rows(SKILLS).map(skill).collect();
    campaign.party = rows(PARTY).map(character).collect();
    campaign.teachers = rows(TEACHERS).map(teacher).collect();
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
        .unwrap_or(DEFAULT_TRIALS);

    let mut habits = Strategy::built_in();
    habits.retain(|strategy| *strategy != Strategy::LookAhead);
    let fates = tutelage::simulate_campaign(&campaign(), &habits, &Rules::default(), trials, SEED)
        .expect("a valid campaign");
    let costs: Vec<f64> = fates
        .iter()
        .map(|fate| fate.estimate(Figure::TotalCost).expect("a figure").value)
        .collect();
    println!("{costs:?}");
}
