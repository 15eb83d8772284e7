//! A whole class, hour by hour.
//!
//! Students who have made the same number of gains are alike, so only their number is kept. Each
//! hour, each such group rolls its dice as one handful, and those who succeed move up to the next.
//! Every student still gets a die of their own for every hour, so this is as fair as playing them
//! one at a time.

use super::course::Course;
use crate::dice::stream::Stream;
use crate::engine::histogram::Histogram;
use crate::engine::rounds::Kernel;
use crate::learning::climb::ClimbSteps;

impl Kernel for Course {
    /// Students by the hours they needed.
    type Tally = Histogram;

    fn chunk_trials(&self) -> u64 {
        1 << 19
    }

    fn play(&self, stream: &mut Stream, trials: u64, hours: &mut Histogram) {
        let ClimbSteps { sides, faces, .. } = &self.climb.steps;
        play_class(*sides, faces, stream, trials, hours);
    }

    fn merge(hours: &mut Histogram, other: &Histogram) {
        hours.merge(other);
    }
}

/// Counts so many students by the `hours` that they need for every step, of which `faces` says how
/// many of the die's take each.
pub fn play_class(
    sides: u32,
    faces: &[u32],
    stream: &mut Stream,
    trials: u64,
    hours: &mut Histogram,
) {
    let steps = faces.len();
    // Students by the gains that they have made.
    let mut students = vec![0; steps + 1];
    students[0] = trials;
    // Nobody is left on the steps under this one.
    let mut lowest = 0;
    let mut hour = 0;
    while lowest < steps {
        hour += 1;
        // From the top down, so that nobody gains twice in an hour.
        for step in (lowest..steps.min(hour)).rev() {
            let gained = stream.count_lowest_faces(sides, faces[step], students[step]);
            students[step] -= gained;
            students[step + 1] += gained;
        }
        let finished = std::mem::take(&mut students[steps]);
        hours.add(hour, finished);
        lowest += usize::from(students[lowest] == 0);
    }
}
