//! The exact figures that a GM's handout prints, under the rules in force.

use crate::learning::figure::Figure;
use crate::learning::lessons::Lessons;
use crate::learning::outcome::{OutcomeRequest, SetupOutcome};
use crate::learning::practice::{Practice, Usage};
use crate::learning::routine::Routine;
use crate::learning::setup::Setup;
use crate::learning::training::Training;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::rules::dice::Dice;

/// Every figure of the handout. The grids cover the usual cases, and are sized to fit a page.
pub struct HandoutFigures {
    /// A rated teacher's chance of success. Rows are Training values, and columns difficulties.
    pub session_chances: FigureGrid,
    pub bonuses: Vec<BonusRange>,
    /// For each fraction at which an unknown skill can be used.
    pub practice: Vec<PracticeFigures>,
    /// An hour's chance. Rows are the teacher's lead in levels, and columns their Teaching.
    pub hourly_chances: FigureGrid,
    /// The mean hours to know a skill. Rows are proper levels, and columns the teacher's level.
    pub mean_hours: FigureGrid,
    /// The Teaching that `mean_hours` is for: the default, or the least that the rules allow.
    pub usual_teaching: i32,
    /// The mean weeks to know a skill, with that Teaching. Rows are hours a week, and columns uses.
    pub routine_weeks: FigureGrid,
}

/// A figure for each combination of two numbers.
pub struct FigureGrid {
    pub rows: Vec<i32>,
    pub columns: Vec<i32>,
    /// By row, then by column. A setup that the game forbids has no figure.
    pub figures: Vec<Vec<Option<f64>>>,
}

/// Die totals that give the same bonus, such as 3 to 4 for -8.
pub struct BonusRange {
    pub least_total: u32,
    pub most_total: u32,
    pub bonus: i32,
}

/// Practice from one starting fraction, at the default proper level.
pub struct PracticeFigures {
    pub usage: Usage,
    /// How many exact rolls it takes to know the skill.
    pub exact_rolls: usize,
    pub outcome: SetupOutcome,
}

impl HandoutFigures {
    pub fn of(rules: &Rules) -> Self {
        let least_teaching = rules.percentile.minimum_teaching;
        let usual_teaching = Lessons::default().teaching.max(least_teaching);
        let usages = [Usage::Eighth, Usage::Quarter, Usage::Half];
        Self {
            session_chances: session_chances(rules),
            bonuses: bonuses(&rules.dice),
            practice: usages.map(|usage| practice(usage, rules)).into(),
            hourly_chances: hourly_chances(rules),
            mean_hours: mean_hours(usual_teaching, rules),
            usual_teaching,
            routine_weeks: routine_weeks(usual_teaching, rules),
        }
    }
}

impl FigureGrid {
    fn new(
        rows: impl IntoIterator<Item = i32>,
        columns: impl IntoIterator<Item = i32>,
        figure: impl Fn(i32, i32) -> Option<f64>,
    ) -> Self {
        let rows: Vec<i32> = rows.into_iter().collect();
        let columns: Vec<i32> = columns.into_iter().collect();
        let mut figures = Vec::new();
        for &row in &rows {
            figures.push(columns.iter().map(|&column| figure(row, column)).collect());
        }
        Self {
            rows,
            columns,
            figures,
        }
    }
}

fn solve(setup: impl Into<Setup>, rules: &Rules) -> SetupOutcome {
    SetupOutcome::of(&setup.into(), rules, OutcomeRequest::EXACT)
}

fn session_chances(rules: &Rules) -> FigureGrid {
    let shortest_session = Training {
        length_days: Some(rules.time.ladder(false)[0]),
        ..Training::default()
    };
    // The GM's modifier takes this session's difficulty to the column's.
    let unmodified = shortest_session
        .resolve(rules)
        .map_or(0, |check| check.last);
    let base = rules.chart[Row::BASE];
    let training_values = 7..=18;
    let difficulties = base - 5..=base + 13;
    FigureGrid::new(training_values, difficulties, |value, difficulty| {
        let session = Training {
            training_value: value,
            modifier: difficulty - unmodified,
            ..shortest_session.clone()
        };
        solve(session, rules).exact(Figure::SuccessRate)
    })
}

/// Covers the totals that the rules list a bonus for, from the least that the dice can show.
fn bonuses(dice: &Dice) -> Vec<BonusRange> {
    let least_total = dice.count as u32;
    let most_total = least_total.max(dice.bonus.len() as u32);
    let mut ranges: Vec<BonusRange> = Vec::new();
    for total in least_total..=most_total {
        let bonus = dice.bonus(total);
        match ranges.last_mut() {
            Some(range) if range.bonus == bonus => range.most_total = total,
            _ => ranges.push(BonusRange {
                least_total: total,
                most_total: total,
                bonus,
            }),
        }
    }
    ranges
}

fn practice(usage: Usage, rules: &Rules) -> PracticeFigures {
    let practice = Practice {
        default_usage: usage,
        ..Practice::default()
    };
    PracticeFigures {
        usage,
        exact_rolls: practice.stages().len(),
        outcome: solve(practice, rules),
    }
}

fn hourly_chances(rules: &Rules) -> FigureGrid {
    let leads = [2, 5, 10, 20, 30, 40, 50, 60, 70, 80];
    let teachings = (rules.percentile.minimum_teaching..).step_by(5).take(8);
    FigureGrid::new(leads, teachings, |lead, teaching| {
        // From level 0 to 1, the teacher's level is the lead in every hour.
        let one_point = Lessons {
            level: Some(1),
            teacher_level: lead,
            teaching,
            ..Lessons::default()
        };
        solve(one_point, rules).exact(Figure::SuccessRate)
    })
}

fn mean_hours(teaching: i32, rules: &Rules) -> FigureGrid {
    let proper_levels = (20..=70).step_by(5);
    let teacher_levels = (30..=100).step_by(10);
    FigureGrid::new(proper_levels, teacher_levels, |level, teacher_level| {
        let lessons = Lessons {
            level: Some(level),
            teacher_level,
            teaching,
            ..Lessons::default()
        };
        solve(lessons, rules).exact(Figure::Hours)
    })
}

fn routine_weeks(teaching: i32, rules: &Rules) -> FigureGrid {
    let hours = [0, 1, 2, 5];
    let uses = [0, 1, 2, 5, 10, 20, 30, 50];
    FigureGrid::new(hours, uses, |hours_per_week, uses_per_week| {
        let routine = Routine {
            hours_per_week,
            uses_per_week,
            teaching,
            ..Routine::default()
        };
        solve(routine, rules).exact(Figure::Weeks)
    })
}
