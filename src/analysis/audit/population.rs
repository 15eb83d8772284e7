//! An audit of all the training setups of a scenario.

use polars::prelude::*;

use super::choices::{ChoiceInSetup, ChoiceQueries, ChoiceRecords, PlayerChoice};
use super::dead_steps::{DeadStepQueries, DeadSteps, StepsOfSetup};
use super::setup::{AuditedSetup, SuccessAndCost};
use super::worth::ChartWorth;
use super::worth_queries::{RowsOfSetup, WorthQueries};
use crate::engine::progress::{Phase, Progress};
use crate::engine::tolerance;
use crate::error::{Error, Result};
use crate::frames::column::{self, WEIGHT};
use crate::frames::mean::Mean;
use crate::frames::running_means::RunningMeans;
use crate::frames::setups::{Batch, Batches};
use crate::rules::Rules;
use crate::scenario::Scenario;

/// A setup is solved some thirty times, so small batches are needed to keep every thread busy.
const SETUPS_IN_A_BATCH: usize = 256;
/// The queries run once so many setups are waiting, which hold some tens of megabytes.
const SETUPS_IN_A_FRAME: usize = 32_768;
/// A setup is hopeless with a chance of success under this.
pub const HOPELESS: f64 = 0.05;
/// A setup is nearly sure with a chance of success over this.
pub const NEARLY_SURE: f64 = 0.95;

/// Means and shares are by the setups' weights. Counts are not.
pub struct Audit {
    /// The setups that the game allows.
    pub setups: usize,
    /// The setups that the game forbids, which take no part.
    pub forbidden: usize,
    /// The allowed setups that learn over time, and so have no cost and none of the choices.
    pub over_time: usize,
    /// The chance of success.
    pub success: Mean,
    /// The expected cost, in possibilities.
    pub cost: Mean,
    /// The share of setups that are [`HOPELESS`].
    pub hopeless: Mean,
    /// The share of setups that are [`NEARLY_SURE`].
    pub nearly_sure: Mean,
    pub worth: ChartWorth,
    pub dead_steps: DeadSteps,
    pub choices: ChoiceRecords,
}

impl Audit {
    pub fn of(scenario: &Scenario, progress: &dyn Progress) -> Result<Self> {
        let studies = scenario.training("audit")?;
        let all_setups = studies.iter().map(|study| study.setups() as u64).sum();
        progress.begin(Phase::Auditing, all_setups);
        let observe = |batch: Batch<'_>| {
            let observed = Observed::of(&batch);
            progress.advance(batch.cases.len() as u64);
            Ok(observed)
        };
        let rules = &scenario.rules;
        let mut queries = AuditQueries::new(rules);
        let mut waiting = Observed::default();
        for study in studies {
            let batches = Batches::of(study, rules).of_size(SETUPS_IN_A_BATCH);
            batches.run(observe, |observed| {
                waiting.append(observed);
                if waiting.odds.len() >= SETUPS_IN_A_FRAME {
                    queries.add(&std::mem::take(&mut waiting), progress)?;
                }
                Ok(())
            })?;
        }
        queries.add(&waiting, progress)?;
        let audit = queries.finish(all_setups as usize);
        if audit.success.get().is_none() {
            return Err(Error::input(
                "there is nothing to audit: \
                 every training setup is forbidden by the rules, or has weight 0",
            ));
        }
        Ok(audit)
    }
}

/// What some allowed setups show, on each topic.
#[derive(Default)]
struct Observed {
    weights: Vec<f64>,
    odds: Vec<SuccessAndCost>,
    rows: Vec<RowsOfSetup>,
    steps: Vec<StepsOfSetup>,
    choices: Vec<ChoiceInSetup>,
}

impl Observed {
    fn of(batch: &Batch<'_>) -> Self {
        let mut observed = Self::default();
        for setup in batch.cases.iter().filter_map(AuditedSetup::of) {
            observed.weights.push(setup.weight);
            observed.odds.push(setup.odds);
            observed.rows.push(RowsOfSetup::of(&setup));
            observed.steps.push(StepsOfSetup::of(&setup));
            let choices = PlayerChoice::ALL.into_iter();
            observed
                .choices
                .extend(choices.filter_map(|choice| ChoiceInSetup::of(choice, &setup)));
        }
        observed
    }

    fn append(&mut self, later: Self) {
        self.weights.extend(later.weights);
        self.odds.extend(later.odds);
        self.rows.extend(later.rows);
        self.steps.extend(later.steps);
        self.choices.extend(later.choices);
    }
}

struct AuditQueries {
    overall: RunningMeans,
    worth: WorthQueries,
    dead_steps: DeadStepQueries,
    choices: ChoiceQueries,
}

impl AuditQueries {
    fn new(rules: &Rules) -> Self {
        Self {
            overall: RunningMeans::new(
                &[],
                ["success", "cost", "hopeless", "nearly_sure"].map(col),
            ),
            worth: WorthQueries::new(&rules.chart),
            dead_steps: DeadStepQueries::new(),
            choices: ChoiceQueries::new(),
        }
    }

    fn add(&mut self, observed: &Observed, progress: &dyn Progress) -> Result<()> {
        let chances = || observed.odds.iter().map(|odds| odds.success);
        self.overall.add(&column::frame(vec![
            column::numbers(WEIGHT, observed.weights.iter().copied()),
            column::numbers("success", chances()),
            column::numbers("cost", observed.odds.iter().map(|odds| odds.cost)),
            column::flags(
                "hopeless",
                chances().map(|chance| tolerance::less(chance, HOPELESS)),
            ),
            column::flags(
                "nearly_sure",
                chances().map(|chance| tolerance::less(NEARLY_SURE, chance)),
            ),
        ])?)?;
        progress.advance(0);
        self.worth.add(&observed.rows)?;
        progress.advance(0);
        self.dead_steps.add(&observed.steps)?;
        self.choices.add(&observed.choices)
    }

    /// For a scenario with so many training setups, the forbidden ones included.
    fn finish(self, all_setups: usize) -> Audit {
        let overall = self.overall.group(&[]);
        let setups = overall.count("success");
        Audit {
            setups,
            forbidden: all_setups - setups,
            over_time: setups - overall.count("cost"),
            success: overall.mean("success"),
            cost: overall.mean("cost"),
            hopeless: overall.mean("hopeless"),
            nearly_sure: overall.mean("nearly_sure"),
            worth: self.worth.finish(),
            dead_steps: self.dead_steps.finish(),
            choices: self.choices.finish(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::audit::choices::ChoiceVerdict;
    use crate::analysis::testing::scenario;
    use crate::engine::progress::Silent;
    use crate::rules::chart::Row;

    fn audit(study: &str) -> Audit {
        Audit::of(&scenario(&format!("[[training]]\n{study}")), &Silent).unwrap()
    }

    #[test]
    fn a_setup_of_weight_0_still_refutes_a_never() {
        let verdict = |study: &str| audit(study).choices.committing.verdict();
        assert_eq!(verdict(""), Some(ChoiceVerdict::NeverWorse));
        for weight in [0, 1] {
            let study = format!("cases = [{{}}, {{ chart.committed = 3, weight = {weight} }}]");
            assert_eq!(verdict(&study), Some(ChoiceVerdict::Mixed));
        }
    }

    #[test]
    fn conditions_are_ranked_by_their_worth_with_ties() {
        let study = "cases = [
            { teacher_adds = 1 },
            { unskilled_use = 'penalty' },
            { student_foreign = true },
        ]";
        let extremes = audit(study).worth.extreme_conditions().unwrap();
        assert_eq!(extremes.strongest, [Row::ONE_FOREIGN]);
        assert_eq!(extremes.weakest, [Row::ONE_ADD, Row::UNSKILLED_PENALTY]);
    }

    #[test]
    fn frames_add_up_to_the_whole() {
        let few = audit("training_value = '8..12'");
        let copies = SETUPS_IN_A_FRAME / 5 + 100;
        let many = audit(&format!(
            "training_value = '8..12'\npossibilities = '20..{}'\nteacher_adds = '2..11'",
            20 + copies / 10
        ));
        assert!(many.setups > SETUPS_IN_A_FRAME);
        let worth = |audit: &Audit| audit.worth.rows[&Row::BASE].strength().unwrap();
        assert!((worth(&many) - worth(&few)).abs() < 1e-9);
        assert_eq!(many.worth.rows[&Row::BASE].setups, many.setups);
    }

    #[test]
    fn batches_add_up_to_the_whole() {
        let audit = audit("modifier = '-300..299'\nlength = ['1d', '1w']");
        assert_eq!(audit.setups, 600);
        assert_eq!(audit.forbidden, 600);
        assert_eq!(audit.worth.rows[&Row::BASE].setups, 600);
    }
}
