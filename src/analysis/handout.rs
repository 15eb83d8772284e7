//! The figures that a table wants at hand, under the rules in force.

use crate::learning::figure::Figure;
use crate::learning::lessons::Lessons;
use crate::learning::outcome::{Outcome, Request};
use crate::learning::practice::{Practice, Usage};
use crate::learning::setup::Setup;
use crate::learning::training::Training;
use crate::rules::Rules;
use crate::rules::chart::Row;

/// A figure for each crossing of two keys. A setup that the game forbids has none.
pub struct FigureGrid {
    pub rows: Vec<i32>,
    pub columns: Vec<i32>,
    pub figures: Vec<Vec<Option<f64>>>,
}

pub struct HandoutFigures {
    /// A rated teacher's chance, by Training value and difficulty.
    pub chances: FigureGrid,
    /// Runs of die totals that give one bonus: the first, the last and the bonus.
    pub bonuses: Vec<(u32, u32, i32)>,
    /// For each fraction: the exact rolls needed, and the outcome at the usual level.
    pub practice: Vec<(Usage, usize, Outcome)>,
    /// An hour's chance, by how far the teacher is ahead and their Teaching.
    pub hourly: FigureGrid,
    /// The mean hours with the usual Teaching, by the goal and the teacher's level.
    pub hours: FigureGrid,
}

impl FigureGrid {
    fn of(
        rows: impl Iterator<Item = i32>,
        columns: impl Iterator<Item = i32>,
        figure: impl Fn(i32, i32) -> Option<f64>,
    ) -> Self {
        let (rows, columns): (Vec<i32>, Vec<i32>) = (rows.collect(), columns.collect());
        Self {
            figures: rows
                .iter()
                .map(|&row| columns.iter().map(|&column| figure(row, column)).collect())
                .collect(),
            rows,
            columns,
        }
    }
}

impl HandoutFigures {
    pub fn of(rules: &Rules) -> Self {
        let solve = |setup: Setup| Outcome::of(&setup, rules, Request::EXACT);
        let session = Training {
            length_days: Some(rules.time.ladder(false)[0]),
            ..Training::default()
        };
        let plain = session.resolve(rules).map_or(0, |check| check.last);
        let chance = |training_value, difficulty: i32| {
            solve(
                Training {
                    training_value,
                    modifier: difficulty - plain,
                    ..session.clone()
                }
                .into(),
            )
            .exact(Figure::SuccessRate)
        };
        let practice = [Usage::Eighth, Usage::Quarter, Usage::Half].map(|default_usage| {
            let practice = Practice {
                default_usage,
                ..Practice::default()
            };
            (
                default_usage,
                practice.stages().len(),
                solve(practice.into()),
            )
        });
        let hourly = |ahead: i32, teaching| {
            solve(
                Lessons {
                    level: Some(1),
                    teacher_level: ahead,
                    teaching,
                    ..Lessons::default()
                }
                .into(),
            )
            .exact(Figure::SuccessRate)
        };
        let hours = |level, teacher_level| {
            solve(
                Lessons {
                    level: Some(level),
                    teacher_level,
                    teaching: Self::teaching(rules),
                    ..Lessons::default()
                }
                .into(),
            )
            .exact(Figure::Hours)
        };
        let (base, least) = (rules.chart[Row::BASE], rules.percentile.minimum_teaching);
        Self {
            chances: FigureGrid::of(7..=18, base - 5..=base + 13, chance),
            bonuses: bonuses(rules),
            practice: practice.into(),
            hourly: FigureGrid::of(
                [2, 5, 10, 20, 30, 40, 50, 60, 70, 80].into_iter(),
                (least..).step_by(5).take(8),
                hourly,
            ),
            hours: FigureGrid::of((20..=70).step_by(5), (30..=100).step_by(10), hours),
        }
    }

    /// The usual teacher's Teaching, or the least that the rules allow.
    pub fn teaching(rules: &Rules) -> i32 {
        Lessons::default()
            .teaching
            .max(rules.percentile.minimum_teaching)
    }
}

fn bonuses(rules: &Rules) -> Vec<(u32, u32, i32)> {
    let (dice, least) = (&rules.dice, rules.dice.count as u32);
    let totals: Vec<u32> = (least..=least.max(dice.bonus.len() as u32)).collect();
    totals
        .chunk_by(|&a, &b| dice.bonus(a) == dice.bonus(b))
        .map(|run| (run[0], run[run.len() - 1], dice.bonus(run[0])))
        .collect()
}
