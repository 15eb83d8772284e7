//! An audit of all the training setups of a scenario.

use super::choices::ChoiceRecords;
use super::dead_steps::DeadSteps;
use super::merge::{Merge, merge_by_fields};
use super::setup::AuditedSetup;
use super::worth::ChartWorth;
use crate::engine::progress::{Phase, Progress};
use crate::engine::tolerance;
use crate::error::{Error, Result};
use crate::frames::mean::Mean;
use crate::frames::setups::{Batch, Batches};
use crate::scenario::Scenario;

/// A setup is solved some thirty times, so small batches are needed to keep every thread busy.
const SETUPS_IN_A_BATCH: usize = 256;
/// A setup is hopeless with a chance of success under this.
pub const HOPELESS: f64 = 0.05;
/// A setup is nearly sure with a chance of success over this.
pub const NEARLY_SURE: f64 = 0.95;

/// Means and shares are by the setups' weights. Counts are not.
#[derive(Default)]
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

merge_by_fields!(Audit:
    setups, forbidden, over_time, success, cost, hopeless, nearly_sure, worth, dead_steps, choices);

impl Audit {
    pub fn of(scenario: &Scenario, progress: &dyn Progress) -> Result<Self> {
        let studies = scenario.training("audit")?;
        let all_setups = studies.iter().map(|study| study.setups() as u64).sum();
        progress.begin(Phase::Auditing, all_setups);
        let audit_batch = |batch: Batch<'_>| {
            let audit = Self::of_batch(&batch);
            progress.advance(batch.cases.len() as u64);
            Ok(audit)
        };
        let rules = &scenario.rules;
        let mut audit = Self::default();
        for study in studies {
            Batches::of(study, rules)
                .of_size(SETUPS_IN_A_BATCH)
                .run(audit_batch, |batch| {
                    audit.merge(batch);
                    Ok(())
                })?;
        }
        if audit.success.get().is_none() {
            return Err(Error::input(
                "there is nothing to audit: \
                 every training setup is forbidden by the rules, or has weight 0",
            ));
        }
        Ok(audit)
    }

    fn of_batch(batch: &Batch<'_>) -> Self {
        let mut audit = Self::default();
        for case in &batch.cases {
            match AuditedSetup::of(case) {
                Some(setup) => audit.add(&setup),
                None => audit.forbidden += 1,
            }
        }
        audit
    }

    fn add(&mut self, setup: &AuditedSetup<'_>) {
        let weight = setup.weight;
        let success = setup.odds.success;
        self.setups += 1;
        self.success.add(weight, success);
        match setup.odds.cost {
            Some(cost) => self.cost.add(weight, cost),
            None => self.over_time += 1,
        }
        let is_hopeless = tolerance::less(success, HOPELESS);
        let is_nearly_sure = tolerance::less(NEARLY_SURE, success);
        self.hopeless.count(weight, is_hopeless);
        self.nearly_sure.count(weight, is_nearly_sure);
        self.worth.add(setup);
        self.dead_steps.add(setup);
        self.choices.add(setup);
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
    fn batches_add_up_to_the_whole() {
        let audit = audit("modifier = '-300..299'\nlength = ['1d', '1w']");
        assert_eq!(audit.setups, 600);
        assert_eq!(audit.forbidden, 600);
        assert_eq!(audit.worth.rows[&Row::BASE].setups, 600);
    }
}
