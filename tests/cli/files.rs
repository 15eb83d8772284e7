//! Nothing is lost, and nothing is left stale.

use crate::desk::*;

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
