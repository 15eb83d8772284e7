//! How time and memory go with more threads and larger inputs.

use tempfile::TempDir;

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
