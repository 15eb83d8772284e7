//! A routine solved exactly, by carrying the chance of standing on each step forward roll by roll.
//!
//! Until the skill is known, the two ways are independent. So each has a row of chances of its own,
//! as if the other were not there, and a learner is still learning with the product of the chances
//! that neither has finished. Whatever one way finishes, times the chance that the other has not,
//! moves to a third row: that of the levels of the known skill. Whatever leaves that row has reached
//! the goal.
//!
//! The mean of a count is the sum, over all rolls, of the chance that the roll is made. The sums go on
//! until next to nobody is left, which the check for a stuck learner guarantees. Only positive numbers
//! are multiplied and added into the chance of having finished, so a very small one keeps its precision.

use std::ops::Range;

use super::steps::{Learning, RoutineSteps, Way};
use crate::engine::heartbeat::Heartbeat;
use crate::engine::tolerance;

/// Once so few have yet to finish, the rest changes no figure.
const FINISHED: f64 = 1e-17;
/// Arithmetic on smaller numbers is slow, and they count as 0.
const NEGLIGIBLE: f64 = 1e-305;

/// A routine's exact figures.
#[derive(Debug, Clone, Default)]
pub struct Solution {
    pub weeks: f64,
    pub hours: f64,
    pub uses: f64,
    pub by_use_rate: f64,
    /// The chances of reaching the goal in at most 0, 1, 2... weeks. Past their end, the last holds.
    pub cumulative: Vec<f64>,
}

/// What one kind of roll does on each step of a row.
struct Roll {
    up: Vec<f64>,
    stay: Vec<f64>,
    /// The steps that a success goes up by.
    gain: usize,
    /// From the first step on which it has a chance, to the last.
    steps: Range<usize>,
}

impl Roll {
    fn new(faces: &[u32], sides: u32, gain: usize) -> Self {
        let chance = |faces: u32| f64::from(faces) / f64::from(sides);
        let first = faces.iter().position(|&faces| faces > 0).unwrap_or(0);
        let last = faces.iter().rposition(|&faces| faces > 0);
        Self {
            up: faces.iter().map(|&faces| chance(faces)).collect(),
            stay: faces.iter().map(|&faces| chance(sides - faces)).collect(),
            gain,
            steps: first..last.map_or(0, |last| last + 1),
        }
    }
}

/// The chance of standing on each step of one row.
struct Row {
    standing: Vec<f64>,
    /// Nobody stands outside these steps.
    occupied: Range<usize>,
    /// Working space: who moves up from each step.
    moving: Vec<f64>,
}

impl Row {
    fn empty(steps: usize) -> Self {
        Self {
            standing: vec![0.0; steps],
            occupied: 0..0,
            moving: vec![0.0; steps],
        }
    }

    /// Puts a `chance` on the first step. Returns it as finished if the row has no steps.
    fn enter(&mut self, chance: f64) -> f64 {
        if self.standing.is_empty() {
            return chance;
        }
        if chance > 0.0 {
            self.standing[0] += chance;
            self.occupied = 0..self.occupied.end.max(1);
        }
        0.0
    }

    fn total(&self) -> f64 {
        self.standing[self.occupied.clone()].iter().sum()
    }

    /// The occupied steps on which the `roll` has a chance.
    fn steps_for(&self, roll: &Roll) -> Range<usize> {
        let start = self.occupied.start.max(roll.steps.start);
        start..self.occupied.end.min(roll.steps.end).max(start)
    }

    /// The chance of standing where the `roll` has a chance. Those steps have no gaps between them.
    fn able_to(&self, roll: &Roll) -> f64 {
        self.standing[self.steps_for(roll)].iter().sum()
    }

    /// Everybody rolls once. Returns the chance of leaving the row by it.
    fn roll(&mut self, roll: &Roll, heartbeat: &mut Heartbeat<'_>) -> f64 {
        let steps = self.steps_for(roll);
        heartbeat.count(1 + steps.len());
        if steps.is_empty() {
            return 0.0;
        }
        let moving = &mut self.moving[steps.clone()];
        let chances = roll.up[steps.clone()].iter().zip(&roll.stay[steps.clone()]);
        let standing = self.standing[steps.clone()].iter_mut();
        for ((standing, moving), (up, stay)) in standing.zip(&mut *moving).zip(chances) {
            let before = if *standing < NEGLIGIBLE {
                0.0
            } else {
                *standing
            };
            *moving = before * up;
            *standing = before * stay;
        }

        let row_end = self.standing.len();
        let landing = (steps.start + roll.gain).min(row_end)..(steps.end + roll.gain).min(row_end);
        let (staying_in_row, leaving) = moving.split_at(landing.len());
        for (standing, moving) in self.standing[landing.clone()]
            .iter_mut()
            .zip(staying_in_row)
        {
            *standing += moving;
        }
        self.occupied.end = self.occupied.end.max(landing.end);
        while !self.occupied.is_empty() && self.standing[self.occupied.start] == 0.0 {
            self.occupied.start += 1;
        }
        leaving.iter().sum()
    }
}

/// One way of learning, as if the other were not there.
struct WayRow {
    row: Row,
    roll: Roll,
    /// The chance that it has not made the skill known.
    unfinished: f64,
}

impl WayRow {
    fn new(way: &Way, sides: u32) -> Self {
        let mut faces = way.faces.clone();
        if !way.finishes {
            // The step on which it is stuck.
            faces.push(0);
        }
        let mut row = Row::empty(faces.len());
        row.enter(1.0);
        Self {
            row,
            roll: Roll::new(&faces, sides, 1),
            unfinished: 1.0,
        }
    }

    /// Returns the chance that this roll makes the skill known.
    fn roll(&mut self, heartbeat: &mut Heartbeat<'_>) -> f64 {
        let finished = self.row.roll(&self.roll, heartbeat);
        if finished > 0.0 {
            self.unfinished = self.row.total();
        }
        finished
    }
}

/// The learners who do not know the skill yet.
struct LearningRows {
    by_use: WayRow,
    by_lessons: WayRow,
    is_usable: bool,
}

impl LearningRows {
    fn new(learning: &Learning, sides: u32) -> Self {
        Self {
            by_use: WayRow::new(&learning.by_use, sides),
            by_lessons: WayRow::new(&learning.by_lessons, sides),
            is_usable: learning.is_usable,
        }
    }

    fn total(&self) -> f64 {
        self.by_use.unfinished * self.by_lessons.unfinished
    }
}

struct Solver<'a> {
    /// None once the skill is surely known.
    learning: Option<LearningRows>,
    known: Row,
    known_hour: Roll,
    known_use: Roll,
    /// The chance of having reached the goal.
    finished: f64,
    /// With the sums so far.
    solution: Solution,
    heartbeat: Heartbeat<'a>,
}

impl Solver<'_> {
    fn take_hours(&mut self, hours: u32) {
        let mut taken = 0.0;
        for _ in 0..hours {
            // The known come first, so that nobody gains twice from one roll.
            taken += self.known.able_to(&self.known_hour);
            self.finished += self.known.roll(&self.known_hour, &mut self.heartbeat);
            if let Some(learning) = &mut self.learning {
                let lessons = &mut learning.by_lessons;
                let not_by_use = learning.by_use.unfinished;
                taken += not_by_use * lessons.row.able_to(&lessons.roll);
                let now_known = not_by_use * lessons.roll(&mut self.heartbeat);
                self.finished += self.known.enter(now_known);
            }
        }
        self.solution.hours += taken;
    }

    fn make_uses(&mut self, uses: u32) {
        let mut made = 0.0;
        // Kept by subtraction, since most of the row may have no chance to move.
        let mut improving = self.known.total();
        for _ in 0..uses {
            made += improving;
            let mut finished = self.known.roll(&self.known_use, &mut self.heartbeat);
            if let Some(learning) = &mut self.learning
                && learning.is_usable
            {
                made += learning.total();
                let not_by_lessons = learning.by_lessons.unfinished;
                let now_known = not_by_lessons * learning.by_use.roll(&mut self.heartbeat);
                self.solution.by_use_rate += now_known;
                improving += now_known;
                finished += self.known.enter(now_known);
            }
            improving = (improving - finished).max(0.0);
            self.finished += finished;
        }
        self.solution.uses += made;
    }

    /// The chance of not having reached the goal.
    fn unfinished(&mut self) -> f64 {
        self.learning
            .take_if(|learning| learning.total() < NEGLIGIBLE);
        self.learning.as_ref().map_or(0.0, LearningRows::total) + self.known.total()
    }
}

impl Solution {
    /// The `steps` must lead to the goal. The `progress` hears only that work goes on.
    pub fn of(steps: &RoutineSteps, progress: &(dyn Fn(u64) + Sync)) -> Self {
        let by_hour: Vec<u32> = steps.improving.iter().map(|faces| faces.by_hour).collect();
        let by_use: Vec<u32> = steps.improving.iter().map(|faces| faces.by_use).collect();
        let learning = steps.learning.as_ref();
        let mut solver = Solver {
            learning: learning.map(|learning| LearningRows::new(learning, steps.sides)),
            known: Row::empty(steps.improving.len()),
            known_hour: Roll::new(&by_hour, steps.sides, steps.points),
            known_use: Roll::new(&by_use, steps.sides, 1),
            finished: 0.0,
            solution: Self::default(),
            heartbeat: Heartbeat::start(progress),
        };
        if learning.is_none() {
            solver.known.enter(1.0);
        }

        let mut cumulative = vec![0.0];
        let mut unfinished = 1.0;
        while unfinished > FINISHED {
            solver.solution.weeks += unfinished;
            solver.take_hours(steps.week.hours);
            solver.make_uses(steps.week.uses);
            unfinished = solver.unfinished();
            // Whichever of the two chances is smaller is known more precisely.
            cumulative.push(if unfinished == 0.0 && steps.has_sure_way() {
                1.0
            } else if unfinished < 0.5 {
                tolerance::short_of_certain(1.0 - unfinished)
            } else {
                solver.finished
            });
        }
        let by_luck = tolerance::short_of_certain(solver.solution.by_use_rate);
        Self {
            by_use_rate: steps.fixed_by_use_rate().unwrap_or(by_luck),
            cumulative,
            ..solver.solution
        }
    }

    /// The chance of reaching the goal in at most so many `weeks`.
    pub fn chance_within(&self, weeks: usize) -> f64 {
        self.cumulative[weeks.min(self.cumulative.len() - 1)]
    }

    /// The fewest weeks within which this `share` of the learners reach the goal.
    pub fn weeks_for(&self, share: f64) -> usize {
        self.cumulative
            .partition_point(|&chance| tolerance::less(chance, share))
    }
}
