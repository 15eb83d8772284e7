//! A first pass over the setups, which finds out what tables of odds are needed.
//!
//! Nothing is tabulated yet. The survey notes the distinct row patterns, each of which will get a
//! table, and counts the cells, so that a tuning that would not fit in memory is refused before the
//! work starts.

use indexmap::IndexSet;

use super::campaign_rows::CampaignRows;
use super::chart_space::ChartSpace;
use super::contradictions::{Contradiction, SameValues};
use super::groups::{self, Groups};
use super::heartbeat_steps::STEPS_IN_AN_ITEM;
use super::layout::{self, RowPattern};
use crate::analysis::readings::{self, ByMeasure};
use crate::engine::heartbeat::Heartbeat;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::Scenario;

pub struct Survey {
    /// The rows that a pattern has a count for, in the chart's order.
    pub pattern_rows: Vec<Row>,
    /// The distinct patterns of each measure's groups. A pattern's position is that of its table.
    pub patterns: ByMeasure<IndexSet<RowPattern>>,
    /// The total weight of each measure's setups.
    pub weights: ByMeasure<f64>,
    /// By row of the chart: how many times it counts, over all groups and campaigns. At 0 it moves no target.
    /// Any other number only orders the search, so a row that counts on one side of a difference is simply added.
    pub row_uses: Vec<usize>,
    /// The cells of all the tables, for one change to the committed row.
    pub cells: usize,
    /// The work of filling them: each group makes one addition to each cell of its table.
    pub additions: usize,
    /// The groups themselves, if they were few enough to keep.
    pub groups: Option<Groups>,
    pub contradiction: Option<Contradiction>,
}

impl Survey {
    /// Once the cells are past `most_cells`, no more patterns are noted, and the survey is good
    /// only for telling that.
    pub fn of(
        scenario: &Scenario,
        rules: &Rules,
        space: &ChartSpace,
        most_cells: usize,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut survey = Self {
            pattern_rows: space.shifting_rows(),
            patterns: ByMeasure::new(scenario),
            weights: ByMeasure::new(scenario),
            row_uses: CampaignRows::of(scenario).uses(space.changes.len()),
            cells: 0,
            additions: 0,
            groups: None,
            contradiction: None,
        };
        let mut same_values = SameValues::new(scenario);
        survey.groups = groups::in_portions(scenario, rules, progress, |portion| {
            survey.add(scenario, portion, space, most_cells, progress);
            same_values.refine(portion);
        })?;
        survey.contradiction = same_values.contradiction(scenario);
        Ok(survey)
    }

    fn add(
        &mut self,
        scenario: &Scenario,
        portion: &Groups,
        space: &ChartSpace,
        most_cells: usize,
        progress: &dyn Progress,
    ) {
        let mut heartbeat = Heartbeat::new(progress);
        let changes = space.changes_of(&self.pattern_rows);
        for listed in readings::measures(scenario) {
            for (group, weight) in &portion[listed.id] {
                heartbeat.count(STEPS_IN_AN_ITEM);
                self.weights[listed.id] += weight;
                for (row, uses) in self.row_uses.iter_mut().enumerate() {
                    let count = group.row_count(Row(row));
                    *uses += (count.in_setup + count.extra_in_subtracted.abs()) as usize;
                }
                let pattern = group.pattern(&self.pattern_rows);
                let cells = layout::cells_for(&pattern, &changes);
                self.additions = self.additions.saturating_add(cells);
                if self.cells <= most_cells && self.patterns[listed.id].insert(pattern) {
                    self.cells += cells;
                }
            }
        }
    }
}
