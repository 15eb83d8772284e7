//! The single sessions worth considering: the shortest for each time value, committed and not.

use super::{Plan, PlanOptions, Session};
use crate::learning::training::{Method, OnFailure, Training};
use crate::rules::{Price, Rules};

#[derive(Debug, Clone, Copy)]
pub struct Rung {
    pub session: Session,
    pub difficulty: i32,
    pub success: f64,
    /// The chance that the teacher spends a possibility.
    pub spend: f64,
}

#[derive(Debug, Clone)]
pub struct Ladder {
    /// By rising length, the uncommitted session before the committed one.
    pub rungs: Vec<Rung>,
    pub price: Price,
    /// The student has the self-taught cost in hand, and so can commit or buy after failing.
    pub has_means: bool,
}

impl Ladder {
    /// None if the student cannot afford to be taught.
    pub fn of(training: &Training, rules: &Rules, options: &PlanOptions) -> Option<Self> {
        let price = training.price(rules);
        let mut single = Training {
            attempts: 1,
            method: Method::Possibilities,
            on_failure: OnFailure::Buy,
            ..training.clone()
        };
        let mut rungs = Vec::new();
        for length_days in rules
            .time
            .ladder(options.whole_weeks)
            .into_iter()
            .filter(|&days| days <= options.downtime_days)
        {
            for committed in [false, true] {
                (single.length_days, single.committed) = (Some(length_days), committed);
                if let Ok(check) = single.resolve(rules) {
                    let attempt = check.attempt(check.last);
                    let session = Session { length_days, committed };
                    rungs.push(Rung {
                        session,
                        difficulty: check.last,
                        success: attempt.success,
                        spend: attempt.spend,
                    });
                }
            }
        }
        training.affords(price.taught).then(|| Self {
            rungs,
            price,
            has_means: training.affords(price.self_taught),
        })
    }

    /// The figures for trying these sessions in order.
    pub fn plan(&self, rungs: &[Rung]) -> Plan {
        let (mut failure, mut success_rate, mut teacher_cost, mut days_spent) =
            (1.0, 0.0, 0.0, 0.0);
        for rung in rungs {
            days_spent += failure * f64::from(rung.session.length_days);
            teacher_cost += failure * rung.spend;
            success_rate += failure * rung.success;
            failure *= 1.0 - rung.success;
        }
        let success_rate = if failure < 0.5 { 1.0 - failure } else { success_rate };
        let taught = success_rate * f64::from(self.price.taught);
        let eventual_cost = taught + failure * f64::from(self.price.self_taught);
        Plan {
            sessions: rungs.iter().map(|rung| rung.session).collect(),
            success_rate,
            learned_rate: if self.has_means { 1.0 } else { success_rate },
            cost: if self.has_means { eventual_cost } else { taught },
            eventual_cost,
            teacher_cost,
            days_spent,
        }
    }

    /// The possibilities that a rung saves for each week that it adds to the one below it, or to
    /// not training at all.
    pub fn saving_per_week(&self, rung: &Rung) -> f64 {
        let alike = |other: &&Rung| {
            other.session.committed == rung.session.committed
                && other.session.length_days < rung.session.length_days
        };
        let below = self.plan(self.rungs.iter().rfind(alike).copied().as_slice());
        let this = self.plan(&[*rung]);
        crate::tolerance::difference(below.eventual_cost, this.eventual_cost) * 7.0
            / (this.days_spent - below.days_spent)
    }
}
