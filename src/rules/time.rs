//! Time values: how Torg turns a length into a modifier.

choice! {
    /// Whom a part-time schedule distracts.
    pub enum PartTime {
        Both = "both",
        One = "one",
    }
}

/// The time value of the lengths that end at so many days.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TimeStep {
    pub up_to_days: u32,
    pub value: i32,
}

/// The `[time]` table of the rules.
#[derive(Debug, Clone, PartialEq)]
pub struct Time {
    /// The shortest session, when paying possibilities.
    pub minimum_days: i32,
    /// The time value at which a session's length changes nothing.
    pub reference_value: i32,
    /// The days rise, and the values never fall.
    pub values: Vec<TimeStep>,
    /// With fewer hours a day than this, learning over time is part-time.
    pub full_time_hours: i32,
    /// So it is with fewer days a month than this.
    pub full_time_days: i32,
    pub part_time_distracts: PartTime,
}

impl Default for Time {
    fn default() -> Self {
        Self {
            minimum_days: 0,
            reference_value: 0,
            values: Vec::new(),
            full_time_hours: 0,
            full_time_days: 0,
            part_time_distracts: PartTime::Both,
        }
    }
}

impl Time {
    /// The time value of a length. The last one listed has no end.
    pub fn value(&self, days: u32) -> i32 {
        let step = self.values.partition_point(|step| step.up_to_days < days);
        self.values[step.min(self.values.len() - 1)].value
    }

    pub fn is_too_short(&self, days: u32) -> bool {
        days < self.minimum_days as u32
    }

    /// How many times the chart's row for a longer session counts.
    pub fn steps(&self, days: u32) -> i32 {
        (self.value(days) - self.reference_value).max(0)
    }

    /// The lengths worth considering: the shortest allowed for each time value, rising.
    pub fn ladder(&self, whole_weeks: bool) -> Vec<u32> {
        let unit_days = if whole_weeks { 7 } else { 1 };
        let allowed = |days: u32| {
            days.max(self.minimum_days as u32)
                .next_multiple_of(unit_days)
        };
        let mut ladder = vec![allowed(1)];
        for step in &self.values {
            ladder.push(allowed(step.up_to_days + 1));
        }
        ladder.dedup_by_key(|days| self.value(*days));
        ladder
    }
}
