//! A report as a page that is small enough to mail.
//!
//! The findings and the rules are always on it. What they leave of [`MOST_BYTES`] is shared out among
//! plots, tables, mentions and downloads, so that no one kind crowds out the others. Within its kind,
//! each item is taken in order if it still fits. One that does not fit becomes a mention of its
//! file in the results folder, and once those run out too, it is left out.

use std::collections::HashMap;

use minijinja::context;
use minijinja::value::Serde;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde::Serialize;

use super::templates;
use crate::document::plot::Plot;
use crate::document::report::{Download, PlotSection, Report};
use crate::document::table::Table;
use crate::error::Result;
use crate::words;

const MOST_BYTES: usize = 5_000_000;
/// A plot is drawn twice, and only its wide drawing counts here. The narrow one is about as large,
/// and is made only once the wide one is known to fit.
const PERCENT_FOR_WIDE_PLOTS: usize = 24;
const PERCENT_FOR_TABLES: usize = 20;
const PERCENT_FOR_MENTIONS: usize = 4;
const PERCENT_FOR_DOWNLOADS: usize = 8;

/// A report on its way to being a page.
pub struct ReportPage<'a> {
    report: &'a Report,
    /// The command that made it.
    command: &'a str,
    for_plots: Budget,
    for_tables: Budget,
    for_mentions: Budget,
    for_downloads: Budget,
    /// By the name of their plot.
    drawings: HashMap<String, Drawings>,
}

/// The bytes that are left for one kind of item.
struct Budget {
    bytes: usize,
}

impl Budget {
    /// Takes the bytes if there are enough, and says whether there were.
    fn try_spend(&mut self, bytes: usize) -> bool {
        let fits = bytes <= self.bytes;
        if fits {
            self.bytes -= bytes;
        }
        fits
    }
}

/// The parts of the page that depend on the budgets, as the template reads them.
#[derive(Default, Serialize)]
struct OptionalParts<'a> {
    plot_sections: Vec<ShownSection>,
    /// How many plots have not even a mention.
    unlisted_plots: usize,
    /// HTML, as are the `label_tables`.
    tables: Vec<String>,
    label_tables: Vec<String>,
    downloads: Vec<HeldFile<'a>>,
}

#[derive(Serialize)]
struct ShownSection {
    heading: String,
    pictures: Vec<Picture>,
}

#[derive(Serialize)]
struct Picture {
    /// The stem of its files.
    name: String,
    title: String,
    /// `None` if there is room only to name the files.
    svg: Option<Drawings>,
}

/// A plot as SVG, for a wide screen and for a narrow one.
#[derive(Serialize)]
struct Drawings {
    wide: String,
    narrow: String,
}

#[derive(Serialize)]
struct HeldFile<'a> {
    name: &'a str,
    /// A `data:` address that holds the file, if it fits.
    address: Option<String>,
}

impl<'a> ReportPage<'a> {
    pub fn new(report: &'a Report, command: &'a str) -> Result<Self> {
        let bare_page = fill_template(report, command, OptionalParts::default())?;
        let spare_bytes = MOST_BYTES.saturating_sub(bare_page.len());
        let budget = |percent| Budget {
            bytes: spare_bytes / 100 * percent,
        };
        Ok(Self {
            report,
            command,
            for_plots: budget(PERCENT_FOR_WIDE_PLOTS),
            for_tables: budget(PERCENT_FOR_TABLES),
            for_mentions: budget(PERCENT_FOR_MENTIONS),
            for_downloads: budget(PERCENT_FOR_DOWNLOADS),
            drawings: HashMap::new(),
        })
    }

    /// Sets room aside for the plot with this `wide` drawing, and says whether there was any. If
    /// so, the caller goes on to [`Self::add_drawings`].
    pub fn try_reserve(&mut self, plot: &Plot, wide: &str) -> bool {
        // The caption is shared with the narrow drawing, so half of it counts here.
        let bytes = wide.len() + most_caption_bytes(plot) / 2;
        self.for_plots.try_spend(bytes)
    }

    pub fn add_drawings(&mut self, plot: &Plot, wide: String, narrow: String) {
        self.drawings
            .insert(plot.name.clone(), Drawings { wide, narrow });
    }

    /// The page's HTML.
    pub fn finish(mut self) -> Result<String> {
        let report = self.report;
        let mut parts = OptionalParts::default();
        for PlotSection { heading, plots } in &report.plot_sections {
            let pictures: Vec<Picture> =
                plots.iter().filter_map(|plot| self.picture(plot)).collect();
            parts.unlisted_plots += plots.len() - pictures.len();
            if !pictures.is_empty() {
                let heading = words::printable(&words::shortened(heading, 80));
                parts.plot_sections.push(ShownSection { heading, pictures });
            }
        }
        parts.tables = self.tables(&report.tables)?;
        parts.label_tables = self.tables(&report.label_tables)?;
        for Download { name, bytes } in &report.downloads {
            let address = self.data_address(bytes);
            parts.downloads.push(HeldFile { name, address });
        }
        fill_template(report, self.command, parts)
    }

    /// `None` if the plot was not drawn for the page, and there is no room to name it either.
    fn picture(&mut self, plot: &Plot) -> Option<Picture> {
        let drawings = self.drawings.remove(&plot.name);
        if drawings.is_none() && !self.for_mentions.try_spend(most_caption_bytes(plot)) {
            return None;
        }
        Some(Picture {
            name: plot.name.clone(),
            title: words::printable(&plot.title),
            svg: drawings,
        })
    }

    /// Each table as HTML: whole if it fits, or else only its caption and the name of its file.
    fn tables(&mut self, tables: &[Table]) -> Result<Vec<String>> {
        let mut shown = Vec::new();
        for table in tables {
            let whole = templates::table(table)?;
            if self.for_tables.try_spend(whole.len()) {
                shown.push(whole);
                continue;
            }
            let mention = templates::table(&Table {
                caption: table.caption.clone(),
                file: table.file.clone(),
                ..Table::default()
            })?;
            if self.for_mentions.try_spend(mention.len()) {
                shown.push(mention);
            }
        }
        Ok(shown)
    }

    fn data_address(&mut self, file: &[u8]) -> Option<String> {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
            .remove(b'.')
            .remove(b',')
            .remove(b'_')
            .remove(b'-')
            .remove(b'=');
        // Escaping only lengthens a file, so one that is too large already is spared the work.
        if file.len() > self.for_downloads.bytes {
            return None;
        }
        let escaped = percent_encode(file, ESCAPED).to_string();
        if !self.for_downloads.try_spend(escaped.len()) {
            return None;
        }
        Some(format!("data:application/octet-stream,{escaped}"))
    }
}

/// A caption has the title and four times the name. An escaped letter takes up to six bytes.
fn most_caption_bytes(plot: &Plot) -> usize {
    const MARKUP_BYTES: usize = 250;
    6 * (plot.title.len() + 4 * plot.name.len()) + MARKUP_BYTES
}

fn fill_template(report: &Report, command: &str, parts: OptionalParts<'_>) -> Result<String> {
    // A phone folds what was wanted into the target's name, to have room for what was found.
    let targets = report.targets.clone();
    let targets = targets.map(|table| table.with_name_columns(2));
    let targets = targets.as_ref().map(templates::table).transpose()?;
    let rules = &report.rules;
    let chart = rules.chart.as_ref().map(templates::table).transpose()?;
    let command = report.command.as_deref().unwrap_or(command);
    let context = context! {
        title => words::printable(&report.title),
        findings => Serde(&report.findings),
        targets => targets,
        chart => chart,
        rule_sets => Serde(&rules.rule_sets),
        assumptions => Serde(&rules.assumptions),
        check => &report.self_check,
        command => words::printable(command),
        command_on_downloads => report.command_on_downloads.as_deref().map(words::printable),
        ..minijinja::Value::from(Serde(parts))
    };
    templates::render("report.html", context)
}
