//! The pages' templates, and the report that fills one.

use std::sync::LazyLock;

use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use super::plot::{self, NARROW, WIDE};
use crate::document::plot::Plot;
use crate::document::table::Table;
use crate::error::{Error, Result};
use crate::report::{Report, rules};
use crate::words;

/// With these, a report stays under 5 MB. What does not fit is linked to.
const PLOT_BYTES: usize = 2_500_000;
const TABLE_BYTES: usize = 1_000_000;
const LINK_BYTES: usize = 200_000;

static TEMPLATES: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut templates = Environment::new();
    let sources = [
        ("page.html", include_str!("templates/page.html")),
        ("report.html", include_str!("templates/report.html")),
        ("table.html", include_str!("templates/table.html")),
        ("planner.html", include_str!("../report/planner/planner.html")),
    ];
    sources.into_iter().for_each(|(name, source)| {
        templates.add_template(name, source).expect("the built-in templates are valid")
    });
    templates.add_global("version", env!("CARGO_PKG_VERSION"));
    templates.add_global("page_style", include_str!("templates/page.css"));
    templates.add_global("sort_script", include_str!("templates/sort.js"));
    templates.add_global("planner_style", include_str!("../report/planner/planner.css"));
    templates.add_global("planner_script", include_str!("../report/planner/planner.js"));
    templates.add_filter("link", |name: &str| link(name));
    templates
});

pub fn render(template: &str, context: minijinja::Value) -> Result<String> {
    let page = TEMPLATES.get_template(template).and_then(|template| template.render(context));
    page.map_err(|error| Error::failure(format!("cannot build the page: {error}")))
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

pub fn table(table: &Table) -> Result<String> {
    render("table.html", context! { table => Serde(table), numeric => Serde(table.numeric()) })
}

pub fn report(report: &Report, command: &str) -> Result<String> {
    let (mut for_plots, mut for_tables, mut for_links) =
        (Allowance(PLOT_BYTES), Allowance(TABLE_BYTES), Allowance(LINK_BYTES));
    let mut picture = |plot: &Plot| {
        let drawn = if for_plots.0 > 0 {
            Some([
                plot::svg(&plot::draw(plot, WIDE), &plot.title)?,
                plot::svg(&plot::draw(plot, NARROW), &plot.title)?,
            ])
        } else {
            None
        };
        let inline = drawn.filter(|[wide, narrow]| for_plots.takes(wide.len() + narrow.len()));
        let listed =
            inline.is_some() || for_links.takes(6 * (plot.title.len() + 3 * plot.name.len()) + 200);
        Ok(listed.then(|| Picture {
            name: plot.name.clone(),
            title: words::printable(&plot.title),
            inline,
        }))
    };
    let (mut plots, mut unlisted) = (Vec::new(), 0);
    for (heading, own) in &report.plots {
        let pictures: Vec<Picture> =
            own.iter().filter_map(|plot| picture(plot).transpose()).collect::<Result<_>>()?;
        unlisted += own.len() - pictures.len();
        plots.extend(
            (!pictures.is_empty())
                .then(|| (words::printable(&words::shortened(heading, 80)), pictures)),
        );
    }
    let mut tables = Vec::new();
    for own in &report.tables {
        let whole = table(own)?;
        if for_tables.takes(whole.len()) {
            tables.push(whole);
        } else {
            let link = table(&Table { rows: Vec::new(), ..own.clone() })?;
            tables.extend(for_links.takes(link.len()).then_some(link));
        }
    }
    let files: Vec<(&String, String)> =
        report.rules.iter().map(|(name, rules)| (name, rules.lines(rules.keys()))).collect();
    render(
        "report.html",
        context! {
            title => words::printable(&report.title),
            findings => Serde(&report.findings),
            plots => Serde(plots),
            unlisted => unlisted,
            targets => report.targets.as_ref().map(table).transpose()?,
            tables => Serde(tables),
            chart => report.kinds.contains(&crate::learning::setup::Kind::Training).then(|| table(&rules::chart(&report.rules))).transpose()?,
            changes => Serde(report.rules.iter().map(|(name, own)| (name, rules::changes(own))).collect::<Vec<_>>()),
            files => Serde(files),
            assumptions => Serde(report.rules.last().map(|(_, own)| rules::assumptions(own, &report.kinds))),
            check => &report.check,
            command => words::printable(command),
        },
    )
}
