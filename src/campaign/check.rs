//! What must hold of a campaign before it is played.

use super::cast::{Character, Skill, Teacher, Teaching};
use super::known_skill::KnownSkill;
use super::strategy::{Habit, Length, Strategy};
use super::{Campaign, KEYS, WAIT_COST};
use crate::error::Error;
use crate::input::form::{Form, MOST};
use crate::input::name;
use crate::learning::setup::Setup;
use crate::learning::training::Training;
use crate::rules::Rules;
use crate::words::quoted;

/// For one character. Each has a bit in a [`WantBits`](super::party::WantBits).
pub const MOST_WANTS: usize = 16;
const CHANCE: Form = Form::Decimal(0.0, 1.0);

choice! {
    /// One of a campaign's lists of rows.
    pub enum CastList {
        Skills = "skills",
        Party = "party",
        Teachers = "teachers",
        Strategies = "strategies",
    }
}

impl CastList {
    /// The most rows that the list may have. The built-in strategies do not count.
    pub fn most(self) -> usize {
        match self {
            Self::Skills | Self::Teachers => 64,
            Self::Party => 12,
            Self::Strategies => 32,
        }
    }

    /// What one row is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Skills => "skill",
            Self::Party => "character",
            Self::Teachers => "teacher",
            Self::Strategies => "strategy",
        }
    }

    /// Refuses more `rows` than the list may have.
    pub fn allow(self, rows: usize) -> Result<(), Error> {
        if rows <= self.most() {
            return Ok(());
        }
        let what = match self {
            Self::Skills => "skills",
            Self::Party => "characters in the party",
            Self::Teachers => "teachers",
            Self::Strategies => "strategies of your own",
        };
        Err(Error::past_limit(what, rows as u128, self.most() as u128))
    }
}

/// An error with what it is about, by which a file's reader finds its line.
#[derive(Debug)]
pub struct CastError {
    pub error: Error,
    /// The list, the row's position in it, and the key. None if it is about the whole campaign.
    pub at: Option<(CastList, usize, &'static str)>,
}

impl From<Error> for CastError {
    fn from(error: Error) -> Self {
        Self { error, at: None }
    }
}

impl Campaign {
    /// The position of the skill that a row names.
    pub(crate) fn skill(&self, typed: &str) -> Result<usize, Error> {
        let labels = || self.skills.iter().map(|skill| &skill.label);
        name::find("skill", typed, labels)
    }

    /// Refuses a party of several for what `needs` exact figures.
    pub(crate) fn require_alone(&self, needs: &str) -> Result<(), Error> {
        match self.party.len() {
            1 => Ok(()),
            members => Err(Error::input(format!(
                "{needs} exact figures, and this party of {members} is too large to solve, so it \
                 can only be simulated"
            ))),
        }
    }

    pub(crate) fn check(&self, strategies: &[Strategy], rules: &Rules) -> Result<(), CastError> {
        self.check_keys()?;
        self.check_sizes(strategies)?;

        let labels = self.skills.iter().map(|skill| skill.label.as_str());
        for (row, skill) in self
            .rows(CastList::Skills, labels, rules)?
            .iter()
            .zip(&self.skills)
        {
            row.check_skill(skill)?;
        }
        let labels = self.party.iter().map(|character| character.label.as_str());
        for (row, character) in self
            .rows(CastList::Party, labels, rules)?
            .iter()
            .zip(&self.party)
        {
            row.check_character(character)?;
        }
        let labels = self.teachers.iter().map(|teacher| teacher.label.as_str());
        for (row, teacher) in self
            .rows(CastList::Teachers, labels, rules)?
            .iter()
            .zip(&self.teachers)
        {
            row.check_teacher(teacher)?;
        }
        let labels = strategies.iter().map(Strategy::label);
        for (row, strategy) in self
            .rows(CastList::Strategies, labels, rules)?
            .iter()
            .zip(strategies)
        {
            if let Some(habit) = strategy.habit() {
                row.check_habit(habit)?;
            }
        }
        Ok(())
    }

    fn check_keys(&self) -> Result<(), Error> {
        for key in KEYS {
            if let Some(number) = self.get(key).number() {
                let value = key.form.value(number);
                value.map_err(|error| error.about(key.column))?;
            }
        }
        if self.adventures_left() == 0 {
            return Err(Error::input(
                "every downtime has been played; raise adventures to go on",
            ));
        }
        if self.award.is_length() || !self.downtime.is_length() {
            return Err(Error::input(
                "the award must be in possibilities, and the downtime a length",
            ));
        }
        Ok(())
    }

    fn check_sizes(&self, strategies: &[Strategy]) -> Result<(), Error> {
        if self.party.is_empty() {
            return Err(Error::input("a campaign needs a party of one or more"));
        }
        CastList::Skills.allow(self.skills.len())?;
        CastList::Party.allow(self.party.len())?;
        CastList::Teachers.allow(self.teachers.len())?;
        CastList::Strategies.allow(strategies.len().saturating_sub(Strategy::built_in().len()))
    }

    /// A check for each row of a list, once their `labels` are seen to differ.
    fn rows<'a>(
        &'a self,
        list: CastList,
        labels: impl Iterator<Item = &'a str>,
        rules: &'a Rules,
    ) -> Result<Vec<RowCheck<'a>>, CastError> {
        let mut rows: Vec<RowCheck<'a>> = Vec::new();
        for (position, label) in labels.enumerate() {
            let row = RowCheck {
                campaign: self,
                rules,
                list,
                position,
                label,
            };
            if name::position(label, rows.iter().map(|earlier| earlier.label)).is_some() {
                let message = format!("another {} has this label; give each its own", list.noun());
                return Err(row.fault("label", Error::input(message)));
            }
            rows.push(row);
        }
        Ok(rows)
    }
}

/// Checks one row of the cast, and names it in every error.
struct RowCheck<'a> {
    campaign: &'a Campaign,
    rules: &'a Rules,
    list: CastList,
    position: usize,
    label: &'a str,
}

impl RowCheck<'_> {
    fn check_skill(&self, skill: &Skill) -> Result<(), CastError> {
        self.check_training(Training {
            modifier: skill.modifier,
            house: skill.house.clone(),
            ..Training::default()
        })?;
        self.check_number("wait_cost", WAIT_COST, skill.wait_cost.unwrap_or(0.0))
    }

    fn check_character(&self, character: &Character) -> Result<(), CastError> {
        self.check_teaching(character.teaching.unwrap_or_default())?;
        let possibilities = character.possibilities.into();
        self.check_number("possibilities", Form::Whole(0, MOST), possibilities)?;
        if character.wants.len() > MOST_WANTS {
            let wanted = character.wants.len() as u128;
            let error = Error::past_limit("wanted skills", wanted, MOST_WANTS as u128);
            return Err(self.fault("wants", error));
        }

        let wants = self.find_skills("wants", &character.wants)?;
        let knows = self.find_known_skills("knows", &character.knows)?;
        for (position, skill) in wants.iter().enumerate() {
            let mistake = if knows.contains(skill) {
                "is both wanted and known; keep it in one list"
            } else if wants[..position].contains(skill) {
                "is wanted twice; keep one"
            } else {
                continue;
            };
            let label = quoted(&self.campaign.skills[*skill].label);
            return Err(self.fault("wants", Error::input(format!("{label} {mistake}"))));
        }
        Ok(())
    }

    fn check_teacher(&self, teacher: &Teacher) -> Result<(), CastError> {
        self.check_teaching(teacher.teaching)?;
        self.check_number("fee", Form::Whole(0, MOST), teacher.fee.into())?;
        self.check_number("available", CHANCE, teacher.available)?;
        self.find_known_skills("teaches", teacher.teaches.as_deref().unwrap_or_default())?;
        Ok(())
    }

    fn check_habit(&self, habit: Habit) -> Result<(), CastError> {
        self.check_number("min_chance", CHANCE, habit.min_chance)?;
        if let Length::Days(days) = habit.length {
            self.check_number("length", Form::Days, days.into())?;
        }
        Ok(())
    }

    fn check_teaching(&self, teaching: Teaching) -> Result<(), CastError> {
        self.check_training(teaching.given_to(Training::default()))
    }

    /// The keys that a row shares with a training study have the same limits.
    fn check_training(&self, training: Training) -> Result<(), CastError> {
        match Setup::from(training).checked(self.rules) {
            Ok(_) => Ok(()),
            Err(error) => Err(self.fault("label", error)),
        }
    }

    fn check_number(&self, key: &'static str, form: Form, number: f64) -> Result<(), CastError> {
        match form.value(number) {
            Ok(_) => Ok(()),
            Err(error) => Err(self.fault(key, error.about(key))),
        }
    }

    /// The positions of the skills with these `names`.
    fn find_skills(&self, key: &'static str, names: &[String]) -> Result<Vec<usize>, CastError> {
        let find = |name: &String| {
            self.campaign
                .skill(name)
                .map_err(|error| self.fault(key, error))
        };
        names.iter().map(find).collect()
    }

    /// The same for `entries` that may end in their adds.
    fn find_known_skills(
        &self,
        key: &'static str,
        entries: &[String],
    ) -> Result<Vec<usize>, CastError> {
        let mut found: Vec<KnownSkill> = Vec::new();
        for entry in entries {
            let known = self
                .campaign
                .known_skill(entry)
                .map_err(|error| self.fault(key, error))?;
            let differs = |other: &KnownSkill| other.skill == known.skill && *other != known;
            if found.iter().any(differs) {
                let label = quoted(&self.campaign.skills[known.skill].label);
                let message = format!("{label} is listed twice, with different adds; keep one");
                return Err(self.fault(key, Error::input(message)));
            }
            found.push(known);
        }
        Ok(found.iter().map(|known| known.skill).collect())
    }

    fn fault(&self, key: &'static str, error: Error) -> CastError {
        let subject = format!("the {} {}", self.list.noun(), quoted(self.label));
        CastError {
            error: error.about(subject),
            at: Some((self.list, self.position, key)),
        }
    }
}
