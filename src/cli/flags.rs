//! Flags that several commands share.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::error::{Error, Result};
use crate::input::csv_style::CsvStyle;
use crate::render::folder::Folder;
use crate::render::output::Output;
use crate::render::workbook::{self, Workbook};
use crate::report::rates;
use crate::scenario::Scenario;
use crate::scenario::overrides::Overrides;
use crate::scenario::settings;
use crate::words;

#[derive(Args, Default)]
pub struct RuleFlags {
    /// A rules file to lay over the built-in rules; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Rules")]
    rules: Vec<PathBuf>,
    /// Change one rule, as in chart.committed=-2; may be repeated
    #[arg(long, value_name = "KEY=VALUE", help_heading = "Rules")]
    set: Vec<String>,
}

impl RuleFlags {
    pub fn overrides(&self) -> Overrides {
        Overrides {
            files: self.rules.clone(),
            settings: self.set.clone(),
        }
    }
}

#[derive(Args)]
pub struct OutFlags {
    /// The folder for the results
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub out: Option<PathBuf>,
    /// Write no pictures, plot tables or HTML
    #[arg(long, help_heading = "Output")]
    no_plots: bool,
    /// standard; excel, which adds a byte-order mark; or excel-eu, which also uses ; and decimal commas
    #[arg(long, value_name = "STYLE", value_parser = settings::choice::<CsvStyle>, help_heading = "Output")]
    pub csv_style: Option<CsvStyle>,
    /// Also write results.xlsx: a workbook with a sheet for each table
    #[arg(long, help_heading = "Output")]
    pub xlsx: bool,
}

impl OutFlags {
    /// Refuses a workbook for tables, each with its name, that have more rows than a sheet.
    pub fn allow_rows<'a>(&self, mut tables: impl Iterator<Item = (&'a str, usize)>) -> Result<()> {
        let Some((name, rows)) = tables.find(|&(_, rows)| self.xlsx && rows > workbook::MOST_ROWS)
        else {
            return Ok(());
        };
        let error = Error::past_limit(
            "rows for a sheet",
            rows as u128,
            workbook::MOST_ROWS as u128,
        );
        Err(error
            .about(words::quoted(name))
            .adding("Leave out --xlsx, or split the study"))
    }

    /// The output of a `command` that read `inputs`, among them perhaps the user's `scenario`.
    pub fn open(
        &self,
        command: &'static str,
        scenario: Option<&Scenario>,
        scenario_file: Option<&Path>,
        inputs: &[PathBuf],
    ) -> Result<Output> {
        let mut usual = Path::new("output").to_owned();
        usual.extend(scenario.map(|scenario| &scenario.stem));
        usual.extend((command != "run").then_some(command));
        let inputs: Vec<PathBuf> = inputs
            .iter()
            .cloned()
            .chain(scenario.iter().flat_map(|scenario| scenario.inputs()))
            .collect();
        let style = self
            .csv_style
            .or(scenario.and_then(|scenario| scenario.settings.csv_style))
            .unwrap_or(CsvStyle::Standard);
        let mut folder = Folder::open(self.out.as_ref().unwrap_or(&usual), command, &inputs)?;
        folder
            .mended
            .iter()
            .for_each(|line| drop(writeln!(std::io::stderr(), "{}", words::printable(line))));
        if let Some(file) = scenario_file {
            folder.set_scenario(file);
        }
        if self.out.is_none() {
            folder.check_same_scenario()?;
        }
        let workbook = self.xlsx.then(|| {
            folder
                .check(workbook::NAME)
                .and_then(|()| Workbook::new(&folder.staging, rates::in_column))
        });
        Ok(Output {
            workbook: workbook.transpose()?,
            folder,
            style,
            wants_plots: !self.no_plots,
        })
    }
}

#[derive(Args)]
pub struct JsonFlag {
    /// Print one JSON object in place of the text
    #[arg(long, help_heading = "Output")]
    pub json: bool,
}
