//! The plots that a study is to have.

use std::collections::BTreeSet;

use super::distribution;
use super::names::label;
use crate::analysis::pace;
use crate::analysis::summary::DistinctPrices;
use crate::document::measure::Measure;
use crate::document::plot::{Mark, Plot};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::frames::results::{FigureColumns, StudyResults};
use crate::learning::figure::Figure;
use crate::report::plots::choose;
use crate::report::plots::levels::PlotLevels;
use crate::report::routine;
use crate::rules::Rules;
use crate::scenario::file_name;
use crate::scenario::plot_choice::{PlotChoice, PlotKind};
use crate::scenario::study::Study;

/// Lines at more different prices than this would clutter a plot.
const MOST_MARKED_PRICES: usize = 4;

/// A study's plots. They are settled before it runs, so that it keeps what they need.
pub struct StudyPlots<'a> {
    study: &'a Study,
    rules: &'a Rules,
    plots: Vec<NamedChoice>,
}

struct NamedChoice {
    /// The stem of the plot's files.
    name: String,
    choice: PlotChoice,
}

impl<'a> StudyPlots<'a> {
    /// The plots that the scenario has `chosen`, or else those that suit the study. There are none
    /// unless plots are `wanted`.
    pub fn of(
        study: &'a Study,
        chosen: Option<&[PlotChoice]>,
        rules: &'a Rules,
        wanted: bool,
    ) -> Self {
        let choices = match chosen {
            _ if !wanted => Vec::new(),
            Some(chosen) => chosen.to_vec(),
            None => choose::plots(study),
        };
        let mut gallery = Self {
            study,
            rules,
            plots: Vec::new(),
        };
        for choice in choices {
            let name = gallery.unused_name(&choice);
            gallery.plots.push(NamedChoice { name, choice });
        }
        gallery
    }

    /// "party-success-rate-bars", and "party-success-rate-bars-2" for the next of its sort.
    fn unused_name(&self, choice: &PlotChoice) -> String {
        let study = file_name::safe(&self.study.name);
        let figure = choice.figure.to_string().replace('_', "-");
        let name = format!("{study}-{figure}-{}", choice.kind);
        let is_alike =
            |other: &&PlotChoice| other.kind == choice.kind && other.figure == choice.figure;
        match self.choices().filter(is_alike).count() {
            0 => name,
            earlier => format!("{name}-{}", earlier + 1),
        }
    }

    fn choices(&self) -> impl Iterator<Item = &PlotChoice> {
        self.plots.iter().map(|plot| &plot.choice)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.plots.iter().map(|plot| plot.name.as_str())
    }

    /// The figures that plots and summaries need for every setup.
    pub fn figures(&self) -> Vec<Figure> {
        let is_needed = |&figure: &Figure| {
            let is_main = self.study.kind.headline().has(figure);
            let shows_its_means =
                |choice: &PlotChoice| choice.figure == figure && !choice.kind.shows_spread();
            let gives_pace = figure.is_in_weeks() && pace::has_weeks(self.study);
            is_main || gives_pace || self.choices().any(shows_its_means)
        };
        self.study.kind.figures().filter(is_needed).collect()
    }

    /// The setups whose distributions are plotted, in rising order.
    pub fn plotted_setups(&self) -> Vec<usize> {
        let mut plotted_setups = BTreeSet::new();
        for choice in self.choices().filter(|choice| choice.kind.shows_spread()) {
            let setups = PlotLevels::of(self.study, choice).setups(self.rules);
            plotted_setups.extend(setups.by_series.into_iter().flatten());
        }
        plotted_setups.into_iter().collect()
    }

    /// One after another: each query is parallel in itself, and needs memory for every setup.
    pub fn plots(&self, results: &StudyResults, progress: &dyn Progress) -> Result<Vec<Plot>> {
        let mut plots = Vec::new();
        for NamedChoice { name, choice } in &self.plots {
            progress.advance(0);
            let levels = PlotLevels::of(self.study, choice);
            let mut plot = if choice.kind.shows_spread() {
                distribution::plot(name, &levels, self.rules, results)
            } else if choice.kind == PlotKind::Ways {
                routine::map::plot(name, &levels, self.rules, progress)?
            } else {
                means_plot(name, &levels, results)?
            };
            if let Some(title) = &choice.title {
                // The usual title may be all that says what is shown, so it opens the notes.
                let usual = std::mem::replace(&mut plot.title, title.clone());
                plot.notes.insert(0, format!("{usual}."));
            }
            plots.push(plot);
        }
        Ok(plots)
    }
}

fn means_plot(name: &str, levels: &PlotLevels<'_>, results: &StudyResults) -> Result<Plot> {
    let figure = levels.choice.figure;
    let what = label(levels.study, figure);
    let mut measure = Measure::of(figure);
    if figure.is_rate() {
        measure.title.clone_from(&what);
    }
    let columns = FigureColumns::of(figure);
    let mut plot = if results.is_simulated() {
        levels.plot_with_simulated(name, &what, measure, &results.frame, &columns)?
    } else {
        levels.plot(name, &what, measure, &results.frame, &columns.exact)?
    };
    let is_cost = matches!(figure, Figure::Cost | Figure::EventualCost);
    if is_cost && levels.choice.kind != PlotKind::Heatmap {
        plot.marks = price_marks(&DistinctPrices::of(results)?);
    }
    Ok(plot)
}

/// A named line at each price, in rising order, unless they are too many.
fn price_marks(prices: &DistinctPrices) -> Vec<Mark> {
    let mut marks = Vec::new();
    for price in prices.taught.union(&prices.self_taught) {
        let name = if !prices.taught.contains(price) {
            "self-taught"
        } else if prices.self_taught.contains(price) {
            "taught or self-taught"
        } else {
            "taught"
        };
        marks.push(Mark {
            value: *price as f64,
            name: format!("{name}: {price}"),
        });
    }
    if marks.len() > MOST_MARKED_PRICES {
        marks.clear();
    }
    marks
}
