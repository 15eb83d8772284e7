//! All that the `plan` command works out for one teacher and one student.

use super::assumptions::Assumption;
use super::improvements::{Baseline, Improvement, SetupChange};
use super::ladder::Ladder;
use super::{Advice, Plan, PlanOptions};
use crate::engine::progress::Progress;
use crate::learning::training::Training;
use crate::rules::Rules;

/// The advice for one teacher and one student, with all that explains it.
pub struct PairAdvice<'a> {
    pub training: &'a Training,
    pub rules: &'a Rules,
    pub options: PlanOptions,
    pub advice: Advice,
    /// `None` if the student cannot afford the skill at all.
    pub ladder: Option<Ladder>,
    /// Set where the student had better buy the skill, or go without.
    pub why_not_train: Option<WhyNotTrain>,
    /// What the advice depends on. Advice not to train has none.
    pub assumptions: Vec<Assumption>,
    /// What the players could change, the most helpful first.
    pub improvements: Vec<Improvement>,
    /// For a setup of one attempt, what more attempts would do.
    pub repeats: Option<Improvement>,
}

/// Why no session is advised.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WhyNotTrain {
    /// The student can afford the self-taught price, but not the taught one with any fee.
    CannotAffordTraining,
    /// No session fits in the downtime.
    DowntimeTooShort { shortest_days: u32 },
    /// No session can succeed.
    Hopeless,
    /// Being taught is no cheaper.
    NoSaving,
    /// No session saves as much as the teacher's fee.
    FeeTooHigh,
    /// Every session costs more, in weeks or in the teacher's possibilities, than it saves.
    CostsMoreThanItSaves,
    /// Even the best plan [saves too little](Plan::saves_too_little).
    SavesTooLittle,
}

impl<'a> PairAdvice<'a> {
    /// The `progress` can stop a long search. No work is counted.
    pub fn of(
        training: &'a Training,
        rules: &'a Rules,
        options: PlanOptions,
        progress: &dyn Progress,
    ) -> Self {
        let advice = Advice::with_progress(training, rules, &options, progress);
        let ladder = Ladder::of(training, rules, &options);
        let mut why_not_train = None;
        let mut assumptions = Vec::new();
        let mut improvements = Vec::new();
        let mut repeats = None;
        if let (Some(plan), Some(ladder)) = (advice.plan(), &ladder) {
            why_not_train = WhyNotTrain::of(plan, ladder, training, rules, &options);
            if why_not_train.is_none() {
                assumptions.extend(Assumption::behind(plan, rules));
            }
            let baseline = Baseline {
                training,
                plan,
                rules,
                options: &options,
            };
            improvements = baseline.improvements(progress);
            repeats = baseline.try_change(SetupChange::Repeats, progress);
        }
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

impl WhyNotTrain {
    /// `None` if the best `plan` has sessions that are worth taking.
    fn of(
        plan: &Plan,
        ladder: &Ladder,
        training: &Training,
        rules: &Rules,
        options: &PlanOptions,
    ) -> Option<Self> {
        if !plan.sessions().is_empty() {
            return options
                .has_pointless_sessions(plan)
                .then_some(Self::SavesTooLittle);
        }
        let terms = ladder.terms;
        let counts_weeks = options.week_cost > 0.0;
        let counts_teacher = options.teacher_weight > 0.0 && training.spends();
        let reason = if !terms.can_train {
            Self::CannotAffordTraining
        } else if ladder.rungs.is_empty() {
            Self::DowntimeTooShort {
                shortest_days: rules.time.ladder(options.whole_weeks)[0],
            }
        } else if ladder.is_hopeless(training.attempts as u32) {
            Self::Hopeless
        } else if f64::from(terms.price.outstanding) >= terms.without.get() {
            Self::NoSaving
        } else if terms.fee > 0 && ladder.cheapest_so_far().all(|best| best.is_none()) {
            Self::FeeTooHigh
        } else if counts_weeks || counts_teacher {
            Self::CostsMoreThanItSaves
        } else {
            Self::SavesTooLittle
        };
        Some(reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::progress::Silent;
    use crate::plan::improvements::Benefit;

    fn with_modifier(modifier: i32) -> Training {
        Training {
            modifier,
            ..Training::default()
        }
    }

    fn within(downtime_days: u32) -> PlanOptions {
        PlanOptions {
            downtime_days,
            ..PlanOptions::default()
        }
    }

    fn why_not(training: &Training, rules: &str, options: PlanOptions) -> Option<WhyNotTrain> {
        let rules = Rules::from_toml(rules).unwrap();
        PairAdvice::of(training, &rules, options, &Silent).why_not_train
    }

    #[test]
    fn each_reason_not_to_train_is_told_from_the_others() {
        let usual = PlanOptions::default();
        let pair = Training::default();
        assert_eq!(why_not(&pair, "", usual), None);

        let poor = Training {
            possibilities: Some(5),
            ..Training::default()
        };
        assert_eq!(
            why_not(&poor, "cost.normal.taught = 6", usual),
            Some(WhyNotTrain::CannotAffordTraining)
        );
        assert_eq!(
            why_not(&pair, "", within(6)),
            Some(WhyNotTrain::DowntimeTooShort { shortest_days: 7 })
        );
        assert_eq!(
            why_not(&with_modifier(30), "dice.roll_again.rated = []", usual),
            Some(WhyNotTrain::Hopeless)
        );
        assert_eq!(
            why_not(&pair, "cost.normal.taught = 5", usual),
            Some(WhyNotTrain::NoSaving)
        );
        let costly_teacher = Training {
            fee: 3,
            ..Training::default()
        };
        assert_eq!(
            why_not(&costly_teacher, "", usual),
            Some(WhyNotTrain::FeeTooHigh)
        );
        let costly_weeks = PlanOptions {
            week_cost: 9.0,
            ..usual
        };
        assert_eq!(
            why_not(&pair, "", costly_weeks),
            Some(WhyNotTrain::CostsMoreThanItSaves)
        );
        for modifier in [30, 90] {
            assert_eq!(
                why_not(&with_modifier(modifier), "", usual),
                Some(WhyNotTrain::SavesTooLittle)
            );
        }
    }

    #[test]
    fn a_plan_that_reaches_the_chance_asked_for_is_worth_taking() {
        let any_chance = PlanOptions {
            chance: Some(1e-9),
            ..PlanOptions::default()
        };
        assert_eq!(why_not(&with_modifier(30), "", any_chance), None);
    }

    #[test]
    fn advice_names_only_the_assumptions_that_it_uses() {
        let assumptions = |attempts, rules, downtime_days| {
            let training = Training {
                attempts,
                ..Training::default()
            };
            let rules = Rules::from_toml(rules).unwrap();
            PairAdvice::of(&training, &rules, within(downtime_days), &Silent).assumptions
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
        let improvements =
            PairAdvice::of(&training, &rules, PlanOptions::default(), &Silent).improvements;
        assert!(improvements.is_sorted_by(|a, b| a.gain >= b.gain));
        let neither_distracted = improvements
            .iter()
            .find(|improvement| improvement.change == SetupChange::NeitherDistracted);
        assert_eq!(neither_distracted.unwrap().benefit, Benefit::Cheaper);
    }
}
