//! A study's headline figures under several sets of rules, as a table and as plots.

use super::plots::choose;
use super::plots::grid::{UNEVEN, dimension};
use super::run::label;
use crate::analysis::variants::Variant;
use crate::document::measure::Measure;
use crate::document::plot::{Plot, PlotDimension, Style};
use crate::document::table::{Cell, Table};
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::means::Levels;
use crate::input::form::Form;
use crate::scenario::dimension::Dimension;
use crate::scenario::study::Study;
use crate::words;

pub struct Variants<'a> {
    pub study: &'a Study,
    /// Each with its name. The others are set against the first.
    pub sets: Vec<(&'a str, Variant<'a>)>,
}

impl Variants<'_> {
    fn is_uneven(&self) -> bool {
        self.sets
            .iter()
            .any(|(_, own)| own.allowed < self.study.setups())
    }

    pub fn table(&self) -> Result<Table> {
        let mut rows = Vec::new();
        for figure in Variant::figures(self.study) {
            let means: Vec<Option<f64>> = self
                .sets
                .iter()
                .map(|(_, own)| own.mean(figure))
                .collect::<Result<_>>()?;
            let cell = |&mean: &Option<f64>| {
                let change = mean
                    .zip(means[0])
                    .map(|(own, first)| tolerance::difference(own, first))
                    .filter(|&change| change != 0.0);
                let mut cell = Cell::figure(figure, mean);
                cell.text
                    .extend(change.map(|change| format!(" ({})", figure.say_change(change))));
                cell
            };
            rows.push(
                [label(self.study, figure).into()]
                    .into_iter()
                    .chain(means.iter().map(cell))
                    .collect(),
            );
        }
        let allowed = self
            .sets
            .iter()
            .map(|(_, own)| Cell::number(own.allowed as f64, words::count(own.allowed as u128)));
        rows.extend(self.is_uneven().then(|| {
            ["setups allowed".into()]
                .into_iter()
                .chain(allowed)
                .collect()
        }));
        let caption = format!(
            "{}: exact weighted means over {}",
            self.study.name,
            words::plural(self.study.setups(), "setup")
        );
        Ok(Table::new(
            &caption,
            ["figure"]
                .into_iter()
                .chain(self.sets.iter().map(|own| own.0)),
            rows,
        ))
    }

    /// What the plots could go by, the usual choice first.
    pub fn dimensions(&self) -> Vec<Dimension> {
        choose::ranked(self.study)
    }

    pub fn plots(&self, by: Option<&Dimension>) -> Result<Vec<Plot>> {
        let study = self.study;
        let on_scale =
            by.is_some_and(|by| by.form(study).is_some_and(Form::is_scale) && by.len(study) > 2);
        let levels = Levels::of(by, study, if on_scale { 100 } else { 12 });
        let plot = |figure| {
            let x = by.map_or_else(
                || PlotDimension::named("study", vec![study.name.clone()]),
                |_| dimension(study, &levels, !on_scale),
            );
            let series = PlotDimension::named(
                "rules",
                self.sets.iter().map(|own| own.0.to_owned()).collect(),
            );
            let title = words::capitalised(&label(study, figure))
                + &by.map_or(String::new(), |by| format!(", by {}", by.title(study)));
            let means = self
                .sets
                .iter()
                .map(|(_, own)| own.means_by(figure, &levels))
                .collect::<Result<Vec<_>>>()?;
            let style = if on_scale { Style::Lines } else { Style::Bars };
            let mut plot = Plot::new(&title, &title, style, Measure::of(figure), x, series)
                .exact(means.concat());
            plot.notes.extend(
                (self.dimensions().len() > 1)
                    .then(|| "Exact weighted means over all else that varies.".to_owned()),
            );
            plot.notes.extend(
                by.filter(|by| by.len(study) > levels.len())
                    .map(|by| format!("Shows {} of {} values.", levels.len(), by.len(study))),
            );
            plot.notes
                .extend(self.is_uneven().then(|| UNEVEN.to_owned()));
            Ok(plot)
        };
        Variant::figures(study)
            .into_iter()
            .map(plot)
            .filter(|plot| !plot.as_ref().is_ok_and(Plot::is_empty))
            .collect()
    }
}
