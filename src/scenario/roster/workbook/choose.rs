//! Which of a workbook's sheets is the roster.

use super::format::{Tab, Workbook};
use super::transcript::Extent;
use crate::error::{Error, Result};
use crate::input::name;
use crate::scenario::roster::find_header;
use crate::scenario::roster::reference::RosterReference;
use crate::scenario::roster::vocabulary::Vocabulary;
use crate::words::{self, quoted};

/// With more sheets than this, the user must say which.
const MOST_LOOKED_AT: usize = 200;

/// A sheet that holds something.
struct Candidate {
    position: usize,
    has_keys: bool,
    has_telling_key: bool,
    /// It has several columns, and rows below its first.
    is_table: bool,
}

/// The sheet that the scenario names; or else the one that is named as the group; or else the only
/// one that could be the roster.
pub fn choose_sheet(
    workbook: &mut dyn Workbook,
    reference: &RosterReference,
    vocabulary: &Vocabulary,
) -> Result<usize> {
    let tabs = workbook.tabs();
    if let Some(sheet) = &reference.sheet {
        let names = || tabs.iter().map(|tab| &tab.name);
        return sheet.parse(|typed| name::find("sheet", typed, names));
    }
    let shown: Vec<usize> = (0..tabs.len()).filter(|&tab| tabs[tab].is_shown).collect();
    if let [only] = shown[..] {
        return Ok(only);
    }
    let is_named_as_group = |tab: &&usize| name::normal(&tabs[**tab].name) == reference.group;
    if let Some(&position) = shown.iter().find(is_named_as_group) {
        return Ok(position);
    }
    if shown.len() > MOST_LOOKED_AT {
        return Err(say_which("it has many sheets:", &shown, &tabs, reference));
    }

    let mut candidates = Vec::new();
    let mut too_large = None;
    for &position in &shown {
        let Some(top) = workbook.read(position, Extent::Top)? else {
            too_large = Some(position);
            continue;
        };
        let readings = [top.into_sheet(String::new()).into()];
        if let Some(found) = find_header::header(&readings, reference, vocabulary) {
            let header = found.sheet.line(found.header);
            let has_rows = found.sheet.lines(header.next).next().is_some();
            candidates.push(Candidate {
                position,
                has_keys: found.has_keys,
                has_telling_key: found.has_telling_key,
                is_table: has_rows && header.filled().count() > 1,
            });
        }
    }
    let those = |wanted: fn(&Candidate) -> bool| -> Vec<usize> {
        let found = candidates.iter().filter(|sheet| wanted(sheet));
        found.map(|sheet| sheet.position).collect()
    };
    let telling = those(|sheet| sheet.has_telling_key);
    let possible = those(|sheet| sheet.has_keys || sheet.is_table);
    let filled = those(|_| true);
    match (&telling[..], too_large) {
        ([only], _) => Ok(*only),
        ([_, _, ..], _) => Err(say_which(
            "several sheets hold keys:",
            &telling,
            &tabs,
            reference,
        )),
        // Reading it names the limit.
        ([], Some(position)) => Ok(position),
        ([], None) => match (&possible[..], &filled[..]) {
            ([only], _) | ([], [only]) => Ok(*only),
            (_, []) => Err(Error::input(
                "it is empty; it needs a header of keys, and rows",
            )),
            _ => {
                let what = "no sheet is plainly the roster; the sheets are";
                Err(say_which(what, &filled, &tabs, reference))
            }
        },
    }
}

fn say_which(what: &str, choices: &[usize], tabs: &[Tab], reference: &RosterReference) -> Error {
    let names: Vec<&str> = choices.iter().map(|&tab| tabs[tab].name.as_str()).collect();
    let is_likely = |sheet: &&&str| name::normal(sheet).contains(&reference.group);
    let likeliest = names.iter().find(is_likely).unwrap_or(&names[0]);
    let line = reference.with_sheet(likeliest).line();
    let names = words::list_first(names.iter().map(|name| quoted(name)), 45);
    Error::input(format!("{what} {names}. ")).ending(
        &format!("Say which, as in {line}"),
        "Type its name as the Sheet.",
    )
}
