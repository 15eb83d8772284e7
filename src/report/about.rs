//! What a document says of the scenario behind it.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use crate::document::Document;
use crate::document::table::{Cell, Table};
use crate::input::tree::FORMAT;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::scenario::group::{Group, NamedRow};
use crate::scenario::repeat::RosterCopy;
use crate::scenario::roster::Notes;
use crate::scenario::settings::Settings;
use crate::scenario::setup_grid::{Axis, SetupGrid};
use crate::words;

/// What a page calls the scenario that it holds, unless it is the page of a run.
pub const SCENARIO_FILE: &str = "scenario.toml";
const MOST_ROWS: usize = 100;
const MOST_HEADINGS: usize = 40;

/// The headings of the notes, by the roster that has them.
type UnusedColumns<'a> = IndexMap<&'a str, IndexSet<&'a String>>;

/// A group's rows with their weights and values.
fn group_table(setup_grid: &SetupGrid, group: Group, rows: &[NamedRow]) -> Table {
    let cells = |(position, row): (usize, &NamedRow)| {
        let settings = row.settings.iter();
        let phrases: Vec<String> = settings
            .map(|&(field, value)| setup_grid.fields[field].phrase(value))
            .collect();
        let values = if phrases.is_empty() {
            "the study's own".to_owned()
        } else {
            phrases.join(", ")
        };
        vec![
            row.short(position).into(),
            Cell::number(row.weight, row.weight),
            values.into(),
        ]
    };
    let mut which = "the".to_owned();
    let shown = words::how_many_shown(rows.len(), MOST_ROWS);
    if rows.len() > shown {
        which = format!("the first {shown} of {}", words::count(rows.len() as u128));
    }
    Table::new(
        &format!("{}: {which} {}", setup_grid.name, group.key),
        [group.noun, "weight", "values"],
        rows.iter().enumerate().take(shown).map(cells),
    )
}

pub(super) fn group_tables(scenario: &Scenario) -> Vec<Table> {
    let mut tables = Vec::new();
    for setup_grid in scenario.setup_grids() {
        for axis in &setup_grid.axes {
            if let Axis::Rows(group, rows) = axis {
                tables.push(group_table(setup_grid, *group, rows));
            }
        }
    }
    tables
}

fn unused_columns(scenario: &Scenario, roster_name: fn(&Notes) -> &str) -> UnusedColumns<'_> {
    let mut unused = UnusedColumns::new();
    for notes in scenario.notes() {
        unused
            .entry(roster_name(notes))
            .or_default()
            .extend(&notes.headings);
    }
    unused
}

/// Such as: "Class" and "Contact" in party.csv.
fn listed(unused: &UnusedColumns<'_>) -> String {
    let of_roster = |(roster, headings): (&&str, &IndexSet<&String>)| {
        let headings = headings.iter().map(|heading| words::quoted(heading));
        format!("{} in {roster}", words::list_first(headings, MOST_HEADINGS))
    };
    let rosters: Vec<String> = unused.iter().map(of_roster).collect();
    format!("{}.", rosters.join("; "))
}

impl Document {
    /// With all that its page needs to be understood alone: the scenario as a `file`, its rosters
    /// without their notes, and its rows.
    pub fn about(mut self, scenario: &Scenario, settings: Settings, file: &str) -> Self {
        if let Some(report) = &mut self.page {
            let repeat = scenario.repeat(settings, RosterCopy::KeysOnly, &|_, _| true);
            let text = repeat.text.replacen("run.toml", file, 1);
            report.add_download(file, text.into_bytes());
            for (name, bytes) in repeat.rosters {
                report.add_download(&name, bytes);
            }
            report.label_tables = group_tables(scenario);
        }
        self.with_notes(scenario)
    }

    /// With every number of the `rules` on its page, as a `file` to download.
    pub fn with_rules_file(mut self, rules: &Rules, file: &str) -> Self {
        if let Some(report) = &mut self.page {
            let text = format!("format = {FORMAT}\n\n{}", rules.lines(rules.keys()));
            report.add_download(file, text.into_bytes());
        }
        self
    }

    /// With the `arguments` of a command that repeats it from the files that its page holds.
    pub fn repeated_by<T: ToString>(mut self, arguments: &[T]) -> Self {
        if let Some(report) = &mut self.page {
            let arguments = arguments.iter().map(T::to_string);
            report.command_on_downloads = Some(words::command(arguments));
        }
        self
    }

    /// With a line that names the `scenario`'s notes, if it has any, in case one was meant as a key.
    pub fn with_notes(mut self, scenario: &Scenario) -> Self {
        const ABOUT: &str = "Not used";
        let unused = unused_columns(scenario, |notes| &notes.source);
        if unused.is_empty() {
            return self;
        }
        if let Some(fields) = self.json.as_object_mut() {
            let rosters = unused.iter().map(|(roster, headings)| {
                json!({ "roster": roster, "columns": Vec::from_iter(headings) })
            });
            fields.insert("unused_columns".to_owned(), rosters.collect::<Value>());
        }
        if let Some(report) = &mut self.page {
            let unused = unused_columns(scenario, |notes| &notes.source_without_folder);
            report.add_finding(ABOUT, listed(&unused));
        }
        let line = format!("{ABOUT}: {}", listed(&unused));
        self.cautions.push(line.clone());
        self.text = self.text.and(line);
        self
    }
}
