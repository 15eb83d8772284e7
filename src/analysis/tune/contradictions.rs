//! Two targets that no rules can meet together, found without a search.
//!
//! "At least 61%" and "at most 60%" of the same value contradict each other. The search would be
//! slow to prove it, because it bounds each target by itself, and each can be met. Two targets are
//! about the same value if they measure the same figure over the same groups of setups with the same
//! weights, however their filters are written.

use super::groups::Groups;
use super::value_range::ValueRange;
use crate::analysis::readings::MeasureId;
use crate::scenario::Scenario;
use crate::scenario::target::Target;

/// Two targets, by their positions, whose bounds on the same value leave no room between them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contradiction {
    pub earlier: usize,
    pub later: usize,
}

impl Contradiction {
    pub fn is_among(self, targets: &[usize]) -> bool {
        targets.contains(&self.earlier) && targets.contains(&self.later)
    }
}

/// Which targets are about the same value, as far as the setups read so far show.
pub struct SameValues {
    /// By target: the first target that is about the same value, which may be itself.
    first_alike: Vec<usize>,
}

impl SameValues {
    /// Before any setup is read, targets are alike if they measure the same figure.
    pub fn new(scenario: &Scenario) -> Self {
        let targets = &scenario.targets;
        let are_alike = |a: usize, b: usize| measure_the_same_figure(&targets[a], &targets[b]);
        Self::sorted_by(targets.len(), are_alike)
    }

    /// Tells apart the targets that differ in this portion of groups.
    pub fn refine(&mut self, groups: &Groups) {
        let are_alike = |a: usize, b: usize| {
            self.first_alike[a] == self.first_alike[b]
                && groups[MeasureId::main(a)] == groups[MeasureId::main(b)]
        };
        *self = Self::sorted_by(self.first_alike.len(), are_alike);
    }

    fn sorted_by(targets: usize, are_alike: impl Fn(usize, usize) -> bool) -> Self {
        let first_alike = |target: usize| {
            let earlier = (0..target).find(|&earlier| are_alike(earlier, target));
            earlier.unwrap_or(target)
        };
        Self {
            first_alike: (0..targets).map(first_alike).collect(),
        }
    }

    /// The first contradiction, once every setup has been read.
    pub fn contradiction(&self, scenario: &Scenario) -> Option<Contradiction> {
        let wanted = |target: usize| ValueRange::meeting(&scenario.targets[target]);
        for later in 0..scenario.targets.len() {
            for earlier in 0..later {
                if self.first_alike[earlier] == self.first_alike[later]
                    && !wanted(earlier).overlaps(wanted(later))
                {
                    return Some(Contradiction { earlier, later });
                }
            }
        }
        None
    }
}

fn measure_the_same_figure(a: &Target, b: &Target) -> bool {
    // A ratio, or a filter on the difficulty, makes the value depend on more than the groups. A
    // campaign has no groups.
    let is_plain = |target: &Target| {
        target.against.is_none()
            && target.measure.difficulties.is_none()
            && !target.is_about_campaign()
    };
    is_plain(a)
        && is_plain(b)
        && a.measure.figure == b.measure.figure
        && a.measure.past == b.measure.past
        && a.measure.plan == b.measure.plan
}
