//! `run.toml`: a scenario with everything resolved, so that it repeats a run wherever it is moved.

use super::WrittenTable;
use super::file::Bytes;
pub use super::roster::RosterCopy;
use super::roster::RosterReference;
use super::rosters::OpenedRoster;
use super::settings::Settings;
use super::{Scenario, file_name};
use crate::input::csv_style::CsvStyle;
use crate::input::tree::{self, FORMAT, Item, Node};

/// The text of `run.toml`, and each copy of a roster under its name.
pub struct Repeat {
    pub text: String,
    pub rosters: Vec<(String, Bytes)>,
}

/// Whether a file can be written under this name with these bytes.
pub type Fits<'a> = dyn Fn(&str, &[u8]) -> bool + 'a;

impl Scenario {
    /// `fits` says whether a roster's copy can have a name, where the repeat is to go.
    pub fn repeat(&self, settings: Settings, extent: RosterCopy, fits: &Fits<'_>) -> Repeat {
        let mut rosters = Vec::new();
        let mut lines = vec!["# Repeat this run with: tutelage run run.toml".to_owned()];
        lines.extend(self.top_lines(settings));
        for WrittenTable { kind, entries } in &self.tables {
            lines.push(format!("\n[[{kind}]]"));
            for entry in entries {
                let value = match self.rosters.at(&entry.key, &entry.node.place) {
                    Some(opened) => self.copy(opened, extent, fits, &mut rosters).to_toml(),
                    None if self.rosters.is_empty_at(&entry.node.place) => "[]".to_owned(),
                    None => with_a_line_for_each_row(&entry.node),
                };
                lines.push(format!("{} = {value}", tree::key(&entry.key)));
            }
        }
        lines.push(format!(
            "\n[rules]\n{}",
            self.rules.lines(self.rules.keys())
        ));
        Repeat {
            text: lines.join("\n"),
            rosters,
        }
    }

    fn top_lines(&self, settings: Settings) -> Vec<String> {
        // TOML's integers end at 2^63.
        let seed = match i64::try_from(settings.seed()) {
            Ok(seed) => seed.to_string(),
            Err(_) => tree::string(&settings.seed().to_string()),
        };
        let mut lines = vec![
            format!("format = {FORMAT}"),
            format!("version = {}", tree::string(env!("CARGO_PKG_VERSION"))),
            format!("title = {}", tree::string(&self.title)),
            format!("seed = {seed}"),
        ];
        if let Some(trials) = settings.trials {
            lines.push(format!("trials = {trials}"));
        }
        if let Some(precision) = settings.precision {
            lines.push(format!("precision = {precision:?}"));
        }
        if settings.exact == Some(true) {
            lines.push("exact = true".to_owned());
        }
        if let Some(style) = settings
            .csv_style
            .filter(|&style| style != CsvStyle::Standard)
        {
            lines.push(format!("csv_style = \"{style}\""));
        }
        lines
    }

    /// Adds a copy of a roster to the `copies`, unless the same is there, and returns how to name it.
    fn copy(
        &self,
        opened: &OpenedRoster,
        extent: RosterCopy,
        fits: &Fits<'_>,
        copies: &mut Vec<(String, Bytes)>,
    ) -> RosterReference {
        let copied = opened.roster.copy(extent);
        let file = match copies.iter().find(|(_, bytes)| **bytes == copied.csv) {
            Some((name, _)) => name.clone(),
            None => {
                let name = self.name_for_copy(opened, copies, |name| fits(name, &copied.csv));
                copies.push((name.clone(), copied.csv.into()));
                name
            }
        };
        let plain = RosterReference {
            file,
            sheet: None,
            columns: Vec::new(),
            ..opened.reference.clone()
        };
        plain.with_mappings(&copied.mappings)
    }

    /// A copy keeps its roster's name, unless a result or another copy could have that, or it does not fit.
    fn name_for_copy(
        &self,
        opened: &OpenedRoster,
        copies: &[(String, Bytes)],
        fits: impl Fn(&str) -> bool,
    ) -> String {
        let mut results = vec!["targets".to_owned()];
        results.extend(
            self.setup_grids()
                .map(|grid| file_name::safe(&grid.name).to_lowercase()),
        );
        let is_free = |stem: &String| {
            let file = format!("{stem}.csv");
            let stem = stem.to_lowercase();
            let is_result =
                |result: &String| stem == *result || stem.starts_with(&format!("{result}-"));
            let is_copy = |(name, _): &(String, Bytes)| name.to_lowercase() == file.to_lowercase();
            !results.iter().any(is_result) && !copies.iter().any(is_copy) && fits(&file)
        };
        let stem = file_name::safe(
            &opened
                .path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        let numbered = (1..).map(|number| format!("roster{number}-{stem}"));
        let mut stems = std::iter::once(stem.clone()).chain(numbered);
        format!("{}.csv", stems.find(is_free).unwrap_or_default())
    }
}

fn with_a_line_for_each_row(node: &Node) -> String {
    let is_row = |item: &Node| matches!(item.item, Item::Table(_));
    match &node.item {
        Item::List(rows) if rows.iter().any(is_row) => {
            let lines: String = rows.iter().map(|row| format!("  {row},\n")).collect();
            format!("[\n{lines}]")
        }
        _ => node.to_string(),
    }
}
