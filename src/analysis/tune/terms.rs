//! A target's setups, with those that answer every chart alike taken together.

use indexmap::IndexMap;

use crate::analysis::targets::{self, Counted};
use crate::error::Result;
use crate::learning::training::check::Check;
use crate::progress::Progress;
use crate::scenario::Scenario;
use crate::scenario::field::Case;

/// Terms are handed on once there are this many, which keeps them under 50 MB.
const ROUND: usize = 100_000;

/// All that a training setup's figures depend on, under any chart.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Likeness {
    /// How many times each row of the chart counts.
    pub counts: Box<[i32]>,
    pub check: Check,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// The bits of a value that no chart moves.
    Fixed(u64),
    Training {
        own: Likeness,
        twin: Option<Box<Likeness>>,
    },
}

/// By target: its terms, each with the weight of its setups.
pub type Terms = Vec<IndexMap<Term, f64>>;

impl Likeness {
    fn of(case: &Case<'_>) -> Option<Self> {
        let training = case.setup.training()?;
        let mut counts: Box<[i32]> = vec![0; case.rules.chart.rows().len()].into();
        training.rows(&case.rules).for_each(|(row, times)| counts[row.0] = times);
        Some(Self { counts, check: training.resolve(&case.rules).ok()?.levelled() })
    }
}

impl Term {
    fn of(counted: &Counted<'_>) -> Self {
        match Likeness::of(counted.case) {
            Some(own) => {
                Self::Training { own, twin: counted.twin.and_then(Likeness::of).map(Box::new) }
            }
            None => Self::Fixed(counted.value.to_bits()),
        }
    }

    /// How many times a row counts in the setup, and how many more in its twin.
    pub fn counts(&self, row: usize) -> [i32; 2] {
        let Self::Training { own, twin } = self else { return [0, 0] };
        [own.counts[row], twin.as_ref().map_or(0, |twin| twin.counts[row] - own.counts[row])]
    }
}

/// Hands the scenario's terms to `each`, in rounds of a bounded size. If one round held them all,
/// it is returned, to spare a second reading.
pub fn in_rounds(
    scenario: &Scenario,
    progress: &dyn Progress,
    mut each: impl FnMut(&Terms) + Send,
) -> Result<Option<Terms>> {
    let none = || scenario.targets.iter().map(|_| IndexMap::new()).collect::<Terms>();
    let (mut round, mut is_whole) = (none(), true);
    let add = |terms: &mut Terms, counted: Counted<'_>| {
        *terms[counted.target].entry(Term::of(&counted)).or_default() += counted.case.weight;
    };
    targets::in_batches(scenario, &scenario.rules, progress, none, add, |batch| {
        for (terms, more) in round.iter_mut().zip(batch) {
            more.into_iter().for_each(|(term, weight)| *terms.entry(term).or_default() += weight);
        }
        if round.iter().map(IndexMap::len).sum::<usize>() >= ROUND {
            each(&std::mem::replace(&mut round, none()));
            is_whole = false;
        }
    })?;
    each(&round);
    Ok(is_whole.then_some(round))
}
