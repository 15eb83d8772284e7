//! The command as it was typed, for a page to quote. Pages are mailed, so it names no folder.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use indexmap::IndexSet;

use crate::words;

/// The `typed` arguments, without `--out` and with each path cut to its file's name.
pub fn quoted(mut typed: impl Iterator<Item = String>, matches: &ArgMatches) -> String {
    let paths = paths_read(matches);
    let names = shareable_names(&paths);
    let shareable = |word: &str| {
        let position = paths.iter().position(|path| path.to_string_lossy() == word);
        position.map_or(word.to_owned(), |position| names[position].clone())
    };

    let mut quoted = Vec::new();
    while let Some(word) = typed.next() {
        match word.split_once('=') {
            None if word == "--out" => drop(typed.next()),
            Some(("--out", _)) => {}
            Some((flag, value)) if flag.starts_with("--") => {
                quoted.push(format!("{flag}={}", shareable(value)));
            }
            _ => quoted.push(shareable(&word)),
        }
    }
    words::command(quoted)
}

/// Every argument that is a path, but for the output folder.
fn paths_read(matches: &ArgMatches) -> Vec<&Path> {
    let mut paths = Vec::new();
    for id in matches.ids().filter(|id| *id != "out") {
        if let Ok(Some(values)) = matches.try_get_many::<PathBuf>(id.as_str()) {
            paths.extend(values.map(PathBuf::as_path));
        }
    }
    if let Some((_, inner)) = matches.subcommand() {
        paths.extend(paths_read(inner));
    }
    paths
}

/// Each file's name without its folder. Files of one name are `A/rules.toml`, `B/rules.toml` and so on.
fn shareable_names(paths: &[&Path]) -> Vec<String> {
    let name_of = |path: &&Path| {
        let name = path.file_name().unwrap_or_default();
        let namesakes: IndexSet<&Path> = paths
            .iter()
            .copied()
            .filter(|other| other.file_name().unwrap_or_default() == name)
            .collect();
        let mut lettered = namesakes.iter().zip('A'..='Z');
        match lettered.find(|(namesake, _)| *namesake == path) {
            Some((_, letter)) if namesakes.len() > 1 => format!("{letter}/{}", name.display()),
            _ => name.display().to_string(),
        }
    };
    paths.iter().map(name_of).collect()
}
