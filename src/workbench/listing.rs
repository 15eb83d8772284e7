//! The scenarios, rules files and rosters that could be opened.

use serde::Serialize;
use serde_json::{Value, json};

use super::draft::files::DraftFiles;
use super::outline::Outline;
use super::work::FileRole;
use super::work_folder::WorkFolder;
use crate::rules::Rules;
use crate::scenario::built_in::{self, ShippedFile};
use crate::words::{self, Audience};

/// A larger file is not offered, since each is read to find out what it is.
const MOST_LISTED_BYTES: usize = 1 << 20;
const LONGEST_TITLE: usize = 60;
const LONGEST_MISTAKE: usize = 80;

/// A line in one of the page's lists of files.
#[derive(Serialize)]
struct Listed {
    name: String,
    label: String,
    #[serde(skip)]
    role: FileRole,
}

impl Listed {
    /// None for some other program's file. One with a mistake is listed with it, so that it can be mended.
    fn of(name: &str, text: &str) -> Option<Self> {
        let outline = Outline::of(text);
        let has_study = match &outline {
            Ok(outline) => !outline.tables.is_empty(),
            Err(_) => text.contains("[["),
        };
        let has_rule = || {
            let rules = Rules::default().keys();
            let mut sections = rules.iter().filter_map(|key| key.split('.').next());
            let text = text.to_lowercase();
            sections.any(|section| {
                text.contains(&format!("[{section}")) || text.contains(&format!("{section}."))
            })
        };
        let (role, mistake) = match Rules::from_toml(text) {
            Ok(_) => (FileRole::Rules, None),
            Err(error) if !has_study && has_rule() => (FileRole::Rules, Some(error)),
            Err(_) if !has_study && outline.is_ok() => return None,
            Err(_) => (FileRole::Scenario, outline.as_ref().err().cloned()),
        };
        let title = outline
            .as_ref()
            .ok()
            .and_then(|outline| outline.top_value("title"));
        let label = match (mistake, title) {
            (Some(error), _) => {
                format!(
                    "{name}, with a mistake: {}",
                    words::shortened(error.message_for(Audience::Forms), LONGEST_MISTAKE)
                )
            }
            (None, Some(title)) => format!("{} ({name})", words::shortened(title, LONGEST_TITLE)),
            (None, None) => name.to_owned(),
        };
        let name = name.to_owned();
        Some(Self { name, label, role })
    }

    fn shipped(file: &ShippedFile) -> Option<Self> {
        Self::of(file.name, file.text)
    }
}

/// For each role, its files under where they are. `rosters` has the folder's spreadsheets.
pub fn choices(folder: &WorkFolder, files: &DraftFiles) -> Value {
    let mut unsaved = Vec::new();
    for file in &files.set_aside {
        // Whatever it has become, it must be reachable.
        unsaved.push(Listed::of(&file.name, &file.text).unwrap_or(Listed {
            name: file.name.clone(),
            label: file.name.clone(),
            role: FileRole::Scenario,
        }));
    }
    let mut in_folder = Vec::new();
    for name in folder.toml_files() {
        if unsaved.iter().all(|listed| listed.name != name)
            && let Ok(text) = folder.text(&name)
            && text.len() < MOST_LISTED_BYTES
        {
            in_folder.extend(Listed::of(&name, &text));
        }
    }
    let shipped = built_in::SCENARIOS.iter().chain(built_in::RULES);
    let shipped: Vec<Listed> = shipped.filter_map(Listed::shipped).collect();
    let lists = |role: FileRole| {
        let of_role = |all: &[Listed]| {
            json!(Vec::from_iter(
                all.iter().filter(|listed| listed.role == role)
            ))
        };
        json!({ "unsaved": of_role(&unsaved), "file": of_role(&in_folder), "shipped": of_role(&shipped) })
    };
    json!({
        "scenario": lists(FileRole::Scenario),
        "rules": lists(FileRole::Rules),
        "rosters": folder.roster_files(),
    })
}
