//! The single sessions worth considering: the shortest for each time value, committed and not.

use std::sync::Arc;

use super::{Plan, PlanOptions, Session};
use crate::learning::training::check::Check;
use crate::learning::training::commitment::Harder;
use crate::learning::training::terms::{Bills, Terms};
use crate::learning::training::tries::Tries;
use crate::learning::training::{Method, Training};
use crate::rules::Rules;

#[derive(Debug, Clone, Copy)]
pub struct Rung {
    pub session: Session,
    pub difficulty: i32,
    pub tries: Tries,
}

#[derive(Debug, Clone)]
pub struct Ladder {
    /// By rising length, the uncommitted session before the committed one.
    pub rungs: Vec<Rung>,
    pub terms: Terms,
    /// What each rung resolves to.
    pub(super) checks: Arc<[Check]>,
}

impl Training {
    /// The pair's plainest session, without all that a plan decides.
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
        let tries = check.tries(Harder::default());
        Self {
            session: Session {
                length_days: check.days,
                committed: tries.committed,
            },
            difficulty: check.last,
            tries,
        }
    }
}

impl Ladder {
    /// None if the student can afford the skill neither taught nor self-taught.
    pub fn of(training: &Training, rules: &Rules, options: &PlanOptions) -> Option<Self> {
        let terms = training.terms(rules);
        let mut single = Training {
            on_failure: terms.fallback(),
            ..training.single_session()
        };
        let (mut rungs, mut checks) = (Vec::new(), Vec::new());
        for length_days in rules
            .time
            .ladder(options.whole_weeks)
            .into_iter()
            .filter(|&days| days <= options.downtime_days)
        {
            for committed in [false, true] {
                (single.length_days, single.committed) = (Some(length_days), committed);
                if let Ok(check) = single.resolve(rules) {
                    rungs.push(Rung::of(&check));
                    checks.push(check.levelled());
                }
            }
        }
        (terms.can_train || terms.can_buy).then_some(Self {
            rungs,
            terms,
            checks: checks.into(),
        })
    }

    /// The bills of a student who does the sensible thing after a failure.
    pub(super) fn bills(&self, committed: bool) -> Bills {
        self.terms.bills(committed, self.terms.fallback())
    }

    /// The figures for trying these sessions in order.
    pub fn plan(&self, rungs: &[Rung]) -> Plan {
        let tries = rungs
            .iter()
            .fold(Tries::NONE, |so_far, rung| so_far.then(rung.tries));
        let figures = tries.figures(self.bills(tries.committed));
        let [
            success_rate,
            learned_rate,
            cost,
            eventual_cost,
            teacher_cost,
            days_spent,
        ] = figures.map(Option::unwrap_or_default);
        let (without, (taught, failed)) = (
            self.terms.without.get(),
            self.bills(tries.committed).eventual().unwrap_or_default(),
        );
        Plan {
            sessions: rungs.iter().map(|rung| rung.session).collect(),
            success_rate,
            learned_rate,
            cost,
            eventual_cost,
            teacher_cost,
            days_spent,
            saving: success_rate * (without - taught) + tries.failure * (without - failed),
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
        crate::engine::tolerance::difference(below.eventual_cost, this.eventual_cost) * 7.0
            / (this.days_spent - below.days_spent)
    }
}
