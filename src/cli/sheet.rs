//! `tutelage sheet`

use std::path::PathBuf;

use clap::Args;

use super::flags::{JsonFlag, RuleFlags};
use super::print::Printout;
use crate::commands::Files;
use crate::commands::sheet::{self, SheetRequest};
use crate::error::Result;
use crate::render::handout::Format;
use crate::scenario::settings;

/// Write the rules in force as a handout to print: a page for each game
#[derive(Args)]
#[command(after_help = "\
Examples:
  tutelage sheet --rules house-rules.toml
  tutelage sheet --format markdown our-wiki.md")]
pub struct SheetArgs {
    /// The file to write [default: output/sheet.html, .md or .csv]
    file: Option<PathBuf>,
    /// html, markdown or csv [default: by the file's name, or html]
    #[arg(long, value_parser = settings::choice::<Format>)]
    format: Option<Format>,
    /// The folder for the file
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    json: JsonFlag,
}

impl SheetArgs {
    /// None if only the JSON is wanted.
    fn destination(&self) -> Option<PathBuf> {
        let extension = self.format.unwrap_or(Format::Html).extension();
        let usual_name = format!("sheet.{extension}");
        match (&self.out, &self.file) {
            (Some(folder), Some(file)) => Some(folder.join(file)),
            (Some(folder), None) => Some(folder.join(usual_name)),
            (None, Some(file)) => Some(file.clone()),
            (None, None) if self.json.json => None,
            (None, None) => Some(PathBuf::from("output").join(usual_name)),
        }
    }

    pub fn run(self) -> Result<Printout> {
        let request = SheetRequest {
            rules: self.rules.overrides(),
            format: self.format,
        };
        let answer = sheet::answer(&request, &Files::on_disk(), self.destination().as_deref())?;
        Ok(self.json.printout(&answer))
    }
}
