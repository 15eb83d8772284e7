//! One setup solved, simulated, and the two held against each other.

use super::figure::{Figure, Figures, Status};
use super::model::{Distribution, Model};
use super::routine::SolvedRoutine;
use super::setup::{Setup, StudyKind};
use crate::dice::seed::Seed;
use crate::engine::bounds;
use crate::engine::interval::Estimate;
use crate::engine::rounds::{Effort, PlayedRounds, Stop};
use crate::rules::Rules;

/// All that is known of one setup. Unless its status is `Ok`, it has no figures.
#[derive(Debug, Clone)]
pub struct SetupOutcome {
    pub kind: StudyKind,
    pub status: Status,
    /// For training, the difficulty of the last attempt.
    pub difficulty: Option<i32>,
    pub exact: Figures<f64>,
    /// Boxed, since a sweep moves millions of outcomes that have none.
    pub simulated: Option<Box<Simulated>>,
    /// Empty unless they were asked for.
    pub spreads: Vec<Distribution>,
}

/// What a setup's trials gave.
#[derive(Debug, Clone)]
pub struct Simulated {
    pub trials: u64,
    pub stop: Stop,
    pub figures: Figures<Estimate>,
    /// How far the trials strayed from the exact figures, in nats: see [`bounds`].
    pub surprise: f64,
}

/// What is wanted beyond the exact figures.
#[derive(Clone, Copy)]
pub struct OutcomeRequest<'a> {
    /// How much to simulate, if at all.
    pub effort: Option<Effort>,
    /// Whether to keep the distributions behind the means.
    pub spreads: bool,
    /// Hears of the effort's [work](Effort::work) as it is done.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl OutcomeRequest<'_> {
    /// The exact figures alone.
    pub const EXACT: Self = Self {
        effort: None,
        spreads: false,
        progress: &|_| (),
    };
}

impl SetupOutcome {
    /// `setup` must be [complete](Setup::complete).
    pub fn of(setup: &Setup, rules: &Rules, request: OutcomeRequest<'_>) -> Self {
        let outcome = match setup {
            Setup::Training(training) => training.resolve(rules).map(|check| Self {
                difficulty: Some(check.last),
                ..Self::of_model(setup, &check, request)
            }),
            Setup::Practice(practice) => practice
                .resolve(rules)
                .map(|stages| Self::of_model(setup, &stages, request)),
            Setup::Lessons(lessons) => lessons
                .resolve(rules)
                .map(|course| Self::of_model(setup, &course, request)),
            Setup::Routine(routine) => routine.resolve(rules).map(|steps| {
                Self::of_model(setup, &SolvedRoutine::of(steps, request.progress), request)
            }),
        };
        outcome.unwrap_or_else(|status| Self {
            kind: setup.kind(),
            status,
            difficulty: None,
            exact: Figures::default(),
            simulated: None,
            spreads: Vec::new(),
        })
    }

    fn of_model<M: Model>(setup: &Setup, model: &M, request: OutcomeRequest<'_>) -> Self {
        let kind = setup.kind();
        let exact = model.solve();
        let mut simulated = None;
        let mut kept_tally = None;
        if let Some(effort) = request.effort {
            let seed = model.seed(setup.seed(Seed::new(effort.seed)));
            let width = |tally: &M::Tally| widest_interval(kind, &model.estimate(tally), &exact);
            let PlayedRounds {
                sums: tally,
                trials,
                stop,
            } = effort.run(model, seed, width, request.progress);
            let figures = model.estimate(&tally);
            let surprise =
                bounds::infinite_if_nan(every_number(&figures, &exact), model.surprise(&tally));
            simulated = Some(Box::new(Simulated {
                trials,
                stop,
                figures,
                surprise,
            }));
            kept_tally = Some(tally);
        }
        let spreads = if request.spreads {
            model.spreads(kept_tally.as_ref())
        } else {
            Vec::new()
        };
        Self {
            kind,
            status: Status::Ok,
            difficulty: None,
            exact,
            simulated,
            spreads,
        }
    }

    pub fn exact(&self, figure: Figure) -> Option<f64> {
        self.exact[self.kind.position(figure)?]
    }

    pub fn estimate(&self, figure: Figure) -> Option<Estimate> {
        self.simulated.as_ref()?.figures[self.kind.position(figure)?]
    }
}

/// Half the widest interval, as a precision measures it: in points for a rate, and as a share of a
/// mean. Percentiles move in whole steps, and are left out.
fn widest_interval(kind: StudyKind, estimates: &Figures<Estimate>, exact: &Figures<f64>) -> f64 {
    let mut widest = 0.0_f64;
    for (index, figure) in kind.figures().enumerate() {
        let Some(estimate) = estimates[index] else {
            continue;
        };
        // A mean that is truly 0 has no share to be within. One that is only rare must be waited
        // for.
        let is_always_zero = exact[index] == Some(0.0);
        if figure.is_rate() {
            widest = widest.max(estimate.half_width());
        } else if !figure.is_percentile() && !is_always_zero {
            widest = widest.max(estimate.half_width() / estimate.value);
        }
    }
    widest
}

/// The exact figures, the estimates and the ends of their intervals.
fn every_number(estimates: &Figures<Estimate>, exact: &Figures<f64>) -> impl Iterator<Item = f64> {
    let estimates = estimates.iter().flatten();
    let simulated = estimates.flat_map(|estimate| [estimate.value, estimate.low, estimate.high]);
    simulated.chain(exact.iter().flatten().copied())
}
