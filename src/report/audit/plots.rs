//! An audit's tornado plots and heat maps.

use crate::analysis::audit::Audit;
use crate::analysis::audit::worth::RowWorth;
use crate::document::measure::Measure;
use crate::document::plot::{Plot, PlotDimension, Style};
use crate::frames::mean::Mean;
use crate::frames::means::evenly_spaced;
use crate::learning::figure::Figure;
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::words;

const MOST_ROWS: usize = 16;
const MOST_VALUES: usize = 20;

pub fn all(audit: &Audit, rules: &Rules, subject: &str) -> Vec<Plot> {
    let all = audit.worths.ranked();
    let rows = &all[..all.len().min(MOST_ROWS)];
    let conditions: Vec<(Row, &RowWorth)> = rows
        .iter()
        .copied()
        .filter(|(row, _)| *row != Row::BASE)
        .collect();
    let names = |key: &str, rows: &[(Row, &RowWorth)]| {
        PlotDimension::named(
            key,
            rows.iter()
                .map(|(row, _)| rules.chart.label(*row))
                .collect(),
        )
    };

    let tornado = |name: &str, figure: Figure, means: fn(&RowWorth) -> [Mean; 3]| {
        let edits = PlotDimension::named(
            "edit",
            ["row removed", "value +1", "value -1"]
                .map(str::to_owned)
                .to_vec(),
        );
        let title = format!("What each row is worth: the {}", figure.label());
        Plot::new(
            name,
            &title,
            Style::Bars,
            Measure::change_in(figure),
            names("row", rows),
            edits,
        )
        .exact((0..3).flat_map(|edit| rows.iter().map(move |(_, worth)| means(worth)[edit].get())))
    };
    let heatmap = |name: &str, title: &str, x: PlotDimension, cells: Vec<Option<f64>>| {
        Plot::new(
            name,
            title,
            Style::Heatmap,
            Measure::change_in(Figure::SuccessRate),
            x,
            names("row_removed", &conditions),
        )
        .exact(cells)
    };
    let every_value: Vec<i32> = audit.worths.0[&Row::BASE]
        .by_value
        .keys()
        .copied()
        .collect();
    let values: Vec<i32> = evenly_spaced(every_value.len(), MOST_VALUES)
        .into_iter()
        .map(|index| every_value[index])
        .collect();
    let mut by_value = heatmap(
        "audit-by-teacher",
        "What removing a row does, by the teacher's Training value",
        PlotDimension::numbers(
            "training_value",
            "Training value",
            values.iter().map(|&value| value.into()).collect(),
        ),
        conditions
            .iter()
            .flat_map(|(_, worth)| values.iter().map(|value| worth.by_value.get(value)?.get()))
            .collect(),
    );
    by_value
        .notes
        .extend((values.len() < every_value.len()).then(|| {
            format!(
                "Shows {} of the {} values, evenly spaced.",
                values.len(),
                every_value.len()
            )
        }));
    let by_row = heatmap(
        "audit-by-row",
        "What removing a row does, where another row applies too",
        names("other_row", &conditions),
        conditions
            .iter()
            .flat_map(|(_, worth)| {
                conditions
                    .iter()
                    .map(|(other, _)| worth.by_row.get(other)?.get())
            })
            .collect(),
    );

    let plots = [
        tornado("audit-tornado-success", Figure::SuccessRate, |worth| {
            worth.success
        }),
        tornado("audit-tornado-cost", Figure::EventualCost, |worth| {
            worth.cost
        }),
        by_value,
        by_row.note("Blanks are rows that never apply together."),
    ];
    let noted = |mut plot: Plot| {
        plot.notes.insert(
            0,
            format!(
                "Exact weighted means over the setups of {} where the row applies.",
                words::quoted(subject)
            ),
        );
        plot.notes.extend((rows.len() < all.len()).then(|| {
            format!(
                "The {} lightest rows are left out, and are in audit-rows.csv.",
                all.len() - rows.len()
            )
        }));
        plot
    };
    plots.map(noted).into()
}
