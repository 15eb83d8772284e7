//! How a party goes about learning.

use crate::rules::Rules;

/// How a whole party goes about learning. [`Campaign`](super::Campaign) has an example.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Strategy {
    /// The same way every time, under this label.
    Fixed(String, Habit),
    /// Each time, the choice with the least expected total cost to the end of the campaign.
    LookAhead,
}

/// A fixed [`Strategy`]. By default it takes the likeliest session, uncommitted, and otherwise buys.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Habit {
    /// The sessions that it considers.
    pub length: Length,
    /// It commits whenever the student has the means.
    pub committed: bool,
    /// What it does when a session has failed and there is no other to take.
    pub on_failure: Fallback,
    /// What it does when there is no session to take at all.
    pub without_teacher: Fallback,
    /// It takes no session with a lower chance.
    pub min_chance: f64,
}

/// The sessions that a [`Habit`] considers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Length {
    /// It never trains.
    None,
    /// The shortest that the rules allow.
    Shortest,
    /// The shortest for each time value, of which it takes the likeliest that fits.
    Longest,
    /// So many days, and never fewer.
    Days(u32),
}

choice! {
    /// What a [`Habit`] does about a skill that no session will give.
    pub enum Fallback {
        /// Pays the self-taught price, if it is in hand.
        Buy = "buy",
        /// Leaves it for a later downtime.
        Wait = "wait",
    }
}

impl Default for Habit {
    fn default() -> Self {
        Self {
            length: Length::Longest,
            committed: false,
            on_failure: Fallback::Buy,
            without_teacher: Fallback::Buy,
            min_chance: 0.0,
        }
    }
}

impl Habit {
    /// Whether it buys a skill when it has no session to take, after so many have failed.
    #[inline(always)]
    pub(crate) fn buys_after(&self, failures: usize) -> bool {
        let fallback = if failures > 0 {
            self.on_failure
        } else {
            self.without_teacher
        };
        fallback == Fallback::Buy
    }
}

impl Strategy {
    /// `self-taught`, `quick`, `thorough`, `patient` and `look-ahead`.
    pub fn built_in() -> Vec<Self> {
        let self_taught = Habit {
            length: Length::None,
            ..Habit::default()
        };
        let quick = Habit {
            length: Length::Shortest,
            committed: true,
            ..Habit::default()
        };
        let thorough = Habit {
            committed: true,
            ..Habit::default()
        };
        let patient = Habit {
            on_failure: Fallback::Wait,
            without_teacher: Fallback::Wait,
            ..Habit::default()
        };
        vec![
            Self::Fixed("self-taught".to_owned(), self_taught),
            Self::Fixed("quick".to_owned(), quick),
            Self::Fixed("thorough".to_owned(), thorough),
            Self::Fixed("patient".to_owned(), patient),
            Self::LookAhead,
        ]
    }

    /// Its name in the results.
    pub fn label(&self) -> &str {
        match self {
            Self::Fixed(label, _) => label,
            Self::LookAhead => "look-ahead",
        }
    }

    /// None for look-ahead.
    pub(crate) fn habit(&self) -> Option<Habit> {
        match self {
            Self::Fixed(_, habit) => Some(*habit),
            Self::LookAhead => None,
        }
    }
}

impl Length {
    /// The lengths of session that it stands for under these `rules`, rising, as far as they fit
    /// the `longest_downtime`.
    pub(crate) fn days(self, rules: &Rules, longest_downtime: u32) -> Vec<u32> {
        let mut lengths = match self {
            Self::None => Vec::new(),
            Self::Shortest => rules.time.ladder(false)[..1].to_vec(),
            Self::Longest => rules.time.ladder(false),
            Self::Days(days) => vec![days],
        };
        lengths.retain(|&days| days <= longest_downtime);
        lengths
    }
}
