//! Who takes part in a campaign, and what there is to learn.

use crate::learning::training::Training;
use crate::rules::UnskilledUse;
use crate::rules::dice::TeacherType;

/// A skill that can be learned in a [`Campaign`](super::Campaign), which has an example.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Skill {
    /// Its name.
    pub label: String,
    /// How it can be used without training.
    pub unskilled_use: UnskilledUse,
    /// The GM's own addition to the difficulty.
    pub modifier: i32,
    /// The chart's house rows that apply, by name.
    pub house: Vec<String>,
    /// What an adventure without it is worth, in place of the campaign's `wait_cost`.
    pub wait_cost: Option<f64>,
    /// The realities to which it is native. With none, it is foreign to nobody.
    pub native_to: Vec<String>,
}

/// A member of the party. [`Campaign`](super::Campaign) has an example.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// Their name.
    pub label: String,
    /// What they have set aside for new skills at the start.
    pub possibilities: i32,
    /// Their reality. With none, no skill is foreign to them.
    pub reality: Option<String>,
    /// They have other things to do while they learn.
    pub student_distracted: bool,
    /// The skills that they want, in the order in which they see to them.
    pub wants: Vec<String>,
    /// The skills that they know at the start. Each may end in its adds: "stealth +1".
    pub knows: Vec<String>,
    /// How they teach the others, if they do.
    pub teaching: Option<Teaching>,
}

/// A teacher from outside the party. [`Campaign`](super::Campaign) has an example.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Teacher {
    /// Their name.
    pub label: String,
    /// How they teach.
    pub teaching: Teaching,
    /// They spend a possibility on a failed roll, if they are rated.
    pub teacher_spends: bool,
    /// The possibilities that a student pays them as each session starts, whatever its result.
    pub fee: i32,
    /// Their reality. With none, no skill is foreign to them.
    pub reality: Option<String>,
    /// The skills that they teach; every one if not given. Each may end in its adds: "stealth +1".
    pub teaches: Option<Vec<String>>,
    /// The chance that they are there in a downtime.
    pub available: f64,
}

/// How a [`Teacher`] or a [`Character`] teaches. The fields are those of a [`Training`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Teaching {
    /// Attribute plus adds in Training.
    pub training_value: i32,
    /// A specialization in Training covers the subject.
    pub specialized: bool,
    /// It decides the faces that roll again.
    pub teacher_type: TeacherType,
    /// The adds in the skills that they know at the start, where a skill is listed without any.
    pub teacher_adds: i32,
    /// They have other things to do while they teach.
    pub teacher_distracted: bool,
}

impl Skill {
    /// A skill that can be used unskilled.
    pub fn new(label: impl Into<String>) -> Self {
        let usual = Training::default();
        Self {
            label: label.into(),
            unskilled_use: usual.unskilled_use,
            modifier: usual.modifier,
            house: usual.house,
            wait_cost: None,
            native_to: Vec::new(),
        }
    }
}

impl Character {
    /// Someone who has, wants and knows nothing.
    pub fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            possibilities: 0,
            reality: None,
            student_distracted: false,
            wants: Vec::new(),
            knows: Vec::new(),
            teaching: None,
        }
    }
}

impl Teacher {
    /// The usual teacher, who teaches every skill and is always there.
    pub fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            teaching: Teaching::default(),
            teacher_spends: false,
            fee: 0,
            reality: None,
            teaches: None,
            available: 1.0,
        }
    }
}

impl Default for Teaching {
    fn default() -> Self {
        Self::of(&Training::default())
    }
}

impl Teaching {
    /// The teacher's part of a `training`.
    pub(crate) fn of(training: &Training) -> Self {
        Self {
            training_value: training.training_value,
            specialized: training.specialized,
            teacher_type: training.teacher_type,
            teacher_adds: training.teacher_adds,
            teacher_distracted: training.teacher_distracted,
        }
    }

    /// The same teacher, in a skill in which they have `adds` of its own, if they do.
    pub(crate) fn with_adds(self, adds: Option<i32>) -> Self {
        Self {
            teacher_adds: adds.unwrap_or(self.teacher_adds),
            ..self
        }
    }

    /// The `student`'s training with this teacher.
    pub(crate) fn given_to(self, student: Training) -> Training {
        Training {
            training_value: self.training_value,
            specialized: self.specialized,
            teacher_type: self.teacher_type,
            teacher_adds: self.teacher_adds,
            teacher_distracted: self.teacher_distracted,
            ..student
        }
    }
}
