//! What the targets' measures read on each setup of a campaign: an exact figure, or one to simulate.
//!
//! A target sees a campaign as a *row* for each setup and strategy, and one more in each setup for
//! the best habit. Only the strategies that some row needs are solved, since look-ahead is costly.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::paired_terms::{SetupRef, Term, first_least};
use crate::analysis::readings::{self, ByMeasure, ListedMeasure, MeasuredStudy};
use crate::campaign::figures::PerFigure;
use crate::campaign::joint;
use crate::engine::progress::Progress;
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::setups::Batches;
use crate::learning::figure::{Figure, Status};
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::campaign::{CampaignCase, CampaignKind, CampaignStudy};
use crate::scenario::scope::About;
use crate::scenario::target_measure::{Picked, TargetMeasure};

/// What one measure reads on one row.
#[derive(Clone)]
pub struct RowReading<'a> {
    pub figure: Term<'a>,
    /// Exactly 0 for a measure without a `minus`.
    pub subtracted: Term<'a>,
}

impl RowReading<'_> {
    /// None if either term must be simulated.
    pub fn exact(&self) -> Option<f64> {
        Some(tolerance::difference(
            self.figure.exact()?,
            self.subtracted.exact()?,
        ))
    }
}

/// The terms that were past the solver under some rules. To find that out can take half a second, so
/// a search does not try them again for each edit, and goes straight to the trials.
#[derive(Default)]
pub struct Unsolved(HashSet<TermKey>);

#[derive(PartialEq, Eq, Hash)]
struct TermKey {
    study: String,
    setup: usize,
    has_changes: bool,
    strategies: Vec<usize>,
}

impl TermKey {
    fn of(setup: SetupRef<'_>, strategies: &[usize]) -> Self {
        Self {
            study: setup.study.name.clone(),
            setup: setup.number,
            has_changes: !setup.changes.is_empty(),
            strategies: strategies.to_vec(),
        }
    }
}

impl Unsolved {
    pub fn among<'t, 'a: 't>(terms: impl Iterator<Item = &'t Term<'a>>) -> Self {
        let mut keys = HashSet::new();
        for term in terms {
            if let Term::Simulated {
                setup, strategies, ..
            } = term
            {
                keys.insert(TermKey::of(*setup, strategies));
            }
        }
        Self(keys)
    }
}

fn measured_campaigns<'a>(
    scenario: &'a Scenario,
    measures: &[ListedMeasure<'a>],
) -> Vec<MeasuredStudy<'a, CampaignKind>> {
    readings::measured_among(&scenario.campaigns, About::Campaign, measures)
}

/// How many setups [`of_measures`] goes through.
pub fn work(scenario: &Scenario, measures: &[ListedMeasure<'_>]) -> u64 {
    readings::setups_of(&measured_campaigns(scenario, measures))
}

/// For each of the `measures` that is about a campaign, the rows that it matches and that can be played.
pub fn of_measures<'a>(
    scenario: &'a Scenario,
    rules: &'a Rules,
    measures: &[ListedMeasure<'a>],
    unsolved: &Unsolved,
    progress: &dyn Progress,
) -> Result<ByMeasure<Vec<RowReading<'a>>>> {
    let mut readings = ByMeasure::<Vec<_>>::new(scenario);
    for MeasuredStudy { study, measures } in measured_campaigns(scenario, measures) {
        let rows = study.by_strategy();
        let read_setup = |number: usize, case: CampaignCase<'a>| {
            let setup = SetupRef {
                study,
                number,
                changes: &[],
                rules,
            };
            let terms = SetupTerms::new(setup, case, unsolved, progress);
            let by_measure = measures
                .iter()
                .map(|listed| terms.read(listed.measure, &rows));
            let by_measure = by_measure.collect::<Result<Vec<_>>>()?;
            progress.advance(1);
            Ok(by_measure)
        };
        Batches::of(study, rules).run_each(read_setup, |by_measure| {
            for (listed, rows) in measures.iter().zip(by_measure) {
                readings[listed.id].extend(rows);
            }
            Ok(())
        })?;
    }
    Ok(readings)
}

/// By setup: the total cost under its best habit, or None if no habit can be played. The `progress`
/// hears of each setup.
pub fn best_habit_costs<'a>(
    study: &'a CampaignStudy,
    rules: &'a Rules,
    unsolved: &Unsolved,
    progress: &dyn Progress,
) -> Result<Vec<Option<Term<'a>>>> {
    let read_setup = |number: usize, case: CampaignCase<'a>| {
        let setup = SetupRef {
            study,
            number,
            changes: &[],
            rules,
        };
        let cost = SetupTerms::new(setup, case, unsolved, progress)
            .cheapest_of(habits(study), Figure::TotalCost);
        progress.advance(1);
        Ok(cost)
    };
    let mut costs = Vec::new();
    Batches::of(study, rules).run_each(read_setup, |cost| {
        costs.push(cost);
        Ok(())
    })?;
    Ok(costs)
}

/// One setup's total cost under its best habit.
pub struct BestHabit<'a> {
    pub cost: Term<'a>,
    /// The habits that have the least cost, if that is exact.
    pub exactly_best: Vec<usize>,
}

/// None if no habit can be played. A setup that `is_past_solver` goes straight to the trials.
pub fn best_habit<'a>(
    setup: SetupRef<'a>,
    is_past_solver: bool,
    progress: &dyn Progress,
) -> Result<Option<BestHabit<'a>>> {
    let habits = habits(setup.study);
    let mut unsolved = Unsolved::default();
    if is_past_solver {
        unsolved.0.insert(TermKey::of(setup, &habits));
    }
    let terms = SetupTerms::new(setup, setup.case()?, &unsolved, progress);
    let Some(cost) = terms.cheapest_of(habits.clone(), Figure::TotalCost) else {
        return Ok(None);
    };
    let mut exactly_best = Vec::new();
    if let Some(least) = cost.exact() {
        let is_least = |&habit: &usize| matches!(terms.solved(habit), Ok(Some(figures)) if tolerance::equal(figures.total_cost, least));
        exactly_best.extend(habits.into_iter().filter(is_least));
    }
    Ok(Some(BestHabit { cost, exactly_best }))
}

fn habits(study: &CampaignStudy) -> Vec<usize> {
    let strategies = study.strategies();
    (0..strategies.len())
        .filter(|&strategy| strategies[strategy].habit().is_some())
        .collect()
}

/// The answer of [`joint::exact_figures`].
type Solved = std::result::Result<Option<PerFigure<f64>>, Status>;

/// One setup, in which each strategy is solved once, when it is first needed.
struct SetupTerms<'a, 'p> {
    setup: SetupRef<'a>,
    case: CampaignCase<'a>,
    /// By strategy.
    solved: Vec<OnceCell<Solved>>,
    unsolved: &'p Unsolved,
    progress: &'p dyn Progress,
}

impl<'a, 'p> SetupTerms<'a, 'p> {
    fn new(
        setup: SetupRef<'a>,
        case: CampaignCase<'a>,
        unsolved: &'p Unsolved,
        progress: &'p dyn Progress,
    ) -> Self {
        let solved = vec![OnceCell::new(); setup.study.strategies().len()];
        Self {
            setup,
            case,
            solved,
            unsolved,
            progress,
        }
    }

    /// The `rows` are the study's, [by strategy](CampaignStudy::by_strategy).
    fn read(
        &self,
        measure: &'a TargetMeasure,
        rows: &CampaignStudy,
    ) -> Result<Vec<RowReading<'a>>> {
        let study = self.setup.study;
        let rows_per_setup = rows.setups() / study.setups();
        let term_of = |terms: &Self, row: usize| {
            let position = row % rows_per_setup;
            let is_best_habit = position == study.strategies().len();
            let strategies = if is_best_habit {
                habits(study)
            } else {
                vec![position]
            };
            terms.cheapest_of(strategies, measure.figure)
        };
        // The best habit counts only where it is named, since it is one of the other rows again.
        let rows_that_count = if measure.takes_every_strategy() {
            study.strategies().len()
        } else {
            rows_per_setup
        };

        // A `minus` changes the same keys for every strategy, so that setup too is solved once.
        let changed = OnceCell::new();
        let mut readings = Vec::new();
        for row in (self.setup.number * rows_per_setup..).take(rows_that_count) {
            let subtracted = match measure.pick(rows, row, &self.case, self.setup.rules)? {
                None => continue,
                Some(Picked::Alone) => Some(Term::Exact(0.0)),
                Some(Picked::Minus { index, case }) if case.is_same_as(&self.case) => {
                    term_of(self, index)
                }
                Some(Picked::Minus { index, case }) => {
                    let setup = SetupRef {
                        changes: measure.minus_values(),
                        ..self.setup
                    };
                    term_of(
                        changed
                            .get_or_init(|| Self::new(setup, case, self.unsolved, self.progress)),
                        index,
                    )
                }
            };
            if let Some(subtracted) = subtracted
                && let Some(figure) = term_of(self, row)
            {
                readings.push(RowReading { figure, subtracted });
            }
        }
        Ok(readings)
    }

    /// A `figure` under the cheapest of some `strategies`. None if none of them can be played.
    fn cheapest_of(&self, strategies: Vec<usize>, figure: Figure) -> Option<Term<'a>> {
        let is_unsolved = self
            .unsolved
            .0
            .contains(&TermKey::of(self.setup, &strategies));
        let mut exact = Vec::new();
        for &strategy in &strategies {
            let solved = if is_unsolved {
                joint::can_play(&self.case.party(), &self.setup.study.strategies()[strategy])
                    .map(|()| None)
            } else {
                self.solved(strategy)
            };
            match solved {
                Err(_) => {}
                Ok(Some(figures)) => exact.push(figures),
                Ok(None) => {
                    return Some(Term::Simulated {
                        setup: self.setup,
                        strategies,
                        figure,
                    });
                }
            }
        }
        let cheapest = first_least(exact.iter().map(|figures| figures.total_cost))?;
        Some(Term::Exact(exact[cheapest][figure]))
    }

    fn solved(&self, strategy: usize) -> Solved {
        *self.solved[strategy].get_or_init(|| {
            let progress = self.progress;
            let strategy = &self.setup.study.strategies()[strategy];
            joint::exact_figures(&self.case.party(), strategy, &|_| progress.advance(0))
        })
    }
}
