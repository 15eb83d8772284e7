//! The interval of a target whose value rests on simulated campaigns, and what it says of the bounds.
//!
//! The target's rows are played in *groups*: the first row with the first row of its `against`, the
//! second with the second, and so on. Within a group, differences are taken trial by trial.
//!
//! - A **mean** has the mean of its rows' intervals. That needs no correction for their number,
//!   since the standard deviation of a sum is never more than the sum of the standard deviations.
//! - A **ratio** `A / B` that the trials put at `r` is `r + (A - r * B) / B`. The part in brackets
//!   is a paired difference near 0, whose interval is divided by that of `B`.
//! - A **share** of the setups, and a target on **every** setup, need each row's own interval. Those
//!   are widened so that all hold together.
//!
//! The trials are looked at several times, and each look is another chance to be wrong. So the 5% is
//! shared among the looks too.

use super::standing::{self, Assessment, Standing};
use super::verdict::{self, Sampled, Scores, Verdict};
use crate::analysis::campaign::paired_terms::{PairedTerms, Quantiles, Term, TrialPlan};
use crate::analysis::campaign::readings::RowReading;
use crate::engine::interval::Estimate;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::scenario::target::{Of, Target};
use crate::scenario::target_measure::TargetMeasure;

/// The positions of a group's terms. One that the group lacks is exactly 0.
const FIGURE: usize = 0;
const SUBTRACTED: usize = 1;
const AGAINST: usize = 2;

/// A lone look would use up the whole 5%, and leave nothing for the skew of the figures.
const FEWEST_LOOKS: usize = 2;

/// One measure of a target, as it has been read.
pub enum Reading<'a> {
    /// Every setup has an exact figure.
    Exact(Scores),
    /// Some do not.
    Rows(Vec<RowReading<'a>>),
}

/// A target, with its trials so far.
pub struct SimulatedTarget<'t, 'a> {
    target: &'t Target,
    groups: Vec<PairedTerms<'a>>,
    main: Side,
    against: Side,
    quantiles: Quantiles,
}

/// Where a target's groups have one of its measures.
struct Side {
    /// The first so many groups have one of its rows.
    rows: usize,
    /// Where it is exact, its one row is the mean of these.
    exact_scores: Option<Scores>,
}

/// What a group's terms are multiplied by in a sum.
struct Weights {
    /// For the figure less what is subtracted.
    row: f64,
    against: f64,
}

impl Weights {
    const ROW_ALONE: Self = Self {
        row: 1.0,
        against: 0.0,
    };
    const AGAINST_ALONE: Self = Self {
        row: 0.0,
        against: 1.0,
    };
}

impl<'a> Reading<'a> {
    fn exact_scores(&self) -> Option<Scores> {
        match self {
            Self::Exact(scores) => Some(*scores),
            Self::Rows(_) => None,
        }
    }

    /// An exact measure has one row, which is its mean.
    fn rows(&self) -> Vec<RowReading<'a>> {
        let as_row = |mean| RowReading {
            figure: Term::Exact(mean),
            subtracted: Term::Exact(0.0),
        };
        match self {
            Self::Exact(scores) => Vec::from_iter(scores.mean.get().map(as_row)),
            Self::Rows(rows) => rows.clone(),
        }
    }
}

impl<'t, 'a> SimulatedTarget<'t, 'a> {
    /// Its trials will be looked at up to so many times. The error is that of a target that no trials
    /// could judge, such as one whose other measure matches nothing.
    pub fn new(
        target: &'t Target,
        main: Reading<'a>,
        against: Reading<'a>,
        looks: usize,
    ) -> Result<Self> {
        let main_rows = main.rows();
        let against_rows = against.rows();
        let main = Side {
            rows: main_rows.len(),
            exact_scores: main.exact_scores(),
        };
        let against = Side {
            rows: against_rows.len(),
            exact_scores: against.exact_scores(),
        };
        // Only an exact measure can be at fault, so the other is given scores that are not.
        let mut any_scores = Scores::default();
        any_scores.add(1.0, 1.0);
        verdict::judge(
            target,
            &main.exact_scores.unwrap_or(any_scores),
            &against.exact_scores.unwrap_or(any_scores),
        )?;

        let mut groups = Vec::new();
        for position in 0..main.rows.max(against.rows) {
            let mut terms = vec![Term::Exact(0.0); AGAINST + 1];
            if let Some(row) = main_rows.get(position) {
                terms[FIGURE] = row.figure.clone();
                terms[SUBTRACTED] = row.subtracted.clone();
            }
            if let Some(row) = against_rows.get(position) {
                terms[AGAINST] = row.figure.clone();
            }
            groups.push(PairedTerms::new(terms));
        }
        let needs_each_row = target.of == Of::Every || target.measure.past.is_some();
        let sums = if needs_each_row { main.rows } else { 1 };
        let quantiles = Quantiles::new(&groups, sums, looks.max(FEWEST_LOOKS));
        Ok(Self {
            target,
            groups,
            main,
            against,
            quantiles,
        })
    }

    pub fn groups(&self) -> usize {
        self.groups.len()
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term<'a>> {
        self.groups.iter().flat_map(PairedTerms::terms)
    }

    /// Plays on until each group has so many `trials`, and calls `after_group` for each.
    pub fn play_up_to(
        &mut self,
        trials: u64,
        plan: TrialPlan,
        progress: &dyn Progress,
        after_group: impl Fn(),
    ) -> Result<()> {
        for group in &mut self.groups {
            group.play_up_to(trials, plan, progress)?;
            after_group();
        }
        Ok(())
    }

    pub fn standing(&self) -> Standing {
        self.assess().standing
    }

    pub fn verdict(&self) -> Result<Verdict<'t>> {
        let measure = &self.target.measure;
        let main = self.scores(&self.main, |group| {
            measure.score(group.value(FIGURE) - group.value(SUBTRACTED))
        });
        let against = self.scores(&self.against, |group| group.value(AGAINST));
        let mut verdict = verdict::judge(self.target, &main, &against)?;
        let Assessment {
            low,
            high,
            standing,
        } = self.assess();
        let trials = self.groups.iter().map(PairedTerms::trials);
        verdict.passed = standing == Standing::Met;
        verdict.sampled = Some(Sampled {
            // Rounding must not leave the value outside its own interval.
            low: low.min(verdict.value),
            high: high.max(verdict.value),
            trials: trials.max().unwrap_or(0),
            is_undecided: standing == Standing::Undecided,
        });
        Ok(verdict)
    }

    fn scores(&self, side: &Side, score: impl Fn(&PairedTerms<'_>) -> f64) -> Scores {
        side.exact_scores.unwrap_or_else(|| {
            let mut scores = Scores::default();
            for group in &self.groups[..side.rows] {
                scores.add(1.0, score(group));
            }
            scores
        })
    }

    fn assess(&self) -> Assessment {
        let limits = verdict::limits(self.target);
        if self.target.of == Of::Every {
            return standing::of_every_row(&self.rows(), &limits);
        }
        let value = if self.target.against.is_some() {
            self.ratio()
        } else {
            let measure = &self.target.measure;
            // A score only rises or only falls with the figure.
            let scores = self
                .rows()
                .into_iter()
                .map(|row| row.map(|figure| measure.score(figure)));
            mean_of(scores, self.main.rows)
        };
        standing::of_value(value, &limits)
    }

    fn estimate(&self, group: usize, weights: Weights) -> Estimate {
        let mut by_term = [0.0; AGAINST + 1];
        if group < self.main.rows {
            by_term[FIGURE] = weights.row;
            by_term[SUBTRACTED] = -weights.row;
        }
        if group < self.against.rows {
            by_term[AGAINST] = weights.against;
        }
        self.groups[group].estimate(&by_term, self.quantiles)
    }

    /// Each row of the main measure.
    fn rows(&self) -> Vec<Estimate> {
        let row = |group| self.estimate(group, Weights::ROW_ALONE);
        let rows = (0..self.main.rows).map(row);
        rows.map(|row| within_reach(row, &self.target.measure))
            .collect()
    }

    fn ratio(&self) -> Estimate {
        let divisors =
            (0..self.against.rows).map(|group| self.estimate(group, Weights::AGAINST_ALONE));
        let divisor = mean_of(divisors, self.against.rows);
        let ratio = mean_of(self.rows().into_iter(), self.main.rows).value / divisor.value;
        if divisor.low <= 0.0 {
            return Estimate {
                value: ratio,
                low: f64::NEG_INFINITY,
                high: f64::INFINITY,
            };
        }
        let part = |group| {
            let row = 1.0 / self.main.rows as f64;
            let against = -ratio / self.against.rows as f64;
            self.estimate(group, Weights { row, against })
        };
        let rest = mean_of((0..self.groups.len()).map(part), 1);
        // The rest is about 0, so each of its ends is farthest out at the least divisor.
        let mut low = ratio + rest.low.min(0.0) / divisor.low;
        if !self.target.measure.has_minus() {
            low = low.max(0.0);
        }
        Estimate {
            value: ratio,
            low,
            high: ratio + rest.high.max(0.0) / divisor.low,
        }
    }
}

/// Without the part of its interval that the `measure` cannot have. No figure is under 0.
fn within_reach(row: Estimate, measure: &TargetMeasure) -> Estimate {
    let most = if measure.figure.is_rate() {
        1.0
    } else {
        f64::INFINITY
    };
    let least = if measure.has_minus() { -most } else { 0.0 };
    Estimate {
        value: row.value,
        low: row.low.max(least),
        high: row.high.min(most),
    }
}

/// The sum of some estimates, end by end, divided by a `count`.
fn mean_of(estimates: impl Iterator<Item = Estimate>, count: usize) -> Estimate {
    let mut sum = Estimate::fixed(0.0);
    for estimate in estimates {
        sum.value += estimate.value;
        sum.low += estimate.low;
        sum.high += estimate.high;
    }
    let count = count as f64;
    Estimate {
        value: sum.value / count,
        low: sum.low / count,
        high: sum.high / count,
    }
}
