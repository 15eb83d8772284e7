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

/// These know no game.
const GAMELESS: [&str; 4] = ["dice", "engine", "document", "render"];
/// Files that only gather modules, or hold only tests.
const SKIPPED_FILES: [&str; 8] = [
    "lib",
    "main",
    "mod",
    "testing",
    "tests",
    "campaign_tests",
    "agreement",
    "calibration",
];

/// By module, the paths or modules that it imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// Adds each file under the `folder`, which holds the module `parent`.
fn add_imports(folder: &Path, parent: &str, imports: &mut Imports) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let module = format!("{parent}::{stem}");
        let is_rust = path.extension().is_some_and(|extension| extension == "rs");
        if path.is_dir() && stem != "tests" {
            add_imports(&path, &module, imports);
        } else if is_rust && !SKIPPED_FILES.contains(&stem) {
            let code = code_of(&path).replace("super::", &format!("{parent}::"));
            imports.insert(module, crate_paths(&code));
        }
    }
}

/// A file's text without its comments and its tests.
fn code_of(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let before_tests = text.split("#[cfg(test)]\nmod").next().unwrap();
    let mut lines: Vec<&str> = before_tests.lines().collect();
    lines.retain(|line| !line.trim_start().starts_with("//"));
    lines.join("\n")
}

/// Every path into this crate that the `code` names. `crate::a::{b, c}` is two.
fn crate_paths(code: &str) -> BTreeSet<String> {
    let ends_path = |letter: char| !letter.is_alphanumeric() && !"_:".contains(letter);
    let mut paths = BTreeSet::new();
    for (start, _) in code.match_indices("crate::") {
        let length = code[start..].find(ends_path).unwrap();
        let (path, rest) = code[start..].split_at(length);
        if let Some(list) = rest.strip_prefix('{')
            && let Some((names, _)) = list.split_once('}')
        {
            for name in names.split(',') {
                paths.insert(format!("{path}{}", name.trim()));
            }
        } else {
            paths.insert(path.to_owned());
        }
    }
    paths
}

fn imported_paths() -> Imports {
    let mut imports = Imports::new();
    add_imports(&in_project("src"), "crate", &mut imports);
    imports
}

/// By module, the other modules that its paths lead into.
fn imported_modules() -> Imports {
    let paths_by_module = imported_paths();
    let mut imports = Imports::new();
    for (module, paths) in &paths_by_module {
        let mut others = BTreeSet::new();
        for path in paths {
            let parents = path.match_indices("::").map(|(end, _)| &path[..end]);
            for prefix in parents.chain([path.as_str()]) {
                if prefix != module && paths_by_module.contains_key(prefix) {
                    others.insert(prefix.to_owned());
                }
            }
        }
        imports.insert(module.clone(), others);
    }
    imports
}

/// A depth-first search from a `module`, which the `trail` of imports has led to. It skips the
/// modules that are `cleared`, from which no circle can be reached.
fn find_circle<'a>(
    module: &'a str,
    imports: &'a Imports,
    trail: &mut Vec<&'a str>,
    cleared: &mut BTreeSet<&'a str>,
) -> Option<String> {
    if cleared.contains(module) {
        return None;
    }
    if let Some(start) = trail.iter().position(|&earlier| earlier == module) {
        return Some(format!("{} -> {module}", trail[start..].join(" -> ")));
    }
    trail.push(module);
    for imported in &imports[module] {
        if let Some(circle) = find_circle(imported, imports, trail, cleared) {
            return Some(circle);
        }
    }
    trail.pop();
    cleared.insert(module);
    None
}

fn any_circle(imports: &Imports) -> Option<String> {
    let mut cleared = BTreeSet::new();
    imports
        .keys()
        .find_map(|module| find_circle(module, imports, &mut Vec::new(), &mut cleared))
}

fn folder(path: &str) -> &str {
    path.split("::").nth(1).unwrap()
}

fn floor(path: &str) -> usize {
    let floor = ORDER
        .split_whitespace()
        .position(|name| name == folder(path));
    floor.unwrap_or_else(|| panic!("{path} is on no floor"))
}

#[test]
fn imports_run_down_the_floors_and_what_draws_knows_no_game() {
    for (module, paths) in imported_paths() {
        let is_gameless = GAMELESS.contains(&folder(&module));
        for path in paths {
            assert!(floor(&path) <= floor(&module), "{module} imports {path}");
            let is_game = GAMES.contains(&folder(&path));
            assert!(!(is_gameless && is_game), "{module} imports {path}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = imported_modules();
    assert!(imports.len() > 100);
    assert_eq!(any_circle(&imports), None);
}

#[test]
fn a_circle_is_named() {
    let mut imports = Imports::new();
    for (module, imported) in [("a", "b"), ("b", "c"), ("c", "b")] {
        imports.insert(module.to_owned(), BTreeSet::from([imported.to_owned()]));
    }
    assert_eq!(any_circle(&imports).unwrap(), "b -> c -> b");
}
