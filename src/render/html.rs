//! The pages' templates, and the report that fills one.

use std::collections::HashMap;
use std::sync::LazyLock;

use minijinja::value::Serde;
use minijinja::{Environment, context};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde::Serialize;

use crate::document::app::App;
use crate::document::plot::Plot;
use crate::document::report::Report;
use crate::document::table::Table;
use crate::document::text::{Block, Text};
use crate::error::{Error, Result};
use crate::input::typed;
use crate::words;

/// What does not fit is linked to.
const MOST_BYTES: usize = 5_000_000;
/// Of the room that the findings and the rules leave, in hundredths. A plot's narrow drawing is
/// not counted, since it is made only once the wide one fits, and is about as large.
const FOR_WIDE_PLOTS: usize = 24;
const FOR_TABLES: usize = 20;
const FOR_LINKS: usize = 4;
const FOR_DOWNLOADS: usize = 8;

static TEMPLATES: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut templates = Environment::new();
    let sources = [
        ("page.html", include_str!("templates/page.html")),
        ("sheet.html", include_str!("templates/sheet.html")),
        ("report.html", include_str!("templates/report.html")),
        ("table.html", include_str!("templates/table.html")),
    ];
    sources.into_iter().for_each(|(name, source)| {
        templates
            .add_template(name, source)
            .expect("the built-in templates are valid")
    });
    templates.add_global("version", env!("CARGO_PKG_VERSION"));
    templates.add_global("page_style", include_str!("templates/page.css"));
    templates.add_global("sheet_style", include_str!("templates/sheet.css"));
    templates.add_global("sort_script", include_str!("templates/sort.js"));
    templates.add_filter("link", |name: &str| link(name));
    templates.add_filter("quantity", |text: &str| quantity(text));
    templates
});

pub fn app(app: &App) -> Result<String> {
    TEMPLATES
        .render_named_str("app.html", app.template, Serde(&app.context))
        .map_err(failed)
}

fn failed(error: minijinja::Error) -> Error {
    Error::failure(format!("cannot build the page: {error}"))
}

pub(super) fn render(template: &str, context: minijinja::Value) -> Result<String> {
    let page = TEMPLATES
        .get_template(template)
        .and_then(|template| template.render(context));
    page.map_err(failed)
}

/// A file beside the page as an address. Its name has no `/`, `:` or `?`.
fn link(name: &str) -> String {
    name.replace('%', "%25")
        .replace('#', "%23")
        .replace(' ', "%20")
}

/// What a label such as "-2", "50%" or "2 weeks" sorts by.
fn quantity(text: &str) -> Option<f64> {
    let is_numbered = text.len() < 40 && text.contains(|letter: char| letter.is_ascii_digit());
    is_numbered.then(|| {
        typed::share(text)
            .or_else(|_| typed::days(text).map(f64::from))
            .ok()
    })?
}

/// A file as an address that holds it, if it is small enough.
fn held(bytes: &[u8], allowance: &mut Allowance) -> Option<String> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'.')
        .remove(b',')
        .remove(b'_')
        .remove(b'-')
        .remove(b'=');
    let text = (bytes.len() <= allowance.0).then(|| percent_encode(bytes, ESCAPED).to_string())?;
    allowance
        .takes(text.len())
        .then(|| format!("data:application/octet-stream,{text}"))
}

/// Passages as a part of a page.
pub fn text(text: &Text) -> Result<String> {
    let block = |block: &Block| match block {
        Block::Table(own) => table(own),
        Block::Paragraph(text) | Block::Item(text) => {
            let context = context! { text => text, is_item => matches!(block, Block::Item(_)) };
            TEMPLATES
                .render_named_str(
                    "text.html",
                    "<p{% if is_item %} class=item{% endif %}>{{ text }}</p>",
                    context,
                )
                .map_err(failed)
        }
    };
    text.0.iter().flatten().map(block).collect()
}

#[derive(Serialize)]
struct Picture {
    name: String,
    title: String,
    /// The SVG for a wide and for a narrow screen, if they fit.
    inline: Option<[String; 2]>,
}

/// What is left of the page's allowance for something.
struct Allowance(usize);

impl Allowance {
    fn takes(&mut self, bytes: usize) -> bool {
        self.0
            .checked_sub(bytes)
            .map(|left| self.0 = left)
            .is_some()
    }
}

pub fn table(table: &Table) -> Result<String> {
    render(
        "table.html",
        context! { table => Serde(table), numeric => Serde(table.numeric()) },
    )
}

/// A report on its way to being a page.
pub struct Page<'a> {
    report: &'a Report,
    /// The command that made it.
    command: &'a str,
    for_plots: Allowance,
    for_tables: Allowance,
    for_links: Allowance,
    for_downloads: Allowance,
    /// By plot: its SVG for a wide and for a narrow screen.
    pub drawings: HashMap<String, [String; 2]>,
}

impl<'a> Page<'a> {
    pub fn new(report: &'a Report, command: &'a str) -> Result<Self> {
        let room = MOST_BYTES.saturating_sub(filled(report, command, context! {})?.len());
        let [for_plots, for_tables, for_links, for_downloads] =
            [FOR_WIDE_PLOTS, FOR_TABLES, FOR_LINKS, FOR_DOWNLOADS]
                .map(|share| Allowance(room / 100 * share));
        Ok(Self {
            report,
            command,
            for_plots,
            for_tables,
            for_links,
            for_downloads,
            drawings: HashMap::new(),
        })
    }

    /// Whether there is room for the plot with this `wide` drawing, which is then set aside.
    pub fn takes(&mut self, plot: &Plot, wide: &str) -> bool {
        self.for_plots.takes(wide.len() + link_bytes(plot) / 2)
    }

    pub fn finish(mut self) -> Result<String> {
        let (mut plots, mut unlisted) = (Vec::new(), 0);
        for (heading, own) in &self.report.plots {
            let pictures: Vec<Picture> = own.iter().filter_map(|plot| self.picture(plot)).collect();
            unlisted += own.len() - pictures.len();
            plots.extend(
                (!pictures.is_empty())
                    .then(|| (words::printable(&words::shortened(heading, 80)), pictures)),
            );
        }
        let (mut tables, mut groups) = (Vec::new(), Vec::new());
        for (index, own) in self
            .report
            .tables
            .iter()
            .chain(&self.report.groups)
            .enumerate()
        {
            let tables = if index < self.report.tables.len() {
                &mut tables
            } else {
                &mut groups
            };
            let whole = table(own)?;
            if self.for_tables.takes(whole.len()) {
                tables.push(whole);
            } else {
                let link = table(&Table {
                    rows: Vec::new(),
                    ..own.clone()
                })?;
                tables.extend(self.for_links.takes(link.len()).then_some(link));
            }
        }
        let downloads = self
            .report
            .downloads
            .iter()
            .map(|(name, bytes)| (name, held(bytes, &mut self.for_downloads)));
        let downloads: Vec<_> = downloads.collect();
        filled(
            self.report,
            self.command,
            context! { plots => Serde(plots), unlisted => unlisted, tables => Serde(tables), groups => Serde(groups), downloads => Serde(downloads) },
        )
    }

    fn picture(&mut self, plot: &Plot) -> Option<Picture> {
        let inline = self.drawings.remove(&plot.name);
        let is_listed = inline.is_some() || self.for_links.takes(link_bytes(plot));
        is_listed.then(|| Picture {
            name: plot.name.clone(),
            title: words::printable(&plot.title),
            inline,
        })
    }
}

/// The most that a plot's caption can take, with every letter escaped.
fn link_bytes(plot: &Plot) -> usize {
    6 * (plot.title.len() + 3 * plot.name.len()) + 200
}

/// The page with the `parts` that there is room for.
fn filled(report: &Report, command: &str, parts: minijinja::Value) -> Result<String> {
    render(
        "report.html",
        context! {
         title => words::printable(&report.title),
         findings => Serde(&report.findings),
         targets => report.targets.as_ref().map(|own| table(&own.clone().ending_with("wanted"))).transpose()?,
         chart => report.grounds.chart.as_ref().map(table).transpose()?,
         rule_sets => Serde(&report.grounds.rule_sets),
         assumptions => Serde(&report.grounds.assumptions),
         check => &report.check,
         command => words::printable(report.command.as_deref().unwrap_or(command)),
         ..parts
        },
    )
}
