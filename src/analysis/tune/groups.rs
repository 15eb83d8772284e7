//! Groups of setups that give the same figure under every chart.
//!
//! A training roll depends only on how far the teacher's value falls short of the difficulty. So a
//! teacher of 10 at difficulty 8 and a teacher of 12 at difficulty 10 have the same odds, and if the
//! same rows of the chart apply to both, they still do after any edit to the chart. Each setup is
//! reduced to just that much, and equal ones become one group with the sum of their weights.
//! A group is solved once, however many setups it stands for.

use indexmap::IndexMap;

use super::layout::{RowCount, RowPattern};
use crate::analysis::readings::{self, ByMeasure, SetupReading};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::learning::training::check::Check;
use crate::plan::SearchInput;
use crate::plan::ladder::Ladder;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::Scenario;
use crate::scenario::field::Case;
use crate::scenario::target_measure::TargetMeasure;

/// Groups are handed on once there are this many, which keeps them under 50 MB.
const GROUPS_IN_A_PORTION: usize = 100_000;

/// For each measure, its groups, each with the total weight of its setups.
pub type Groups = ByMeasure<IndexMap<SetupGroup, f64>>;

/// What the setups of one group have in common.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum SetupGroup {
    /// No chart moves their figure, as with practice and lessons.
    Fixed {
        /// The figure, as [`f64::to_bits`] gives it, so that it can be hashed.
        figure_bits: u64,
    },
    Training {
        setup: ReducedSetup,
        /// For a measure with a `minus`: the setup whose figure is subtracted.
        subtracted: Option<Box<ReducedSetup>>,
        /// Only for a measure that picks its setups by their difficulty.
        difficulty: Option<Difficulty>,
    },
}

/// All that a training setup's figures depend on, under any chart.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ReducedSetup {
    /// By row: how many times it counts. That is 0 or 1, except for the row of a longer session,
    /// which counts once for each time value.
    row_counts: Box<[i32]>,
    pub solvable: Solvable,
}

/// What is solved to get a figure.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Solvable {
    Check(Check),
    /// For a figure of the best plan.
    Plan(SearchInput),
}

/// A setup's difficulty, which moves with the chart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Difficulty {
    before_edit: i32,
    /// 1 if the committed row is part of it, and otherwise 0.
    committed_count: i32,
}

impl Difficulty {
    pub fn after_edit(self, shift: i32, committed_change: i32) -> i32 {
        self.before_edit + shift + self.committed_count * committed_change
    }
}

impl ReducedSetup {
    /// None unless it is a training setup that the game allows.
    fn of(case: &Case<'_>, measure: &TargetMeasure) -> Option<Self> {
        let training = case.setup.training()?;
        let rules = &case.rules;
        let mut row_counts: Box<[i32]> = vec![0; rules.chart.rows().len()].into();
        let solvable = if measure.figure.is_planned() {
            // A plan chooses its own sessions, and any plan may commit.
            for applied in training.single_session().rows(rules) {
                row_counts[applied.row.0] = applied.times;
            }
            row_counts[Row::COMMITTED.0] = 1;
            let ladder = Ladder::of(training, rules, &measure.plan)?;
            Solvable::Plan(ladder.search_input(training.attempts as usize))
        } else {
            for applied in training.rows(rules) {
                row_counts[applied.row.0] = applied.times;
            }
            Solvable::Check(training.resolve(rules).ok()?.relative_to_value())
        };
        Some(Self {
            row_counts,
            solvable,
        })
    }
}

impl SetupGroup {
    fn of(reading: &SetupReading<'_>) -> Self {
        let measure = reading.measure;
        let Some(setup) = ReducedSetup::of(reading.case, measure) else {
            return Self::Fixed {
                figure_bits: reading.value.to_bits(),
            };
        };
        let subtracted = reading.subtracted.as_ref();
        let subtracted = subtracted.and_then(|subtracted| ReducedSetup::of(subtracted, measure));
        let difficulty = if measure.difficulties.is_some() {
            reading.case.difficulty().map(|before_edit| Difficulty {
                before_edit,
                committed_count: setup.row_counts[Row::COMMITTED.0],
            })
        } else {
            None
        };
        Self::Training {
            setup,
            subtracted: subtracted.map(Box::new),
            difficulty,
        }
    }

    pub fn row_count(&self, row: Row) -> RowCount {
        let Self::Training {
            setup, subtracted, ..
        } = self
        else {
            return RowCount::default();
        };
        let in_setup = setup.row_counts[row.0];
        let subtracted = subtracted.as_deref().unwrap_or(setup);
        RowCount {
            in_setup,
            extra_in_subtracted: subtracted.row_counts[row.0] - in_setup,
        }
    }

    pub fn pattern(&self, rows: &[Row]) -> RowPattern {
        rows.iter().map(|&row| self.row_count(row)).collect()
    }
}

/// How many groups all the measures have together.
pub fn count(groups: &Groups) -> usize {
    groups.values().map(IndexMap::len).sum()
}

/// Groups the scenario's setups, and hands the groups to `take` in portions of a bounded size. A group
/// may turn up in several portions, each time with a part of its weight.
///
/// If one portion held them all, it is returned, so that the setups need not be read again.
pub fn in_portions(
    scenario: &Scenario,
    rules: &Rules,
    progress: &dyn Progress,
    mut take: impl FnMut(&Groups) + Send,
) -> Result<Option<Groups>> {
    let measures = readings::measures(scenario);
    let mut portion = Groups::new(scenario);
    let mut is_first_portion = true;
    let start_batch = || Groups::new(scenario);
    let add_setup = |batch: &mut Groups, reading: SetupReading<'_>| {
        let group = SetupGroup::of(&reading);
        *batch[reading.id].entry(group).or_default() += reading.case.weight;
    };
    let add_batch = |mut batch: Groups| {
        for listed in &measures {
            for (group, weight) in batch[listed.id].drain(..) {
                *portion[listed.id].entry(group).or_default() += weight;
            }
        }
        if count(&portion) >= GROUPS_IN_A_PORTION {
            take(&portion);
            portion = Groups::new(scenario);
            is_first_portion = false;
        }
    };
    readings::in_batches(
        scenario,
        rules,
        &measures,
        progress,
        start_batch,
        add_setup,
        add_batch,
    )?;
    take(&portion);
    Ok(is_first_portion.then_some(portion))
}
