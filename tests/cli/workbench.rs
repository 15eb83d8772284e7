//! The workbench's server: its guards and its jobs.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::bench::*;
use crate::desk::*;

#[test]
fn a_request_needs_the_token_and_this_host_and_origin() {
    let bench = Bench::on(&Desk::new(), "");
    let host = format!("Host: {}", bench.host);
    let page = format!("GET /?token={}", bench.token);
    let (status, answer) = bench.send(&page, &host, b"");
    assert!(status == 200 && answer.contains("default-src 'self'"));
    // A cookie would go to every other server on this machine, and so would a full referrer.
    assert!(!answer.contains("set-cookie") && answer.contains("referrer-policy: same-origin"));
    says(&answer, &[&format!("<base href=\"/{}/\">", bench.token)]);
    let start = format!("POST /{}/api/start", bench.token);
    let from_the_page = format!("{host}\r\nOrigin: http://{}", bench.host);
    assert_eq!(bench.send(&start, &from_the_page, b"").0, 200);
    for (opening, headers) in [
        ("GET /", host.clone()),
        ("GET /main.js", host.clone()),
        ("POST /api/start", host.clone()),
        ("GET /?token=", host.clone()),
        (&page[..page.len() - 1], host.clone()),
        (&page, "Host: example.test".to_owned()),
        (&page, host.replace("127.0.0.1", "localhost")),
        (&page, format!("{host}\r\nOrigin: null")),
        (&start, format!("{host}\r\nOrigin: http://127.0.0.1:1")),
        ("GET //main.js", host.clone()),
    ] {
        let (status, answer) = bench.send(opening, &headers, b"");
        assert!(
            status == 403 && !answer.contains(&bench.token),
            "{opening} {headers}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_address_that_the_browser_is_opened_with_works_once_and_only_for_the_page() {
    let desk = Desk::new();
    // This opener only writes down its address.
    desk.write("xdg-open", "#!/bin/sh\necho \"$1\" > opened");
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(desk.path("xdg-open"), executable).unwrap();
    let mut command = desk.command("workbench");
    command.env("PATH", desk.path(""));
    let bench = Bench::start(command);
    let opened = wait_for(|| {
        let line = std::fs::read_to_string(desk.path("opened")).ok()?;
        Some(Client::at(line.strip_suffix('\n')?))
    });
    assert_ne!(opened.token, bench.token);
    assert_eq!(opened.ask("POST", "/api/start", b"").0, 403);
    assert_eq!(opened.ask("GET", "/", b"").0, 200);
    assert_eq!(opened.ask("GET", "/", b"").0, 403);
    assert_eq!(bench.ask("GET", "/", b"").0, 200);
}

#[test]
fn a_bad_request_never_stops_the_server() {
    let desk = Desk::new();
    let bench = Bench::on(&desk, "");
    assert_eq!(
        bench.ask("POST", "/api/view", &vec![b' '; (8 << 20) + 1]).0,
        413
    );
    assert_eq!(
        bench.ask("POST", "/api/change", &vec![b'['; 100_000]).0,
        400
    );
    for path in [
        "/../Cargo.toml",
        "/%ff",
        "/results/run/..%2f..%2fs.toml",
        "/api/start",
    ] {
        assert_eq!(bench.ask("GET", path, b"").0, 404, "{path}");
    }
    TcpStream::connect(&bench.host)
        .unwrap()
        .write_all(b"\x00\xff nonsense\r\n\r\n")
        .unwrap();
    for path in [
        json!([]),
        json!([3]),
        json!(["training", 9, "x"]),
        json!(["a.".repeat(5000)]),
        json!(["training", 0, 0]),
    ] {
        bench.put("[[training]]");
        for action in ["set", "add", "remove"] {
            let edit = json!({
                "role": "scenario", "path": path, "do": action, "text": "[".repeat(5000), "shape": "many", "values": {}
            });
            let view = bench.change(json!({ "do": "edit", "edits": [edit] }));
            let is_answered = view["reply"]["outcome"] == "refused" || view["fault"].is_object();
            assert!(is_answered || action == "remove", "{action} {path}");
        }
    }
    let nested = bench.put(&format!("x = {}", "[".repeat(5000)));
    says(nested["fault"]["message"].as_str().unwrap(), &["nest"]);
    assert!(bench.put("[[training]]")["fault"].is_null());
}

#[cfg(unix)]
#[test]
fn it_keeps_to_its_folder_and_the_files_named_at_the_start() {
    let desk = Desk::new();
    desk.write("in/s.toml", "[[training]]\ncases = '../named.csv'");
    for name in ["named.csv", "secret.csv", "secret.toml"] {
        desk.write(name, "label\nhush");
    }
    for (target, link) in [
        ("secret.csv", "in/link.csv"),
        ("secret.toml", "in/link.toml"),
        ("", "in/up"),
        ("new.toml", "in/dangling.toml"),
    ] {
        std::os::unix::fs::symlink(desk.path(target), desk.path(link)).unwrap();
    }
    let bench = Bench::on(&desk, "in/s.toml");
    let before = desk.files("");
    assert!(bench.view()["fault"].is_null());
    for file in [
        "../secret.csv",
        "link.csv",
        "up/secret.csv",
        "../none.csv",
        "none/../../secret.csv",
        desk.path("secret.csv").to_str().unwrap(),
    ] {
        for scenario in [
            format!("[[training]]\ncases = '{file}'"),
            format!("rules = '{file}'\n[[training]]"),
        ] {
            let view = bench.put(&scenario).to_string();
            assert!(
                view.contains("outside the workbench's folder") && !view.contains("hush"),
                "{scenario}"
            );
            bench.refuses("begin/run", json!({}), "outside");
        }
    }
    let refuses = |action: Value, saying: &str| {
        says(
            bench.change(action)["reply"]["message"].as_str().unwrap(),
            &[saying],
        );
    };
    for name in [
        "../secret.toml",
        "link.toml",
        "up/new.toml",
        "dangling.toml",
        "none/../../new.toml",
    ] {
        bench.put("[[training]]");
        refuses(
            json!({ "do": "open", "role": "rules", "choice": { "file": name } }),
            "outside",
        );
        refuses(
            json!({ "do": "save", "role": "scenario", "name": name }),
            "outside",
        );
    }
    refuses(
        json!({ "do": "save", "role": "rules", "name": "run.sh" }),
        ".toml",
    );
    assert_eq!(
        bench.post("bring/..%2fnew.csv", json!(1))["name"],
        "new.csv"
    );
    assert_eq!(bench.post("bring/link.csv", json!(1))["name"], "link-2.csv");
    assert!(
        desk.files("") == before
            && !bench
                .post("files", json!({}))
                .to_string()
                .contains("secret")
    );
}

#[test]
fn every_shipped_scenario_opens_with_the_commands_figures() {
    let desk = Desk::new();
    let shipped = Desk::copy_of("scenarios");
    let bench = Bench::on(&desk, "");
    let choices = bench.post("files", json!({}));
    let listed = choices["scenario"]["shipped"].as_array().unwrap();
    let in_project = shipped
        .files("")
        .into_keys()
        .filter(|name| name.ends_with(".toml"));
    assert_eq!(listed.len(), in_project.count());
    for choice in listed {
        let name = choice["name"].as_str().unwrap();
        let view = bench
            .change(json!({ "do": "open", "role": "scenario", "choice": { "shipped": name } }));
        let text = text_of(&view, "scenario");
        assert!(view["fault"].is_null(), "{name}: {}", view["fault"]);
        if text.contains("\n[[target]]") {
            let checked = shipped.run(&format!("check {name} --json")).out;
            let checked: Value = serde_json::from_str(&checked).unwrap();
            assert_eq!(bench.targets(), checked["targets"], "{name}");
        }
        // The text differs where a roster's rows were copied into it.
        if text != shipped.read(name) {
            desk.write(name, text);
            let run = format!("run {name} --trials 100 --no-plots --out o");
            desk.ok(&run);
            shipped.ok(&run);
            let from_rosters = shipped.files("o");
            for (table, bytes) in desk.files("o") {
                assert!(
                    !table.ends_with(".csv") || from_rosters[&table] == bytes,
                    "{name}: {table}"
                );
            }
        }
    }
}

#[test]
fn a_job_tells_its_progress_and_leaves_nothing_when_stopped() {
    let desk = Desk::new();
    let bench = Bench::on(&desk, "");
    let campaign = "[[campaign]]
        adventures = 5
        award = '1d4'
        downtime = '2w'
        wait_cost = 1
        skills = [{ label = 'stealth' }]
        party = [{ label = 'soldier', wants = 'stealth' }]
        teachers = [{ label = 'sergeant', training_value = 10 }]";
    for (scenario, doing) in [
        ("trials = 1e13\n[[training]]", "Simulating"),
        (
            &format!("trials = 1e10\n{campaign}"),
            "Playing the campaigns",
        ),
    ] {
        bench.put(scenario);
        bench.post("begin/run", json!({}));
        bench.until("run", |state| {
            state["doing"] == doing && state["share"].as_f64() > Some(0.0)
        });
        bench.put("[[training]]");
        assert_eq!(bench.live("figures").1["state"], "done");
        assert_eq!(files_but_draft(&desk).len(), 1);
        assert_eq!(bench.post("stop/run", json!({}))["state"], "idle");
        // A job's folder stays until its threads have ended.
        wait_for(|| files_but_draft(&desk).is_empty().then_some(()));
    }
}

#[test]
fn a_job_that_fails_says_why_and_the_next_gives_the_commands_answer() {
    let desk = Desk::new();
    let bench = Bench::on(&desk, "");
    bench.put("[[training]]");
    bench.post("begin/tune", json!({}));
    let failed = bench.until("tune", |state| state["state"] != "working");
    says(failed["message"].as_str().unwrap(), &["needs a target"]);

    let scenario = "[[training]]\n[[target]]\nfigure = 'success_rate'\nmin = '60%'";
    let name = bench.put(scenario)["files"]["scenario"]["name"].clone();
    bench.change(set("rules", "chart.base", "9", "one"));
    let mut request = json!({ "free": "base", "max_change": "many" });
    bench.refuses("begin/tune", request.clone(), "The largest change");
    request["max_change"] = "9".into();
    bench.post("begin/tune", request);
    let done = bench.until("tune", |state| state["state"] != "working");
    let command = done["command"].as_str().unwrap();
    let terminal = Desk::new();
    terminal.write(name.as_str().unwrap(), scenario);
    let in_a_terminal = terminal.json(command.strip_prefix("tutelage ").unwrap());
    assert_eq!(done["json"], in_a_terminal);
    let (status, rules) = bench.ask("GET", "/results/tune/tuned-rules.toml", b"");
    assert!(status == 200 && rules.contains("base"), "{rules}");
}

#[test]
fn a_simulated_party_is_tuned_as_in_a_terminal_and_within_its_budget() {
    let desk = Desk::copy_of("scenarios");
    let scenario = desk
        .read("party-balance.toml")
        .replace("trials = 10000", "trials = 500");
    let scenario = scenario.replace("min = 0.65", "min = 0.6");
    desk.write("s.toml", &scenario);
    let bench = Bench::on(&desk, "s.toml");
    let tune = |budget: &str| {
        bench.post("begin/tune", json!({ "free": "base", "budget": budget }));
        bench.until("tune", |state| state["state"] != "working")
    };
    let done = tune("600");
    assert_eq!(done["json"]["changes"], json!({ "base": 9 }));
    let command = done["command"].as_str().unwrap();
    assert_eq!(
        done["json"],
        desk.json(command.strip_prefix("tutelage ").unwrap())
    );
    let report = |name: &str| bench.ask("GET", &format!("/results/tune/{name}"), b"").1;
    says(
        &report("report.html"),
        &["Change &quot;Base difficulty&quot; from"],
    );
    assert_eq!(tune("0")["json"]["found"], false);
    says(&report("report.html"), &["Allow more seconds"]);
}

#[test]
fn the_next_start_clears_a_killed_workbenchs_folders_and_no_running_ones() {
    let desk = Desk::new();
    let with_a_sheet = || {
        let bench = Bench::on(&desk, "");
        bench.post("begin/sheet", json!({}));
        bench.until("sheet", |state| state["state"] == "done");
        bench
    };
    let running = with_a_sheet();
    let in_use = files_but_draft(&desk);
    drop(with_a_sheet());
    // Version 0.1 held no lock.
    desk.write(".tutelage-workbench-old/results/sheet.html", "");
    assert_eq!(files_but_draft(&desk).len(), 3);

    let _next = Bench::on(&desk, "");
    assert_eq!(files_but_draft(&desk), in_use);
    assert_eq!(running.ask("GET", "/results/sheet/sheet.html", b"").0, 200);
}

/// Starts the program as Windows' file manager would, and hands what it prints to `use_it`.
#[cfg(target_os = "linux")]
fn from_explorer(desk: &Desk, dropped: &[std::path::PathBuf], use_it: impl FnOnce(&str)) {
    std::os::unix::fs::symlink("/bin/sh", desk.path("explorer.exe")).unwrap();
    let mut explorer = std::process::Command::new(desk.path("explorer.exe"))
        .args(["-c", "\"$0\" \"$@\" & read _; kill $!; wait"])
        .arg(env!("CARGO_BIN_EXE_tutelage"))
        .args(dropped)
        // With no PATH, no browser is found to open.
        .env_clear()
        .env("PATH", desk.path(""))
        .current_dir(desk.path(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(explorer.stdout.take().unwrap()).lines();
    use_it(&lines.next().unwrap().unwrap());
    explorer.wait().unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn a_double_click_leads_to_the_workbench_and_a_bare_command_to_the_help() {
    let desk = Desk::new();
    says(&desk.exits(2, ""), &["Usage:"]);
    from_explorer(&desk, &[], |address| {
        says(address, &["http://127.0.0.1:", "token="]);
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_scenario_that_is_dropped_on_the_program_is_opened() {
    let desk = Desk::new();
    desk.write("our game/my plan.toml", "[[lessons]]");
    from_explorer(&desk, &[desk.path("our game/my plan.toml")], |address| {
        assert_eq!(
            text_of(&Client::at(address).view(), "scenario"),
            "[[lessons]]"
        );
    });
}
