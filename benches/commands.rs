//! Whole commands, timed from start to exit. Name some of the parts in `main` to run only those.
//! `TUTELAGE` may name another build to time, and `BESIDE` one for `sweeps` to race against.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

struct Measured {
    seconds: f64,
    /// The peak resident memory, where the system tells it.
    mebibytes: f64,
    status: Option<i32>,
}

fn peak_mebibytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: f64 = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?
            .trim()
            .strip_suffix(" kB")?
            .parse()
            .ok()
    })?;
    Some(kibibytes / 1024.0)
}

fn program() -> String {
    std::env::var("TUTELAGE").unwrap_or(env!("CARGO_BIN_EXE_tutelage").into())
}

fn once(scenario: &str, arguments: &str) -> Measured {
    once_by(&program(), scenario, arguments)
}

/// Runs a command in a new folder, with the scenario in `s.toml`.
fn once_by(program: &str, scenario: &str, arguments: &str) -> Measured {
    let folder = TempDir::new().expect("a folder to work in");
    std::fs::write(folder.path().join("s.toml"), scenario).expect("room for the scenario");
    let mut command = Command::new(program);
    command
        .args(arguments.split(' '))
        .current_dir(&folder)
        .stdout(Stdio::null());
    let (start, mut mebibytes) = (Instant::now(), f64::NAN);
    let mut child = command.spawn().expect("the program starts");
    while child.try_wait().expect("the program ends").is_none() {
        mebibytes = peak_mebibytes(child.id()).unwrap_or(mebibytes);
        std::thread::sleep(
            (start.elapsed() / 200).clamp(Duration::from_micros(200), Duration::from_millis(10)),
        );
    }
    let status = child.wait().expect("the program ended").code();
    assert!(
        status == Some(0) || status == Some(1) && arguments.starts_with("tune"),
        "tutelage {arguments} failed"
    );
    Measured {
        seconds: start.elapsed().as_secs_f64(),
        mebibytes,
        status,
    }
}

fn best_of_three(scenario: &str, arguments: &str) -> f64 {
    (0..3)
        .map(|_| once(scenario, arguments).seconds)
        .fold(f64::INFINITY, f64::min)
}

/// A training study of so many thousand setups.
fn sweep(thousands: u32) -> String {
    let days = 6 + thousands;
    format!(
        "[[training]]\ntraining_value = \"1..25\"\nmodifier = \"-9..10\"\ncommitted = [true, false]\nlength = \"7d..{days}d\"\n"
    )
}

fn quick() {
    for arguments in [
        "run",
        "plan --downtime 1y --attempts 10 --teacher-adds 1 --teacher-distracted --student-distracted",
        "audit",
        "planner",
    ] {
        println!(
            "tutelage {arguments}: {:.0} ms",
            1000.0 * best_of_three("", arguments)
        );
    }
}

/// Where the time goes on rows and plots. The builds take turns, and each keeps its best.
fn sweeps() {
    let studies = "[[training]]\ntraining_value = '8..16'\nlength = '1w..8w'\n".repeat(200);
    let eternity = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/rules/eternity.toml");
    let compare = format!("compare default {eternity} --scenario s.toml");
    let inputs = [
        (
            "a million setups, one thread",
            sweep(1000),
            "run s.toml --exact --no-plots --threads 1",
        ),
        (
            "a million setups",
            sweep(1000),
            "run s.toml --exact --no-plots",
        ),
        (
            "a million setups, with plots",
            sweep(1000),
            "run s.toml --exact",
        ),
        ("compare, a million setups", sweep(1000), &compare),
        ("200 studies, with plots", studies, "run s.toml --exact"),
        ("the tour", String::new(), "run"),
        ("audit", String::new(), "audit"),
    ];
    let programs = Vec::from_iter([program()].into_iter().chain(std::env::var("BESIDE")));
    for (name, scenario, arguments) in inputs {
        let mut best = [f64::INFINITY; 2];
        for (turn, program) in (0..3).flat_map(|_| programs.iter().enumerate()) {
            best[turn] = best[turn].min(once_by(program, &scenario, arguments).seconds);
        }
        let beside = programs
            .get(1)
            .map(|_| format!(", {:.2} times as fast", best[1] / best[0]));
        println!("{name}: {:.2} s{}", best[0], beside.unwrap_or_default());
    }
}

fn tune() {
    let scenario = include_str!("tune.toml");
    let stakes = include_str!("../scenarios/balance.toml").to_owned()
        + "[[target]]\nfigure = 'best_commits'\ndowntime = '1w'\nmin = 0.3\nmax = 0.7";
    let run = once(
        &stakes,
        "tune s.toml --no-plots --free chart,cost.failed_commitment=0..8",
    );
    println!(
        "tune, nine rows and the stakes, with a target on the best plan: {:.2} s",
        run.seconds
    );
    let conflicting = scenario.replace("min = \"60%\" # the last", "min = \"90%\"");
    for (name, scenario, status) in [
        ("a chart exists", scenario, 0),
        ("none exists", &conflicting, 1),
    ] {
        let run = once(scenario, "tune s.toml --no-plots");
        assert_eq!(run.status, Some(status), "{name}");
        println!(
            "tune, nine rows at ±4, 5,184 setups, six targets, {name}: {:.2} s",
            run.seconds
        );
    }
}

/// Inputs that are within the limits, and costly unless alike setups share their work.
fn hard() {
    let target = |bound: &str| format!("\n[[target]]\nfigure = 'success_rate'\n{bound}\n");
    let tuning = |values: u32| {
        format!(
            "[[training]]\ntraining_value = '1..{values}'\nmodifier = '-10..14'\nlength = '7d..106d'\nattempts = '1..10'\ndice.specialization = [1, 2]{}",
            target("min = 0.5")
        )
    };
    let house = ["a", "b", "c", "d"]
        .map(|row| format!("house.{row} = [true, false]\n"))
        .concat();
    let torn = include_str!("../scenarios/balance.toml").replacen(
        "[[training]]\n",
        &format!(
            "[rules]\nchart.house = {{ a = 1, b = -1, c = 2, d = -2 }}\n[[training]]\n{house}"
        ),
        1,
    ) + &target("min = 0.61")
        + &target("max = 0.60");
    let lessons = "[[lessons]]\nlevel = '21..60'\nteacher_level = '61..160'\nteaching = '75..165'"
        .to_owned()
        + &target("min = 0.01").repeat(5);
    let years: Vec<[u32; 2]> = (1..=100).map(|year| [365 * year, 28 + year]).collect();
    let inputs = [
        ("a million setups", tuning(20), "tune s.toml --no-plots"),
        ("2.5 million setups", tuning(50), "tune s.toml --no-plots"),
        ("two bounds that contradict", torn, "tune s.toml --no-plots"),
        (
            "the population",
            include_str!("../scenarios/population.toml").to_owned(),
            "plan --scenario s.toml --downtime 100y --attempts 10",
        ),
        ("364,000 lessons, five targets", lessons, "check s.toml"),
        (
            "100 yearly time values",
            format!("time.values = {years:?}"),
            "planner --rules s.toml",
        ),
    ];
    for (name, scenario, arguments) in inputs {
        let run = once(&scenario, arguments);
        println!(
            "tutelage {arguments}, {name}: {:.2} s, {:.0} MiB",
            run.seconds, run.mebibytes
        );
    }
}

fn campaign() {
    let cast = format!(
        "{}/scenarios/cast/",
        env!("CARGO_MANIFEST_DIR").replace('\\', "/")
    );
    let party = include_str!("../scenarios/campaign.toml").replace("cast/", &cast);
    let (five, _) = party
        .split_once("strategies = ")
        .expect("a strategy of its own");
    println!(
        "a party of four, five strategies, with plots: {:.2} s",
        best_of_three(five, "run s.toml")
    );
    // With no awards nobody ever finishes, so no trial ends early.
    let poor = five.replace("\"1d4-1\"", "0");
    let sizes = [
        ("20", "1e5", five),
        ("20", "1e6", five),
        ("20", "1e5", &poor),
        ("200", "1e5", &poor),
    ];
    for (adventures, trials, scenario) in sizes {
        let awards = if scenario == five { "" } else { ", no awards" };
        let scenario = scenario.replace("adventures = 20", &format!("adventures = {adventures}"));
        let run = once(
            &scenario,
            &format!("run s.toml --trials {trials} --threads 1 --no-plots"),
        );
        println!(
            "{adventures} adventures{awards}, {trials} trials, one thread: {:.2} s, {:.0} MiB",
            run.seconds, run.mebibytes
        );
    }
}

fn roster() {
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

fn threads() {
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
        let (one, two) = (0..5).fold((f64::INFINITY, f64::INFINITY), |(one, two), _| {
            (seconds(1).min(one), seconds(2).min(two))
        });
        println!(
            "{name} at {trials} trials: two threads are {:.2} times as fast as one",
            one / two
        );
    }
}

fn scale() {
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

fn main() {
    let named: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let parts: [(&str, fn()); 8] = [
        ("quick", quick),
        ("sweeps", sweeps),
        ("tune", tune),
        ("hard", hard),
        ("campaign", campaign),
        ("roster", roster),
        ("threads", threads),
        ("scale", scale),
    ];
    parts
        .into_iter()
        .filter(|(name, _)| named.is_empty() || named.iter().any(|named| named == name))
        .for_each(|(_, part)| part());
}
