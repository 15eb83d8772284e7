//! An audit's page, and its tables for people.

use serde_json::json;

use super::campaigns::{self, CampaignReport};
use super::{files, findings, plots};
use crate::analysis::audit::Audit;
use crate::analysis::audit::campaigns::CampaignWorth;
use crate::analysis::audit::levers::Levers;
use crate::analysis::audit::worth::{RowEdit, RowWorth};
use crate::analysis::targets::Verdict;
use crate::document::report::Report;
use crate::document::table::{Cell, Table};
use crate::document::text::Block;
use crate::document::{Document, NamedFile};
use crate::error::Result;
use crate::learning::figure::Figure;
use crate::learning::setup::StudyKind;
use crate::report::rules::{
    NEW_DICE, NamedRules, PER_FAILURE_LABEL, dice_cautions, row_value, rules_section, signed_cell,
};
use crate::report::targets::NamedVerdicts;
use crate::report::{campaign, targets};
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::words;

const PARTLY_SIMULATED: &str = "A campaign with no exact figures is simulated, \
    with the same luck with each row and without it. Every other figure is exact.";

/// The audit of a scenario's training studies.
pub struct SessionsAudit {
    pub audit: Audit,
    pub levers: Vec<Levers>,
}

/// There are no `sessions` in a scenario that has only campaigns. An error in place of the `verdicts`
/// is reported, and does not spoil the audit.
pub fn document(
    sessions: Option<&SessionsAudit>,
    campaigns: &[CampaignWorth<'_>],
    verdicts: &Result<Vec<Verdict<'_>>>,
    scenario: &Scenario,
) -> Result<Document> {
    let rules = &scenario.rules;
    let title = format!("Audit of the training chart: {}", scenario.title);
    let mut in_force = rules_section(
        &[NamedRules::new("in force", rules)],
        &[StudyKind::Training],
    );
    in_force.assumptions.extend(campaign::assumptions(scenario));
    let mut report = Report::new(title, in_force);
    // Those of the report's tables that the terminal shows too.
    let mut main_tables = Vec::new();
    let mut files = Vec::new();

    if let Some(SessionsAudit { audit, levers }) = sessions {
        findings::add(audit, levers, rules, &mut report);
        report.add_plots("", plots::all(audit, rules, &scenario.title));
        let rows = rows_table(audit, rules);
        report.tables = vec![rows.clone(), dead_steps_table(audit)];
        main_tables.push(rows);
        files = files::audit_files(audit, rules)?;
    } else if let Some(text) = dice_cautions(rules) {
        report.add_finding(NEW_DICE, text);
    }

    let campaigns: Vec<CampaignReport<'_>> = campaigns
        .iter()
        .map(|worth| CampaignReport { worth, rules })
        .collect();
    for campaign in &campaigns {
        main_tables.extend(add_campaign(campaign, &mut report));
    }
    if !campaigns.is_empty() {
        files.push(NamedFile::table(
            campaigns::FILE,
            campaigns::frame(&campaigns)?,
        ));
    }

    // The JSON has the targets in a field of their own, so its findings are those made up to here.
    let mut json = match sessions {
        Some(SessionsAudit { audit, levers }) => {
            files::json(audit, levers, rules, &report.findings)
        }
        None => json!({ "setups": 0, "rows": [], "findings": report.findings }),
    };
    json["campaigns"] = campaigns.iter().map(CampaignReport::json).collect();
    json["targets"] = verdicts.as_deref().ok().map(targets::json).into();
    let judged = verdicts
        .as_deref()
        .map(|verdicts| vec![NamedVerdicts::new("", verdicts)]);
    let targets_table = targets::add_to_report(&mut report, judged);

    let mut text = report.summary_text().and_all(targets_table);
    text = text.and_all(verdicts.as_deref().ok().and_then(targets::about_intervals));
    for table in main_tables {
        text = text.and_all([table.caption.as_str().into(), Block::Table(table)]);
    }
    let mut document = Document::new(text, json).with_page(report);
    document.files = files;
    Ok(document)
}

/// Returns the campaign's table, if it has one.
fn add_campaign(campaign: &CampaignReport<'_>, report: &mut Report) -> Option<Table> {
    let study = campaign.worth.study;
    report.add_finding(&study.name, campaign.finding());
    if study.has_plots() {
        report.add_plots(&study.name, [campaign.plot()]);
    }
    if campaign.worth.trials > 0 {
        report.self_check = PARTLY_SIMULATED.to_owned();
    }
    let table = campaign.table()?;
    report.tables.push(table.clone());
    Some(table)
}

fn rows_table(audit: &Audit, rules: &Rules) -> Table {
    let cells = |label: &str, value: Cell, worth: &RowWorth| {
        let effects = RowEdit::ALL.map(|edit| worth.effect(edit));
        let mut cells = vec![
            label.into(),
            value,
            Cell::figure(Figure::SuccessRate, worth.applies.get()),
        ];
        cells.extend(effects.map(|effect| change_in_chance(effect.success.get())));
        cells.extend(effects.map(|effect| change_in_cost(effect.cost.get())));
        cells
    };
    let heads = [
        "row",
        "value",
        "applies to",
        "chance: removed",
        "+1",
        "-1",
        "cost: removed",
        "+1",
        "-1",
    ];
    let caption = "What removing a row, or changing it by 1, does where it applies: \
        to the chance of success in points, and to the expected cost in possibilities";
    let mut rows = Vec::new();
    for row in audit.worth.ranked() {
        let value = row_value(row, rules.chart[row]);
        rows.push(cells(
            &rules.chart.label(row),
            value,
            &audit.worth.rows[&row],
        ));
    }
    let per_failure = &audit.worth.per_failure;
    if per_failure.strength().is_some() {
        rows.push(cells(
            PER_FAILURE_LABEL,
            signed_cell(rules.per_failure),
            per_failure,
        ));
    }
    Table::new(caption, heads, rows).in_file(files::ROWS)
}

/// In percentage points.
fn change_in_chance(change: Option<f64>) -> Cell {
    match change {
        Some(change) => Cell::number(
            change,
            format!("{:+.1}", words::for_rounding(change * 100.0)),
        ),
        None => Cell::default(),
    }
}

fn change_in_cost(change: Option<f64>) -> Cell {
    match change {
        Some(change) => Cell::number(change, format!("{:+.2}", words::for_rounding(change))),
        None => Cell::default(),
    }
}

fn dead_steps_table(audit: &Audit) -> Table {
    let length = |days: u32| Cell::number(days, words::length(days));
    let mut rows = Vec::new();
    for (step, dead_share) in &audit.dead_steps.by_length {
        rows.push(vec![
            length(step.from_days),
            length(step.to_days),
            Cell::figure(Figure::SuccessRate, dead_share.get()),
        ]);
    }
    let heads = ["from", "to", "setups that gain nothing"];
    Table::new(
        "Dead steps: training up to the next time value",
        heads,
        rows,
    )
    .in_file(files::STEPS)
}
