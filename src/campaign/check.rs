//! What must hold of a campaign before it is played.

use super::strategy::{Length, Strategy};
use super::{Campaign, KEYS, WAIT_COST};
use crate::error::Error;
use crate::input::form::{Form, MOST};
use crate::input::name;
use crate::learning::setup::Setup;
use crate::learning::training::Training;
use crate::rules::Rules;
use crate::words::quoted;

pub const MOST_WANTS: usize = 16;
const CHANCE: Form = Form::Decimal(0.0, 1.0);

choice! {
    /// One of a campaign's lists of rows.
    pub enum Role {
        Skills = "skills",
        Party = "party",
        Teachers = "teachers",
        Strategies = "strategies",
    }
}

impl Role {
    /// For strategies, beside the built-in ones.
    pub fn most(self) -> usize {
        [64, 12, 64, 32][self as usize]
    }

    pub fn noun(self) -> &'static str {
        ["skill", "character", "teacher", "strategy"][self as usize]
    }

    pub fn allow(self, rows: usize) -> Result<(), Error> {
        let what = [
            "skills",
            "characters in the party",
            "teachers",
            "strategies of your own",
        ][self as usize];
        if rows > self.most() {
            Err(Error::past_limit(what, rows as u128, self.most() as u128))
        } else {
            Ok(())
        }
    }
}

/// An error with the row and the key that it is about, by which a file's reader finds its line.
#[derive(Debug)]
pub struct Fault {
    pub error: Error,
    pub at: Option<(Role, usize, &'static str)>,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { error, at: None }
    }
}

/// One row under check.
struct Checked<'a> {
    role: Role,
    index: usize,
    label: &'a str,
}

impl Checked<'_> {
    fn holds<T>(&self, key: &'static str, result: Result<T, Error>) -> Result<T, Fault> {
        let subject = || format!("the {} {}", self.role.noun(), quoted(self.label));
        result.map_err(|error| Fault {
            error: error.about(subject()),
            at: Some((self.role, self.index, key)),
        })
    }

    fn refuse(&self, key: &'static str, message: String) -> Result<(), Fault> {
        self.holds(key, Err(Error::input(message)))
    }

    fn within(&self, key: &'static str, form: Form, number: f64) -> Result<(), Fault> {
        self.holds(
            key,
            form.value(number)
                .map(drop)
                .map_err(|error| error.about(key)),
        )
    }

    /// The keys that it shares with a training study.
    fn trains(&self, training: Training, rules: &Rules) -> Result<(), Fault> {
        self.holds("label", Setup::from(training).checked(rules).map(drop))
    }
}

/// Each row of a list, once their labels are seen to differ.
fn rows<'a, T>(
    role: Role,
    rows: &'a [T],
    label: fn(&T) -> &str,
) -> Result<Vec<(Checked<'a>, &'a T)>, Fault> {
    let check = |(index, own): (usize, &'a T)| {
        let row = Checked {
            role,
            index,
            label: label(own),
        };
        if name::position(row.label, rows[..index].iter().map(label)).is_some() {
            row.refuse(
                "label",
                format!("another {} has this label; give each its own", role.noun()),
            )?;
        }
        Ok((row, own))
    };
    rows.iter().enumerate().map(check).collect()
}

impl Campaign {
    /// The position of the skill that a row names.
    pub(crate) fn skill(&self, typed: &str) -> Result<usize, Error> {
        name::find("skill", typed, || {
            self.skills.iter().map(|skill| &skill.label)
        })
    }

    /// Refuses a larger party for what `needs` exact figures.
    pub(crate) fn require_alone(&self, needs: &str) -> Result<(), Error> {
        match self.party.len() {
            1 => Ok(()),
            members => Err(Error::input(format!(
                "{needs} exact figures, which only a party of one has, and this one is of {members}: its members share teachers and teach each other, so it can only be simulated"
            ))),
        }
    }

    pub(crate) fn check(&self, strategies: &[Strategy], rules: &Rules) -> Result<(), Fault> {
        self.check_size(strategies)?;
        for (row, skill) in rows(Role::Skills, &self.skills, |skill| &skill.label)? {
            row.trains(
                Training {
                    modifier: skill.modifier,
                    house: skill.house.clone(),
                    ..Training::default()
                },
                rules,
            )?;
            row.within("wait_cost", WAIT_COST, skill.wait_cost.unwrap_or(0.0))?;
        }
        self.check_party(rules)?;
        for (row, teacher) in rows(Role::Teachers, &self.teachers, |teacher| &teacher.label)? {
            row.trains(teacher.teaching.given_to(Training::default()), rules)?;
            row.within("available", CHANCE, teacher.available)?;
            self.named(
                &row,
                "teaches",
                teacher.teaches.as_deref().unwrap_or_default(),
            )?;
        }
        for (row, strategy) in rows(Role::Strategies, strategies, Strategy::label)? {
            let Some(habit) = strategy.habit() else {
                continue;
            };
            row.within("min_chance", CHANCE, habit.min_chance)?;
            if let Length::Days(days) = habit.length {
                row.within("length", Form::Days, days.into())?;
            }
        }
        Ok(())
    }

    fn check_size(&self, strategies: &[Strategy]) -> Result<(), Error> {
        for key in KEYS {
            if let Some(number) = self.get(key).number() {
                key.form
                    .value(number)
                    .map_err(|error| error.about(key.column))?;
            }
        }
        if self.award.is_length() || !self.downtime.is_length() {
            return Err(Error::input(
                "the award must be in possibilities, and the downtime a length",
            ));
        }
        if self.party.is_empty() {
            return Err(Error::input("a campaign needs a party of one or more"));
        }
        Role::Skills.allow(self.skills.len())?;
        Role::Party.allow(self.party.len())?;
        Role::Teachers.allow(self.teachers.len())?;
        Role::Strategies.allow(strategies.len().saturating_sub(Strategy::built_in().len()))
    }

    fn check_party(&self, rules: &Rules) -> Result<(), Fault> {
        for (row, character) in rows(Role::Party, &self.party, |character| &character.label)? {
            row.trains(
                character
                    .teaching
                    .unwrap_or_default()
                    .given_to(Training::default()),
                rules,
            )?;
            row.within(
                "possibilities",
                Form::Whole(0, MOST),
                character.possibilities.into(),
            )?;
            if character.wants.len() > MOST_WANTS {
                row.holds(
                    "wants",
                    Err(Error::past_limit(
                        "wanted skills",
                        character.wants.len() as u128,
                        MOST_WANTS as u128,
                    )),
                )?;
            }
            let (wants, knows) = (
                self.named(&row, "wants", &character.wants)?,
                self.named(&row, "knows", &character.knows)?,
            );
            for (index, skill) in wants.iter().enumerate() {
                let label = quoted(&self.skills[*skill].label);
                if knows.contains(skill) {
                    row.refuse(
                        "wants",
                        format!("{label} is both wanted and known; keep it in one list"),
                    )?;
                }
                if wants[..index].contains(skill) {
                    row.refuse("wants", format!("{label} is wanted twice; keep one"))?;
                }
            }
        }
        Ok(())
    }

    fn named(
        &self,
        row: &Checked<'_>,
        key: &'static str,
        names: &[String],
    ) -> Result<Vec<usize>, Fault> {
        row.holds(key, names.iter().map(|name| self.skill(name)).collect())
    }
}
