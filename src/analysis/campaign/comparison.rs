//! What going from A to B does to a campaign, on the same luck.

use polars::prelude::{Column, DataFrame, NULL, col, lit, when};

use super::character_changes::{CharacterChange, CharacterChanges};
use super::standings::{Contenders, Rankings};
use crate::campaign::fate::Fate;
use crate::campaign::figures::{FIGURES, Measured, PerFigure};
use crate::campaign::outcome::{Contest, PairedOutcomes};
use crate::engine::progress::{Progress, WorkShare};
use crate::engine::rounds::Effort;
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::campaign::rank_column;
use crate::frames::column::{self, WEIGHT};
use crate::frames::compared::{ComparedColumns, key_columns_b};
use crate::frames::running_means::RunningMeans;
use crate::frames::setups::{Batches, key_columns};
use crate::frames::sink::Sink;
use crate::input::choice::Choice;
use crate::learning::figure::Status;
use crate::scenario::campaign::{CampaignCase, CampaignKind, CampaignStudy};
use crate::scenario::pairing::{PairedStudy, Sides};

/// Every setup of a campaign that both sides have.
pub struct CampaignComparison<'a> {
    pub paired: &'a PairedStudy<'a, CampaignKind>,
    /// The shared one of that pair.
    pub study: &'a CampaignStudy,
    pub setups: Vec<SetupChange>,
    /// Of the total costs, by strategy, over the setups in which both sides allow it.
    costs: RunningMeans,
}

/// Where a comparison's rows go.
#[derive(Clone, Copy)]
pub struct ComparisonSinks<'a> {
    pub party: &'a dyn Sink,
    /// None if each character's are not wanted.
    pub characters: Option<&'a dyn Sink>,
}

/// One setup under A and under B.
pub struct SetupChange {
    pub rankings_a: Rankings,
    pub rankings_b: Rankings,
    pub strategies: Vec<StrategyChange>,
    /// For each character whom both parties have, under each side's best habit. It is empty unless
    /// their rows were asked for.
    pub characters: Vec<Option<CharacterChange>>,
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
#[derive(Clone, Copy)]
pub struct MeanCosts {
    pub a: f64,
    pub b: f64,
    pub change: f64,
}

impl<'a> CampaignComparison<'a> {
    /// For each setup, the `progress` hears of the effort's work.
    pub fn of(
        paired: &'a PairedStudy<'a, CampaignKind>,
        effort: Effort,
        sinks: ComparisonSinks<'_>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let study = &paired.shared;
        let compare = |setup: usize, case_a: CampaignCase<'_>| {
            let case_b = paired.case_b(setup)?;
            let cases = Sides {
                a: &case_a,
                b: &case_b,
            };
            let outcomes = play(
                paired,
                cases,
                effort,
                &WorkShare::of(progress, effort.work()),
            );
            let mut change = SetupChange::of(&outcomes, study);
            let mut deliveries = vec![
                sinks
                    .party
                    .prepare(&change.frame(paired, cases)?, setup == 0)?,
            ];
            if let Some(sink) = sinks.characters {
                let characters = CharacterChanges::of(paired, &outcomes);
                let keys = key_columns_of_both(paired, cases, characters.rows());
                deliveries.push(sink.prepare(&characters.frame(keys)?, setup == 0)?);
                change.characters = characters.total_costs(Sides {
                    a: change.rankings_a.habits.best,
                    b: change.rankings_b.habits.best,
                });
            }
            Ok((deliveries, change))
        };
        let mut setups = Vec::new();
        Batches::of_pairs(paired).run_each(compare, |(deliveries, change)| {
            setups.push(change);
            deliveries.into_iter().try_for_each(|deliver| deliver())
        })?;
        Ok(Self {
            paired,
            study,
            costs: costs_by_strategy(&setups)?,
            setups,
        })
    }

    /// Whether any setup has figures on both sides.
    pub fn has_figures(&self) -> bool {
        self.setups.iter().any(SetupChange::is_played_on_both_sides)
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
        self.costs.group(&[strategy as i64]).count("fall")
    }

    /// The setups in which a strategy is known to get dearer.
    pub fn setups_dearer(&self, strategy: usize) -> usize {
        self.costs.group(&[strategy as i64]).count("rise")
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
        let costs = self.costs.group(&[strategy as i64]);
        Some(MeanCosts {
            a: costs.mean("a").get()?,
            b: costs.mean("b").get()?,
            change: costs.mean("change").get()?,
        })
    }
}

/// A change in the total cost is a `fall` or a `rise` only where its whole interval is.
fn costs_by_strategy(setups: &[SetupChange]) -> Result<RunningMeans> {
    let mut positions = Vec::new();
    let mut compared = Vec::new();
    for setup in setups {
        for (position, strategy) in (0_u32..).zip(&setup.strategies) {
            if strategy.change.is_some() {
                positions.push(position);
                compared.push(strategy);
            }
        }
    }
    let changes = compared.iter().map(|row| Some(row.cost_change()?.estimate));
    let mut columns = vec![
        column::indexes("strategy", positions),
        column::numbers(WEIGHT, compared.iter().map(|_| 1.0)),
        column::numbers("a", compared.iter().map(|row| row.cost_a())),
        column::numbers("b", compared.iter().map(|row| row.cost_b())),
    ];
    columns.extend(column::estimates("change", &changes.collect::<Vec<_>>()));

    let change_if = |holds| when(holds).then(col("change")).otherwise(lit(NULL));
    let fall = change_if(col("change_high").lt(lit(0.0))).alias("fall");
    let rise = change_if(col("change_low").gt(lit(0.0))).alias("rise");
    let values = [col("a"), col("b"), col("change"), fall, rise];
    let mut costs = RunningMeans::new(&["strategy"], values);
    costs.add(&column::frame(columns)?)?;
    Ok(costs)
}

fn play(
    paired: &PairedStudy<'_, CampaignKind>,
    cases: Sides<&CampaignCase<'_>>,
    effort: Effort,
    share: &WorkShare<'_>,
) -> PairedOutcomes {
    let a = Contest {
        party: &cases.a.party(),
        strategies: paired.shared.strategies(),
    };
    let b = Contest {
        party: &cases.b.party(),
        strategies: paired.study_b.strategies(),
    };
    PairedOutcomes::exact_if_possible(a, b, effort, &|work| share.advance(work))
}

/// A's keys, and those of B's that differ, for a table that gives one setup so many `rows`.
fn key_columns_of_both(
    paired: &PairedStudy<'_, CampaignKind>,
    cases: Sides<&CampaignCase<'_>>,
    rows: usize,
) -> Vec<Column> {
    let mut columns = key_columns(&paired.shared, cases.a, rows);
    for key_b in key_columns_b(&paired.differing, std::slice::from_ref(cases.b)) {
        columns.push(column::repeated(&key_b, rows));
    }
    columns
}

impl SetupChange {
    fn of(outcomes: &PairedOutcomes, study: &CampaignStudy) -> Self {
        let PairedOutcomes { a, b, changes } = outcomes;
        let mut strategies = Vec::new();
        for (strategy, &simulated) in changes.iter().enumerate() {
            let change = StrategyChange::of(&a.fates[strategy], &b.fates[strategy], simulated);
            strategies.push(change);
        }
        Self {
            rankings_a: Rankings::of(a, study.strategies()),
            rankings_b: Rankings::of(b, study.strategies()),
            strategies,
            characters: Vec::new(),
            trials: a.played.map_or(0, |played| played.trials),
        }
    }

    pub fn best_changes(&self, contenders: Contenders) -> bool {
        self.is_played_on_both_sides() && self.rankings_a.best_differs(&self.rankings_b, contenders)
    }

    /// A log may have finished the campaign on one side, or on both.
    fn is_played_on_both_sides(&self) -> bool {
        self.strategies
            .iter()
            .any(|strategy| strategy.change.is_some())
    }

    /// A row for each strategy.
    fn frame(
        &self,
        paired: &PairedStudy<'_, CampaignKind>,
        cases: Sides<&CampaignCase<'_>>,
    ) -> Result<DataFrame> {
        let study = &paired.shared;
        let rows = || self.strategies.iter();
        let labels = study
            .strategies()
            .iter()
            .map(|strategy| Some(strategy.label()));
        let mut columns = key_columns_of_both(paired, cases, self.strategies.len());
        columns.extend([
            column::texts("strategy", labels),
            column::texts("status_a", rows().map(|row| Some(row.status_a.word()))),
            rank_column("rank_a", &self.rankings_a.all),
            column::texts("status_b", rows().map(|row| Some(row.status_b.word()))),
            rank_column("rank_b", &self.rankings_b.all),
            column::wholes("trials", rows().map(|_| self.trials as i64)),
        ]);
        for figure in FIGURES {
            let names = ComparedColumns::of(figure);
            let changes: Vec<_> = rows()
                .map(|row| Some(row.change?[figure].estimate))
                .collect();
            columns.push(column::numbers(
                &names.a,
                rows().map(|row| Some(row.a?[figure])),
            ));
            columns.push(column::numbers(
                &names.b,
                rows().map(|row| Some(row.b?[figure])),
            ));
            columns.extend(column::estimates(&names.difference, &changes));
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
