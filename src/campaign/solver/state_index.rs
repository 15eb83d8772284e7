//! Every state that a character alone can be in during one downtime, numbered.
//!
//! A *spot* is the skills still missing and the decisions still to come. With the days left and the
//! possibilities in hand it is a state. Days that fit the same sessions count as one, and so do
//! all the sums in hand that pay for everything. A state leads only to lower numbers.

use std::ops::Range;

use crate::campaign::party::{Party, Want};

#[derive(Debug, Clone, Copy)]
pub struct Position {
    pub missing: u16,
    /// The decisions to come: for each missing skill not yet passed, one an attempt and one more.
    pub ahead: usize,
}

pub struct StateIndex {
    attempts: usize,
    /// By the skills missing: how many sums in hand differ.
    hands: Vec<usize>,
    /// By days: the fewest sessions that take exactly so long.
    fewest: Vec<usize>,
    /// By sessions to come: the days that so many or fewer can take, rising.
    spans: Vec<Vec<u32>>,
    /// By the skills missing: the number of their first state.
    starts: Vec<usize>,
    /// By decisions to come: the rows of states that come before them, and the sessions that can still fit.
    aheads: Vec<(usize, usize)>,
    /// By sessions to come, then days: the position of the longest span that fits.
    fitting: Vec<Vec<u16>>,
}

impl StateIndex {
    /// The spots of a member who takes sessions of these `lengths`. The error is how many states
    /// there would be, if that is past the `most` allowed.
    pub fn new(
        party: &Party<'_>,
        member: usize,
        lengths: &[u32],
        most: usize,
    ) -> Result<Self, usize> {
        let (wants, attempts, campaign) = (&party.wants[member], party.attempts(), party.campaign);
        let richest = campaign.party[member].possibilities as usize
            + campaign.award.most() as usize * (party.adventures() - 1);
        let hands =
            (0..=party.all_wants(member)).map(|missing| 1 + richest.min(ample(wants, missing)));
        let fewest = fewest_sessions(lengths, campaign.downtime.most() as usize);
        let most_sessions = fewest
            .iter()
            .copied()
            .filter(|&sessions| sessions <= wants.len() * attempts)
            .max()
            .unwrap_or(0);
        let spans: Vec<usize> = (0..=most_sessions)
            .map(|sessions| fewest.iter().filter(|&&own| own <= sessions).count())
            .collect();
        let mut spots = Self {
            attempts,
            hands: hands.collect(),
            fewest,
            spans: vec![Vec::new(); spans.len()],
            starts: vec![0],
            aheads: Vec::new(),
            fitting: Vec::new(),
        };
        let mut rows = 0;
        for ahead in 0..=wants.len() * (attempts + 1) + 1 {
            let sessions = (ahead - ahead.div_ceil(attempts + 1)).min(most_sessions);
            spots.aheads.push((rows, sessions));
            rows += spans[sessions];
        }
        for missing in 0..=party.all_wants(member) {
            let states = spots.aheads[spots.first(missing).ahead + 1]
                .0
                .saturating_mul(spots.hands(missing));
            spots.starts.push(spots.len().saturating_add(states));
        }
        if spots.len() > most {
            Err(spots.len())
        } else {
            Ok(spots.with_spans())
        }
    }

    fn with_spans(mut self) -> Self {
        let days = 0..self.fewest.len() as u32;
        for (sessions, spans) in self.spans.iter_mut().enumerate() {
            spans.extend(
                days.clone()
                    .filter(|&days| self.fewest[days as usize] <= sessions),
            );
            self.fitting.push(
                days.clone()
                    .map(|days| spans.partition_point(|&span| span <= days) as u16 - 1)
                    .collect(),
            );
        }
        self
    }

    /// How many states there are.
    pub fn len(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    pub fn hands(&self, missing: u16) -> usize {
        self.hands[usize::from(missing)]
    }

    /// The states of one spot with so many `days` left, by the possibilities in hand.
    #[inline(always)]
    pub fn row(&self, spot: Position, days: u32) -> Range<usize> {
        self.rows(spot).with(days)
    }

    #[inline(always)]
    pub fn rows(&self, Position { missing, ahead }: Position) -> Rows<'_> {
        let (hands, (before, sessions)) = (self.hands(missing), self.aheads[ahead]);
        Rows {
            start: self.starts[usize::from(missing)] + before * hands,
            hands,
            fitting: &self.fitting[sessions],
        }
    }

    /// One number of days for each of the spot's rows.
    pub fn days(&self, spot: Position) -> &[u32] {
        &self.spans[self.aheads[spot.ahead].1]
    }

    /// Every spot with a decision to make, after all that it can lead to.
    pub fn in_order(&self) -> impl DoubleEndedIterator<Item = Position> {
        self.sets().flat_map(|missing| {
            (1..=self.first(missing).ahead).map(move |ahead| Position { missing, ahead })
        })
    }

    /// Every set of skills that can be missing.
    pub fn sets(&self) -> std::ops::RangeInclusive<u16> {
        0..=(self.hands.len() - 1) as u16
    }

    /// Where a downtime starts.
    pub fn first(&self, missing: u16) -> Position {
        Position {
            missing,
            ahead: missing.count_ones() as usize * (self.attempts + 1),
        }
    }

    /// Where a character is at the decision about a `want` that has `failed` so often.
    pub fn at(&self, missing: u16, want: usize, failed: usize) -> Position {
        Position {
            missing,
            ahead: self.first(missing >> want).ahead - failed,
        }
    }

    /// The want that a spot decides about, and how often it has failed.
    pub fn decision(&self, Position { missing, ahead }: Position) -> (usize, usize) {
        let from_here = ahead.div_ceil(self.attempts + 1);
        let want = (0..16)
            .rev()
            .find(|want| (missing >> want).count_ones() as usize == from_here);
        (want.unwrap_or(0), from_here * (self.attempts + 1) - ahead)
    }

    /// Where a character is after passing a `want` by, and after gaining it.
    pub fn next(&self, missing: u16, want: usize) -> [Position; 2] {
        let ahead = self.first(missing >> want >> 1).ahead;
        [missing, missing & !(1 << want)].map(|missing| Position { missing, ahead })
    }
}

/// One spot's states, in a row for each number of days.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    start: usize,
    hands: usize,
    fitting: &'a [u16],
}

impl Rows<'_> {
    #[inline(always)]
    pub fn with(self, days: u32) -> Range<usize> {
        let start = self.start + usize::from(self.fitting[days as usize]) * self.hands;
        start..start + self.hands
    }
}

impl Position {
    /// After an uncommitted session has failed.
    pub fn again(self) -> Self {
        Self {
            ahead: self.ahead - 1,
            ..self
        }
    }

    /// Where a downtime ends.
    pub fn last(missing: u16) -> Self {
        Self { missing, ahead: 0 }
    }
}

/// The wants whose bits are set.
pub fn among(wants: &[Want], missing: u16) -> impl Iterator<Item = &Want> {
    wants
        .iter()
        .enumerate()
        .filter(move |(want, _)| missing >> want & 1 == 1)
        .map(|(_, want)| want)
}

/// With this much in hand, money settles nothing.
fn ample(wants: &[Want], missing: u16) -> usize {
    among(wants, missing)
        .map(|want| want.price.dearest() as usize)
        .sum()
}

fn fewest_sessions(lengths: &[u32], days: usize) -> Vec<usize> {
    let mut fewest = vec![0_usize];
    for days in 1..=days {
        let before = lengths
            .iter()
            .filter_map(|&length| Some(fewest[days.checked_sub(length as usize)?]));
        fewest.push(
            before
                .min()
                .map_or(usize::MAX, |before| before.saturating_add(1)),
        );
    }
    fewest
}
