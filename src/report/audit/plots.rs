//! An audit's plots: bars of what each row is worth, and heat maps of what that depends on.

use super::files;
use crate::analysis::audit::Audit;
use crate::analysis::audit::worth::{ChartWorth, EditEffect, RowEdit};
use crate::document::measure::Measure;
use crate::document::plot::{Plot, PlotDimension, PlotStyle};
use crate::frames::mean::Mean;
use crate::frames::means::evenly_spaced;
use crate::learning::figure::Figure;
use crate::rules::Rules;
use crate::rules::chart::{Chart, Row};
use crate::words;

const MOST_ROWS: usize = 16;
const MOST_TRAINING_VALUES: usize = 20;

pub fn all(audit: &Audit, rules: &Rules, scenario_title: &str) -> Vec<Plot> {
    let mut rows = audit.worth.ranked();
    let shown = words::how_many_shown(rows.len(), MOST_ROWS);
    let left_out = rows.len() - shown;
    rows.truncate(shown);
    let plotted = PlottedRows {
        worth: &audit.worth,
        chart: &rules.chart,
        conditions: rows
            .iter()
            .copied()
            .filter(|&row| row != Row::BASE)
            .collect(),
        rows,
    };
    let mut plots = vec![
        plotted.bars("audit-tornado-success", Figure::SuccessRate, |effect| {
            effect.success
        }),
        plotted.bars("audit-tornado-cost", Figure::EventualCost, |effect| {
            effect.cost
        }),
        plotted.by_teacher(),
        plotted.by_other_row(),
    ];
    let title = words::quoted(scenario_title);
    for plot in &mut plots {
        let what =
            format!("Exact weighted means over the setups of {title} where the row applies.");
        plot.notes.insert(0, what);
        if left_out > 0 {
            let file = files::ROWS;
            let note = format!("The {left_out} weakest rows are left out, and are in {file}.");
            plot.notes.push(note);
        }
    }
    plots
}

/// The rows that the plots have room for, the strongest first.
struct PlottedRows<'a> {
    worth: &'a ChartWorth,
    chart: &'a Chart,
    rows: Vec<Row>,
    /// The same rows without the base.
    conditions: Vec<Row>,
}

impl PlottedRows<'_> {
    fn labels(&self, key: &str, rows: &[Row]) -> PlotDimension {
        let labels = rows.iter().map(|&row| self.chart.label(row));
        PlotDimension::named(key, labels.collect())
    }

    /// A bar for each edit to each row. `mean_of` picks the `figure` out of an edit's effect.
    fn bars(&self, name: &str, figure: Figure, mean_of: fn(&EditEffect) -> Mean) -> Plot {
        let mut changes = Vec::new();
        for edit in RowEdit::ALL {
            for row in &self.rows {
                changes.push(mean_of(self.worth.rows[row].effect(edit)).get());
            }
        }
        let title = format!("What each row is worth: the {}", figure.label());
        let measure = Measure::change_in(figure);
        let rows = self.labels("row", &self.rows);
        let edits = RowEdit::ALL.map(|edit| edit_label(edit).to_owned());
        let edits = PlotDimension::named("edit", edits.to_vec());
        Plot::new(name, &title, PlotStyle::Bars, measure, rows, edits).with_exact_figures(changes)
    }

    fn by_teacher(&self) -> Plot {
        // The base applies to every setup, so it has met every teacher.
        let base = &self.worth.rows[&Row::BASE];
        let all_values: Vec<i32> = base.removed_by_teacher.keys().copied().collect();
        let positions = evenly_spaced(all_values.len(), MOST_TRAINING_VALUES);
        let values: Vec<i32> = positions.iter().map(|&at| all_values[at]).collect();

        let mut cells = Vec::new();
        for row in &self.conditions {
            let by_teacher = &self.worth.rows[row].removed_by_teacher;
            cells.extend(values.iter().map(|value| by_teacher.get(value)?.get()));
        }
        let numbers = values.iter().map(|&value| value.into()).collect();
        let columns = PlotDimension::numbers("training_value", "Training value", numbers);
        let title = "What removing a row does, by the teacher's Training value";
        let mut plot = self.heat_map("audit-by-teacher", title, columns, cells);
        if values.len() < all_values.len() {
            plot.notes.push(format!(
                "Shows {} of the {} values, evenly spaced.",
                values.len(),
                all_values.len()
            ));
        }
        plot
    }

    fn by_other_row(&self) -> Plot {
        let mut cells = Vec::new();
        for row in &self.conditions {
            let by_other_row = &self.worth.rows[row].removed_by_other_row;
            let others = self.conditions.iter();
            cells.extend(others.map(|other| by_other_row.get(other)?.get()));
        }
        let columns = self.labels("other_row", &self.conditions);
        let title = "What removing a row does, where another row applies too";
        self.heat_map("audit-by-row", title, columns, cells)
            .with_note("Blanks are rows that never apply together.")
    }

    /// The `cells` are a line for each condition, of what removing it does to the chance of success.
    fn heat_map(
        &self,
        name: &str,
        title: &str,
        columns: PlotDimension,
        cells: Vec<Option<f64>>,
    ) -> Plot {
        let measure = Measure::change_in(Figure::SuccessRate);
        let lines = self.labels("row_removed", &self.conditions);
        Plot::new(name, title, PlotStyle::Heatmap, measure, columns, lines)
            .with_exact_figures(cells)
    }
}

fn edit_label(edit: RowEdit) -> &'static str {
    match edit {
        RowEdit::Removed => "row removed",
        RowEdit::PlusOne => "value +1",
        RowEdit::MinusOne => "value -1",
    }
}
