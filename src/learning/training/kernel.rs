//! Training sessions by the handful.
//!
//! Two sessions whose rolls have come equally far are alike: the same dice would end them the same
//! way. So no session is followed by itself. Only the number in each [`RollState`] is kept, and
//! such a group gets its next die as one handful. The faces end some of its sessions, and send the
//! rest on to other groups. Every die raises the total, so taking the groups from the lowest total
//! up means that each is complete when its turn comes.
//!
//! This is as fair as rolling one session at a time, since each session still gets each of its own
//! dice, even where the check is already won. Nothing comes from the solver, so the two can check
//! each other. The rules played are those of [`Roll::throw`].

use super::check::Check;
use crate::dice::stream::Stream;
use crate::engine::histogram::Histogram;
use crate::engine::rounds::Kernel;
use crate::rules::faces::Faces;
use crate::rules::reach::Roll;

/// How some trials came out.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TrainingTally {
    pub successes: u64,
    /// Trials by the attempts made.
    pub attempts: Histogram,
    /// The trials that ended in an outstanding success, by the attempts made.
    pub outstanding: Histogram,
    /// Trials by the possibilities that the teacher spent.
    pub spent: Histogram,
}

/// How far a session's roll has come. The order of the fields is the order in which groups are
/// rolled, so changing it changes the figures that a seed gives.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct RollState {
    /// The die total so far.
    total: u32,
    /// The teacher has spent a possibility, so this is the bought roll.
    spent: bool,
    /// How many of the roll's starting dice have fallen.
    starting_dice: u32,
    /// The dice still owed for faces that roll again.
    further_dice: u32,
    /// The least that the total will be once a bought roll's starting dice have fallen. It is 0 as
    /// soon as the total has reached it, so that groups which no longer differ are merged.
    least_total: u32,
}

/// Sessions in one state, which wait for their next die.
struct Group {
    state: RollState,
    sessions: u64,
}

/// The groups that wait, sorted with the lowest state last.
#[derive(Default)]
struct Queue(Vec<Group>);

impl Queue {
    fn add(&mut self, state: RollState, sessions: u64) {
        match self.0.binary_search_by(|group| state.cmp(&group.state)) {
            Ok(at) => self.0[at].sessions += sessions,
            Err(at) => self.0.insert(at, Group { state, sessions }),
        }
    }

    fn take_lowest(&mut self) -> Option<Group> {
        self.0.pop()
    }
}

/// The die totals that decide how a session ends.
#[derive(Clone, Copy)]
struct Needs {
    success: u32,
    /// `None` if an outstanding success earns nothing.
    outstanding: Option<u32>,
}

/// The die that one group is about to roll.
struct NextDie<'a> {
    roll: &'a Roll,
    needs: Needs,
    /// The group's state with this die counted as fallen, but its face not yet added.
    state: RollState,
    /// The teacher will spend a possibility if the roll falls short.
    can_spend: bool,
    /// It is a starting die of the first roll, and those alone can be a mishap.
    counts_for_mishap: bool,
    /// The faces on which it completes a mishap.
    mishap_faces: Faces,
}

/// Where a face leaves a session.
enum AfterDie {
    Succeeded { is_outstanding: bool },
    Failed,
    Waits(RollState),
}

impl<'a> NextDie<'a> {
    #[inline(always)]
    fn of(mut state: RollState, roll: &'a Roll, needs: Needs, spends: bool) -> Self {
        let is_starting_die = state.starting_dice < roll.count;
        if is_starting_die {
            state.starting_dice += 1;
        } else {
            state.further_dice -= 1;
        }
        let counts_for_mishap = is_starting_die && !state.spent;
        let mut mishap_faces = Faces::default();
        if counts_for_mishap && state.starting_dice == roll.count {
            // Take the total so far off each mishap's sum. No die has a face 0.
            mishap_faces = Faces(roll.mishap.0.unbounded_shr(state.total) & !1);
        }
        Self {
            roll,
            needs,
            state,
            can_spend: spends && !state.spent,
            counts_for_mishap,
            mishap_faces,
        }
    }

    #[inline(always)]
    fn has_starting_dice_after(&self) -> bool {
        self.state.starting_dice < self.roll.count
    }

    /// The bit of the highest face that leaves the total short of `need`.
    #[inline(always)]
    fn end_of_faces_short_of(&self, need: u32) -> u128 {
        1 << need.saturating_sub(self.state.total + 1).min(127)
    }

    /// The faces that end a run of faces which all lead to the same thing, a bit for each.
    /// [`Stream::roll`] counts each run as one, which is far quicker than counting every face.
    #[inline(always)]
    fn run_ends(&self) -> u128 {
        let end_of_short_faces = self.end_of_faces_short_of(self.needs.success);
        let end_of_plain_faces = match self.needs.outstanding {
            Some(need) => self.end_of_faces_short_of(need),
            None => end_of_short_faces,
        };
        let mishap_lies_ahead = self.has_starting_dice_after()
            && self.counts_for_mishap
            && self.roll.mishap.0.unbounded_shr(self.state.total + 1) != 0;
        let roll_goes_on = self.has_starting_dice_after() || self.state.further_dice > 0;
        // The faces after which it matters just what the total is.
        let exact_total_matters = if mishap_lies_ahead {
            u128::MAX
        } else if roll_goes_on {
            end_of_plain_faces - 1
        } else if self.can_spend {
            end_of_short_faces - 1
        } else {
            0
        };
        // A face is a run by itself if a run ends on it, and another on the face below.
        let counted_alone = self.roll.again.0 | self.mishap_faces.0 | exact_total_matters;
        counted_alone | counted_alone >> 1 | end_of_short_faces | end_of_plain_faces
    }

    #[inline(always)]
    fn after(&self, face: u32) -> AfterDie {
        if self.mishap_faces.has(face) {
            return AfterDie::Failed;
        }
        let mut next = self.state;
        next.total += face;
        next.further_dice += u32::from(self.roll.again.has(face));
        if !self.has_starting_dice_after() {
            next.total = next.total.max(next.least_total);
        }
        if next.total >= next.least_total {
            next.least_total = 0;
        }

        if self.has_starting_dice_after() || next.further_dice > 0 {
            AfterDie::Waits(next)
        } else if next.total >= self.needs.success {
            let is_outstanding = self
                .needs
                .outstanding
                .is_some_and(|need| next.total >= need);
            AfterDie::Succeeded { is_outstanding }
        } else if self.can_spend {
            next.spent = true;
            next.starting_dice = 0;
            next.least_total = next.total + self.roll.possibility_minimum;
            AfterDie::Waits(next)
        } else {
            AfterDie::Failed
        }
    }
}

/// How many sessions ended each way.
#[derive(Default)]
struct Ended {
    succeeded: u64,
    /// These are among those that succeeded.
    outstanding: u64,
    failed: u64,
}

/// How one attempt ended for a number of students.
#[derive(Default)]
struct Endings {
    without_possibility: Ended,
    with_possibility: Ended,
}

impl Check {
    /// Plays so many `sessions`, each with these `needs`. The `queue` starts and ends empty, and
    /// is handed in only to keep its memory.
    fn play_sessions(
        &self,
        stream: &mut Stream,
        queue: &mut Queue,
        sessions: u64,
        needs: Needs,
    ) -> Endings {
        let roll = self.dice.roll(self.teacher);
        let mut endings = Endings::default();
        queue.add(RollState::default(), sessions);
        while let Some(group) = queue.take_lowest() {
            let die = NextDie::of(group.state, &roll, needs, self.spends);
            let ended = if group.state.spent {
                &mut endings.with_possibility
            } else {
                &mut endings.without_possibility
            };
            let count_run = |last_face, sessions| match die.after(last_face) {
                AfterDie::Succeeded { is_outstanding } => {
                    ended.succeeded += sessions;
                    if is_outstanding {
                        ended.outstanding += sessions;
                    }
                }
                AfterDie::Failed => ended.failed += sessions,
                AfterDie::Waits(state) => queue.add(state, sessions),
            };
            stream.roll(roll.sides, group.sessions, die.run_ends(), count_run);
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
        let mut queue = Queue::default();
        // Students who have yet to succeed, by the possibilities that their teacher has spent.
        let mut trying = vec![0; self.attempts as usize + 1];
        trying[0] = trials;
        let mut still_trying = trials;
        // Outside these bounds, `trying` holds nobody.
        let mut least_spent = 0;
        let mut most_spent = 0;
        for attempt in 1..=self.attempts {
            let difficulty = self.difficulty(attempt);
            let needs = Needs {
                success: self.need(difficulty),
                outstanding: self.outstanding_need(difficulty),
            };
            // From the top down, so that students who move up do not make this attempt twice.
            for spent in (least_spent..=most_spent).rev() {
                let Endings {
                    without_possibility,
                    with_possibility,
                } = self.play_sessions(stream, &mut queue, trying[spent], needs);
                trying[spent] = without_possibility.failed;
                trying[spent + 1] += with_possibility.failed;
                tally.spent.add(spent, without_possibility.succeeded);
                tally.spent.add(spent + 1, with_possibility.succeeded);
                let successes = without_possibility.succeeded + with_possibility.succeeded;
                tally.attempts.add(attempt as usize, successes);
                tally.successes += successes;
                still_trying -= successes;
                let outstanding = without_possibility.outstanding + with_possibility.outstanding;
                if outstanding > 0 {
                    tally.outstanding.add(attempt as usize, outstanding);
                }
            }
            if still_trying == 0 {
                return;
            }
            most_spent += usize::from(trying[most_spent + 1] > 0);
            least_spent += usize::from(trying[least_spent] == 0);
        }
        tally.attempts.add(self.attempts as usize, still_trying);
        for (spent, &failures) in (least_spent..).zip(&trying[least_spent..=most_spent]) {
            tally.spent.add(spent, failures);
        }
    }

    fn merge(tally: &mut TrainingTally, other: &TrainingTally) {
        tally.successes += other.successes;
        tally.attempts.merge(&other.attempts);
        tally.outstanding.merge(&other.outstanding);
        tally.spent.merge(&other.spent);
    }
}
