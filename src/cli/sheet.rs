//! `tutelage sheet`

use std::path::PathBuf;

use clap::Args;

use super::flags::{JsonFlag, RuleFlags};
use super::reply::Reply;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::render::handout::{Format, SIGNATURE};
use crate::render::output::Written;
use crate::render::single::SingleFile;
use crate::report::sheet;
use crate::scenario::settings;
use crate::words;

/// Write the rules in force as a handout to print: a page for each game
#[derive(Args)]
#[command(
    after_help = "Examples:\n  tutelage sheet --rules house-rules.toml\n  tutelage sheet --format markdown our-wiki.md"
)]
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
    pub fn run(self) -> Result<Reply> {
        let handout = sheet::handout(&self.rules.overrides().rules()?);
        let document = Document {
            json: serde_json::json!(handout),
            ..Document::default()
        };
        if self.json.json && self.file.is_none() && self.out.is_none() {
            return Ok(Reply::of(&document, true));
        }
        let extension = self
            .file
            .as_ref()
            .and_then(|file| file.extension())
            .unwrap_or_default();
        let named = Format::ALL.iter().copied().find(|own| {
            [own.extension(), own.word()]
                .iter()
                .any(|name| extension.eq_ignore_ascii_case(name))
        });
        if ["pdf", "xlsx", "docx", "ods", "odt", "png"]
            .iter()
            .any(|other| extension.eq_ignore_ascii_case(other))
        {
            return Err(Error::input(
                "a sheet is .html, .md or .csv; for a PDF, open the .html in a browser and print it",
            ));
        }
        let format = self.format.or(named).unwrap_or(Format::Html);
        let path = match self.file {
            Some(file) => self.out.unwrap_or_default().join(file),
            None => self
                .out
                .unwrap_or("output".into())
                .join("sheet")
                .with_extension(format.extension()),
        };
        let file = SingleFile {
            command: "sheet",
            noun: "a sheet",
            signature: SIGNATURE,
            text: &format.render(&handout)?,
        };
        let kept_edits = Vec::from_iter(file.write(&path)?);
        let shown = words::printable(&path.display().to_string());
        let next = if format == Format::Html {
            " Open it in a browser and print it: each game takes one page."
        } else {
            ""
        };
        let summary = format!("Wrote {shown}.{next}\n");
        Ok(Reply::with_files(
            &document,
            self.json.json,
            &Written {
                summary,
                kept_edits,
            },
        ))
    }
}
