//! Simulated targets, held against the exact figures of a party that can also be solved.

use super::Judging;
use super::judging::judge_all;
use super::verdict::Verdict;
use crate::analysis::campaign::paired_terms::{SetupRef, Term};
use crate::analysis::campaign::readings::RowReading;
use crate::analysis::readings::{ByMeasure, MeasureId};
use crate::analysis::testing::scenario;
use crate::engine::progress::Silent;
use crate::scenario::Scenario;

const CAMPAIGN: &str = "[[campaign]]
    adventures = 5
    award = '1d3'
    downtime = '1d4 weeks'
    skills = [{ label = 'a' }, { label = 'b', unskilled_use = 'barred' }]
    party = [{ label = 'p', possibilities = 3, wants = 'a; b' }]
    teachers = [{ label = 'x', training_value = 11, available = 0.6 }]";

/// At these costs of waiting, two habits are nearly level in the second setup.
pub const SWEEP: &str = "wait_cost = [0.2, 0.8]";

/// A target, by what it is made of.
#[derive(Debug, Clone, Copy)]
pub struct Example {
    pub sweep: &'static str,
    pub figure: &'static str,
    pub strategy: &'static str,
    pub minus: Option<&'static str>,
    pub against: Option<&'static str>,
    pub other_keys: &'static str,
}

const PLAIN: Example = Example {
    sweep: "",
    figure: "total_cost",
    strategy: "thorough",
    minus: None,
    against: None,
    other_keys: "",
};
const BEST: Example = Example {
    strategy: "best-habit",
    ..PLAIN
};

pub const EXAMPLES: [Example; 9] = [
    PLAIN,
    Example {
        figure: "learned_rate",
        ..PLAIN
    },
    Example {
        minus: Some("quick"),
        ..PLAIN
    },
    Example {
        against: Some("self-taught"),
        ..PLAIN
    },
    BEST,
    Example {
        sweep: SWEEP,
        figure: "days_spent",
        ..BEST
    },
    Example {
        sweep: SWEEP,
        against: Some("self-taught"),
        ..BEST
    },
    Example {
        sweep: SWEEP,
        minus: Some("self-taught"),
        against: Some("self-taught"),
        ..BEST
    },
    Example {
        sweep: SWEEP,
        other_keys: "of = 'every'",
        ..PLAIN
    },
];

impl Example {
    pub fn scenario(self, trials: u64, bounds: &str) -> Scenario {
        let Self {
            sweep,
            figure,
            strategy,
            other_keys,
            ..
        } = self;
        let mut text =
            format!("trials = {trials}\n{CAMPAIGN}\n{sweep}\n[[target]]\n{other_keys}\n{bounds}\n");
        text += &format!("figure = '{figure}'\nwhere.strategy = '{strategy}'\n");
        if let Some(strategy) = self.minus {
            text += &format!("minus.strategy = '{strategy}'\n");
        }
        if let Some(strategy) = self.against {
            text += &format!("against.where.strategy = '{strategy}'\n");
        }
        scenario(&text)
    }

    /// For a target that has only a `max`.
    pub fn exact_value(self) -> f64 {
        let scenario = self.scenario(1, "max = 1");
        let verdicts = judge_all(&scenario, &scenario.rules, &Silent).unwrap();
        assert!(verdicts[0].sampled.is_none());
        verdicts[0].value
    }

    /// As if the party were too large to solve.
    pub fn judging(self, scenario: &Scenario) -> Judging<'_, '_> {
        let study = &scenario.campaigns[0];
        let term = |number: usize, strategy: &str| Term::Simulated {
            setup: SetupRef {
                study,
                number,
                changes: &[],
                rules: &scenario.rules,
            },
            strategies: study
                .strategy(strategy)
                .map_or(vec![0, 1, 2, 3], |named| vec![named]),
            figure: scenario.targets[0].measure.figure,
        };
        let mut rows = ByMeasure::<Vec<_>>::new(scenario);
        for setup in 0..study.setups() {
            rows[MeasureId::main(0)].push(RowReading {
                figure: term(setup, self.strategy),
                subtracted: self
                    .minus
                    .map_or(Term::Exact(0.0), |minus| term(setup, minus)),
            });
            if let Some(against) = self.against {
                rows[MeasureId::against(0)].push(RowReading {
                    figure: term(setup, against),
                    subtracted: Term::Exact(0.0),
                });
            }
        }
        Judging::of_readings(scenario, &[0], &ByMeasure::new(scenario), rows).unwrap()
    }

    pub fn simulated(self, scenario: &Scenario, seed: u64) -> Verdict<'_> {
        self.judging(scenario)
            .verdicts(seed, &Silent)
            .unwrap()
            .remove(0)
    }
}

fn width(example: Example) -> f64 {
    let scenario = example.scenario(2000, "max = 1");
    let verdict = example.simulated(&scenario, 1);
    verdict.high() - verdict.low()
}

#[test]
fn an_interval_holds_the_exact_value_and_a_bound_within_it_is_undecided() {
    for example in EXAMPLES {
        let exact = example.exact_value();
        let scenario = example.scenario(2000, &format!("max = {exact}"));
        let verdict = example.simulated(&scenario, 1);
        assert!(
            verdict.low() < exact && exact < verdict.high(),
            "{example:?}: {exact}, {verdict:?}"
        );
        assert!(verdict.is_undecided() && !verdict.passed, "{example:?}");
    }
}

#[test]
fn trials_are_added_only_until_the_interval_is_clear_of_the_bounds() {
    let exact = PLAIN.exact_value();
    let with_max = |max: f64| {
        let scenario = PLAIN.scenario(20_000, &format!("max = {max}"));
        let verdict = PLAIN.simulated(&scenario, 1);
        assert_eq!(
            PLAIN.judging(&scenario).meets_all(1, &Silent).unwrap(),
            verdict.passed
        );
        (
            verdict.passed,
            verdict.is_undecided(),
            verdict.sampled.unwrap().trials,
        )
    };
    assert_eq!(with_max(exact + 1.0), (true, false, 8192));
    assert_eq!(with_max(exact - 1.0), (false, false, 8192));
    assert_eq!(with_max(exact), (false, true, 20_000));
}

#[test]
fn a_difference_and_a_ratio_are_taken_on_the_same_luck() {
    let quick = Example {
        strategy: "quick",
        ..PLAIN
    };
    assert!(
        width(Example {
            minus: Some("quick"),
            ..PLAIN
        }) < 0.5 * (width(PLAIN) + width(quick))
    );
    let unpaired = (width(PLAIN) + width(quick)) / quick.exact_value();
    assert!(
        width(Example {
            against: Some("quick"),
            ..PLAIN
        }) < 0.5 * unpaired
    );
    assert_eq!(
        width(Example {
            against: Some("thorough"),
            ..PLAIN
        }),
        0.0
    );
}

#[test]
fn a_share_is_in_doubt_only_for_the_setups_that_are_near_its_limit() {
    let dearer_setup = Example {
        sweep: "wait_cost = 0.8",
        ..PLAIN
    }
    .exact_value();
    let ends = |limit: f64| {
        let example = Example {
            sweep: SWEEP,
            ..PLAIN
        };
        let scenario = example.scenario(2000, &format!("share_above = {limit}\nmax = 0.25"));
        let verdict = example.simulated(&scenario, 1);
        (verdict.low(), verdict.high(), verdict.is_undecided())
    };
    assert_eq!(ends(dearer_setup), (0.0, 0.5, true));
    assert_eq!(ends(dearer_setup - 1.0), (0.5, 0.5, false));
}

#[test]
fn the_best_habit_is_the_cheapest_in_each_setup_and_no_part_of_a_mean_of_all() {
    let sweep = ["wait_cost = 0.2", "wait_cost = 3"];
    let cost = |sweep, strategy| {
        Example {
            sweep,
            strategy,
            ..PLAIN
        }
        .exact_value()
    };
    let least = |sweep| {
        let costs = ["self-taught", "quick", "thorough", "patient"].map(|habit| cost(sweep, habit));
        costs.into_iter().fold(f64::INFINITY, f64::min)
    };
    let mean = cost("wait_cost = [0.2, 3]", "best-habit");
    assert!((mean - (least(sweep[0]) + least(sweep[1])) / 2.0).abs() < 1e-9);

    let of_all = scenario(&format!("{CAMPAIGN}\n[[target]]\nfigure = 'cost'\nmax = 1"));
    assert_eq!(
        judge_all(&of_all, &of_all.rules, &Silent).unwrap()[0].setups,
        5
    );
}

#[test]
fn a_strategy_that_a_user_calls_best_habit_keeps_its_name() {
    let sweep = "strategies = [{ label = 'Best habit', length = 'none' }]";
    let self_taught = Example {
        strategy: "self-taught",
        ..PLAIN
    };
    assert_eq!(
        Example { sweep, ..BEST }.exact_value(),
        self_taught.exact_value()
    );
}
