//! What going from the rules A to the rules B does to a campaign, on the same luck.

use polars::prelude::DataFrame;

use super::standings::{Contenders, Rankings};
use crate::campaign::fate::Fate;
use crate::campaign::figures::{FIGURES, Measured, PerFigure};
use crate::campaign::outcome::{Contest, PairedOutcomes};
use crate::engine::interval::Estimate;
use crate::engine::progress::{Progress, WorkShare};
use crate::engine::rounds::Effort;
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::campaign::rank_column;
use crate::frames::setups::{Batches, key_columns};
use crate::frames::sink::Sink;
use crate::frames::{column, compared};
use crate::input::choice::Choice;
use crate::learning::figure::Status;
use crate::rules::Rules;
use crate::scenario::campaign::{CampaignCase, CampaignStudy};

/// Every setup of a campaign under both sets of rules.
pub struct CampaignComparison<'a> {
    pub study: &'a CampaignStudy,
    pub setups: Vec<SetupChange>,
}

/// One setup under A and under B.
pub struct SetupChange {
    pub rankings_a: Rankings,
    pub rankings_b: Rankings,
    pub strategies: Vec<StrategyChange>,
    /// 0 where both sides are exact.
    pub trials: u64,
}

/// One strategy in one setup, under A and under B.
pub struct StrategyChange {
    pub status_a: Status,
    pub status_b: Status,
    a: Option<PerFigure<f64>>,
    b: Option<PerFigure<f64>>,
    /// B less A, if both allow the strategy.
    change: Option<PerFigure<Measured>>,
}

/// A strategy's total cost, as a mean over setups.
#[derive(Clone, Copy, Default)]
pub struct MeanCosts {
    pub a: f64,
    pub b: f64,
    pub change: f64,
}

impl<'a> CampaignComparison<'a> {
    /// For each setup, the `progress` hears of the effort's work.
    pub fn of(
        study: &'a CampaignStudy,
        [a, b]: [&Rules; 2],
        effort: Effort,
        sink: &dyn Sink,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let compare = |setup: usize, case_a: CampaignCase<'_>| {
            let case_b = study.case(setup, b)?;
            let share = WorkShare::of(progress, effort.work());
            let change = SetupChange::of(&case_a, &case_b, study, effort, &share);
            let deliver = sink.prepare(&change.frame(study, &case_a)?, setup == 0)?;
            Ok((deliver, change))
        };
        let mut setups = Vec::new();
        Batches::of(study, a)
            .also_under(b)
            .run_each(compare, |(deliver, change)| {
                setups.push(change);
                deliver()
            })?;
        Ok(Self { study, setups })
    }

    pub fn is_exact(&self) -> bool {
        self.setups.iter().all(|setup| setup.trials == 0)
    }

    /// One strategy in each setup.
    pub fn of_strategy(&self, strategy: usize) -> impl Iterator<Item = &StrategyChange> {
        let setups = self.setups.iter();
        setups.map(move |setup| &setup.strategies[strategy])
    }

    /// The setups in which a strategy is known to get cheaper.
    pub fn setups_cheaper(&self, strategy: usize) -> usize {
        let changes = self.cost_changes(strategy);
        changes.filter(|change| change.high < 0.0).count()
    }

    /// The setups in which a strategy is known to get dearer.
    pub fn setups_dearer(&self, strategy: usize) -> usize {
        let changes = self.cost_changes(strategy);
        changes.filter(|change| change.low > 0.0).count()
    }

    /// The setups in which the best of the `contenders` changes.
    pub fn setups_with_new_best(&self, contenders: Contenders) -> usize {
        let setups = self.setups.iter();
        setups
            .filter(|setup| setup.best_changes(contenders))
            .count()
    }

    /// Over the setups where both sides allow the strategy. None if there are none.
    pub fn mean_costs(&self, strategy: usize) -> Option<MeanCosts> {
        let mut sums = MeanCosts::default();
        let mut setups = 0.0;
        for setup in self.of_strategy(strategy) {
            if let (Some(a), Some(b), Some(change)) =
                (setup.cost_a(), setup.cost_b(), setup.cost_change())
            {
                sums.a += a;
                sums.b += b;
                sums.change += change.estimate.value;
                setups += 1.0;
            }
        }
        (setups > 0.0).then(|| MeanCosts {
            a: sums.a / setups,
            b: sums.b / setups,
            change: sums.change / setups,
        })
    }

    fn cost_changes(&self, strategy: usize) -> impl Iterator<Item = Estimate> {
        let setups = self.of_strategy(strategy);
        setups.filter_map(|setup| Some(setup.cost_change()?.estimate))
    }
}

impl SetupChange {
    fn of(
        case_a: &CampaignCase<'_>,
        case_b: &CampaignCase<'_>,
        study: &CampaignStudy,
        effort: Effort,
        share: &WorkShare<'_>,
    ) -> Self {
        let party_a = case_a.party();
        let party_b = case_b.party();
        let strategies = study.strategies();
        let contest = |party| Contest { party, strategies };
        let advance = |work| share.advance(work);
        let PairedOutcomes { a, b, changes } = PairedOutcomes::exact_if_possible(
            contest(&party_a),
            contest(&party_b),
            effort,
            &advance,
        );

        let mut strategies = Vec::new();
        for (strategy, simulated) in changes.into_iter().enumerate() {
            let change = StrategyChange::of(&a.fates[strategy], &b.fates[strategy], simulated);
            strategies.push(change);
        }
        Self {
            rankings_a: Rankings::of(&a, study.strategies()),
            rankings_b: Rankings::of(&b, study.strategies()),
            strategies,
            trials: a.played.map_or(0, |played| played.trials),
        }
    }

    pub fn best_changes(&self, contenders: Contenders) -> bool {
        self.rankings_a.best_differs(&self.rankings_b, contenders)
    }

    /// A row for each strategy.
    fn frame(&self, study: &CampaignStudy, case: &CampaignCase<'_>) -> Result<DataFrame> {
        let rows = || self.strategies.iter();
        let labels = study
            .strategies()
            .iter()
            .map(|strategy| Some(strategy.label()));
        let mut columns = key_columns(study, case, self.strategies.len());
        columns.extend([
            column::texts("strategy", labels),
            column::texts("status_a", rows().map(|row| Some(row.status_a.word()))),
            rank_column("rank_a", &self.rankings_a.all),
            column::texts("status_b", rows().map(|row| Some(row.status_b.word()))),
            rank_column("rank_b", &self.rankings_b.all),
            column::wholes("trials", rows().map(|_| self.trials as i64)),
        ]);
        for figure in FIGURES {
            let compared::ComparedColumns {
                a: name_a,
                b: name_b,
                difference,
            } = compared::ComparedColumns::of(figure);
            let changes: Vec<_> = rows()
                .map(|row| Some(row.change?[figure].estimate))
                .collect();
            columns.push(column::numbers(
                &name_a,
                rows().map(|row| Some(row.a?[figure])),
            ));
            columns.push(column::numbers(
                &name_b,
                rows().map(|row| Some(row.b?[figure])),
            ));
            columns.extend(column::estimates(&difference, &changes));
        }
        column::frame(columns)
    }
}

impl StrategyChange {
    /// Without a `simulated` change, it is the difference of the exact figures.
    fn of(fate_a: &Fate, fate_b: &Fate, simulated: Option<PerFigure<Measured>>) -> Self {
        // If only one side is exact, both are given as simulated, so that the change is their difference.
        let figures = |fate: &Fate| match &fate.simulated {
            Some(simulated) => Some(simulated.party.map(|measured| measured.estimate.value)),
            None => Some(fate.exact.as_ref()?.party),
        };
        let a = figures(fate_a);
        let b = figures(fate_b);
        let exact = || {
            let (a, b) = a.zip(b)?;
            let change = |figure| Measured::exact(tolerance::difference(b[figure], a[figure]));
            Some(PerFigure::from_fn(change))
        };
        Self {
            status_a: fate_a.status,
            status_b: fate_b.status,
            a,
            b,
            change: simulated.or_else(exact),
        }
    }

    pub fn cost_a(&self) -> Option<f64> {
        Some(self.a?.total_cost)
    }

    pub fn cost_b(&self) -> Option<f64> {
        Some(self.b?.total_cost)
    }

    pub fn cost_change(&self) -> Option<Measured> {
        Some(self.change?.total_cost)
    }
}
