//! A tuning's chart and targets, before and after.

use crate::analysis::tune::Tuning;
use crate::document::measure::Measure;
use crate::document::plot::{Dimension, Plot, Style};
use crate::report::targets;
use crate::words;

impl Tuning<'_> {
    pub(super) fn plots(&self) -> Vec<Plot> {
        let chart = &self.scenario.rules.chart;
        let charts: Vec<_> =
            [chart].into_iter().chain(self.found.iter().map(|fit| &fit.rules.chart)).collect();
        let series = || {
            Dimension::named(
                "chart",
                ["before", "tuned"].into_iter().take(charts.len()).map(str::to_owned).collect(),
            )
        };
        let rows =
            Dimension::named("row", self.space.free.iter().map(|&row| chart.label(row)).collect());
        let value = Measure {
            key: "value".to_owned(),
            title: "added to the difficulty".to_owned(),
            is_rate: false,
            is_change: true,
        };
        let rows = Plot::new(
            "tune-chart",
            "The rows that were free to move",
            Style::Bars,
            value,
            rows,
            series(),
        )
        .exact(
            charts
                .iter()
                .flat_map(|chart| self.space.free.iter().map(|&row| Some(chart[row].into()))),
        )
        .note(format!("Each could move by at most {}.", self.space.max_change));

        // Rates and amounts cannot share an axis.
        let values =
            |name: &str, is_rate: bool| {
                let shown: Vec<usize> = (0..self.before.len())
                    .filter(|&index| self.before[index].target.figure.is_rate() == is_rate)
                    .take(30)
                    .collect();
                let labels = shown.iter().map(|&index| self.before[index].target).map(|target| {
                    format!("{} ({})", words::shortened(&target.name, 55), targets::bounds(target))
                });
                let measure = Measure {
                    key: "value".to_owned(),
                    title: "the target's figure".to_owned(),
                    is_rate,
                    is_change: false,
                };
                Plot::new(
                    name,
                    if is_rate { "Targets on chances" } else { "Targets on costs and times" },
                    Style::Bars,
                    measure,
                    Dimension::named("target", labels.collect()),
                    series(),
                )
                .exact(self.rounds().into_iter().flat_map(|(_, verdicts)| {
                    shown.iter().map(|&index| Some(verdicts[index].value))
                }))
                .note("Exact figures for up to 30 targets; what each wants is in brackets.")
            };
        vec![rows, values("tune-rates", true), values("tune-amounts", false)]
    }
}
