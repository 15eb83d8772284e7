//! What holds over all the setups of a campaign: where each strategy is best, for whom, and by how much.

use std::ops::RangeInclusive;

use polars::prelude::*;

use super::standings::{Contenders, Standings, WaitCostChange};
use crate::error::Result;
use crate::frames::{column, query};
use crate::learning::figure::Status;

/// The column with the position of a strategy or a character.
const POSITION: &str = "position";
/// The column with the number of setups in which something holds for it.
const SETUPS: &str = "setups";

/// Every number here counts setups, but for the savings.
pub struct Overview {
    strategies: Contest,
    habits: Contest,
    /// The characters who gain most from the best habit.
    pub greatest_gainers: Vec<SetupCount>,
    /// The characters whom another habit serves better than the best.
    pub prefer_other_habit: Vec<SetupCount>,
    /// The strategies whose sessions are under the rules' minimum.
    pub too_short: Vec<SetupCount>,
    /// The strategies that are past the solver's limits, in a run without trials.
    pub too_large: Vec<SetupCount>,
    pub exact: usize,
    /// Look-ahead is an approximation.
    pub approximate: usize,
    /// Look-ahead is the best play, and a habit costs less all the same.
    pub habit_beats_best_play: usize,
    /// Some habit is known to cost less than buying every skill.
    pub training_pays: usize,
    /// The least and the most that the best habit then saves.
    pub habit_savings: Option<RangeInclusive<f64>>,
}

/// How one kind of [`Contenders`] fares.
pub struct Contest {
    /// Each strategy that is best anywhere. A tie counts for each.
    pub winners: Vec<SetupCount>,
    pub has_ties: bool,
    new_best_if_halved: usize,
    new_best_if_doubled: usize,
}

/// In how many setups something holds for a strategy or a character. In a list, the most come first.
pub struct SetupCount {
    pub position: usize,
    pub setups: usize,
}

impl Overview {
    /// The `standings` are by setup.
    pub fn of(standings: &[Standings]) -> Result<Self> {
        let savings = standings
            .iter()
            .map(|setup| Some(setup.saving(Contenders::Habits)?.estimate.value));
        let setups = column::frame(vec![
            flags("exact", standings, |setup| setup.is_exact),
            flags("approximate", standings, |setup| setup.is_approximate),
            flags("beaten", standings, Standings::habit_beats_best_play),
            flags("pays", standings, |setup| {
                setup.training_pays(Contenders::Habits)
            }),
            column::numbers("saving", savings),
        ])?;
        let saving = || col("saving").filter(col("pays"));
        let totals = query::collect(setups.lazy().select([
            col("exact").sum(),
            col("approximate").sum(),
            col("beaten").sum(),
            col("pays").sum(),
            saving().min().alias("least"),
            saving().max().alias("most"),
        ]))?;
        let least = column::read(&totals, "least")?.get(0);
        let most = column::read(&totals, "most")?.get(0);

        let with_status = |status: Status| {
            count_setups(standings, |setup| {
                let strategies = 0..setup.strategies.len();
                strategies
                    .filter(|&strategy| setup.strategies[strategy].status == status)
                    .collect()
            })
        };
        Ok(Self {
            strategies: Contest::of(standings, Contenders::All)?,
            habits: Contest::of(standings, Contenders::Habits)?,
            greatest_gainers: count_setups(standings, Standings::greatest_gainers)?,
            prefer_other_habit: count_setups(standings, |setup| {
                let preferences = setup.prefer_other_habit.iter();
                preferences.map(|preference| preference.member).collect()
            })?,
            too_short: with_status(Status::TooShort)?,
            too_large: with_status(Status::TooLarge)?,
            exact: total(&totals, "exact")?,
            approximate: total(&totals, "approximate")?,
            habit_beats_best_play: total(&totals, "beaten")?,
            training_pays: total(&totals, "pays")?,
            habit_savings: least.zip(most).map(|(least, most)| least..=most),
        })
    }

    pub fn among(&self, contenders: Contenders) -> &Contest {
        match contenders {
            Contenders::All => &self.strategies,
            Contenders::Habits => &self.habits,
        }
    }
}

impl Contest {
    fn of(standings: &[Standings], contenders: Contenders) -> Result<Self> {
        let has_tie = |setup: &Standings| setup.best(contenders).is_some_and(|best| best.ties > 0);
        let hangs_on = |change| move |setup: &Standings| setup.hangs_on(change, contenders);
        let setups = column::frame(vec![
            flags("tie", standings, has_tie),
            flags("halved", standings, hangs_on(WaitCostChange::Halved)),
            flags("doubled", standings, hangs_on(WaitCostChange::Doubled)),
        ])?;
        let sums = ["tie", "halved", "doubled"].map(|name| col(name).sum());
        let totals = query::collect(setups.lazy().select(sums))?;
        Ok(Self {
            winners: count_setups(standings, |setup| {
                setup.rankings.among(contenders).joint_first()
            })?,
            has_ties: total(&totals, "tie")? > 0,
            new_best_if_halved: total(&totals, "halved")?,
            new_best_if_doubled: total(&totals, "doubled")?,
        })
    }

    /// In how many setups the best is another after this `change`.
    pub fn new_best_if(&self, change: WaitCostChange) -> usize {
        match change {
            WaitCostChange::Halved => self.new_best_if_halved,
            WaitCostChange::Doubled => self.new_best_if_doubled,
        }
    }
}

fn flags(name: &str, standings: &[Standings], holds: impl Fn(&Standings) -> bool) -> Column {
    column::flags(name, standings.iter().map(holds))
}

/// The one cell of a column of `totals`.
fn total(totals: &DataFrame, name: &str) -> Result<usize> {
    Ok(column::read_indexes(totals, name)?[0])
}

/// Counts, for each position, the setups that have it among their `positions`.
fn count_setups(
    standings: &[Standings],
    positions: impl Fn(&Standings) -> Vec<usize>,
) -> Result<Vec<SetupCount>> {
    let positions = standings.iter().flat_map(positions);
    let positions: Vec<u32> = positions.map(|position| position as u32).collect();
    let most_first = SortMultipleOptions::default().with_order_descending_multi([true, false]);
    let counts = column::frame(vec![column::indexes(POSITION, positions)])?
        .lazy()
        .group_by([col(POSITION)])
        .agg([len().alias(SETUPS)])
        .sort([SETUPS, POSITION], most_first);
    let counts = query::collect(counts)?;
    let positions = column::read_indexes(&counts, POSITION)?;
    let setups = column::read_indexes(&counts, SETUPS)?;
    let counts = positions.into_iter().zip(setups);
    Ok(counts
        .map(|(position, setups)| SetupCount { position, setups })
        .collect())
}
