//! Training sessions by the handful.
//!
//! Sessions with the same die total so far are alike, so only their number is kept. Each group
//! gets its next die in one wave, and the faces that roll again form later, smaller groups. Every
//! die of every session is drawn, even where the check is already won.

use super::check::Check;
use crate::dice::stream::Stream;
use crate::engine::histogram::Histogram;
use crate::engine::rounds::Kernel;
use crate::rules::faces::Faces;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tally {
    pub successes: u64,
    /// Trials by the attempts made.
    pub attempts: Histogram,
    /// Trials by the possibilities that the teacher spent.
    pub spent: Histogram,
}

/// How a group's sessions ended, each by whether a possibility was spent.
#[derive(Default)]
struct Endings {
    succeeded: [u64; 2],
    failed: [u64; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Next {
    FirstDie,
    RollAgain,
    PossibilityDie,
    RollAgainAfterSpending,
}

/// Sessions that wait for a die, lowest total last. Totals only rise, so a group is whole by the
/// time its turn comes.
#[derive(Default)]
struct Waiting(Vec<((u32, Next), u64)>);

impl Waiting {
    fn add(&mut self, total: u32, next: Next, sessions: u64) {
        match self.0.binary_search_by(|(group, _)| (total, next).cmp(group)) {
            Ok(at) => self.0[at].1 += sessions,
            Err(at) => self.0.insert(at, ((total, next), sessions)),
        }
    }
}

impl Check {
    fn sessions(
        &self,
        stream: &mut Stream,
        waiting: &mut Waiting,
        sessions: u64,
        need: u32,
    ) -> Endings {
        let again = self.dice.roll_again[self.teacher as usize];
        let mut endings = Endings::default();
        waiting.add(0, Next::FirstDie, sessions);
        while let Some(((total, next), sessions)) = waiting.0.pop() {
            let spent = next >= Next::PossibilityDie;
            let can_spend = self.spends && !spent;
            let mishap = if next == Next::FirstDie { self.dice.mishap } else { Faces::default() };
            let least =
                if next == Next::PossibilityDie { self.dice.possibility_minimum as u32 } else { 0 };

            // Faces are counted apart only where they lead to different things.
            let highest_short = 1_u128 << need.saturating_sub(total + 1).min(127);
            let singled_out = again.0 | mishap.0 | if can_spend { highest_short - 1 } else { 0 };
            let ends = singled_out | singled_out >> 1 | highest_short;
            stream.roll(self.dice.sides as u32, sessions, ends, |face, count| {
                let total = total + face.max(least);
                if mishap.has(face) {
                    endings.failed[0] += count;
                } else if again.has(face) {
                    waiting.add(
                        total,
                        if spent { Next::RollAgainAfterSpending } else { Next::RollAgain },
                        count,
                    );
                } else if total >= need {
                    endings.succeeded[usize::from(spent)] += count;
                } else if can_spend {
                    waiting.add(total, Next::PossibilityDie, count);
                } else {
                    endings.failed[usize::from(spent)] += count;
                }
            });
        }
        endings
    }
}

impl Kernel for Check {
    type Tally = Tally;

    fn chunk_trials(&self) -> u64 {
        (1 << 22) / u64::from(self.attempts.min(16))
    }

    fn play(&self, stream: &mut Stream, trials: u64, tally: &mut Tally) {
        let mut waiting = Waiting::default();
        // Students who have yet to succeed, by the possibilities that their teacher has spent.
        let mut trying = vec![0; self.attempts as usize + 1];
        trying[0] = trials;
        let (mut left, mut fewest, mut most) = (trials, 0, 0);
        for attempt in 1..=self.attempts {
            let need = self.need(self.difficulty(attempt));
            for spent in (fewest..=most).rev() {
                let Endings { succeeded, failed } =
                    self.sessions(stream, &mut waiting, trying[spent], need);
                trying[spent] = failed[0];
                trying[spent + 1] += failed[1];
                for (more, successes) in succeeded.into_iter().enumerate() {
                    tally.spent.add(spent + more, successes);
                    tally.attempts.add(attempt as usize, successes);
                    tally.successes += successes;
                    left -= successes;
                }
            }
            if left == 0 {
                return;
            }
            most += usize::from(trying[most + 1] > 0);
            fewest += usize::from(trying[fewest] == 0);
        }
        tally.attempts.add(self.attempts as usize, left);
        (fewest..=most).for_each(|spent| tally.spent.add(spent, trying[spent]));
    }

    fn merge(tally: &mut Tally, other: &Tally) {
        tally.successes += other.successes;
        tally.attempts.merge(&other.attempts);
        tally.spent.merge(&other.spent);
    }
}
