//! The planner's tables with their words, as the page's script reads them.
//!
//! `tables.js` declares the same types, and [`crate::analysis::planner`] explains the tables.

use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use serde::Serialize;

use super::fingerprint::fingerprint;
use super::sentences::{Sentences, no_session};
use crate::analysis::planner::{self, AdviceTable, PlannerTables, SessionChoices};
use crate::input::choice::Choice;
use crate::input::typed::MOST_DAYS;
use crate::learning::training::{KEYS, Training};
use crate::plan::assumptions::Assumption;
use crate::plan::{Plan, Session};
use crate::report::odds::training::{self as odds, DifficultyLine, LineSource};
use crate::report::plan::phrases;
use crate::rules::Rules;
use crate::rules::dice::TeacherType;
use crate::words::{self, plural};

/// The controls whose values, in this order and with spaces between, name a pair.
const PAIR_KEYS: [&str; 8] = [
    "teacher_type",
    "teacher_adds",
    "unskilled_use",
    "teacher_spends",
    "teacher_distracted",
    "student_distracted",
    "teacher_foreign",
    "student_foreign",
];

/// All that the script knows.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ScriptData {
    rules_fingerprint: String,
    pair_keys: [&'static str; 8],
    adds_thresholds: Vec<i32>,
    /// By the pair's name, such as "rated 2 normal no no no no no".
    pairs: IndexMap<String, PairData>,
    /// Each distinct list of lines that a pair's difficulty has. Many pairs share one.
    pair_lines: Vec<Vec<Line>>,
    advice_tables: Vec<TableData>,
    /// The shortfalls that the tables' first entries are for.
    least_base_shortfall: i32,
    least_shortfall: i32,
    /// For each shortfall, the die total that makes it up.
    die_totals: Vec<u32>,
    /// The same for an outstanding success. Empty if the rules give nothing for one.
    outstanding_totals: Vec<u32>,
    house_rows: Vec<HouseRow>,
    specialization: i32,
    most_days: u32,
    modifier_label: &'static str,
    with_specialization: &'static str,
    /// By the teacher's type.
    teachers: IndexMap<&'static str, TeacherWords>,
}

#[derive(Serialize)]
struct PairData {
    /// An index into `pair_lines`.
    lines: usize,
    /// For each [`planner::Budget`], its least possibilities and its index into `advice_tables`.
    /// There are thousands, so they go without field names to keep the page small.
    budgets: Vec<(i32, usize)>,
}

/// One line of a difficulty.
#[derive(Serialize, PartialEq, Eq, Hash)]
struct Line {
    label: String,
    value: i32,
}

/// A GM's own row of the chart, which gets a tick box named by its key.
#[derive(Serialize)]
pub struct HouseRow {
    key: String,
    label: String,
    value: i32,
}

#[derive(Serialize)]
struct TeacherWords {
    roll: String,
    spending: &'static str,
}

/// An [`AdviceTable`] in words.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TableData {
    taught: i32,
    self_taught: i32,
    uncommitted_odds: Vec<Odds>,
    committed_odds: Vec<Odds>,
    any_length: ChoicesData,
    whole_weeks: ChoicesData,
    sentences: Sentences,
}

/// One session's chance and expected cost in words, that cost as a number, the highest fee that it
/// is worth, and the sentence on what the teacher pays. There are thousands, so they go without
/// field names to keep the page small.
#[derive(Serialize)]
struct Odds(String, String, f64, i32, Option<String>);

/// [`SessionChoices`] in words.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ChoicesData {
    rungs: Vec<RungData>,
    /// As [`SessionChoices::best`], but counting from 1, with 0 for no session.
    best: Vec<Vec<usize>>,
    /// Why to buy the skill when no session fits. The script fills in `{downtime}`.
    no_session: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RungData {
    days: u32,
    committed: bool,
    /// The lines that the session adds to the pair's.
    lines: Vec<Line>,
    /// For example, "43 days and commit".
    phrase: String,
    assumptions: Option<String>,
}

impl ScriptData {
    pub fn of(planner: &PlannerTables<'_>) -> Self {
        let rules = planner.rules;
        let mut pair_lines = IndexSet::new();
        let mut pairs = IndexMap::new();
        for pair in &planner.pairs {
            let lines = lines(&pair.training, rules, |line| !is_session_line(line));
            let (lines, _) = pair_lines.insert_full(lines);
            let budgets = pair
                .budgets
                .iter()
                .map(|budget| (budget.least_in_hand, budget.table))
                .collect();
            pairs.insert(pair_name(&pair.training), PairData { lines, budgets });
        }

        let mut teachers = IndexMap::new();
        for &teacher in TeacherType::ALL {
            let words = TeacherWords {
                roll: odds::how_teacher_rolls(teacher, &rules.dice),
                spending: odds::spending(teacher),
            };
            teachers.insert(teacher.word(), words);
        }

        let tables = planner.tables.par_iter();
        let die_total = |shortfall| rules.dice.total_for(shortfall);
        let mut outstanding_totals = Vec::new();
        if rules.outstanding_discount > 0 {
            let outstanding_total = |shortfall| die_total(shortfall + rules.outstanding_margin);
            outstanding_totals.extend(planner.shortfalls.clone().map(outstanding_total));
        }
        Self {
            rules_fingerprint: fingerprint(rules),
            pair_keys: PAIR_KEYS,
            adds_thresholds: planner.adds_thresholds.clone(),
            pairs,
            pair_lines: pair_lines.into_iter().collect(),
            advice_tables: tables.map(|table| TableData::of(table, rules)).collect(),
            least_base_shortfall: *planner.base_shortfalls.start(),
            least_shortfall: *planner.shortfalls.start(),
            die_totals: planner.shortfalls.clone().map(die_total).collect(),
            outstanding_totals,
            house_rows: house_rows(rules),
            specialization: rules.dice.specialization,
            most_days: MOST_DAYS,
            modifier_label: odds::MODIFIER_LABEL,
            with_specialization: odds::WITH_SPECIALIZATION,
            teachers,
        }
    }
}

pub fn house_rows(rules: &Rules) -> Vec<HouseRow> {
    let chart = &rules.chart;
    let rows = chart
        .house()
        .iter()
        .filter_map(|name| chart.house_row(name));
    rows.map(|row| HouseRow {
        key: chart.key(row),
        label: chart.label(row),
        value: chart[row],
    })
    .collect()
}

fn pair_name(training: &Training) -> String {
    let values: Vec<String> = PAIR_KEYS
        .iter()
        .filter_map(|&name| KEYS.iter().find(|key| key.column == name))
        .map(|key| training.get(key).to_string())
        .collect();
    values.join(" ")
}

fn is_session_line(line: &DifficultyLine) -> bool {
    matches!(line.source, LineSource::Row(row) if planner::is_session_row(row))
}

/// The `wanted` lines of a setup's difficulty.
fn lines(training: &Training, rules: &Rules, wanted: fn(&DifficultyLine) -> bool) -> Vec<Line> {
    odds::difficulty_lines(training, rules)
        .into_iter()
        .filter(wanted)
        .map(|line| Line {
            label: line.label,
            value: line.value,
        })
        .collect()
}

impl TableData {
    fn of(table: &AdviceTable, rules: &Rules) -> Self {
        let terms = table.terms;
        let mut plans = table.uncommitted_odds.iter();
        let teacher_spends = plans.any(|plan| plan.teacher_cost > 0.0);
        let in_words = |choices: &SessionChoices| ChoicesData {
            rungs: choices
                .sessions
                .iter()
                .map(|&session| RungData::of(session, teacher_spends, rules))
                .collect(),
            best: choices
                .best
                .iter()
                .map(|row| counted_from_one(row))
                .collect(),
            no_session: no_session(terms, choices.shortest_days),
        };
        Self {
            taught: terms.price.taught,
            self_taught: terms.price.self_taught,
            uncommitted_odds: table.uncommitted_odds.iter().map(Odds::of).collect(),
            committed_odds: table.committed_odds.iter().map(Odds::of).collect(),
            any_length: in_words(&table.any_length),
            whole_weeks: in_words(&table.whole_weeks),
            sentences: Sentences::of(terms, rules),
        }
    }
}

fn counted_from_one(indices: &[Option<usize>]) -> Vec<usize> {
    let number = |index: &Option<usize>| index.map_or(0, |index| index + 1);
    indices.iter().map(number).collect()
}

impl Odds {
    fn of(plan: &Plan) -> Self {
        Self(
            words::percent(plan.success_rate),
            words::expected(plan.eventual_cost),
            plan.eventual_cost,
            plan.most_fee_worth_paying(),
            phrases::teacher_pays(plan),
        )
    }
}

impl RungData {
    fn of(session: Session, teacher_spends: bool, rules: &Rules) -> Self {
        let training = Training {
            length_days: Some(session.length_days),
            committed: session.committed,
            ..Training::default()
        };
        let length = plural(session.length_days, "day");
        let phrase = if session.committed {
            format!("{length} and commit")
        } else {
            format!("{length}, without committing")
        };
        let mut assumptions = Vec::new();
        if Assumption::sets_length(session.length_days, rules) {
            assumptions.push(Assumption::TimeSteps);
        }
        if teacher_spends {
            assumptions.push(Assumption::TeacherSpends);
        }
        Self {
            days: session.length_days,
            committed: session.committed,
            lines: lines(&training, rules, is_session_line),
            phrase,
            assumptions: phrases::assumed(assumptions),
        }
    }
}
