//! `run.toml`: a scenario with everything resolved, so that it repeats a run wherever it is moved.

use std::fmt::Write;
use std::sync::Arc;

use super::file::{self, Bytes};
use super::roster::{EXTENSIONS, RosterReference};
use super::rosters::Opened;
use super::settings::Settings;
use super::{Scenario, file_name};
use crate::input::csv_style::CsvStyle;
use crate::input::tree::{self, FORMAT, Item};

/// The text of `run.toml`, and each copy of a roster under its name.
pub struct Repeat {
    pub text: String,
    pub rosters: Vec<(String, Bytes)>,
}

/// How much of a workbook is copied.
#[derive(Clone, Copy, PartialEq)]
pub enum RosterCopy {
    WithNotes,
    /// Only the sheet that was read, as CSV: the others may hold a GM's secrets.
    KeysOnly,
}

impl Scenario {
    pub fn repeat(&self, settings: Settings, copies: RosterCopy) -> Repeat {
        // TOML's integers end at 2^63.
        let seed = i64::try_from(settings.seed()).map_or_else(
            |_| tree::string(&settings.seed().to_string()),
            |seed| seed.to_string(),
        );
        let top = [
            ("format", Some(FORMAT.to_string())),
            ("version", Some(tree::string(env!("CARGO_PKG_VERSION")))),
            ("title", Some(tree::string(&self.title))),
            ("seed", Some(seed)),
            ("trials", settings.trials.map(|trials| trials.to_string())),
            (
                "precision",
                settings.precision.map(|precision| format!("{precision:?}")),
            ),
            (
                "exact",
                settings
                    .exact
                    .filter(|&exact| exact)
                    .map(|exact| exact.to_string()),
            ),
            (
                "csv_style",
                settings
                    .csv_style
                    .filter(|&style| style != CsvStyle::Standard)
                    .map(|style| format!("\"{style}\"")),
            ),
        ];
        let mut text = String::from("# Repeat this run with: tutelage run run.toml\n");
        text.extend(
            top.into_iter()
                .filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))),
        );

        let mut rosters = Vec::new();
        for (table, entries) in &self.tables {
            let _ = write!(text, "\n[[{table}]]\n");
            for entry in entries {
                let value = match (self.rosters.of(entry), &entry.node.item) {
                    (Some(opened), _) => self.copy(opened, copies, &mut rosters).written(&[]),
                    (_, Item::List(rows))
                        if rows.iter().any(|row| matches!(row.item, Item::Table(_))) =>
                    {
                        format!(
                            "[\n{}]",
                            rows.iter()
                                .map(|row| format!("  {row},\n"))
                                .collect::<String>()
                        )
                    }
                    _ => entry.node.to_string(),
                };
                let _ = writeln!(text, "{} = {value}", tree::key(&entry.key));
            }
        }
        let _ = write!(text, "\n[rules]\n{}", self.rules.lines(self.rules.keys()));
        Repeat { text, rosters }
    }

    /// The roster, as the repeat names it.
    fn copy(
        &self,
        opened: &Opened,
        copies: RosterCopy,
        rosters: &mut Vec<(String, Bytes)>,
    ) -> RosterReference {
        let sheet = (copies == RosterCopy::KeysOnly)
            .then(|| opened.roster.as_csv())
            .flatten();
        let named = RosterReference {
            sheet: opened.named.sheet.clone().filter(|_| sheet.is_none()),
            ..opened.named.clone()
        };
        let bytes = sheet.map_or_else(
            || Arc::clone(&opened.bytes),
            |text| text.into_bytes().into(),
        );
        if let Some((name, _)) = rosters
            .iter()
            .find(|(_, copied)| Arc::ptr_eq(copied, &bytes))
        {
            return RosterReference {
                file: name.clone(),
                ..named
            };
        }
        let own = opened
            .path
            .extension()
            .filter(|_| file::is_workbook(&bytes))
            .map(|own| own.to_string_lossy().to_lowercase());
        let extension = own.filter(|own| EXTENSIONS.contains(&own.as_str()));
        let extension = extension
            .as_deref()
            .unwrap_or(if file::is_workbook(&bytes) {
                "xlsx"
            } else {
                "csv"
            });
        let stem = file_name::safe(
            &opened
                .path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        // It keeps its own name, unless a result or another roster could have that.
        let free = |stem: &String| {
            let stem = stem.to_lowercase();
            let studies = self
                .setup_grids()
                .map(|setup_grid| file_name::safe(&setup_grid.name).to_lowercase());
            let is_result = match extension {
                "csv" => studies
                    .chain(["targets".to_owned()])
                    .any(|own| stem == own || stem.starts_with(&format!("{own}-"))),
                _ => stem == "results",
            };
            !is_result
                && !rosters
                    .iter()
                    .any(|(name, _)| name.to_lowercase() == format!("{stem}.{extension}"))
        };
        let numbered = (1..).map(|number| format!("roster{number}-{stem}"));
        let file = format!(
            "{}.{extension}",
            std::iter::once(stem.clone())
                .chain(numbered)
                .find(free)
                .unwrap_or_default()
        );
        rosters.push((file.clone(), bytes));
        RosterReference { file, ..named }
    }
}
