//! The keys of a lessons study.

use crate::input::form::Form;

setup! {
    /// An Infinite Horizons student and their teacher.
    ///
    /// ```
    /// let mut setup = tutelage::Lessons::default();
    /// setup.student_level = 28;
    /// setup.level = Some(29); // One point, at 40% an hour.
    /// let odds = tutelage::odds(setup, &Default::default())?;
    /// assert_eq!(odds.get(tutelage::Figure::Hours), Some(2.5));
    /// # Ok::<(), tutelage::Error>(())
    /// ```
    pub struct Lessons {
        /// The level that the student is to reach; 41 if neither it nor attributes are given
        level: Option<i32> = None, Form::LEVEL;
        /// The skill's primary attribute, in place of a level
        primary: Option<i32> = None, Form::LEVEL;
        /// The skill's secondary attribute
        secondary: Option<i32> = None, Form::LEVEL;
        /// The teacher's level in the subject
        teacher_level: i32 = 76, Form::LEVEL;
        /// The teacher's level in Teaching
        teaching: i32 = 84, Form::LEVEL;
        /// The teacher knows the skill only partially
        teacher_partial: bool = false, Form::Flag;
        /// The points that the student has earned so far
        student_level: i32 = 0, Form::LEVEL;
        /// The number of hours within which to count the skill as known in time
        within: i32 = 100, Form::Whole(0, 1_000_000);
        /// Hours of lessons a week
        per_week: Option<f64> = None, Form::Decimal(0.001, 1e6);
    }
}
