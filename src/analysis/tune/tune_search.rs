//! The search over every variant of the rules, and every chart from each.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::chart_search::{ChartSearch, SmallestEdits};
use super::contradictions::Contradiction;
use super::edit::Edit;
use super::free_keys::FreeKeys;
use super::starting_points::StartingPoints;
use super::survey::Survey;
use super::tables::{MOST_CELLS, OddsTables};
use crate::analysis::readings;
use crate::engine::progress::{Phase, Progress, Silent};
use crate::error::Result;
use crate::scenario::Scenario;

/// Small edits are searched first, since those regions are tiny beside the whole.
const FIRST_DISTANCES: [i32; 4] = [2, 5, 8, 11];
/// A wider search is only a courtesy, so it stops at these: setups, figures in its tables, and
/// additions to those.
pub const PROBED_SETUPS: u64 = 100_000;
const PROBED_CELLS: usize = 500_000;
const PROBED_ADDITIONS: usize = 2_000_000;
/// Working out a figure of a plan takes about as long as so many additions.
const ADDITIONS_IN_A_PLAN: usize = 8;

/// One variant, ready to be searched.
struct PreparedPoint<'a> {
    tables: OddsTables<'a>,
    contradiction: Option<Contradiction>,
}

pub struct TuneSearch<'a> {
    scenario: &'a Scenario,
    variants: StartingPoints,
    /// By variant, as far as there is room to keep them.
    grounds: Vec<OnceCell<Rc<PreparedPoint<'a>>>>,
    room: Cell<usize>,
    progress: &'a dyn Progress,
}

impl<'a> TuneSearch<'a> {
    pub fn new(
        scenario: &'a Scenario,
        free_keys: &FreeKeys,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let variants = StartingPoints::of(scenario, free_keys)?;
        Ok(Self {
            scenario,
            grounds: vec![OnceCell::new(); variants.edits.len()],
            variants,
            room: MOST_CELLS.into(),
            progress,
        })
    }

    /// With several variants, progress is told by those, and not within each.
    fn hears(&self) -> [&dyn Progress; 2] {
        if self.grounds.len() > 1 {
            [self.progress, &Silent]
        } else {
            [&Silent, self.progress]
        }
    }

    fn ground(&self, variant: usize) -> Result<Rc<PreparedPoint<'a>>> {
        if let Some(ground) = self.grounds[variant].get() {
            return Ok(Rc::clone(ground));
        }
        let (rules, space, [_, progress]) = (
            self.variants.edits[variant].applied_to(&self.scenario.rules),
            &self.variants.space,
            self.hears(),
        );
        progress.begin(Phase::Surveying, readings::work(self.scenario));
        let survey = Survey::of(self.scenario, &rules, space, MOST_CELLS, progress)?;
        let ground = Rc::new(PreparedPoint {
            tables: OddsTables::of(self.scenario, &rules, space, &survey, progress)?,
            contradiction: survey.contradiction,
        });
        if let Some(room) = self.room.get().checked_sub(ground.tables.cells()) {
            self.room.set(room);
            self.grounds[variant].get_or_init(|| Rc::clone(&ground));
        }
        Ok(ground)
    }

    fn distances(&self) -> impl Iterator<Item = i32> {
        let farthest =
            self.variants.space.farthest() + self.variants.edits.last().map_or(0, Edit::distance);
        FIRST_DISTANCES
            .into_iter()
            .filter(move |&limit| limit < farthest)
            .chain([farthest])
    }

    /// The smallest edits that meet these `targets`, or if `any_will_do` some one.
    pub fn best(&self, targets: &[usize], any_will_do: bool) -> Result<Option<SmallestEdits>> {
        let (phase, [outer, progress]) = (
            if any_will_do {
                Phase::Narrowing
            } else {
                Phase::Searching
            },
            self.hears(),
        );
        for mut limit in self.distances() {
            let (mut best, near) = (
                SmallestEdits::default(),
                self.variants
                    .edits
                    .partition_point(|edit| edit.distance() <= limit),
            );
            outer.begin(phase, near as u64);
            for (variant, edit) in self.variants.edits[..near].iter().enumerate() {
                if edit.distance() > limit || any_will_do && best.ties > 0 {
                    break;
                }
                let ground = self.ground(variant)?;
                if !ground
                    .contradiction
                    .is_some_and(|pair| pair.is_among(targets))
                {
                    let found = ChartSearch {
                        tables: &ground.tables,
                        progress,
                    }
                    .within(
                        limit - edit.distance(),
                        targets,
                        any_will_do,
                        phase,
                    );
                    best = best.merged(SmallestEdits {
                        edits: found.edits.iter().map(|chart| edit.and(chart)).collect(),
                        ..found
                    });
                    limit = best.edits.first().map_or(limit, Edit::distance);
                }
                outer.advance(1);
            }
            if best.ties > 0 {
                return Ok(Some(best));
            }
        }
        Ok(None)
    }

    /// Where not all targets can be met: some that cannot hold together, though they can if any one is dropped.
    pub fn conflicting(&self, contradiction: Option<Contradiction>) -> Result<Vec<usize>> {
        let mut targets = contradiction.map_or_else(
            || (0..self.scenario.targets.len()).collect(),
            |pair| vec![pair.earlier, pair.later],
        );
        for dropped in targets.clone().into_iter().rev() {
            let others: Vec<usize> = targets
                .iter()
                .copied()
                .filter(|&other| other != dropped)
                .collect();
            if self.best(&others, true)?.is_none() {
                targets = others;
            }
        }
        Ok(targets)
    }

    /// Two targets that leave no room between them under any variant, if there are such.
    pub fn contradiction(&self) -> Result<Option<Contradiction>> {
        let mut found = None;
        for variant in 0..self.grounds.len() {
            match self.ground(variant)?.contradiction {
                Some(pair) if found.is_none_or(|found| found == pair) => found = Some(pair),
                _ => return Ok(None),
            }
        }
        Ok(found)
    }
}

/// An edit with this `free_keys` that meets every target, if a short search meets one. The outer None
/// says that there is too much to try.
pub fn probe(scenario: &Scenario, free_keys: &FreeKeys) -> Option<Option<Edit>> {
    let search = TuneSearch::new(scenario, free_keys, &Silent).ok()?;
    let weight = if readings::needs_plans(scenario) {
        ADDITIONS_IN_A_PLAN
    } else {
        1
    };
    let (space, mut setups, mut additions) = (&search.variants.space, 0, 0_usize);
    for edit in &search.variants.edits {
        setups += readings::work(scenario).max(50);
        let rules = (setups <= PROBED_SETUPS).then(|| edit.applied_to(&scenario.rules))?;
        let survey = Survey::of(scenario, &rules, space, PROBED_CELLS, &Silent).ok()?;
        additions = additions.saturating_add(survey.additions.saturating_mul(weight));
        let tables = (survey.cells <= PROBED_CELLS && additions <= PROBED_ADDITIONS)
            .then(|| OddsTables::of(scenario, &rules, space, &survey, &Silent))?
            .ok()?;
        if let Some(chart) = search.distances().find_map(|limit| {
            ChartSearch {
                tables: &tables,
                progress: &Silent,
            }
            .glance(limit)
        }) {
            return Some(Some(edit.and(&chart)));
        }
    }
    Some(None)
}
