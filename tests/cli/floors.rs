//! The floors of `docs/architecture.md`: what each folder may import, and that no files do so in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::desk::in_project;

/// Each may import only from those before it.
const ORDER: &str = "words error input dice engine rules learning plan campaign api \
    scenario frames analysis document report render commands workbench cli";
const GAMES: [&str; 8] = [
    "rules", "learning", "plan", "campaign", "api", "scenario", "analysis", "report",
];

/// Each file's path as a module, with its text up to its tests.
fn modules(folder: &Path, module: &str, found: &mut BTreeMap<String, String>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        if path.is_dir() {
            modules(&path, &format!("{module}::{stem}"), found);
        } else if path.extension().is_some_and(|extension| extension == "rs")
            && ![
                "lib",
                "main",
                "mod",
                "testing",
                "tests",
                "agreement",
                "calibration",
            ]
            .contains(&stem)
        {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod").next().unwrap().lines();
            let code: Vec<&str> = code
                .filter(|line| !line.trim_start().starts_with("//"))
                .collect();
            found.insert(format!("{module}::{stem}"), code.join("\n"));
        }
    }
}

/// By module, every path into this crate that it names.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let mut found = BTreeMap::new();
    modules(&in_project("src"), "crate", &mut found);
    let paths = |(module, code): (String, String)| {
        let parent = module.rsplit_once("::").unwrap().0;
        let code = code.replace("super::", &format!("{parent}::"));
        let mut paths = BTreeSet::new();
        for (at, _) in code.match_indices("crate::") {
            let end = code[at..]
                .find(|c: char| !c.is_alphanumeric() && !"_:".contains(c))
                .unwrap();
            let (path, rest) = code[at..].split_at(end);
            match rest.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
                Some((names, _)) => paths.extend(
                    names
                        .split(',')
                        .map(|name| format!("{path}{}", name.trim())),
                ),
                None => drop(paths.insert(path.to_owned())),
            }
        }
        (module, paths)
    };
    found.into_iter().map(paths).collect()
}

fn folder(path: &str) -> &str {
    path.split("::").nth(1).unwrap()
}

#[test]
fn imports_run_down_the_floors_and_what_draws_knows_no_game() {
    let rank = |path: &str| {
        let rank = ORDER.split_whitespace().position(|own| own == folder(path));
        rank.unwrap_or_else(|| panic!("{path} is on no floor"))
    };
    for (module, paths) in imports() {
        for path in paths {
            assert!(rank(&path) <= rank(&module), "{module} imports {path}");
            let is_gameless = ["dice", "engine", "document", "render"].contains(&folder(&module));
            assert!(
                !(is_gameless && GAMES.contains(&folder(&path))),
                "{module} imports {path}"
            );
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = imports();
    assert!(left.len() > 100);
    while !left.is_empty() {
        let needs = |module: &str, path: &String| {
            let is_in = |other: &String| {
                other != module && format!("{path}::").starts_with(&format!("{other}::"))
            };
            left.keys().any(is_in)
        };
        let free = left
            .iter()
            .find(|(module, paths)| !paths.iter().any(|path| needs(module, path)));
        let module = free
            .unwrap_or_else(|| panic!("a circle among {:?}", left.keys()))
            .0
            .clone();
        left.remove(&module);
    }
}
