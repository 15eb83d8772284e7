//! `planner`: one web page on which players find their best sessions.

use std::path::Path;

use super::{Answer, Files};
use crate::analysis::planner::PlannerTables;
use crate::document::Document;
use crate::engine::progress::Progress;
use crate::error::Result;
use crate::render::html;
use crate::render::single::SingleFile;
use crate::report::planner;
use crate::scenario::overrides::Overrides;

pub struct PlannerRequest {
    pub rules: Overrides,
}

pub fn answer(
    request: &PlannerRequest,
    files: &Files,
    destination: &Path,
    progress: &dyn Progress,
) -> Result<Answer> {
    let rules = files.rules(&request.rules)?;
    let planner = PlannerTables::of(&rules, progress)?;
    let file = SingleFile {
        command: "planner",
        noun: "a planner page",
        signature: planner::SIGNATURE,
        text: &html::interactive_page(&planner::page(&planner))?,
        advice: " Open it in a browser, or send it to your players: it needs no other file.",
    };
    let written = file.write(destination)?;
    Ok(Answer::with_files(Document::default(), written))
}
