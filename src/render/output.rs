//! A command's results on their way into its folder.

use std::io::Write;
use std::sync::Arc;

use polars::prelude::DataFrame;
use rayon::prelude::*;

use super::csv;
use super::folder::{Folder, cannot_write};
use super::html::ReportPage;
use super::plot::{self, NARROW, WIDE};
use super::workbook::{self, Workbook, WorkbookSheet};
use super::written::{self, Written};
use crate::document::plot::Plot;
use crate::document::{Document, FileContents, NamedFile};
use crate::engine::progress::{Phase, Progress};
use crate::error::Result;
use crate::frames::sink::{Delivery, Sink};
use crate::input::csv_style::CsvStyle;

/// Each picture takes megabytes while it is drawn.
const PLOTS_AT_ONCE: usize = 16;
pub const NO_FONT: &str = "This machine has no font for some letters, which are boxes in the PNG files; \
                       use the SVG files or the report.\n";

pub struct Output {
    pub folder: Folder,
    pub style: CsvStyle,
    pub wants_plots: bool,
    pub workbook: Option<Workbook>,
    /// The command that the report says repeats it.
    pub quoted_command: String,
}

/// A table that takes its rows a batch at a time: its CSV file, and perhaps its sheet of the workbook.
struct TableSink {
    style: CsvStyle,
    file: std::fs::File,
    /// Where it will be, for an error to name.
    path: std::path::PathBuf,
    sheet: Option<Arc<WorkbookSheet>>,
}

impl Sink for TableSink {
    fn prepare(&self, rows: &DataFrame, is_first: bool) -> Result<Delivery<'_>> {
        let bytes = if is_first {
            csv::with_header(rows, self.style)?
        } else {
            csv::rows_only(rows, self.style)?
        };
        let for_sheet = self.sheet.as_ref().map(|sheet| (sheet, rows.clone()));
        Ok(Box::new(move || {
            (&self.file)
                .write_all(&bytes)
                .map_err(cannot_write(&self.path))?;
            if let Some((sheet, rows)) = for_sheet {
                sheet.add(&rows)?;
            }
            Ok(())
        }))
    }
}

/// What goes into a plot's three files.
struct DrawnPlot<'a> {
    plot: &'a Plot,
    svg: String,
    png: Vec<u8>,
    points: Vec<u8>,
    /// No font has some of its letters.
    lacks_letters: bool,
}

impl<'a> DrawnPlot<'a> {
    fn new(plot: &'a Plot, style: CsvStyle, progress: &dyn Progress) -> Result<Self> {
        let canvas = plot::draw(plot, WIDE);
        progress.advance(0);
        Ok(Self {
            plot,
            svg: plot::svg(&canvas, &plot.title)?,
            png: plot::png(&canvas, progress)?,
            points: csv::with_header(&plot.points()?, style)?,
            lacks_letters: !plot::can_paint(&canvas, progress),
        })
    }
}

/// The files of the plot with this name.
fn plot_files(name: &str) -> [String; 3] {
    ["svg", "png", "csv"].map(|extension| format!("{name}.{extension}"))
}

impl Output {
    /// A file for a study's rows.
    pub fn rows(&mut self, name: &str) -> Result<impl Sink + use<>> {
        let sheet = match &mut self.workbook {
            Some(workbook) => Some(workbook.add_study_sheet(name)?),
            None => None,
        };
        Ok(TableSink {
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

    pub fn files(&mut self, files: &[NamedFile]) -> Result<()> {
        for NamedFile { name, contents } in files {
            match contents {
                FileContents::Table(table) => {
                    if let Some(workbook) = &mut self.workbook {
                        workbook.add_table_sheet(name)?.add(table)?;
                    }
                    self.folder
                        .write(name, &csv::with_header(table, self.style)?)?;
                }
                FileContents::Text(text) => self.folder.write(name, text.as_bytes())?,
            }
        }
        Ok(())
    }

    /// Writes the document and puts every file in place.
    pub fn finish(mut self, document: &Document, progress: &dyn Progress) -> Result<Written> {
        self.files(&document.files)?;
        if let Some(workbook) = self.workbook.take() {
            progress.begin(Phase::Packing, 0);
            workbook.save_to(self.folder.create(workbook::FILE_NAME)?, progress)?;
        }
        let mut lacks_letters = false;
        if self.wants_plots {
            lacks_letters = self.write_plots_and_page(document, progress)?;
        }

        // The last chance to stop, before the earlier results are replaced.
        progress.advance(0);
        let path = self.folder.path.clone();
        let committed = self.folder.commit()?;
        let mut summary = written::summary(&path, &committed.names);
        if lacks_letters {
            summary += NO_FONT;
        }
        Ok(Written {
            summary,
            kept_edits: committed.kept_edits,
        })
    }

    /// Returns whether any picture lacks letters.
    fn write_plots_and_page(
        &mut self,
        document: &Document,
        progress: &dyn Progress,
    ) -> Result<bool> {
        let command = self.quoted_command.clone();
        let mut page = None;
        let mut plots: Vec<&Plot> = Vec::new();
        if let Some(report) = &document.page {
            page = Some(ReportPage::new(report, &command)?);
            plots.extend(
                report
                    .plot_sections
                    .iter()
                    .flat_map(|section| &section.plots),
            );
        }
        plots.extend(&document.plots);

        progress.begin(Phase::Drawing, plots.len() as u64);
        let mut lacks_letters = false;
        for batch in plots.chunks(PLOTS_AT_ONCE) {
            let drawn = batch.par_iter().map(|plot| {
                // After a stop, rayon still hands out the other plots, and none should be begun.
                progress.advance(0);
                let drawn = DrawnPlot::new(plot, self.style, progress);
                progress.advance(1);
                drawn
            });
            let drawn: Vec<DrawnPlot<'_>> = drawn.collect::<Result<_>>()?;
            for one in &drawn {
                let [svg, png, points] = plot_files(&one.plot.name);
                self.folder.write(&svg, one.svg.as_bytes())?;
                self.folder.write(&png, &one.png)?;
                self.folder.write(&points, &one.points)?;
                lacks_letters |= one.lacks_letters;
            }
            if let Some(page) = &mut page {
                add_drawings(page, drawn, progress)?;
            }
        }
        if let Some(page) = page {
            self.write_page(page)?;
        }
        Ok(lacks_letters)
    }

    fn write_page(&mut self, page: ReportPage<'_>) -> Result<()> {
        // Commands that share a folder each keep their own page.
        let name = match self.folder.check("report.html") {
            Ok(()) => "report.html".to_owned(),
            Err(_) => format!("{}-report.html", self.folder.command),
        };
        self.folder.write(&name, page.finish()?.as_bytes())
    }
}

/// Hands the `page` those plots that it has room for, each also laid out for a narrow screen.
fn add_drawings(
    page: &mut ReportPage<'_>,
    mut drawn: Vec<DrawnPlot<'_>>,
    progress: &dyn Progress,
) -> Result<()> {
    drawn.retain(|one| page.try_reserve(one.plot, &one.svg));
    let narrow = drawn.par_iter().map(|one| {
        progress.advance(0);
        plot::svg(&plot::draw(one.plot, NARROW), &one.plot.title)
    });
    let narrow: Vec<String> = narrow.collect::<Result<_>>()?;
    for (one, narrow) in drawn.into_iter().zip(narrow) {
        page.add_drawings(one.plot, one.svg, narrow);
    }
    Ok(())
}
