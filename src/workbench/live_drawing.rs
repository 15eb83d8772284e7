//! The live figures and a campaign's advice, drawn as the parts that the page shows.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::form_words::with_rule_labels;
use super::live::Deliver;
use super::work::{OpenFile, Work};
use crate::commands::figures::{self, FigurePart, FiguresRequest, OtherRules, StudyFigures};
use crate::commands::{Files, plan_scenario};
use crate::document::plot::Plot;
use crate::document::text::{Block, Text};
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::render::{html, plot};

/// In pixels.
const NARROWEST_PLOT: f64 = 320.0;

/// How the page wants the figures drawn.
#[derive(Serialize, Deserialize)]
pub struct FigureOptions {
    /// By study, the column that its plots go by.
    #[serde(default)]
    by: BTreeMap<String, String>,
    /// Of a plot, in pixels.
    width: Option<f64>,
}

/// The `others` are other texts of the rules file, to set beside it.
pub fn figures(
    work: &Work,
    others: &[OpenFile],
    options: &FigureOptions,
    saved: &Files,
    progress: &dyn Progress,
    deliver: Deliver<'_>,
) -> Result<()> {
    let request = FiguresRequest {
        scenario: &work.load(saved)?,
        others: Vec::from_iter(others.iter().map(|other| OtherRules {
            name: &other.name,
            rules: work.rules_with(saved, &other.text),
        })),
        plot_by: &options.by,
    };
    let drawing = Drawing {
        width: options
            .width
            .unwrap_or(plot::NARROW)
            .clamp(NARROWEST_PLOT, plot::WIDE),
    };
    figures::answer(&request, progress, &|parts| {
        let drawn = parts.par_iter().map(|part| drawing.part_as_json(part));
        drawn.collect::<Result<_>>().map(deliver)
    })
}

/// A part for each campaign.
pub fn advice(
    work: &Work,
    saved: &Files,
    progress: &dyn Progress,
    deliver: Deliver<'_>,
) -> Result<()> {
    let scenario = work.load(saved)?;
    for (position, campaign) in scenario.campaigns.iter().enumerate() {
        let text = plan_scenario::campaign_advice(campaign, &scenario.rules, progress)?;
        deliver(vec![
            json!({ "kind": "advice", "position": position, "text": text_as_html(&text)? }),
        ]);
    }
    Ok(())
}

fn text_as_html(text: &Text) -> Result<String> {
    let mut page = html::text(text)?;
    // A terminal needs a table's caption as a line of its own, but in a page the table shows it.
    for blocks in text.passages() {
        if let [Block::Paragraph(line), Block::Table(table)] = blocks
            && *line == table.caption
        {
            page = page.replacen(&html::text(&Text::default().and(line.as_str()))?, "", 1);
        }
    }
    Ok(with_rule_labels(&page))
}

struct Drawing {
    /// Of each plot, in pixels.
    width: f64,
}

impl Drawing {
    fn plots_as_svg<'a>(&self, plots: impl IntoIterator<Item = &'a Plot>) -> Result<Vec<String>> {
        let as_svg = |plot: &Plot| plot::svg(&plot::draw(plot, self.width), &plot.title);
        plots.into_iter().map(as_svg).collect()
    }

    fn part_as_json(&self, part: &FigurePart) -> Result<Value> {
        Ok(match part {
            FigurePart::Targets(targets) => json!({
                "kind": "targets",
                "position": 0,
                "table": targets.table.as_ref().map(html::table).transpose()?,
                "waiting": targets.waiting,
                "summary": targets.summary,
                "json": targets.json,
            }),
            FigurePart::Study(position, study) => self.study_as_json(*position, study)?,
            FigurePart::Campaign(position, campaign) => json!({
                "kind": "campaign",
                "position": position,
                "table": campaign.habits.as_ref().map(html::table).transpose()?,
                "text": text_as_html(&campaign.text)?,
                "plots": self.plots_as_svg(&campaign.plot)?,
            }),
            FigurePart::Remarks(text) => {
                json!({ "kind": "remarks", "position": 0, "text": text_as_html(text)? })
            }
        })
    }

    fn study_as_json(&self, position: usize, study: &StudyFigures) -> Result<Value> {
        let choices = study
            .choices
            .iter()
            .map(|choice| json!({ "column": choice.column, "title": choice.title }));
        Ok(json!({
            "kind": "study",
            "position": position,
            "name": study.name,
            "answer": study.answer,
            "table": html::table(&study.table)?,
            "choices": choices.collect::<Value>(),
            "by": study.plotted_by,
            "plots": self.plots_as_svg(&study.plots)?,
        }))
    }
}
