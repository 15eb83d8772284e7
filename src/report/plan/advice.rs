//! The sentences that open `plan`'s answer: what to do, and what it will cost.

use super::phrases::{self, sessions};
use crate::learning::figure::Status;
use crate::learning::training::{OnFailure, Training};
use crate::plan::pair_advice::{PairAdvice, WhyNotTrain};
use crate::plan::{Advice, Plan};
use crate::report::forbidden;
use crate::words::{self, expected, percent, plural};

impl PairAdvice<'_> {
    /// The advice, as one paragraph.
    pub(super) fn headline(&self) -> String {
        let Some(plan) = self.advice.plan() else {
            return self.cannot_afford();
        };
        let mut sentences = Vec::new();
        if let Some(chance) = self.missed_chance() {
            let downtime = words::length(self.options.downtime_days);
            let chance = percent(chance);
            sentences.push(format!("No plan within {downtime} reaches {chance}."));
        }
        match self.why_not_train {
            Some(why) => {
                sentences.push(self.instead_of_training());
                sentences.push(self.reason_not_to_train(why, plan));
            }
            None => {
                sentences.extend(self.how_to_train(plan));
                sentences.extend(self.what_it_costs(plan));
            }
        }
        let assumptions = self.assumptions.iter().copied();
        sentences.extend(phrases::assumed(assumptions));
        sentences.join(" ")
    }

    /// The chance that was asked for, if no plan reaches it.
    fn missed_chance(&self) -> Option<f64> {
        match self.advice {
            Advice::OutOfReach(_) => self.options.chance,
            Advice::Best(_) | Advice::CannotAfford => None,
        }
    }

    fn in_hand(&self) -> i32 {
        self.training.possibilities.unwrap_or(0)
    }

    /// For a student who can pay neither price. It speaks of training only if that would be
    /// worth saving up for.
    fn cannot_afford(&self) -> String {
        let with_enough = Training {
            possibilities: None,
            ..self.training.clone()
        };
        let advice_with_enough = Advice::of(&with_enough, self.rules, &self.options);
        if self.options.advises_training(&advice_with_enough) {
            return forbidden::training_reason(self.training, Status::CannotAfford, self.rules);
        }
        let in_hand = plural(self.in_hand(), "possibility");
        let self_taught = self.training.price(self.rules).self_taught;
        format!(
            "Save up to buy the skill self-taught, for {self_taught}. \
             The student has {in_hand}, and no session would be worth taking."
        )
    }

    fn instead_of_training(&self) -> String {
        let terms = self.training.terms(self.rules);
        let self_taught = terms.price.self_taught;
        if terms.fallback() == OnFailure::GiveUp {
            let worth = words::amount(terms.without.get());
            return format!(
                "Go without the skill: it is worth {worth}, \
                 and its self-taught price is {self_taught}."
            );
        }
        let price = plural(self_taught, "possibility");
        if terms.can_buy {
            format!("Buy the skill self-taught, for {price}.")
        } else {
            format!("Save up to buy the skill self-taught, for {price}.")
        }
    }

    fn reason_not_to_train(&self, why: WhyNotTrain, plan: &Plan) -> String {
        let price = self.training.price(self.rules);
        let fee = self.training.fee;
        let downtime = words::length(self.options.downtime_days);
        match why {
            WhyNotTrain::CannotAffordTraining if fee > 0 => phrases::cannot_afford_fee(price, fee),
            WhyNotTrain::CannotAffordTraining => phrases::cannot_afford_training(price),
            WhyNotTrain::DowntimeTooShort { shortest_days } => {
                phrases::downtime_too_short(shortest_days, &downtime)
            }
            WhyNotTrain::Hopeless => format!("No session within {downtime} can succeed."),
            WhyNotTrain::NoSaving => {
                let taught = price.taught;
                format!("The taught price is {taught}, so training saves nothing.")
            }
            WhyNotTrain::FeeTooHigh => phrases::fee_too_high(fee),
            WhyNotTrain::CostsMoreThanItSaves if self.options.week_cost > 0.0 => {
                format!("No session within {downtime} is worth its time.")
            }
            WhyNotTrain::CostsMoreThanItSaves => {
                format!("No session within {downtime} is worth the teacher's possibility.")
            }
            WhyNotTrain::SavesTooLittle if plan.sessions().is_empty() => {
                format!("Training is not worth it: within {downtime} it has next to no chance.")
            }
            WhyNotTrain::SavesTooLittle => {
                let sessions = sessions(plan);
                let chance = percent(plan.success_rate);
                format!(
                    "Training is not worth it: it saves under 0.01 possibilities. \
                     The best plan is {sessions}, and its chance of success is {chance}."
                )
            }
        }
    }

    fn how_to_train(&self, plan: &Plan) -> Vec<String> {
        let opening = match self.missed_chance() {
            Some(_) => "The nearest is to train",
            None => "Train",
        };
        let uncommitted = if plan.commits() {
            ""
        } else {
            ", without committing"
        };
        let mut sentences = vec![format!("{opening} {}{uncommitted}.", sessions(plan))];
        if plan.sessions().len() > 1 {
            sentences.push(format!(
                "Stop at the first success. That takes {} days on average, and {} at most.",
                words::trimmed(plan.days_spent, 1),
                plan.total_days()
            ));
        }
        sentences.push(phrases::chance_of_success(&percent(plan.success_rate)));
        sentences
    }

    fn what_it_costs(&self, plan: &Plan) -> Vec<String> {
        let terms = self.training.terms(self.rules);
        let cost = expected(plan.eventual_cost);
        let mut sentences = vec![phrases::expected_cost(&cost, terms)];
        if terms.fee > 0 {
            sentences.push(phrases::fee_counted(terms.fee));
        }
        sentences.extend(phrases::outstanding_price(terms.price, self.rules));
        if plan.sessions().len() > 1 && self.rules.per_failure != 0 {
            let added = words::signed(self.rules.per_failure.into());
            sentences.push(format!("Each failure adds {added} to the difficulty."));
        }
        if plan.commits() {
            sentences.extend(phrases::failed_commitment(terms.price));
        } else {
            let after_fees = terms.after_sessions(plan.sessions().len() as u32);
            sentences.extend(phrases::after_failure(after_fees).map(str::to_owned));
        }
        if !terms.can_commit && terms.fee > 0 {
            sentences.push(forbidden::cannot_commit_with_fees(
                terms.price,
                self.in_hand(),
                terms.fee,
            ));
        } else if !terms.can_commit {
            sentences.push(forbidden::cannot_commit(terms.price, self.in_hand()));
        }
        sentences.extend(phrases::teacher_pays(plan));
        sentences
    }
}
