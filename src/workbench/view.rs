//! The answer to every change: how the files stand, and what the forms show. The figures come apart.

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::draft::file::FileState;
use super::draft::session::Snapshot;
use super::fault::Fault;
use super::outline::{Outline, as_typed};
use super::path::{path_key, with_key};
use super::stamp::stamp;
use super::work::{FileRole, Work};
use super::work_folder::WorkFolder;
use super::{fields, form_words, opening, plan_setups};
use crate::input::tree::Node;
use crate::report::rules::say_change;
use crate::rules::Rules;
use crate::scenario::roster::SeenHeader;
use crate::words;

/// Differs whenever an answer about the work could, as when a spreadsheet is saved.
pub fn work_stamp(work: &Work, folder: &WorkFolder) -> String {
    let mut inputs = work.named_files();
    inputs.retain(|path| !work.is_rules_file(path));
    let versions: Vec<String> = inputs.iter().map(|path| folder.version(path)).collect();
    stamp(json!([work, versions]).to_string())
}

/// All of the view that needs no scenario to be read. Its `stamp` differs whenever the view would.
pub fn standing(snapshot: &Snapshot, folder: &WorkFolder) -> Value {
    let draft = &snapshot.draft;
    let files = &draft.files;
    let file = |role: FileRole| {
        let file = files.open(role);
        let state = file.state(folder);
        // Rules that change nothing need no file.
        let is_blank = state == FileState::Untouched && file.text == opening::blank_rules().text;
        let mut json = json!(state);
        json["name"] = file.name.as_str().into();
        json["text"] = file.text.as_str().into();
        json["needs_saving"] = (state != FileState::Saved && !is_blank).into();
        json
    };
    let store_error = snapshot.store_error.as_ref();
    let mut standing = json!({
        "revision": draft.ledger.revision,
        "work_stamp": work_stamp(&files.work(), folder),
        "others_stamp": stamp(json!([files.start.text, draft.pins]).to_string()),
        "files": { "scenario": file(FileRole::Scenario), "rules": file(FileRole::Rules) },
        "set_aside": Vec::from_iter(files.set_aside.iter().map(|file| &file.name)),
        "followed": snapshot.followed,
        "store_error": store_error.map(|error| form_words::message(error, &folder.path)),
        "can_undo": snapshot.can_undo,
        "can_redo": snapshot.can_redo,
        "is_at_start": files.rules.text == files.start.text,
        "pins": Vec::from_iter(draft.pins.iter().map(|pin| &pin.name)),
        "entries": draft.entries,
    });
    standing["stamp"] = stamp(standing.to_string()).into();
    standing
}

pub fn answer(snapshot: &Snapshot, folder: &WorkFolder) -> Value {
    // First, so that a file that changes while it is read leaves the view out of date.
    let mut view = standing(snapshot, folder);
    let work = snapshot.draft.files.work();
    let saved = folder.files();

    // Where the scenario is at fault, the rules file is read alone. Where that is too, the forms
    // are built from the scenario's own rules, or from the book's.
    let in_force = work
        .rules(&saved)
        .or_else(|_| Rules::from_toml(&work.rules.text))
        .ok();
    let for_forms = match &in_force {
        Some(rules) => rules.clone(),
        None => work.rules_with(&saved, "").unwrap_or_default(),
    };
    view["rules"] = rules_form(&work.rules.text, &for_forms, in_force.as_ref());

    let mut check = vec!["check".to_owned(), work.scenario.name.clone()];
    check.extend(work.rule_flags_with_scenario(&saved).unwrap_or_default());
    view["check_command"] = words::command(check).into();

    let source = work.scenario_source(&saved);
    let scenario = source.load(&work.overrides());
    let outline = Outline::of(&work.scenario.text).ok();
    view["scenario"] = json!(
        outline
            .as_ref()
            .map(|outline| scenario_form(outline, &for_forms))
    );
    view["rosters"] = rosters(
        &outline.unwrap_or_default(),
        &source.seen_headers(),
        snapshot,
    );
    let setups = scenario.as_ref().ok().map(plan_setups::setups);
    view["plan"] = json!({ "fields": fields::plan(&for_forms), "studies": setups });
    view["fault"] = json!(
        scenario
            .err()
            .map(|error| Fault::new(&error, &work, &folder.path))
    );
    view
}

/// Under the path of each group that has a roster: whether that is a copy, and its headings if they were read.
fn rosters(outline: &Outline, seen: &[SeenHeader], snapshot: &Snapshot) -> Value {
    let work = snapshot.draft.files.work();
    let mut rosters = Map::new();
    for group in &outline.rosters {
        let reference = &group.reference;
        let name = work
            .path_of(&reference.file)
            .to_string_lossy()
            .replace('\\', "/");
        let header = seen
            .iter()
            .find(|header| header.named_at == reference.place.span);
        let roster = json!({ "is_copy": snapshot.draft.copies.contains(&name), "header": header });
        rosters.insert(path_key(&group.path), roster);
    }
    rosters.into()
}

/// The controls show what the file's `text` says, even where that is wrong, and `rules` for the rest.
fn rules_form(text: &str, rules: &Rules, in_force: Option<&Rules>) -> Value {
    let mut values = IndexMap::new();
    for key in rules.keys() {
        if let Some(written) = rules.written(&key)
            && let Ok(node) = Node::typed("", &written)
        {
            values.insert(path_key(&with_key(&[], &key)), as_typed(&node));
        }
    }
    values.extend(Outline::of(text).unwrap_or_default().values);
    // A house row's value stands under `["chart.house.NAME"]`.
    let house_rows = values
        .keys()
        .filter_map(|path| path.strip_prefix("[\"chart.house.")?.strip_suffix("\"]"));
    let fields = fields::rules(house_rows.map(str::to_owned));
    json!({
        "fields": fields,
        "values": values,
        "differences": in_force.map(differences),
        "bonuses": rules.dice.bonus,
    })
}

/// From the book's rules.
fn differences(rules: &Rules) -> Value {
    let changes = Rules::default().changes(rules);
    changes
        .iter()
        .map(|change| json!({ "key": change.key, "said": say_change(change) }))
        .collect()
}

fn scenario_form(outline: &Outline, rules: &Rules) -> Value {
    let names = Vec::from_iter(outline.studies.iter().map(|study| study.name.clone()));
    json!({
        "tables": outline.tables,
        "studies": outline.studies,
        "values": outline.values,
        "fields": fields::scenario(rules, &names),
    })
}
