//! A plan as advice to a player.

use super::phrases::{cannot_commit, no_time, rests_on, sessions, teacher_pays};
use crate::learning::figure::Status;
use crate::learning::training::{OnFailure, Training};
use crate::plan::counsel::{Counsel, WhyNotTrain};
use crate::plan::improvements::{Benefit, Improvement, SetupChange};
use crate::plan::{Advice, Plan};
use crate::report::forbidden;
use crate::words::{self, expected, percent, plural};

pub fn change(change: SetupChange) -> &'static str {
    match change {
        SetupChange::TeacherNotDistracted => "ending the teacher's distraction",
        SetupChange::StudentNotDistracted => "ending the student's distraction",
        SetupChange::NeitherDistracted => "ending both distractions",
        SetupChange::SecondAdd => "a teacher with a second add",
        SetupChange::TeacherSpends => "the teacher spending a possibility",
        SetupChange::Repeats => "repeat attempts",
    }
}

impl Counsel<'_> {
    pub(super) fn headline(&self) -> String {
        let Some(plan) = self.advice.plan() else {
            return self.too_poor();
        };
        let missed = self
            .options
            .chance
            .filter(|_| matches!(self.advice, Advice::OutOfReach(_)));
        let missed = missed.map(|chance| {
            format!(
                "No plan within {} reaches {}.",
                words::length(self.options.downtime_days),
                percent(chance)
            )
        });
        let advice = match self.why_not_train {
            Some(why) => self.buy(why, plan),
            None => self.train(
                if missed.is_some() {
                    "The nearest is to train"
                } else {
                    "Train"
                },
                plan,
            ),
        };
        let assumptions = rests_on("This rests", self.assumptions.iter().copied());
        missed
            .into_iter()
            .chain([advice])
            .chain(assumptions)
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn too_poor(&self) -> String {
        let with_means = Training {
            possibilities: None,
            ..self.training.clone()
        };
        if self
            .options
            .is_worth(&Advice::of(&with_means, self.rules, &self.options))
        {
            return forbidden::reason(
                &self.training.clone().into(),
                Status::CannotAfford,
                self.rules,
            )
            .unwrap_or_default();
        }
        format!(
            "The student has {}, and no session is worth taking. With {} in hand they could buy the skill self-taught.",
            plural(self.training.possibilities.unwrap_or(0), "possibility"),
            self.training.price(self.rules).self_taught
        )
    }

    fn buy(&self, why: WhyNotTrain, plan: &Plan) -> String {
        let (terms, downtime) = (
            self.training.terms(self.rules),
            words::length(self.options.downtime_days),
        );
        let why = match why {
            WhyNotTrain::CannotAffordTraining => format!(
                "Taught, it costs {}, which is more than the student has",
                terms.price.taught
            ),
            WhyNotTrain::DowntimeTooShort { shortest_days } => no_time(shortest_days, &downtime),
            WhyNotTrain::Hopeless => format!("No session within {downtime} can succeed"),
            WhyNotTrain::NoSaving => {
                format!(
                    "Taught, it costs {}, so training saves nothing",
                    terms.price.taught
                )
            }
            WhyNotTrain::CostsMoreThanItSaves if self.options.week_cost > 0.0 => {
                format!("No session within {downtime} is worth its time")
            }
            WhyNotTrain::CostsMoreThanItSaves => {
                format!("No session within {downtime} is worth the teacher's possibility")
            }
            WhyNotTrain::SavesTooLittle if plan.sessions().is_empty() => {
                format!("Training is not worth it: within {downtime} it has next to no chance")
            }
            WhyNotTrain::SavesTooLittle => format!(
                "Training is not worth it: the best plan ({}: {} to succeed) saves under 0.01 possibilities",
                sessions(plan),
                percent(plan.success_rate)
            ),
        };
        if terms.fallback() == OnFailure::GiveUp {
            return format!(
                "Go without the skill: it is worth {}, and self-taught it costs {}. {why}.",
                words::amount(terms.without.get()),
                terms.price.self_taught
            );
        }
        let buy = if terms.can_buy {
            "Buy"
        } else {
            "Save up to buy"
        };
        format!(
            "{buy} the skill self-taught, for {}. {why}.",
            plural(terms.price.self_taught, "possibility")
        )
    }

    fn train(&self, opening: &str, plan: &Plan) -> String {
        let (terms, chance) = (self.training.terms(self.rules), percent(plan.success_rate));
        let uncommitted = if plan.commits() {
            ""
        } else {
            ", without committing"
        };
        let text = match plan.sessions() {
            [_] => format!(
                "{opening} {}{uncommitted}: {chance} to succeed",
                sessions(plan)
            ),
            _ => format!(
                "{opening} {}{uncommitted}, stopping at the first success: {chance} to succeed, in {} days on average and {} at most",
                sessions(plan),
                words::trimmed(plan.days_spent, 1),
                plan.total_days()
            ),
        };
        let (price, cost) = (terms.price, expected(plan.eventual_cost));
        let teacher = teacher_pays(plan).unwrap_or_default();
        let outcome = match (terms.fallback(), plan.commits()) {
            (OnFailure::GiveUp, true) => format!(
                "Expect to pay {cost} possibilities, against the {} that going without counts as.",
                words::amount(terms.without.get())
            ),
            (OnFailure::GiveUp, false) => format!(
                "After a failure, go without. Counting that at the skill's worth of {}, expect a cost of {cost} possibilities.",
                words::amount(terms.without.get())
            ),
            _ if terms.can_commit => format!(
                "Expect to pay {cost} possibilities, against {} self-taught.",
                price.self_taught
            ),
            _ => {
                let ending = match terms.can_buy {
                    true => format!(
                        "Expect to pay {cost} possibilities, against {} self-taught.",
                        price.self_taught
                    ),
                    false => format!(
                        "So the chance of ending with the skill is {}, for {}. Counting a later purchase after a failure, expect {cost}.",
                        percent(plan.learned_rate),
                        plural(price.taught, "possibility")
                    ),
                };
                format!(
                    "{} {ending}",
                    cannot_commit(price, self.training.possibilities.unwrap_or(0))
                )
            }
        };
        let stake = if plan.commits() && price.failed_commitment > price.self_taught {
            format!(" A failed commitment costs {}.", price.failed_commitment)
        } else {
            String::new()
        };
        format!("{text}. {outcome}{stake}{teacher}")
    }

    /// What a change gains on the advice, if anything.
    pub(super) fn gain(&self, improvement: &Improvement) -> Option<String> {
        let gain = match improvement.benefit {
            Benefit::Nothing if improvement.gain > 0.0 && self.options.chance.is_none() => {
                return Some("gains next to nothing".to_owned());
            }
            Benefit::Nothing => return None,
            Benefit::NearerChance => "comes nearer".to_owned(),
            Benefit::ReachesChance => format!("reaches {}", percent(self.options.chance?)),
            Benefit::Shorter(days) => format!("saves {}", plural(days, "day")),
            Benefit::Cheaper if self.options.week_cost > 0.0 => {
                format!(
                    "saves {} possibilities, counting the weeks",
                    expected(improvement.gain)
                )
            }
            Benefit::Cheaper if self.options.teacher_weight > 0.0 => {
                format!(
                    "saves {} possibilities, counting the teacher's",
                    expected(improvement.gain)
                )
            }
            Benefit::Cheaper => format!("saves {} possibilities", expected(improvement.gain)),
            Benefit::Sooner(days) => format!("saves {} days", words::trimmed(days, 1)),
        };
        let plan = &improvement.plan;
        let spent = (plan.teacher_cost > 0.0).then(|| {
            format!(
                "; the teacher pays {} on average",
                expected(plan.teacher_cost)
            )
        });
        Some(format!(
            "{gain} ({}: {}{})",
            sessions(plan),
            percent(plan.success_rate),
            spent.unwrap_or_default()
        ))
    }
}
