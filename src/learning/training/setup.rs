//! The keys of a training study.

use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::input::form::{Form, MOST};
use crate::input::name;
use crate::rules::dice::TeacherType;
use crate::rules::{Rules, UnskilledUse};

choice! {
    /// How a Torg student pays for a skill.
    ///
    /// ```
    /// let mut setup = tutelage::Training::default();
    /// setup.method = tutelage::Method::Time;
    /// setup.length_days = Some(90);
    /// let odds = tutelage::odds(setup, &Default::default())?;
    /// assert_eq!(odds.get(tutelage::Figure::Cost), Some(0.0));
    /// # Ok::<(), tutelage::Error>(())
    /// ```
    pub enum Method {
        /// With possibilities, after a session of a week or more.
        Possibilities = "possibilities",
        /// With time alone, in a long course.
        Time = "time",
    }
}

choice! {
    /// What an uncommitted student does when the last check fails.
    ///
    /// ```
    /// let mut setup = tutelage::Training::default();
    /// setup.on_failure = tutelage::OnFailure::GiveUp;
    /// let odds = tutelage::odds(setup, &Default::default())?;
    /// assert_eq!(odds.get(tutelage::Figure::LearnedRate), Some(0.7));
    /// # Ok::<(), tutelage::Error>(())
    /// ```
    pub enum OnFailure {
        /// Pays the self-taught price, if it is in hand.
        Buy = "buy",
        /// Goes without the skill.
        GiveUp = "give-up",
    }
}

setup! {
    /// A Torg teacher, a student, and the session between them.
    ///
    /// ```
    /// let mut setup = tutelage::Training::default();
    /// setup.teacher_distracted = true;
    /// setup.length_days = Some(14);
    /// assert_eq!(tutelage::odds(setup, &Default::default())?.difficulty(), Some(8 + 4 - 2));
    /// # Ok::<(), tutelage::Error>(())
    /// ```
    pub struct Training {
        /// The teacher's Training value: attribute plus adds
        training_value: i32 = 10, Form::LEVEL;
        /// The teacher has a specialization in Training that covers the subject
        specialized: bool = false, Form::Flag;
        /// What kind of character teaches, which decides the faces that roll again
        teacher_type: TeacherType = TeacherType::Rated, Form::Choice(TeacherType::WORDS);
        /// The teacher's adds in the skill being taught
        teacher_adds: i32 = 2, Form::Whole(1, MOST);
        /// The teacher has other things to do
        teacher_distracted: bool = false, Form::Flag;
        /// The student has other things to do
        student_distracted: bool = false, Form::Flag;
        /// The skill is foreign to the teacher's reality
        teacher_foreign: bool = false, Form::Flag;
        /// The skill is foreign to the student's reality
        student_foreign: bool = false, Form::Flag;
        /// A rated teacher spends a possibility on a failed roll
        teacher_spends: bool = false, Form::Flag;
        /// The student agrees to pay the self-taught price if the last attempt fails
        committed: bool = false, Form::Flag;
        /// How the skill can be used without training
        unskilled_use: UnskilledUse = UnskilledUse::Normal, Form::Choice(UnskilledUse::WORDS);
        /// Whether the student pays in possibilities or in time
        method: Method = Method::Possibilities, Form::Choice(Method::WORDS);
        /// The length of a session; a week if not given, and required when learning over time
        length_days: Option<u32> = None, Form::Length;
        /// Hours of training a day, when learning over time
        hours_per_day: f64 = 8.0, Form::Decimal(0.0, 24.0);
        /// Days of training a month, when learning over time
        days_per_month: f64 = 25.0, Form::Decimal(0.0, 31.0);
        /// The possibilities that the student has in hand; enough if not given
        possibilities: Option<i32> = None, Form::WholeOr("enough");
        /// What an uncommitted student does after failing
        on_failure: OnFailure = OnFailure::Buy, Form::Choice(OnFailure::WORDS);
        /// The most sessions in all, stopping at the first success
        attempts: i32 = 1, Form::Whole(1, 1000);
        /// The GM's own addition to the difficulty: more is harder
        modifier: i32 = 0, Form::LEVEL;
        /// What having the skill is worth to the student, in possibilities; if not given, more than it costs
        worth: Option<f64> = None, Form::DecimalOr("none");
        /// The possibilities that the student pays the teacher as each session starts
        fee: i32 = 0, Form::Whole(0, MOST);
    }
    also {
        /// The chart's house rows that apply, by name
        house: Vec<String>,
    }
}

impl Training {
    const DEFAULT_DAYS: u32 = 7;

    /// The length of a session.
    pub(crate) fn days(&self) -> u32 {
        self.length_days.unwrap_or(Self::DEFAULT_DAYS)
    }

    /// Fills in the length, and puts the house rows in one spelling and order.
    pub(crate) fn complete(&mut self, rules: &Rules) -> Result<()> {
        if self.method == Method::Time && self.length_days.is_none() {
            return Err(Error::input(
                "learning over time has no default length; give one, such as \"3 months\"",
            ));
        }
        self.length_days = Some(self.days());
        for row in &mut self.house {
            if rules.chart.house_row(row).is_none() {
                *row = Self::house_row(row, rules)?;
            }
        }
        self.house.sort();
        self.house.dedup();
        Ok(())
    }

    /// The name of the house row that the user typed.
    pub(crate) fn house_row(typed: &str, rules: &Rules) -> Result<String> {
        let row = name::normal(typed);
        let row = row.strip_prefix("house.").unwrap_or(&row);
        if rules.chart.house_row(row).is_some() {
            return Ok(row.to_owned());
        }
        let known = rules.chart.house();
        if known.is_empty() {
            let with_flag = format!("to a rules file, or with --set chart.house.{row}=-2");
            let error = Error::input("the rules have no house rows; add this one ");
            return Err(error.ending(&with_flag, "under Rules, House rows"));
        }
        Err(name::unknown("house row", row, known))
    }
}
