//! A scenario file's top level.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::campaign;
use super::file::FileCache;
use super::overrides::{Overrides, RuleFiles};
use super::roster::{SeenHeader, SeenHeaders};
use super::rosters::Rosters;
use super::scope::Subjects;
use super::settings::{self, Settings, TOP_KEYS};
use super::target::Target;
use super::{Scenario, WrittenTable, file_name};
use crate::error::{Error, Result, Source};
use crate::input::choice::Choice;
use crate::input::tree::{Entry, Item, Node};
use crate::input::{name, typed};
use crate::learning::setup::StudyKind;
use crate::rules::Rules;
use crate::words;

const MOST_STUDIES: usize = 200;
const MOST_TARGETS: usize = 200;

/// The names of the tables that a scenario may have any number of.
pub fn tables() -> Vec<&'static str> {
    study_tables().chain(["target"]).collect()
}

fn study_tables() -> impl Iterator<Item = &'static str> {
    StudyKind::WORDS.iter().copied().chain([campaign::TABLE])
}

/// A scenario's text, and where it came from.
pub struct ScenarioSource {
    source: Arc<Source>,
    stem: String,
    /// The files that it names are found from here, and through this cache.
    folder: PathBuf,
    file_cache: Arc<FileCache>,
    seen_headers: SeenHeaders,
}

impl ScenarioSource {
    pub fn file(path: &Path) -> Result<Self> {
        let file_cache = FileCache::default();
        Ok(Self::text(path, file_cache.text(path)?, file_cache))
    }

    /// A scenario that is, or would be, at this `path`.
    pub fn text(path: &Path, source: Arc<Source>, file_cache: FileCache) -> Self {
        let stem = file_name::safe(&path.file_stem().unwrap_or_default().to_string_lossy());
        Self {
            source,
            stem,
            folder: path.parent().unwrap_or(Path::new("")).to_owned(),
            file_cache: file_cache.into(),
            seen_headers: SeenHeaders::default(),
        }
    }

    pub fn built_in(stem: &str, text: &str) -> Self {
        Self {
            source: Source::new(format!("the built-in {stem}"), text),
            stem: stem.to_owned(),
            folder: PathBuf::new(),
            file_cache: Arc::default(),
            seen_headers: SeenHeaders::default(),
        }
    }

    fn with_entries<T>(&self, read: impl FnOnce(&[Entry]) -> Result<T>) -> Result<T> {
        Node::read(&self.source, |node| {
            read(&node.flattened(&[&tables()[..], &["rules"]].concat())?)
        })
    }

    /// Whether the text has a study, as a scenario does and a rules file does not.
    pub fn has_study(&self) -> Result<bool> {
        let is_study = |entry: &Entry| {
            entry.key == campaign::TABLE || StudyKind::from_word(&entry.key).is_some()
        };
        self.with_entries(|entries| Ok(entries.iter().any(is_study)))
    }

    /// The scenario under its own rules, with the command line's on top.
    pub fn load(&self, overrides: &Overrides) -> Result<Scenario> {
        self.with_entries(|entries| {
            let (rules, set) = self.layered(entries, overrides)?;
            let scenario = self.read(entries, rules)?;
            scenario
                .refuse_swept(&set, "set by --set")
                .map(|()| scenario)
        })
    }

    /// Of the rosters that loading it has come to, even if it then failed.
    pub fn seen_headers(&self) -> Vec<SeenHeader> {
        self.seen_headers.all()
    }

    /// The rules that it would be loaded under, even if its studies are at fault.
    pub fn rules(&self, overrides: &Overrides) -> Result<Rules> {
        self.with_entries(|entries| Ok(self.layered(entries, overrides)?.0))
    }

    /// The rules, and the keys that `--set` names.
    fn layered(&self, entries: &[Entry], overrides: &Overrides) -> Result<(Rules, Vec<String>)> {
        let mut layers = RuleFiles::on(Arc::clone(&self.file_cache));
        entries
            .iter()
            .filter(|entry| entry.key == "format")
            .try_for_each(Entry::check_format)?;
        if let Some(Entry { node, .. }) = entries.iter().find(|entry| entry.key == "rules") {
            match &node.item {
                Item::Table(_) => layers.rules.add(node)?,
                _ if node.text()? == "default" => {}
                _ => node.parse(|path| layers.add_file(&self.folder.join(path)))?,
            }
        }
        let set = layers.add_overrides(overrides)?;
        Ok((layers.rules.finish()?, set))
    }

    /// The scenario under these rules, in place of its own.
    pub fn load_under(&self, rules: Rules) -> Result<Scenario> {
        self.with_entries(|entries| self.read(entries, rules))
    }

    fn read(&self, entries: &[Entry], rules: Rules) -> Result<Scenario> {
        let mut scenario = Scenario {
            title: self.stem.clone(),
            stem: self.stem.clone(),
            settings: Settings::default(),
            rules,
            studies: Vec::new(),
            plots: Vec::new(),
            campaigns: Vec::new(),
            targets: Vec::new(),
            tables: Vec::new(),
            rosters: Rosters {
                folder: self.folder.clone(),
                file_cache: Arc::clone(&self.file_cache),
                seen_headers: self.seen_headers.clone(),
                opened: Vec::new(),
                empty: Vec::new(),
                predates_fees: predates_fees(entries),
            },
        };
        let mut studies = Vec::new();
        let mut campaigns: &[Node] = &[];
        let mut targets: &[Node] = &[];
        for entry in entries {
            let settings = &mut scenario.settings;
            match (entry.key.as_str(), StudyKind::from_word(&entry.key)) {
                (_, Some(kind)) => {
                    studies.extend(entry.node.items().iter().map(|node| (kind, node)))
                }
                (campaign::TABLE, _) => campaigns = entry.node.items(),
                ("target", _) => targets = entry.node.items(),
                ("format", _) => entry.check_format()?,
                ("title", _) => scenario.title = words::shortened(entry.node.text()?, 300),
                ("trials", _) => settings.trials = Some(entry.parse(settings::trials)?),
                ("seed", _) => settings.seed = Some(entry.parse(typed::seed)?),
                ("precision", _) => settings.precision = Some(entry.parse(typed::chance)?),
                ("exact", _) => settings.exact = Some(entry.parse(typed::yes_no)?),
                ("csv_style", _) => settings.csv_style = Some(entry.parse(settings::choice)?),
                ("version" | "rules", _) => {}
                _ => return Err(misplaced(entry, &scenario.rules)),
            }
        }
        if studies.is_empty() && campaigns.is_empty() {
            let name = &self.source.name;
            let tables = words::list(study_tables().map(|table| format!("[[{table}]]")), "or");
            let error = Error::input(format!("{name} has no study; add "));
            return Err(error.ending(&format!("a {tables} table"), "one under Scenario"));
        }
        studies.sort_by_key(|(_, node)| node.place.span.start);
        let mut tables = studies.iter().map(|&(_, node)| node).chain(campaigns);
        if let Some(node) = tables.nth(MOST_STUDIES) {
            let count = studies.len() + campaigns.len();
            let error = Error::past_limit("studies", count as u128, MOST_STUDIES as u128);
            return Err(error.at(&node.place));
        }
        if let Some(node) = targets.get(MOST_TARGETS) {
            return Err(
                Error::past_limit("targets", targets.len() as u128, MOST_TARGETS as u128)
                    .at(&node.place),
            );
        }
        scenario.read_tables(&studies, campaigns)?;
        for node in targets {
            let entries = node.flattened(&["where", "minus", "against"])?;
            let subjects = Subjects {
                studies: &scenario.studies,
                campaigns: &scenario.campaigns,
                rules: &scenario.rules,
            };
            let target = Target::read(&node.place, &entries, scenario.targets.len(), subjects)?;
            scenario.targets.push(target);
            scenario.tables.push(WrittenTable {
                kind: "target".to_owned(),
                entries,
            });
        }
        words::number_namesakes(scenario.targets.iter_mut().map(|target| &mut target.name));
        Ok(scenario)
    }
}

/// Whether this is a `run.toml` from before the key `fee`, whose rosters' `Fee` columns were notes.
/// Such a file has a `version` and lists every rule, but not `chart.per_failure`, which came with fees.
fn predates_fees(entries: &[Entry]) -> bool {
    let has = |entries: &[Entry], key: &str| entries.iter().any(|entry| entry.key == key);
    let rules = entries.iter().find(|entry| entry.key == "rules");
    let Some(Ok(rules)) = rules.map(|rules| rules.node.flattened(&[])) else {
        return false;
    };
    has(entries, "version")
        && has(&rules, "chart.per_time_value")
        && !has(&rules, "chart.per_failure")
}

/// The error for a key that cannot stand at the top of a scenario.
fn misplaced(entry: &Entry, rules: &Rules) -> Error {
    let key = &entry.key;
    let mut keys_by_table: Vec<_> = StudyKind::ALL
        .iter()
        .map(|kind| (kind.word(), kind.keys()))
        .collect();
    keys_by_table.push((campaign::TABLE, crate::campaign::KEYS));
    for (table, keys) in keys_by_table {
        if keys.iter().any(|known| known.name() == key) {
            let error = entry.place.error(format!("{key} belongs to a study; "));
            return error.ending(
                &format!("put it below a [[{table}]] line"),
                "move it into one, under Text",
            );
        }
    }
    if rules.written(key).is_some() {
        let error = entry.place.error(format!("{key} is a rule; "));
        let in_toml = format!("write it as rules.{key}, or pass a rules file with --rules");
        return error.ending(&in_toml, "set it under Rules");
    }
    let table = key.split('.').next().unwrap_or(key);
    let rule_keys = rules.keys();
    if rule_keys
        .iter()
        .any(|rule| rule.starts_with(&format!("{table}.")))
    {
        return entry.unknown(rule_keys.iter().map(|rule| format!("rules.{rule}")));
    }
    name::unknown("key", table, TOP_KEYS.iter().chain(&tables())).at(&entry.place)
}
