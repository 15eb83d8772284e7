//! The pages' templates, and the report that fills one.

use std::collections::HashMap;
use std::sync::LazyLock;

use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use crate::document::app::App;
use crate::document::plot::Plot;
use crate::document::report::Report;
use crate::document::table::Table;
use crate::error::{Error, Result};
use crate::words;

/// What does not fit is linked to.
const MOST_BYTES: usize = 5_000_000;
/// Of the room that the findings and the rules leave, in hundredths. A plot's narrow drawing is
/// not counted, since it is made only once the wide one fits, and is about as large.
const FOR_WIDE_PLOTS: usize = 27;
const FOR_TABLES: usize = 21;
const FOR_LINKS: usize = 4;

static TEMPLATES: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut templates = Environment::new();
    let sources = [
        ("page.html", include_str!("templates/page.html")),
        ("sheet.html", include_str!("templates/sheet.html")),
        ("report.html", include_str!("templates/report.html")),
        ("table.html", include_str!("templates/table.html")),
    ];
    sources.into_iter().for_each(|(name, source)| {
        templates.add_template(name, source).expect("the built-in templates are valid")
    });
    templates.add_global("version", env!("CARGO_PKG_VERSION"));
    templates.add_global("page_style", include_str!("templates/page.css"));
    templates.add_global("sheet_style", include_str!("templates/sheet.css"));
    templates.add_global("sort_script", include_str!("templates/sort.js"));
    templates.add_filter("link", |name: &str| link(name));
    templates
});

pub fn app(app: &App) -> Result<String> {
    TEMPLATES.render_named_str("app.html", app.template, Serde(&app.context)).map_err(failed)
}

fn failed(error: minijinja::Error) -> Error {
    Error::failure(format!("cannot build the page: {error}"))
}

pub(super) fn render(template: &str, context: minijinja::Value) -> Result<String> {
    let page = TEMPLATES.get_template(template).and_then(|template| template.render(context));
    page.map_err(failed)
}

/// A file beside the page as an address. Its name has no `/`, `:` or `?`.
fn link(name: &str) -> String {
    name.replace('%', "%25").replace('#', "%23").replace(' ', "%20")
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
        self.0.checked_sub(bytes).map(|left| self.0 = left).is_some()
    }
}

fn table(table: &Table) -> Result<String> {
    render("table.html", context! { table => Serde(table), numeric => Serde(table.numeric()) })
}

/// A report on its way to being a page.
pub struct Page<'a> {
    report: &'a Report,
    /// The command that made it.
    command: &'a str,
    for_plots: Allowance,
    for_tables: Allowance,
    for_links: Allowance,
    /// By plot: its SVG for a wide and for a narrow screen.
    pub drawings: HashMap<String, [String; 2]>,
}

impl<'a> Page<'a> {
    pub fn new(report: &'a Report, command: &'a str) -> Result<Self> {
        let room = MOST_BYTES.saturating_sub(filled(report, command, context! {})?.len());
        let [for_plots, for_tables, for_links] =
            [FOR_WIDE_PLOTS, FOR_TABLES, FOR_LINKS].map(|share| Allowance(room / 100 * share));
        Ok(Self { report, command, for_plots, for_tables, for_links, drawings: HashMap::new() })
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
        let mut tables = Vec::new();
        for own in &self.report.tables {
            let whole = table(own)?;
            if self.for_tables.takes(whole.len()) {
                tables.push(whole);
            } else {
                let link = table(&Table { rows: Vec::new(), ..own.clone() })?;
                tables.extend(self.for_links.takes(link.len()).then_some(link));
            }
        }
        filled(
            self.report,
            self.command,
            context! { plots => Serde(plots), unlisted => unlisted, tables => Serde(tables) },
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
         targets => report.targets.as_ref().map(table).transpose()?,
         chart => report.grounds.chart.as_ref().map(table).transpose()?,
         rule_sets => Serde(&report.grounds.rule_sets),
         assumptions => Serde(&report.grounds.assumptions),
         check => &report.check,
         command => words::printable(report.command.as_deref().unwrap_or(command)),
         ..parts
        },
    )
}
