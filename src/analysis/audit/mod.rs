//! What each row of the chart does across a population of setups.

pub mod choices;
pub mod steps;
pub mod worth;

use crate::error::{Error, Result};
use crate::frames::mean::Mean;
use crate::learning::figure::{Figure, Figures};
use crate::learning::setup::Kind;
use crate::learning::training::Training;
use crate::learning::training::check::Check;
use crate::learning::training::commitment::Harder;
use crate::rules::Rules;
use crate::scenario::Scenario;
use choices::Choices;
use steps::Steps;
use worth::Worths;

pub const HOPELESS: f64 = 0.05;
pub const FORMALITY: f64 = 0.95;

#[derive(Default)]
pub struct Audit {
    pub setups: usize,
    /// Setups that the game forbids, which take no part.
    pub forbidden: usize,
    pub success: Mean,
    pub cost: Mean,
    pub hopeless: Mean,
    pub formality: Mean,
    pub worths: Worths,
    pub steps: Steps,
    pub choices: Choices,
}

/// One allowed setup under audit.
struct Subject<'a> {
    training: &'a Training,
    rules: &'a Rules,
    check: Check,
    weight: f64,
    odds: Odds,
}

#[derive(Clone, Copy)]
struct Odds {
    success: f64,
    /// None when learning over time.
    cost: Option<f64>,
}

impl Odds {
    fn of(check: &Check) -> Self {
        Self::harder(check, Harder::default())
    }

    fn harder(check: &Check, by: Harder) -> Self {
        let figures: Figures<f64> = check.solve_harder(by);
        let get = |figure| Kind::Training.position(figure).and_then(|index| figures[index]);
        Self { success: get(Figure::SuccessRate).unwrap_or(0.0), cost: get(Figure::EventualCost) }
    }
}

impl Subject<'_> {
    /// The odds for a changed setup, if the game allows it.
    fn odds_for(&self, changed: &Training) -> Option<Odds> {
        changed.resolve(self.rules).ok().as_ref().map(Odds::of)
    }
}

impl Audit {
    /// `progress` hears of each setup.
    pub fn of(scenario: &Scenario, progress: &dyn Fn(u64)) -> Result<Self> {
        let mut audit = Self { worths: Worths::new(&scenario.rules), ..Self::default() };
        for study in scenario.training("audit")? {
            for index in 0..study.setups() {
                let case = study.case(index, &scenario.rules)?;
                match case
                    .setup
                    .training()
                    .map(|training| (training, training.resolve(&case.rules)))
                {
                    Some((training, Ok(check))) => {
                        audit.add(&Subject {
                            training,
                            rules: &case.rules,
                            weight: case.weight,
                            odds: Odds::of(&check),
                            check,
                        });
                    }
                    _ => audit.forbidden += 1,
                }
                progress(1);
            }
        }
        match audit.success.get() {
            Some(_) => Ok(audit),
            None => Err(Error::input(
                "there is nothing to audit: every training setup is forbidden by the rules, or has weight 0",
            )),
        }
    }

    fn add(&mut self, subject: &Subject<'_>) {
        use crate::tolerance::less;
        let Subject { weight, odds, .. } = *subject;
        self.setups += 1;
        self.success.add(weight, odds.success);
        odds.cost.into_iter().for_each(|cost| self.cost.add(weight, cost));
        self.hopeless.count(weight, less(odds.success, HOPELESS));
        self.formality.count(weight, less(FORMALITY, odds.success));
        self.worths.add(subject);
        self.steps.add(subject);
        self.choices.add(subject);
    }
}
