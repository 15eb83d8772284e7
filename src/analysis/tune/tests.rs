//! The search against brute force, and the advice that a conflict gives.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::chart_search::ChartSearch;
use super::starting_points::StartingPoints;
use super::survey::Survey;
use super::tables::{MOST_CELLS, OddsTables};
use super::tune_search::TuneSearch;
use super::walker::Goal;
use super::*;
use crate::analysis::targets::{Verdict, judge_all};
use crate::engine::progress::{Phase, Progress, Silent};
use crate::error::Result;
use crate::rules::chart::{Row, RowPair};
use crate::rules::{Rules, UnskilledUse};
use crate::scenario::{Scenario, ScenarioSource};
use crate::testing::{any_rules, seeded};

pub fn load(text: &str, rules: &Rules) -> Result<Scenario> {
    ScenarioSource::built_in("test", text).load_under(rules.clone())
}

pub fn free_keys(scenario: &Scenario, entries: &[&str], max_change: i32) -> FreeKeys {
    let entries: Vec<String> = entries.iter().map(|&entry| entry.to_owned()).collect();
    FreeKeys::new(scenario, &entries, max_change).unwrap()
}

/// A training study with these lines, and for each of the `targets` one on the chance of success.
fn with_success_targets(study: &str, targets: &[&str]) -> Scenario {
    let mut text = format!("[[training]]\n{study}\n");
    for lines in targets {
        text += &format!("[[target]]\nfigure = 'success_rate'\n{lines}\n");
    }
    load(&text, &Rules::default()).unwrap()
}

fn conflict(study: &str, targets: &[&str], free: &[&str]) -> Conflict {
    let scenario = with_success_targets(study, targets);
    let before = judge_all(&scenario, &scenario.rules, &Silent).unwrap();
    let tuning = Tuning::of(
        &scenario,
        free_keys(&scenario, free, 4),
        before,
        Duration::ZERO,
        &Silent,
    )
    .unwrap();
    match tuning.found {
        Err(NoEdit::Conflict(conflict)) => conflict,
        _ => panic!("no conflict"),
    }
}

#[test]
fn a_remedy_is_offered_only_where_it_works() {
    let far_off = conflict("modifier = 9", &["min = 0.7"], &[]);
    let move_further = Remedy::MoveFurther {
        max_change: Some(9),
        ranges: Vec::new(),
    };
    assert_eq!(far_off.remedies, [move_further]);

    let wrong_row_is_free = conflict("modifier = 2", &["min = 0.7"], &["one_add"]);
    let free_the_base = Remedy::FreeRows(vec![TunableKey::Row(Row::BASE)]);
    assert_eq!(wrong_row_is_free.remedies, [free_the_base]);

    let between_two_faces = conflict("", &["min = 0.71\nmax = 0.72"], &[]);
    assert_eq!(between_two_faces.remedies, []);
}

#[test]
fn a_swept_row_is_not_free_by_default_and_is_refused_by_name() {
    let scenario = with_success_targets("chart.base = [7, 9]", &["min = 0.7"]);
    for entries in [&[][..], &["chart"]] {
        let free = free_keys(&scenario, entries, 4);
        assert!(!free.has(&TunableKey::Row(Row::BASE)));
        assert!(free.has(&TunableKey::Row(Row::ONE_ADD)));
    }
    assert!(FreeKeys::new(&scenario, &["base".to_owned()], 4).is_err());
}

#[test]
fn bounds_on_the_same_value_conflict_however_they_are_written() {
    let targets = [
        "min = 0.61\nwhere.training_value = '1..99'",
        "min = 0.1",
        "max = 0.6",
    ];
    let found = conflict("training_value = '8..12'", &targets, &[]);
    assert_eq!(found.targets, [0, 2]);
    assert_eq!(found.remedies, []);
}

/// Stops the work when it calls in with nothing to report, during one phase.
struct StopDuring {
    phase: Phase,
    is_in_phase: AtomicBool,
}

impl Progress for StopDuring {
    fn begin(&self, phase: Phase, _: u64) {
        self.is_in_phase.store(phase == self.phase, Relaxed);
    }

    fn advance(&self, work: u64) {
        if work == 0 && self.is_in_phase.load(Relaxed) {
            resume_unwind(Box::new(self.phase));
        }
    }
}

pub fn assert_is_stopped_during<T>(phase: Phase, work: impl FnOnce(&dyn Progress) -> T) {
    let progress = StopDuring {
        phase,
        is_in_phase: AtomicBool::new(false),
    };
    let stopped = catch_unwind(AssertUnwindSafe(|| work(&progress)));
    assert_eq!(stopped.err().unwrap().downcast_ref(), Some(&phase));
}

#[test]
fn filling_a_table_and_walking_a_subtree_can_be_stopped() {
    let study = "teacher_adds = [1, 2]
        teacher_distracted = [true, false]
        student_distracted = [true, false]
        teacher_foreign = [true, false]
        student_foreign = [true, false]
        unskilled_use = ['normal', 'penalty', 'barred']
        attempts = 2
        committed = true";
    // No chart hits so narrow a target, but the bounds rule out few of them early.
    let scenario = with_success_targets(study, &["min = 0.5123456789\nmax = 0.5123456789"]);
    let rules = &scenario.rules;
    let starts = StartingPoints::of(&scenario, &free_keys(&scenario, &[], 4), &Silent).unwrap();
    let survey = Survey::of(&scenario, rules, &starts.space, MOST_CELLS, &Silent).unwrap();
    let tabulate = |progress: &dyn Progress| {
        OddsTables::of(&scenario, rules, &starts.space, &survey, progress).unwrap()
    };
    assert_is_stopped_during(Phase::WorkingOutOdds, tabulate);

    let tables = &tabulate(&Silent);
    assert_is_stopped_during(Phase::Searching, |progress| {
        ChartSearch { tables, progress }.within(15, &[0], Goal::Smallest)
    });
}

#[test]
fn work_that_shows_no_progress_of_its_own_can_be_stopped() {
    let scenario = with_success_targets("modifier = 9", &["min = 0.7"]);
    let tune = |free: &[&str], progress: &dyn Progress| {
        let before = judge_all(&scenario, &scenario.rules, &Silent).unwrap();
        Tuning::of(
            &scenario,
            free_keys(&scenario, free, 4),
            before,
            Duration::ZERO,
            progress,
        )
    };
    let several_starting_points = ["base", "cost.failed_commitment"];
    assert_is_stopped_during(Phase::Searching, |progress| {
        tune(&several_starting_points, progress)
    });
    assert_is_stopped_during(Phase::WideningSearch, |progress| tune(&[], progress));
}

const STUDY: &str = r#"
[[training]]
training_value = [9, 13]
committed = [true, false]
student_distracted = [true, false]
cases = [
  { label = "a", teacher_adds = 1, attempts = 3, fee = 1, possibilities = 8, weight = 2 },
  { label = "b", teacher_distracted = true, length = "3w", house.manual = true },
  { label = "c", unskilled_use = "barred", method = "time", length = "1mo", attempts = 2 },
  { label = "d", unskilled_use = "penalty", teacher_spends = true, length = "2w", weight = 0.5 },
]
"#;
pub const MAX_CHANGE: i32 = 2;
const FREE_ENTRIES: &[&str] = &[
    "cost.failed_commitment",
    "cost.normal.taught=1..6",
    "cost.outstanding_discount",
    "per_failure",
    "dice.count",
    "time.minimum_days=7..9",
    "one_foreign=6..8",
    "base",
    "one_add",
    "one_distracted",
    "both_distracted",
    "committed",
    "unskilled_penalty",
    "unskilled_barred",
    "per_time_value",
    "house.manual",
];
const FIGURES: &[&str] = &[
    "success_rate",
    "eventual_cost",
    "days_spent",
    "best_cost",
    "best_days",
    "best_commits",
];
const FILTERS: &[&str] = &[
    "",
    "training_value = 9",
    "label = ['a', 'b']",
    "committed = true",
    "difficulty = '6..10'",
];
/// The commonest choice is here twice, as it is in [`SHAPES`].
const MINUSES: &[&str] = &[
    "",
    "",
    "minus.committed = false",
    "minus.student_distracted = false",
    "minus.label = 'd'",
];
const SHAPES: &[&str] = &[
    "of = 'mean'",
    "of = 'mean'",
    "of = 'every'",
    "share_above = 0.6",
    "against.where.difficulty = '1..9'\nagainst.figure = 'cost'",
    "against.where.training_value = 13",
];

/// A target whose bounds are set later, near its value, so that some edits meet it and some do not.
#[derive(Debug)]
struct RandomTarget {
    lines: String,
    /// How far its lower bound lies from its value before any edit.
    offset: f64,
    /// How far its upper bound lies from that.
    width: f64,
}

impl RandomTarget {
    fn unbounded(&self) -> String {
        format!("{}min = 0\n", self.lines)
    }

    fn bounded(&self, before: &Verdict<'_>) -> String {
        let is_rate = before.target.is_rate();
        let scale = if is_rate { 0.5 } else { 2.0 };
        let most = if is_rate { 1.0 } else { f64::MAX };
        let highest = if self.lines.contains("every") {
            before.highest
        } else {
            before.value
        };
        let min = (before.value + self.offset * scale).clamp(-most, most);
        let max = (highest + (self.offset + self.width) * scale).clamp(-most, most);
        format!("{}min = {min:?}\nmax = {max:?}\n", self.lines)
    }
}

prop_compose! {
    fn any_target()(
        figure in select(FIGURES),
        filter in select(FILTERS),
        minus in select(MINUSES),
        shape in select(SHAPES),
        offset in -0.3..0.2,
        width in 0.02..0.6,
    ) -> RandomTarget {
        let downtime = if figure.starts_with("best") { "downtime = '12d'" } else { "" };
        let lines = format!(
            "[[target]]\nfigure = '{figure}'\nwhere = {{ {filter} }}\n{minus}\n{shape}\n{downtime}\n"
        );
        RandomTarget { lines, offset, width }
    }
}

/// The targets as TOML. None if one of them cannot be judged under these rules.
fn with_bounds(targets: &[RandomTarget], rules: &Rules) -> Option<Vec<String>> {
    let unbounded: String = targets.iter().map(RandomTarget::unbounded).collect();
    let scenario = load(&format!("{STUDY}{unbounded}"), rules).ok()?;
    let verdicts = judge_all(&scenario, rules, &Silent).ok()?;
    let pairs = targets.iter().zip(&verdicts);
    Some(
        pairs
            .map(|(target, before)| target.bounded(before))
            .collect(),
    )
}

/// What the manual promises of tuned rules, written without the search's own code.
pub fn is_sensible(before: &Rules, after: &Rules) -> bool {
    let book = Rules::default();
    let keeps_sign = |row: Row| match before.chart[row] {
        0 => row > Row::PER_TIME_VALUE || after.chart[row] * book.chart[row] >= 0,
        value => row == Row::BASE || after.chart[row] * value >= 0,
    };
    let is_cheaper_taught = |rules: &Rules| {
        let price = rules.price(UnskilledUse::Normal, false);
        price.taught <= price.self_taught
    };
    let is_in_order = |pair: RowPair| after.chart[pair.milder] <= after.chart[pair.worse];
    after.dice.count >= 1
        && after.check().is_ok()
        && after.failed_commitment >= 0
        && after.outstanding_discount >= 0
        && after.per_failure * before.per_failure >= 0
        && (is_cheaper_taught(after) || !is_cheaper_taught(before))
        && before.chart.rows().all(keeps_sign)
        && Row::PAIRS.into_iter().all(is_in_order)
}

/// Every sensible edit, each judged as `check` would judge it.
struct BruteForce {
    judged: Vec<JudgedEdit>,
}

struct JudgedEdit {
    edit: Edit,
    /// By target.
    meets: Vec<bool>,
}

impl BruteForce {
    fn of(targets: &[String], free_keys: &FreeKeys, rules: &Rules) -> Self {
        // Each target has its own scenario, since one that cannot be judged fails all of a scenario's.
        let load_alone = |target: &String| load(&format!("{STUDY}{target}"), rules).unwrap();
        let scenarios: Vec<Scenario> = targets.iter().map(load_alone).collect();
        let mut judged = Vec::new();
        for edit in every_edit(free_keys, rules) {
            let edited = edit.applied_to(rules);
            if !is_sensible(rules, &edited) {
                continue;
            }
            let is_met = |scenario: &Scenario| {
                judge_all(scenario, &edited, &Silent).is_ok_and(|verdicts| verdicts[0].passed)
            };
            let meets = scenarios.iter().map(is_met).collect();
            judged.push(JudgedEdit { edit, meets });
        }
        Self { judged }
    }

    fn edits_meeting(&self, targets: &[usize]) -> Vec<&Edit> {
        self.judged
            .iter()
            .filter(|judged| targets.iter().all(|&target| judged.meets[target]))
            .map(|judged| &judged.edit)
            .collect()
    }
}

pub fn every_edit(free_keys: &FreeKeys, rules: &Rules) -> Vec<Edit> {
    let mut edits = vec![Edit::default()];
    for free in &free_keys.keys {
        let value = free.key.value(rules);
        let near = value - MAX_CHANGE..=value + MAX_CHANGE;
        let new_values = free.range.clone().unwrap_or(near);
        for edit in std::mem::take(&mut edits) {
            for new_value in new_values.clone() {
                edits.push(edit.and(&Edit::of_one_key(&free.key, new_value - value)));
            }
        }
    }
    edits
}

fn assert_search_equals_brute_force(targets: &[String], free: &[&str], rules: &Rules) {
    let scenario = load(&format!("{STUDY}{}", targets.concat()), rules).unwrap();
    let free_keys = free_keys(&scenario, free, MAX_CHANGE);
    let brute_force = BruteForce::of(targets, &free_keys, rules);
    let search = TuneSearch::new(&scenario, &free_keys, &Silent).unwrap();

    if let Some(found) = search
        .search(&search.targets_on_studies(), Goal::Smallest)
        .unwrap()
    {
        let all_targets: Vec<usize> = (0..targets.len()).collect();
        let good = brute_force.edits_meeting(&all_targets);
        assert!(found.edits.iter().all(|edit| good.contains(&edit)));
        let best = &found.edits[0];
        let size = |edit: &Edit| (edit.distance(), edit.changes().len());
        assert_eq!(good.iter().map(|edit| size(edit)).min(), Some(size(best)));
        let as_small = good
            .iter()
            .filter(|edit| edit.distance() == best.distance());
        assert_eq!(as_small.count() as u64, found.count);
    } else {
        let contradiction = search.contradiction().unwrap();
        let conflict = search.conflicting_targets(contradiction).unwrap();
        assert!(brute_force.edits_meeting(&conflict).is_empty());
        for dropped in &conflict {
            let mut others = conflict.clone();
            others.retain(|target| target != dropped);
            assert!(!brute_force.edits_meeting(&others).is_empty());
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn tune_equals_brute_force(
        rules in any_rules(),
        free in subsequence(FREE_ENTRIES, 1..=3),
        targets in vec(any_target(), 1..4),
    ) {
        let targets = with_bounds(&targets, &rules);
        prop_assume!(targets.is_some());
        assert_search_equals_brute_force(&targets.unwrap(), &free, &rules);
    }
}
