//! What going from A to B does to each study.

use polars::prelude::DataFrame;
use rayon::prelude::*;

use super::affected::{AffectedSetups, GainsAndLosses, StatusChange, ranking_figures};
use crate::analysis::campaign::comparison::CampaignComparison;
use crate::analysis::ranking::Extremes;
use crate::analysis::targets::Verdict;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::frames::column;
use crate::frames::compared::{self, ComparedColumns, ComparedRows, OutcomePair};
use crate::frames::means::{self, Levels};
use crate::frames::setups::{Batch, Batches};
use crate::frames::sink::Sink;
use crate::learning::figure::Figure;
use crate::rules::Rules;
use crate::rules::print::RuleChange;
use crate::scenario::Scenario;
use crate::scenario::dimension::Dimension;
use crate::scenario::field::{Case, Field};
use crate::scenario::pairing::{Differences, PairedStudy, Sides};
use crate::scenario::study::Study;

/// How many of a study's first figures get means. Programs read the rows of `compare.csv` by their
/// position, so a later figure cannot be given a row.
const AVERAGED_FIGURES: usize = 6;

/// Everything that `compare` finds.
pub struct Comparison<'a> {
    /// Both are the same one where two sets of rules are compared.
    pub scenarios: Sides<&'a Scenario>,
    /// None unless they are two.
    pub differences: Option<&'a Differences>,
    /// Each has the other's house rows too.
    pub rules: Sides<&'a Rules>,
    /// From A's rules to B's.
    pub changes: Vec<RuleChange>,
    pub studies: Vec<StudyComparison<'a>>,
    pub campaigns: Vec<CampaignComparison<'a>>,
    /// One side's rules may leave a target nothing to judge.
    pub verdicts: Result<Sides<Vec<Verdict<'a>>>>,
}

/// What the change does to one study.
pub struct StudyComparison<'a> {
    pub study: &'a Study,
    /// The keys that have other values in B.
    pub differing: &'a [Field],
    /// A row for each setup, as [`ComparedRows::for_analysis`] has them.
    pub frame: DataFrame,
    /// For each figure that some setup has on both sides.
    pub means: Vec<MeanChange>,
    pub status_changes: Vec<StatusChange>,
    pub gains: AffectedSetups,
    pub losses: AffectedSetups,
}

/// A figure's weighted mean under A and under B, over the setups that have it under both.
#[derive(Debug, Clone, Copy)]
pub struct MeanChange {
    pub figure: Figure,
    pub a: f64,
    pub b: f64,
    /// The mean of B less A.
    pub difference: f64,
}

/// Gives each rule set the other's house rows, worth 0, so that both can play every setup.
pub fn share_house_rows(a: &mut Rules, b: &mut Rules) -> Result<()> {
    for row in b.chart.house() {
        a.chart.add_house_row(row)?;
    }
    for row in a.chart.house() {
        b.chart.add_house_row(row)?;
    }
    Ok(())
}

impl<'a> StudyComparison<'a> {
    /// Solves every pair of setups. Their rows go to the `sink`.
    pub fn of(
        paired: &'a PairedStudy<'a>,
        sink: &dyn Sink,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let study = &paired.shared;
        let solve = |(case_a, case_b): (&Case<'_>, &Case<'_>)| {
            let pair = OutcomePair {
                a: case_a.solve(),
                b: case_b.solve(),
            };
            progress.advance(1);
            pair
        };
        let compare = |batch: Batch<'a>| {
            let cases_b = batch.numbers.clone().map(|setup| paired.case_b(setup));
            let cases_b: Vec<Case<'_>> = cases_b.collect::<Result<_>>()?;
            let pairs: Vec<OutcomePair> = batch.cases.par_iter().zip(&cases_b).map(solve).collect();
            let keys_b = compared::key_columns_b(&paired.differing, &cases_b);
            let rows = ComparedRows::of(&batch, keys_b, &pairs)?;
            let deliver = sink.prepare(&rows.for_file, batch.is_first())?;
            Ok((deliver, rows.for_analysis))
        };
        let mut frame = DataFrame::empty();
        Batches::of_pairs(paired).run(compare, |(deliver, rows)| {
            column::append_up_to(study.setups(), &mut frame, rows)?;
            deliver()
        })?;

        let affected = GainsAndLosses::of(&frame, study.kind, progress)?;
        progress.advance(0);
        Ok(Self {
            study,
            differing: &paired.differing,
            means: mean_changes(study, &frame)?,
            status_changes: affected.status_changes,
            gains: affected.gains,
            losses: affected.losses,
            frame,
        })
    }

    /// What varies in the study. First comes that on which the change in a figure depends most.
    pub fn dimensions_by_effect_on(
        &self,
        figure: Figure,
        progress: &dyn Progress,
    ) -> Result<Vec<Dimension>> {
        let name = compared::difference_name(figure);
        let mut with_spreads = Vec::new();
        for dimension in Dimension::varying(self.study) {
            progress.advance(0);
            let levels = Levels::all(&dimension, self.study);
            let means = means::grouped(&self.frame, self.study, &[&levels], &[&name])?;
            let ends = Extremes::of_column(column::read(&means, &name)?);
            with_spreads.push((dimension, ends.map_or(0.0, Extremes::spread)));
        }
        with_spreads.sort_by(|(_, first), (_, second)| second.total_cmp(first));
        Ok(with_spreads
            .into_iter()
            .map(|(dimension, _)| dimension)
            .collect())
    }

    /// How many setups have any figure that differs.
    pub fn changed(&self) -> usize {
        self.gains.by_figures + self.losses.by_figures
    }

    /// The figures by which some setup is judged, the most important first.
    pub fn ranked_by(&self) -> impl Iterator<Item = Figure> {
        let judges_a_setup = |figure: &Figure| {
            let mut changes = self.gains.listed().chain(self.losses.listed());
            changes.any(|change| change.figure == *figure)
        };
        ranking_figures(self.study.kind)
            .into_iter()
            .filter(judges_a_setup)
    }
}

fn mean_changes(study: &Study, compared: &DataFrame) -> Result<Vec<MeanChange>> {
    let figures = || study.kind.figures().take(AVERAGED_FIGURES);
    let columns = figures().map(ComparedColumns::of);
    let names: Vec<String> = columns
        .flat_map(|names| [names.a, names.b, names.difference])
        .collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let means = means::overall(compared, &names)?;
    let mean_of = |name: &str| column::read(&means, name).map(|means| means.get(0));

    let mut changes = Vec::new();
    for figure in figures() {
        let names = ComparedColumns::of(figure);
        if let Some(a) = mean_of(&names.a)?
            && let Some(b) = mean_of(&names.b)?
            && let Some(difference) = mean_of(&names.difference)?
        {
            changes.push(MeanChange {
                figure,
                a,
                b,
                difference,
            });
        }
    }
    Ok(changes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::{rules, scenario};
    use crate::engine::progress::Silent;
    use crate::frames::sink::Nowhere;
    use crate::scenario::pairing::Pairing;

    fn gains_and_losses(study: &str, a: &str, b: &str) -> (AffectedSetups, AffectedSetups) {
        let scenario = scenario(&format!("[[training]]\n{study}"));
        let a = rules(a);
        let b = rules(b);
        let pairing = Pairing::under_two_rules(&scenario, Sides { a: &a, b: &b });
        let impact = StudyComparison::of(&pairing.studies[0], &Nowhere, &Silent).unwrap();
        (impact.gains, impact.losses)
    }

    fn listed(affected: &AffectedSetups) -> Vec<(usize, Figure)> {
        affected
            .listed()
            .map(|change| (change.setup, change.figure))
            .collect()
    }

    #[test]
    fn a_setup_with_no_cost_is_ranked_by_its_chance() {
        let study = "cases = [
            { committed = true, modifier = 4 },
            { method = 'time', length = '3mo', hours_per_day = 3 },
        ]";
        let changed = "chart = { committed = -5, both_distracted = 9 }";
        let (gains, losses) = gains_and_losses(study, "", changed);
        assert_eq!(listed(&gains), [(0, Figure::EventualCost)]);
        assert_eq!(listed(&losses), [(1, Figure::SuccessRate)]);
    }

    #[test]
    fn being_shut_out_is_a_loss_and_being_let_in_a_gain() {
        let study = "length = ['3d', '1w', '2w']";
        let longer_minimum = "time.minimum_days = 14";
        let (gains, losses) = gains_and_losses(study, "", longer_minimum);
        assert_eq!(gains.count(), 0);
        assert_eq!(losses.first_by_status, [1]);
        let (gains, losses) = gains_and_losses(study, longer_minimum, "");
        assert_eq!(gains.first_by_status, [1]);
        assert_eq!(losses.count(), 0);
    }

    #[test]
    fn a_cheaper_skill_that_is_harder_to_teach_is_a_mixed_gain() {
        let (gains, _) = gains_and_losses("", "", "chart.base = 9\ncost.normal.taught = 0");
        assert_eq!(gains.by_figures, 1);
        assert_eq!(gains.against_chance, 1);
    }
}
