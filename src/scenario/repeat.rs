//! `run.toml`: a scenario with everything resolved, so that it repeats a run wherever it is moved.

use std::fmt::Write;
use std::path::PathBuf;

use super::group::roster_path;
use super::settings::Settings;
use super::{Scenario, file_name};
use crate::input::csv_style::CsvStyle;
use crate::input::tree::{self, FORMAT, Item};

/// The text of `run.toml`, and each roster with the name of its copy.
pub struct Repeat {
    pub text: String,
    pub rosters: Vec<(PathBuf, String)>,
}

impl Scenario {
    pub fn repeat(&self, settings: Settings) -> Repeat {
        // TOML's integers end at 2^63.
        let seed = i64::try_from(settings.seed())
            .map_or_else(|_| tree::string(&settings.seed().to_string()), |seed| seed.to_string());
        let top = [
            ("format", Some(FORMAT.to_string())),
            ("version", Some(tree::string(env!("CARGO_PKG_VERSION")))),
            ("title", Some(tree::string(&self.title))),
            ("seed", Some(seed)),
            ("trials", settings.trials.map(|trials| trials.to_string())),
            ("precision", settings.precision.map(|precision| format!("{precision:?}"))),
            ("exact", settings.exact.filter(|&exact| exact).map(|exact| exact.to_string())),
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
            top.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))),
        );

        let mut rosters = Vec::new();
        for (table, entries) in &self.tables {
            let _ = write!(text, "\n[[{table}]]\n");
            for entry in entries {
                let value = match (roster_path(entry), &entry.node.item) {
                    (Some(path), _) => {
                        tree::string(&self.copy_name(self.folder.join(path), &mut rosters))
                    }
                    (_, Item::List(rows))
                        if rows.iter().any(|row| matches!(row.item, Item::Table(_))) =>
                    {
                        format!(
                            "[\n{}]",
                            rows.iter().map(|row| format!("  {row},\n")).collect::<String>()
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

    /// The roster's own file name, numbered if a study's files or another roster could have it.
    fn copy_name(&self, path: PathBuf, rosters: &mut Vec<(PathBuf, String)>) -> String {
        if let Some((_, name)) = rosters.iter().find(|(copied, _)| *copied == path) {
            return name.clone();
        }
        let stem = file_name::safe(&path.file_stem().unwrap_or_default().to_string_lossy());
        let free = |stem: &String| {
            let stem = stem.to_lowercase();
            let studies =
                self.crossings().map(|crossing| file_name::safe(&crossing.name).to_lowercase());
            !studies
                .chain(["targets".to_owned()])
                .any(|own| stem == own || stem.starts_with(&format!("{own}-")))
                && !rosters.iter().any(|(_, name)| name.to_lowercase() == format!("{stem}.csv"))
        };
        let numbered = (1..).map(|number| format!("roster{number}-{stem}"));
        let name = format!(
            "{}.csv",
            std::iter::once(stem.clone()).chain(numbered).find(free).unwrap_or_default()
        );
        rosters.push((path, name.clone()));
        name
    }
}
