//! An audit of a whole scenario.

use super::choices::ChoiceRecords;
use super::dead_steps::DeadSteps;
use super::merge::{Merge, merge_by_fields};
use super::setup::AuditedSetup;
use super::worth::ChartWorth;
use crate::engine::progress::{Phase, Progress};
use crate::engine::tolerance::less;
use crate::error::{Error, Result};
use crate::frames::mean::Mean;
use crate::frames::setups::{self, Batch};
use crate::scenario::Scenario;

/// A setup takes some thirty solutions, so small batches keep every thread busy.
const BATCH: usize = 256;
pub const HOPELESS: f64 = 0.05;
pub const NEARLY_SURE: f64 = 0.95;

#[derive(Default)]
pub struct Audit {
    pub setups: usize,
    /// Setups that the game forbids, which take no part.
    pub forbidden: usize,
    /// Setups that learn over time, and so have no cost and none of the choices.
    pub over_time: usize,
    pub success: Mean,
    pub cost: Mean,
    pub hopeless: Mean,
    pub formality: Mean,
    pub worths: ChartWorth,
    pub steps: DeadSteps,
    pub choices: ChoiceRecords,
}

merge_by_fields!(Audit: setups, forbidden, over_time, success, cost, hopeless, formality, worths, steps, choices);

impl Audit {
    pub fn of(scenario: &Scenario, progress: &dyn Progress) -> Result<Self> {
        let (studies, mut audit) = (scenario.training("audit")?, Self::default());
        progress.begin(
            Phase::Auditing,
            studies.iter().map(|study| study.setups() as u64).sum(),
        );
        for study in studies {
            setups::in_batches_of(
                BATCH,
                study,
                &scenario.rules,
                |batch| Ok(Self::of_batch(&batch)),
                |part| {
                    progress.advance((part.setups + part.forbidden) as u64);
                    audit.merge(part);
                    Ok(())
                },
            )?;
        }
        match audit.success.get() {
            Some(_) => Ok(audit),
            None => Err(Error::input(
                "there is nothing to audit: every training setup is forbidden by the rules, or has weight 0",
            )),
        }
    }

    fn of_batch(batch: &Batch<'_>) -> Self {
        let mut audit = Self::default();
        for case in &batch.cases {
            match AuditedSetup::of(case) {
                Some(subject) => audit.add(&subject),
                None => audit.forbidden += 1,
            }
        }
        audit
    }

    fn add(&mut self, subject: &AuditedSetup<'_>) {
        let AuditedSetup { weight, odds, .. } = *subject;
        self.setups += 1;
        self.over_time += usize::from(odds.cost.is_none());
        self.success.add(weight, odds.success);
        odds.cost
            .into_iter()
            .for_each(|cost| self.cost.add(weight, cost));
        self.hopeless.count(weight, less(odds.success, HOPELESS));
        self.formality
            .count(weight, less(NEARLY_SURE, odds.success));
        self.worths.add(subject);
        self.steps.add(subject);
        self.choices.add(subject);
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
        let cases =
            |weight| format!("cases = [{{}}, {{ chart.committed = 3, weight = {weight} }}]");
        assert_eq!(
            audit("").choices.committing.standing(),
            Some(ChoiceVerdict::NeverWorse)
        );
        assert_eq!(
            [0, 1].map(|weight| audit(&cases(weight)).choices.committing.standing()),
            [Some(ChoiceVerdict::Mixed); 2]
        );
    }

    #[test]
    fn conditions_are_ranked_by_their_worth_with_ties() {
        let worths = audit("cases = [{ teacher_adds = 1 }, { unskilled_use = 'penalty' }, { student_foreign = true }]").worths;
        assert_eq!(
            worths.ends(),
            Some([
                vec![Row::ONE_FOREIGN],
                vec![Row::ONE_ADD, Row::UNSKILLED_PENALTY]
            ])
        );
    }

    #[test]
    fn batches_add_up_to_the_whole() {
        let audit = audit("modifier = '-300..299'\nlength = ['1d', '1w']");
        assert_eq!(
            (
                audit.setups,
                audit.forbidden,
                audit.worths.0[&Row::BASE].setups
            ),
            (600, 600, 600)
        );
    }
}
