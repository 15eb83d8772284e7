//! One setup solved, simulated, and the two held against each other.

use super::figure::{Figure, Figures, Status};
use super::model::{Model, Spread};
use super::setup::{Kind, Setup};
use crate::dice::seed::Seed;
use crate::engine::bounds;
use crate::engine::interval::Estimate;
use crate::engine::rounds::{Effort, Stop};
use crate::rules::Rules;

#[derive(Debug, Clone)]
pub struct Outcome {
    pub kind: Kind,
    pub status: Status,
    pub difficulty: Option<i32>,
    pub exact: Figures<f64>,
    /// Boxed, since a sweep moves millions of outcomes that have none.
    pub simulated: Option<Box<Simulated>>,
    pub spreads: Vec<Spread>,
}

#[derive(Debug, Clone)]
pub struct Simulated {
    pub trials: u64,
    pub stop: Stop,
    pub figures: Figures<Estimate>,
    pub surprise: f64,
}

/// What is wanted beyond the exact figures.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub effort: Option<Effort>,
    pub spreads: bool,
    /// Hears of the effort's [work](Effort::work) as it is done.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl Request<'_> {
    pub const EXACT: Self = Self {
        effort: None,
        spreads: false,
        progress: &|_| (),
    };
}

impl Outcome {
    /// `setup` must be [complete](Setup::complete).
    pub fn of(setup: &Setup, rules: &Rules, request: Request<'_>) -> Self {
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

    fn of_model<M: Model>(setup: &Setup, model: &M, request: Request<'_>) -> Self {
        let (kind, exact) = (setup.kind(), model.solve());
        let width = |tally: &M::Tally| {
            let figures = kind.figures().zip(model.estimate(tally)).zip(exact);
            let widths = figures.map(|((figure, estimate), exact)| match estimate {
                Some(estimate) if figure.is_rate() => estimate.half_width(),
                // A mean that is truly 0 has no share to be within; one that is merely rare must show.
                Some(estimate) if !figure.is_percentile() && exact != Some(0.0) => {
                    estimate.half_width() / estimate.value
                }
                _ => 0.0,
            });
            widths.fold(0.0, f64::max)
        };
        let run = request.effort.map(|effort| {
            effort.run(
                model,
                model.seed(setup.seed(Seed::new(effort.seed))),
                width,
                request.progress,
            )
        });
        let spreads = if request.spreads {
            model.spreads(run.as_ref().map(|(tally, ..)| tally))
        } else {
            Vec::new()
        };
        let simulated = run.map(|(tally, trials, stop)| {
            let figures = model.estimate(&tally);
            let ends = figures
                .iter()
                .flatten()
                .flat_map(|it| [it.value, it.low, it.high]);
            let surprise = bounds::infinite_if_nan(
                ends.chain(exact.into_iter().flatten()),
                model.surprise(&tally),
            );
            Box::new(Simulated {
                trials,
                stop,
                figures,
                surprise,
            })
        });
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
