//! What a study's results come to: the ends of its two main figures, and what moves them most.

use std::collections::BTreeSet;

use polars::prelude::{DataFrame, Float64Chunked, IntoLazy, col};

use super::ranking::Extremes;
use crate::engine::progress::Progress;
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::means::{self, Levels};
use crate::frames::results::{FigureColumns, SELF_TAUGHT_PRICE, StudyResults, TAUGHT_PRICE};
use crate::frames::{column, query};
use crate::learning::figure::Figure;
use crate::learning::outcome::SetupOutcome;
use crate::learning::setup::Headline;
use crate::scenario::dimension::Dimension;
use crate::scenario::study::Study;

/// The findings on one study.
pub struct StudySummary<'a> {
    pub study: &'a Study,
    pub results: &'a StudyResults,
    /// The study's main chance, by setup.
    pub rate: FigureValues,
    /// What learning takes, by setup: possibilities, uses or hours.
    pub cost: FigureValues,
    /// One for each thing that varies. Those that move the rate most come first.
    pub effects: Vec<Effect>,
}

/// The weighted means of the two main figures at every level of one dimension.
pub struct Effect {
    pub dimension: Dimension,
    pub rate: FigureValues,
    pub cost: FigureValues,
}

/// One figure, for each setup or for each level of a dimension.
pub struct FigureValues {
    pub figure: Figure,
    pub exact: Float64Chunked,
    /// None if nothing was simulated.
    pub simulated: Option<Float64Chunked>,
    /// Of the exact values. None if there are none.
    pub ends: Option<Extremes>,
}

/// The different prices among a training study's setups, in possibilities.
pub struct DistinctPrices {
    pub taught: BTreeSet<usize>,
    pub self_taught: BTreeSet<usize>,
}

impl FigureValues {
    fn read(frame: &DataFrame, figure: Figure, is_simulated: bool) -> Result<Self> {
        let columns = FigureColumns::of(figure);
        let exact = column::read(frame, &columns.exact)?.clone();
        let mut simulated = None;
        if is_simulated {
            simulated = Some(column::read(frame, &columns.simulated)?.clone());
        }
        Ok(Self {
            figure,
            ends: Extremes::of_column(&exact),
            exact,
            simulated,
        })
    }

    /// The highest exact value less the lowest.
    fn spread(&self) -> f64 {
        self.ends.map_or(0.0, Extremes::spread)
    }
}

impl Effect {
    fn of(dimension: Dimension, study: &Study, results: &StudyResults) -> Result<Self> {
        let Headline { cost, rate } = study.kind.headline();
        let rate_columns = FigureColumns::of(rate);
        let cost_columns = FigureColumns::of(cost);
        let mut columns: Vec<&str> = vec![&rate_columns.exact, &cost_columns.exact];
        if results.is_simulated() {
            columns.push(&rate_columns.simulated);
            columns.push(&cost_columns.simulated);
        }
        let levels = Levels::all(&dimension, study);
        let means = means::grouped(&results.frame, study, &[&levels], &columns)?;
        Ok(Self {
            dimension,
            rate: FigureValues::read(&means, rate, results.is_simulated())?,
            cost: FigureValues::read(&means, cost, results.is_simulated())?,
        })
    }
}

impl<'a> StudySummary<'a> {
    pub fn of(
        study: &'a Study,
        results: &'a StudyResults,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut effects = Vec::new();
        for dimension in Dimension::varying(study) {
            progress.advance(0);
            effects.push(Effect::of(dimension, study, results)?);
        }
        effects.sort_by(|first, second| {
            let by_rate = second.rate.spread().total_cmp(&first.rate.spread());
            let by_cost = second.cost.spread().total_cmp(&first.cost.spread());
            by_rate.then(by_cost)
        });
        let Headline { cost, rate } = study.kind.headline();
        Ok(Self {
            study,
            results,
            rate: FigureValues::read(&results.frame, rate, results.is_simulated())?,
            cost: FigureValues::read(&results.frame, cost, results.is_simulated())?,
            effects,
        })
    }

    /// The dimensions that move the rate most: several if they tie, and none if only one thing
    /// varies or nothing moves it.
    pub fn matter_most(&self) -> &[Effect] {
        if self.effects.len() < 2 {
            return &[];
        }
        let widest = self.effects[0].rate.spread();
        if widest == 0.0 {
            return &[];
        }
        let is_widest = |effect: &Effect| tolerance::equal(effect.rate.spread(), widest);
        &self.effects[..self.effects.partition_point(is_widest)]
    }

    pub fn is_main_figure(&self, figure: Figure) -> bool {
        figure == self.rate.figure || figure == self.cost.figure
    }

    /// The figures besides the main two that are worth a column, for some listed setup.
    pub fn other_figures_worth_showing(&self) -> impl Iterator<Item = Figure> {
        self.study.kind.figures().filter(|&figure| {
            let mut outcomes = self.results.outcomes.values();
            !self.is_main_figure(figure) && outcomes.any(|outcome| tells_more(figure, outcome))
        })
    }
}

/// Whether a setup has the figure, and it is not what a reader would take for granted.
fn tells_more(figure: Figure, outcome: &SetupOutcome) -> bool {
    let obvious = match figure {
        Figure::LearnedRate => Some(1.0),
        Figure::TeacherCost => Some(0.0),
        Figure::Cost => outcome.exact(Figure::EventualCost).or(Some(0.0)),
        _ => None,
    };
    let value = outcome.exact(figure);
    value.is_some() && value != obvious
}

impl DistinctPrices {
    pub fn of(results: &StudyResults) -> Result<Self> {
        let distinct = |name: &str| -> Result<BTreeSet<usize>> {
            let prices = results.frame.clone().lazy().select([col(name).unique()]);
            let prices = column::read_indexes(&query::collect(prices)?, name)?;
            Ok(BTreeSet::from_iter(prices))
        };
        Ok(Self {
            taught: distinct(TAUGHT_PRICE)?,
            self_taught: distinct(SELF_TAUGHT_PRICE)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::{results, scenario};
    use crate::engine::progress::Silent;

    fn what_matters_most(study: &str) -> Vec<String> {
        let scenario = scenario(&format!("[[training]]\n{study}"));
        let study = &scenario.studies[0];
        let results = results(&scenario);
        let summary = StudySummary::of(study, &results, &Silent).unwrap();
        let effects = summary.matter_most().iter();
        effects
            .map(|effect| effect.dimension.column(study))
            .collect()
    }

    #[test]
    fn one_odd_value_among_many_is_not_passed_over() {
        let mut values = vec![10; 40];
        values[17] = 30;
        let study = format!("committed = [true, false]\ntraining_value = {values:?}");
        assert_eq!(what_matters_most(&study), ["training_value"]);
    }

    #[test]
    fn dimensions_that_tie_matter_equally_and_a_lone_or_idle_one_does_not() {
        let tied = "teacher_foreign = [true, false]\nstudent_foreign = [true, false]";
        assert_eq!(what_matters_most(tied).len(), 2);
        assert!(what_matters_most("modifier = [0, 9]").is_empty());
        assert!(what_matters_most("teacher_adds = [2, 3]\npossibilities = [20, 30]").is_empty());
    }

    #[test]
    fn a_forbidden_setup_has_no_price() {
        let scenario = scenario(
            "[[training]]
            cases = [{ length = '1d' }, { length = '1w', unskilled_use = 'barred' }]",
        );
        let prices = DistinctPrices::of(&results(&scenario)).unwrap();
        assert_eq!(prices.taught, [5].into());
        assert_eq!(prices.self_taught, [10].into());
    }
}
