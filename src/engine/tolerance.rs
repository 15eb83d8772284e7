//! When two exact figures count as equal, so that rounding never settles a tie or misses a bound.

/// Figures are equal if they differ by at most this share of the larger.
pub const RELATIVE: f64 = 1e-12;

pub fn equal(a: f64, b: f64) -> bool {
    let gap = (a - b).abs();
    a == b || (gap <= RELATIVE * a.abs().max(b.abs()) && gap.is_finite())
}

/// Whether `a` is under `b` by more than rounding.
pub fn less(a: f64, b: f64) -> bool {
    a < b && !equal(a, b)
}

/// `a - b`, and exactly 0 where they are equal.
pub fn difference(a: f64, b: f64) -> f64 {
    if equal(a, b) { 0.0 } else { a - b }
}

/// A chance that is known to be under 1, though it may have been rounded up to that.
pub fn short_of_certain(chance: f64) -> f64 {
    chance.min(1.0_f64.next_down())
}

/// Whether a `chance` is as good as the one `wanted`. Only a certainty is as good as 1.
pub fn reaches(chance: f64, wanted: f64) -> bool {
    if wanted >= 1.0 {
        chance >= 1.0
    } else {
        !less(chance, wanted)
    }
}
