//! The simulator on one thread, beside plain Rust loops and the generator's raw speed.
//!
//! With `--json`, it prints only the loops' rates and figures, for the comparison with other tools.

use std::hint::black_box;
use std::time::Instant;

use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::json;
use tutelage::{Figure, Lessons, Practice, Rules, Setup, Training};

/// Plays so many trials, and returns the figure that they give.
type Work = Box<dyn FnMut(u64) -> f64>;

/// Each work's best rate, and its figure. They take turns, so that a slow spell of the machine hits all alike.
fn race<const N: usize>(mut works: [Work; N]) -> [(f64, f64); N] {
    let (mut trials, mut best) = ([1000; N], [(0.0_f64, 0.0); N]);
    for _ in 0..20 {
        for ((work, trials), best) in works.iter_mut().zip(&mut trials).zip(&mut best) {
            *best = loop {
                let start = Instant::now();
                let figure = black_box(work(black_box(*trials)));
                match start.elapsed().as_secs_f64() {
                    ..0.1 => *trials *= 2,
                    seconds => break (best.0.max(*trials as f64 / seconds), figure),
                }
            };
        }
    }
    best
}

/// The mean of what `trial` returns.
fn plain(trial: impl Fn(&mut Pcg64Mcg) -> u32 + 'static) -> Work {
    Box::new(move |trials| {
        let mut generator = Pcg64Mcg::seed_from_u64(1);
        (0..trials)
            .map(|_| u64::from(trial(&mut generator)))
            .sum::<u64>() as f64
            / trials as f64
    })
}

/// A rated teacher who needs +2, which is a die total of 15.
fn session(generator: &mut Pcg64Mcg) -> u32 {
    let mut total = 0;
    loop {
        let face: u32 = generator.random_range(1..=20);
        total += face;
        if face != 10 && face != 20 {
            return (total >= 15).into();
        }
    }
}

/// The rolls needed to take each step, on a d100 that must show one of its `faces`.
fn climb(generator: &mut Pcg64Mcg, steps: impl Iterator<Item = std::ops::Range<u32>>) -> u32 {
    let mut rolls = 0;
    for faces in steps {
        rolls += 1;
        while !faces.contains(&generator.random_range(0..100)) {
            rolls += 1;
        }
    }
    rolls
}

/// Bytes for trials: four generators side by side fill a buffer, as the simulator's do.
fn generator() -> Work {
    Box::new(|bytes| {
        let (mut generators, mut buffer) =
            ([1, 2, 3, 4].map(Pcg64Mcg::seed_from_u64), [[0; 4]; 256]);
        for _ in 0..bytes / size_of_val(&buffer) as u64 {
            buffer
                .iter_mut()
                .for_each(|words| *words = generators.each_mut().map(Rng::next_u64));
            black_box(&buffer);
        }
        0.0
    })
}

fn simulated(setup: impl Into<Setup>, rules: &str, figure: Figure) -> Work {
    let (setup, rules) = (setup.into(), Rules::from_toml(rules).expect("valid rules"));
    Box::new(move |trials| {
        let run = tutelage::simulate(setup.clone(), &rules, trials, 1).expect("a valid setup");
        run.get(figure).expect("an allowed setup").value
    })
}

fn training(modifier: i32, teacher_spends: bool, attempts: i32) -> Training {
    let mut setup = Training::default();
    (setup.modifier, setup.teacher_spends, setup.attempts) = (modifier, teacher_spends, attempts);
    setup
}

fn slowest() {
    let mut near_teacher = Lessons::default();
    near_teacher.level = Some(75);
    let session = |setup, rules| simulated(setup, rules, Figure::SuccessRate);
    let many_again = "dice.roll_again.rated = [2, 4, 6, 8, 10, 12, 14, 16, 18, 20]";
    let setups = [
        ("the usual session", session(training(4, false, 1), "")),
        (
            "the teacher's possibility",
            session(training(4, true, 1), ""),
        ),
        ("a d12", session(training(0, false, 1), "dice.sides = 12")),
        (
            "2d10",
            session(training(4, false, 1), "dice = { count = 2, sides = 10 }"),
        ),
        (
            "3d6",
            session(
                training(4, false, 1),
                "dice = { count = 3, sides = 6, roll_again.rated = [6] }",
            ),
        ),
        (
            "a d100, with the possibility",
            session(training(20, true, 1), "dice.sides = 100"),
        ),
        (
            "half the faces roll again",
            session(training(4, false, 1), many_again),
        ),
        (
            "1,000 hopeless attempts",
            session(training(60, false, 1000), ""),
        ),
        (
            "the same, with the possibility",
            session(training(60, true, 1000), ""),
        ),
        (
            "the usual lessons",
            simulated(Lessons::default(), "", Figure::Hours),
        ),
        (
            "lessons to one level under the teacher",
            simulated(near_teacher, "", Figure::Hours),
        ),
    ];
    println!("\n| setup | million trials/s |\n| --- | --- |");
    for (name, (rate, _)) in setups
        .each_ref()
        .map(|(name, _)| *name)
        .into_iter()
        .zip(race(setups.map(|(_, work)| work)))
    {
        println!("| {name} | {:.1} |", rate / 1e6);
    }
}

fn main() {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()
        .expect("no pool yet");
    let [(bytes, _), results @ ..] = race([
        generator(),
        simulated(training(4, false, 1), "", Figure::SuccessRate),
        plain(session),
        simulated(Practice::default(), "", Figure::Uses),
        plain(|generator| {
            climb(
                generator,
                [5, 5, 10, 20].into_iter().map(|face| face..face + 1),
            )
        }),
        simulated(Lessons::default(), "", Figure::Hours),
        plain(|generator| climb(generator, (0..41).map(|level| 0..(76 - level) * 84 / 100))),
    ]);
    let pairs = ["training", "practice", "lessons"]
        .into_iter()
        .zip(results.as_chunks::<2>().0);
    if std::env::args().any(|argument| argument == "--json") {
        let loops: serde_json::Value = pairs
            .map(|(name, [_, plain])| (name, json!(plain)))
            .collect();
        return println!("{}", json!({ "bytes": bytes, "loops": loops }));
    }
    println!("| million trials/s | Tutelage | plain loop | ratio |\n| --- | --- | --- | --- |");
    for (name, [(ours, figure), (plain, plain_figure)]) in pairs {
        assert!(
            (figure / plain_figure - 1.0).abs() < 0.01,
            "{name}: {figure} against {plain_figure}"
        );
        println!(
            "| {name} | {:.0} | {:.1} | {:.1} |",
            ours / 1e6,
            plain / 1e6,
            ours / plain
        );
    }
    println!("\nThe generator gives {:.1} GB/s.", bytes / 1e9);
    slowest();
}
