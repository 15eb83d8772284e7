//! The planner's advice as sentences with gaps, which the page's script fills in.

use serde::Serialize;

use crate::learning::training::terms::Affordability;
use crate::report::forbidden;
use crate::report::plan::phrases;
use crate::rules::Rules;
use crate::words::plural;

/// What is said to a student on one table's terms. The script fills in the braces.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sentences {
    /// As in `plan --json`.
    status: &'static str,
    /// Follows the advice to train. It has `{chance}` and `{cost}`.
    odds: String,
    outstanding_price: Option<String>,
    after_failure: Option<&'static str>,
    /// It has `{inHand}`.
    cannot_commit: Option<String>,
    failed_commitment: Option<String>,
    /// The headline when no session is advised.
    do_not_train: &'static str,
    /// Follows that headline when sessions fit, but none is worth taking.
    not_worth_it: String,
    can_buy: bool,
    with_fee: FeeSentences,
}

/// What is said where the teacher takes a fee, to a student who has one table's terms once that is
/// paid. Each has `{fee}`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FeeSentences {
    /// Follows the expected cost.
    counted: String,
    /// It has `{inHand}` too.
    cannot_commit: Option<String>,
    cannot_train: Option<String>,
    too_high: String,
}

impl Sentences {
    pub fn of(terms: Affordability, rules: &Rules) -> Self {
        let price = terms.price;
        let can_afford = terms.can_train || terms.can_buy;
        let odds = [
            phrases::chance_of_success("{chance}"),
            phrases::expected_cost("{cost}", terms),
        ];
        let do_not_train = if terms.can_buy {
            "Buy the skill self-taught."
        } else if terms.can_train {
            "Save up to buy the skill self-taught."
        } else {
            "The student cannot afford it."
        };
        let self_taught = plural(price.self_taught, "possibility");
        Self {
            status: if can_afford { "ok" } else { "cannot-afford" },
            odds: odds.join(" "),
            outstanding_price: phrases::outstanding_price(price, rules),
            after_failure: phrases::after_failure(terms),
            cannot_commit: (!terms.can_commit).then(|| forbidden::cannot_commit(price, "{inHand}")),
            failed_commitment: phrases::failed_commitment(price),
            do_not_train,
            not_worth_it: format!(
                "It costs {self_taught}. \
                 Training is not worth it: it saves under 0.01 possibilities."
            ),
            can_buy: terms.can_buy,
            with_fee: FeeSentences::of(terms),
        }
    }
}

impl FeeSentences {
    fn of(terms: Affordability) -> Self {
        let price = terms.price;
        let self_taught = plural(price.self_taught, "possibility");
        let after_price =
            |reason: String| format!("Its self-taught price is {self_taught}. {reason}");
        let cannot_commit = || forbidden::cannot_commit_with_fees(price, "{inHand}", "{fee}");
        let cannot_train = || after_price(phrases::cannot_afford_fee(price, "{fee}"));
        Self {
            counted: phrases::fee_counted("{fee}"),
            cannot_commit: (!terms.can_commit).then(cannot_commit),
            cannot_train: (!terms.can_train).then(cannot_train),
            too_high: after_price(phrases::fee_too_high("{fee}")),
        }
    }
}

pub fn no_session(terms: Affordability, shortest_days: u32) -> String {
    let price = terms.price;
    if !terms.can_train && !terms.can_buy {
        let taught = plural(price.taught, "possibility");
        let self_taught = price.self_taught;
        return format!("The skill costs {taught} taught, and {self_taught} self-taught.");
    }
    let reason = if terms.can_train {
        phrases::downtime_too_short(shortest_days, "{downtime}")
    } else {
        phrases::cannot_afford_training(price)
    };
    let self_taught = plural(price.self_taught, "possibility");
    format!("It costs {self_taught}. {reason}")
}
