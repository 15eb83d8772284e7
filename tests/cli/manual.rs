//! The manual's commands, run as they are written.

use std::collections::BTreeSet;

use crate::bench::Bench;
use crate::desk::*;

/// Their commands build, time or check the program, and are for its developers.
const DEVELOPERS_PAGES: [&str; 3] = ["accuracy.md", "architecture.md", "speed.md"];
/// The text names these without the arguments that they need.
const NAMES_ONLY: [&str; 2] = ["downtime", "odds"];

/// A command in a `console` block, with what it is shown to print.
struct Session<'a> {
    command: &'a str,
    shown: &'a str,
}

/// The text of the README, and of each page for users.
fn pages() -> Vec<String> {
    let mut pages = vec![std::fs::read_to_string(in_project("README.md")).unwrap()];
    for entry in std::fs::read_dir(in_project("docs")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".md") && !DEVELOPERS_PAGES.contains(&name.as_str()) {
            pages.push(std::fs::read_to_string(in_project("docs").join(name)).unwrap());
        }
    }
    pages
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let opening = format!("```{language}\n");
    let rests = page.split(&opening).skip(1);
    rests
        .map(|rest| rest.split_once("```").unwrap().0)
        .collect()
}

fn sessions(page: &str) -> Vec<Session<'_>> {
    let mut sessions = Vec::new();
    for block in blocks(page, "console") {
        for session in block.split("$ tutelage ").skip(1) {
            let (command, shown) = session.split_once('\n').unwrap();
            sessions.push(Session { command, shown });
        }
    }
    sessions
}

/// Those in `sh` blocks, and between backticks in the text.
fn commands_without_output(page: &str) -> Vec<&str> {
    let mut commands = Vec::new();
    for line in blocks(page, "sh").into_iter().flat_map(str::lines) {
        let line = line.split('#').next().unwrap().trim();
        commands.extend(line.strip_prefix("tutelage "));
        commands.extend(line.strip_prefix("cargo run --release -- "));
    }
    for rest in page.split("`tutelage ").skip(1) {
        commands.push(rest.split_once('`').unwrap().0);
    }
    commands
}

fn desk_with_scenarios() -> Desk {
    let scenarios = Desk::copy_of("scenarios");
    let desk = Desk::new();
    std::fs::rename(scenarios.path(""), desk.path("scenarios")).unwrap();
    desk
}

/// What a tuning finds must not hang on how busy the machine is.
fn unhurried(command: &str) -> String {
    if command.starts_with("tune") && !command.contains("--budget") {
        format!("{command} --budget 3600")
    } else {
        command.to_owned()
    }
}

#[test]
fn every_line_that_the_manual_shows_is_printed() {
    let mut commands = 0;
    for page in pages() {
        let desk = desk_with_scenarios();
        for Session { command, shown } in sessions(&page) {
            let Ran {
                status,
                out: printed,
                err,
            } = desk.run(&unhurried(command));
            let is_miss = command.starts_with("check") && shown.contains("MISSED")
                || shown.contains("No edit can");
            assert_eq!(status, Some(is_miss.into()), "tutelage {command}\n{err}");
            for passage in shown.split("…\n") {
                says(&printed, &[passage]);
            }
            commands += 1;
        }
    }
    assert!(commands > 30);
}

#[test]
fn every_other_command_in_the_manual_works() {
    let pages = pages();
    let mut commands = BTreeSet::new();
    for page in &pages {
        commands.extend(commands_without_output(page));
    }
    for session in pages.iter().flat_map(|page| sessions(page)) {
        commands.remove(session.command);
    }
    assert!(commands.len() > 10);

    // The files that the manual takes its reader to have.
    let desk = desk_with_scenarios();
    desk.ok("init");
    desk.ok("init my");
    desk.write("house-rules.toml", "chart.committed = -2");
    for command in commands {
        if let Some(arguments) = command.strip_prefix("workbench") {
            assert!(Bench::on(&desk, arguments).view()["fault"].is_null());
        } else if NAMES_ONLY.contains(&command) {
            desk.ok(&format!("help {command}"));
        } else if command.starts_with("run") {
            // No figure is looked at, so a few trials do.
            desk.ok(&format!("{command} --trials 1000"));
        } else {
            desk.ok(&unhurried(command));
        }
    }
}

#[test]
fn the_manual_lists_every_key() {
    let desk = Desk::with("[[training]]\n[[practice]]\n[[lessons]]\n[[routine]]");
    let manual = std::fs::read_to_string(in_project("docs/scenarios.md")).unwrap();
    desk.ok("run s.toml --exact --no-plots --out o");
    for kind in ["training", "practice", "lessons", "routine"] {
        let table = desk.read(&format!("o/{kind}.csv"));
        for key in table.split(',').take_while(|head| *head != "status") {
            says(&manual, &[&format!("`{key}`")]);
        }
    }
}
