//! The cells of one table of odds. This is the only place where the search's odds are solved.
//!
//! Each group of setups is solved once for every shift in its difficulty, and so is the setup that a
//! `minus` subtracts. The cell for a shift `s` and an extra shift `e` is then the first figure at `s`
//! less the subtracted one at `s + e`, turned into what the target counts (see [`Summand`]), and
//! summed over the table's groups.

use std::ops::RangeInclusive;

use super::groups::{Difficulty, SetupGroup, Solvable};
use super::heartbeat_steps::STEPS_IN_A_SOLUTION;
use super::layout::{TableShape, TableSide};
use super::value_range::ValueRange;
use crate::engine::heartbeat::Heartbeat;
use crate::engine::progress::Progress;
use crate::engine::tolerance;
use crate::learning::setup::StudyKind;
use crate::learning::training::commitment::DifficultyChange;
use crate::scenario::target::{Of, Target};
use crate::scenario::target_measure::TargetMeasure;

/// What a group adds to a cell. Where the measure's filter on difficulty leaves it out, it adds 0.
#[derive(Clone, Copy, PartialEq)]
pub enum Summand {
    /// Its score times its share of the weight, so that the cells add up to the mean.
    WeightedScore,
    /// Its share of the weight, if its score is under 100%. This stands in for a mean that must
    /// reach 100%: rounded shares do not add up to exactly 1, but zeros do add up to exactly 0.
    ShareIfUncertain,
    /// 1 if it misses the target, which every setup must meet.
    OneIfMissed,
    /// Its share of the weight. A mean over only some difficulties is divided by the sum of these.
    Share,
    /// 1, which tells whether a target on every setup of some difficulties has any setup left.
    One,
}

impl Summand {
    /// For the tables that hold a target's value.
    pub fn for_value(target: &Target) -> Self {
        let needs_certainty =
            target.is_rate() && !target.is_difference() && target.min == Some(1.0);
        match target.of {
            Of::Every => Self::OneIfMissed,
            Of::Mean if needs_certainty => Self::ShareIfUncertain,
            Of::Mean => Self::WeightedScore,
        }
    }

    /// For the tables that hold how much a filter on the difficulty lets in.
    pub fn for_admitted(target: &Target) -> Self {
        match target.of {
            Of::Every => Self::One,
            Of::Mean => Self::Share,
        }
    }
}

/// What a target's tables must come to for it to be met.
pub fn wanted(target: &Target) -> ValueRange {
    if Summand::for_value(target) != Summand::WeightedScore {
        // The tables count the setups that fall short.
        return ValueRange::new(0.0, 0.0);
    }
    let mut wanted = ValueRange::meeting(target);
    if target.is_rate() && wanted.high == 1.0 {
        // Every rate is at most 100%, though rounded shares may add up to a hair more.
        wanted.high = f64::INFINITY;
    }
    wanted
}

/// A group of setups, with its place in a measure's tables.
pub struct PlacedGroup<'a> {
    pub group: &'a SetupGroup,
    /// The position of its table.
    pub table: usize,
    /// Its part of the measure's weight, from 0 to 1.
    pub share: f64,
}

/// Works out the tables of one measure.
pub struct TableFiller<'a> {
    pub target: &'a Target,
    pub measure: &'a TargetMeasure,
    pub summand: Summand,
    /// The changes that the committed row may take.
    pub committed_changes: &'a RangeInclusive<i32>,
}

impl TableFiller<'_> {
    /// What these groups add to their `table`: all its cells for the first change to the committed
    /// row, then all for the next, and so on.
    pub fn cells(
        &self,
        table: &TableShape,
        groups: &[PlacedGroup<'_>],
        progress: &dyn Progress,
    ) -> Vec<f64> {
        let mut heartbeat = Heartbeat::new(progress);
        let mut cells = vec![0.0; table.cells() * self.committed_changes.clone().count()];
        for placed in groups {
            let solved = self.solve_group(placed.group, table, &mut heartbeat);
            self.add_group(&solved, placed.share, table, &mut cells);
            heartbeat.count(cells.len());
        }
        cells
    }

    fn solve_group(
        &self,
        group: &SetupGroup,
        table: &TableShape,
        heartbeat: &mut Heartbeat<'_>,
    ) -> SolvedGroup {
        let shifts = table.shifts;
        let zeros = || Curves::flat(0.0, shifts.length + table.extra_shifts.length);
        match group {
            SetupGroup::Fixed { figure_bits } => SolvedGroup {
                setup: Curves::flat(f64::from_bits(*figure_bits), shifts.length),
                subtracted: zeros(),
                difficulty: None,
            },
            // These summands do not depend on the figure, so there is no need to solve it.
            SetupGroup::Training { difficulty, .. }
                if matches!(self.summand, Summand::Share | Summand::One) =>
            {
                SolvedGroup {
                    setup: zeros(),
                    subtracted: zeros(),
                    difficulty: *difficulty,
                }
            }
            SetupGroup::Training {
                setup,
                subtracted,
                difficulty,
            } => SolvedGroup {
                setup: self.curves(&setup.solvable, shifts, TableSide::ONLY_ZERO, heartbeat),
                subtracted: match subtracted {
                    Some(subtracted) => {
                        self.curves(&subtracted.solvable, shifts, table.extra_shifts, heartbeat)
                    }
                    None => zeros(),
                },
                difficulty: *difficulty,
            },
        }
    }

    /// Solves one setup for every sum of one of the `shifts` and one of the `extra_shifts`.
    fn curves(
        &self,
        solvable: &Solvable,
        shifts: TableSide,
        extra_shifts: TableSide,
        heartbeat: &mut Heartbeat<'_>,
    ) -> Curves {
        let first_shift = shifts.first + extra_shifts.first;
        let length = shifts.length + extra_shifts.length - 1;
        let figure = self.measure.figure;
        let figure_position = StudyKind::Training.position(figure);
        let mut solve = |shift: i32, committed_change: i32| {
            heartbeat.count(STEPS_IN_A_SOLUTION);
            let harder = DifficultyChange {
                all: shift,
                committed: committed_change,
            };
            let solved = match solvable {
                Solvable::Check(check) => {
                    figure_position.and_then(|position| check.solve_harder(harder)[position])
                }
                Solvable::Plan(search_input) => {
                    let advice = search_input.advice_if_harder(harder, &self.measure.plan);
                    advice.plan().and_then(|plan| plan.get(figure))
                }
            };
            solved.unwrap_or(0.0)
        };

        let committed = self.committed_changes;
        if let Solvable::Check(check) = solvable
            && let Some(count) = check.committed_throughout()
        {
            // The committed row counts alike in every attempt, so a change to it is only a further
            // shift. The curves then overlap, and one longer curve holds them all.
            let first_shift = first_shift + count * committed.start();
            let length = length + (count * (committed.end() - committed.start())) as usize;
            let shifts = (first_shift..).take(length);
            return Curves {
                figures: shifts.map(|shift| solve(shift, 0)).collect(),
                stride: count as usize,
            };
        }
        let mut figures = Vec::with_capacity(length * committed.clone().count());
        for committed_change in committed.clone() {
            let shifts = (first_shift..).take(length);
            figures.extend(shifts.map(|shift| solve(shift, committed_change)));
        }
        Curves {
            figures,
            stride: length,
        }
    }

    /// Adds one group's [`Summand`] to each of the `cells`, which are laid out as [`Self::cells`] says.
    fn add_group(&self, solved: &SolvedGroup, share: f64, table: &TableShape, cells: &mut [f64]) {
        let measure = self.measure;
        let meeting = ValueRange::meeting(self.target);
        for (index, line_cells) in cells.chunks_mut(table.shifts.length).enumerate() {
            let committed_index = index / table.extra_shifts.length;
            let committed_change = self.committed_changes.start() + committed_index as i32;
            let line = index % table.extra_shifts.length;
            let setup_figures = solved.setup.curve(committed_index);
            // Each line moves the subtracted setup one step further along its curve.
            let subtracted_figures = &solved.subtracted.curve(committed_index)[line..];
            let figures = setup_figures.iter().zip(subtracted_figures);
            let columns = line_cells.iter_mut().zip(table.shifts.first..);
            for ((cell, shift), (&setup_figure, &subtracted_figure)) in columns.zip(figures) {
                if let Some(difficulty) = solved.difficulty
                    && !measure.admits(difficulty.after_edit(shift, committed_change))
                {
                    continue;
                }
                let value = tolerance::difference(setup_figure, subtracted_figure);
                *cell += match self.summand {
                    Summand::WeightedScore => measure.score(value) * share,
                    Summand::ShareIfUncertain => f64::from(measure.score(value) < 1.0) * share,
                    Summand::OneIfMissed => f64::from(!meeting.contains(value)),
                    Summand::Share => share,
                    Summand::One => 1.0,
                };
            }
        }
    }
}

/// A group's figures under every chart. Without a `minus`, the subtracted figures are all 0.
struct SolvedGroup {
    setup: Curves,
    subtracted: Curves,
    difficulty: Option<Difficulty>,
}

/// One setup's figures: a curve for each change to the committed row, with a figure for each shift.
struct Curves {
    figures: Vec<f64>,
    /// How far each curve starts from the one before. At 0 they are all the same curve.
    stride: usize,
}

impl Curves {
    fn flat(figure: f64, length: usize) -> Self {
        Self {
            figures: vec![figure; length],
            stride: 0,
        }
    }

    /// The curve for this change to the committed row, counted from its first. The slice runs on
    /// past the curve's end.
    fn curve(&self, committed_index: usize) -> &[f64] {
        &self.figures[committed_index * self.stride..]
    }
}
