//! Rows into skills, characters, teachers and strategies.

use super::rows::CastRow;
use crate::campaign::cast::{Character, Skill, Teacher, Teaching};
use crate::campaign::check::Role;
use crate::campaign::strategy::{Habit, Length, Strategy};
use crate::campaign::{Campaign, WAIT_COST};
use crate::error::{Error, Result};
use crate::input::form::{Form, MOST, Value};
use crate::input::{name, typed};
use crate::learning::training::{self, Training};
use crate::rules::Rules;
use crate::scenario::settings;
use crate::words;

const MOST_LABEL: usize = 300;

fn chance(text: &str) -> Result<f64> {
    let share = typed::yes_no(text)
        .map(f64::from)
        .or_else(|_| typed::share(text))?;
    match share {
        0.0..=1.0 => Ok(share),
        _ => Err(Error::input(format!(
            "{} is no chance; write a percentage with its sign, as in \"40%\", or a fraction of 1",
            words::quoted(text)
        ))),
    }
}

fn length(text: &str) -> Result<Length> {
    match name::normal(text).as_str() {
        "none" => Ok(Length::None),
        "shortest" => Ok(Length::Shortest),
        "longest" => Ok(Length::Longest),
        _ => match Form::Length
            .read(text)
            .map_err(|error| error.adding("Or write \"longest\", \"shortest\" or \"none\""))?
        {
            Value::Days(days) => Ok(Length::Days(days)),
            _ => Ok(Length::None),
        },
    }
}

impl CastRow {
    fn label(&self, role: Role) -> Result<String> {
        let label = self.parse("label", |text| {
            Ok(words::shortened(text.trim(), MOST_LABEL))
        })?;
        label.filter(|label| !label.is_empty()).ok_or_else(|| {
            self.place.error(format!(
                "this {} needs a label, as in label = \"its name\"",
                role.noun()
            ))
        })
    }

    fn number(&self, key: &str, form: Form) -> Result<Option<f64>> {
        Ok(self
            .parse(key, |text| form.read(text))?
            .and_then(Value::number))
    }

    fn reality(&self) -> Result<Option<String>> {
        let name = |text: &str| match typed::decimal(text) {
            Ok(_) => Err(Error::input(
                "this is a reality's name, such as Aysle, and not the reality skill; in a roster, say which column it is with columns",
            )),
            Err(_) => Ok(text.trim().to_owned()),
        };
        Ok(self.parse("reality", name)?.filter(|text| !text.is_empty()))
    }

    fn skills(&self, key: &str, campaign: &Campaign) -> Result<Option<Vec<String>>> {
        self.names(key, |name| campaign.skill(name).map(drop))
    }

    /// The row's training keys, read as a study reads them.
    fn training(&self) -> Result<Training> {
        let mut training = Training::default();
        for key in training::KEYS
            .iter()
            .filter(|key| key.column != "possibilities")
        {
            self.parse(key.column, |text| key.form.read(text))?
                .into_iter()
                .for_each(|value| training.set(key, value));
        }
        Ok(training)
    }

    pub fn has_teaching_keys(&self) -> bool {
        self.training()
            .is_ok_and(|training| Teaching::of(&training) != Teaching::default())
    }

    pub fn skill(&self, rules: &Rules) -> Result<Skill> {
        let (
            Training {
                unskilled_use,
                modifier,
                ..
            },
            mut house,
        ) = (self.training()?, Vec::new());
        for entry in self
            .entries
            .iter()
            .filter(|entry| entry.key.starts_with("house."))
        {
            let row =
                Training::house_row(&entry.key, rules).map_err(|error| error.at(&entry.place))?;
            house.extend(entry.parse(typed::yes_no)?.then_some(row));
        }
        let native_to = self.names("native_to", |_| Ok(()))?.unwrap_or_default();
        Ok(Skill {
            label: self.label(Role::Skills)?,
            unskilled_use,
            modifier,
            house,
            wait_cost: self.number("wait_cost", WAIT_COST)?,
            native_to,
        })
    }

    /// The `campaign` must have its skills.
    pub fn character(&self, campaign: &Campaign) -> Result<Character> {
        let training = self.training()?;
        Ok(Character {
            label: self.label(Role::Party)?,
            possibilities: self
                .number("possibilities", Form::Whole(0, MOST))?
                .unwrap_or(0.0) as i32,
            reality: self.reality()?,
            student_distracted: training.student_distracted,
            wants: self.skills("wants", campaign)?.unwrap_or_default(),
            knows: self.skills("knows", campaign)?.unwrap_or_default(),
            teaching: self.get("training_value").map(|_| Teaching::of(&training)),
        })
    }

    pub fn teacher(&self, campaign: &Campaign) -> Result<Teacher> {
        let (training, usual) = (self.training()?, Teacher::new(self.label(Role::Teachers)?));
        Ok(Teacher {
            teaching: Teaching::of(&training),
            teacher_spends: training.teacher_spends,
            reality: self.reality()?,
            teaches: self.skills("teaches", campaign)?,
            available: self.parse("available", chance)?.unwrap_or(usual.available),
            ..usual
        })
    }

    pub fn strategy(&self) -> Result<Strategy> {
        let (label, usual) = (self.label(Role::Strategies)?, Habit::default());
        if name::position(&label, Strategy::built_in().iter().map(Strategy::label)).is_some() {
            return Err(self.place.error(format!(
                "{} is built in, and always runs; give yours another label",
                words::quoted(&label)
            )));
        }
        let habit = Habit {
            length: self.parse("length", length)?.unwrap_or(usual.length),
            committed: self
                .parse("committed", typed::yes_no)?
                .unwrap_or(usual.committed),
            on_failure: self
                .parse("on_failure", settings::choice)?
                .unwrap_or(usual.on_failure),
            without_teacher: self
                .parse("without_teacher", settings::choice)?
                .unwrap_or(usual.without_teacher),
            min_chance: self
                .parse("min_chance", chance)?
                .unwrap_or(usual.min_chance),
        };
        Ok(Strategy::Fixed(label, habit))
    }
}
