//! The simulator on one thread, beside plain Rust loops and the generator's raw speed.
//!
//! With `--json`, it prints only the loops' rates and figures, for the comparison with other tools.

use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::json;
use tutelage::{Figure, Lessons, Practice, Routine, Rules, Setup, Training};

/// Plays so many trials, and returns the figure that they give.
type Work = Box<dyn FnMut(u64) -> f64>;

/// One work that is being timed.
struct Timing {
    work: Work,
    /// Enough trials to take a tenth of a second.
    trials: u64,
    /// The best so far, in trials a second.
    rate: f64,
    /// The figure that the work last gave.
    figure: f64,
}

impl Timing {
    fn of(work: Work) -> Self {
        Self {
            work,
            trials: 1000,
            rate: 0.0,
            figure: 0.0,
        }
    }

    fn run_once(&mut self) {
        loop {
            let start = Instant::now();
            self.figure = black_box((self.work)(black_box(self.trials)));
            let seconds = start.elapsed().as_secs_f64();
            if seconds >= 0.1 {
                self.rate = self.rate.max(self.trials as f64 / seconds);
                return;
            }
            self.trials *= 2;
        }
    }
}

/// Times each work 20 times. They take turns, so that a slow spell of the machine hits all alike.
fn race(mut timings: Vec<&mut Timing>) {
    for _ in 0..20 {
        for timing in &mut timings {
            timing.run_once();
        }
    }
}

/// A plain loop, whose figure is the mean of what `trial` returns.
fn plain(trial: impl Fn(&mut Pcg64Mcg) -> u32 + 'static) -> Timing {
    Timing::of(Box::new(move |trials| {
        let mut generator = Pcg64Mcg::seed_from_u64(1);
        let sum: u64 = (0..trials).map(|_| u64::from(trial(&mut generator))).sum();
        sum as f64 / trials as f64
    }))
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
fn climb(generator: &mut Pcg64Mcg, steps: impl Iterator<Item = Range<u32>>) -> u32 {
    let mut rolls = 0;
    for faces in steps {
        rolls += 1;
        while !faces.contains(&generator.random_range(0..100)) {
            rolls += 1;
        }
    }
    rolls
}

/// The default learner: level 41, at 1/8, 1/8, 1/4 and 1/2.
fn practice(generator: &mut Pcg64Mcg) -> u32 {
    let exact_rolls = [5, 5, 10, 20].into_iter().map(|face| face..face + 1);
    climb(generator, exact_rolls)
}

/// The default student: 41 points, from a teacher at 76 with Teaching 84.
fn lessons(generator: &mut Pcg64Mcg) -> u32 {
    climb(generator, (0..41).map(|level| 0..(76 - level) * 84 / 100))
}

/// The default routine, die by die: the week in which it reaches the `goal`.
fn routine(generator: &mut Pcg64Mcg, goal: u32) -> u32 {
    const PROPER_LEVEL: u32 = 41;
    let mut exact_rolls = &[5, 5, 10, 20][..];
    let mut level = 0;
    let mut week = 0;
    while level < goal {
        week += 1;
        for _ in 0..2 {
            level += u32::from(generator.random_range(0..100) < (76 - level) * 84 / 100);
        }
        for _ in 0..10 {
            let roll = generator.random_range(0..100);
            if level >= PROPER_LEVEL {
                level += u32::from(roll == level);
            } else if roll == exact_rolls[0] {
                exact_rolls = &exact_rolls[1..];
                if exact_rolls.is_empty() {
                    level = PROPER_LEVEL;
                }
            }
        }
    }
    week
}

fn routine_to(goal: i32) -> Routine {
    let mut setup = Routine::default();
    setup.goal = Some(goal);
    setup
}

/// Prints how long the exact figures take, for the usual routine and the slowest that we know.
fn print_routine_solving() {
    let mut slowest = routine_to(100);
    slowest.level = Some(-1000);
    slowest.student_level = -1000;
    slowest.teacher_level = 100;
    slowest.teaching = 1;
    slowest.hours_per_week = 1;
    slowest.uses_per_week = 1000;
    for (name, setup) in [("default", Routine::default()), ("slowest", slowest)] {
        let start = Instant::now();
        let odds = tutelage::odds(setup, &Rules::default()).expect("a valid setup");
        let milliseconds = start.elapsed().as_secs_f64() * 1e3;
        let weeks = odds.get(Figure::Weeks).expect("a reachable goal");
        println!("The {name} routine, of {weeks:.0} weeks, is solved in {milliseconds:.2} ms.");
    }
}

/// Counts bytes in place of trials: four generators side by side fill a buffer, as the simulator's
/// do.
fn random_bytes() -> Timing {
    Timing::of(Box::new(|bytes| {
        let mut generators = [1, 2, 3, 4].map(Pcg64Mcg::seed_from_u64);
        let mut buffer = [[0; 4]; 256];
        for _ in 0..bytes / size_of_val(&buffer) as u64 {
            for words in &mut buffer {
                *words = generators.each_mut().map(Rng::next_u64);
            }
            black_box(&buffer);
        }
        0.0
    }))
}

fn simulated(setup: impl Into<Setup>, rules: &str, figure: Figure) -> Timing {
    let setup = setup.into();
    let rules = Rules::from_toml(rules).expect("valid rules");
    Timing::of(Box::new(move |trials| {
        let run = tutelage::simulate(setup.clone(), &rules, trials, 1).expect("a valid setup");
        run.get(figure).expect("an allowed setup").value
    }))
}

fn training(modifier: i32, attempts: i32) -> Training {
    let mut setup = Training::default();
    setup.modifier = modifier;
    setup.attempts = attempts;
    setup
}

fn spending(mut setup: Training) -> Training {
    setup.teacher_spends = true;
    setup
}

/// Prints the rates of the setups and rules that the kernels find hardest.
fn print_hard_setups() {
    let sessions = |setup, rules| simulated(setup, rules, Figure::SuccessRate);
    let usual = |rules| sessions(training(4, 1), rules);
    let class = |setup| simulated(setup, "", Figure::Hours);
    let three_d6 = "dice = { count = 3, sides = 6, roll_again.rated = [6] }";
    let even_faces_again = "dice.roll_again.rated = [2, 4, 6, 8, 10, 12, 14, 16, 18, 20]";
    let hopeless = training(60, 1000);
    let mut near_teacher = Lessons::default();
    near_teacher.level = Some(75);
    let mut rows = [
        ("the usual session", usual("")),
        (
            "the teacher's possibility",
            sessions(spending(training(4, 1)), ""),
        ),
        ("a d12", sessions(training(0, 1), "dice.sides = 12")),
        ("2d10", usual("dice = { count = 2, sides = 10 }")),
        ("3d6", usual(three_d6)),
        (
            "a d100, with the possibility",
            sessions(spending(training(20, 1)), "dice.sides = 100"),
        ),
        ("half the faces roll again", usual(even_faces_again)),
        ("1,000 hopeless attempts", sessions(hopeless.clone(), "")),
        (
            "the same, with the possibility",
            sessions(spending(hopeless), ""),
        ),
        ("the usual lessons", class(Lessons::default())),
        (
            "lessons to one level under the teacher",
            class(near_teacher),
        ),
    ];
    race(rows.iter_mut().map(|(_, timing)| timing).collect());
    println!("\n| setup | million trials/s |\n| --- | --- |");
    for (name, timing) in rows {
        println!("| {name} | {:.1} |", timing.rate / 1e6);
    }
}

/// One study, simulated by Tutelage and by a plain loop.
struct Study {
    name: &'static str,
    tutelage: Timing,
    plain: Timing,
}

fn main() {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()
        .expect("no pool yet");
    let mut bytes = random_bytes();
    let mut studies = [
        Study {
            name: "training",
            tutelage: simulated(training(4, 1), "", Figure::SuccessRate),
            plain: plain(session),
        },
        Study {
            name: "practice",
            tutelage: simulated(Practice::default(), "", Figure::Uses),
            plain: plain(practice),
        },
        Study {
            name: "lessons",
            tutelage: simulated(Lessons::default(), "", Figure::Hours),
            plain: plain(lessons),
        },
        Study {
            name: "routine",
            tutelage: simulated(Routine::default(), "", Figure::Weeks),
            plain: plain(|generator| routine(generator, 41)),
        },
        Study {
            name: "routine_to_60",
            tutelage: simulated(routine_to(60), "", Figure::Weeks),
            plain: plain(|generator| routine(generator, 60)),
        },
    ];
    let mut timings = vec![&mut bytes];
    for study in &mut studies {
        timings.push(&mut study.tutelage);
        timings.push(&mut study.plain);
    }
    race(timings);

    if std::env::args().any(|argument| argument == "--json") {
        let mut loops = json!({});
        for Study { name, plain, .. } in studies {
            loops[name] = json!([plain.rate, plain.figure]);
        }
        println!("{}", json!({ "bytes": bytes.rate, "loops": loops }));
        return;
    }
    println!("| million trials/s | Tutelage | plain loop | ratio |\n| --- | --- | --- | --- |");
    for Study {
        name,
        tutelage,
        plain,
    } in studies
    {
        assert!(
            (tutelage.figure / plain.figure - 1.0).abs() < 0.01,
            "{name}: {} against {}",
            tutelage.figure,
            plain.figure
        );
        println!(
            "| {name} | {:.0} | {:.1} | {:.1} |",
            tutelage.rate / 1e6,
            plain.rate / 1e6,
            tutelage.rate / plain.rate
        );
    }
    println!("\nThe generator gives {:.1} GB/s.", bytes.rate / 1e9);
    print_hard_setups();
    print_routine_solving();
}
