//! What going from the rules A to the rules B does to a campaign, on the same luck.

use polars::prelude::DataFrame;

use super::parallel;
use super::standings::{Contenders, Rankings};
use crate::campaign::figures::{FIGURES, PerFigure};
use crate::campaign::outcome::PairedOutcomes;
use crate::engine::interval::Estimate;
use crate::engine::progress::{Progress, Share};
use crate::engine::rounds::Effort;
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::campaign::{estimates, keys, ranks};
use crate::frames::sink::Sink;
use crate::frames::{column, sides};
use crate::input::choice::Choice;
use crate::learning::figure::Status;
use crate::rules::Rules;
use crate::scenario::campaign::{CampaignCase, CampaignSweep};

pub struct Shift<'a> {
    pub sweep: &'a CampaignSweep,
    pub setups: Vec<SetupChange>,
}

/// One setup under A and under B.
pub struct SetupChange {
    pub rankings: [Rankings; 2],
    /// By strategy.
    pub statuses: Vec<[Status; 2]>,
    figures: Vec<[Option<PerFigure<f64>>; 2]>,
    /// By strategy: B less A, if both allow it.
    changes: Vec<Option<PerFigure<Estimate>>>,
    /// 0 where both sides are exact.
    pub trials: u64,
}

impl SetupChange {
    fn of(
        cases: [&CampaignCase; 2],
        sweep: &CampaignSweep,
        effort: Effort,
        told: &Share<'_>,
    ) -> Self {
        let ([a, b], advance) = (cases.map(CampaignCase::party), |work| told.advance(work));
        let is_exact = a.is_alone() && a.states().and(b.states()).is_ok();
        let effort = (!is_exact).then_some(effort);
        let paired = PairedOutcomes::of(&a, &b, &sweep.strategies, effort, &advance);
        let outcomes = [paired.a, paired.b];
        let simulated = paired.changes;
        let fates = |strategy: usize| outcomes.each_ref().map(|outcome| &outcome.fates[strategy]);
        // If only one side is exact, both are given as simulated, so that the change is their difference.
        let figures = |strategy| {
            fates(strategy).map(|fate| match &fate.simulated {
                Some(own) => Some(own.party.map(|estimate| estimate.value)),
                None => fate.exact.as_ref().map(|own| own.party),
            })
        };
        let figures: Vec<_> = (0..simulated.len()).map(figures).collect();
        let exact = |&[a, b]: &[Option<PerFigure<f64>>; 2]| {
            a.zip(b).map(|(a, b)| {
                PerFigure::from_fn(|own| Estimate::fixed(tolerance::difference(b[own], a[own])))
            })
        };
        Self {
            rankings: outcomes
                .each_ref()
                .map(|outcome| Rankings::of(outcome, &sweep.strategies)),
            statuses: (0..simulated.len())
                .map(|strategy| fates(strategy).map(|fate| fate.status))
                .collect(),
            changes: if is_exact {
                figures.iter().map(exact).collect()
            } else {
                simulated
            },
            trials: outcomes[0].played.map_or(0, |own| own.trials),
            figures,
        }
    }

    /// A strategy's total cost under A and under B, and the change.
    pub fn total_cost(&self, strategy: usize) -> ([Option<f64>; 2], Option<Estimate>) {
        (
            self.figures[strategy].map(|own| Some(own?.total_cost)),
            self.changes[strategy].map(|own| own.total_cost),
        )
    }

    /// Those who lead under both.
    pub fn still_leading(&self, contenders: Contenders) -> impl Iterator<Item = usize> {
        self.rankings[0][contenders]
            .joint_first()
            .into_iter()
            .filter(move |&own| self.rankings[1][contenders].is_first(own))
    }

    pub fn is_upset(&self, contenders: Contenders) -> bool {
        self.rankings[0].is_upset(&self.rankings[1], contenders)
    }

    fn frame(&self, sweep: &CampaignSweep, case: &CampaignCase) -> Result<DataFrame> {
        let mut columns = keys(sweep, case, sweep.strategies.len());
        columns.push(column::texts(
            "strategy",
            sweep.strategies.iter().map(|own| Some(own.label())),
        ));
        for (side, suffix) in ["a", "b"].into_iter().enumerate() {
            columns.push(column::texts(
                &format!("status_{suffix}"),
                self.statuses.iter().map(|own| Some(own[side].word())),
            ));
            columns.push(ranks(
                &format!("rank_{suffix}"),
                &self.rankings[side][Contenders::All],
            ));
        }
        columns.push(column::wholes(
            "trials",
            self.changes.iter().map(|_| self.trials as i64),
        ));
        for figure in FIGURES {
            let [a, b, difference] = sides::names(figure);
            let side = |name: &str, side: usize| {
                column::numbers(
                    name,
                    self.figures.iter().map(|own| Some(own[side]?[figure])),
                )
            };
            columns.extend([side(&a, 0), side(&b, 1)]);
            columns.extend(estimates(
                &difference,
                &Vec::from_iter(self.changes.iter().map(|own| Some(own.as_ref()?[figure]))),
            ));
        }
        column::frame(columns)
    }
}

impl<'a> Shift<'a> {
    /// Each setup tells of the effort's work.
    pub fn of(
        sweep: &'a CampaignSweep,
        [a, b]: [&Rules; 2],
        effort: Effort,
        sink: &dyn Sink,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let compare = |setup: usize, case: CampaignCase| {
            let sides = SetupChange::of(
                [&case, &sweep.case(setup, b)?],
                sweep,
                effort,
                &Share::of(progress, effort.work()),
            );
            Ok((
                sink.prepare(&sides.frame(sweep, &case)?, setup == 0)?,
                sides,
            ))
        };
        let mut setups = Vec::new();
        parallel::each_setup(sweep, &[a, b], compare, |(deliver, sides)| {
            setups.push(sides);
            deliver()
        })?;
        Ok(Self { sweep, setups })
    }

    pub fn is_exact(&self) -> bool {
        self.setups.iter().all(|sides| sides.trials == 0)
    }

    /// The setups in which a strategy is known to get cheaper, and those in which it gets dearer.
    pub fn moves(&self, strategy: usize) -> [usize; 2] {
        let changes = || {
            self.setups
                .iter()
                .filter_map(|sides| sides.total_cost(strategy).1)
        };
        [
            changes().filter(|change| change.high < 0.0).count(),
            changes().filter(|change| change.low > 0.0).count(),
        ]
    }

    /// A strategy's mean total cost under A and under B, and the change, over the setups where both allow it.
    pub fn means(&self, strategy: usize) -> Option<[f64; 3]> {
        let both = |sides: &SetupChange| {
            let ([a, b], change) = sides.total_cost(strategy);
            Some([a?, b?, change?.value])
        };
        let all: Vec<[f64; 3]> = self.setups.iter().filter_map(both).collect();
        (!all.is_empty()).then(|| {
            [0, 1, 2].map(|part| all.iter().map(|own| own[part]).sum::<f64>() / all.len() as f64)
        })
    }

    pub fn upsets(&self, contenders: Contenders) -> usize {
        self.setups
            .iter()
            .filter(|sides| sides.is_upset(contenders))
            .count()
    }
}
