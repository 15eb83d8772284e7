//! The keys of the rows of a campaign's cast.

use crate::campaign::check::CastList;
use crate::learning::training;
use crate::rules::Rules;
use crate::scenario::roster::{BareRows, Cells, LABEL, Need, RosterKey, Vocabulary};

/// A column that holds these is about realities, whatever its heading.
const TORG_REALITIES: [&str; 8] = [
    "Core Earth",
    "Aysle",
    "Living Land",
    "Nile Empire",
    "Cyberpapacy",
    "Nippon Tech",
    "Orrorsh",
    "Tharkold",
];

/// The names that the rest of the cast has given so far, by which a roster's columns are told.
#[derive(Default)]
pub struct KnownNames {
    pub skills: Vec<String>,
    /// Those to which some skill is native.
    pub realities: Vec<String>,
}

/// Those that a training study has too mean the same.
pub fn keys(role: CastList) -> &'static [&'static str] {
    match role {
        CastList::Skills => &[
            "label",
            "unskilled_use",
            "modifier",
            "wait_cost",
            "native_to",
        ],
        CastList::Party => &[
            "label",
            "possibilities",
            "reality",
            "student_distracted",
            "wants",
            "knows",
            "training_value",
            "specialized",
            "teacher_type",
            "teacher_adds",
            "teacher_distracted",
        ],
        CastList::Teachers => &[
            "label",
            "training_value",
            "specialized",
            "teacher_type",
            "teacher_adds",
            "teacher_distracted",
            "teacher_spends",
            "fee",
            "reality",
            "teaches",
            "available",
        ],
        CastList::Strategies => &[
            "label",
            "length",
            "committed",
            "on_failure",
            "without_teacher",
            "min_chance",
        ],
    }
}

/// The key that lists the skills which someone has.
pub fn skills_key(role: CastList) -> Option<&'static str> {
    match role {
        CastList::Party => Some("knows"),
        CastList::Teachers => Some("teaches"),
        CastList::Skills | CastList::Strategies => None,
    }
}

/// The help for a key that no study has, or that means something else there.
pub fn help(key: &str) -> Option<&'static str> {
    Some(match key {
        "wait_cost" => "What an adventure without this skill is worth, in place of the campaign's",
        "native_to" => "The realities that have the skill; to the others it is foreign",
        "possibilities" => "The possibilities in hand at the start",
        "reality" => "The reality that they come from, such as Aysle",
        "wants" => "The skills that they want, in order",
        "knows" => "The skills that they have at the start",
        "teaches" => "The skills that they teach; every skill if not given",
        "available" => "The chance that they are there in a downtime, such as 40%",
        "length" => "A length, or shortest, longest or none",
        "on_failure" => "After a failure: buy or wait",
        "without_teacher" => "With nobody to teach the skill: buy or wait",
        "min_chance" => "The least chance worth trying, such as 50%",
        _ => return None,
    })
}

fn roster_key(name: &str, role: CastList, known: &KnownNames) -> RosterKey {
    let cells = match name {
        LABEL => Cells::Label,
        "wants" | "knows" | "teaches" => Cells::Names(known.skills.clone()),
        // While no skill is native to any, a reality changes nothing.
        "reality" if known.realities.is_empty() => Cells::Names(Vec::new()),
        "reality" | "native_to" => {
            let of_torg = TORG_REALITIES.map(str::to_owned);
            Cells::Names([&known.realities[..], &of_torg].concat())
        }
        "on_failure" | "without_teacher" => Cells::Word(&["buy", "wait"]),
        "available" => Cells::Chance,
        _ => {
            let study_key = training::KEYS.iter().find(|key| key.name() == name);
            study_key.map_or(Cells::Number, |key| Cells::of(key.form))
        }
    };
    let mut key = RosterKey::new(name, cells);
    key.alias = match name {
        "reality" | "native_to" => Some("cosm"),
        "knows" | "teaches" => Some("skills"),
        _ => None,
    };
    let blank_gives = match name {
        "teaches" => Some("every skill"),
        "available" => Some("always there"),
        "wait_cost" => Some("the campaign's wait_cost"),
        "length" => Some("the longest"),
        _ => None,
    };
    key.blank_gives = blank_gives.map(str::to_owned);
    if name == LABEL || name == "training_value" && role == CastList::Teachers {
        key.need = Need::Always;
    }
    key
}

pub fn vocabulary(role: CastList, known: &KnownNames, rules: &Rules) -> Vocabulary {
    let mut keys: Vec<RosterKey> = keys(role)
        .iter()
        .map(|name| roster_key(name, role, known))
        .collect();
    if role == CastList::Skills {
        let house_rows = rules.chart.house().iter();
        keys.extend(house_rows.map(|row| RosterKey::new(format!("house.{row}"), Cells::Flag)));
    }
    let mut vocabulary = Vocabulary::new(role.noun(), keys);
    vocabulary.takes_house = role == CastList::Skills;
    if role == CastList::Skills {
        vocabulary.bare_rows = BareRows::Read;
    }
    if skills_key(role).is_some() {
        vocabulary.skills.clone_from(&known.skills);
    }
    vocabulary
}
