//! A measure's setups, with those that answer every chart alike taken together.

use indexmap::IndexMap;

use crate::analysis::readings::{self, Counted};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::learning::training::check::Check;
use crate::plan::Question;
use crate::plan::ladder::Ladder;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::Scenario;
use crate::scenario::field::Case;
use crate::scenario::target_measure::TargetMeasure;

/// Terms are handed on once there are this many, which keeps them under 50 MB.
const ROUND: usize = 100_000;

/// All that a training setup's figures depend on, under any chart.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ReducedSetup {
    /// How many times each row of the chart counts.
    pub counts: Box<[i32]>,
    pub subject: Solvable,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Solvable {
    Check(Check),
    /// For a figure of the best plan.
    Plan(Question),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum SetupGroup {
    /// The bits of a value that no chart moves.
    Fixed(u64),
    Training {
        own: ReducedSetup,
        twin: Option<Box<ReducedSetup>>,
        /// If the measure heeds it: the difficulty, and how many times the committed row counts in it.
        difficulty: Option<[i32; 2]>,
    },
}

/// By [measure](Scenario::measures): its terms, each with the weight of its setups.
pub type Groups = Vec<IndexMap<SetupGroup, f64>>;

impl ReducedSetup {
    fn of(case: &Case<'_>, measure: &TargetMeasure) -> Option<Self> {
        let (training, rules) = (case.setup.training()?, &case.rules);
        let (subject, training) = match measure.figure.is_planned() {
            true => (
                Solvable::Plan(
                    Ladder::of(training, rules, &measure.plan)?
                        .question(training.attempts as usize),
                ),
                &training.single_session(),
            ),
            false => (
                Solvable::Check(training.resolve(rules).ok()?.levelled()),
                training,
            ),
        };
        let mut counts: Box<[i32]> = vec![0; rules.chart.rows().len()].into();
        training
            .rows(rules)
            .for_each(|(row, times)| counts[row.0] = times);
        // Every plan may commit.
        counts[Row::COMMITTED.0] |= i32::from(measure.figure.is_planned());
        Some(Self { counts, subject })
    }
}

impl SetupGroup {
    fn of(
        Counted {
            measure,
            case,
            twin,
            value,
        }: &Counted<'_>,
    ) -> Self {
        let Some(own) = ReducedSetup::of(case, measure) else {
            return Self::Fixed(value.to_bits());
        };
        let difficulty = measure
            .difficulties
            .as_ref()
            .and_then(|_| Some([case.difficulty()?, own.counts[Row::COMMITTED.0]]));
        Self::Training {
            own,
            twin: twin
                .as_ref()
                .and_then(|twin| ReducedSetup::of(twin, measure))
                .map(Box::new),
            difficulty,
        }
    }

    /// How many times a row counts in the setup, and how many more in its twin.
    pub fn counts(&self, row: usize) -> [i32; 2] {
        let Self::Training { own, twin, .. } = self else {
            return [0, 0];
        };
        [
            own.counts[row],
            twin.as_ref()
                .map_or(0, |twin| twin.counts[row] - own.counts[row]),
        ]
    }
}

/// Hands the scenario's terms to `each`, in rounds of a bounded size. If one round held them all,
/// it is returned, to spare a second reading.
pub fn in_rounds(
    scenario: &Scenario,
    rules: &Rules,
    progress: &dyn Progress,
    mut each: impl FnMut(&Groups) + Send,
) -> Result<Option<Groups>> {
    let none = || {
        (0..2 * scenario.targets.len())
            .map(|_| IndexMap::new())
            .collect::<Groups>()
    };
    let (mut round, mut is_whole) = (none(), true);
    let add = |terms: &mut Groups, measure: usize, counted: Counted<'_>| {
        *terms[measure].entry(SetupGroup::of(&counted)).or_default() += counted.case.weight;
    };
    readings::in_batches(scenario, rules, progress, none, add, |batch| {
        for (terms, more) in round.iter_mut().zip(batch) {
            more.into_iter()
                .for_each(|(term, weight)| *terms.entry(term).or_default() += weight);
        }
        if round.iter().map(IndexMap::len).sum::<usize>() >= ROUND {
            each(&std::mem::replace(&mut round, none()));
            is_whole = false;
        }
    })?;
    each(&round);
    Ok(is_whole.then_some(round))
}
