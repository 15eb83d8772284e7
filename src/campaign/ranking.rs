//! Strategies in order of total cost, with noise never putting one behind another.

use crate::engine::tolerance;

#[derive(Debug, Clone, PartialEq)]
pub struct Ranking {
    /// The cheapest strategy; of several, the first listed.
    pub best: usize,
    /// By strategy: 1 if it is not told apart from the best, and otherwise one more than the
    /// strategies that are known to be cheaper. None for one that is not ranked.
    pub ranks: Vec<Option<usize>>,
}

impl Ranking {
    /// Ranks the strategies that have `costs`, if any has. `is_dearer(a, b)` says whether `a` is
    /// known to cost more than `b`.
    pub fn of(costs: &[Option<f64>], is_dearer: impl Fn(usize, usize) -> bool) -> Option<Self> {
        let least = costs.iter().flatten().copied().reduce(f64::min)?;
        let best = costs
            .iter()
            .position(|cost| cost.is_some_and(|cost| tolerance::equal(cost, least)))?;
        let ranked = || (0..costs.len()).filter(|&strategy| costs[strategy].is_some());

        let mut ranks = vec![None; costs.len()];
        for strategy in ranked() {
            let cheaper = if is_dearer(strategy, best) {
                ranked().filter(|&other| is_dearer(strategy, other)).count()
            } else {
                0
            };
            ranks[strategy] = Some(1 + cheaper);
        }
        Some(Self { best, ranks })
    }

    pub fn is_first(&self, strategy: usize) -> bool {
        self.ranks[strategy] == Some(1)
    }

    /// The best strategy and those that are not told apart from it, in their listed order.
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
    fn one_that_is_not_told_apart_from_the_best_is_never_worse() {
        let costs = [Some(9.0), Some(5.2), None, Some(5.0), Some(5.1)];
        let known_dearer = [(0, 1), (0, 3), (0, 4), (1, 4)];
        let ranking = Ranking::of(&costs, |a, b| known_dearer.contains(&(a, b))).unwrap();
        assert_eq!(ranking.best, 3);
        assert_eq!(ranking.ranks, [Some(4), Some(1), None, Some(1), Some(1)]);
    }
}
