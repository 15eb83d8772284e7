//! `plan`: the best sessions for one teacher and one student.

use super::{Answer, Destination, Files, SetupKeys};
use crate::engine::progress::{Phase, Progress};
use crate::error::{Error, Result};
use crate::learning::training;
use crate::plan::pair_advice::PairAdvice;
use crate::plan::{KEYS_A_PLAN_IGNORES, PlanOptions, WEIGHT_FORM};
use crate::report::plan::GivenKeys;
use crate::scenario::overrides::Overrides;
use crate::words::Audience;

pub struct PlanRequest {
    pub keys: SetupKeys,
    pub goal: PlanGoal,
    pub rules: Overrides,
    /// A terminal is told which defaults were used. A form shows them all already.
    pub audience: Audience,
}

/// What the plan must fit in, and what makes one plan better. None leaves each at its default.
#[derive(Default)]
pub struct PlanGoal {
    pub downtime_days: Option<u32>,
    /// What a week is worth, in possibilities.
    pub week_cost: Option<f64>,
    /// How many of the student's possibilities each of the teacher's counts as.
    pub teacher_weight: Option<f64>,
    /// Asks for the shortest plan with this chance of success, in place of the cheapest.
    pub chance: Option<f64>,
    pub whole_weeks: bool,
}

impl PlanGoal {
    pub(super) fn options(&self) -> PlanOptions {
        let usual = PlanOptions::default();
        PlanOptions {
            downtime_days: self.downtime_days.unwrap_or(usual.downtime_days),
            week_cost: self.week_cost.unwrap_or(usual.week_cost),
            teacher_weight: self.teacher_weight.unwrap_or(usual.teacher_weight),
            chance: self.chance,
            whole_weeks: self.whole_weeks,
        }
    }
}

/// Reads a `week_cost` or a `teacher_weight`.
pub fn read_weight(text: &str) -> Result<f64> {
    Ok(WEIGHT_FORM.read(text)?.number().unwrap_or_default())
}

/// Refuses the keys that a plan chooses for itself.
pub(super) fn refuse_decided(keys: &SetupKeys) -> Result<()> {
    for (key, _) in &keys.given {
        if KEYS_A_PLAN_IGNORES.contains(&key.column) {
            return Err(Error::input(format!(
                "plan chooses its own sessions, so it takes no --{}; bound the time with --downtime, or try one session with `tutelage odds training`",
                key.name().replace('_', "-")
            )));
        }
    }
    Ok(())
}

/// With no `destination`, it writes nothing.
pub fn answer(
    request: &PlanRequest,
    files: &Files,
    destination: Option<&Destination>,
    progress: &dyn Progress,
) -> Result<Answer> {
    refuse_decided(&request.keys)?;
    let rules = files.rules(&request.rules)?;
    let setup = request.keys.setup(&rules)?;
    let training = setup
        .training()
        .ok_or_else(|| Error::input("only training can be planned"))?;
    let options = request.goal.options();
    options.check(training.attempts)?;

    progress.begin(Phase::Planning, 0);
    let every_key = Vec::from_iter(training::KEYS.iter().map(|key| (key, training.get(key))));
    let given = if request.audience == Audience::Terminal {
        GivenKeys {
            keys: &request.keys.given,
            has_downtime: request.goal.downtime_days.is_some(),
        }
    } else {
        GivenKeys {
            keys: &every_key,
            has_downtime: true,
        }
    };
    let document =
        PairAdvice::of(training, &rules, options, progress).document(&given, request.audience)?;

    let Some(destination) = destination else {
        return Ok(Answer::new(document));
    };
    let output = destination.open("plan", None, files)?;
    let written = output.finish(&document, progress)?;
    Ok(Answer::with_files(document, written))
}
