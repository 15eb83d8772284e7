//! Learners in a routine, each drawn as the waits for the rolls that change something.
//!
//! Until the skill is known, the two ways are independent. So the whole chunk first takes its lessons
//! as one class, which gives how many students need each number of hours. Each student then gets
//! waits of their own for their exact rolls, and whichever way ends first has made the skill known.
//!
//! From then on, a learner on each level draws the wait for a successful hour and the wait for an exact
//! roll, and moves on at the earlier. Dropping the other is fair, since dice have no memory: the rolls
//! that it stood for beyond that moment are simply not made.

use fearless_simd::dispatch;

use super::learners::{Learners, Race};
use super::steps::{Learning, LevelFaces, RoutineSteps};
use crate::dice::stream::Stream;
use crate::dice::wait::{BLOCK, Scratch, Wait};
use crate::engine::histogram::Histogram;
use crate::engine::sums::CountSums;
use crate::learning::lessons::kernel::play_class;

/// How some learners fared.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct RoutineTally {
    /// Learners by the week in which they reached the goal.
    pub weeks: Histogram,
    pub hours: CountSums,
    pub uses: CountSums,
    /// How many came to know the skill by use.
    pub by_use: u64,
}

impl RoutineTally {
    pub fn merge(&mut self, other: &Self) {
        self.weeks.merge(&other.weeks);
        self.hours.merge(other.hours);
        self.uses.merge(other.uses);
        self.by_use += other.by_use;
    }

    /// Counts the first so many of the `finished`.
    fn add(&mut self, finished: &Learners, count: usize) {
        for &week in &finished.week[..count] {
            self.weeks.add(week as usize, 1);
        }
        self.hours.add(finished.hours[..count].iter().copied());
        self.uses.add(finished.uses[..count].iter().copied());
    }
}

/// Plays the learners of one chunk, a block at a time.
struct Player<'a> {
    steps: &'a RoutineSteps,
    stream: &'a mut Stream,
    scratch: Scratch,
    tally: &'a mut RoutineTally,
}

impl RoutineSteps {
    /// Fewer where each learner has many steps to take, so that a chunk is soon over.
    pub fn chunk_trials(&self) -> u64 {
        (1 << 19) / (1 + self.improving.len() as u64 / 8)
    }

    pub fn play(&self, stream: &mut Stream, trials: u64, tally: &mut RoutineTally) {
        let mut class = Histogram::default();
        match &self.learning {
            Some(learning) if !learning.by_lessons.faces.is_empty() => {
                play_class(
                    self.sides,
                    &learning.by_lessons.faces,
                    stream,
                    trials,
                    &mut class,
                );
            }
            _ => class.add(0, trials),
        }
        let mut player = Player {
            steps: self,
            stream,
            scratch: Scratch::new(),
            tally,
        };

        // For each student of a block, the hours until their lessons finish or are stuck.
        let mut block = Vec::with_capacity(BLOCK);
        for (hours, &students) in class.counts().iter().enumerate() {
            let mut left = students as usize;
            while left > 0 {
                let joining = left.min(BLOCK - block.len());
                block.resize(block.len() + joining, hours as u32);
                left -= joining;
                if block.len() == BLOCK {
                    player.play_block(&block);
                    block.clear();
                }
            }
        }
        player.play_block(&block);
    }
}

impl Player<'_> {
    fn play_block(&mut self, lesson_hours: &[u32]) {
        let count = lesson_hours.len();
        let mut learners = Learners::AT_THE_START;
        if let Some(learning) = &self.steps.learning {
            self.learn(&mut learners, learning, lesson_hours);
        }
        for (gained, &faces) in (0..).zip(&self.steps.improving) {
            if learners.gained[..count].contains(&gained) {
                self.improve(&mut learners, count, gained, faces);
            }
        }
        self.tally.add(&learners, count);
    }

    /// For each of so many `learners`, the rolls that it takes to make these steps, one after another.
    /// A step is given as the faces that take it.
    fn rolls_for(&mut self, steps: &[u32], learners: usize) -> [i32; BLOCK] {
        // Each step has its misses, and one roll that succeeds.
        let mut rolls = [steps.len() as i32; BLOCK];
        for &faces in steps.iter().filter(|&&faces| faces > 0) {
            let wait = Wait::of(faces, self.steps.sides);
            wait.add_to(&mut rolls[..learners], self.stream, &mut self.scratch);
        }
        rolls
    }

    /// Takes each student to the moment when the skill is known.
    fn learn(&mut self, learners: &mut Learners, learning: &Learning, lesson_hours: &[u32]) {
        let uses_needed = self.rolls_for(&learning.by_use.faces, lesson_hours.len());
        let race = Race {
            week: self.steps.week,
            has_hours: learning.by_lessons.finishes,
            has_uses: learning.by_use.finishes,
        };
        let by_use = dispatch!(self.stream.level(), _ => {
            learners.learn(race, learning.is_usable, lesson_hours, &uses_needed)
        });
        self.tally.by_use += u64::from(by_use);
    }

    /// Of the first `count` learners, takes those who have `gained` so many levels to their next.
    fn improve(&mut self, learners: &mut Learners, count: usize, gained: u32, faces: LevelFaces) {
        let hours_needed = self.rolls_for(&[faces.by_hour], count);
        let uses_needed = self.rolls_for(&[faces.by_use], count);
        let race = Race {
            week: self.steps.week,
            has_hours: faces.by_hour > 0,
            has_uses: faces.by_use > 0,
        };
        let points = self.steps.points as u32;
        dispatch!(self.stream.level(), _ => {
            learners.improve(race, gained, points, &hours_needed[..count], &uses_needed)
        });
    }
}
