//! The exact figures that count towards the targets on campaigns.

use std::cell::OnceCell;

use super::parallel;
use crate::campaign::outcome::CampaignOutcome;
use crate::engine::progress::Progress;
use crate::engine::tolerance;
use crate::error::Result;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::campaign::{CampaignCase, CampaignSweep};
use crate::scenario::scope::About;
use crate::scenario::setup_grid::SetupGrid;
use crate::scenario::target::Target;
use crate::scenario::target_measure::TargetMeasure;
use crate::words;

fn targeted(
    scenario: &Scenario,
) -> impl Iterator<Item = (&CampaignSweep, Vec<(usize, &TargetMeasure)>)> {
    let own = |position| {
        scenario
            .measures()
            .filter(move |(_, measure)| measure.about == About::Campaign(position))
    };
    let all = scenario
        .campaigns
        .iter()
        .enumerate()
        .map(move |(position, sweep)| (sweep, own(position).collect::<Vec<_>>()));
    all.filter(|(_, targets)| !targets.is_empty())
}

/// How many setups [`each_value`] goes through.
pub fn work(scenario: &Scenario) -> u64 {
    targeted(scenario)
        .map(|(sweep, _)| sweep.setups() as u64)
        .sum()
}

/// Hands `count` a measure's [number](Scenario::measures) and its score, for each row that it matches.
pub fn each_value(
    scenario: &Scenario,
    rules: &Rules,
    progress: &dyn Progress,
    mut count: impl FnMut(usize, f64),
) -> Result<()> {
    for (sweep, targets) in targeted(scenario) {
        let rows = sweep.by_strategy();
        let values = |setup: usize, case: CampaignCase| {
            let (judged, mut values) = (
                Judged {
                    sweep,
                    rows: &rows,
                    rules,
                    setup,
                    case,
                    outcome: OnceCell::new(),
                },
                Vec::new(),
            );
            for &(number, measure) in &targets {
                values.extend(
                    judged
                        .values(measure, &scenario.targets[number / 2])?
                        .into_iter()
                        .map(|value| (number, measure.score(value))),
                );
            }
            progress.advance(1);
            Ok(values)
        };
        parallel::each_setup(sweep, &[rules], values, |values| {
            values
                .into_iter()
                .for_each(|(target, value)| count(target, value));
            Ok(())
        })?;
    }
    Ok(())
}

/// One setup, which is solved once if any target is about it.
struct Judged<'a> {
    sweep: &'a CampaignSweep,
    rows: &'a SetupGrid,
    rules: &'a Rules,
    setup: usize,
    case: CampaignCase,
    outcome: OnceCell<CampaignOutcome>,
}

impl Judged<'_> {
    fn values(&self, measure: &TargetMeasure, target: &Target) -> Result<Vec<f64>> {
        let (strategies, mut values) = (self.sweep.strategies.len(), Vec::new());
        let solve = |case: &CampaignCase| {
            CampaignOutcome::of(&case.party(), &self.sweep.strategies, None, &|_| ())
        };
        let figure = |outcome: &CampaignOutcome, row: usize| {
            match outcome.too_large {
            None => Ok(outcome.fates[row % strategies].exact(measure.figure)),
            Some(_) => Err(target.place.error(format!(
                "the target {} needs exact figures, and its campaign is past the solver's limit; give it fewer wants, adventures or attempts", words::quoted(&target.name)))),
        }
        };
        let changed = OnceCell::new();
        let rows = (self.setup * strategies..).take(strategies);
        for row in rows.filter(|&row| measure.matches(self.rows, row, |field| self.case.get(field)))
        {
            let own = self.outcome.get_or_init(|| solve(&self.case));
            let minus = match measure.minus(self.rows, row) {
                None => Some(0.0),
                Some((moved, changes)) => {
                    match self.sweep.case_with(self.setup, self.rules, changes)? {
                        twin if twin != self.case => {
                            figure(changed.get_or_init(|| solve(&twin)), moved)?
                        }
                        // A row that is its own twin would only water the mean down.
                        _ => figure(own, moved)?.filter(|_| moved != row),
                    }
                }
            };
            values.extend(
                figure(own, row)?
                    .zip(minus)
                    .map(|(value, minus)| tolerance::difference(value, minus)),
            );
        }
        Ok(values)
    }
}
