//! A schedule to draw: a row for each person, with the days along it.

use super::text::Text;

pub struct Schedule {
    pub title: String,
    /// How many days the picture covers. They count from 0.
    pub days: u32,
    pub rows: Vec<ScheduleRow>,
    /// What each style of bar stands for. Only those that occur are shown.
    pub legend: Vec<LegendEntry>,
    /// Under the picture. It may be empty.
    pub note: String,
}

pub struct ScheduleRow {
    pub label: String,
    /// They do not overlap.
    pub bars: Vec<Bar>,
    /// In the order of their days, with at most one on a day.
    pub moments: Vec<Moment>,
}

/// Something that keeps a person busy.
pub struct Bar {
    pub start_day: u32,
    pub days: u32,
    pub style: BarStyle,
    pub label: BarLabel,
    /// A second line, where there is room.
    pub detail: String,
}

/// Something that takes no time.
pub struct Moment {
    pub day: u32,
    pub label: BarLabel,
}

pub struct BarLabel {
    pub full: String,
    /// For where the full one does not fit, such as its number in a list.
    pub short: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BarStyle {
    Planned,
    Succeeded,
    Failed,
    /// The person takes part in another's bar.
    Helping,
}

pub struct LegendEntry {
    pub style: BarStyle,
    pub meaning: &'static str,
}

/// A page to print or send, with a schedule between two texts.
pub struct SchedulePage {
    pub title: String,
    pub opening: Text,
    pub schedule: Schedule,
    pub body: Text,
}
