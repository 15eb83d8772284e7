//! A run that fails or is killed at any step loses nothing.

use std::collections::BTreeMap;

use tempfile::TempDir;

use super::commit::Committed;
use super::*;

const OLD: [&str; 5] = ["run.toml", "a.csv", "stale.csv", "report.html", "b.csv"];
const NEW: [&str; 5] = ["run.toml", "a.csv", "report.html", "b.csv", "fresh.csv"];
/// Both sets, each with its list.
const STEPS: usize = 12;

fn staged(path: &Path, names: &[&str], text: &str) -> Folder {
    let mut folder = Folder::open(path, "run", &[]).unwrap();
    for name in names {
        folder.write(name, text.as_bytes()).unwrap();
    }
    folder
}

fn files(path: &Path) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(path).unwrap().flatten() {
        let text = fs::read_to_string(entry.path()).unwrap_or_default();
        files.insert(entry.file_name().into_string().unwrap(), text);
    }
    files
}

fn with_earlier_run() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    staged(folder.path(), &OLD, "old").commit().unwrap();
    folder
}

/// Runs again in the `folder`, while the renames with these numbers, from 0, are `failing`.
fn replace(folder: &TempDir, failing: impl Fn(usize) -> bool) -> Result<Committed> {
    let mut steps = 0..;
    staged(folder.path(), &NEW, "newer").commit_by(&mut |from, to| {
        if steps.next().is_some_and(&failing) {
            return Err(io::Error::other("in use"));
        }
        fs::rename(from, to)
    })
}

#[test]
fn a_failure_at_any_file_leaves_the_earlier_results_whole() {
    let folder = with_earlier_run();
    let before = files(folder.path());
    for failing in 0..STEPS {
        let error = replace(&folder, |step| step == failing).err().unwrap();
        assert_eq!(error.exit_status(), 1);
        assert_eq!(files(folder.path()), before);
    }
    assert!(replace(&folder, |step| step == STEPS).is_ok());
}

#[test]
fn a_failure_at_any_file_leaves_an_edit_where_it_was() {
    let folder = with_earlier_run();
    fs::write(folder.path().join("a.csv"), "edited").unwrap();
    let before = files(folder.path());
    // The kept copy is one more file to arrive.
    for failing in 0..=STEPS {
        assert!(replace(&folder, |step| step == failing).is_err());
        assert_eq!(files(folder.path()), before);
    }
}

/// If run.toml or the report is there, so are all the tables of its run, and no others.
fn assert_no_mix(folder: &Path) {
    let mut left = files(folder);
    let Some(text) = left.get("run.toml").or(left.get("report.html")).cloned() else {
        return;
    };
    left.retain(|name, _| name.ends_with(".csv"));
    let run = if text == "old" { OLD } else { NEW };
    let tables = run.into_iter().filter(|name| name.ends_with(".csv"));
    let tables = tables.map(|name| (name.to_owned(), text.clone()));
    assert_eq!(left, tables.collect());
}

#[test]
fn a_kill_at_any_step_or_while_undoing_leaves_no_mix_that_looks_whole() {
    for failing in 1..STEPS {
        for undone in 0..failing {
            let folder = with_earlier_run();
            let before = files(folder.path());
            // Once every rename fails, the folder is as a kill would leave it.
            let _ = replace(&folder, |step| step == failing || step > failing + undone);
            assert_no_mix(folder.path());
            let next = Folder::open(folder.path(), "audit", &[]).unwrap();
            assert!(next.mended[0].contains("tutelage run"));
            drop(next);
            assert_eq!(files(folder.path()), before);
        }
    }
}

#[test]
fn a_file_saved_during_a_run_or_after_a_kill_stays() {
    for (name, is_refused) in [("fresh.csv", true), ("a.csv", true), ("stale.csv", false)] {
        let folder = with_earlier_run();
        let second = staged(folder.path(), &NEW, "newer");
        fs::write(folder.path().join(name), "my own").unwrap();
        assert_eq!(second.commit().is_err(), is_refused);
        assert_eq!(files(folder.path())[name], "my own");
    }
    let folder = with_earlier_run();
    let _ = replace(&folder, |step| step >= STEPS - 1);
    fs::write(folder.path().join("a.csv"), "my own").unwrap();
    mend(folder.path()).unwrap();
    assert_eq!(files(folder.path())["a.csv"], "my own");
}
