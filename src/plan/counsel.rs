//! All that is worked out for one teacher and one student.

use super::assumptions::Assumption;
use super::improvements::{self, Improvement};
use super::ladder::Ladder;
use super::{Advice, PlanOptions};
use crate::learning::training::Training;
use crate::rules::Rules;

pub struct Counsel<'a> {
    pub training: &'a Training,
    pub rules: &'a Rules,
    pub options: PlanOptions,
    pub advice: Advice,
    pub ladder: Option<Ladder>,
    /// Why the student had better buy the skill or go without, if so.
    pub why_not_train: Option<WhyNotTrain>,
    /// What the advice to train rests on.
    pub assumptions: Vec<Assumption>,
    pub improvements: Vec<Improvement>,
    pub repeats: Option<Improvement>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WhyNotTrain {
    /// Only the self-taught price is within their means.
    CannotTrain,
    /// The shortest session takes so many days, which the downtime lacks.
    NoTime(u32),
    Hopeless,
    /// Being taught is no cheaper.
    NoSaving,
    /// Every session costs more, in weeks or in the teacher's possibilities, than it saves.
    TooDear,
    /// The best plan [is idle](super::Plan::saves_too_little).
    Idle,
}

impl<'a> Counsel<'a> {
    pub fn of(training: &'a Training, rules: &'a Rules, options: PlanOptions) -> Self {
        let (advice, ladder) = (
            Advice::of(training, rules, &options),
            Ladder::of(training, rules, &options),
        );
        let plan = advice.plan();
        let why_not_train =
            plan.zip(ladder.as_ref())
                .and_then(|(plan, ladder)| match plan.sessions() {
                    [] if !ladder.terms.can_train => Some(WhyNotTrain::CannotTrain),
                    [] if ladder.rungs.is_empty() => Some(WhyNotTrain::NoTime(
                        rules.time.ladder(options.whole_weeks)[0],
                    )),
                    [] if ladder
                        .rungs
                        .iter()
                        .all(|rung| rung.tries.success_rate() == 0.0) =>
                    {
                        Some(WhyNotTrain::Hopeless)
                    }
                    [] if f64::from(ladder.terms.price.taught) >= ladder.terms.without.get() => {
                        Some(WhyNotTrain::NoSaving)
                    }
                    [] if options.week_cost > 0.0
                        || options.teacher_weight > 0.0 && training.spends() =>
                    {
                        Some(WhyNotTrain::TooDear)
                    }
                    [] => Some(WhyNotTrain::Idle),
                    _ => options.is_not_worth(plan).then_some(WhyNotTrain::Idle),
                });
        let assumptions = plan
            .filter(|_| why_not_train.is_none())
            .into_iter()
            .flat_map(|plan| Assumption::under(plan, rules))
            .collect();
        let improvements = plan
            .map(|plan| improvements::improvements(training, plan, rules, &options))
            .unwrap_or_default();
        let repeats = plan.and_then(|plan| improvements::repeats(training, plan, rules, &options));
        Self {
            training,
            rules,
            options,
            advice,
            ladder,
            why_not_train,
            assumptions,
            improvements,
            repeats,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::improvements::{Benefit, SetupChange};

    #[test]
    fn each_reason_to_buy_is_told_from_the_others() {
        let usual = PlanOptions::default();
        let harder = |modifier| Training {
            modifier,
            ..Training::default()
        };
        for (training, rules, options, why) in [
            (harder(0), "", usual, None),
            (
                Training {
                    possibilities: Some(5),
                    ..harder(0)
                },
                "cost.normal.taught = 6",
                usual,
                Some(WhyNotTrain::CannotTrain),
            ),
            (
                harder(0),
                "",
                PlanOptions {
                    downtime_days: 6,
                    ..usual
                },
                Some(WhyNotTrain::NoTime(7)),
            ),
            (
                harder(30),
                "dice.roll_again.rated = []",
                usual,
                Some(WhyNotTrain::Hopeless),
            ),
            (
                harder(0),
                "cost.normal.taught = 5",
                usual,
                Some(WhyNotTrain::NoSaving),
            ),
            (
                harder(0),
                "",
                PlanOptions {
                    week_cost: 9.0,
                    ..usual
                },
                Some(WhyNotTrain::TooDear),
            ),
            (harder(30), "", usual, Some(WhyNotTrain::Idle)),
            (harder(90), "", usual, Some(WhyNotTrain::Idle)),
            (
                harder(30),
                "",
                PlanOptions {
                    chance: Some(1e-9),
                    ..usual
                },
                None,
            ),
        ] {
            assert_eq!(
                Counsel::of(&training, &Rules::from_toml(rules).unwrap(), options).why_not_train,
                why
            );
        }
    }

    #[test]
    fn advice_rests_only_on_the_readings_that_it_uses() {
        let assumptions = |attempts, rules, downtime_days| {
            let (training, rules) = (
                Training {
                    attempts,
                    ..Training::default()
                },
                Rules::from_toml(rules).unwrap(),
            );
            Counsel::of(
                &training,
                &rules,
                PlanOptions {
                    downtime_days,
                    ..PlanOptions::default()
                },
            )
            .assumptions
        };
        assert_eq!(assumptions(1, "", 56), [Assumption::TimeSteps]);
        assert_eq!(assumptions(2, "", 14), [Assumption::Repeats]);
        assert_eq!(assumptions(1, "time.values = [[7, 29], [14, 31]]", 56), []);
    }

    #[test]
    fn the_most_helpful_change_comes_first() {
        let training = Training {
            teacher_distracted: true,
            student_distracted: true,
            ..Training::default()
        };
        let rules = Rules::default();
        let improvements = Counsel::of(&training, &rules, PlanOptions::default()).improvements;
        assert!(improvements.is_sorted_by(|a, b| a.gain >= b.gain));
        assert!(
            improvements
                .iter()
                .any(|improvement| (improvement.change, improvement.help)
                    == (SetupChange::NeitherDistracted, Benefit::Cheaper))
        );
    }
}
