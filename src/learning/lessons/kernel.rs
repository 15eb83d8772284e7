//! A whole class, hour by hour. Students at one level are alike, so each level rolls its dice as
//! one handful; every student still gets a die for every hour.

use super::course::Course;
use crate::dice::stream::Stream;
use crate::engine::histogram::Histogram;
use crate::engine::rounds::Kernel;

impl Kernel for Course {
    /// Students by the hours they needed.
    type Tally = Histogram;

    fn chunk_trials(&self) -> u64 {
        1 << 19
    }

    fn play(&self, stream: &mut Stream, trials: u64, hours: &mut Histogram) {
        let steps = self.climb.steps.faces.len();
        let mut students = vec![0; steps + 1];
        students[0] = trials;
        let (mut hour, mut lowest) = (0, 0);
        while lowest < steps {
            hour += 1;
            // From the top down, so that nobody gains twice in an hour.
            for step in (lowest..steps.min(hour)).rev() {
                let gained = stream.count_lowest_faces(
                    self.climb.steps.sides,
                    self.climb.steps.faces[step],
                    students[step],
                );
                students[step] -= gained;
                students[step + 1] += gained;
            }
            hours.add(hour, std::mem::take(&mut students[steps]));
            lowest += usize::from(students[lowest] == 0);
        }
    }

    fn merge(hours: &mut Histogram, other: &Histogram) {
        hours.merge(other);
    }
}
