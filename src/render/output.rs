//! A command's results on their way into its folder.

use polars::prelude::DataFrame;
use rayon::prelude::*;

use super::folder::Folder;
use super::plot::{self, WIDE};
use super::{csv, html};
use crate::document::plot::Plot;
use crate::error::{Error, Result};
use crate::input::csv_style::CsvStyle;
use crate::report::Report;
use crate::scenario::Repeat;
use crate::words;

/// The terminal lists no more files than this by name.
const MOST_NAMED: usize = 12;

pub struct Output {
    pub folder: Folder,
    pub style: CsvStyle,
    pub wants_plots: bool,
}

/// The files of the plot with this name.
pub fn plot_files(name: &str) -> [String; 3] {
    ["svg", "png", "csv"].map(|extension| format!("{name}.{extension}"))
}

impl Output {
    pub fn frame(&mut self, name: &str, frame: &DataFrame) -> Result<()> {
        self.folder.write(name, &csv::bytes(frame, self.style, true)?)
    }

    /// Writes `run.toml`, with copies of its rosters.
    pub fn repeat(&mut self, repeat: &Repeat) -> Result<()> {
        for (path, name) in &repeat.rosters {
            let bytes = std::fs::read(path).map_err(|cause| {
                Error::input(format!("cannot read {}: {cause}", path.display()))
            })?;
            self.folder.write(name, &bytes)?;
        }
        self.folder.write("run.toml", repeat.text.as_bytes())
    }

    pub fn plots(&mut self, plots: &[&Plot]) -> Result<()> {
        let style = self.style;
        // A few at a time, since each picture takes megabytes.
        for some in plots.chunks(16).filter(|_| self.wants_plots) {
            let drawn = |plot: &&Plot| {
                Ok([
                    plot::svg(&plot::draw(plot, WIDE), &plot.title)?.into_bytes(),
                    plot::png(&plot::draw(plot, WIDE))?,
                    csv::bytes(&plot.points()?, style, true)?,
                ])
            };
            for (plot, files) in some
                .iter()
                .zip(some.par_iter().with_max_len(1).map(drawn).collect::<Result<Vec<_>>>()?)
            {
                plot_files(&plot.name)
                    .iter()
                    .zip(files)
                    .try_for_each(|(name, bytes)| self.folder.write(name, &bytes))?;
            }
        }
        Ok(())
    }

    /// Writes the report's plots and its page, which names the `command` that repeats it.
    pub fn report(&mut self, report: &mut Report, command: &str) -> Result<()> {
        if !self.wants_plots {
            return Ok(());
        }
        report.plots.iter_mut().for_each(|(_, plots)| plots.retain(|plot| !plot.is_empty()));
        self.plots(&report.plots.iter().flat_map(|(_, plots)| plots).collect::<Vec<_>>())?;
        // Commands that share a folder each keep their own page.
        let name = match self.folder.check("report.html") {
            Ok(()) => "report.html".to_owned(),
            Err(_) => format!("{}-report.html", self.folder.command),
        };
        self.folder.write(&name, html::report(report, command)?.as_bytes())
    }

    /// Puts the files in place, and says what they are.
    pub fn finish(self) -> Result<String> {
        let folder = self.folder.path.clone();
        let names = self.folder.commit()?;
        let plots: Vec<&str> = names.iter().filter_map(|name| name.strip_suffix(".svg")).collect();
        let (pages, others): (Vec<_>, Vec<_>) = names
            .iter()
            .filter(|name| !name.rsplit_once('.').is_some_and(|(stem, _)| plots.contains(&stem)))
            .partition(|name| name.ends_with(".html"));
        let path = |name: &str| words::printable(&folder.join(name).display().to_string());
        let mut lines: Vec<String> =
            pages.iter().map(|page| format!("{}  (open this in a browser)", path(page))).collect();
        lines.extend(others.iter().take(MOST_NAMED).map(|name| path(name)));
        lines.extend(
            (others.len() > MOST_NAMED)
                .then(|| format!("and {}", words::plural(others.len() - MOST_NAMED, "more file"))),
        );
        lines.extend(match plots[..] {
            [] => None,
            [plot] => Some(format!("{}  (also as .svg and .csv)", path(&format!("{plot}.png")))),
            _ => Some(format!(
                "{}  ({} plots, each also as .svg and .csv)",
                path("*.png"),
                plots.len()
            )),
        });
        Ok(format!(
            "Wrote:\n{}",
            lines.iter().map(|line| format!("  {line}\n")).collect::<String>()
        ))
    }
}
