//! Axes: round ranges, and labels that do not collide.

use std::ops::Range;

use super::canvas::{Align, Area, Canvas};
use super::text::TextStyle;
use crate::document::measure::{self, round_step};
use crate::document::plot::PlotDimension;
use crate::words;

/// Lengths that span more than this ratio go on a ladder, as time values do.
const LADDER_RATIO: f64 = 13.0;
const ROUND_LENGTHS: [u32; 15] = [
    7, 365, 30, 3650, 90, 1, 730, 14, 180, 60, 1825, 36_500, 3, 7300, 18_250,
];
const LENGTH_STEPS: [u32; 11] = [1, 7, 14, 28, 56, 91, 182, 365, 730, 1825, 3650];

pub const SMALL_LABEL: TextStyle = TextStyle {
    size: 11.0,
    ..TextStyle::LABEL
};

/// Round values that take in `least` and `most` in about so many steps.
pub fn round_levels(least: f64, most: f64, steps: f64) -> Vec<f64> {
    let span = (most - least).max(0.05 * most.abs().max(least.abs()));
    let step = if span < 1e-200 {
        1.0
    } else {
        round_step(span / steps.max(2.0))
    };
    let (first, last) = (
        (least / step + 1e-9).floor() as i64,
        (most / step - 1e-9).ceil() as i64,
    );
    (first..=last.max(first + 1))
        .map(|index| index as f64 * step)
        .collect()
}

/// Values onto pixels.
#[derive(Clone, Copy)]
pub struct Scale {
    pub least: f64,
    pub most: f64,
    pub from: f64,
    pub to: f64,
    pub is_logarithmic: bool,
}

impl Scale {
    pub fn over(ticks: &[f64], from: f64, to: f64) -> Self {
        Self {
            least: ticks[0],
            most: ticks[ticks.len() - 1],
            from,
            to,
            is_logarithmic: false,
        }
    }

    /// A dimension's numbers, with one `more` in view.
    pub fn of(x: &PlotDimension, positions: &[f64], more: Option<f64>, from: f64, to: f64) -> Self {
        let all = || positions.iter().copied().chain(more);
        let (least, most) = (
            all().fold(f64::INFINITY, f64::min),
            all().fold(f64::NEG_INFINITY, f64::max),
        );
        Self {
            least,
            most,
            from,
            to,
            is_logarithmic: x.is_length && least > 0.0 && most / least > LADDER_RATIO,
        }
    }

    pub fn pixel(self, value: f64) -> f64 {
        let stretched = |value: f64| {
            if self.is_logarithmic {
                value.ln()
            } else {
                value
            }
        };
        let span = stretched(self.most) - stretched(self.least);
        let share = if span > 0.0 {
            (stretched(value) - stretched(self.least)) / span
        } else {
            0.5
        };
        self.from + share * (self.to - self.from)
    }

    /// Labels for a dimension of numbers, each with its pixel.
    pub fn labels(self, x: &PlotDimension, positions: &[f64]) -> Vec<(f64, String)> {
        let say = |value: f64| {
            if x.is_length {
                words::length(value as u32)
            } else {
                measure::number(value)
            }
        };
        let own: Vec<(f64, String)> = positions
            .iter()
            .copied()
            .zip(x.labels.iter().cloned())
            .collect();
        let spaced = self.spaced(
            own.first()
                .into_iter()
                .chain(own.last())
                .chain(&own)
                .cloned(),
        );
        let in_months = x.is_length && x.labels.iter().all(|label| label.contains("month"));
        if spaced.len() == own.len() || in_months || self.is_logarithmic && own.len() <= 16 {
            return spaced;
        }
        if self.is_logarithmic {
            return self.spaced(
                ROUND_LENGTHS
                    .into_iter()
                    .map(f64::from)
                    .map(|days| (days, say(days))),
            );
        }
        let whole = positions.iter().all(|position| position.fract() == 0.0);
        let finest =
            round_step((self.most - self.least) / 12.0).max(if whole { 1.0 } else { 0.01 });
        let steps: Vec<f64> = match x.is_length {
            true => LENGTH_STEPS
                .into_iter()
                .map(f64::from)
                .filter(|step| (self.most - self.least) / step <= 12.0)
                .collect(),
            false => std::iter::successors(Some(finest), |step| Some(round_step(step * 1.5)))
                .take(5)
                .collect(),
        };
        let even = steps.into_iter().find_map(|step| {
            let values = ((self.least / step).ceil() as i64..=(self.most / step).floor() as i64)
                .map(|index| index as f64 * step);
            let spaced = self.spaced(values.clone().map(|value| (value, say(value))));
            (spaced.len() == values.count() && spaced.len() > 1).then_some(spaced)
        });
        even.unwrap_or(spaced)
    }

    /// Those of the labels that are in range and clear of the ones before them.
    pub fn spaced(self, labels: impl Iterator<Item = (f64, String)>) -> Vec<(f64, String)> {
        let mut kept: Vec<(f64, String)> = Vec::new();
        for (value, label) in labels.filter(|(value, _)| (self.least..=self.most).contains(value)) {
            let (at, width) = (self.pixel(value), TextStyle::LABEL.width(&label));
            if kept.iter().all(|(other, text)| {
                (at - other).abs() >= (width + TextStyle::LABEL.width(text)) / 2.0 + 8.0
            }) {
                kept.push((at, label));
            }
        }
        kept
    }
}

/// Writes labels under these `columns`, which fill the `room`, and returns where they end. Where they crowd,
/// names are turned upright and numbers are thinned.
pub fn write_column_labels(
    canvas: &mut Canvas,
    room: Area,
    x: &PlotDimension,
    columns: Range<usize>,
) -> f64 {
    let own = &x.labels[columns];
    let slot = room.width() / own.len() as f64;
    let centre = |index: usize| room.left + (index as f64 + 0.5) * slot;
    let needed =
        |style: TextStyle| style.widest(x.labels.iter().flat_map(|label| label.split(' '))) + 4.0;
    let style = if needed(TextStyle::LABEL) > slot {
        SMALL_LABEL
    } else {
        TextStyle::LABEL
    };
    if needed(style) > slot && x.positions.is_none() {
        let labels: Vec<String> = own
            .iter()
            .map(|label| canvas.wrap_label(style, label, 170.0, 1).concat())
            .collect();
        labels.iter().enumerate().for_each(|(index, label)| {
            canvas.text((centre(index), room.top), label, style, Align::Vertical)
        });
        return room.top + style.widest(&labels) + 3.0;
    }
    let every = match (needed(style) / slot).ceil() as usize {
        // Lengths that go day by day are best named week by week.
        every @ 2.. if x.is_length && x.len() > 16 => every.next_multiple_of(7),
        every @ 2.. if x.len() > 16 => every.max((56.0 / slot) as usize),
        every => every.max(1),
    };
    let mut bottom = room.top;
    for (index, label) in own.iter().enumerate().step_by(every) {
        let lines = canvas.wrap_label(style, label, slot * every as f64 - 3.0, 3);
        let at = centre(index).min(canvas.width - 2.0 - style.widest(&lines) / 2.0);
        bottom = bottom.max(canvas.text_lines((at, room.top), &lines, style, Align::Centre));
    }
    bottom
}
