//! Nothing is lost, and nothing is left stale.

use crate::desk::*;

const WITH_A_TARGET: &str = "[[training]]\n[[target]]\nfigure = 'success_rate'\nmin = '1%'";

#[test]
fn a_second_run_replaces_its_own_files_and_no_others() {
    let desk = Desk::with("[[training]]\nname = \"old\"");
    desk.write("o/notes.csv", "mine");
    desk.ok("run s.toml --trials 100 --out o");
    desk.write("s.toml", "[[training]]\nname = \"new\"");
    desk.ok("run s.toml --trials 100 --no-plots --out o");
    assert_eq!(
        desk.files("o").into_keys().collect::<Vec<_>>(),
        [".tutelage-run", "new.csv", "notes.csv", "run.toml"]
    );

    desk.write("s.toml", "[[training]]\nname = \"notes\"");
    desk.refuses(
        "run s.toml --trials 1e12 --out o",
        &["notes.csv was not written by tutelage run"],
    );
    assert_eq!(desk.read("o/notes.csv"), "mine");
}

#[test]
fn commands_that_share_a_folder_leave_one_anothers_files_alone() {
    let desk = Desk::copy_of("scenarios");
    desk.write("o/notes.txt", "mine");
    for command in [
        "audit balance.toml",
        "tune balance.toml",
        "run balance.toml --exact",
        "compare default o/tuned-rules.toml --scenario balance.toml",
        "plan",
    ] {
        let before = desk.files("o");
        desk.ok(&format!("{command} --out o"));
        let after = desk.files("o");
        assert!(
            after.len() > before.len()
                && before
                    .iter()
                    .all(|(name, bytes)| after.get(name) == Some(bytes)),
            "{command}"
        );
    }
}

#[test]
fn an_input_is_never_destroyed() {
    let desk = Desk::copy_of("scenarios");
    let roster = desk.read("party.csv");
    desk.ok("run party.toml --exact --no-plots --out .");
    desk.ok("run run.toml --no-plots --out .");
    let repeat = desk.read("run.toml");
    desk.refuses(
        "run run.toml --seed 2 --out .",
        &["run.toml is one of this command's own inputs"],
    );
    assert_eq!(desk.read("run.toml"), repeat);
    desk.ok("run worked-example.toml --exact --no-plots --out .");
    desk.write(
        "s.toml",
        "[[training]]\nname = \"party\"\nstudents = \"party.csv\"",
    );
    desk.refuses("run s.toml --out .", &["own inputs"]);
    assert_eq!(desk.read("party.csv"), roster);
}

#[test]
fn a_studys_name_cannot_reach_outside_the_folder_or_be_used_twice() {
    let desk = Desk::with("[[training]]\nname = \"../x\"");
    desk.write("deep/o/.tutelage-run", "../../s.toml\n");
    desk.ok("run s.toml --trials 100 --out deep/o");
    assert_eq!(desk.files("deep").into_keys().collect::<Vec<_>>(), ["o"]);
    assert!(desk.path("deep/o/x.csv").exists() && desk.path("s.toml").exists());
    Desk::with("[[training]]\nname = \"a\"\n[[lessons]]\nname = \"A\"")
        .refuses("run s.toml", &["already has the name"]);
}

#[test]
fn a_folder_that_cannot_be_written_fails_before_simulating() {
    says(
        &Desk::with("[[training]]").exits(1, "run s.toml --trials 1e12 --out s.toml/o"),
        &["cannot write"],
    );
}

/// A run into `o` that would go on for minutes, once it is under way.
#[cfg(target_os = "linux")]
fn long_run(desk: &Desk, hangup: &str) -> std::process::Child {
    let mut command = std::process::Command::new("env");
    command
        .args([hangup, env!("CARGO_BIN_EXE_tutelage")])
        .args("run s.toml --trials 1e12 --threads 1 --xlsx --out o".split(' '));
    let mut child = command.current_dir(desk.path("")).spawn().unwrap();
    while !desk.path("o/.tutelage-run.part/training.csv").exists()
        && child.try_wait().unwrap().is_none()
    {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_leaves_the_earlier_results_whole_and_a_second_run_keeps_out_meanwhile() {
    use std::os::unix::process::ExitStatusExt;

    let desk = Desk::with("[[training]]");
    desk.ok("run s.toml --trials 100 --out o");
    let before = desk.files("o");
    for (hangup, signals, ending) in [
        ("default", "INT", 2),
        ("default", "TERM", 15),
        ("default", "HUP", 1),
        ("ignore", "HUP TERM", 15),
    ] {
        let mut child = long_run(&desk, &format!("--{hangup}-signal=HUP"));
        let second = desk.run("run s.toml --trials 100 --out o");
        let script = format!(
            "for signal in {signals}; do kill -$signal {}; done",
            child.id()
        );
        std::process::Command::new("sh")
            .args(["-c", &script])
            .status()
            .unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(ending));
        says(&second.err, &["another tutelage run"]);
        assert!(desk.files("o") == before);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_earlier_results_whole() {
    let desk = Desk::with("[[training]]\nmodifier = \"1..300\"");
    desk.ok("run s.toml --trials 100 --no-plots --out o");
    let before = desk.files("o");
    // A cap on a file's size makes a write fail as a full disk does.
    let script = format!(
        "trap '' XFSZ; ulimit -f 16; exec '{}' run s.toml --trials 200 --out o",
        env!("CARGO_BIN_EXE_tutelage")
    );
    let output = std::process::Command::new("sh")
        .args(["-c", &script])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    says(
        &String::from_utf8_lossy(&output.stderr),
        &["cannot write o/training.csv"],
    );
    assert!(desk.files("o") == before);
}

#[test]
fn an_edited_result_is_kept_beside_the_new_one_each_time() {
    let desk = Desk::with("[[training]]");
    let run = "run s.toml --exact --no-plots --xlsx --out o";
    desk.ok(run);
    let fresh = desk.files("o");
    assert!(!desk.ok(run).contains("edited"));
    assert!(desk.files("o") == fresh);

    desk.write("o/results.xlsx", "first edit");
    says(
        &desk.ok(run),
        &["Your edited results.xlsx is kept as o/results (edited).xlsx."],
    );
    desk.write("o/results.xlsx", "second edit");
    let quiet = desk.run(&format!("{run} --quiet"));
    assert_eq!(quiet.out, "");
    says(&quiet.err, &["o/results (edited 2).xlsx"]);

    desk.ok(run);
    assert_eq!(desk.read("o/results (edited).xlsx"), "first edit");
    assert_eq!(desk.read("o/results (edited 2).xlsx"), "second edit");
    assert_eq!(desk.files("o")["results.xlsx"], fresh["results.xlsx"]);
    assert_eq!(desk.files("o").len(), fresh.len() + 2);
}

#[test]
fn an_edit_is_kept_though_its_size_and_time_are_the_same_and_its_study_is_gone() {
    let desk = Desk::with("[[training]]\nname = 'old'");
    desk.ok("run s.toml --exact --no-plots --out o");
    let path = desk.path("o/old.csv");
    let written_at = path.metadata().unwrap().modified().unwrap();
    let edited = desk.read("o/old.csv").to_uppercase();
    desk.write("o/old.csv", &edited);
    desk.set_modified("o/old.csv", written_at);

    desk.write("s.toml", "[[training]]\nname = 'new'");
    desk.ok("run s.toml --exact --no-plots --out o");
    assert_eq!(desk.read("o/old (edited).csv"), edited);
    assert!(!path.exists());
}

#[test]
fn json_names_the_edits_that_were_kept() {
    let desk = Desk::with(WITH_A_TARGET);
    for (command, file, kept_as) in [
        (
            "tune s.toml --free base --no-plots --out o",
            "tuned-rules.toml",
            "tuned-rules (edited).toml",
        ),
        (
            "sheet --format markdown --out o",
            "sheet.md",
            "sheet (edited).md",
        ),
    ] {
        assert!(desk.json(command).get("kept_edits").is_none());
        desk.write(&format!("o/{file}"), "# Ours");
        assert_eq!(
            desk.json(command)["kept_edits"],
            serde_json::json!([{ "file": file, "kept_as": kept_as }])
        );
        assert_eq!(desk.read(&format!("o/{kept_as}")), "# Ours");
    }
}

#[test]
fn a_single_file_is_kept_only_if_it_was_or_may_have_been_edited() {
    let desk = Desk::new();
    desk.ok("sheet wiki.md");
    assert!(!desk.ok("sheet wiki.md --set chart.base=9").contains("kept"));

    // Version 0.1 kept no list of these.
    std::fs::remove_file(desk.path(".tutelage-sheet")).unwrap();
    let earlier = desk.read("wiki.md");
    says(&desk.ok("sheet wiki.md"), &["In case you edited it"]);
    assert_eq!(desk.read("wiki (edited).md"), earlier);

    desk.ok("planner");
    let edited = desk.read("output/planner.html") + "<p>Ours";
    desk.write("output/planner.html", &edited);
    says(&desk.ok("planner"), &["output/planner (edited).html"]);
    assert_eq!(desk.read("output/planner (edited).html"), edited);
}

#[test]
fn no_command_replaces_the_results_of_a_namesake_unless_told_to() {
    let desk = Desk::new();
    desk.write("a/s.toml", WITH_A_TARGET);
    desk.write("b/s.toml", WITH_A_TARGET);
    for (command, folder) in [
        ("run --exact", "output/s"),
        ("audit", "output/s/audit"),
        ("tune --free base", "output/s/tune"),
        ("plan --scenario", "output/s/plan"),
        ("compare default default --scenario", "output/s/compare"),
    ] {
        desk.ok(&format!("{command} a/s.toml --no-plots"));
        desk.ok(&format!("{command} b/../a/s.toml --no-plots"));
        let first = desk.files(folder);
        desk.refuses(
            &format!("{command} b/s.toml --no-plots"),
            &["holds the results of a/s.toml", "--out"],
        );
        assert!(desk.files(folder) == first);
        desk.ok(&format!("{command} b/s.toml --no-plots --out {folder}"));
        desk.ok(&format!("{command} b/s.toml --no-plots"));
    }
}

#[test]
fn results_know_their_scenario_after_a_move_and_until_it_is_gone() {
    let desk = Desk::new();
    desk.write("a/tour.toml", "[[training]]");
    desk.write("b/tour.toml", "[[lessons]]");
    desk.ok("run a/tour.toml --exact --no-plots");
    let moved = Desk::new();
    for name in ["a", "b", "output"] {
        std::fs::rename(desk.path(name), moved.path(name)).unwrap();
    }
    moved.refuses("run b/tour.toml --exact --no-plots", &["a/tour.toml"]);
    moved.refuses("run --exact --no-plots", &["a/tour.toml"]);
    moved.ok("run a/tour.toml --exact --no-plots");
    std::fs::remove_file(moved.path("a/tour.toml")).unwrap();
    moved.ok("run b/tour.toml --exact --no-plots");
}

#[test]
fn no_result_names_a_folder_of_the_users() {
    let desk = Desk::new();
    desk.write(
        "PRIVATE/s.toml",
        format!("rules = 'PRIVATE-A/rules.toml'\n{WITH_A_TARGET}"),
    );
    desk.write("PRIVATE/PRIVATE-A/rules.toml", "chart.base = 7");
    desk.write("PRIVATE/PRIVATE-B/rules.toml", "chart.base = 9");
    for command in [
        "run @/s.toml --exact --rules @/PRIVATE-B/rules.toml --out @/o",
        "tune @/s.toml --free base --rules=@/PRIVATE-B/rules.toml --out=@/o",
        "audit PRIVATE/s.toml --out o",
        "compare @/PRIVATE-A/rules.toml @/PRIVATE-B/rules.toml --scenario @/s.toml --out o",
        "sheet --rules @/PRIVATE-B/rules.toml --out o",
    ] {
        let private = desk.path("PRIVATE").display().to_string();
        let arguments = command.split(' ').map(|word| word.replace('@', &private));
        let ran = desk.command("").args(arguments).output().unwrap();
        assert!(ran.status.success(), "{command}");
    }
    for (name, bytes) in desk.files("o").into_iter().chain(desk.files("PRIVATE/o")) {
        assert!(
            !String::from_utf8_lossy(&bytes).contains("PRIVATE"),
            "{name}"
        );
    }
    let page = desk.read("o/compare-report.html").replace("&#x2f;", "/");
    says(
        &page,
        &["tutelage compare A/rules.toml B/rules.toml --scenario s.toml<"],
    );
}

#[test]
fn a_study_whose_name_changes_only_in_case_replaces_its_results() {
    for (before, after, is_edited) in [("a", "A", false), ("Étude", "étude", true)] {
        let desk = Desk::with(&format!("[[training]]\nname = '{before}'"));
        desk.ok("run s.toml --exact --no-plots --out o");
        if is_edited {
            desk.write(&format!("o/{before}.csv"), "mine");
        }
        // Where the disk heeds case, a link makes the two names one file.
        let [old, new] = [before, after].map(|name| desk.path(&format!("o/{name}.csv")));
        if !new.exists() {
            std::fs::hard_link(old, new).unwrap();
        }
        desk.write("s.toml", format!("[[lessons]]\nname = '{after}'"));
        desk.ok("run s.toml --exact --no-plots --out o");
        let files = desk.files("o");
        assert!(!files.contains_key(&format!("{before}.csv")));
        says(&desk.read(&format!("o/{after}.csv")), &["hours"]);
        assert_eq!(
            files.get(&format!("{before} (edited).csv")),
            is_edited.then_some(&b"mine".to_vec())
        );
    }
}
