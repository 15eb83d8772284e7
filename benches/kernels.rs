//! The simulator on one thread, beside plain Rust loops and the generator's raw speed.
//!
//! With `--json`, it prints only the loops' rates and figures, for the comparison with other tools.

use std::hint::black_box;
use std::time::Instant;

use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::json;
use tutelage::{Figure, Lessons, Practice, Rules, Setup, Training};

/// The best rate in three runs of a third of a second or more, and the figure that the work gave.
fn rate(mut work: impl FnMut(u64) -> f64) -> (f64, f64) {
    let (mut trials, mut rates, mut figure) = (1000, Vec::new(), 0.0);
    while rates.len() < 3 {
        let start = Instant::now();
        figure = black_box(work(black_box(trials)));
        match start.elapsed().as_secs_f64() {
            seconds if seconds < 0.3 => trials *= 2,
            seconds => rates.push(trials as f64 / seconds),
        }
    }
    (rates.into_iter().fold(0.0, f64::max), figure)
}

/// The mean of what `trial` returns.
fn plain(trial: impl Fn(&mut Pcg64Mcg) -> u32) -> (f64, f64) {
    let mut generator = Pcg64Mcg::seed_from_u64(1);
    rate(|trials| {
        (0..trials).map(|_| u64::from(trial(&mut generator))).sum::<u64>() as f64 / trials as f64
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

/// Four generators side by side fill a buffer, as the simulator's do.
fn bytes_per_second() -> f64 {
    let (mut generators, mut buffer) = ([1, 2, 3, 4].map(Pcg64Mcg::seed_from_u64), [[0; 4]; 256]);
    let (buffers, _) = rate(|buffers| {
        for _ in 0..buffers {
            let mut own = generators.clone();
            buffer.iter_mut().for_each(|words| *words = own.each_mut().map(Rng::next_u64));
            generators = own;
            black_box(&buffer);
        }
        0.0
    });
    buffers * size_of_val(&buffer) as f64
}

fn simulated(setup: impl Into<Setup>, rules: &str, figure: Figure) -> (f64, f64) {
    let (setup, rules) = (setup.into(), Rules::from_toml(rules).expect("valid rules"));
    rate(|trials| {
        tutelage::simulate(setup.clone(), &rules, trials, 1)
            .ok()
            .and_then(|run| run.get(figure))
            .expect("an allowed setup")
            .value
    })
}

fn training(modifier: i32, teacher_spends: bool, attempts: i32) -> Training {
    let mut setup = Training::default();
    (setup.modifier, setup.teacher_spends, setup.attempts) = (modifier, teacher_spends, attempts);
    setup
}

fn slowest(usual_session: f64, usual_student: f64) {
    let mut near_teacher = Lessons::default();
    near_teacher.level = Some(75);
    let success = Figure::SuccessRate;
    let many_again = "dice.roll_again.rated = [2, 4, 6, 8, 10, 12, 14, 16, 18, 20]";
    println!(
        "\n| slow setup | million trials/s | times slower than the usual |\n| --- | --- | --- |"
    );
    for (name, (rate, _), usual) in [
        ("the teacher's possibility", simulated(training(4, true, 1), "", success), usual_session),
        ("a d12", simulated(training(0, false, 1), "dice.sides = 12", success), usual_session),
        (
            "a d100, with the possibility",
            simulated(training(20, true, 1), "dice.sides = 100", success),
            usual_session,
        ),
        (
            "half the faces roll again",
            simulated(training(4, false, 1), many_again, success),
            usual_session,
        ),
        (
            "1,000 hopeless attempts",
            simulated(training(60, false, 1000), "", success),
            usual_session,
        ),
        (
            "1,000 hopeless attempts, with the possibility",
            simulated(training(60, true, 1000), "", success),
            usual_session,
        ),
        (
            "lessons to one level under the teacher",
            simulated(near_teacher, "", success),
            usual_student,
        ),
    ] {
        println!("| {name} | {:.1} | {:.1} |", rate / 1e6, usual / rate);
    }
}

fn main() {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()
        .expect("no pool yet");
    let loops = [
        plain(session),
        plain(|generator| climb(generator, [5, 5, 10, 20].into_iter().map(|face| face..face + 1))),
        plain(|generator| climb(generator, (0..41).map(|level| 0..(76 - level) * 84 / 100))),
    ];
    if std::env::args().any(|argument| argument == "--json") {
        let [training, practice, lessons] = loops;
        return println!(
            "{}",
            json!({ "bytes": bytes_per_second(), "training": training, "practice": practice, "lessons": lessons })
        );
    }
    let ours = [
        simulated(training(4, false, 1), "", Figure::SuccessRate),
        simulated(Practice::default(), "", Figure::Uses),
        simulated(Lessons::default(), "", Figure::Hours),
    ];
    println!("| work | Tutelage, million/s | plain loop | ratio |\n| --- | --- | --- | --- |");
    for ((name, (ours, figure)), (plain, plain_figure)) in
        ["training", "practice", "lessons"].into_iter().zip(ours).zip(loops)
    {
        assert!(
            (figure / plain_figure - 1.0).abs() < 0.01,
            "{name}: {figure} against {plain_figure}"
        );
        println!("| {name} | {:.0} | {:.1} | {:.1} |", ours / 1e6, plain / 1e6, ours / plain);
    }
    println!("\nThe generator gives {:.1} GB/s.", bytes_per_second() / 1e9);
    slowest(ours[0].0, ours[2].0);
}
