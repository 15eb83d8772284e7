//! Numbers every state that a character alone can be in during one downtime.
//!
//! The character goes through their missing wants in order. A state is then four things: the wants
//! still missing, how far through them the character has got, the days left, and the possibilities
//! in hand. The first two are a [`Position`]. The states are laid out in one flat array, sorted by
//! those four in that order, so that all the sums in hand lie side by side in a *row*.
//!
//! Two things keep the array small:
//!
//! - Days matter only for which sessions fit. If sessions take 7 or 11 days and one more is to come,
//!   7 to 10 days left are all alike, and share the row of 7.
//! - With enough in hand for all that is missing, more changes nothing, so a row stops there.
//!
//! Every move either gains a want or uses up a decision, so it leads to a state of a lower number.

use std::ops::{Range, RangeInclusive};

use crate::campaign::model::MoveResult;
use crate::campaign::party::{Party, WantBits};

/// How far a character has got in a downtime.
#[derive(Debug, Clone, Copy)]
pub struct Position {
    pub missing: WantBits,
    /// The most decisions still to come. Each missing want that has not been passed has one for each
    /// attempt left, and a last one between buying and waiting. With 2 attempts and 2 wants, this
    /// starts at 6, is 5 after a failure, and is 3 once the first want is gained or passed.
    decisions_left: usize,
}

/// What a [`Position`] decides about.
pub struct Decision {
    pub want: usize,
    /// The sessions for it that have failed in this downtime.
    pub failures: usize,
}

/// Finds the row of any position and days left.
pub struct StateIndex {
    /// The attempts, and one more.
    decisions_per_want: usize,
    /// By the wants missing: the length of each of their rows.
    row_lengths: Vec<usize>,
    /// By the wants missing: the number of their first state. A last entry holds the number of states.
    first_states: Vec<usize>,
    /// By the decisions left.
    layers: Vec<Layer>,
    /// By the most sessions still to come.
    day_classes: Vec<DayClasses>,
}

/// The rows of the positions that have some number of decisions left.
#[derive(Clone, Copy)]
struct Layer {
    /// The rows that come before these, among those with the same wants missing.
    rows_before: usize,
    /// The most sessions that can still come.
    sessions_left: usize,
}

/// The numbers of days left that differ, when at most some number of sessions is to come.
struct DayClasses {
    /// The days that so many sessions or fewer can add up to, rising: 0, 7, 11, 14, 18 and 22 for
    /// two sessions of 7 or 11 days. There is a row for each.
    totals: Vec<u32>,
    /// By days left: the position of the longest of the `totals` that fits.
    class_of: Vec<u16>,
}

/// One position's rows.
#[derive(Clone, Copy)]
pub struct PositionRows<'a> {
    first_state: usize,
    row_length: usize,
    class_of: &'a [u16],
}

/// The rows of each position that can follow a decision.
pub struct NextRows<'a> {
    postponed: PositionRows<'a>,
    failed: PositionRows<'a>,
    gained: PositionRows<'a>,
}

impl StateIndex {
    /// The states of a member who takes sessions of these `lengths`. If there would be more than
    /// `most_states`, the error says how many.
    pub fn new(
        party: &Party<'_>,
        member: usize,
        lengths: &[u32],
        most_states: usize,
    ) -> Result<Self, usize> {
        let campaign = party.campaign;
        let wants = party.wants[member].len();
        let decisions_per_want = party.attempts() + 1;

        let awards = campaign.award.most() as usize * (party.adventures() - 1);
        let most_in_hand = campaign.party[member].possibilities as usize + awards;
        let row_lengths: Vec<usize> = (0..=party.all_wants(member))
            .map(|missing| 1 + most_in_hand.min(party.most_needed(member, missing)))
            .collect();

        let fewest = fewest_sessions(lengths, campaign.downtime.most() as usize);
        let most_sessions = fewest
            .iter()
            .flatten()
            .copied()
            .filter(|&sessions| sessions <= wants * party.attempts())
            .max()
            .unwrap_or(0);
        let rows_by_sessions: Vec<usize> = (0..=most_sessions)
            .map(|sessions| totals_of(&fewest, sessions).count())
            .collect();

        // One layer more than any position has, whose `rows_before` counts all the rows.
        let mut layers = Vec::new();
        let mut rows_before = 0;
        for decisions_left in 0..=wants * decisions_per_want + 1 {
            let wants_left = decisions_left.div_ceil(decisions_per_want);
            // Each want's last decision is only to buy or wait, so it holds no session.
            let sessions_left = (decisions_left - wants_left).min(most_sessions);
            layers.push(Layer {
                rows_before,
                sessions_left,
            });
            rows_before += rows_by_sessions[sessions_left];
        }

        let mut states = 0_usize;
        let mut first_states = vec![0];
        for (missing, &row_length) in row_lengths.iter().enumerate() {
            let decisions = missing.count_ones() as usize * decisions_per_want;
            let rows = layers[decisions + 1].rows_before;
            states = states.saturating_add(rows.saturating_mul(row_length));
            first_states.push(states);
        }
        if states > most_states {
            return Err(states);
        }
        Ok(Self {
            decisions_per_want,
            row_lengths,
            first_states,
            layers,
            day_classes: (0..=most_sessions)
                .map(|sessions| DayClasses::new(&fewest, sessions))
                .collect(),
        })
    }

    /// How many states there are.
    pub fn len(&self) -> usize {
        self.first_states[self.first_states.len() - 1]
    }

    /// Every set of wants that can be missing.
    pub fn missing_sets(&self) -> RangeInclusive<WantBits> {
        0..=(self.row_lengths.len() - 1) as WantBits
    }

    /// A table of zeros with a row for each set of wants that can be missing.
    pub fn between_downtimes(&self) -> BetweenDowntimes {
        let lengths = self.row_lengths.iter();
        lengths.map(|&length| vec![0.0; length]).collect()
    }

    /// Where a downtime starts.
    pub fn start(&self, missing: WantBits) -> Position {
        Position {
            missing,
            decisions_left: self.decisions_for(missing),
        }
    }

    /// Where a downtime ends. Its days do not matter, so it has one row.
    pub fn end(&self, missing: WantBits) -> Position {
        Position {
            missing,
            decisions_left: 0,
        }
    }

    /// Every position with a decision to make, each after all those that it can lead to.
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = Position> {
        self.missing_sets().flat_map(|missing| {
            (1..=self.decisions_for(missing)).map(move |decisions_left| Position {
                missing,
                decisions_left,
            })
        })
    }

    pub fn position(&self, missing: WantBits, decision: Decision) -> Position {
        Position {
            missing,
            decisions_left: self.decisions_for(missing >> decision.want) - decision.failures,
        }
    }

    /// The inverse of [`Self::position`].
    pub fn decision(&self, position: Position) -> Decision {
        let wants_left = position.decisions_left.div_ceil(self.decisions_per_want);
        // Wants go from the lowest bit up, so this one is the lowest of the highest `wants_left` missing.
        let want = (0..WantBits::BITS as usize)
            .rfind(|want| (position.missing >> want).count_ones() as usize == wants_left)
            .unwrap_or(0);
        Decision {
            want,
            failures: wants_left * self.decisions_per_want - position.decisions_left,
        }
    }

    /// One number of days left for each of a position's rows.
    pub fn days(&self, position: Position) -> &[u32] {
        let layer = self.layers[position.decisions_left];
        &self.day_classes[layer.sessions_left].totals
    }

    /// The numbers of the states at a position with so many days left, by the possibilities in hand.
    #[inline(always)]
    pub fn row(&self, position: Position, days_left: u32) -> Range<usize> {
        self.rows(position).with_days(days_left)
    }

    /// The rows that can follow a `position` which decides about this `want`.
    #[inline(always)]
    pub fn next_rows(&self, position: Position, want: usize) -> NextRows<'_> {
        let rows = |missing, decisions_left| {
            self.rows(Position {
                missing,
                decisions_left,
            })
        };
        // In two steps, since a shift by 16 would overflow.
        let for_later_wants = self.decisions_for(position.missing >> want >> 1);
        NextRows {
            postponed: rows(position.missing, for_later_wants),
            failed: rows(position.missing, position.decisions_left - 1),
            gained: rows(position.missing & !(1 << want), for_later_wants),
        }
    }

    #[inline(always)]
    fn rows(&self, position: Position) -> PositionRows<'_> {
        let missing = usize::from(position.missing);
        let row_length = self.row_lengths[missing];
        let layer = self.layers[position.decisions_left];
        PositionRows {
            first_state: self.first_states[missing] + layer.rows_before * row_length,
            row_length,
            class_of: &self.day_classes[layer.sessions_left].class_of,
        }
    }

    #[inline(always)]
    fn decisions_for(&self, wants: WantBits) -> usize {
        wants.count_ones() as usize * self.decisions_per_want
    }
}

/// A number for each state between two downtimes: by the wants missing, then the possibilities in hand.
pub type BetweenDowntimes = Vec<Vec<f64>>;

/// Where in a `row` a sum in hand is. Any more than the row holds is as good as its last.
#[inline(always)]
pub fn place_in(row: &[f64], in_hand: i32) -> usize {
    (in_hand as usize).min(row.len() - 1)
}

impl PositionRows<'_> {
    #[inline(always)]
    fn with_days(self, days_left: u32) -> Range<usize> {
        let class = usize::from(self.class_of[days_left as usize]);
        let start = self.first_state + class * self.row_length;
        start..start + self.row_length
    }
}

impl NextRows<'_> {
    /// The row that a move leads to, if it has this `result` and leaves so many days.
    #[inline(always)]
    pub fn after(&self, result: MoveResult, days_left: u32) -> Range<usize> {
        let rows = match result {
            MoveResult::Postponed => self.postponed,
            MoveResult::Failed => self.failed,
            MoveResult::Bought | MoveResult::Taught => self.gained,
        };
        rows.with_days(days_left)
    }
}

impl DayClasses {
    fn new(fewest_sessions: &[Option<usize>], sessions: usize) -> Self {
        let totals: Vec<u32> = totals_of(fewest_sessions, sessions).collect();
        let class_of = (0..fewest_sessions.len() as u32)
            .map(|days| totals.partition_point(|&total| total <= days) as u16 - 1)
            .collect();
        Self { totals, class_of }
    }
}

/// For each number of days up to `most_days`: the fewest sessions of these `lengths` that add up to
/// exactly so many, if any do.
fn fewest_sessions(lengths: &[u32], most_days: usize) -> Vec<Option<usize>> {
    let mut fewest = vec![Some(0)];
    for days in 1..=most_days {
        let before_the_last = lengths
            .iter()
            .filter_map(|&length| fewest[days.checked_sub(length as usize)?])
            .min();
        fewest.push(before_the_last.map(|sessions| sessions + 1));
    }
    fewest
}

/// The days that at most so many `sessions` can add up to, rising.
fn totals_of(fewest_sessions: &[Option<usize>], sessions: usize) -> impl Iterator<Item = u32> {
    (0..)
        .zip(fewest_sessions)
        .filter(move |(_, fewest)| fewest.is_some_and(|fewest| fewest <= sessions))
        .map(|(days, _)| days)
}
