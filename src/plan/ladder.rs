//! The single sessions worth considering, for one teacher and one student.
//!
//! A session's length changes its difficulty only through its time value, which rises in steps:
//! under the built-in rules, 11 days and 17 days both have the value 31. So only the shortest
//! length of each step can be best. The *ladder* lists those lengths as far as the downtime
//! allows. Each is there uncommitted and, if the student can afford it, committed, and each such
//! session is a *rung*. Every plan is a sequence of rungs, so the search never looks at the rules.
//!
//! Under house rules a failure changes the ladder: retries may be harder, and the fees paid so far
//! may have put some rungs out of the student's means. [`Ladder::rungs_after`] gives what is left.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Plan, PlanOptions, Session};
use crate::engine::tolerance;
use crate::learning::training::check::Check;
use crate::learning::training::commitment::DifficultyChange;
use crate::learning::training::terms::{Affordability, EndCosts};
use crate::learning::training::tries::Tries;
use crate::learning::training::{Method, Training};
use crate::rules::Rules;

/// One session worth considering, with its odds.
#[derive(Debug, Clone, Copy)]
pub struct Rung {
    pub session: Session,
    pub difficulty: i32,
    /// What this session comes to, taken once.
    pub tries: Tries,
}

/// The sessions that a plan can be made of.
#[derive(Debug, Clone)]
pub struct Ladder {
    /// For a first attempt. By rising length, with the uncommitted session before the committed one.
    pub rungs: Vec<Rung>,
    /// The skill's prices, and which of them the student can afford.
    pub terms: Affordability,
    /// Each rung's check, [levelled](Check::relative_to_value) so that pairs with the same odds are equal.
    pub(super) checks: Arc<[Check]>,
}

impl Training {
    /// The same teacher and student in one uncommitted session, paid in possibilities.
    pub(crate) fn single_session(&self) -> Self {
        Self {
            attempts: 1,
            method: Method::Possibilities,
            length_days: None,
            committed: false,
            ..self.clone()
        }
    }
}

impl Rung {
    pub(super) fn of(check: &Check) -> Self {
        let tries = check.tries(DifficultyChange::default());
        Self {
            session: Session {
                length_days: check.days,
                committed: tries.committed,
            },
            difficulty: check.last,
            tries,
        }
    }

    pub(super) fn days(&self) -> usize {
        self.session.length_days as usize
    }
}

impl Ladder {
    /// `None` if the student can afford the skill neither taught nor self-taught.
    pub fn of(training: &Training, rules: &Rules, options: &PlanOptions) -> Option<Self> {
        let terms = training.terms(rules);
        if !terms.can_train && !terms.can_buy {
            return None;
        }
        let mut session = training.single_session();
        session.on_failure = terms.fallback();
        let mut rungs = Vec::new();
        let mut checks = Vec::new();
        for length_days in rules.time.ladder(options.whole_weeks) {
            if length_days > options.downtime_days {
                break;
            }
            for committed in [false, true] {
                session.length_days = Some(length_days);
                session.committed = committed;
                // A session that the student cannot afford does not resolve.
                if let Ok(check) = session.resolve(rules) {
                    rungs.push(Rung::of(&check));
                    checks.push(check.relative_to_value());
                }
            }
        }
        Some(Self {
            rungs,
            terms,
            checks: checks.into(),
        })
    }

    /// The rungs for an attempt that follows so many `failures`, in the same order.
    pub(super) fn rungs_after(&self, failures: u32) -> Cow<'_, [Rung]> {
        let terms = self.terms.after_sessions(failures);
        let is_as_hard = self
            .checks
            .iter()
            .all(|check| check.added_by(failures) == 0);
        if is_as_hard && terms == self.terms {
            return Cow::Borrowed(&self.rungs);
        }
        let mut rungs = Vec::new();
        for (first, check) in self.rungs.iter().zip(self.checks.iter()) {
            if terms.allow(first.session.committed).is_ok() {
                rungs.push(Rung {
                    difficulty: first.difficulty + check.added_by(failures),
                    ..Rung::of(&check.after_failures(failures))
                });
            }
        }
        Cow::Owned(rungs)
    }

    /// Whether none of so many `attempts` could succeed, whatever its session.
    pub(super) fn is_hopeless(&self, attempts: u32) -> bool {
        (0..attempts).all(|failures| {
            let rungs = self.rungs_after(failures);
            rungs.iter().all(|rung| rung.tries.success_rate() == 0.0)
        })
    }

    /// What the student pays in the end, after so many `sessions`. After an uncommitted failure they
    /// buy the skill, unless it is worth less to them than it costs.
    pub(super) fn bills(&self, sessions: u32, committed: bool) -> EndCosts {
        let terms = self.terms.after_sessions(sessions);
        terms.bills(committed, terms.fallback())
    }

    /// The figures for trying these sessions in order.
    pub fn plan(&self, rungs: &[Rung]) -> Plan {
        let tries = rungs
            .iter()
            .fold(Tries::NONE, |so_far, rung| so_far.then(rung.tries));
        let bills = self.bills(rungs.len() as u32, tries.committed);
        let [
            success_rate,
            learned_rate,
            cost,
            eventual_cost,
            teacher_cost,
            days_spent,
        ] = tries.figures(bills).map(Option::unwrap_or_default);
        let untrained = self.terms.without.get();
        let payments = bills.eventual().unwrap_or_default();
        let saving = success_rate * (untrained - payments.after_success)
            + tries.failure * (untrained - payments.after_failure)
            - tries.fees_less_discount;
        Plan {
            sessions: rungs.iter().map(|rung| rung.session).collect(),
            success_rate,
            learned_rate,
            cost,
            eventual_cost,
            teacher_cost,
            days_spent,
            saving,
        }
    }

    /// The possibilities that a rung saves for each week that it adds. It is set against the next
    /// shorter rung that commits alike, and the shortest against not training.
    pub fn saving_per_week(&self, rung: &Rung) -> f64 {
        let shorter_rung = self.rungs.iter().rfind(|other| {
            other.session.committed == rung.session.committed && other.days() < rung.days()
        });
        let shorter = match shorter_rung {
            Some(&shorter_rung) => self.plan(&[shorter_rung]),
            None => self.plan(&[]),
        };
        let longer = self.plan(&[*rung]);
        let saving = tolerance::difference(shorter.eventual_cost, longer.eventual_cost);
        saving * 7.0 / (longer.days_spent - shorter.days_spent)
    }
}
