//! The setups that a change of rules helps, and those that it hurts.
//!
//! A setup that only one rule set allows gains by being let in, or loses by being shut out. Any
//! other is judged by one figure: the first in [`ranking_figures`] that changes for it. Setups are
//! then ranked among those that are judged by the same figure, since a possibility and a point of
//! chance cannot be weighed against each other.

use polars::prelude::*;

use crate::analysis::ranking;
use crate::engine::progress::Progress;
use crate::engine::tolerance;
use crate::error::Result;
use crate::frames::compared::{self, ComparedColumns, STATUS_A, STATUS_B};
use crate::frames::{column, query};
use crate::input::choice::Choice;
use crate::learning::figure::{Figure, Status};
use crate::learning::setup::StudyKind;

/// How many setups are listed for each figure.
const MOST_LISTED: usize = 5;

/// The column with each setup's number.
const SETUP: &str = "setup";
/// The column with the position, in [`ranking_figures`], of the figure that a setup is judged by.
const JUDGED_BY: &str = "judged_by";
/// The column with how much better that figure gets. It is negative for a loss.
const BENEFIT: &str = "benefit";
/// The column with how much higher the setup's chance gets.
const CHANCE_BENEFIT: &str = "chance_benefit";
/// The column with how much a setup gains, or how much it loses: always positive.
const SIZE: &str = "size";
/// The column that says whether a setup's chance goes the other way.
const IS_AGAINST_CHANCE: &str = "is_against_chance";
/// The column with the number of setups in a group.
const COUNT: &str = "count";

/// How one setup changes, in the figure that it is judged by.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SetupChange {
    pub setup: usize,
    pub figure: Figure,
    pub a: f64,
    pub b: f64,
}

/// So many setups have one status under A and another under B.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct StatusChange {
    pub a: Status,
    pub b: Status,
    pub setups: usize,
}

/// The setups that gain, or those that lose.
#[derive(Debug, Default)]
pub struct AffectedSetups {
    /// How many do so in their figures.
    pub by_figures: usize,
    /// How many of those have a chance that goes the other way.
    pub against_chance: usize,
    /// For each figure that any are judged by, the largest changes, the largest first.
    pub largest: Vec<Vec<SetupChange>>,
    /// How many do so by being let in, or by being shut out.
    pub by_status: usize,
    /// The first few of those.
    pub first_by_status: Vec<usize>,
}

/// What a change of rules does to each setup of a study.
pub(super) struct GainsAndLosses {
    /// In the alphabetical order of their statuses.
    pub status_changes: Vec<StatusChange>,
    pub gains: AffectedSetups,
    pub losses: AffectedSetups,
}

#[derive(Clone, Copy)]
enum Direction {
    Gain,
    Loss,
}

/// The figures by which a setup may be judged: its cost, its chance, and then the rest. Learning
/// over time has no cost, and some rules change only a lesser figure.
pub(super) fn ranking_figures(kind: StudyKind) -> Vec<Figure> {
    let headline = kind.headline();
    let others = kind.figures().filter(|figure| !headline.has(*figure));
    headline.figures().into_iter().chain(others).collect()
}

impl SetupChange {
    fn read(compared: &DataFrame, setup: usize, figure: Figure) -> Result<Option<Self>> {
        let names = ComparedColumns::of(figure);
        let a = column::read(compared, &names.a)?.get(setup);
        let b = column::read(compared, &names.b)?.get(setup);
        Ok(a.zip(b).map(|(a, b)| Self {
            setup,
            figure,
            a,
            b,
        }))
    }

    /// B less A.
    pub fn difference(self) -> f64 {
        tolerance::difference(self.b, self.a)
    }
}

impl GainsAndLosses {
    /// The `compared` rows are a whole study's, as [`compared::ComparedRows::for_analysis`] has them.
    pub fn of(compared: &DataFrame, kind: StudyKind, progress: &dyn Progress) -> Result<Self> {
        let with_new_status = setups_with_new_status(compared)?;
        let judged = judged_setups(compared, kind)?;
        let affected = |direction: Direction| -> Result<AffectedSetups> {
            progress.advance(0);
            let mut affected = AffectedSetups::default();
            affected.add_by_status(&with_new_status, direction)?;
            affected.add_by_figures(compared, &judged, kind, direction)?;
            Ok(affected)
        };
        Ok(Self {
            status_changes: count_status_changes(&with_new_status)?,
            gains: affected(Direction::Gain)?,
            losses: affected(Direction::Loss)?,
        })
    }
}

fn numbered(compared: &DataFrame) -> LazyFrame {
    compared.clone().lazy().with_row_index(SETUP, None)
}

fn setups_with_new_status(compared: &DataFrame) -> Result<DataFrame> {
    let statuses = numbered(compared).select([col(SETUP), col(STATUS_A), col(STATUS_B)]);
    query::collect(statuses.filter(col(STATUS_A).neq(col(STATUS_B))))
}

fn count_status_changes(with_new_status: &DataFrame) -> Result<Vec<StatusChange>> {
    let groups = with_new_status
        .clone()
        .lazy()
        .group_by([col(STATUS_A), col(STATUS_B)]);
    let counts = query::collect(groups.agg([len().alias(COUNT)]))?;
    let statuses_a = column::read_indexes(&counts, STATUS_A)?;
    let statuses_b = column::read_indexes(&counts, STATUS_B)?;
    let mut changes = Vec::new();
    for (row, setups) in column::read_indexes(&counts, COUNT)?
        .into_iter()
        .enumerate()
    {
        changes.push(StatusChange {
            a: Status::ALL[statuses_a[row]],
            b: Status::ALL[statuses_b[row]],
            setups,
        });
    }
    changes.sort_by_key(|change| (change.a.word(), change.b.word()));
    Ok(changes)
}

/// How much better a figure gets: more of a chance is better, and less of a cost or a wait.
fn benefit_in(figure: Figure) -> Expr {
    let difference = col(compared::difference_name(figure));
    if figure.is_rate() {
        difference
    } else {
        -difference
    }
}

/// A row for each setup. One for which no figure changes has a [`BENEFIT`] of 0.
fn judged_setups(compared: &DataFrame, kind: StudyKind) -> Result<DataFrame> {
    let mut judged_by = lit(NULL).cast(DataType::UInt32);
    let mut benefit = lit(0.0);
    // Built from the last figure to the first, so that the first one is tried first.
    for (position, figure) in ranking_figures(kind).into_iter().enumerate().rev() {
        let changes = || when(col(compared::difference_name(figure)).neq(lit(0.0)));
        let position = lit(position as u32).cast(DataType::UInt32);
        judged_by = changes().then(position).otherwise(judged_by);
        benefit = changes().then(benefit_in(figure)).otherwise(benefit);
    }
    let chance = kind.headline().rate;
    query::collect(numbered(compared).select([
        col(SETUP),
        judged_by.alias(JUDGED_BY),
        benefit.alias(BENEFIT),
        benefit_in(chance).alias(CHANCE_BENEFIT),
    ]))
}

impl Direction {
    /// A column of benefits, signed so that those in this direction are positive.
    fn toward(self, benefits: &str) -> Expr {
        match self {
            Self::Gain => col(benefits),
            Self::Loss => -col(benefits),
        }
    }

    /// The status column of the side that allows a setup which is let in, or shut out.
    fn allowing_side(self) -> &'static str {
        match self {
            Self::Gain => STATUS_B,
            Self::Loss => STATUS_A,
        }
    }
}

impl AffectedSetups {
    /// Counts and lists the setups that are let in, or those that are shut out.
    fn add_by_status(&mut self, with_new_status: &DataFrame, direction: Direction) -> Result<()> {
        let is_allowed = col(direction.allowing_side()).eq(lit(Status::Ok as u32));
        let setups = query::collect(with_new_status.clone().lazy().filter(is_allowed))?;
        self.by_status = setups.height();
        self.first_by_status = column::read_indexes(&setups.head(Some(MOST_LISTED)), SETUP)?;
        Ok(())
    }

    /// Counts the `judged` setups that move in this `direction`, and lists the largest for each figure.
    fn add_by_figures(
        &mut self,
        compared: &DataFrame,
        judged: &DataFrame,
        kind: StudyKind,
        direction: Direction,
    ) -> Result<()> {
        let size = || direction.toward(BENEFIT);
        let is_against_chance = direction.toward(CHANCE_BENEFIT).lt(lit(0.0));
        let setups = judged.clone().lazy().filter(size().gt(lit(0.0))).select([
            col(SETUP),
            col(JUDGED_BY),
            size().alias(SIZE),
            is_against_chance.alias(IS_AGAINST_CHANCE),
        ]);
        let setups = query::collect(setups)?;
        let setups_where = |condition: Expr| {
            let matching = setups.clone().lazy().filter(condition);
            query::collect(matching.select([col(SETUP), col(SIZE)]))
        };
        self.by_figures = setups.height();
        self.against_chance = setups_where(col(IS_AGAINST_CHANCE))?.height();

        let figures = ranking_figures(kind);
        let positions = col(JUDGED_BY).unique().sort(SortOptions::default());
        let positions = query::collect(setups.clone().lazy().select([positions]))?;
        for position in column::read_indexes(&positions, JUDGED_BY)? {
            let rivals = setups_where(col(JUDGED_BY).eq(lit(position as u32)))?;
            let mut changes = Vec::new();
            for setup in ranking::largest(&rivals, SETUP, SIZE, MOST_LISTED)? {
                changes.extend(SetupChange::read(compared, setup, figures[position])?);
            }
            self.largest.push(changes);
        }
        Ok(())
    }

    /// The largest changes in every figure.
    pub fn listed(&self) -> impl Iterator<Item = SetupChange> {
        self.largest.iter().flatten().copied()
    }

    pub fn count(&self) -> usize {
        self.by_figures + self.by_status
    }
}
