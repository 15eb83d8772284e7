//! Division by a number that is known beforehand, as a multiplication and two shifts.
//!
//! No processor divides whole numbers in its vectors, so a plain `/` keeps a loop to one learner at a
//! time. This is Granlund and Montgomery's method, which is exact for every `u32`.

#[derive(Debug, Clone, Copy)]
pub struct Divisor {
    /// The divisor's reciprocal has 33 bits. These are all but the highest, which `divide` adds back.
    multiplier: u32,
    first_shift: u32,
    second_shift: u32,
}

impl Divisor {
    /// The `divisor` must not be 0.
    pub fn new(divisor: u32) -> Self {
        let divisor = u64::from(divisor);
        let power = divisor.next_power_of_two();
        let bits = power.ilog2();
        Self {
            multiplier: (((power - divisor) << 32) / divisor + 1) as u32,
            first_shift: bits.min(1),
            second_shift: bits.saturating_sub(1),
        }
    }

    #[inline(always)]
    pub fn divide(self, number: u32) -> u32 {
        let high = ((u64::from(number) * u64::from(self.multiplier)) >> 32) as u32;
        (high + ((number - high) >> self.first_shift)) >> self.second_shift
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_divides_as_the_operator_does_on_both_sides_of_a_multiple() {
        for divisor in 1..=1024 {
            let last_multiple = u32::MAX / divisor * divisor;
            for multiple in [divisor, 7 * divisor, 1_000_003 * divisor, last_multiple] {
                for number in [0, multiple - 1, multiple, u32::MAX] {
                    assert_eq!(Divisor::new(divisor).divide(number), number / divisor);
                }
            }
        }
    }
}
