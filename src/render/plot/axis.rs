//! Axes: round ranges, and labels that do not collide.
//!
//! Labels are placed greedily. Candidates come in order of importance, and one is kept if it is
//! clear of all that were kept before it. An axis of numbers first tries a label at each of its
//! points. If they crowd, it tries evenly spaced round values, from a fine step to a coarse one, and
//! takes the first step at which every label fits. Lengths step by days, weeks and years instead.

use std::ops::Range;

use super::canvas::{Align, Area, Canvas};
use super::text::TextStyle;
use crate::document::measure::{self, Measure, round_step};
use crate::document::plot::PlotDimension;
use crate::words;

/// Lengths get a logarithmic axis if the longest is over this many times the shortest.
const LOGARITHMIC_RATIO: f64 = 13.0;
/// The days to label on a logarithmic axis, the most important first: a week, a year, a month...
const ROUND_LENGTHS: [u32; 15] = [
    7, 365, 30, 3650, 90, 1, 730, 14, 180, 60, 1825, 36_500, 3, 7300, 18_250,
];
/// The days between evenly spaced labels on an axis of lengths.
const LENGTH_STEPS: [u32; 11] = [1, 7, 14, 28, 56, 91, 182, 365, 730, 1825, 3650];
/// Evenly spaced labels cut an axis into no more parts than this.
const MOST_STEPS: f64 = 12.0;
/// Up to this many points are few enough to be labelled for themselves, even if some must go without.
const FEW_POINTS: usize = 16;
/// The least space between two labels.
const LABEL_GAP: f64 = 8.0;
/// The most height that a label takes when it is turned on its side.
const MOST_VERTICAL_LENGTH: f64 = 170.0;

/// For labels under narrow columns.
pub const SMALL_LABEL: TextStyle = TextStyle::LABEL.with_size(11.0);

/// Two or more evenly spaced round values that take in `least` and `most`, in about so many `steps`.
/// From 0.3 to 9.1 in 5 steps gives 0, 2, 4, 6, 8 and 10.
pub fn round_levels(least: f64, most: f64, steps: f64) -> Vec<f64> {
    // Values that hardly differ are not spread over the whole axis, where they would look far apart.
    let least_span = 0.05 * most.abs().max(least.abs());
    let span = (most - least).max(least_span);
    let step = if span < 1e-200 {
        1.0
    } else {
        round_step(span / steps.max(2.0))
    };
    // An end that is a round value but for rounding error must not add a step.
    let first = (least / step + 1e-9).floor() as i64;
    let last = (most / step - 1e-9).ceil() as i64;
    (first..=last.max(first + 1))
        .map(|multiple| multiple as f64 * step)
        .collect()
}

/// Whether an axis for rates up to `most` runs to 100%. Small rates get a shorter axis, on which
/// their differences show.
pub fn shows_up_to_certainty(most: f64) -> bool {
    most > 0.5 || most == 0.0
}

/// Maps values onto pixels: `least` lies at `from`, and `most` at `to`.
#[derive(Clone, Copy)]
pub struct Scale {
    least: f64,
    most: f64,
    pub from: f64,
    pub to: f64,
    pub is_logarithmic: bool,
}

impl Scale {
    /// A linear scale from the first of the rising `levels` to the last.
    pub fn over(levels: &[f64], from: f64, to: f64) -> Self {
        Self {
            least: levels[0],
            most: levels[levels.len() - 1],
            from,
            to,
            is_logarithmic: false,
        }
    }

    /// A scale that just takes in the `values`, which are in any order.
    pub fn around(values: &[f64], are_lengths: bool, from: f64, to: f64) -> Self {
        let least = values.iter().copied().fold(f64::INFINITY, f64::min);
        let most = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        Self {
            least,
            most,
            from,
            to,
            is_logarithmic: are_lengths && least > 0.0 && most / least > LOGARITHMIC_RATIO,
        }
    }

    /// How far along the scale a value lies, from 0 to 1.
    pub fn share(self, value: f64) -> f64 {
        let stretched = if self.is_logarithmic {
            f64::ln
        } else {
            std::convert::identity
        };
        let span = stretched(self.most) - stretched(self.least);
        if span > 0.0 {
            (stretched(value) - stretched(self.least)) / span
        } else {
            0.5
        }
    }

    pub fn pixel(self, value: f64) -> f64 {
        self.from + self.share(value) * (self.to - self.from)
    }
}

/// A value with its label.
#[derive(Clone)]
pub struct Tick {
    pub value: f64,
    pub label: String,
}

/// Those of the `candidates` that are on the scale and clear of the ones kept before them.
fn without_collisions(scale: Scale, candidates: impl IntoIterator<Item = Tick>) -> Vec<Tick> {
    let mut kept: Vec<Tick> = Vec::new();
    for tick in candidates {
        if !(scale.least..=scale.most).contains(&tick.value) {
            continue;
        }
        let pixel = scale.pixel(tick.value);
        let width = TextStyle::LABEL.width(&tick.label);
        let is_clear_of = |other: &Tick| {
            let needed = (width + TextStyle::LABEL.width(&other.label)) / 2.0 + LABEL_GAP;
            (pixel - scale.pixel(other.value)).abs() >= needed
        };
        if kept.iter().all(is_clear_of) {
            kept.push(tick);
        }
    }
    kept
}

/// Writes as many of the `values` as fit along a horizontal scale, at the height `y`.
pub fn write_values(canvas: &mut Canvas, scale: Scale, y: f64, measure: &Measure, values: &[f64]) {
    let candidates = values.iter().map(|&value| Tick {
        value,
        label: measure.say(value),
    });
    for tick in without_collisions(scale, candidates) {
        let at = (scale.pixel(tick.value), y);
        canvas.text(at, &tick.label, TextStyle::LABEL, Align::Centre);
    }
}

/// The ticks for a `dimension` whose points lie at these `positions`.
pub fn ticks(scale: Scale, dimension: &PlotDimension, positions: &[f64]) -> Vec<Tick> {
    let at_points = ticks_at_points(scale, dimension, positions);
    let all_fit = at_points.len() == positions.len();
    // Round numbers of days would fall between the months.
    let is_in_months =
        dimension.is_length && dimension.labels.iter().all(|label| label.contains("month"));
    if all_fit || is_in_months || (scale.is_logarithmic && positions.len() <= FEW_POINTS) {
        return at_points;
    }
    if scale.is_logarithmic {
        let candidates = ROUND_LENGTHS.map(|days| round_tick(dimension, days.into()));
        return without_collisions(scale, candidates);
    }
    steps_to_try(scale, dimension, positions)
        .into_iter()
        .find_map(|step| even_ticks(scale, dimension, step))
        .unwrap_or(at_points)
}

/// The dimension's own labels: the two ends, and as many between them as fit.
fn ticks_at_points(scale: Scale, dimension: &PlotDimension, positions: &[f64]) -> Vec<Tick> {
    let mut points = Vec::new();
    for (&value, label) in positions.iter().zip(&dimension.labels) {
        let label = label.clone();
        points.push(Tick { value, label });
    }
    let ends = [points.first(), points.last()];
    let candidates = ends.into_iter().flatten().chain(&points);
    without_collisions(scale, candidates.cloned())
}

fn round_tick(dimension: &PlotDimension, value: f64) -> Tick {
    let label = if dimension.is_length {
        words::length(value as u32)
    } else {
        measure::number(value)
    };
    Tick { value, label }
}

/// Round distances between ticks, the finest first.
fn steps_to_try(scale: Scale, dimension: &PlotDimension, positions: &[f64]) -> Vec<f64> {
    let span = scale.most - scale.least;
    if dimension.is_length {
        let steps = LENGTH_STEPS.into_iter().map(f64::from);
        return steps.filter(|step| span / step <= MOST_STEPS).collect();
    }
    let are_whole = positions.iter().all(|position| position.fract() == 0.0);
    let least_step = if are_whole { 1.0 } else { 0.01 };
    let finest = round_step(span / MOST_STEPS).max(least_step);
    let next_coarser = |step: &f64| Some(round_step(step * 1.5));
    std::iter::successors(Some(finest), next_coarser)
        .take(5)
        .collect()
}

/// A tick at each multiple of `step`, if there are two or more and all of them fit.
fn even_ticks(scale: Scale, dimension: &PlotDimension, step: f64) -> Option<Vec<Tick>> {
    let first = (scale.least / step).ceil() as i64;
    let last = (scale.most / step).floor() as i64;
    let candidates: Vec<Tick> = (first..=last)
        .map(|multiple| round_tick(dimension, multiple as f64 * step))
        .collect();
    let wanted = candidates.len();
    let kept = without_collisions(scale, candidates);
    (kept.len() == wanted && wanted > 1).then_some(kept)
}

/// The narrowest column that holds each of the dimension's labels, broken at its spaces.
pub fn column_width_needed(dimension: &PlotDimension, style: TextStyle) -> f64 {
    let words = dimension.labels.iter().flat_map(|label| label.split(' '));
    style.widest(words) + 4.0
}

/// Writes the labels of these `columns`, which share the `area` equally, and returns their bottom.
///
/// Labels that crowd get smaller type. If they still do, names are turned on their side, and of
/// numbers only some are written.
pub fn write_column_labels(
    canvas: &mut Canvas,
    area: Area,
    dimension: &PlotDimension,
    columns: Range<usize>,
) -> f64 {
    let labels = &dimension.labels[columns];
    let column_width = area.width() / labels.len() as f64;
    let centre = |column: usize| area.left + (column as f64 + 0.5) * column_width;
    let style = if column_width_needed(dimension, TextStyle::LABEL) > column_width {
        SMALL_LABEL
    } else {
        TextStyle::LABEL
    };
    let needed = column_width_needed(dimension, style);

    if needed > column_width && dimension.positions.is_none() {
        let mut longest: f64 = 0.0;
        for (column, label) in labels.iter().enumerate() {
            let lines = canvas.wrap_label(style, label, MOST_VERTICAL_LENGTH, 1);
            let shown = lines.concat();
            canvas.text((centre(column), area.top), &shown, style, Align::Vertical);
            longest = longest.max(style.width(&shown));
        }
        return area.top + longest + 3.0;
    }

    let stride = columns_per_label(dimension, needed, column_width);
    let mut bottom = area.top;
    for (column, label) in labels.iter().enumerate().step_by(stride) {
        let lines = canvas.wrap_label(style, label, column_width * stride as f64 - 3.0, 3);
        let rightmost = canvas.width - 2.0 - style.widest(&lines) / 2.0;
        let at = (centre(column).min(rightmost), area.top);
        bottom = bottom.max(canvas.text_lines(at, &lines, style, Align::Centre));
    }
    bottom
}

fn columns_per_label(dimension: &PlotDimension, label_width: f64, column_width: f64) -> usize {
    /// On a long axis, labels that are closer than this read as one row of digits.
    const EASY_DISTANCE: f64 = 56.0;

    let fewest = (label_width / column_width).ceil() as usize;
    if fewest < 2 || dimension.len() <= FEW_POINTS {
        fewest.max(1)
    } else if dimension.is_length {
        // Lengths that go day by day are best named week by week.
        fewest.next_multiple_of(7)
    } else {
        fewest.max((EASY_DISTANCE / column_width) as usize)
    }
}
