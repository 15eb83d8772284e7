//! A plot's levels on each of its dimensions: as many as can be read, and a note on the rest.

use polars::prelude::DataFrame;

use crate::analysis::distribution;
use crate::document::measure::Measure;
use crate::document::plot::{MOST_SERIES, Plot, PlotDimension, Point, Style};
use crate::error::Result;
use crate::frames::column;
use crate::frames::means::{self, Levels};
use crate::input::form::Form;
use crate::rules::Rules;
use crate::scenario::dimension::Dimension;
use crate::scenario::plot_choice::{PlotChoice, PlotKind};
use crate::scenario::setup_grid::SetupGrid;
use crate::scenario::study::Study;
use crate::words;

const MOST_PANELS: usize = 6;
pub const UNEVEN: &str =
    "Setups with no figure are left out, so two means may be over different setups.";

pub struct Grid<'a> {
    pub study: &'a Study,
    pub choice: &'a PlotChoice,
    pub panels: Levels<'a>,
    pub series: Levels<'a>,
    x: Levels<'a>,
}

impl<'a> Grid<'a> {
    pub fn of(study: &'a Study, choice: &'a PlotChoice) -> Self {
        let levels =
            |dimension: &'a Option<Dimension>, most| Levels::of(dimension.as_ref(), study, most);
        let panels = levels(&choice.panels, MOST_PANELS);
        let series = levels(
            &choice.series,
            match choice.kind {
                PlotKind::Heatmap => (60 / panels.len()).min(30),
                PlotKind::Bars | PlotKind::Distribution => 6,
                _ => MOST_SERIES,
            },
        );
        let on_scale = choice
            .x
            .as_ref()
            .and_then(|x| x.form(study))
            .is_some_and(Form::is_scale);
        let x = levels(
            &choice.x,
            match (choice.kind, on_scale) {
                (PlotKind::Bars, _) => (96 / (series.len() * panels.len())).clamp(3, 30),
                (_, false) => 16,
                (PlotKind::Heatmap, true) => 80,
                (_, true) => 200,
            },
        );
        Self {
            study,
            choice,
            panels,
            series,
            x,
        }
    }

    /// The plot of `what`, with means over whatever it does not show. The `columns` are the exact
    /// figure's, after the simulated one's and its interval's if there are any.
    pub fn plot(
        &self,
        name: &str,
        what: &str,
        measure: Measure,
        frame: &DataFrame,
        columns: &[String],
    ) -> Result<Plot> {
        let averaged = self.averaged();
        let names: Vec<&str> = columns.iter().map(String::as_str).collect();
        let means = means::grouped(
            frame,
            self.study,
            &[&self.panels, &self.series, &self.x],
            &names,
        )?;
        let means = names
            .iter()
            .map(|name| Ok(column::read(&means, name)?.to_vec()));
        let means: Vec<Vec<Option<f64>>> = means.collect::<Result<_>>()?;
        let point = |cell: usize| {
            let simulated = |part: usize| means[..means.len() - 1].get(part)?[cell];
            // The mean of some intervals' ends is no interval of the mean.
            let interval = simulated(1)
                .filter(|_| averaged.is_empty())
                .map(|low| [low, simulated(2).unwrap_or(f64::INFINITY)]);
            Some(Point {
                value: means[means.len() - 1][cell]?,
                is_exact: true,
                simulated: simulated(0),
                interval,
            })
        };
        let cells = (0..means[0].len()).map(point).collect();
        let style = match self.choice.kind {
            PlotKind::Heatmap => Style::Heatmap,
            PlotKind::Bars => Style::Bars,
            _ => Style::Lines,
        };
        let x = match self.x.dimension {
            Some(_) => dimension(self.study, &self.x, style == Style::Bars),
            None => PlotDimension {
                labels: vec![self.study.name.clone()],
                ..PlotDimension::none()
            },
        };
        let mut plot = Plot {
            cells,
            ..self.blank(name, what, style, measure, x, Vec::new())
        };
        if !averaged.is_empty() {
            plot.notes.push(format!(
                "Weighted means over {}.",
                words::few(averaged.into_iter(), 8)
            ));
            let some_lack = column::read(frame, &columns[0])?.null_count() > 0;
            plot.notes.extend(some_lack.then(|| UNEVEN.to_owned()));
        }
        if plot.cells.iter().any(Option::is_none) {
            plot.notes.push(
                if self.study.has_weightless_rows() {
                    "A blank has no figure, or only setups of weight 0 to average."
                } else {
                    "A blank is a setup with no figure."
                }
                .to_owned(),
            );
        }
        Ok(plot)
    }

    /// The titles of what varies within one point of the plot.
    fn averaged(&self) -> Vec<String> {
        // A key that rows set may leave several of them on one level.
        let gathered = self.choice.dimensions().filter_map(|dimension| {
            dimension
                .axis
                .filter(|&axis| dimension.len(self.study) < self.study.axes[axis].len())
        });
        self.choice
            .unused(self.study)
            .into_iter()
            .chain(gathered.map(|axis| Dimension::of_axis(self.study, axis)))
            .map(|dimension| dimension.title(self.study))
            .collect()
    }

    /// The first setup that the game allows, and for each panel and series the setup nearest to it.
    pub fn setups(&self, rules: &Rules) -> (usize, Vec<Option<usize>>) {
        distribution::setups(self.study, &self.panels, &self.series, rules)
    }

    /// A plot with no figures yet, and a note on what is `held` beside the study's single values.
    pub fn blank(
        &self,
        name: &str,
        what: &str,
        style: Style,
        measure: Measure,
        x: PlotDimension,
        held: Vec<String>,
    ) -> Plot {
        let by: Vec<String> = self
            .choice
            .dimensions()
            .map(|dimension| dimension.title(self.study))
            .collect();
        let title = format!(
            "{}{}{}",
            words::capitalised(what),
            if by.is_empty() { "" } else { ", by " },
            words::list(by, "and")
        );
        let mut plot = Plot::new(
            name,
            &title,
            style,
            measure,
            x,
            dimension(self.study, &self.series, style != Style::Heatmap),
        );
        plot.panels = dimension(self.study, &self.panels, true);
        let held = [self.study.held_fixed(), held].concat();
        let held = if held.is_empty() {
            "Other keys".to_owned()
        } else {
            format!(
                "Held fixed: {}; other keys",
                words::shortened(&held.join(", "), 300)
            )
        };
        plot.notes.push(format!(
            "Study {}. {held} are at their defaults.",
            words::quoted(&self.study.name)
        ));
        for levels in [&self.x, &self.series, &self.panels] {
            if let Some(dimension) = levels
                .dimension
                .filter(|dimension| dimension.len(self.study) > levels.len())
            {
                let (all, shown, title) = (
                    dimension.len(self.study),
                    levels.len(),
                    dimension.title(self.study),
                );
                let left_out = match all - shown {
                    ..=3 => {
                        let left_out = (0..all).filter(|level| !levels.kept.contains(level));
                        words::list(
                            left_out
                                .map(|level| words::quoted(&dimension.label(self.study, level))),
                            "and",
                        )
                    }
                    others => format!("the other {}", words::count(others as u128)),
                };
                plot.notes.push(format!("Shows {shown} evenly spaced values of {title}, and leaves {left_out} to the study's CSV."));
            }
        }
        plot
    }
}

/// Levels that stand `alone`, with no axis title, say what they are levels of.
pub fn dimension(setup_grid: &SetupGrid, levels: &Levels<'_>, alone: bool) -> PlotDimension {
    let Some(dimension) = levels.dimension else {
        return PlotDimension::none();
    };
    let said = |say: fn(&Dimension, &SetupGrid, usize) -> String| {
        levels
            .kept
            .iter()
            .map(|&level| say(dimension, setup_grid, level))
            .collect()
    };
    let labels = said(if alone || dimension.form(setup_grid).is_none() {
        Dimension::phrase
    } else {
        Dimension::label
    });
    let Some(form) = dimension.form(setup_grid) else {
        return PlotDimension {
            title: dimension.title(setup_grid),
            labels,
            ..PlotDimension::named(&dimension.column(setup_grid), said(Dimension::label))
        };
    };
    let values = || {
        levels
            .kept
            .iter()
            .map(|&level| dimension.value(setup_grid, level))
    };
    PlotDimension {
        title: dimension.title(setup_grid),
        labels,
        positions: values()
            .map(|value| value.number().filter(|_| form.is_scale()))
            .collect(),
        is_length: form.is_length(),
        column: Some(column::values(
            &dimension.column(setup_grid),
            form,
            values(),
        )),
    }
}
