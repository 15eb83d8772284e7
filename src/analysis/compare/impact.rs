//! What going from the rules A to the rules B does to each study.

use std::collections::BTreeMap;

use polars::prelude::DataFrame;
use rayon::prelude::*;

use super::affected::{AffectedSetups, SetupChange, ranking};
use crate::analysis::campaign::shift::Shift;
use crate::analysis::ranking::Ends;
use crate::analysis::targets::Verdict;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::frames::column::{self, failed};
use crate::frames::means::{self, Levels};
use crate::frames::setups::{self, Batch};
use crate::frames::sides;
use crate::frames::sink::Sink;
use crate::input::choice::Choice;
use crate::learning::figure::{Figure, Status};
use crate::learning::outcome::Outcome;
use crate::rules::Rules;
use crate::rules::print::Change;
use crate::scenario::dimension::Dimension;
use crate::scenario::field::Case;
use crate::scenario::study::Study;

/// Programs read the rows of the means in their order, so those stay the first so many figures.
const AVERAGED: usize = 6;

pub struct Comparison<'a> {
    pub rules: [&'a Rules; 2],
    pub changes: Vec<Change>,
    pub studies: Vec<Impact<'a>>,
    pub campaigns: Vec<Shift<'a>>,
    /// Under A and under B. One side's rules may leave a target nothing to judge.
    pub verdicts: Result<[Vec<Verdict<'a>>; 2]>,
}

pub struct Impact<'a> {
    pub study: &'a Study,
    /// A row a setup, as [`sides::frames`] keeps them.
    pub frame: DataFrame,
    /// Each figure that some setup has on both sides: its weighted mean under A, under B, and the difference.
    pub means: Vec<(Figure, [f64; 3])>,
    /// How many setups go from one status under A to another under B.
    pub status_changes: BTreeMap<[&'static str; 2], usize>,
    /// Being let in is a gain, and being shut out a loss.
    pub gains: AffectedSetups,
    pub losses: AffectedSetups,
}

/// Gives each rule set the other's house rows, worth 0, so that both can play every setup.
pub fn share_house_rows(a: &mut Rules, b: &mut Rules) -> Result<()> {
    b.chart
        .house()
        .iter()
        .try_for_each(|row| a.chart.add_house_row(row))?;
    a.chart
        .house()
        .iter()
        .try_for_each(|row| b.chart.add_house_row(row))
}

impl<'a> Impact<'a> {
    pub fn of(
        study: &'a Study,
        [a, b]: [&'a Rules; 2],
        sink: &dyn Sink,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let compare = |batch: Batch<'a>| {
            let solve = |(number, case): (usize, &Case<'_>)| {
                let outcomes = (case.solve(), study.case(number, b)?.solve());
                progress.advance(1);
                Ok(outcomes)
            };
            let (a, b): (Vec<Outcome>, Vec<Outcome>) = batch
                .numbers
                .clone()
                .into_par_iter()
                .zip(&batch.cases)
                .map(solve)
                .collect::<Result<_>>()?;
            let [shown, frame] = sides::frames(&batch, &a, &b)?;
            let (mut part, ranking) = (
                Self {
                    frame,
                    ..Self::none(study)
                },
                ranking(study.kind),
            );
            batch
                .numbers
                .clone()
                .zip(a.iter().zip(&b))
                .for_each(|(setup, sides)| part.count(setup, sides.into(), &ranking));
            Ok((sink.prepare(&shown, batch.is_first())?, part))
        };
        let mut whole = Self::none(study);
        setups::in_batches(study, a, compare, |(deliver, part)| {
            whole.merge(part).and_then(|()| deliver())
        })?;
        let means = |figure: Figure| {
            let [a, b, difference] = sides::names(figure).map(|name| {
                let means = means::overall(&whole.frame, &[&name])?;
                Ok::<_, crate::error::Error>(column::read(&means, &name)?.get(0))
            });
            Ok(a?
                .zip(b?)
                .zip(difference?)
                .map(|((a, b), difference)| (figure, [a, b, difference])))
        };
        let averaged: Vec<Figure> = study.kind.figures().take(AVERAGED).collect();
        let means: Result<Vec<_>> = averaged.into_par_iter().map(means).collect();
        whole.means = means?.into_iter().flatten().collect();
        Ok(whole)
    }

    fn none(study: &'a Study) -> Self {
        Self {
            study,
            frame: DataFrame::empty(),
            means: Vec::new(),
            status_changes: BTreeMap::new(),
            gains: AffectedSetups::default(),
            losses: AffectedSetups::default(),
        }
    }

    fn count(&mut self, setup: usize, sides @ [a, b]: [&Outcome; 2], ranking: &[Figure]) {
        if a.status != b.status {
            *self
                .status_changes
                .entry([a.status.word(), b.status.word()])
                .or_default() += 1;
            match (a.status, b.status) {
                (Status::Ok, _) => self.losses.bar(setup),
                (_, Status::Ok) => self.gains.bar(setup),
                _ => {}
            }
        }
        let mut moves = ranking
            .iter()
            .enumerate()
            .filter_map(|(rank, &figure)| Some((rank, SetupChange::of(setup, figure, sides)?)));
        let Some((rank, moved)) = moves.next() else {
            return;
        };
        let chance = SetupChange::of(setup, self.study.kind.headline()[1], sides);
        let movers = if moved.is_gain() {
            &mut self.gains
        } else {
            &mut self.losses
        };
        movers.setups += 1;
        movers.against_chance +=
            usize::from(chance.is_some_and(|chance| chance.is_gain() != moved.is_gain()));
        movers.list(rank, moved);
    }

    fn merge(&mut self, later: Self) -> Result<()> {
        self.frame.vstack_mut_owned(later.frame).map_err(failed)?;
        for (change, setups) in later.status_changes {
            *self.status_changes.entry(change).or_default() += setups;
        }
        self.gains.merge(later.gains);
        self.losses.merge(later.losses);
        Ok(())
    }

    /// What varies in the study, first that along which the change in a figure differs most.
    pub fn telling(&self, figure: Figure) -> Result<Vec<Dimension>> {
        let spread = |dimension: Dimension| {
            let levels = Levels::of(Some(&dimension), self.study, usize::MAX);
            let [.., name] = sides::names(figure);
            let means = means::grouped(&self.frame, self.study, &[&levels], &[&name])?;
            let means = column::read(&means, &name)?;
            Ok((
                Ends::of(|| means.iter()).map_or(0.0, Ends::spread),
                dimension,
            ))
        };
        let mut dimensions: Vec<(f64, Dimension)> = Dimension::varying(self.study)
            .into_par_iter()
            .map(spread)
            .collect::<Result<_>>()?;
        dimensions.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(dimensions
            .into_iter()
            .map(|(_, dimension)| dimension)
            .collect())
    }

    /// The setups with any figure that differs.
    pub fn changed(&self) -> usize {
        self.gains.setups + self.losses.setups
    }

    /// The figures by which some setup is ranked, the weightiest first.
    pub fn ranked_by(&self) -> impl Iterator<Item = Figure> {
        let ranks = |figure: &Figure| {
            self.gains
                .listed()
                .chain(self.losses.listed())
                .any(|moved| moved.figure == *figure)
        };
        ranking(self.study.kind).into_iter().filter(ranks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::{rules, scenario};
    use crate::engine::progress::Silent;
    use crate::frames::sink::Nowhere;

    fn gains_and_losses(study: &str, [a, b]: [&str; 2]) -> (AffectedSetups, AffectedSetups) {
        let (scenario, a, b) = (
            scenario(&format!("[[training]]\n{study}")),
            rules(a),
            rules(b),
        );
        let impact = Impact::of(&scenario.studies[0], [&a, &b], &Nowhere, &Silent).unwrap();
        (impact.gains, impact.losses)
    }

    #[test]
    fn a_setup_with_no_cost_is_ranked_by_its_chance() {
        let study = "cases = [{ committed = true, modifier = 4 }, { method = 'time', length = '3mo', hours_per_day = 3 }]";
        let (gains, losses) = gains_and_losses(
            study,
            ["", "chart = { committed = -5, both_distracted = 9 }"],
        );
        let ranked = |movers: AffectedSetups| {
            movers
                .listed()
                .map(|moved| (moved.setup, moved.figure))
                .collect::<Vec<_>>()
        };
        assert_eq!(
            [ranked(gains), ranked(losses)],
            [[(0, Figure::EventualCost)], [(1, Figure::SuccessRate)]]
        );
    }

    #[test]
    fn being_shut_out_is_a_loss_and_being_let_in_a_gain() {
        let (study, longer) = ("length = ['3d', '1w', '2w']", "time.minimum_days = 14");
        let (gains, losses) = gains_and_losses(study, ["", longer]);
        assert_eq!((gains.is_nobody(), losses.first_barred), (true, vec![1]));
        let (gains, losses) = gains_and_losses(study, [longer, ""]);
        assert_eq!((gains.first_barred, losses.is_nobody()), (vec![1], true));
    }

    #[test]
    fn a_cheaper_skill_that_is_harder_to_teach_is_a_mixed_gain() {
        let (gains, _) = gains_and_losses("", ["", "chart.base = 9\ncost.normal.taught = 0"]);
        assert_eq!((gains.setups, gains.against_chance), (1, 1));
    }
}
