//! The fields of the Plan tab.

use super::field::{FormField, setup_keys};
use crate::input::form::Form;
use crate::learning::setup::StudyKind;
use crate::plan::{KEYS_A_PLAN_IGNORES, PlanOptions};
use crate::rules::Rules;
use crate::words;
use crate::workbench::typed_value::Shape;

/// What `plan` takes: the keys of training that it does not decide itself, and its own options.
pub fn plan(rules: &Rules) -> Vec<FormField> {
    let mut fields = setup_keys(StudyKind::Training, rules, Shape::One);
    let decided = KEYS_A_PLAN_IGNORES.map(|column| column.trim_end_matches("_days"));
    fields.retain(|field| !decided.contains(&field.key.as_str()));

    let option = |key, help| FormField::new(key, help, Shape::One);
    let downtime = words::length(PlanOptions::default().downtime_days);
    let teacher_weight = "How many of the student's possibilities each of the teacher's counts as";
    fields.extend([
        option("downtime", "The time that all sessions must fit in").usually(&downtime),
        option("whole_weeks", "Consider only sessions of whole weeks")
            .taking(Form::Flag)
            .usually("no"),
        option(
            "chance",
            "Find the shortest plan with this chance, such as 80%",
        ),
        option("week_cost", "What a week is worth, in possibilities").usually("0"),
        option("teacher_weight", teacher_weight).usually("0"),
    ]);
    fields
}
