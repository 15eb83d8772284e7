//! The targets' part of `cargo calibrate`: how often is a target decided though it is on its bound?

use rayon::prelude::*;

use super::tests::EXAMPLES;

const SEEDS: u64 = 1000;
/// Few enough for the skew of the figures to show, and enough for three looks.
const TRIALS: [u64; 3] = [30, 1000, 40_000];

#[test]
#[ignore = "long; run by `cargo calibrate`"]
fn a_target_on_its_bound_is_seldom_passed_or_missed() {
    for example in EXAMPLES {
        let bound = format!("max = {}", example.exact_value());
        for trials in TRIALS {
            let scenario = example.scenario(trials, &bound);
            let is_decided = |&seed: &u64| !example.simulated(&scenario, seed).is_undecided();
            let decided = (0..SEEDS).into_par_iter().filter(is_decided).count();
            let share = decided as f64 / SEEDS as f64;
            println!(
                "{:.1}% decided in up to {trials} trials: {example:?}",
                share * 100.0
            );
            assert!(share <= 0.05);
        }
    }
}
