//! An audit's page, and its tables for people.

use super::{files, findings, plots};
use crate::analysis::audit::Audit;
use crate::analysis::audit::levers::Levers;
use crate::analysis::audit::worth::RowWorth;
use crate::analysis::targets::Verdict;
use crate::document::Document;
use crate::document::report::Report;
use crate::document::table::{Cell, Table};
use crate::document::text::Block;
use crate::error::Result;
use crate::frames::mean::Mean;
use crate::learning::figure::Figure;
use crate::learning::setup::Kind;
use crate::report::rules::{grounds, row_value};
use crate::report::{campaign, targets};
use crate::rules::Rules;
use crate::rules::chart::Row;
use crate::scenario::Scenario;
use crate::words;

pub fn document(
    audit: &Audit,
    levers: &[Levers],
    verdicts: &Result<Vec<Verdict<'_>>>,
    scenario: &Scenario,
) -> Result<Document> {
    let (rules, subject) = (&scenario.rules, &scenario.title);
    let mut report = Report::new(
        format!("Audit of the training chart: {subject}"),
        grounds(&[("in force", rules)], &[Kind::Training]),
    );
    findings::add(audit, levers, rules, &mut report);
    campaign::left_out(scenario, "An audit")
        .into_iter()
        .for_each(|text| report.add_finding("Left out", text));
    let mut json = files::json(audit, levers, rules, &report);
    json["targets"] = verdicts
        .as_ref()
        .ok()
        .map(|verdicts| targets::json(verdicts))
        .into();
    let targets = targets::add(
        &mut report,
        verdicts.as_ref().map(|verdicts| vec![("", &verdicts[..])]),
    );
    report.add_plots("", plots::all(audit, rules, subject));
    let rows = rows_table(audit, rules);
    report.tables = vec![rows.clone(), steps_table(audit)];
    let text = report
        .opening()
        .and_all(targets)
        .and_all([rows.caption.as_str().into(), Block::Table(rows)]);
    Ok(Document {
        files: files::tables(audit, rules)?,
        ..Document::new(text, json).with_page(report)
    })
}

fn rows_table(audit: &Audit, rules: &Rules) -> Table {
    let row = |(row, worth): (Row, &RowWorth)| {
        let points = |edit: usize| {
            worth.success[edit]
                .get()
                .map_or_else(Cell::default, |change| {
                    Cell::number(change, format!("{:+.1}", words::nudged(change * 100.0)))
                })
        };
        let cost = |edit: usize| {
            worth.cost[edit].get().map_or_else(Cell::default, |change| {
                Cell::number(change, format!("{:+.2}", words::nudged(change)))
            })
        };
        let applies = Cell::figure(Figure::SuccessRate, worth.applies.get());
        vec![
            rules.chart.label(row).into(),
            row_value(row, rules.chart[row]),
            applies,
            points(0),
            points(1),
            points(2),
            cost(0),
            cost(1),
            cost(2),
        ]
    };
    let heads = [
        "row",
        "value",
        "applies",
        "removed",
        "+1",
        "-1",
        "cost: removed",
        "+1",
        "-1",
    ];
    let caption =
        "Each row's worth where it applies: the change in points of success, then in possibilities";
    Table::new(caption, heads, audit.worths.ranked().into_iter().map(row)).in_file(files::ROWS)
}

fn steps_table(audit: &Audit) -> Table {
    let length = |days: u32| Cell::number(days, words::length(days));
    let row = |(&(from, to), dead): (&(u32, u32), &Mean)| {
        vec![
            length(from),
            length(to),
            Cell::figure(Figure::SuccessRate, dead.get()),
        ]
    };
    let heads = ["from", "to", "setups that gain nothing"];
    Table::new(
        "Dead steps: the next time value up",
        heads,
        audit.steps.dead_by_length.iter().map(row),
    )
    .in_file(files::STEPS)
}
