//! Training sessions by the handful.
//!
//! Sessions with the same die total so far are alike, so only their number is kept. Each group
//! gets its next die in one wave, and the faces that roll again form later, smaller groups. Every
//! die of every session is drawn, even where the check is already won.

use super::check::Check;
use crate::dice::stream::Stream;
use crate::engine::histogram::Histogram;
use crate::engine::rounds::Kernel;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct TrainingTally {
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

/// How far a session's roll has come. Of those with one total, the earlier stages sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RollState {
    total: u32,
    /// The teacher has bought a second roll.
    spent: bool,
    /// How many of the roll's first dice have fallen.
    fallen: u32,
    /// The dice that are still to roll again.
    further: u32,
    /// What the bought roll's first dice bring the total to at least, if that still matters.
    floor: u32,
}

/// Sessions that wait for a die, lowest total last. Totals only rise, so a group is whole by the
/// time its turn comes.
#[derive(Default)]
struct Waiting(Vec<(RollState, u64)>);

impl Waiting {
    fn add(&mut self, stage: RollState, sessions: u64) {
        match self.0.binary_search_by(|(group, _)| stage.cmp(group)) {
            Ok(at) => self.0[at].1 += sessions,
            Err(at) => self.0.insert(at, (stage, sessions)),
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
        let (roll, mut endings) = (self.dice.roll(self.teacher), Endings::default());
        waiting.add(
            RollState {
                total: 0,
                spent: false,
                fallen: 0,
                further: 0,
                floor: 0,
            },
            sessions,
        );
        while let Some((stage, sessions)) = waiting.0.pop() {
            let (is_first, can_spend) = (stage.fallen < roll.count, self.spends && !stage.spent);
            let (fallen, further) = (
                stage.fallen + u32::from(is_first),
                stage.further - u32::from(!is_first),
            );
            let may_mishap = is_first && !stage.spent;
            let mishap = if may_mishap && fallen == roll.count {
                roll.mishap.0.unbounded_shr(stage.total) & !1
            } else {
                0
            };
            // Faces are counted apart only where they lead to different things.
            let highest_short = 1_u128 << need.saturating_sub(stage.total + 1).min(127);
            let apart = match fallen < roll.count {
                true if may_mishap && roll.mishap.0.unbounded_shr(stage.total + 1) != 0 => {
                    u128::MAX
                }
                has_more if has_more || further > 0 || can_spend => highest_short - 1,
                _ => 0,
            };
            let singled_out = roll.again.0 | mishap | apart;
            stream.roll(
                roll.sides,
                sessions,
                singled_out | singled_out >> 1 | highest_short,
                |face, count| {
                    let total = (stage.total + face).max(if fallen == roll.count {
                        stage.floor
                    } else {
                        0
                    });
                    let floor = if total < stage.floor { stage.floor } else { 0 };
                    let next = RollState {
                        total,
                        fallen,
                        further: further + u32::from(roll.again.has(face)),
                        floor,
                        ..stage
                    };
                    if mishap >> face & 1 == 1 {
                        endings.failed[0] += count;
                    } else if fallen < roll.count || next.further > 0 {
                        waiting.add(next, count);
                    } else if total >= need {
                        endings.succeeded[usize::from(stage.spent)] += count;
                    } else if can_spend {
                        waiting.add(
                            RollState {
                                spent: true,
                                fallen: 0,
                                floor: total + roll.possibility_minimum,
                                ..next
                            },
                            count,
                        );
                    } else {
                        endings.failed[usize::from(stage.spent)] += count;
                    }
                },
            );
        }
        endings
    }
}

impl Kernel for Check {
    type Tally = TrainingTally;

    fn chunk_trials(&self) -> u64 {
        (1 << 22) / u64::from(self.attempts.min(16))
    }

    fn play(&self, stream: &mut Stream, trials: u64, tally: &mut TrainingTally) {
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

    fn merge(tally: &mut TrainingTally, other: &TrainingTally) {
        tally.successes += other.successes;
        tally.attempts.merge(&other.attempts);
        tally.spent.merge(&other.spent);
    }
}
