//! `tutelage planner`

use std::path::PathBuf;

use clap::Args;

use super::flags::RuleFlags;
use super::reply::Reply;
use crate::analysis::planner::Planner;
use crate::document::Document;
use crate::error::Result;
use crate::render::html;
use crate::render::output::Written;
use crate::render::single::SingleFile;
use crate::report::planner;
use crate::words;

/// Write the planner as one web page, for players who install nothing
#[derive(Args)]
#[command(after_help = "Example:\n  tutelage planner our-table.html --rules house-rules.toml")]
pub struct PlannerArgs {
    /// The page to write
    #[arg(default_value = "output/planner.html")]
    file: PathBuf,
    #[command(flatten)]
    rules: RuleFlags,
}

impl PlannerArgs {
    pub fn run(self) -> Result<Reply> {
        let page = html::app(&planner::page(&Planner::of(
            &self.rules.overrides().rules()?,
        )?))?;
        let file = SingleFile {
            command: "planner",
            noun: "a planner page",
            signature: planner::SIGNATURE,
            text: &page,
        };
        let kept_edits = Vec::from_iter(file.write(&self.file)?);
        let shown = words::printable(&self.file.display().to_string());
        let summary = format!(
            "Wrote {shown}. Open it in a browser, or send it to your players: it needs no other file.\n"
        );
        Ok(Reply::with_files(
            &Document::default(),
            false,
            &Written {
                summary,
                kept_edits,
            },
        ))
    }
}
