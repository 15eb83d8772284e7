//! `tutelage downtime --record`: the log is left as it was, or with the whole downtime added.

use std::fs::{self, File};
use std::process::Stdio;

use crate::desk::*;
use crate::downtime::PAIR;

/// Ada buys medicine, and Bo waits.
const BUYING: &str = "downtime s.toml --length 0d --awards 0 --record";
const HEADER: &str = "adventure,character,award,skill,learned,paid,teacher,length,committed\n";

fn with_log_file() -> Desk {
    Desk::with(&format!("{PAIR}log = 'log.csv'"))
}

fn with_log(log: impl AsRef<[u8]>) -> Desk {
    let desk = with_log_file();
    desk.write("log.csv", log);
    desk
}

#[test]
fn three_downtimes_in_a_row_end_in_a_finished_campaign() {
    let desk = with_log_file();
    let scenario = desk.read("s.toml");
    let first = desk.ok("downtime s.toml --length 2w --results f,f --record");
    says(
        &first,
        &["Recorded the downtime before adventure 1 in log.csv"],
    );
    let rows = "1,Ada,,medicine,yes,5,surgeon,7 days,yes\n1,\"Bo, the bold\",,medicine,no,0,surgeon,7 days,no\n";
    assert_eq!(desk.read("log.csv"), format!("{HEADER}{rows}"));

    // The same command again is for the next downtime, which needs its awards.
    desk.refuses(
        "downtime s.toml --length 2w --results f,f --record",
        &["--awards"],
    );
    let second = desk.json("downtime s.toml --length 3d --awards ada=2 --record");
    assert_eq!(second["adventure"], 2);
    assert_eq!(second["recorded"], true);
    says(
        &desk.read("log.csv"),
        &["2,Ada,2,,,,,,\n2,\"Bo, the bold\",0,,,,,,\n"],
    );

    let last = "downtime s.toml --length 1w --awards 1 --results success --record";
    says(
        &desk.ok(last),
        &["adventure 3 in log.csv", "raise adventures"],
    );
    let log = desk.read("log.csv");
    let over = [
        "is finished",
        "raise adventures",
        "Bo, the bold holds 1 possibility; knows medicine",
    ];
    for command in [
        last,
        "downtime s.toml",
        "run s.toml",
        "plan --scenario s.toml",
        "trace campaign s.toml",
        "compare default default --scenario s.toml",
    ] {
        says(&desk.ok(command), &over);
    }
    assert_eq!(desk.json(last)["status"], "finished");
    assert_eq!(desk.json("trace campaign s.toml")["status"], "finished");
    assert!(
        desk.rows("output/s/pair.csv")
            .iter()
            .all(|row| row["status"] == "finished")
    );
    assert_eq!(desk.read("log.csv"), log);
    assert_eq!(desk.read("s.toml"), scenario);

    desk.write(
        "s.toml",
        scenario.replace("adventures = 3", "adventures = [3, 4]"),
    );
    says(
        &desk.ok("run s.toml --trials 50"),
        &["before adventure 4", "With adventures 3 it is finished"],
    );
}

#[test]
fn new_rows_follow_the_files_separator_line_breaks_columns_and_encoding() {
    let before = "Our log\r\nNotes;Paid;Name;Skill;Adventure;;\r\n\"a;\nb\" ; ;Ada;;1\r\n# so far";
    let after = format!("{before}\r\n;5;Ada;medicine;2;;\r\n;;\"Bo, the bold\";;2;;\r\n");
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for encode in encodings {
        let desk = with_log(encode(before));
        desk.ok(BUYING);
        assert_eq!(fs::read(desk.path("log.csv")).unwrap(), encode(&after));
        assert_eq!(desk.files("").len(), 2);
    }
    let desk = with_log("sep=|\nadventure|character|skill|paid");
    desk.ok(BUYING);
    says(&desk.read("log.csv"), &["paid\n1|Ada|medicine|5\n"]);
    let desk = Desk::with(&format!(
        "csv_style = 'excel-eu'\n{PAIR}log = 'logs/ours.csv'"
    ));
    desk.ok(BUYING);
    assert!(
        desk.read("logs/ours.csv")
            .starts_with("\u{feff}adventure;character;")
    );
}

#[test]
fn every_name_reads_back_as_it_was() {
    for name in [
        "=SUM(A1)",
        "'=quoted",
        "#hash",
        "-",
        "NA",
        "Total",
        "'Max",
        "@a;b\t\"c\"",
        "two\nlines",
        "1.500",
        "#REF!",
        HOSTILE,
    ] {
        let label = toml::Value::from(name).to_string();
        let scenario = PAIR
            .replace("'Ada'", &label)
            .replace("'medicine'", "'=1+1'");
        let desk = Desk::with(&format!("{scenario}log = 'log.csv'"));
        desk.write("log.csv", "character;adventure;skill;paid\n");
        desk.ok(BUYING);
        let party = &desk.json("downtime s.toml --length 0d --awards 0")["party"];
        assert_eq!(party[0]["character"], name);
        assert_eq!(party[0]["knows"][0], "=1+1");
        let log = desk.read("log.csv");
        assert!(!log.contains("\n=") && !log.contains(";="), "{log}");
    }
}

#[test]
fn what_cannot_be_recorded_is_refused_and_nothing_is_written() {
    let no_learned = "adventure,character,skill,paid\n";
    for (log, flags, saying) in [
        (
            HEADER,
            "--length 2w --results s",
            "needs every result, and the next is for step 2",
        ),
        (
            no_learned,
            "--length 2w --results f,f",
            "a column headed \"learned\"",
        ),
        (
            no_learned,
            "--length 0d --awards 1",
            "a column headed \"award\"",
        ),
        (
            "adventure,character\n",
            "--length 0d",
            "a column headed \"skill\"",
        ),
    ] {
        let desk = with_log(log);
        let before = desk.files("");
        desk.refuses(
            &format!("downtime s.toml {flags} --record --out o"),
            &[saying],
        );
        assert_eq!(desk.files(""), before);
    }
    Desk::with(PAIR).refuses(BUYING, &["log = \"log.csv\""]);
    Desk::with(&format!("{PAIR}log = []")).refuses(BUYING, &["writes only CSV"]);
    Desk::with(&format!("{PAIR}log = 'log.xlsx'")).refuses(BUYING, &["writes only CSV"]);
}

#[test]
fn a_copy_in_an_output_folder_is_never_recorded_in() {
    let desk = with_log(format!("{HEADER}1,Ada,0\n"));
    desk.ok("run s.toml --trials 10 --no-plots --out o");
    let before = desk.files("o");
    desk.refuses(
        &BUYING.replace("s.toml", "o/run.toml"),
        &["a copy in an output folder"],
    );
    assert_eq!(desk.files("o"), before);

    // The log itself may share a folder with results, even where a copy would have its very bytes.
    desk.write("log.csv", &before["log.csv"]);
    desk.ok("run s.toml --trials 10 --no-plots --out .");
    desk.ok(BUYING);
    let log = desk.read("log.csv");
    desk.ok("run s.toml --trials 10 --no-plots --out .");
    assert_eq!(desk.read("log.csv"), log);
}

#[test]
fn a_log_that_is_open_elsewhere_or_read_only_is_left_as_it_was() {
    let desk = with_log(HEADER);
    let is_refused = |saying: &str| {
        let before = desk.files("");
        says(&desk.exits(1, BUYING), &[saying, "Nothing was written"]);
        assert_eq!(desk.files(""), before);
    };
    desk.write(".~lock.log.csv#", "");
    is_refused("open in LibreOffice");
    fs::remove_file(desk.path(".~lock.log.csv#")).unwrap();

    let file = File::open(desk.path("log.csv")).unwrap();
    // Windows lets nobody read past any other lock.
    file.lock_shared().unwrap();
    is_refused("has it open");
    file.unlock().unwrap();

    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("log.csv"), permissions).unwrap();
    is_refused("read-only");
}

#[test]
fn commands_that_race_never_record_one_downtime_twice() {
    let desk = with_log_file();
    let start = |_| {
        let mut command = desk.command("downtime s.toml --length 0d --record");
        command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let racers: Vec<_> = (0..6).map(start).collect();
    let statuses = racers.into_iter().map(|mut racer| racer.wait().unwrap());
    assert_eq!(statuses.filter(|status| status.success()).count(), 1);
    assert_eq!(desk.rows("log.csv").len(), 2);
}

#[cfg(unix)]
#[test]
fn a_log_that_is_a_link_stays_one_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = with_log_file();
    desk.write("shared/ours.csv", HEADER);
    fs::set_permissions(
        desk.path("shared/ours.csv"),
        fs::Permissions::from_mode(0o640),
    )
    .unwrap();
    symlink("shared/ours.csv", desk.path("log.csv")).unwrap();
    desk.ok(BUYING);
    assert!(desk.path("log.csv").is_symlink());
    assert_eq!(desk.rows("shared/ours.csv").len(), 2);
    assert_eq!(
        desk.path("log.csv")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
}
