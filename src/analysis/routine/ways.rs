//! Where use makes lessons pointless, and lessons use, over the uses and hours in a week.

/// A way is pointless if it saves less than this share of the weeks that the other takes alone.
pub const POINTLESS_SAVING: f64 = 0.05;

choice! {
    /// Which ways a routine needs.
    pub enum Needed {
        Both = "both count",
        Use = "only use",
        Lessons = "only lessons",
        Either = "either alone",
    }
}

impl Needed {
    /// From the mean `weeks` with both ways, and with each alone if that reaches the goal.
    pub fn of(weeks: f64, by_use_alone: Option<f64>, by_lessons_alone: Option<f64>) -> Self {
        let is_enough = |alone: Option<f64>| {
            alone.is_some_and(|alone| alone - weeks < POINTLESS_SAVING * alone)
        };
        match (is_enough(by_use_alone), is_enough(by_lessons_alone)) {
            (false, false) => Self::Both,
            (true, false) => Self::Use,
            (false, true) => Self::Lessons,
            (true, true) => Self::Either,
        }
    }
}
