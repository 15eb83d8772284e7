//! A command's results on their way into its folder.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use polars::prelude::DataFrame;

use rayon::prelude::*;

use super::csv;
use super::folder::{Committed, Folder, cannot_write};
use super::html::Page;
use super::kept_edit::KeptEdit;
use super::plot::{self, NARROW, WIDE};
use super::workbook::{self, Sheet, Workbook};
use crate::document::plot::Plot;
use crate::document::{Document, File};
use crate::engine::progress::{Phase, Progress};
use crate::error::Result;
use crate::frames::sink::{Delivery, Sink};
use crate::input::csv_style::CsvStyle;
use crate::words;

/// The terminal lists no more files than this by name.
const MOST_NAMED: usize = 12;

pub struct Output {
    pub folder: Folder,
    pub style: CsvStyle,
    pub wants_plots: bool,
    pub workbook: Option<Workbook>,
    /// The command that the report says repeats it.
    pub quoted_command: String,
}

/// What a command wrote.
#[derive(Default)]
pub struct Written {
    /// The files, in words.
    pub summary: String,
    pub kept_edits: Vec<KeptEdit>,
}

/// A table that takes its rows a batch at a time.
struct Rows {
    style: CsvStyle,
    file: std::fs::File,
    path: std::path::PathBuf,
    sheet: Option<Arc<Sheet>>,
}

impl Sink for Rows {
    fn prepare(&self, rows: &DataFrame, is_first: bool) -> Result<Delivery<'_>> {
        let (bytes, sheet) = (
            csv::bytes(rows, self.style, is_first)?,
            self.sheet.as_ref().map(|sheet| (sheet, rows.clone())),
        );
        Ok(Box::new(move || {
            (&self.file)
                .write_all(&bytes)
                .map_err(cannot_write(&self.path))?;
            sheet.map_or(Ok(()), |(sheet, rows)| sheet.add(&rows))
        }))
    }
}

/// The files of the plot with this name.
fn plot_files(name: &str) -> [String; 3] {
    ["svg", "png", "csv"].map(|extension| format!("{name}.{extension}"))
}

impl Output {
    /// A file for a study's rows.
    pub fn rows(&mut self, name: &str) -> Result<impl Sink + use<>> {
        let sheet = self
            .workbook
            .as_mut()
            .map(|book| book.sheet(name, true))
            .transpose()?;
        Ok(Rows {
            style: self.style,
            file: self.folder.create(name)?,
            path: self.folder.path.join(name),
            sheet,
        })
    }

    /// Refuses, before any work, files and plots that could not be written under these names.
    pub fn check_names(&self, tables: &[String], plots: &[String]) -> Result<()> {
        let mut names = tables.to_vec();
        names.extend(plots.iter().flat_map(|plot| plot_files(plot)));
        self.folder.check_all(&names)
    }

    pub fn files(&mut self, files: &[(String, File)]) -> Result<()> {
        files.iter().try_for_each(|(name, file)| match file {
            File::Table(table) => {
                self.workbook
                    .iter_mut()
                    .try_for_each(|book| book.sheet(name, false)?.add(table))?;
                self.folder
                    .write(name, &csv::bytes(table, self.style, true)?)
            }
            File::Text(text) => self.folder.write(name, text.as_bytes()),
        })
    }

    /// Writes the document and puts every file in place.
    pub fn finish(mut self, document: &Document, progress: &dyn Progress) -> Result<Written> {
        self.files(&document.files)?;
        let lacks_letters = AtomicBool::new(false);
        if let Some(book) = self.workbook.take() {
            progress.begin(Phase::Packing, 0);
            self.folder.write(workbook::NAME, &book.packed()?)?;
        }
        if self.wants_plots {
            let on_page = document
                .page
                .iter()
                .flat_map(|report| &report.plots)
                .flat_map(|(_, plots)| plots);
            let plots: Vec<&Plot> = on_page.chain(&document.plots).collect();
            let command = self.quoted_command.clone();
            let mut page = document
                .page
                .as_ref()
                .map(|report| Page::new(report, &command))
                .transpose()?;
            progress.begin(Phase::Drawing, plots.len() as u64);
            // A few at a time, since each picture takes megabytes.
            plots
                .chunks(16)
                .try_for_each(|some| self.plots(some, page.as_mut(), &lacks_letters, progress))?;
            if let Some(page) = page {
                self.page(page)?;
            }
        }
        let lacking = "This machine has no font for some letters, which are boxes in the PNG files; use the SVG files or the report.\n";
        let mut written = self.commit()?;
        if lacks_letters.into_inner() {
            written.summary += lacking;
        }
        Ok(written)
    }

    fn plots(
        &mut self,
        plots: &[&Plot],
        mut page: Option<&mut Page<'_>>,
        lacks_letters: &AtomicBool,
        progress: &dyn Progress,
    ) -> Result<()> {
        let draw = |plot: &&Plot| {
            let canvas = plot::draw(plot, WIDE);
            lacks_letters.fetch_or(!plot::can_paint(&canvas), Relaxed);
            let files = (
                plot::svg(&canvas, &plot.title)?,
                plot::png(&canvas)?,
                csv::bytes(&plot.points()?, self.style, true)?,
            );
            progress.advance(1);
            Ok(files)
        };
        let drawn: Vec<_> = plots.par_iter().map(draw).collect::<Result<_>>()?;
        let mut shown = Vec::new();
        for (&plot, (svg, png, csv)) in plots.iter().zip(drawn) {
            plot_files(&plot.name)
                .iter()
                .zip([svg.as_bytes(), &png, &csv])
                .try_for_each(|(name, bytes)| self.folder.write(name, bytes))?;
            shown.extend(
                page.as_mut()
                    .is_some_and(|page| page.takes(plot, &svg))
                    .then_some((plot, svg)),
            );
        }
        let both = |(plot, wide): (&Plot, String)| {
            Ok((
                plot.name.clone(),
                [wide, plot::svg(&plot::draw(plot, NARROW), &plot.title)?],
            ))
        };
        let drawings: Vec<_> = shown.into_par_iter().map(both).collect::<Result<_>>()?;
        if let Some(page) = page {
            page.drawings.extend(drawings);
        }
        Ok(())
    }

    fn page(&mut self, page: Page<'_>) -> Result<()> {
        // Commands that share a folder each keep their own page.
        let name = match self.folder.check("report.html") {
            Ok(()) => "report.html".to_owned(),
            Err(_) => format!("{}-report.html", self.folder.command),
        };
        self.folder.write(&name, page.finish()?.as_bytes())
    }

    fn commit(self) -> Result<Written> {
        let folder = self.folder.path.clone();
        let Committed { names, kept_edits } = self.folder.commit()?;
        let plots: Vec<&str> = names
            .iter()
            .filter_map(|name| name.strip_suffix(".svg"))
            .collect();
        let (pages, others): (Vec<_>, Vec<_>) = names
            .iter()
            .filter(|name| {
                !name
                    .rsplit_once('.')
                    .is_some_and(|(stem, _)| plots.contains(&stem))
            })
            .partition(|name| name.ends_with(".html"));
        let path = |name: &str| words::printable(&folder.join(name).display().to_string());
        let mut lines: Vec<String> = pages
            .iter()
            .map(|page| format!("{}  (open this in a browser)", path(page)))
            .collect();
        lines.extend(others.iter().take(MOST_NAMED).map(|name| path(name)));
        lines.extend((others.len() > MOST_NAMED).then(|| {
            format!(
                "and {}",
                words::plural(others.len() - MOST_NAMED, "more file")
            )
        }));
        lines.extend(match plots[..] {
            [] => None,
            [plot] => Some(format!(
                "{}  (also as .svg and .csv)",
                path(&format!("{plot}.png"))
            )),
            _ => Some(format!(
                "{}  ({} plots, each also as .svg and .csv)",
                path("*.png"),
                plots.len()
            )),
        });
        let lines: String = lines.iter().map(|line| format!("  {line}\n")).collect();
        Ok(Written {
            summary: format!("Wrote:\n{lines}"),
            kept_edits,
        })
    }
}
