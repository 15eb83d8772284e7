//! How time and memory go with more threads and larger inputs.

use tempfile::TempDir;

use crate::campaigns::{party_of, party_of_four};
use crate::measure::{best_of_three, once};
use crate::studies::sweep;

pub fn roster() {
    let folder = TempDir::new().expect("a folder for the workbooks");
    let seconds = [10_000, 100_000].map(|rows| {
        let path = folder.path().join(format!("{rows}.xlsx"));
        let write = || {
            let mut book = rust_xlsxwriter::Workbook::new();
            let sheet = book.add_worksheet();
            sheet.write_row(
                0,
                0,
                [
                    "Name",
                    "Story",
                    "Training value",
                    "Modifier",
                    "HP",
                    "Committed",
                ],
            )?;
            for row in 1..=rows {
                sheet.write_row(
                    row,
                    0,
                    [
                        format!("NPC {row}"),
                        format!("Born in the year {row}, far away"),
                    ],
                )?;
                sheet
                    .write_row(row, 2, [8 + row % 9, row % 5, row % 40])?
                    .write(row, 5, row % 2 == 0)?;
            }
            book.save(&path)
        };
        write().expect("room for the workbook");
        let scenario = format!(
            "[[training]]\nteachers = '{}'\n[[target]]\nfigure = 'cost'\nmin = 0",
            path.display()
        );
        best_of_three(&scenario, "check s.toml")
    });
    println!(
        "a workbook of 100,000 rows: {:.2} s, {:.1} times one of 10,000",
        seconds[1],
        seconds[1] / seconds[0]
    );
}

pub fn threads() {
    // Turn about, so that a slow spell of the machine hits both alike.
    for (name, scenario, trials) in [
        ("one setup", "[[training]]".to_owned(), "1e10"),
        ("100,000 setups", sweep(100), "1e5"),
        ("practice", "[[practice]]".to_owned(), "3e8"),
        ("the party of four", party_of_four(), "3e5"),
    ] {
        let seconds = |threads: u32| {
            once(
                &scenario,
                &format!("run s.toml --trials {trials} --threads {threads} --no-plots --quiet"),
            )
            .seconds
        };
        let mut one_thread = f64::INFINITY;
        let mut two_threads = f64::INFINITY;
        for _ in 0..5 {
            one_thread = one_thread.min(seconds(1));
            two_threads = two_threads.min(seconds(2));
        }
        println!(
            "{name} at {trials} trials: two threads are {:.2} times as fast as one",
            one_thread / two_threads
        );
    }
}

pub fn scale() {
    let [few, many] = ["1e8", "1e11"].map(|trials| {
        once(
            "[[training]]",
            &format!("run s.toml --trials {trials} --no-plots"),
        )
        .mebibytes
    });
    println!("one setup: {few:.0} MiB at 1e8 trials, {many:.0} MiB at 1e11");
    let runs = [100, 1000, 5000].map(|thousands| {
        (
            thousands,
            once(&sweep(thousands), "run s.toml --trials 10000"),
        )
    });
    for (thousands, run) in &runs {
        let ratio = run.seconds / runs[0].1.seconds;
        println!(
            "{thousands} thousand setups at 10,000 trials, with plots: {:.1} s ({ratio:.1} times the first), {:.0} MiB",
            run.seconds, run.mebibytes
        );
    }
}

/// Prints a command's time and memory at each size. `scenario_of` writes the scenario for one.
fn growth_of(what: &str, sizes: &[usize], arguments: &str, scenario_of: impl Fn(usize) -> String) {
    println!("tutelage {arguments}");
    for &size in sizes {
        let run = once(&scenario_of(size), arguments);
        println!(
            "  {size} {what}: {:.2} s, {:.0} MiB",
            run.seconds, run.mebibytes
        );
    }
}

/// A party, a log and a roster, each from its usual size to ten times that or its limit.
pub fn growth() {
    let folder = TempDir::new().expect("a folder for the tables");
    let save = |name: &str, text: String| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).expect("room for the table");
        path.display().to_string()
    };

    for arguments in ["downtime s.toml --length 3w", "run s.toml --trials 1e4"] {
        growth_of("characters", &[4, 12], arguments, |size| party_of(size, 3));
    }

    let with_log = |rows: usize| {
        let mut log = "adventure,character,award,skill,learned,paid,teacher,length\n".to_owned();
        for row in 0..rows {
            let adventure = 1 + 10 * row / rows;
            let member = row % 4;
            log += &format!("{adventure},m{member},0,s{},no,0,t0,7 days\n", 2 * member);
        }
        let with_key = format!("[[campaign]]\nlog = '{}'", save("log.csv", log));
        party_of(4, 3).replace("[[campaign]]", &with_key)
    };
    // The longest leaves room under the limit for the rows that are recorded.
    let lengths = [100, 1000, 10_000, 99_900];
    let record = "downtime s.toml --length 3w --awards 1 --seed 1 --record";
    growth_of("rows in the log", &lengths, record, with_log);

    let with_roster = |rows: usize| {
        let mut roster = "Name,Story,Training value,Modifier\n".to_owned();
        for row in 0..rows {
            let value = 8 + row % 9;
            roster += &format!("NPC {row},Born in the year {row},{value},{}\n", row % 5);
        }
        format!("[[training]]\nteachers = '{}'", save("roster.csv", roster))
    };
    let lengths = [100, 1000, 10_000, 100_000];
    for arguments in ["run s.toml --trials 1e4", "plan --scenario s.toml"] {
        growth_of("rows in the roster", &lengths, arguments, with_roster);
    }
}
