//! Time values: how Torg turns a length into a modifier.

choice! {
    /// Whom a part-time schedule distracts.
    pub enum PartTime {
        Both = "both",
        One = "one",
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Time {
    pub minimum_days: i32,
    pub reference_value: i32,
    /// Up to so many days, this value. The days rise, and the values never fall.
    pub values: Vec<(u32, i32)>,
    pub full_time_hours: i32,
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
    pub fn value(&self, days: u32) -> i32 {
        let step = self.values.partition_point(|&(up_to, _)| up_to < days);
        self.values[step.min(self.values.len() - 1)].1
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
        let starts = self.values.iter().map(|&(up_to, _)| up_to + 1);
        let mut ladder: Vec<u32> = std::iter::once(1)
            .chain(starts)
            .map(|days| {
                days.max(self.minimum_days as u32)
                    .next_multiple_of(if whole_weeks { 7 } else { 1 })
            })
            .collect();
        ladder.dedup_by_key(|days| self.value(*days));
        ladder
    }
}
