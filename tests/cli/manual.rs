//! The manual's sessions, run as they are written.

use crate::desk::*;

#[test]
fn every_line_that_the_manual_shows_is_printed() {
    let mut commands = 0;
    for page in [
        "README.md",
        "docs/players.md",
        "docs/designers.md",
        "docs/campaigns.md",
        "docs/levers.md",
    ] {
        let (text, scenarios, desk) = (
            std::fs::read_to_string(in_project(page)).unwrap(),
            Desk::copy_of("scenarios"),
            Desk::new(),
        );
        std::fs::rename(scenarios.path(""), desk.path("scenarios")).unwrap();
        let blocks = text
            .split("```console\n")
            .skip(1)
            .map(|block| block.split_once("```").unwrap().0);
        for session in blocks.flat_map(|block| block.split("$ tutelage ").skip(1)) {
            let (command, shown) = session.split_once('\n').unwrap();
            let Ran {
                status,
                out: printed,
                err,
            } = desk.run(command);
            let is_miss = command.starts_with("check") && shown.contains("MISSED")
                || shown.contains("No edit can");
            assert_eq!(status, Some(is_miss.into()), "tutelage {command}\n{err}");
            shown
                .split("…\n")
                .for_each(|passage| says(&printed, &[passage]));
            commands += 1;
        }
    }
    assert!(commands > 10);
}

#[test]
fn the_manual_lists_every_key() {
    let (desk, manual) = (
        Desk::with("[[training]]\n[[practice]]\n[[lessons]]"),
        std::fs::read_to_string(in_project("docs/scenarios.md")).unwrap(),
    );
    desk.ok("run s.toml --exact --no-plots --out o");
    for kind in ["training", "practice", "lessons"] {
        desk.read(&format!("o/{kind}.csv"))
            .split(',')
            .take_while(|head| *head != "status")
            .for_each(|key| says(&manual, &[&format!("`{key}`")]));
    }
}
