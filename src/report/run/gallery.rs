//! The plots that a study is to have.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::distribution;
use super::names::label;
use crate::analysis::pace;
use crate::analysis::summary::DistinctPrices;
use crate::document::measure::Measure;
use crate::document::plot::Plot;
use crate::error::Result;
use crate::frames::results::{self, Results};
use crate::learning::figure::Figure;
use crate::report::plots::choose;
use crate::report::plots::grid::Grid;
use crate::rules::Rules;
use crate::scenario::file_name;
use crate::scenario::plot_choice::{PlotChoice, PlotKind};
use crate::scenario::study::Study;

/// More different prices than this would clutter a plot.
const MOST_MARKS: usize = 4;

/// They are settled before it runs, so that it keeps what they need.
pub struct Gallery<'a> {
    study: &'a Study,
    rules: &'a Rules,
    choices: Vec<(String, PlotChoice)>,
}

impl<'a> Gallery<'a> {
    pub fn of(
        study: &'a Study,
        chosen: Option<&[PlotChoice]>,
        rules: &'a Rules,
        wanted: bool,
    ) -> Self {
        let mut choices: Vec<(String, PlotChoice)> = Vec::new();
        for choice in chosen
            .map_or_else(|| choose::plots(study), <[_]>::to_vec)
            .into_iter()
            .filter(|_| wanted)
        {
            let name = format!(
                "{}-{}-{}",
                file_name::safe(&study.name),
                choice.figure.to_string().replace('_', "-"),
                choice.kind
            );
            let alike = choices
                .iter()
                .filter(|(_, other)| (other.kind, other.figure) == (choice.kind, choice.figure))
                .count();
            choices.push((
                if alike == 0 {
                    name
                } else {
                    format!("{name}-{}", alike + 1)
                },
                choice,
            ));
        }
        Self {
            study,
            rules,
            choices,
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.choices.iter().map(|(name, _)| name.as_str())
    }

    /// The figures that plots and summaries need.
    pub fn figures(&self) -> Vec<Figure> {
        let plotted = |figure: &Figure| {
            self.choices
                .iter()
                .any(|(_, choice)| choice.figure == *figure && !choice.kind.shows_spread())
        };
        self.study
            .kind
            .figures()
            .filter(|figure| {
                self.study.kind.headline().contains(figure)
                    || plotted(figure)
                    || figure.is_in_weeks() && pace::has_weeks(self.study)
            })
            .collect()
    }

    /// The setups whose distributions are plotted, in rising order.
    pub fn watched(&self) -> Vec<usize> {
        let spreads = self
            .choices
            .iter()
            .filter(|(_, choice)| choice.kind.shows_spread());
        let setups =
            spreads.flat_map(|(_, choice)| Grid::of(self.study, choice).setups(self.rules).1);
        setups
            .flatten()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    pub fn plots(&self, results: &Results) -> Result<Vec<Plot>> {
        let plot = |(name, choice): &(String, PlotChoice)| match choice.kind.shows_spread() {
            true => Ok(distribution::plot(
                name,
                &Grid::of(self.study, choice),
                self.rules,
                results,
            )),
            false => means(name, &Grid::of(self.study, choice), results),
        };
        self.choices.par_iter().map(plot).collect()
    }
}

fn means(name: &str, grid: &Grid<'_>, results: &Results) -> Result<Plot> {
    let figure = grid.choice.figure;
    let names = results::names(figure);
    let columns = &names[if results.trials > 0 { 0 } else { 3 }..];
    let (what, mut measure) = (label(grid.study, figure), Measure::of(figure));
    if figure.is_rate() {
        measure.title.clone_from(&what);
    }
    let mut plot = grid.plot(name, &what, measure, &results.frame, columns)?;
    if matches!(figure, Figure::Cost | Figure::EventualCost)
        && grid.choice.kind != PlotKind::Heatmap
    {
        plot.marks = prices(results)?;
    }
    Ok(plot)
}

/// The taught and self-taught costs among the setups, in rising order.
fn prices(results: &Results) -> Result<Vec<(f64, String)>> {
    let DistinctPrices {
        taught,
        self_taught,
    } = DistinctPrices::of(results)?;
    let name = |price: &usize| match (taught.contains(price), self_taught.contains(price)) {
        (true, true) => "taught or self-taught",
        (true, false) => "taught",
        (false, _) => "self-taught",
    };
    let marks: Vec<_> = taught
        .union(&self_taught)
        .map(|price| (*price as f64, format!("{}: {price}", name(price))))
        .collect();
    Ok(if marks.len() <= MOST_MARKS {
        marks
    } else {
        Vec::new()
    })
}
