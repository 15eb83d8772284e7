//! Rows into skills, characters, teachers and strategies.

use super::names::{Realities, TypedName, known_skill, names_in, wanted_skill};
use super::rows::{CastRow, NO_SKILLS};
use crate::campaign::WAIT_COST;
use crate::campaign::cast::{Character, Skill, Teacher, Teaching};
use crate::campaign::check::CastList;
use crate::campaign::known_skill::KnownSkill;
use crate::campaign::strategy::{Habit, Length, Strategy};
use crate::error::{Error, Result};
use crate::input::form::{Form, MOST, Value};
use crate::input::{name, typed};
use crate::learning::training::{self, Training};
use crate::rules::Rules;
use crate::scenario::roster::{LABEL, is_dash};
use crate::scenario::settings;
use crate::words::{self, quoted};

const LONGEST_LABEL: usize = 300;
const ALL_REALITIES: [&str; 5] = ["all", "any", "everywhere", "every reality", "universal"];
const ALL_SKILLS: [&str; 4] = ["all", "any", "everything", "every skill"];

/// A chance as a share, or as yes or no.
fn chance(text: &str) -> Result<f64> {
    let share = typed::yes_no(text)
        .map(f64::from)
        .or_else(|_| typed::share(text))?;
    if (0.0..=1.0).contains(&share) {
        return Ok(share);
    }
    Err(Error::input(format!(
        "{} is no chance; write a percentage with its sign, as in \"40%\", or a fraction of 1",
        quoted(text)
    )))
}

fn session_length(text: &str) -> Result<Length> {
    match name::normal(text).as_str() {
        "none" => Ok(Length::None),
        "shortest" => Ok(Length::Shortest),
        "longest" => Ok(Length::Longest),
        _ => match Form::Length.read(text) {
            Ok(Value::Days(days)) => Ok(Length::Days(days)),
            Ok(_) => Ok(Length::None),
            Err(error) => Err(error.adding("Or write \"longest\", \"shortest\" or \"none\"")),
        },
    }
}

impl CastRow {
    pub fn label(&self, role: CastList) -> Result<String> {
        let label = self.parse(LABEL, |text| {
            Ok(words::shortened(text.trim(), LONGEST_LABEL))
        })?;
        label.filter(|label| !label.is_empty()).ok_or_else(|| {
            let why = format!("this {} needs a label", role.noun());
            self.place.error(why).with_example("label = \"its name\"")
        })
    }

    pub fn number(&self, key: &str, form: Form) -> Result<Option<f64>> {
        Ok(self
            .parse(key, |text| form.read(text))?
            .and_then(Value::number))
    }

    fn reality(&self, realities: &Realities) -> Result<Option<String>> {
        let Some(entry) = self.get("reality") else {
            return Ok(None);
        };
        let text = entry.parse(|text| match typed::decimal(text) {
            Ok(_) => Err(Error::input(
                "this is a reality's name, such as Aysle, and not the reality skill; \
                 in a roster, make the column a \"note\" in columns",
            )),
            Err(_) => Ok(text.trim().to_owned()),
        })?;
        if text.is_empty() || is_dash(&text) {
            return Ok(None);
        }
        let place = entry.node.place.clone();
        realities.spelling_of(&TypedName { text, place }).map(Some)
    }

    /// Whether a key's whole text is one of these `words`, and no skill has that name.
    fn says(&self, key: &str, words: &[&str], skills: &[String]) -> bool {
        let text = self.get(key).and_then(|entry| entry.node.text().ok());
        text.is_some_and(|text| {
            name::position(text, words).is_some() && name::position(text, skills).is_none()
        })
    }

    /// The skills that a key lists, each as `read` takes it.
    fn listed_skills<T>(
        &self,
        key: &str,
        skills: &[String],
        read: fn(&TypedName, &[String]) -> Result<T>,
    ) -> Result<Vec<T>> {
        let Some(entry) = self
            .get(key)
            .filter(|_| !self.says(key, &NO_SKILLS, skills))
        else {
            return Ok(Vec::new());
        };
        let read = |typed: &TypedName| read(typed, skills).map_err(|error| error.about(key));
        names_in(entry, skills)?.iter().map(read).collect()
    }

    /// The entries for `knows` or `teaches`.
    fn known_skills(&self, key: &str, skills: &[String]) -> Result<Vec<String>> {
        let listed = self.listed_skills(key, skills, known_skill)?;
        // A roster may list a skill, and give its adds in a column of its own.
        let has_adds_elsewhere = |known: &KnownSkill| {
            let gives_adds =
                |other: &KnownSkill| other.skill == known.skill && other.adds.is_some();
            known.adds.is_none() && listed.iter().any(gives_adds)
        };
        let kept = listed.iter().filter(|known| !has_adds_elsewhere(known));
        Ok(kept.map(|known| known.entry(skills)).collect())
    }

    /// None for every skill.
    fn skills_taught(&self, skills: &[String]) -> Result<Option<Vec<String>>> {
        let entry = self.get("teaches");
        let is_unclear = |text: &str| text.trim().is_empty() || is_dash(text.trim());
        if let Some(entry) = entry.filter(|entry| entry.node.text().is_ok_and(is_unclear)) {
            return Err(entry.node.place.error(format!(
                "teaches: {} is ambiguous: it could mean no skill or every skill; write \"none\" or \"all\"",
                entry.node
            )));
        }
        if entry.is_none() || self.says("teaches", &ALL_SKILLS, skills) {
            return Ok(None);
        }
        self.known_skills("teaches", skills).map(Some)
    }

    /// The row's training keys, read as a study reads them.
    fn training(&self) -> Result<Training> {
        let mut training = Training::default();
        for key in training::KEYS
            .iter()
            .filter(|key| key.column != "possibilities")
        {
            if let Some(value) = self.parse(key.column, |text| key.form.read(text))? {
                training.set(key, value);
            }
        }
        Ok(training)
    }

    /// Its `native_to` is added to the `realities`.
    pub fn skill(&self, realities: &mut Realities, rules: &Rules) -> Result<Skill> {
        let training = self.training()?;
        let mut house = Vec::new();
        for entry in self
            .entries
            .iter()
            .filter(|entry| entry.key.starts_with("house."))
        {
            let row =
                Training::house_row(&entry.key, rules).map_err(|error| error.at(&entry.place))?;
            if entry.parse(typed::yes_no)? {
                house.push(row);
            }
        }
        let native_to = match self.get("native_to") {
            Some(_) if self.says("native_to", &ALL_REALITIES, &[]) => Vec::new(),
            Some(entry) => realities.add_list(&names_in(entry, &[])?)?,
            None => Vec::new(),
        };
        Ok(Skill {
            label: self.label(CastList::Skills)?,
            unskilled_use: training.unskilled_use,
            modifier: training.modifier,
            house,
            wait_cost: self.number("wait_cost", WAIT_COST)?,
            native_to,
        })
    }

    pub fn character(&self, skills: &[String], realities: &Realities) -> Result<Character> {
        let label = self.label(CastList::Party)?;
        let training = self.training()?;
        let teaching = Teaching::of(&training);
        let teaches = self.get("training_value").is_some();
        if !teaches && teaching != Teaching::default() {
            return Err(self.place.error(format!(
                "{} has keys for teaching but no training_value; give them one, \
                 or leave those keys out if they do not teach",
                quoted(&label)
            )));
        }
        let possibilities = self.number("possibilities", Form::Whole(0, MOST))?;
        Ok(Character {
            label,
            possibilities: possibilities.unwrap_or(0.0) as i32,
            reality: self.reality(realities)?,
            student_distracted: training.student_distracted,
            wants: self.listed_skills("wants", skills, wanted_skill)?,
            knows: self.known_skills("knows", skills)?,
            teaching: teaches.then_some(teaching),
        })
    }

    pub fn teacher(&self, skills: &[String], realities: &Realities) -> Result<Teacher> {
        let training = self.training()?;
        let usual = Teacher::new(self.label(CastList::Teachers)?);
        Ok(Teacher {
            teaching: Teaching::of(&training),
            teacher_spends: training.teacher_spends,
            fee: training.fee,
            reality: self.reality(realities)?,
            teaches: self.skills_taught(skills)?,
            available: self.parse("available", chance)?.unwrap_or(usual.available),
            ..usual
        })
    }

    pub fn strategy(&self) -> Result<Strategy> {
        let label = self.label(CastList::Strategies)?;
        if name::position(&label, Strategy::built_in().iter().map(Strategy::label)).is_some() {
            let why = format!(
                "{} is built in, and always runs; give yours another label",
                quoted(&label)
            );
            return Err(self.place.error(why));
        }
        let usual = Habit::default();
        let without_teacher = self.parse("without_teacher", settings::choice)?;
        let habit = Habit {
            length: self
                .parse("length", session_length)?
                .unwrap_or(usual.length),
            committed: self
                .parse("committed", typed::yes_no)?
                .unwrap_or(usual.committed),
            on_failure: self
                .parse("on_failure", settings::choice)?
                .unwrap_or(usual.on_failure),
            without_teacher: without_teacher.unwrap_or(usual.without_teacher),
            min_chance: self
                .parse("min_chance", chance)?
                .unwrap_or(usual.min_chance),
        };
        Ok(Strategy::Fixed(label, habit))
    }
}
