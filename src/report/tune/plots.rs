//! A tuning's chart and targets, before and after.

use crate::analysis::tune::{TunableKey, Tuning};
use crate::document::measure::Measure;
use crate::document::plot::{Plot, PlotDimension, Style};
use crate::report::targets;
use crate::scenario::target::Target;

impl Tuning<'_> {
    pub(super) fn plots(&self) -> Vec<Plot> {
        let sets: Vec<_> = [&self.scenario.rules]
            .into_iter()
            .chain(self.found.iter().map(|fit| &fit.rules))
            .collect();
        let series = || {
            PlotDimension::named(
                "chart",
                ["before", "tuned"]
                    .into_iter()
                    .take(sets.len())
                    .map(str::to_owned)
                    .collect(),
            )
        };
        let knobs = |name: &str, title: &str, are_rows: bool| {
            let free = || {
                self.free_keys
                    .free
                    .iter()
                    .map(|own| &own.0)
                    .filter(move |knob| matches!(knob, TunableKey::Row(_)) == are_rows)
            };
            let labels = free().map(|knob| {
                if let TunableKey::Row(row) = knob {
                    sets[0].chart.label(*row)
                } else {
                    knob.name(sets[0])
                }
            });
            let unit = if are_rows {
                "added to the difficulty"
            } else {
                "value"
            };
            let value = Measure {
                key: "value".to_owned(),
                title: unit.to_owned(),
                is_rate: false,
                is_change: are_rows,
            };
            Plot::new(
                name,
                title,
                Style::Bars,
                value,
                PlotDimension::named("row", labels.collect()),
                series(),
            )
            .exact(
                sets.iter()
                    .flat_map(|rules| free().map(|knob| Some(knob.value(rules).into()))),
            )
            .note(format!("Free: {}.", self.bounds()))
        };
        // Rates, their differences and amounts cannot share an axis.
        let values = |name: &str, title: &str, is_rate: bool, is_change: bool| {
            let is_shown = |target: &Target| {
                target.is_rate() == is_rate && (target.is_difference() && is_rate) == is_change
            };
            let shown: Vec<usize> = (0..self.before.len())
                .filter(|&index| is_shown(self.before[index].target))
                .take(30)
                .collect();
            let labels = shown
                .iter()
                .map(|&index| self.before[index].target)
                .map(|target| format!("{} ({})", target.name, targets::bounds(target)));
            let measure = Measure {
                key: "value".to_owned(),
                title: if is_change {
                    "the difference, in points"
                } else {
                    "the target's figure"
                }
                .to_owned(),
                is_rate,
                is_change,
            };
            let band = |target: &Target| {
                [
                    target.min.unwrap_or(f64::NEG_INFINITY),
                    target.max.unwrap_or(f64::INFINITY),
                ]
            };
            let plot = Plot::new(
                name,
                title,
                Style::Bars,
                measure,
                PlotDimension::named("target", labels.collect()),
                series(),
            )
            .exact(
                self.rounds().into_iter().flat_map(|(_, verdicts)| {
                    shown.iter().map(|&index| Some(verdicts[index].value))
                }),
            )
            .note("Exact figures for up to 30 targets. A bar that ends in its green band meets the target.");
            Plot {
                bands: shown
                    .iter()
                    .map(|&index| band(self.before[index].target))
                    .collect(),
                ..plot
            }
        };
        vec![
            knobs("tune-chart", "The rows that were free to move", true),
            knobs("tune-keys", "The other rules that were free to move", false),
            values("tune-rates", "Targets on chances", true, false),
            values(
                "tune-differences",
                "Targets on differences between chances",
                true,
                true,
            ),
            values(
                "tune-amounts",
                "Targets on costs, times and ratios",
                false,
                false,
            ),
        ]
    }
}
