//! Studies of one learner: the everyday commands, large sweeps and tunings.

use crate::campaigns::party_of_four;
use crate::measure::{best_of_three, once, once_by, program};

/// A training study of so many thousand setups.
pub fn sweep(thousands: u32) -> String {
    let days = 6 + thousands;
    format!(
        "[[training]]\ntraining_value = \"1..25\"\nmodifier = \"-9..10\"\ncommitted = [true, false]\nlength = \"7d..{days}d\"\n"
    )
}

pub fn quick() {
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
pub fn sweeps() {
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
        ("the party of four", party_of_four(), "run s.toml"),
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

pub fn tune() {
    let scenario = include_str!("../tune.toml");
    let stakes = include_str!("../../scenarios/balance.toml").to_owned()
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
pub fn hard() {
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
    let torn = include_str!("../../scenarios/balance.toml").replacen(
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
            include_str!("../../scenarios/population.toml").to_owned(),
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
