//! A handout as a page to print, as Markdown, or as CSV.

use std::fmt::Write;

use minijinja::context;
use minijinja::value::Serde;

use super::formula_guard::guarded;
use super::html;
use crate::document::handout::{Handout, Leaf, PanelForm};
use crate::error::{Error, Result};

/// Each form says what it is, so that a new one replaces nothing else.
pub const SIGNATURE: &str = "A sheet made by Tutelage";

choice! {
    pub enum Format {
        Html = "html",
        Markdown = "markdown",
        Csv = "csv",
    }
}

impl Format {
    pub fn extension(self) -> &'static str {
        ["html", "md", "csv"][self as usize]
    }

    pub fn render(self, handout: &Handout) -> Result<String> {
        match self {
            Self::Html => {
                let sizes: Vec<f64> = handout.pages.iter().map(type_size).collect();
                html::render(
                    "sheet.html",
                    context! { title => &handout.title, pages => Serde(&handout.pages), sizes => Serde(sizes), signature => SIGNATURE },
                )
            }
            Self::Markdown => Ok(markdown(handout)),
            Self::Csv => spreadsheet(handout)
                .map_err(|cause| Error::failure(format!("cannot set out the sheet: {cause}"))),
        }
    }
}

/// In points: as large as lets the page fit both A4 and Letter.
fn type_size(leaf: &Leaf) -> f64 {
    const LINES_AT_TEN_POINTS: f64 = 43.0;
    let lines = |size: f64| {
        let panels = leaf.panels.iter().map(|panel| {
            let (rows, words) = (
                panel.table.rows.len() as f64,
                panel.note.len() as f64 * size / 1300.0,
            );
            match panel.form {
                PanelForm::List => (rows + 3.0) / 2.0 + words,
                PanelForm::Strip => 2.0 + 2.0 * (rows * size / 170.0).ceil() + words,
                PanelForm::Grid | PanelForm::Shares => rows + 3.0 + words,
            }
        });
        panels.sum::<f64>() + (leaf.intro.len() + leaf.footer.len()) as f64 * size / 1300.0
    };
    (8..=20)
        .rev()
        .map(|halves| f64::from(halves) / 2.0)
        .find(|&size| lines(size) * size <= LINES_AT_TEN_POINTS * 10.0)
        .unwrap_or(4.0)
}

fn markdown(handout: &Handout) -> String {
    let plain = |text: &str| {
        text.chars()
            .flat_map(|letter| {
                "\\|*_<>[]`"
                    .contains(letter)
                    .then_some('\\')
                    .into_iter()
                    .chain([letter])
            })
            .collect::<String>()
    };
    let line = |cells: &mut dyn Iterator<Item = String>| {
        format!("| {} |\n", Vec::from_iter(cells).join(" | "))
    };
    let mut text = format!("<!-- {SIGNATURE} -->\n# {}\n", plain(&handout.title));
    for Leaf {
        title,
        intro,
        panels,
        footer,
    } in &handout.pages
    {
        let _ = write!(text, "\n## {}\n\n{}\n", plain(title), plain(intro));
        for panel in panels {
            let table = &panel.table;
            let _ = write!(
                text,
                "\n### {}\n\n{}",
                plain(&table.caption),
                line(&mut table.heads.iter().map(|head| plain(head)))
            );
            text += &line(
                &mut table
                    .numeric()
                    .into_iter()
                    .map(|is_numeric| if is_numeric { "---:" } else { "---" }.to_owned()),
            );
            text.extend(
                table
                    .rows
                    .iter()
                    .map(|row| line(&mut row.iter().map(|cell| plain(&cell.text)))),
            );
            let _ = write!(text, "\n{}\n", plain(&panel.note));
        }
        let _ = write!(text, "\n{}\n", plain(footer));
    }
    text
}

/// The tables one under another, with numbers as numbers.
fn spreadsheet(handout: &Handout) -> std::result::Result<String, Box<dyn std::error::Error>> {
    let mut rows = vec![vec![handout.title.clone(), SIGNATURE.to_owned()]];
    let alone = |text: &str| vec![guarded(text, ',').into_owned()];
    for Leaf {
        title,
        intro,
        panels,
        footer,
    } in &handout.pages
    {
        rows.extend([Vec::new(), alone(title), alone(intro)]);
        for panel in panels {
            let scale = if panel.form == PanelForm::Shares {
                100.0
            } else {
                1.0
            };
            rows.extend([
                Vec::new(),
                alone(&panel.table.caption),
                panel.table.heads.clone(),
            ]);
            rows.extend(panel.table.rows.iter().map(|row| {
                let cells = row
                    .iter()
                    .enumerate()
                    .map(|(index, cell)| match cell.value {
                        Some(value) => {
                            crate::words::trimmed(value * if index > 0 { scale } else { 1.0 }, 4)
                        }
                        None => guarded(&cell.text, ',').into_owned(),
                    });
                cells.collect()
            }));
            rows.push(alone(&panel.note));
        }
        rows.extend([Vec::new(), alone(footer)]);
    }
    let (width, mut writer) = (
        rows.iter().map(Vec::len).max().unwrap_or(1),
        csv::Writer::from_writer(Vec::from("\u{feff}")),
    );
    for mut row in rows {
        row.resize(width, String::new());
        writer.write_record(row)?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
