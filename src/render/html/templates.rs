//! The built-in templates, and the tables and passages that are made with them.
//!
//! A template escapes every value that is not marked `safe`, so a user's text stays text.

use std::sync::LazyLock;

use minijinja::value::Serde;
use minijinja::{Environment, context};

use crate::document::interactive_page::InteractivePage;
use crate::document::table::Table;
use crate::document::text::{Block, Text};
use crate::error::{Error, Result};
use crate::input::typed;

static TEMPLATES: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut templates = Environment::new();
    for (name, source) in [
        ("numbered.html", include_str!("../templates/numbered.html")),
        ("page.html", include_str!("../templates/page.html")),
        (
            "paragraph.html",
            include_str!("../templates/paragraph.html"),
        ),
        ("report.html", include_str!("../templates/report.html")),
        ("schedule.html", include_str!("../templates/schedule.html")),
        ("sheet.html", include_str!("../templates/sheet.html")),
        ("table.html", include_str!("../templates/table.html")),
    ] {
        templates
            .add_template(name, source)
            .expect("the built-in templates are valid");
    }
    templates.add_global("version", env!("CARGO_PKG_VERSION"));
    templates.add_global("page_style", include_str!("../templates/page.css"));
    templates.add_global("sheet_style", include_str!("../templates/sheet.css"));
    templates.add_global("sort_script", include_str!("../templates/sort.js"));
    templates.add_global("files_script", include_str!("../templates/files.js"));
    templates.add_filter("sort_value", sort_value);
    templates
});

/// Fills one of the built-in templates.
pub fn render(template: &str, context: minijinja::Value) -> Result<String> {
    let template = TEMPLATES.get_template(template).map_err(cannot_build)?;
    template.render(context).map_err(cannot_build)
}

/// A page from a template of its own, which may extend the built-in ones.
pub fn interactive_page(page: &InteractivePage) -> Result<String> {
    TEMPLATES
        .render_named_str("app.html", page.template, Serde(&page.context))
        .map_err(cannot_build)
}

/// A table as a part of a page.
pub fn table(table: &Table) -> Result<String> {
    let context = context! {
        table => Serde(table),
        numeric => Serde(table.numeric_columns()),
    };
    render("table.html", context)
}

/// Passages as a part of a page.
pub fn text(text: &Text) -> Result<String> {
    text.passages().flatten().map(block).collect()
}

fn block(block: &Block) -> Result<String> {
    match block {
        Block::Paragraph(text) => render("paragraph.html", context! { text => text }),
        Block::Item(text) => render("paragraph.html", context! { text => text, is_item => true }),
        Block::Numbered {
            number,
            text,
            remark,
        } => render(
            "numbered.html",
            context! { number => number, text => text, remark => remark },
        ),
        Block::Table(contents) => table(contents),
    }
}

fn cannot_build(error: minijinja::Error) -> Error {
    Error::failure(format!("cannot build the page: {error}"))
}

/// The number that a label such as "-2", "50%" or "2 weeks" sorts by.
fn sort_value(label: &str) -> Option<f64> {
    let may_be_number = label.len() < 40 && label.contains(|letter: char| letter.is_ascii_digit());
    if !may_be_number {
        return None;
    }
    let days = || typed::days(label).ok().map(f64::from);
    typed::share(label).ok().or_else(days)
}
