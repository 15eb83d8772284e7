//! Sessions tried in order until one succeeds, and what they come to.
//!
//! A later session is held only if all before it fail. So two runs of sessions join by one rule:
//! the second's success, days and spending each count as far as the first fails, and the chances of
//! failure multiply. The same session `n` times over is a geometric series, summed in one step.

use super::terms::{EndCosts, Payments};
use crate::engine::tolerance;

/// The chances and the means of some sessions together.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tries {
    /// The chance that one succeeds. It is kept beside `failure`, since a tiny chance is lost in
    /// taking it from 1.
    success: f64,
    /// The chance that all fail.
    pub failure: f64,
    /// The expected days.
    pub days: f64,
    /// The possibilities that the teacher is expected to spend.
    pub teacher_cost: f64,
    /// The fees that the student is expected to pay, less the discount expected for an outstanding
    /// success. Both costs are this much above what the prices alone come to.
    pub fees_less_discount: f64,
    /// The last session is committed.
    pub committed: bool,
}

impl Tries {
    /// No sessions at all.
    pub const NONE: Self = Self {
        success: 0.0,
        failure: 1.0,
        days: 0.0,
        teacher_cost: 0.0,
        fees_less_discount: 0.0,
        committed: false,
    };

    /// One session, in which the teacher has the chance `spend` of spending a possibility. It has no
    /// fee and no discount.
    pub fn one(success: f64, spend: f64, days: u32, committed: bool) -> Self {
        Self {
            success,
            failure: 1.0 - success,
            days: days.into(),
            teacher_cost: spend,
            fees_less_discount: 0.0,
            committed,
        }
    }

    /// The same session with a `fee`, and with a `discount` that has the chance `outstanding`.
    pub fn with_fee_and_discount(self, fee: i32, discount: i32, outstanding: f64) -> Self {
        Self {
            fees_less_discount: f64::from(fee) - f64::from(discount) * outstanding,
            ..self
        }
    }

    /// Whether no session can follow. Committing ends the matter.
    pub fn is_over(self) -> bool {
        self.committed || self.failure == 0.0
    }

    /// These sessions, and the `next` if all of these fail.
    pub fn then(self, next: Self) -> Self {
        if self.is_over() {
            return self;
        }
        Self {
            success: self.success + self.failure * next.success,
            failure: still_possible(self.failure * next.failure, next.failure > 0.0),
            days: self.days + self.failure * next.days,
            teacher_cost: self.teacher_cost + self.failure * next.teacher_cost,
            fees_less_discount: self.fees_less_discount + self.failure * next.fees_less_discount,
            committed: next.committed,
        }
    }

    /// These sessions again and again, for so many `rounds` in all. There must be at least one.
    pub fn repeated(self, rounds: u32) -> Self {
        if self.is_over() {
            return self;
        }
        // Through logarithms, since 1 - (1 - p)^n loses a tiny p.
        let ln_failure = f64::from(rounds) * (-self.success).ln_1p();
        let success = -ln_failure.exp_m1();
        let expected_rounds = if self.success == 0.0 {
            rounds.into()
        } else {
            success / self.success
        };
        Self {
            success,
            failure: still_possible(ln_failure.exp(), true),
            days: expected_rounds * self.days,
            teacher_cost: expected_rounds * self.teacher_cost,
            fees_less_discount: expected_rounds * self.fees_less_discount,
            committed: false,
        }
    }

    /// The chance of success, from whichever chance is smaller and so more precise. It is 1 only
    /// where nothing can fail.
    pub fn success_rate(self) -> f64 {
        match self.failure {
            0.0 => 1.0,
            ..0.5 => tolerance::short_of_certain(1.0 - self.failure),
            _ => self.success,
        }
    }

    /// What these sessions cost on average, if these are the `payments` at their end.
    #[inline]
    pub fn cost(self, payments: Payments<impl Into<f64>>) -> f64 {
        let at_the_end = payments.mean(self.success_rate(), self.failure);
        if self.fees_less_discount < 0.0 {
            // A certain discount of the whole price must leave 0, and no rounding error.
            tolerance::difference(at_the_end, -self.fees_less_discount)
        } else {
            at_the_end + self.fees_less_discount
        }
    }

    /// The training figures, in the order of [`StudyKind::figures`](crate::learning::setup::StudyKind).
    pub fn figures(self, bills: EndCosts) -> [Option<f64>; 6] {
        let success = self.success_rate();
        [
            Some(success),
            Some(if bills.buys() { 1.0 } else { success }),
            Some(self.cost(bills.paid())),
            bills.eventual().map(|payments| self.cost(payments)),
            Some(self.teacher_cost),
            Some(self.days),
        ]
    }
}

/// Keeps the `chance` of something that `can_happen` from rounding to none at all.
pub fn still_possible(chance: f64, can_happen: bool) -> f64 {
    if can_happen {
        chance.max(f64::MIN_POSITIVE)
    } else {
        chance
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tolerance::equal;

    #[test]
    fn a_repeat_equals_its_sessions_one_after_another() {
        for success in [0.0, 1e-40, 0.3, 1.0] {
            let one =
                Tries::one(success, 0.25, 7, false).with_fee_and_discount(3, 1, success / 2.0);
            let quick = one.repeated(9);
            let slow = (1..9).fold(one, |so_far, _| so_far.then(one));
            assert!(
                equal(quick.success_rate(), slow.success_rate()),
                "{success}"
            );
            assert!(equal(quick.failure, slow.failure), "{success}");
            assert!(equal(quick.days, slow.days), "{success}");
            assert!(equal(quick.teacher_cost, slow.teacher_cost), "{success}");
            assert!(
                equal(quick.fees_less_discount, slow.fees_less_discount),
                "{success}"
            );
        }
    }

    #[test]
    fn a_certain_discount_of_the_whole_price_leaves_exactly_nothing() {
        let payments = Payments {
            after_success: 3,
            after_failure: 5,
        };
        let session =
            |success| Tries::one(success, 0.0, 7, false).with_fee_and_discount(0, 3, success);
        for percent in 1..100 {
            let early = session(f64::from(percent) / 100.0).repeated(3);
            assert_eq!(early.then(session(1.0)).cost(payments), 0.0, "{percent}");
        }
    }

    #[test]
    fn nothing_follows_a_committed_session() {
        let committed = Tries::one(0.5, 0.0, 7, true);
        assert_eq!(committed.then(Tries::one(1.0, 0.0, 7, false)), committed);
    }

    #[test]
    fn no_number_of_chances_adds_up_to_a_certainty() {
        let likely = Tries::one(0.99, 0.0, 7, false);
        let sure = Tries::one(1.0, 0.0, 7, false);
        let many = likely.repeated(1000);
        assert!(many.success_rate() < 1.0 && many.then(many).success_rate() < 1.0);
        assert_eq!(many.then(sure).success_rate(), 1.0);
    }
}
