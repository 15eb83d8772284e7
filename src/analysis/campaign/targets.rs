//! The exact figures that count towards the targets on campaigns.
//!
//! A target sees a campaign as a *row* for each setup and strategy, numbered strategy by strategy
//! within each setup.

use std::cell::OnceCell;

use crate::analysis::readings::{self, ListedMeasure, MeasureId};
use crate::campaign::outcome::CampaignOutcome;
use crate::engine::progress::Progress;
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::setups::Batches;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::campaign::{CampaignCase, CampaignStudy};
use crate::scenario::scope::About;
use crate::scenario::target_measure::Picked;
use crate::words;

/// The measures that are about the campaign at this position.
fn measures_about(scenario: &Scenario, campaign: usize) -> Vec<ListedMeasure<'_>> {
    let mut measures = readings::measures(scenario);
    measures.retain(|listed| listed.measure.about == About::Campaign(campaign));
    measures
}

/// How many setups [`each_value`] goes through.
pub fn work(scenario: &Scenario) -> u64 {
    scenario
        .campaigns
        .iter()
        .enumerate()
        .filter(|&(campaign, _)| !measures_about(scenario, campaign).is_empty())
        .map(|(_, study)| study.setups() as u64)
        .sum()
}

/// Hands `count` a measure and its score, for each row that it matches.
pub fn each_value(
    scenario: &Scenario,
    rules: &Rules,
    progress: &dyn Progress,
    mut count: impl FnMut(MeasureId, f64) + Send,
) -> Result<()> {
    for (campaign, study) in scenario.campaigns.iter().enumerate() {
        let measures = measures_about(scenario, campaign);
        if measures.is_empty() {
            continue;
        }
        let rows = study.by_strategy();
        let scores_by_measure = |setup: usize, case: CampaignCase<'_>| {
            let judged = JudgedSetup {
                study,
                rows: &rows,
                rules,
                progress,
                setup,
                case,
                outcome: OnceCell::new(),
            };
            let scores = measures.iter().map(|measure| judged.scores(measure));
            let scores = scores.collect::<Result<Vec<_>>>()?;
            progress.advance(1);
            Ok(scores)
        };
        Batches::of(study, rules).run_each(scores_by_measure, |scores| {
            for (measure, scores) in measures.iter().zip(scores) {
                for score in scores {
                    count(measure.id, score);
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// One setup, which is solved once if any target is about it.
struct JudgedSetup<'a> {
    study: &'a CampaignStudy,
    rows: &'a CampaignStudy,
    rules: &'a Rules,
    progress: &'a dyn Progress,
    setup: usize,
    case: CampaignCase<'a>,
    outcome: OnceCell<CampaignOutcome>,
}

impl JudgedSetup<'_> {
    /// A score for each of this setup's rows that the measure matches, and that has the figure.
    fn scores(&self, found: &ListedMeasure<'_>) -> Result<Vec<f64>> {
        let measure = found.measure;
        let strategies = self.study.strategies().len();
        // A `minus` changes the same keys for every strategy, so that setup too is solved once.
        let minus_outcome = OnceCell::new();
        let mut scores = Vec::new();
        for row in (self.setup * strategies..).take(strategies) {
            let minus = match measure.pick(self.rows, row, &self.case, self.rules)? {
                None => continue,
                Some(Picked::Alone) => Some(0.0),
                Some(Picked::Minus { index, case }) if case.is_same_as(&self.case) => {
                    self.figure(found, self.outcome(), index)?
                }
                Some(Picked::Minus { index, case }) => {
                    let outcome = minus_outcome.get_or_init(|| self.solve(&case));
                    self.figure(found, outcome, index)?
                }
            };
            let value = self.figure(found, self.outcome(), row)?;
            if let Some((value, minus)) = value.zip(minus) {
                scores.push(measure.score(tolerance::difference(value, minus)));
            }
        }
        Ok(scores)
    }

    /// The exact figure of a `row`'s strategy, unless the rules forbid that strategy.
    fn figure(
        &self,
        found: &ListedMeasure<'_>,
        outcome: &CampaignOutcome,
        row: usize,
    ) -> Result<Option<f64>> {
        if outcome.is_past_the_solver() {
            return Err(found.target.place.error(format!(
                "the target {} needs exact figures, and its campaign is past the solver's limit; \
                 give it fewer wants, adventures or attempts",
                words::quoted(&found.target.name)
            )));
        }
        let strategy = row % self.study.strategies().len();
        Ok(outcome.fates[strategy].exact(found.measure.figure))
    }

    fn outcome(&self) -> &CampaignOutcome {
        self.outcome.get_or_init(|| self.solve(&self.case))
    }

    fn solve(&self, case: &CampaignCase<'_>) -> CampaignOutcome {
        let progress = self.progress;
        let advance = |work| progress.advance(work);
        CampaignOutcome::of(&case.party(), self.study.strategies(), None, &advance)
    }
}
