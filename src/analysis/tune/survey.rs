//! A first reading of the targets: how large their tables will be, and which bound the same value.

use indexmap::IndexSet;

use super::chart_space::ChartSpace;
use super::groups::{self, Groups, SetupGroup};
use super::layout::{self, Pattern};
use crate::analysis::targets;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::Scenario;

pub struct Survey {
    /// By row: how much the terms use it.
    pub uses: Vec<usize>,
    /// By measure: the distinct counts of the [summed](ChartSpace::summed) rows, each of which gets a table.
    /// They are whole only if the `cells` are within the limit.
    pub patterns: Vec<IndexSet<Pattern>>,
    /// By measure: the weight of its setups.
    pub weights: Vec<f64>,
    /// The figures in those tables, for one value of the committed row.
    pub cells: usize,
    /// How many times a term will be added to a figure.
    pub additions: usize,
    /// The terms, if they were few enough to keep.
    pub terms: Option<Groups>,
    /// By measure: the first measure that is about the same figure of alike setups.
    same_as: Vec<usize>,
}

pub fn pattern(term: &SetupGroup, rows: &[Row]) -> Pattern {
    rows.iter().map(|row| term.counts(row.0)).collect()
}

impl Survey {
    /// It stops noting patterns once they are past `most_cells`.
    pub fn of(
        scenario: &Scenario,
        rules: &Rules,
        space: &ChartSpace,
        most_cells: usize,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let measures = 2 * scenario.targets.len();
        // Only a plain mean, or plain bounds on each setup, can be told to contradict another.
        let reads = |measure: usize| {
            Some(&scenario.targets[measure / 2])
                .filter(|own| {
                    measure.is_multiple_of(2)
                        && own.against.is_none()
                        && own.measure.difficulties.is_none()
                })
                .map(|own| (own.measure.figure, own.measure.past, own.measure.plan))
        };
        let first_alike = |own: usize| {
            (0..own)
                .find(|&other| reads(own).is_some() && reads(other) == reads(own))
                .unwrap_or(own)
        };
        let mut survey = Self {
            uses: vec![0; space.changes.len()],
            patterns: vec![IndexSet::new(); measures],
            weights: vec![0.0; measures],
            cells: 0,
            additions: 0,
            terms: None,
            same_as: (0..measures).map(first_alike).collect(),
        };
        survey.terms = groups::in_rounds(scenario, rules, progress, |terms| {
            survey.add(terms, space, most_cells)
        })?;
        Ok(survey)
    }

    fn add(&mut self, terms: &Groups, space: &ChartSpace, most_cells: usize) {
        let rows = space.summed();
        let changes = space.changes_of(&rows);
        for (measure, own) in terms.iter().enumerate() {
            for (term, weight) in own {
                self.weights[measure] += weight;
                for (row, uses) in self.uses.iter_mut().enumerate() {
                    let [own, more] = term.counts(row);
                    *uses += (own + more.abs()) as usize;
                }
                let pattern = pattern(term, &rows);
                let cells = layout::cells(&pattern, &changes);
                self.additions = self.additions.saturating_add(cells);
                if self.cells <= most_cells && self.patterns[measure].insert(pattern) {
                    self.cells += cells;
                }
            }
        }
        let before = self.same_as.clone();
        for own in 0..terms.len() {
            let is_same =
                |&other: &usize| before[other] == before[own] && terms[other] == terms[own];
            self.same_as[own] = (0..own).find(is_same).unwrap_or(own);
        }
    }

    /// Two targets whose bounds on the same value leave no room between them.
    pub fn contradiction(&self, scenario: &Scenario) -> Option<[usize; 2]> {
        let limits = |target: usize| targets::limits(&scenario.targets[target]);
        let mut pairs = (0..scenario.targets.len())
            .flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
        pairs.find(|&[a, b]| {
            self.same_as[2 * a] == self.same_as[2 * b]
                && limits(a).0.max(limits(b).0) > limits(a).1.min(limits(b).1)
        })
    }
}
