//! A schedule as a canvas: the days along the top, and under them a row for each person.
//!
//! A row has a lane for its bars and, if it has moments, a thin one above that for them.

use super::canvas::{Align, Area, Canvas};
use super::palette::{self, Colour};
use super::row_labels::RowLabels;
use super::text::TextStyle;
use crate::document::schedule::{Bar, BarLabel, BarStyle, Moment, Schedule, ScheduleRow};

const MARGIN: f64 = 12.0;
const BAR_HEIGHT: f64 = 38.0;
const MOMENT_HEIGHT: f64 = 20.0;
/// Above and below a row's lanes, and between a bar's edge and its text.
const PADDING: f64 = 4.0;
/// The days between two ticks. The first that leaves room for their labels is taken.
const TICK_STEPS: [u32; 9] = [1, 7, 14, 28, 70, 140, 365, 1825, 7300];
const LEAST_TICK_GAP: f64 = 34.0;
const MOMENT_MARKER: usize = 3;

/// Where the days lie across the canvas.
#[derive(Clone, Copy)]
struct DayAxis {
    left: f64,
    right: f64,
    days: u32,
}

impl DayAxis {
    /// Where so many days have gone by.
    fn x(self, day: u32) -> f64 {
        self.left + (self.right - self.left) * f64::from(day) / f64::from(self.days.max(1))
    }

    /// Round numbers of days, and the last day.
    fn ticks(self) -> Vec<u32> {
        let has_room = |step: &u32| self.x(*step) - self.left >= LEAST_TICK_GAP;
        let step = TICK_STEPS.into_iter().find(has_room).unwrap_or(u32::MAX);
        let mut ticks: Vec<u32> = (0..self.days).step_by(step as usize).collect();
        ticks.retain(|&day| self.right - self.x(day) >= LEAST_TICK_GAP);
        ticks.push(self.days);
        ticks
    }
}

pub fn draw_schedule(schedule: &Schedule, width: f64) -> Canvas {
    let mut canvas = Canvas::new(width);
    let area = Area {
        left: MARGIN,
        right: width - MARGIN,
        top: MARGIN,
    };
    let title_style = TextStyle::TITLE.with_size(15.0);
    let mut top = canvas.paragraph(area, &schedule.title, title_style, 3) + 8.0;

    let names: Vec<String> = schedule.rows.iter().map(|row| row.label.clone()).collect();
    let labels = RowLabels::fitting(&names, width / 4.5, 2);
    let label_width = labels.width.max(24.0) + 1.0;
    let axis = DayAxis {
        left: area.left + label_width + 10.0,
        right: area.right - 6.0,
        days: schedule.days,
    };
    let heights = schedule.rows.iter().map(row_height);
    top = draw_days(&mut canvas, axis, top, heights.sum());
    for row in &schedule.rows {
        let bottom = top + row_height(row);
        canvas.line(&[(area.left, top), (axis.right, top)], palette::GRID, 1.0);
        let label_end = (area.left + label_width, (top + bottom) / 2.0);
        labels.write(&mut canvas, label_end, &row.label);
        let bars_height = if row.bars.is_empty() { 0.0 } else { BAR_HEIGHT };
        draw_moments(
            &mut canvas,
            axis,
            &row.moments,
            (top + bottom - bars_height) / 2.0,
        );
        for bar in &row.bars {
            draw_bar(&mut canvas, axis, bar, bottom - PADDING - BAR_HEIGHT);
        }
        top = bottom;
    }
    canvas.line(&[(area.left, top), (axis.right, top)], palette::GRID, 1.0);

    top = draw_legend(&mut canvas, schedule, area.with_top(top + 8.0));
    if !schedule.note.is_empty() {
        top = canvas.paragraph(area.with_top(top), &schedule.note, TextStyle::NOTE, 4);
    }
    canvas.height = top + MARGIN;
    canvas
}

fn row_height(row: &ScheduleRow) -> f64 {
    let mut lanes = 0.0;
    if !row.moments.is_empty() {
        lanes += MOMENT_HEIGHT;
    }
    if !row.bars.is_empty() {
        lanes += BAR_HEIGHT;
    }
    // A label may take two lines.
    (lanes + 2.0 * PADDING).max(2.0 * TextStyle::LABEL.line_height())
}

/// Numbers the days, and rules lines down through rows of this `height`. Returns the rows' top.
fn draw_days(canvas: &mut Canvas, axis: DayAxis, top: f64, height: f64) -> f64 {
    let style = TextStyle::NOTE;
    let middle = top + style.line_height() / 2.0;
    let rows_top = top + style.line_height() + 2.0;
    canvas.text((axis.left - 10.0, middle), "day", style, Align::Right);
    let ticks = axis.ticks();
    for &day in &ticks {
        let x = axis.x(day);
        canvas.line(&[(x, rows_top), (x, rows_top + height)], palette::GRID, 1.0);
    }
    // People count days from 1, so a number stands over the day that ends at its line.
    let mut numbers: Vec<u32> = ticks.iter().map(|&day| day.max(1)).collect();
    numbers.retain(|&day| day <= axis.days);
    numbers.dedup();
    for day in numbers {
        let x = (axis.x(day - 1) + axis.x(day)) / 2.0;
        canvas.text((x, middle), &day.to_string(), style, Align::Centre);
    }
    rows_top
}

fn colour(style: BarStyle) -> Colour {
    match style {
        BarStyle::Planned => palette::tint(0),
        BarStyle::Succeeded => palette::tint(2),
        BarStyle::Failed => palette::tint(1),
        BarStyle::Helping => Colour(0xd9, 0xdc, 0xe0),
    }
}

/// The full label if it fits, and otherwise the short one.
fn fitting(label: &BarLabel, style: TextStyle, room: f64) -> &str {
    if style.width(&label.full) <= room {
        &label.full
    } else {
        &label.short
    }
}

fn draw_bar(canvas: &mut Canvas, axis: DayAxis, bar: &Bar, top: f64) {
    // A gap tells one bar from the next.
    let left = axis.x(bar.start_day) + 1.0;
    let right = (axis.x(bar.start_day + bar.days) - 1.0).max(left + 1.0);
    let fill = colour(bar.style);
    canvas.rectangle((left, top), (right, top + BAR_HEIGHT), fill);

    let room = right - left - PADDING;
    let style = TextStyle::NOTE.with_colour(palette::text_on(fill));
    let mut lines = vec![
        fitting(&bar.label, style, room).to_owned(),
        bar.detail.clone(),
    ];
    lines.retain(|line| !line.is_empty() && style.width(line) <= room + PADDING / 2.0);
    let text_top = top + (BAR_HEIGHT - lines.len() as f64 * style.line_height()) / 2.0;
    canvas.text_lines(
        ((left + right) / 2.0, text_top),
        &lines,
        style,
        Align::Centre,
    );
}

/// Each has its label to its right, but for one so near the end that there is more room to its left.
fn draw_moments(canvas: &mut Canvas, axis: DayAxis, moments: &[Moment], middle: f64) {
    const GAP: f64 = 8.0;
    let style = TextStyle::NOTE.with_colour(palette::INK);
    let mut taken = axis.left;
    for (position, moment) in moments.iter().enumerate() {
        let x = axis.x(moment.day);
        canvas.marker((x, middle), MOMENT_MARKER);
        let next = moments.get(position + 1);
        let room_after = next.map_or(axis.right, |next| axis.x(next.day) - GAP) - x - GAP;
        let room_before = x - GAP - taken;
        if style.width(&moment.label.full) <= room_after || room_after >= room_before {
            let text = style.fit(fitting(&moment.label, style, room_after), room_after);
            canvas.text((x + GAP, middle), &text, style, Align::Left);
            taken = x + 2.0 * GAP + style.width(&text);
        } else {
            let text = style.fit(fitting(&moment.label, style, room_before), room_before);
            canvas.text((x - GAP, middle), &text, style, Align::Right);
            taken = x + GAP;
        }
    }
}

/// Returns its bottom.
fn draw_legend(canvas: &mut Canvas, schedule: &Schedule, area: Area) -> f64 {
    const SWATCH: f64 = 12.0;
    let style = TextStyle::NOTE;
    let bars = || schedule.rows.iter().flat_map(|row| &row.bars);
    let mut left = area.left;
    let mut bottom = area.top;
    for entry in &schedule.legend {
        if !bars().any(|bar| bar.style == entry.style) {
            continue;
        }
        let width = SWATCH + PADDING + style.width(entry.meaning);
        if bottom == area.top || left + width > area.right {
            left = area.left;
            bottom += style.line_height() + 2.0;
        }
        let middle = bottom - style.line_height() / 2.0;
        let swatch_end = (left + SWATCH, middle + SWATCH / 2.0);
        canvas.rectangle(
            (left, middle - SWATCH / 2.0),
            swatch_end,
            colour(entry.style),
        );
        canvas.text(
            (left + SWATCH + PADDING, middle),
            entry.meaning,
            style,
            Align::Left,
        );
        left += width + 14.0;
    }
    bottom
}
