//! `tutelage planner`

use std::fs;
use std::path::PathBuf;

use clap::Args;

use super::flags::RuleFlags;
use crate::analysis::planner::Planner;
use crate::error::{Error, Result};
use crate::render::{folder, html};
use crate::report::planner;
use crate::scenario::file;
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
    pub fn run(self) -> Result<String> {
        let (path, shown) = (&self.file, words::printable(&self.file.display().to_string()));
        let is_ours = || {
            path.is_file()
                && file::read(path).is_ok_and(|page| {
                    page.text.is_empty() || page.text.contains(planner::SIGNATURE)
                })
        };
        if path.exists() && !is_ours() {
            return Err(Error::input(format!(
                "{shown} is not a planner page, and would be replaced; name a new .html file (rules go after --rules)"
            )));
        }
        let page = html::app(&planner::page(&Planner::of(&self.rules.overrides().rules()?)?))?;
        let part = path.with_added_extension(format!("{}.part", std::process::id()));
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&part, page))
            .and_then(|()| fs::rename(&part, path));
        let _ = fs::remove_file(part);
        written.map_err(folder::cannot_write(path))?;
        Ok(format!(
            "Wrote {shown}. Open it in a browser, or send it to your players: it needs no other file.\n"
        ))
    }
}
