//! What trials add up to, in whole numbers, and the estimates that follow.

use super::batch::{Batch, StudentLanes};
use super::lanes::LANES;
use crate::campaign::figures::{EVENTUAL_COST, LEARNED_RATE, Row, StrategyFigures, TOTAL_COST};
use crate::campaign::party::{Party, Want};
use crate::campaign::policy::Policy;
use crate::engine::bounds;
use crate::engine::interval::{self, Estimate, Z};

/// A figure in each lane. A total cost counts in [parts](parts) of a possibility.
pub type Scores = Row<[u64; LANES]>;

/// A waiting cost need not be whole, so total costs are counted in so many parts of a possibility:
/// as many as keep their squares from overflowing. Only the spread rests on that rounding.
pub fn parts(party: &Party<'_>) -> f64 {
    let most: f64 = party
        .wants
        .iter()
        .flatten()
        .map(|want| party.stakes(want, 0)[TOTAL_COST])
        .sum();
    (0..=6)
        .rev()
        .map(|power| 10_f64.powi(power))
        .find(|parts| most * parts < 4e12)
        .unwrap_or(1.0)
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Sums {
    sum: i128,
    squares: u128,
}

impl Sums {
    #[inline(always)]
    pub fn add(&mut self, values: impl Iterator<Item = i64>) {
        let (sum, squares) = values.fold((0, 0), |(sum, squares), value| {
            (
                sum + value,
                squares + u128::from(value.unsigned_abs()).pow(2),
            )
        });
        self.merge(Self {
            sum: sum.into(),
            squares,
        });
    }

    /// The same, in vectors, for up to a lane's worth of values under 2²⁹.
    #[inline(always)]
    fn add_small(&mut self, values: &[u64]) {
        let (mut sum, mut squares) = (0, 0);
        for &value in values {
            sum += value;
            squares += u64::from(value as u32).pow(2);
        }
        self.merge(Self {
            sum: sum.into(),
            squares: squares.into(),
        });
    }

    #[inline(always)]
    pub fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub fn mean(self, trials: u64) -> f64 {
        self.sum as f64 / trials as f64
    }

    pub fn variance(self, trials: u64) -> f64 {
        (self.squares as f64 - self.sum as f64 * self.mean(trials)).max(0.0)
            / (trials as f64 - 1.0).max(1.0)
    }
}

/// One strategy's trials.
#[derive(Debug, Clone, PartialEq)]
pub struct StrategyTally {
    /// By character, and last for the party.
    rows: Vec<Row<Sums>>,
    /// By character, then want, then the adventures waited: the trials.
    waits: Vec<Vec<Vec<u64>>>,
}

impl StudentLanes {
    #[inline(always)]
    fn scores(&self, party: &Party<'_>, wants: &[Want], parts: f64) -> Scores {
        let mut scores = [[0; LANES]; 8];
        let [
            learned,
            taught,
            has_all,
            cost,
            eventual,
            waited,
            total,
            days,
        ] = &mut scores;
        for (want, waits) in wants.iter().zip(&self.waited) {
            let (weight, price) = (
                (want.wait_cost * parts).round() as u64,
                want.price.self_taught as u64,
            );
            for lane in 0..LANES {
                let is_missing = usize::from(waits[lane]) == party.adventures();
                learned[lane] += u64::from(!is_missing);
                eventual[lane] += price * u64::from(is_missing);
                waited[lane] += u64::from(waits[lane]);
                total[lane] += weight * u64::from(waits[lane]);
            }
        }
        for lane in 0..LANES {
            (taught[lane], cost[lane], days[lane]) = (
                self.taught[lane].into(),
                self.paid[lane].into(),
                self.days_spent[lane].into(),
            );
            has_all[lane] = (self.missing[lane] == 0).into();
            eventual[lane] += cost[lane];
            total[lane] += eventual[lane] * parts as u64;
        }
        scores
    }
}

impl StrategyTally {
    pub fn blank(party: &Party<'_>) -> Self {
        let waits = party
            .wants
            .iter()
            .map(|wants| vec![vec![0; party.adventures() + 1]; wants.len()]);
        Self {
            rows: vec![Row::default(); party.wants.len() + 1],
            waits: waits.collect(),
        }
    }

    /// Adds the first so many `lanes` of a finished game, and leaves the party's scores in `whole`.
    #[inline(always)]
    pub fn add(&mut self, batch: &Batch<'_>, lanes: usize, parts: f64, whole: &mut Scores) {
        let party = batch.policy.party;
        *whole = [[0; LANES]; 8];
        for (member, sheet) in batch.students.iter().enumerate() {
            let scores = sheet.scores(party, &party.wants[member], parts);
            add_row(&mut self.rows[member], &scores, lanes);
            whole
                .as_flattened_mut()
                .iter_mut()
                .zip(scores.as_flattened())
                .for_each(|(sum, own)| *sum += own);
            for (trials, waited) in self.waits[member].iter_mut().zip(&sheet.waited) {
                waited[..lanes]
                    .iter()
                    .for_each(|&waited| trials[usize::from(waited)] += 1);
            }
        }
        whole[LEARNED_RATE]
            .iter_mut()
            .for_each(|members| *members = (*members == batch.students.len() as u64).into());
        add_row(&mut self.rows[batch.students.len()], whole, lanes);
    }

    pub fn merge(&mut self, other: &Self) {
        self.rows
            .iter_mut()
            .flatten()
            .zip(other.rows.iter().flatten())
            .for_each(|(own, other)| own.merge(*other));
        self.waits
            .iter_mut()
            .flatten()
            .flatten()
            .zip(other.waits.iter().flatten().flatten())
            .for_each(|(own, other)| *own += other);
    }

    /// The members that a row is about.
    fn members(&self, row: usize) -> std::ops::Range<usize> {
        if row < self.waits.len() {
            row..row + 1
        } else {
            0..row
        }
    }

    /// A figure's mean and its variance.
    fn moments(&self, party: &Party<'_>, row: usize, figure: usize, trials: u64) -> (f64, f64) {
        let sums = self.rows[row][figure];
        if figure != TOTAL_COST {
            return (sums.mean(trials), sums.variance(trials));
        }
        let wants = self
            .members(row)
            .flat_map(|member| party.wants[member].iter().zip(&self.waits[member]));
        let waited = |waits: &[u64]| {
            waits
                .iter()
                .zip(0..)
                .map(|(trials, waited)| trials * waited)
                .sum::<u64>() as f64
        };
        let waiting: f64 = wants
            .map(|(want, waits)| want.wait_cost * waited(waits))
            .sum();
        (
            (self.rows[row][EVENTUAL_COST].sum as f64 + waiting) / trials as f64,
            sums.variance(trials) / parts(party).powi(2),
        )
    }

    /// For a figure: the most that one want can add, and the most that all can.
    fn stakes(&self, policy: &Policy<'_>, row: usize, figure: usize) -> (f64, f64) {
        let longest = policy.menus.lengths.last().copied().unwrap_or(0);
        let wants = self
            .members(row)
            .flat_map(|member| &policy.party.wants[member]);
        wants
            .map(|want| policy.party.stakes(want, longest)[figure])
            .fold((0.0, 0.0), |(one, all), own| (own.max(one), all + own))
    }

    /// How far an outcome not yet seen might lie from the party's others.
    pub fn reach(&self, policy: &Policy<'_>, figure: usize) -> f64 {
        self.stakes(policy, self.waits.len(), figure).0
    }

    fn estimate(&self, policy: &Policy<'_>, row: usize, figure: usize, trials: u64) -> Estimate {
        let ((value, variance), (reach, most)) = (
            self.moments(policy.party, row, figure, trials),
            self.stakes(policy, row, figure),
        );
        if figure == LEARNED_RATE && reach > 0.0 {
            return interval::rate(self.rows[row][figure].sum as u64, trials);
        }
        let margin = interval::margin_at(Z, variance, trials, reach);
        Estimate {
            value,
            low: (value - margin).max(0.0),
            high: (value + margin).min(most).max(value),
        }
    }

    pub fn of_party(&self, policy: &Policy<'_>, figure: usize, trials: u64) -> Estimate {
        self.estimate(policy, self.waits.len(), figure, trials)
    }

    pub fn figures(&self, policy: &Policy<'_>, trials: u64) -> StrategyFigures<Estimate> {
        let row = |row| std::array::from_fn(|figure| self.estimate(policy, row, figure, trials));
        let timeline = |waits: &Vec<u64>| {
            having(waits)
                .map(|hits| interval::rate(hits, trials))
                .collect()
        };
        StrategyFigures {
            party: row(self.waits.len()),
            characters: (0..self.waits.len()).map(row).collect(),
            timeline: self
                .waits
                .iter()
                .map(|wants| wants.iter().map(timeline).collect())
                .collect(),
        }
    }

    /// The largest [surprise](bounds) of a lone character's trials, less the share that so many
    /// comparisons would have by chance.
    pub fn surprise(&self, policy: &Policy<'_>, trials: u64, exact: &StrategyFigures<f64>) -> f64 {
        let means = exact.party.iter().enumerate().map(|(figure, &exact)| {
            let (mean, variance) = self.moments(policy.party, 0, figure, trials);
            bounds::of_mean(
                mean,
                variance,
                trials,
                self.stakes(policy, 0, figure).1,
                exact,
            )
        });
        let counts = self.waits[0]
            .iter()
            .zip(&exact.timeline[0])
            .flat_map(|(waits, chances)| {
                having(waits)
                    .zip(chances)
                    .map(|(hits, &chance)| bounds::of_count(hits, trials, chance))
            });
        let surprises: Vec<f64> = means.chain(counts).collect();
        surprises.iter().copied().fold(0.0, f64::max) - (surprises.len() as f64).ln()
    }
}

#[inline(always)]
fn add_row(sums: &mut Row<Sums>, scores: &Scores, lanes: usize) {
    for (figure, (sums, scores)) in sums.iter_mut().zip(scores).enumerate() {
        match figure {
            TOTAL_COST => sums.add(scores[..lanes].iter().map(|&score| score as i64)),
            _ => sums.add_small(&scores[..lanes]),
        }
    }
}

/// By adventure: the trials that have the skill in it.
fn having(waits: &[u64]) -> impl Iterator<Item = u64> {
    waits[..waits.len() - 1].iter().scan(0, |so_far, trials| {
        *so_far += trials;
        Some(*so_far)
    })
}
