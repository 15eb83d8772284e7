//! The parties of `tests/reference`, whose best play was worked out apart from this program.

use toml::{Table, Value};

use crate::input::choice::Choice;
use crate::{
    Amount, Campaign, Character, Rules, Skill, Teacher, TeacherType, Teaching, UnskilledUse,
};

const PARTIES: &str = include_str!("../../../tests/reference/parties.toml");
const ANSWERS: &str = include_str!("../../../tests/reference/parties.csv");

pub struct ReferenceParty {
    pub name: String,
    pub campaign: Campaign,
    pub rules: Rules,
    /// The best play's total cost. For a large party, it costs no more than this.
    pub total_cost: f64,
}

pub fn reference_parties() -> Vec<ReferenceParty> {
    let file: Table = PARTIES.parse().unwrap();
    let answers = ANSWERS.lines().skip(1);
    let parties = rows(&file, "campaign").zip(answers);
    parties
        .map(|(table, answer)| ReferenceParty::of(table, answer))
        .collect()
}

impl ReferenceParty {
    fn of(table: &Table, answer: &str) -> Self {
        let name = text(table, "name");
        assert!(answer.starts_with(&name));
        let mut rules = table.clone();
        rules.retain(|key, _| key == "chart" || key == "cost");
        Self {
            name,
            campaign: Campaign {
                adventures: number(table, "adventures").unwrap() as i32,
                attempts: number(table, "attempts").unwrap() as i32,
                award: Amount::award(&table["award"].to_string()).unwrap(),
                downtime: Amount::downtime(&text(table, "downtime")).unwrap(),
                skills: rows(table, "skills").map(skill).collect(),
                party: rows(table, "party").map(character).collect(),
                teachers: rows(table, "teachers").map(teacher).collect(),
                ..Campaign::default()
            },
            rules: Rules::from_toml(&rules.to_string()).unwrap(),
            total_cost: answer.rsplit(',').next().unwrap().parse().unwrap(),
        }
    }

    pub fn is_large(&self) -> bool {
        self.name.starts_with("large")
    }
}

fn skill(row: &Table) -> Skill {
    let unskilled_use = text(row, "unskilled_use");
    Skill {
        unskilled_use: *UnskilledUse::ALL
            .iter()
            .find(|usage| usage.word() == unskilled_use)
            .unwrap(),
        wait_cost: number(row, "wait_cost"),
        ..Skill::new(text(row, "label"))
    }
}

fn character(row: &Table) -> Character {
    Character {
        possibilities: number(row, "possibilities").unwrap() as i32,
        wants: list(row, "wants").unwrap(),
        knows: list(row, "knows").unwrap_or_default(),
        teaching: teaching(row),
        ..Character::new(text(row, "label"))
    }
}

fn teacher(row: &Table) -> Teacher {
    Teacher {
        teaching: teaching(row).unwrap(),
        fee: number(row, "fee").unwrap_or(0.0) as i32,
        teaches: list(row, "teaches"),
        available: number(row, "available").unwrap_or(1.0),
        ..Teacher::new(text(row, "label"))
    }
}

/// The file gives a teacher's type and distraction only where they are not the usual.
fn teaching(row: &Table) -> Option<Teaching> {
    let mut teaching = Teaching {
        training_value: number(row, "training_value")? as i32,
        teacher_distracted: row.contains_key("teacher_distracted"),
        ..Teaching::default()
    };
    if row.contains_key("teacher_type") {
        teaching.teacher_type = TeacherType::Ord;
    }
    Some(teaching)
}

fn rows<'a>(table: &'a Table, key: &str) -> impl Iterator<Item = &'a Table> {
    table[key]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(Value::as_table)
}

fn text(table: &Table, key: &str) -> String {
    table[key].as_str().unwrap().to_owned()
}

fn number(table: &Table, key: &str) -> Option<f64> {
    table.get(key)?.to_string().parse().ok()
}

fn list(table: &Table, key: &str) -> Option<Vec<String>> {
    table.get(key)?.clone().try_into().ok()
}
