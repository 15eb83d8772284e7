//! Every answer that the planner page can give, worked out in advance as tables to look up.
//!
//! The page's script holds no rule of the game, and there are far too many setups to list. But a
//! session's odds depend on only a few things: how the teacher rolls, what the student pays and can
//! afford, and the *shortfall*. That is the difficulty less the Training value, and so the bonus
//! that the roll must give. The tables therefore have two levels:
//!
//! 1. Each combination of the page's lists and tick boxes is a [`Pair`]. For any number of
//!    possibilities in hand, it names an [`AdviceTable`]. Pairs that roll and pay alike share one.
//! 2. That table has one session's odds for every shortfall. It also has the best session for every
//!    downtime and *base shortfall*, which is the shortfall before the length and committing count.
//!
//! The script adds up the difficulty's lines, takes away the Training value, and looks up the rest.
//! A teacher's fee is the same for every session, so it has no tables: the script takes it from the
//! possibilities in hand, and adds it to the cost.
//!
//! Each entry comes from the same [`Ladder`] as `plan` uses, for a pair that is given the GM's
//! modifier that brings it to the entry's shortfall.

use std::ops::RangeInclusive;

use indexmap::IndexMap;
use rayon::prelude::*;

use crate::engine::progress::{Phase, Progress};
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::input::form::MOST;
use crate::input::typed::MOST_DAYS;
use crate::learning::training::Training;
use crate::learning::training::check::{AppliedRow, Check};
use crate::learning::training::terms::Affordability;
use crate::plan::ladder::Ladder;
use crate::plan::{Plan, PlanOptions, Session};
use crate::rules::chart::Row;
use crate::rules::dice::TeacherType;
use crate::rules::{Rules, UnskilledUse};

/// The Training values that the page takes.
pub const TRAINING_VALUES: RangeInclusive<i32> = 0..=50;
/// The GM's modifiers that the page takes.
pub const MODIFIERS: RangeInclusive<i32> = -30..=30;

/// Limits on the size of a page.
const MOST_SHORTFALLS: u128 = 1000;
const MOST_BASE_SHORTFALLS_TIMES_LENGTHS: u128 = 20_000;

/// The tables behind a planner page.
pub struct PlannerTables<'a> {
    pub rules: &'a Rules,
    /// Every base shortfall that the page's controls can reach.
    pub base_shortfalls: RangeInclusive<i32>,
    /// Every shortfall that a session can then have.
    pub shortfalls: RangeInclusive<i32>,
    /// The teacher's adds at which the chart's rows change, such as `[1, 2]`.
    pub adds_thresholds: Vec<i32>,
    pub pairs: Vec<Pair>,
    pub tables: Vec<AdviceTable>,
}

/// A teacher and a student, as far as the page's lists and tick boxes describe them.
pub struct Pair {
    pub training: Training,
    /// By rising possibilities in hand. Each applies until the next does.
    pub budgets: Vec<Budget>,
}

/// A range of possibilities in hand, over which a student can afford the same things.
pub struct Budget {
    pub least_in_hand: i32,
    /// An index into [`PlannerTables::tables`].
    pub table: usize,
}

/// The odds and the advice for all the pairs that roll and pay alike.
pub struct AdviceTable {
    pub terms: Affordability,
    /// One uncommitted session, for each shortfall. Empty if the student cannot afford to train.
    pub uncommitted_odds: Vec<Plan>,
    /// One committed session, for each shortfall. Empty if the student cannot commit.
    pub committed_odds: Vec<Plan>,
    pub any_length: SessionChoices,
    pub whole_weeks: SessionChoices,
}

/// A ladder of sessions, and which of them to take.
pub struct SessionChoices {
    /// The length of the shortest session that the rules allow.
    pub shortest_days: u32,
    /// By rising length, up to the longest downtime.
    pub sessions: Vec<Session>,
    /// `best[shortfall][last]` is the index of the best session, for that one of the base
    /// shortfalls and a downtime in which `sessions[last]` is the last to fit. It is `None` where no
    /// session is worth taking.
    pub best: Vec<Vec<Option<usize>>>,
}

/// Whether a row of the chart depends on the session chosen, and not on the pair.
pub fn is_session_row(row: Row) -> bool {
    Row::PER_SESSION.contains(&row)
}

impl<'a> PlannerTables<'a> {
    /// Refuses rules whose page would be too large.
    pub fn of(rules: &'a Rules, progress: &dyn Progress) -> Result<Self> {
        let base_shortfalls = base_shortfalls(rules);
        let shortfalls = shortfalls(&base_shortfalls, rules);
        check_size(&base_shortfalls, &shortfalls, rules)?;
        progress.begin(Phase::SortingSetups, 0);
        let mut planner = Self {
            rules,
            base_shortfalls,
            shortfalls,
            adds_thresholds: adds_thresholds(rules),
            pairs: Vec::new(),
            tables: Vec::new(),
        };

        // For each way of rolling and paying, the first setup that was met with it.
        let mut examples = IndexMap::new();
        for training in every_pair(&planner.adds_thresholds) {
            progress.advance(0);
            let mut budgets = Vec::new();
            for least_in_hand in budget_thresholds(&training, rules) {
                let example = Training {
                    possibilities: typed_or_enough(least_in_hand),
                    length_days: Some(planner.shortest_session()),
                    ..training.clone()
                };
                let check = planner.with_shortfall(&example, 0).resolve(rules);
                let entry =
                    examples.entry((check.map(Check::relative_to_value), example.terms(rules)));
                budgets.push(Budget {
                    least_in_hand,
                    table: entry.index(),
                });
                entry.or_insert(example);
            }
            planner.pairs.push(Pair { training, budgets });
        }

        let examples: Vec<Training> = examples.into_values().collect();
        progress.begin(Phase::Planning, examples.len() as u64);
        planner.tables = examples
            .par_iter()
            .map(|example| planner.table(example, progress))
            .inspect(|_| progress.advance(1))
            .collect();
        Ok(planner)
    }

    /// In days.
    fn shortest_session(&self) -> u32 {
        self.rules.time.ladder(false)[0]
    }

    /// The setup, with the modifier that gives it this shortfall.
    fn with_shortfall(&self, training: &Training, shortfall: i32) -> Training {
        self.with_rows_short_by(training, training.rows(self.rules), shortfall)
    }

    /// The setup, with the modifier that gives it this base shortfall.
    fn with_base_shortfall(&self, training: &Training, shortfall: i32) -> Training {
        let rows = training.rows(self.rules);
        let pair_rows = rows.filter(|applied| !is_session_row(applied.row));
        self.with_rows_short_by(training, pair_rows, shortfall)
    }

    /// The `rows` are those that count toward the shortfall.
    fn with_rows_short_by(
        &self,
        training: &Training,
        rows: impl Iterator<Item = AppliedRow>,
        shortfall: i32,
    ) -> Training {
        let difficulty: i32 = rows.map(|applied| applied.value(self.rules)).sum();
        Training {
            modifier: shortfall + training.training_value - difficulty,
            ..training.clone()
        }
    }

    fn table(&self, example: &Training, progress: &dyn Progress) -> AdviceTable {
        let committed = Training {
            committed: true,
            ..example.clone()
        };
        let any_length = PlanOptions {
            downtime_days: MOST_DAYS,
            ..PlanOptions::default()
        };
        let whole_weeks = PlanOptions {
            whole_weeks: true,
            ..any_length
        };
        AdviceTable {
            terms: example.terms(self.rules),
            uncommitted_odds: self.odds_by_shortfall(example),
            committed_odds: self.odds_by_shortfall(&committed),
            any_length: self.choices(example, &any_length, progress),
            whole_weeks: self.choices(example, &whole_weeks, progress),
        }
    }

    /// The figures of the shortest session, committed if `training` is, for each shortfall.
    fn odds_by_shortfall(&self, training: &Training) -> Vec<Plan> {
        let options = PlanOptions {
            downtime_days: self.shortest_session(),
            ..PlanOptions::default()
        };
        let odds = |shortfall| {
            let shifted = self.with_shortfall(training, shortfall);
            let ladder = Ladder::of(&shifted, self.rules, &options)?;
            let mut rungs = ladder.rungs.iter();
            let rung = rungs.find(|rung| rung.session.committed == training.committed)?;
            Some(ladder.plan(&[*rung]))
        };
        self.shortfalls.clone().filter_map(odds).collect()
    }

    fn choices(
        &self,
        training: &Training,
        options: &PlanOptions,
        progress: &dyn Progress,
    ) -> SessionChoices {
        let sessions = match Ladder::of(training, self.rules, options) {
            Some(ladder) => ladder.rungs.iter().map(|rung| rung.session).collect(),
            None => Vec::new(),
        };
        let best_at = |shortfall| {
            progress.advance(0);
            let shifted = self.with_base_shortfall(training, shortfall);
            match Ladder::of(&shifted, self.rules, options) {
                Some(ladder) => best_sessions(&ladder),
                None => Vec::new(),
            }
        };
        let shortfalls = self.base_shortfalls.clone().into_par_iter();
        SessionChoices {
            shortest_days: self.rules.time.ladder(options.whole_weeks)[0],
            sessions,
            best: shortfalls.map(best_at).collect(),
        }
    }
}

/// For each rung, the index of the best session up to it, if that is worth taking.
fn best_sessions(ladder: &Ladder) -> Vec<Option<usize>> {
    let is_worth_taking = |&index: &usize| !ladder.plan(&[ladder.rungs[index]]).saves_too_little();
    let cheapest = ladder.cheapest_so_far();
    cheapest.map(|best| best.filter(is_worth_taking)).collect()
}

/// The first of the `values`, and each later one at which `key` changes.
fn thresholds<T: PartialEq>(values: RangeInclusive<i32>, key: impl Fn(i32) -> T) -> Vec<i32> {
    let first = *values.start();
    values
        .filter(|&value| value == first || key(value) != key(value - 1))
        .collect()
}

fn adds_thresholds(rules: &Rules) -> Vec<i32> {
    thresholds(1..=MOST, |teacher_adds| {
        let training = Training {
            teacher_adds,
            ..Training::default()
        };
        training.rows(rules).collect::<Vec<_>>()
    })
}

/// The possibilities in hand at which what the student can afford changes. The first is -1, which
/// stands for a student who cannot even pay the fee.
fn budget_thresholds(training: &Training, rules: &Rules) -> Vec<i32> {
    let price = training.price(rules);
    thresholds(-1..=MOST + 1, |in_hand| {
        Affordability::of(price, typed_or_enough(in_hand))
    })
}

/// One past the most that can be typed stands for "enough", since a price can be higher still.
fn typed_or_enough(in_hand: i32) -> Option<i32> {
    (in_hand <= MOST).then_some(in_hand)
}

/// Every combination of the page's lists and tick boxes.
fn every_pair(adds_thresholds: &[i32]) -> Vec<Training> {
    const TICK_BOXES: u32 = 5;
    let mut pairs = Vec::new();
    for &teacher_type in TeacherType::ALL {
        for &teacher_adds in adds_thresholds {
            for &unskilled_use in UnskilledUse::ALL {
                for ticks in 0..1 << TICK_BOXES {
                    let is_ticked = |position: u32| ticks & (1 << position) != 0;
                    pairs.push(Training {
                        teacher_type,
                        teacher_adds,
                        unskilled_use,
                        teacher_spends: is_ticked(0),
                        teacher_distracted: is_ticked(1),
                        student_distracted: is_ticked(2),
                        teacher_foreign: is_ticked(3),
                        student_foreign: is_ticked(4),
                        ..Training::default()
                    });
                }
            }
        }
    }
    pairs
}

/// The `range`, widened by modifiers of which each may apply or not.
fn widened(range: &RangeInclusive<i32>, modifiers: &[i32]) -> RangeInclusive<i32> {
    let down: i32 = modifiers.iter().filter(|&&modifier| modifier < 0).sum();
    let up: i32 = modifiers.iter().filter(|&&modifier| modifier > 0).sum();
    range.start() + down..=range.end() + up
}

fn base_shortfalls(rules: &Rules) -> RangeInclusive<i32> {
    let chart = &rules.chart;
    let least = chart[Row::BASE] + MODIFIERS.start() - TRAINING_VALUES.end();
    let most = chart[Row::BASE] + MODIFIERS.end() - TRAINING_VALUES.start();
    let mut conditions: Vec<i32> = chart
        .rows()
        .filter(|&row| row != Row::BASE && !is_session_row(row))
        .map(|row| chart[row])
        .collect();
    conditions.push(-rules.dice.specialization);
    widened(&(least..=most), &conditions)
}

fn shortfalls(base_shortfalls: &RangeInclusive<i32>, rules: &Rules) -> RangeInclusive<i32> {
    let longest_session = rules.chart[Row::PER_TIME_VALUE] * rules.time.steps(MOST_DAYS);
    let committing = rules.chart[Row::COMMITTED];
    widened(base_shortfalls, &[committing, longest_session])
}

fn check_size(
    base_shortfalls: &RangeInclusive<i32>,
    shortfalls: &RangeInclusive<i32>,
    rules: &Rules,
) -> Result<()> {
    let count = |range: &RangeInclusive<i32>| (range.end() - range.start() + 1) as u128;
    if count(shortfalls) > MOST_SHORTFALLS {
        let what = "difficulties for a planner page";
        return Err(Error::past_limit(what, count(shortfalls), MOST_SHORTFALLS));
    }
    let mut lengths = rules.time.ladder(false);
    lengths.retain(|&days| days <= MOST_DAYS);
    let entries = count(base_shortfalls) * lengths.len() as u128;
    if entries > MOST_BASE_SHORTFALLS_TIMES_LENGTHS {
        let what = "difficulties times lengths for a planner page";
        let limit = MOST_BASE_SHORTFALLS_TIMES_LENGTHS;
        return Err(Error::past_limit(what, entries, limit));
    }
    Ok(())
}
