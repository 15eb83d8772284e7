//! What the targets' measures read on each setup of a study.
//!
//! A measure is a figure over some setups, such as "the chance of success where the teacher is
//! distracted". Every target has one, and a ratio has a second, its `against`. Judging the targets
//! and tuning the rules both start by going through the setups here.

use std::cell::LazyCell;
use std::ops::{Index, IndexMut};

use crate::engine::progress::Progress;
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::setups::{Batch, Batches};
use crate::learning::outcome::SetupOutcome;
use crate::learning::setup::StudyKind;
use crate::plan::Advice;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::field::Case;
use crate::scenario::scope::About;
use crate::scenario::study::Study;
use crate::scenario::sweepable::Sweepable;
use crate::scenario::target::Target;
use crate::scenario::target_measure::{Picked, TargetMeasure};

/// Picks out one measure of one of a scenario's targets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MeasureId {
    /// The target's position in the scenario.
    pub target: usize,
    /// It is the measure that the target divides by, and not its main one.
    pub is_against: bool,
}

impl MeasureId {
    pub fn main(target: usize) -> Self {
        Self {
            target,
            is_against: false,
        }
    }

    pub fn against(target: usize) -> Self {
        Self {
            target,
            is_against: true,
        }
    }
}

/// A measure, with the target that it belongs to.
#[derive(Clone, Copy)]
pub struct ListedMeasure<'a> {
    pub id: MeasureId,
    pub target: &'a Target,
    pub measure: &'a TargetMeasure,
}

/// Every measure of every target, in the scenario's order.
pub fn measures(scenario: &Scenario) -> Vec<ListedMeasure<'_>> {
    let mut listed = Vec::new();
    for (position, target) in scenario.targets.iter().enumerate() {
        listed.push(ListedMeasure {
            id: MeasureId::main(position),
            target,
            measure: &target.measure,
        });
        if let Some(measure) = &target.against {
            let id = MeasureId::against(position);
            listed.push(ListedMeasure {
                id,
                target,
                measure,
            });
        }
    }
    listed
}

/// Whether some measure is a figure of the best plan, which is slower to work out than any other.
pub fn needs_plans(scenario: &Scenario) -> bool {
    let mut measures = scenario.targets.iter().flat_map(Target::measures);
    measures.any(|measure| measure.figure.is_planned())
}

/// One value for each measure of a scenario, found by its [`MeasureId`].
pub struct ByMeasure<T> {
    /// By target.
    main: Vec<T>,
    /// By target. One that has no `against` has the default value here.
    against: Vec<T>,
}

impl<T: Default> ByMeasure<T> {
    pub fn new(scenario: &Scenario) -> Self {
        let defaults = || scenario.targets.iter().map(|_| T::default()).collect();
        Self {
            main: defaults(),
            against: defaults(),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.main.iter().chain(&self.against)
    }
}

impl<T> Index<MeasureId> for ByMeasure<T> {
    type Output = T;

    fn index(&self, id: MeasureId) -> &T {
        if id.is_against {
            &self.against[id.target]
        } else {
            &self.main[id.target]
        }
    }
}

impl<T> IndexMut<MeasureId> for ByMeasure<T> {
    fn index_mut(&mut self, id: MeasureId) -> &mut T {
        if id.is_against {
            &mut self.against[id.target]
        } else {
            &mut self.main[id.target]
        }
    }
}

/// What one measure reads on one setup that it is about.
///
/// A filter on the difficulty is not applied until [`score`](Self::score), because a tuning needs
/// the setups that another chart would let in.
pub struct SetupReading<'a> {
    pub id: MeasureId,
    pub measure: &'a TargetMeasure,
    pub case: &'a Case<'a>,
    /// For a measure with a `minus`: the setup whose figure is subtracted.
    pub subtracted: Option<Case<'a>>,
    /// The setup's figure, less that of the subtracted one.
    pub value: f64,
}

impl<'a> SetupReading<'a> {
    /// Reads the `case`, which is the setup numbered `index` of the `study`. `outcome` solves it,
    /// and is called only if that is needed.
    ///
    /// None if the measure is not about this setup, or the setup has no such figure.
    pub fn of<'o>(
        listed: ListedMeasure<'a>,
        study: &Study,
        index: usize,
        case: &'a Case<'a>,
        rules: &'a Rules,
        outcome: impl FnOnce() -> &'o SetupOutcome,
    ) -> Result<Option<Self>> {
        let measure = listed.measure;
        let subtracted = match measure.pick(study, index, case, rules)? {
            None => return Ok(None),
            Some(Picked::Alone) => None,
            Some(Picked::Minus { case, .. }) => Some(case),
        };
        let subtracted_figure = match &subtracted {
            Some(subtracted) => figure_of(measure, subtracted, || {
                subtracted.solve().exact(measure.figure)
            })?,
            None => Some(0.0),
        };
        let figure = figure_of(measure, case, || outcome().exact(measure.figure))?;
        let (Some(figure), Some(subtracted_figure)) = (figure, subtracted_figure) else {
            return Ok(None);
        };
        Ok(Some(Self {
            id: listed.id,
            measure,
            case,
            subtracted,
            value: tolerance::difference(figure, subtracted_figure),
        }))
    }

    /// What the setup adds to the measure's mean. None if its difficulty leaves it out.
    pub fn score(&self) -> Option<f64> {
        if self.measure.difficulties.is_some() && !self.measure.admits(self.case.difficulty()?) {
            return None;
        }
        Some(self.measure.score(self.value))
    }
}

/// The measure's figure for one setup: that of its best plan, or else the one that `solve` gives.
fn figure_of(
    measure: &TargetMeasure,
    case: &Case<'_>,
    solve: impl FnOnce() -> Option<f64>,
) -> Result<Option<f64>> {
    match case.setup.training() {
        Some(training) if measure.figure.is_planned() => {
            measure.plan.check(training.attempts)?;
            let advice = Advice::of(training, &case.rules, &measure.plan);
            Ok(advice.plan().and_then(|plan| plan.get(measure.figure)))
        }
        _ => Ok(solve()),
    }
}

/// Reads each of the `measures` on every setup of a study that it is about, in parallel batches.
///
/// Each batch gets a sum from `start`, and `add` puts each reading into it. The sums then go to
/// `gather` in the setups' order. A setup is solved once for all its measures.
pub fn in_batches<T: Send>(
    scenario: &Scenario,
    rules: &Rules,
    measures: &[ListedMeasure<'_>],
    progress: &dyn Progress,
    start: impl Fn() -> T + Sync,
    add: impl Fn(&mut T, SetupReading<'_>) + Sync,
    mut gather: impl FnMut(T) + Send,
) -> Result<()> {
    for MeasuredStudy { study, measures } in measured_studies(scenario, measures) {
        let has_plans = measures
            .iter()
            .any(|listed| listed.measure.figure.is_planned());
        let sum_up = |batch: Batch<'_>| {
            let mut sum = start();
            for (index, case) in batch.numbers.clone().zip(&batch.cases) {
                if has_plans {
                    // A batch of plans can take seconds, and the user may want to stop.
                    progress.advance(0);
                }
                let outcome = LazyCell::new(|| case.solve());
                for &listed in &measures {
                    let reading = SetupReading::of(listed, study, index, case, rules, || &outcome)
                        .map_err(|error| error.at(&listed.target.place))?;
                    if let Some(reading) = reading {
                        add(&mut sum, reading);
                    }
                }
            }
            progress.advance(batch.cases.len() as u64);
            Ok(sum)
        };
        // A batch holds about as many readings, however many measures there are.
        let setups_in_a_batch = (StudyKind::SETUPS_IN_A_BATCH / measures.len()).max(1);
        Batches::of(study, rules)
            .of_size(setups_in_a_batch)
            .run(sum_up, |sum| {
                gather(sum);
                Ok(())
            })?;
    }
    Ok(())
}

/// How many setups [`in_batches`] goes through for all the measures.
pub fn work(scenario: &Scenario) -> u64 {
    setups_of(&measured_studies(scenario, &measures(scenario)))
}

pub fn setups_of<K>(studies: &[MeasuredStudy<'_, K>]) -> u64 {
    let setups = studies.iter().map(|measured| measured.study.setups());
    setups.sum::<usize>() as u64
}

/// A study of any kind, and the one or more measures that are about it.
pub struct MeasuredStudy<'a, K> {
    pub study: &'a Study<K>,
    pub measures: Vec<ListedMeasure<'a>>,
}

pub fn measured_studies<'a>(
    scenario: &'a Scenario,
    measures: &[ListedMeasure<'a>],
) -> Vec<MeasuredStudy<'a, StudyKind>> {
    measured_among(&scenario.studies, About::Study, measures)
}

/// Those of the `studies` that have any of these `measures`. `about` names the one at a position.
pub fn measured_among<'a, K>(
    studies: &'a [Study<K>],
    about: fn(usize) -> About,
    measures: &[ListedMeasure<'a>],
) -> Vec<MeasuredStudy<'a, K>> {
    let mut measured = Vec::new();
    for (position, study) in studies.iter().enumerate() {
        let mut measures = measures.to_vec();
        measures.retain(|listed| listed.measure.about == about(position));
        if !measures.is_empty() {
            measured.push(MeasuredStudy { study, measures });
        }
    }
    measured
}
