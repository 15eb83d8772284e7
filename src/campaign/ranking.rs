//! Strategies in order of total cost, with noise never putting one behind another.

use crate::engine::tolerance;

#[derive(Debug, Clone, PartialEq)]
pub struct Ranking {
    /// The cheapest; of several, the first listed.
    pub best: usize,
    /// By strategy: 1 if it is not told apart from the leader, and otherwise one more than the
    /// strategies that are known to be cheaper.
    pub ranks: Vec<Option<usize>>,
}

impl Ranking {
    /// Of the strategies that have `costs`. None if none has.
    pub fn of(costs: &[Option<f64>], is_behind: impl Fn(usize, usize) -> bool) -> Option<Self> {
        let least = costs.iter().flatten().copied().reduce(f64::min)?;
        let best = costs
            .iter()
            .position(|cost| cost.is_some_and(|cost| tolerance::equal(cost, least)))?;
        let rank = |own: usize| {
            let cheaper =
                (0..costs.len()).filter(|&other| costs[other].is_some() && is_behind(own, other));
            if is_behind(own, best) {
                1 + cheaper.count()
            } else {
                1
            }
        };
        Some(Self {
            best,
            ranks: (0..costs.len())
                .map(|own| costs[own].map(|_| rank(own)))
                .collect(),
        })
    }

    pub fn is_first(&self, strategy: usize) -> bool {
        self.ranks[strategy] == Some(1)
    }

    /// The leader and those that are not told apart from it, in their listed order.
    pub fn joint_first(&self) -> Vec<usize> {
        (0..self.ranks.len())
            .filter(|&strategy| self.is_first(strategy))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_that_is_not_told_apart_from_the_leader_is_never_worse() {
        let costs = [Some(9.0), Some(5.2), None, Some(5.0), Some(5.1)];
        let known = [(0, 1), (0, 3), (0, 4), (1, 4)];
        let ranking = Ranking::of(&costs, |own, other| known.contains(&(own, other))).unwrap();
        assert_eq!(
            ranking,
            Ranking {
                best: 3,
                ranks: vec![Some(4), Some(1), None, Some(1), Some(1)]
            }
        );
    }
}
