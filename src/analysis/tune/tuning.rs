//! A tuning from end to end: the edit that fits, or the conflict and what would resolve it.

use super::Edit;
use super::search::Search;
use super::space::{MOST_CHANGE, Space};
use super::survey::Survey;
use super::tables::{MOST_CELLS, Tables};
use crate::analysis::targets::{self, Verdict, judge_all};
use crate::error::Result;
use crate::learning::setup::Kind;
use crate::progress::{Phase, Progress, Silent};
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::Scenario;
use crate::scenario::target::About;

/// A wider search is only a courtesy, so it stops at these: setups, figures in its tables, and
/// additions to those.
const PROBED_SETUPS: u64 = 100_000;
const PROBED_CELLS: usize = 500_000;
const PROBED_ADDITIONS: usize = 2_000_000;

pub struct Tuning<'a> {
    pub scenario: &'a Scenario,
    pub space: Space,
    pub before: Vec<Verdict<'a>>,
    pub found: std::result::Result<Fit<'a>, Conflict>,
}

pub struct Fit<'a> {
    /// The best edit first, then some that are as small, out of `ties` in all.
    pub edits: Vec<Edit>,
    pub ties: u64,
    /// The rules with the best edit, and how the targets fare under them.
    pub rules: Rules,
    pub after: Vec<Verdict<'a>>,
}

#[derive(Debug)]
pub struct Conflict {
    /// These cannot hold together, though they can if any one of them is dropped.
    pub targets: Vec<usize>,
    /// None of them is about training.
    pub is_beyond_chart: bool,
    /// Wider searches that have been seen to meet every target.
    pub remedies: Vec<Remedy>,
}

#[derive(Debug, PartialEq)]
pub enum Remedy {
    MaxChange(i32),
    /// Freeing these rows too.
    Free(Vec<Row>),
}

impl<'a> Tuning<'a> {
    pub fn of(
        scenario: &'a Scenario,
        space: Space,
        before: Vec<Verdict<'a>>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        progress.begin(Phase::Surveying, targets::work(scenario));
        let survey = Survey::of(scenario, &space, MOST_CELLS, progress)?;
        let (tables, contradiction) =
            (Tables::of(scenario, &space, &survey, progress)?, survey.contradiction(scenario));
        drop(survey);
        let search = Search { tables: &tables, progress };
        let mut targets = contradiction.map_or_else(|| (0..before.len()).collect(), Vec::from);
        if let Some((edits, ties)) =
            contradiction.is_none().then(|| search.smallest(&targets)).flatten()
        {
            let rules = edits[0].applied_to(&scenario.rules);
            let after = judge_all(scenario, &rules, progress)?;
            return Ok(Self {
                scenario,
                space,
                before,
                found: Ok(Fit { edits, ties, rules, after }),
            });
        }
        for dropped in targets.clone().into_iter().rev() {
            let others: Vec<usize> =
                targets.iter().copied().filter(|&other| other != dropped).collect();
            if !search.is_possible(&others) {
                targets = others;
            }
        }
        let is_training = |&target: &usize| matches!(scenario.targets[target].about, About::Study(study) if scenario.studies[study].kind == Kind::Training);
        let is_beyond_chart = !targets.iter().any(is_training);
        progress.begin(Phase::Widening, 0);
        let is_hopeless = is_beyond_chart || contradiction.is_some();
        let remedies = if is_hopeless { Vec::new() } else { remedies(scenario, &space) };
        Ok(Self {
            scenario,
            space,
            before,
            found: Err(Conflict { targets, is_beyond_chart, remedies }),
        })
    }
}

fn remedies(scenario: &Scenario, space: &Space) -> Vec<Remedy> {
    let doubled =
        |&change: &i32| (change < MOST_CHANGE).then(|| (2 * change).clamp(1, MOST_CHANGE));
    let wider = || {
        let spaces = std::iter::successors(doubled(&space.max_change), doubled)
            .map(|change| Space::of(&scenario.rules.chart, space.free.clone(), change));
        let edit = spaces.map_while(|wider| probe(scenario, &wider)).flatten().next()?;
        edit.0.iter().map(|(_, change)| change.abs()).max().map(Remedy::MaxChange)
    };
    let freer = || {
        let every =
            Some(space.with_every_row(scenario)).filter(|every| every.free != space.free)?;
        let moved = probe(scenario, &every)??.0.into_iter().map(|(row, _)| row);
        Some(Remedy::Free(moved.filter(|row| !space.free.contains(row)).collect()))
    };
    <[_; 2]>::from(rayon::join(wider, freer)).into_iter().flatten().collect()
}

/// An edit in this space that meets every target, if a short search meets one. The outer None
/// says that the space is too large to try.
fn probe(scenario: &Scenario, space: &Space) -> Option<Option<Edit>> {
    let survey = (targets::work(scenario) <= PROBED_SETUPS)
        .then(|| Survey::of(scenario, space, PROBED_CELLS, &Silent))?;
    let survey =
        survey.ok().filter(|own| own.cells <= PROBED_CELLS && own.additions <= PROBED_ADDITIONS)?;
    let tables = Tables::of(scenario, space, &survey, &Silent).ok()?;
    Some(Search { tables: &tables, progress: &Silent }.glance())
}
